/* A recursive descent parser with one level per operator. */
#include "fragment/formula.h"

#include <errno.h>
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

static const Number failure = {.width = 0};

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

static Number expected(Parser *parser, const char *what)
{
    const char *end = parser->at + min_int((int)word_length(parser->at), MAX_NAME);
    if (end == parser->at && *end)
        utf8_next(&end);
    if (*parser->at)
        error_input(parser->error, "expected %s, but found '%.*s'", what, (int)(end - parser->at),
                    parser->at);
    else
        error_input(parser->error, "expected %s, but the formula ends", what);
    return failure;
}

static bool is_numbered_input(const char *word, size_t length)
{
    return (*word == 'D' || *word == 'd') && length > 1 &&
           strspn(word + 1, "0123456789") == length - 1;
}

/* What a name stands for. All are NULL or -1 if it is unknown. */
typedef struct {
    int input;
    const InputGroup *group;
    const NamedPart *part;
} Meaning;

static bool is_known(Meaning meaning)
{
    return meaning.input >= 0 || meaning.group || meaning.part;
}

static bool is_named(const char *name, const char *word, Suggestion *suggestion)
{
    if (suggestion)
        suggestion_consider(suggestion, name);
    return words_equal(name, word);
}

static Meaning look_up(const FormulaNames *names, const char *word, Suggestion *suggestion)
{
    for (int i = 0; names && i < names->inputs.count; i++)
        if (is_named(names->inputs.words[i], word, suggestion))
            return (Meaning){.input = i};
    for (int i = 0; names && i < names->group_count; i++)
        if (is_named(names->groups[i].name, word, suggestion))
            return (Meaning){-1, .group = &names->groups[i]};
    for (int i = 0; names && i < names->part_count; i++)
        if (is_named(names->parts[i].name, word, suggestion))
            return (Meaning){-1, .part = &names->parts[i]};
    return (Meaning){.input = -1};
}

/* The word that comes next. */
typedef struct {
    char text[MAX_NAME + 2];
    size_t length;
    Meaning meaning;
} Word;

static Word next_word(Parser *parser)
{
    skip_space(parser);
    Word word = {.length = word_length(parser->at)};
    snprintf(word.text, sizeof word.text, "%.*s", (int)word.length, parser->at);
    word.meaning = look_up(parser->names, word.text, NULL);
    return word;
}

static bool check_reach(Parser *parser, const Word *word, int last_attribute)
{
    return last_attribute < parser->store->attributes ||
           error_input(parser->error, "'%s' needs more than the task's %d bits", word->text,
                       parser->store->attributes);
}

static Number checked(Parser *parser, Number built)
{
    if (parser->store->failed)
        error_memory(parser->error);
    else if (!built.width)
        error_input(parser->error,
                    "the formula is past the limit of %d operands, numbers of %d bits or %d gates",
                    MAX_LEAVES, MAX_NUMBER_BITS, MAX_GATES);
    return parser->store->failed ? failure : built;
}

static Number import_part(Parser *parser, const Word *word)
{
    const FragmentStore *from = &parser->names->store;
    Number value = word->meaning.part->value;
    for (Literal *bit = value.bits; bit < value.bits + value.width; bit++) {
        if (literal_is_constant(*bit))
            continue;
        if (!check_reach(parser, word, store_last_attribute(from, literal_fragment(*bit))))
            return failure;
        *bit = store_import_literal(parser->store, from, *bit);
    }
    return checked(parser, value);
}

static Number value_of_name(Parser *parser, const Word *word)
{
    const InputGroup *group = word->meaning.group;
    if (word->meaning.part)
        return import_part(parser, word);
    if (!check_reach(parser, word, group ? group->first + group->count - 1 : word->meaning.input))
        return failure;
    if (group && group->columns) {
        error_input(parser->error, "'%s' is a board: use count(%s), or a cell such as %s0",
                    group->name, group->name, group->name);
        return failure;
    }
    return group ? checked(parser, number_of_inputs(group->first, group->count))
                 : number_of_bit(literal_of(word->meaning.input, false));
}

static Number value_of_word(Parser *parser, const Word *word)
{
    if (is_known(word->meaning))
        return value_of_name(parser, word);
    if (word->length && strspn(parser->at, "0123456789") == word->length) {
        errno = 0;
        const uint64_t value = strtoull(parser->at, NULL, 10);
        return errno ? expected(parser, "a number below 2^64") : number_of_constant(value);
    }
    if (is_numbered_input(parser->at, word->length)) {
        const long attribute = strtol(parser->at + 1, NULL, 10);
        if (attribute < parser->store->attributes)
            return number_of_bit(literal_of((int)attribute, false));
        error_input(parser->error, "there is no %.24s: the bits are D0 to D%d", word->text,
                    parser->store->attributes - 1);
        return failure;
    }
    if (!word->length || !parser->names)
        return expected(parser, "an attribute such as D0, '!' or '('");
    Suggestion suggestion = {.typed = word->text};
    look_up(parser->names, word->text, &suggestion);
    error_input(parser->error, "no input or earlier part is named '%s': %s", word->text,
                suggestion_advice(&suggestion));
    return failure;
}

