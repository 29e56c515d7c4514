/* A recursive descent parser with one level per operator. */
#include "learner/fragment/formula.h"

#include <stdio.h>
#include <string.h>

#include "learner/fragment/parser.h"

enum { MOST_ARGUMENTS = 300 };

static const struct {
    Operator op;
    const char *spellings[5];
} levels[] = {
    {OP_OR, {"||", "|", "or", "∨"}},
    {OP_XOR, {"^", "xor", "⊕"}},
    {OP_AND, {"&&", "&", "and", "∧"}},
};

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
        return parser_checked(parser, number_of_bit(stored(parser->store, value.bits[0]))).width
                   ? stored(parser->store, value.bits[0])
                   : NO_LITERAL;
    if (value.width) {
        parser->at = start;
        parser_skip_space(parser);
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
        return no_number;
    }
    const Number inner = parse_level(parser, 0);
    parser->depth--;
    return inner;
}

static Number closed(Parser *parser, Number inner, const char *what)
{
    return !inner.width || parser_accept(parser, ")") ? inner : parser_expected(parser, what);
}

static Number parse_call(Parser *parser, Operator op)
{
    Literal operands[MOST_ARGUMENTS];
    int count = 0;
    if (!parser_accept(parser, "("))
        return parser_expected(parser, "'('");
    do {
        const char *start = parser->at;
        if ((operands[count++] = as_bit(parser, parse_nested(parser), start)) == NO_LITERAL)
            return no_number;
    } while (count < MOST_ARGUMENTS && parser_accept(parser, ","));
    if (!parser_accept(parser, ")"))
        return parser_expected(parser, count < MOST_ARGUMENTS
                                           ? "an operator, ',' or ')'"
                                           : "')' after the limit of 300 arguments");
    const int selectors = multiplexer_address_bits(count);
    if (op == OP_MUX ? count == selectors + (1 << selectors) : count >= 3)
        return parser_checked(parser,
                              number_of_bit(store_apply(parser->store, op, operands, count)));
    parser->at--;
    error_input(parser->error,
                op == OP_MUX
                    ? "mux takes a selector and 2 choices, or 2 and 4, and so on; not %d arguments"
                    : "maj takes 3 or more arguments, not %d",
                count);
    return no_number;
}

static void count_in(Parser *parser, Number *total, Literal bit)
{
    const Number one = number_of_bit(bit);
    *total = number_add(parser->store, total, &one);
}

/* Adds the ones of a board, a number or a bit. */
static bool count_argument(Parser *parser, Number *total)
{
    const Token word = parser_next_word(parser);
    const InputGroup *board = word.meaning.group;
    if (board && board->columns) {
        if (!parser_check_reach(parser, &word, board->first + board->count - 1))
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
            return no_number;
    while (parser_accept(parser, ","));
    return closed(parser, parser_checked(parser, total), "an operator, ',' or ')'");
}

static Number parse_primary(Parser *parser)
{
    if (parser_accept(parser, "("))
        return closed(parser, parse_nested(parser), "an operator or ')'");
    if (parser_accept(parser, "mux"))
        return parse_call(parser, OP_MUX);
    if (parser_accept(parser, "maj"))
        return parse_call(parser, OP_MAJ);
    /* Without a bracket, "count" may be an input's name. */
    const char *start = parser->at;
    if (parser_accept(parser, "count") && parser_accept(parser, "("))
        return parse_count(parser);
    parser->at = start;
    const Token word = parser_next_word(parser);
    const Number value = parser_value_of_word(parser, &word);
    parser->at += value.width ? word.length : 0;
    return value;
}

static Number parse_operand(Parser *parser)
{
    static const char *const negations[] = {"!", "not", "~", "¬", NULL};
    const bool minus = parser_accept(parser, "-");
    int count = 0;
    while (parser_accept_any(parser, negations))
        count++;
    const char *start = parser->at;
    Number value = parse_primary(parser);
    if (count > 0) {
        const Literal bit = as_bit(parser, value, start);
        value = number_of_bit(literal_flip_if(bit, count % 2 && bit != NO_LITERAL));
    }
    const Number zero = number_of_constant(0);
    return minus && value.width
               ? parser_checked(parser, number_subtract(parser->store, &zero, &value))
               : value;
}

static Number parse_product(Parser *parser)
{
    Number left = parse_operand(parser);
    while (left.width && (parser_accept(parser, "*") || parser_accept(parser, "×"))) {
        const Number right = parse_operand(parser);
        left = right.width ? parser_checked(parser, number_multiply(parser->store, &left, &right))
                           : right;
    }
    return left;
}

static Number parse_sum(Parser *parser)
{
    Number left = parse_product(parser);
    for (bool plus;
         left.width && ((plus = parser_accept(parser, "+")) || parser_accept(parser, "-"));) {
        const Number right = parse_product(parser);
        left = right.width ? parser_checked(parser, (plus ? number_add : number_subtract)(
                                                        parser->store, &left, &right))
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
    parser_skip_space(parser);
    const char *start = parser->at;
    const Number left = parse_sum(parser);
    for (Comparison sign = 0; left.width && sign < COMPARISONS; sign++) {
        if (!parser_accept_any(parser, signs[sign]))
            continue;
        const Number right = parse_sum(parser);
        return right.width
                   ? parser_checked(
                         parser,
                         number_of_bit(name_comparison(
                             parser, number_compare(parser->store, &left, sign, &right), start)))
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
    while (left.width && parser_accept_any(parser, levels[level].spellings)) {
        const char *second = parser->at;
        const Literal a = as_bit(parser, left, start);
        const Literal b =
            a == NO_LITERAL ? a : as_bit(parser, parse_level(parser, level + 1), second);
        left = b == NO_LITERAL
                   ? no_number
                   : parser_checked(
                         parser, number_of_bit(store_join(parser->store, levels[level].op, a, b)));
    }
    return left;
}

static Number parse_all(Parser *parser)
{
    const Number value = parse_level(parser, 0);
    if (!value.width || !*parser->at)
        return value;
    return parser_expected(parser,
                           *parser->at == '=' ? "'==' to compare" : "an operator (&, ^ or |)");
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
