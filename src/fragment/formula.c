/* A recursive descent parser with one level per operator. */
#include "fragment/formula.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/utf8.h"

typedef struct {
    FragmentStore *store;
    const char *at;
    int depth;
    MxofError *error;
} Parser;

static const struct {
    Operator op;
    const char *spellings[5];
} levels[] = {
    {OP_OR, {"||", "|", "or", "∨"}},
    {OP_XOR, {"^", "xor", "⊕"}},
    {OP_AND, {"&&", "&", "and", "∧"}},
};

static bool is_word_byte(char c)
{
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

static void skip_space(Parser *parser)
{
    for (const char *next = parser->at; *next; parser->at = next) {
        const uint32_t code = utf8_next(&next);
        if (code != ' ' && code != '\t' && code != '\n' && code != 0xA0)
            break;
    }
}

static bool accept(Parser *parser, const char *token)
{
    skip_space(parser);
    const size_t length = strlen(token);
    if (strncasecmp(parser->at, token, length) != 0 ||
        (is_word_byte(token[0]) && is_word_byte(parser->at[length])))
        return false;
    parser->at += length;
    return true;
}

static bool accept_any(Parser *parser, const char *const *tokens)
{
    while (*tokens && !accept(parser, *tokens))
        tokens++;
    return *tokens != NULL;
}

static Literal expected(Parser *parser, const char *what)
{
    const char *end = parser->at;
    while (is_word_byte(*end) && end < parser->at + 24)
        end++;
    if (end == parser->at && *end)
        utf8_next(&end);
    if (*parser->at)
        error_input(parser->error, "expected %s, but found '%.*s'", what, (int)(end - parser->at),
                    parser->at);
    else
        error_input(parser->error, "expected %s, but the formula ends", what);
    return NO_LITERAL;
}

static Literal parse_attribute(Parser *parser)
{
    const char *at = parser->at;
    const size_t digits = *at == 'D' || *at == 'd' ? strspn(at + 1, "0123456789") : 0;
    if (!digits || is_word_byte(at[1 + digits]))
        return expected(parser, "an attribute such as D0, '!' or '('");
    const long attribute = strtol(at + 1, NULL, 10);
    if (attribute >= parser->store->attributes) {
        error_input(parser->error, "there is no %.*s: the bits are D0 to D%d",
                    min_int((int)digits + 1, 24), at, parser->store->attributes - 1);
        return NO_LITERAL;
    }
    parser->at += 1 + digits;
    return literal_of((int)attribute, false);
}

static Literal parse_level(Parser *parser, int level);

static Literal parse_bracketed(Parser *parser)
{
    if (++parser->depth > MAX_FORMULA_DEPTH) {
        error_input(parser->error, "parentheses nest deeper than the limit of %d",
                    MAX_FORMULA_DEPTH);
        return NO_LITERAL;
    }
    const Literal inner = parse_level(parser, 0);
    parser->depth--;
    return inner == NO_LITERAL || accept(parser, ")") ? inner
                                                      : expected(parser, "an operator or ')'");
}

static Literal parse_operand(Parser *parser)
{
    static const char *const negations[] = {"!", "not", "~", "¬", NULL};
    bool negated = false;
    while (accept_any(parser, negations))
        negated = !negated;
    const Literal operand = accept(parser, "(") ? parse_bracketed(parser) : parse_attribute(parser);
    return operand == NO_LITERAL ? operand : literal_flip_if(operand, negated);
}

static Literal parse_level(Parser *parser, int level)
{
    if (level == COUNT_OF(levels))
        return parse_operand(parser);
    Literal left = parse_level(parser, level + 1);
    while (left != NO_LITERAL && accept_any(parser, levels[level].spellings)) {
        const Literal right = parse_level(parser, level + 1);
        if (right == NO_LITERAL)
            return right;
        left = store_join(parser->store, levels[level].op, left, right);
        if (parser->store->failed)
            error_memory(parser->error);
        else if (left == NO_LITERAL)
            error_input(parser->error, "the formula has more than the limit of %d operands",
                        MAX_LEAVES);
    }
    return left;
}

ParsedFormula formula_parse(FragmentStore *store, const char *text, MxofError *error)
{
    Parser parser = {store, text, 0, error};
    Literal literal = parse_level(&parser, 0);
    if (literal != NO_LITERAL && *parser.at)
        literal = expected(&parser, "an operator (&, ^ or |)");
    return (ParsedFormula){literal, (int)(parser.at - text)};
}

int formula_check(const char *text, int bits, int *stopped_at, MxofError *error)
{
    FragmentStore store;
    ParsedFormula parsed = {NO_LITERAL, 0};
    if (store_init(&store, bits))
        parsed = formula_parse(&store, text, error);
    else
        error_memory(error);
    const int needed = parsed.literal == NO_LITERAL
                           ? 0
                           : 1 + store_last_attribute(&store, literal_fragment(parsed.literal));
    *stopped_at = parsed.stopped_at;
    store_free(&store);
    return needed;
}
