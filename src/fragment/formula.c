/* A recursive descent parser with one level per operator. */
#include "fragment/formula.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/limits.h"
#include "base/utf8.h"

enum { MOST_ARGUMENTS = 300 };

typedef struct {
    FragmentStore *store;
    const FormulaNames *names;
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

/* The length of the run of letters, digits and underscores, in any script, that starts here. */
static size_t word_length(const char *text)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        const uint32_t code = utf8_next(&next);
        const utf8proc_category_t category = utf8proc_category((int32_t)code);
        if (code != '_' && (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_ND))
            break;
    }
    return (size_t)(end - text);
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
        (word_length(token) && word_length(parser->at + length)))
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
    const char *end = parser->at + min_int((int)word_length(parser->at), MAX_NAME);
    if (end == parser->at && *end)
        utf8_next(&end);
    if (*parser->at)
        error_input(parser->error, "expected %s, but found '%.*s'", what, (int)(end - parser->at),
                    parser->at);
    else
        error_input(parser->error, "expected %s, but the formula ends", what);
    return NO_LITERAL;
}

static bool is_numbered_input(const char *word, size_t length)
{
    return (*word == 'D' || *word == 'd') && length > 1 &&
           strspn(word + 1, "0123456789") == length - 1;
}

/* Its literal in the names' own store, or NO_LITERAL. */
static Literal look_up(const FormulaNames *names, const char *word, Suggestion *suggestion)
{
    for (int i = 0; names && i < names->inputs.count + names->part_count; i++) {
        const int part = i - names->inputs.count;
        const char *name = part < 0 ? names->inputs.words[i] : names->parts[part].name;
        if (words_equal(name, word))
            return part < 0 ? literal_of(i, false) : names->parts[part].literal;
        if (suggestion)
            suggestion_consider(suggestion, name);
    }
    return NO_LITERAL;
}

static Literal parse_name(Parser *parser, size_t length)
{
    char word[MAX_NAME + 2];
    snprintf(word, sizeof word, "%.*s", (int)length, parser->at);
    const Literal known = look_up(parser->names, word, NULL);
    if (known == NO_LITERAL) {
        Suggestion suggestion = {.typed = word};
        look_up(parser->names, word, &suggestion);
        error_input(parser->error, "no input or earlier part is named '%s': %s", word,
                    suggestion_advice(&suggestion));
        return NO_LITERAL;
    }
    const FragmentStore *from = &parser->names->store;
    if (store_last_attribute(from, literal_fragment(known)) >= parser->store->attributes) {
        error_input(parser->error, "'%s' needs more than the task's %d bits", word,
                    parser->store->attributes);
        return NO_LITERAL;
    }
    const int id = store_import(parser->store, from, literal_fragment(known));
    if (id == NO_FRAGMENT)
        error_memory(parser->error);
    parser->at += length;
    return id == NO_FRAGMENT ? NO_LITERAL : literal_of(id, literal_negated(known));
}

static Literal checked(Parser *parser, Literal built)
{
    if (parser->store->failed)
        error_memory(parser->error);
    else if (built == NO_LITERAL)
        error_input(parser->error, "the formula has more than the limit of %d operands",
                    MAX_LEAVES);
    return built;
}

static Literal parse_attribute(Parser *parser)
{
    const char *at = parser->at;
    const size_t length = word_length(at);
    /* A store has no constants, but D0 ^ D0 is always 0. */
    if (length == 1 && (*at == '0' || *at == '1'))
        return checked(parser, store_join(parser->store, OP_XOR, literal_of(0, false),
                                          literal_of(0, *parser->at++ == '1')));
    if (!is_numbered_input(at, length))
        return length && parser->names ? parse_name(parser, length)
                                       : expected(parser, "an attribute such as D0, '!' or '('");
    const long attribute = strtol(at + 1, NULL, 10);
    if (attribute >= parser->store->attributes) {
        error_input(parser->error, "there is no %.*s: the bits are D0 to D%d",
                    min_int((int)length, 24), at, parser->store->attributes - 1);
        return NO_LITERAL;
    }
    parser->at += length;
    return literal_of((int)attribute, false);
}