/* A store has no constants, but D0 ^ D0 is always 0. */
static Literal stored(FragmentStore *store, Literal bit)
{
    return literal_is_constant(bit)
               ? store_join(store, OP_XOR, literal_of(0, false), literal_of(0, bit == ALWAYS_1))
               : bit;
}

/* The value that began at `start` must be yes or no. */
static Literal as_bit(Parser *parser, Number value, const char *start)
{
    if (number_is_bit(&value))
        return checked(parser, number_of_bit(stored(parser->store, value.bits[0]))).width
                   ? stored(parser->store, value.bits[0])
                   : NO_LITERAL;
    if (value.width) {
        parser->at = start;
        skip_space(parser);
        error_input(
            parser->error,
            "this is a number of %d bits, where yes or no is needed; compare it, as in (...) > 0",
            value.width);
    }
    return NO_LITERAL;
}

static Number parse_level(Parser *parser, int level);

static Number parse_nested(Parser *parser)
{
    if (++parser->depth > MAX_FORMULA_DEPTH) {
        error_input(parser->error, "parentheses nest deeper than the limit of %d",
                    MAX_FORMULA_DEPTH);
        return failure;
    }
    const Number inner = parse_level(parser, 0);
    parser->depth--;
    return inner;
}

static Number closed(Parser *parser, Number inner, const char *what)
{
    return !inner.width || accept(parser, ")") ? inner : expected(parser, what);
}

static Number parse_call(Parser *parser, Operator op)
{
    Literal operands[MOST_ARGUMENTS];
    int count = 0;
    if (!accept(parser, "("))
        return expected(parser, "'('");
    do {
        const char *start = parser->at;
        if ((operands[count++] = as_bit(parser, parse_nested(parser), start)) == NO_LITERAL)
            return failure;
    } while (count < MOST_ARGUMENTS && accept(parser, ","));
    if (!accept(parser, ")"))
        return expected(parser, count < MOST_ARGUMENTS ? "an operator, ',' or ')'"
                                                       : "')' after the limit of 300 arguments");
    const int selectors = multiplexer_address_bits(count);
    if (op == OP_MUX ? count == selectors + (1 << selectors) : count >= 3)
        return checked(parser, number_of_bit(store_apply(parser->store, op, operands, count)));
    parser->at--;
    error_input(parser->error,
                op == OP_MUX
                    ? "mux takes a selector and 2 choices, or 2 and 4, and so on; not %d arguments"
                    : "maj takes 3 or more arguments, not %d",
                count);
    return failure;
}

static void count_in(Parser *parser, Number *total, Literal bit)
{
    const Number one = number_of_bit(bit);
    *total = number_add(parser->store, total, &one);
}

/* Adds the ones of a board, a number or a bit. */
static bool count_argument(Parser *parser, Number *total)
{
    const Word word = next_word(parser);
    const InputGroup *board = word.meaning.group;
    if (board && board->columns) {
        if (!check_reach(parser, &word, board->first + board->count - 1))
            return false;
        parser->at += word.length;
        for (int i = 0; i < board->count; i++)
            count_in(parser, total, literal_of(board->first + i, false));
        return true;
    }
    const Number value = parse_nested(parser);
    for (int i = 0; i < value.width; i++)
        count_in(parser, total, value.bits[i]);
    return value.width > 0;
}

static Number parse_count(Parser *parser)
{
    Number total = number_of_constant(0);
    do
        if (!count_argument(parser, &total))
            return failure;
    while (accept(parser, ","));
    return closed(parser, checked(parser, total), "an operator, ',' or ')'");
}

static Number parse_primary(Parser *parser)
{
    if (accept(parser, "("))
        return closed(parser, parse_nested(parser), "an operator or ')'");
    if (accept(parser, "mux"))
        return parse_call(parser, OP_MUX);
    if (accept(parser, "maj"))
        return parse_call(parser, OP_MAJ);
    /* Without a bracket, "count" may be an input's name. */
    const char *start = parser->at;
    if (accept(parser, "count") && accept(parser, "("))
        return parse_count(parser);
    parser->at = start;
    const Word word = next_word(parser);
    const Number value = value_of_word(parser, &word);
    parser->at += value.width ? word.length : 0;
    return value;
}

static Number parse_operand(Parser *parser)
{
    static const char *const negations[] = {"!", "not", "~", "¬", NULL};
    const bool minus = accept(parser, "-");
    int count = 0;
    while (accept_any(parser, negations))
        count++;
    const char *start = parser->at;
    Number value = parse_primary(parser);
    if (count > 0) {
        const Literal bit = as_bit(parser, value, start);
        value = number_of_bit(literal_flip_if(bit, count % 2 && bit != NO_LITERAL));
    }
    const Number zero = number_of_constant(0);
    return minus && value.width ? checked(parser, number_subtract(parser->store, &zero, &value))
                                : value;
}

static Number parse_product(Parser *parser)
{
    Number left = parse_operand(parser);
    while (left.width && (accept(parser, "*") || accept(parser, "×"))) {
        const Number right = parse_operand(parser);
        left = right.width ? checked(parser, number_multiply(parser->store, &left, &right)) : right;
    }
    return left;
}

static Number parse_sum(Parser *parser)
{
    Number left = parse_product(parser);
    for (bool plus; left.width && ((plus = accept(parser, "+")) || accept(parser, "-"));) {
        const Number right = parse_product(parser);
        left = right.width ? checked(parser, (plus ? number_add : number_subtract)(parser->store,
                                                                                   &left, &right))
                           : right;
    }
    return left;
}

/* A comparison is one leaf, which is printed as it was written. */
static Literal name_comparison(Parser *parser, Literal result, const char *start)
{
    if (result == NO_LITERAL || literal_is_constant(result) ||
        parser->store->fragments[literal_fragment(result)].op == OP_ATTRIBUTE)
        return result;
    int length = (int)(parser->at - start);
    while (start[length - 1] == ' ' || start[length - 1] == '\n' || start[length - 1] == '\t')
        length--;
    char name[MAX_NAME + 1] = "a long comparison";
    if (length <= MAX_NAME && strcspn(start, "\n\t") >= (size_t)length)
        snprintf(name, sizeof name, "%.*s", length, start);
    const int leaf = store_define(parser->store, name, result);
    return leaf == NO_FRAGMENT ? NO_LITERAL : literal_of(leaf, false);
}

static Number parse_comparison(Parser *parser)
{
    static const char *const signs[COMPARISONS][3] = {
        [COMPARE_EQUAL] = {"=="},        [COMPARE_UNEQUAL] = {"!=", "≠"},
        [COMPARE_AT_MOST] = {"<=", "≤"}, [COMPARE_AT_LEAST] = {">=", "≥"},
        [COMPARE_LESS] = {"<"},          [COMPARE_GREATER] = {">"}};
    skip_space(parser);
    const char *start = parser->at;
    const Number left = parse_sum(parser);
    for (Comparison sign = 0; left.width && sign < COMPARISONS; sign++) {
        if (!accept_any(parser, signs[sign]))
            continue;
        const Number right = parse_sum(parser);
        return right.width
                   ? checked(parser, number_of_bit(name_comparison(
                                         parser, number_compare(parser->store, &left, sign, &right),
                                         start)))
                   : right;
    }
    return left;
}

static Number parse_level(Parser *parser, int level)
{
    if (level == COUNT_OF(levels))
        return parse_comparison(parser);
    const char *start = parser->at;
    Number left = parse_level(parser, level + 1);
    while (left.width && accept_any(parser, levels[level].spellings)) {
        const char *second = parser->at;
        const Literal a = as_bit(parser, left, start);
        const Literal b =
            a == NO_LITERAL ? a : as_bit(parser, parse_level(parser, level + 1), second);
        left =
            b == NO_LITERAL
                ? failure
                : checked(parser, number_of_bit(store_join(parser->store, levels[level].op, a, b)));
    }
    return left;
}

static Number parse_all(Parser *parser)
{
    const Number value = parse_level(parser, 0);
    if (!value.width || !*parser->at)
        return value;
    return expected(parser, *parser->at == '=' ? "'==' to compare" : "an operator (&, ^ or |)");
}

Number formula_parse_number(FragmentStore *store, const FormulaNames *names, const char *text,
                            int *stopped_at, MxofError *error)
{
    Parser parser = {store, names, text, 0, error};
    const Number value = parse_all(&parser);
    *stopped_at = (int)(parser.at - text);
    return value;
}

ParsedFormula formula_parse_bit(FragmentStore *store, const FormulaNames *names, const char *text,
                                int bit, MxofError *error)
{
    Parser parser = {store, names, text, 0, error};
    const Number value = parse_all(&parser);
    if (value.width && bit >= value.width)
        error_input(error, "the formula's value has only %d bits", value.width);
    const Literal literal =
        bit < value.width ? as_bit(&parser, number_of_bit(value.bits[bit]), text) : NO_LITERAL;
    return (ParsedFormula){literal, (int)(parser.at - text)};
}

ParsedFormula formula_parse(FragmentStore *store, const FormulaNames *names, const char *text,
                            MxofError *error)
{
    Parser parser = {store, names, text, 0, error};
    const Literal literal = as_bit(&parser, parse_all(&parser), text);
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
    return formula_check_unused(names, name, error);
}

bool formula_check_unused(const FormulaNames *names, const char *name, MxofError *error)
{
    return !is_known(look_up(names, name, NULL)) ||
           error_input(error, "the name '%s' is given twice", name);
}