static Literal parse_level(Parser *parser, int level);

static Literal parse_nested(Parser *parser)
{
    if (++parser->depth > MAX_FORMULA_DEPTH) {
        error_input(parser->error, "parentheses nest deeper than the limit of %d",
                    MAX_FORMULA_DEPTH);
        return NO_LITERAL;
    }
    const Literal inner = parse_level(parser, 0);
    parser->depth--;
    return inner;
}

static Literal parse_bracketed(Parser *parser)
{
    const Literal inner = parse_nested(parser);
    return inner == NO_LITERAL || accept(parser, ")") ? inner
                                                      : expected(parser, "an operator or ')'");
}

static Literal parse_call(Parser *parser, Operator op)
{
    Literal operands[MOST_ARGUMENTS];
    int count = 0;
    if (!accept(parser, "("))
        return expected(parser, "'('");
    do {
        if ((operands[count++] = parse_nested(parser)) == NO_LITERAL)
            return NO_LITERAL;
    } while (count < MOST_ARGUMENTS && accept(parser, ","));
    if (!accept(parser, ")"))
        return expected(parser, count < MOST_ARGUMENTS ? "an operator, ',' or ')'"
                                                       : "')' after the limit of 300 arguments");
    const int selectors = multiplexer_address_bits(count);
    if (op == OP_MUX ? count == selectors + (1 << selectors) : count >= 3)
        return checked(parser, store_apply(parser->store, op, operands, count));
    parser->at--;
    error_input(parser->error,
                op == OP_MUX
                    ? "mux takes a selector and 2 choices, or 2 and 4, and so on; not %d arguments"
                    : "maj takes 3 or more arguments, not %d",
                count);
    return NO_LITERAL;
}

static Literal parse_operand(Parser *parser)
{
    static const char *const negations[] = {"!", "not", "~", "¬", NULL};
    bool negated = false;
    while (accept_any(parser, negations))
        negated = !negated;
    const Literal operand = accept(parser, "(")     ? parse_bracketed(parser)
                            : accept(parser, "mux") ? parse_call(parser, OP_MUX)
                            : accept(parser, "maj") ? parse_call(parser, OP_MAJ)
                                                    : parse_attribute(parser);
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
        left = checked(parser, store_join(parser->store, levels[level].op, left, right));
    }
    return left;
}

ParsedFormula formula_parse(FragmentStore *store, const FormulaNames *names, const char *text,
                            MxofError *error)
{
    Parser parser = {store, names, text, 0, error};
    Literal literal = parse_level(&parser, 0);
    if (literal != NO_LITERAL && *parser.at)
        literal = expected(&parser, "an operator (&, ^ or |)");
    return (ParsedFormula){literal, (int)(parser.at - text)};
}

int formula_check(const FormulaNames *names, const char *text, int bits, int *stopped_at,
                  MxofError *error)
{
    FragmentStore store;
    ParsedFormula parsed = {NO_LITERAL, 0};
    if (store_init(&store, bits))
        parsed = formula_parse(&store, names, text, error);
    else
        error_memory(error);
    const int needed = parsed.literal == NO_LITERAL
                           ? 0
                           : 1 + store_last_attribute(&store, literal_fragment(parsed.literal));
    *stopped_at = parsed.stopped_at;
    store_free(&store);
    return needed;
}

bool formula_check_name(const FormulaNames *names, const char *name, MxofError *error)
{
    static const char *const reserved[] = {"and", "or", "xor", "not", "mux", "maj", NULL};
    const size_t length = strlen(name);
    if (length == 0 || length > MAX_NAME || word_length(name) != length || is_digit(*name))
        return error_input(error,
                           "a name has up to %d letters, digits and underscores, and starts with a "
                           "letter; not '%.70s'",
                           MAX_NAME, name);
    if (words_find(reserved, name) >= 0 || is_numbered_input(name, length))
        return error_input(error, "'%s' has a meaning in formulas already; choose another name",
                           name);
    return look_up(names, name, NULL) == NO_LITERAL ||
           error_input(error, "the name '%s' is given twice", name);
}
