/* From text to an Expression, by precedence climbing. A name's definition is read when it is first
 * met, and is shared from then on. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "learner/fragment/parser.h"

/* These keep the stack small, however many names are defined by each other. */
enum { MOST_NESTED = 1500, MOST_HEIGHT = 4096 };

/* A node that ends here. It is NULL if one of its operands is. */
static Expression *make(Parser *parser, ExpressionKind kind, int start,
                        const Expression *const *operands, int count)
{
    Expression made = {kind, count, .start = start, .end = parser_place(parser),
                       .id = parser->nodes++};
    while (made.end > start && strchr(" \t\r\n", parser->text[made.end - 1]))
        made.end--;
    for (int i = 0; i < count; i++) {
        if (!operands[i])
            return NULL;
        made.height = max_int(made.height, operands[i]->height + 1);
        made.reach = max_int(made.reach, operands[i]->reach);
        made.tasks = task_set_union(made.tasks, operands[i]->tasks);
    }
    if (made.height > MOST_HEIGHT) {
        error_input(parser->error, "the formula is past the limit of %d steps upon each other",
                    MOST_HEIGHT);
        return NULL;
    }
    Expression *node =
        parser_allocate(parser, 1, sizeof *node + (size_t)count * sizeof(Expression *));
    if (!node)
        return NULL;
    *node = made;
    node->operands = (const Expression **)(node + 1);
    for (int i = 0; i < count; i++)
        node->operands[i] = operands[i];
    return node;
}

static Expression *join(Parser *parser, ExpressionKind kind, const Expression *left,
                        const Expression *right)
{
    return make(parser, kind, left ? left->start : 0, (const Expression *[]){left, right}, 2);
}

static Expression *make_input(Parser *parser, int start, int attribute)
{
    Expression *input = make(parser, EXPRESSION_INPUT, start, NULL, 0);
    if (input) {
        input->index = attribute;
        input->reach = attribute + 1;
    }
    return input;
}

static Expression *make_constant(Parser *parser, int start, uint64_t value)
{
    Expression *constant = make(parser, EXPRESSION_CONSTANT, start, NULL, 0);
    if (constant)
        constant->value = value;
    return constant;
}

static Expression *parse_from(Parser *parser, Precedence loosest);

static Expression *parse_nested(Parser *parser)
{
    if (parser->depth > MAX_FORMULA_DEPTH || parser->nested > MOST_NESTED) {
        error_input(parser->error, "parentheses nest deeper than the limit of %d",
                    parser->nested > MOST_NESTED ? MOST_NESTED : MAX_FORMULA_DEPTH);
        return NULL;
    }
    parser->depth++;
    parser->nested++;
    Expression *inner = parse_from(parser, BINDS_OR);
    parser->depth--;
    parser->nested--;
    return inner;
}

static Expression *parse_text(Parser *parser, const char *text)
{
    parser->text = parser->at = text;
    parser->depth = 0;
    Expression *whole = parse_nested(parser);
    return whole && text[parser_skip_space(parser)]
               ? parser_expected(parser, "an operator, such as & or +")
               : whole;
}

/* Bit 3 of x is `x / 8 % 2 == 1`, in two's complement too. */
static Expression *make_bit(Parser *parser, Expression *number, int bit)
{
    for (; number && bit > 0; bit -= 32)
        number = join(parser, EXPRESSION_DIVIDE, number,
                      make_constant(parser, 0, UINT64_C(1) << min_int(bit, 32)));
    if (number)
        number = join(parser, EXPRESSION_REMAINDER, number, make_constant(parser, 0, 2));
    return number ? join(parser, EXPRESSION_EQUAL, number, make_constant(parser, 0, 1)) : NULL;
}

static bool check_definable(Parser *parser, const NamedTask *named)
{
    int first = 0;
    while (first < parser->open_count && parser->open[first] != named->name)
        first++;
    if (first == parser->open_count)
        return named->formula ||
               error_input(parser->error,
                           "a formula cannot name '%s', whose classes a table or a program gives",
                           named->name);
    error_input(parser->error, "'%s' is defined by itself: ", named->name);
    for (int i = first; i <= parser->open_count; i++)
        error_input(parser->error, "%s%s%s", parser->error->message, i > first ? " -> " : "",
                    parser->open[i < parser->open_count ? i : first]);
    parser->placed = true;
    return false;
}

static const Expression *parse_definition(Parser *parser, const NamedTask *named)
{
    const char *text = parser->text;
    const char *at = parser->at;
    const int depth = parser->depth;
    if (!check_definable(parser, named))
        return NULL;
    parser->open[parser->open_count++] = named->name;
    Expression *definition = parse_text(parser, named->formula);
    if (named->output)
        definition = make_bit(parser, definition, named->output - 1);
    parser->open_count--;
    if (!definition && !parser->placed && parser->error->status == MXOF_BAD_INPUT)
        error_prefix(parser->error, "in '%s'", named->name);
    parser->placed |= !definition;
    parser->text = text;
    parser->at = at;
    parser->depth = depth;
    return definition;
}

static Expression *parse_name(Parser *parser, int start, Meaning meaning)
{
    const bool is_task = meaning.kind == MEANS_TASK;
    const NamedPart *part = is_task ? NULL : &parser->names->parts[meaning.index];
    const NamedTask named = is_task ? parser->names->tasks[meaning.index]
                                    : (NamedTask){.name = part->name, .formula = part->formula};
    const Expression **definition = &parser->definitions[(is_task ? MAX_PARTS : 0) + meaning.index];
    if (!*definition)
        *definition = parse_definition(parser, &named);
    Expression *name = make(parser, EXPRESSION_NAME, start, definition, 1);
    if (!name)
        return parser_fail_at(parser, start);
    name->name = named.name;
    name->index = is_task ? meaning.index : NO_TASK;
    name->reach = max_int(name->reach, named.bits);
    if (is_task)
        task_set_add(&name->tasks, meaning.index);
    return name;
}

/* Two inputs agree when both have one of the values that they have in common. */
static Expression *make_agreement(Parser *parser, int start, const InputGroup *a,
                                  const InputGroup *b)
{
    Expression *any = NULL;
    for (int i = 0; i < a->count; i++) {
        const int j = group_find_value(b, a->values[i]);
        if (j < 0)
            continue;
        const Expression *first = make_input(parser, start, a->first + i);
        Expression *both =
            join(parser, EXPRESSION_AND, first, make_input(parser, start, b->first + j));
        any = any ? join(parser, EXPRESSION_OR, any, both) : both;
        if (!any)
            return NULL;
    }
    if (!any)
        error_input(parser->error, "'%s' and '%s' have no value in common", a->name, b->name);
    return any ? any : parser_fail_at(parser, start);
}

static void refuse_value(MxofError *error, const InputGroup *group, const char *word)
{
    Suggestion suggestion = {.typed = word};
    for (int i = 0; i < group->count; i++)
        suggestion_consider(&suggestion, group->values[i]);
    error_input(error, "'%s' has no value '%.64s': %s", group->name, word,
                suggestion_advice(&suggestion));
}

static Expression *parse_value(Parser *parser, int start, const InputGroup *group)
{
    const int at = parser_skip_space(parser);
    const char *word = parser_take_word(parser, "a value");
    if (!word)
        return NULL;
    const int value = group_find_value(group, word);
    if (value >= 0)
        return make_input(parser, start, group->first + value);
    const Meaning other = names_find(parser->names, word);
    if (other.kind == MEANS_GROUP && parser->names->groups[other.index].kind == GROUP_VALUES)
        return make_agreement(parser, start, group, &parser->names->groups[other.index]);
    refuse_value(parser->error, group, word);
    return parser_fail_at(parser, at);
}

static Expression *parse_group(Parser *parser, int start, int index)
{
    const InputGroup *group = &parser->names->groups[index];
    if (group->kind != GROUP_VALUES) {
        Expression *node = make(parser, EXPRESSION_GROUP, start, NULL, 0);
        if (node) {
            node->index = index;
            node->reach = group->first + group->count;
        }
        return node;
    }
    const ExpressionKind sign = parser_accept_sign(parser, EXPRESSION_EQUAL, EXPRESSION_UNEQUAL);
    if (!sign) {
        error_input(parser->error, "'%s' has named values: test it with == or !=, as in %s",
                    group->name, parser->names->inputs.words[group->first]);
        return parser_fail_at(parser, start);
    }
    Expression *test = parse_value(parser, start, group);
    return sign == EXPRESSION_EQUAL
               ? test
               : make(parser, EXPRESSION_NOT, start, (const Expression *[]){test}, 1);
}

/* It is kept apart so that its suggestion is not on the stack for each bracket. */
__attribute__((noinline)) static void refuse_word(Parser *parser, const char *word)
{
    const FormulaNames *names = parser->names;
    for (int g = 0; names && g < names->group_count; g++) {
        const InputGroup *group = &names->groups[g];
        const int value = group->kind == GROUP_VALUES ? group_find_value(group, word) : -1;
        if (value >= 0) {
            error_input(parser->error, "'%s' is a value of '%s': write %s", word, group->name,
                        names->inputs.words[group->first + value]);
            return;
        }
    }
    Suggestion suggestion = {.typed = word};
    if (names)
        names_suggest(names, &suggestion);
    if (parser_peek(parser, "("))
        error_input(parser->error,
                    "there is no function '%.64s', but there are abs, min, max, count, mux and maj",
                    word);
    else if (suggestion.count)
        error_input(parser->error, "no input, part or task is named '%.64s': %s", word,
                    suggestion_advice(&suggestion));
    else
        error_input(parser->error, "expected an attribute such as D0, but found '%.64s'", word);
}

static Expression *parse_constant(Parser *parser, int start, const char *digits)
{
    errno = 0;
    const uint64_t value = strtoull(digits, NULL, 10);
    if (!errno && !(*parser->at == '.' && is_digit(parser->at[1])))
        return make_constant(parser, start, value);
    error_input(parser->error, errno ? "a number must be below 2^64"
                                     : "numbers are whole: write x * 3 / 2 for x * 1.5");
    return parser_fail_at(parser, start);
}

static Expression *parse_word(Parser *parser, int start)
{
    const char *word = parser_take_word(parser, parser->names && parser->names->inputs.count
                                                    ? "a name, a number, '!' or '('"
                                                    : "an attribute such as D0, '!' or '('");
    if (!word)
        return NULL;
    if (is_digit(parser->text[start]) && !word[strspn(word, "0123456789")])
        return parse_constant(parser, start, word);
    const Meaning meaning = names_find(parser->names, word);
    if (meaning.kind == MEANS_INPUT)
        return make_input(parser, start, meaning.index);
    if (parser->names && meaning.kind == MEANS_GROUP)
        return parse_group(parser, start, meaning.index);
    if (parser->names && meaning.kind != MEANS_NOTHING)
        return parse_name(parser, start, meaning);
    refuse_word(parser, word);
    return parser_fail_at(parser, start);
}

/* What the function takes, or NULL if it does take so many. */
static const char *arguments_wanted(ExpressionKind kind, int count)
{
    const int selectors = multiplexer_address_bits(count);
    switch (kind) {
    case EXPRESSION_ABS: return count == 1 ? NULL : "one argument";
    case EXPRESSION_MAJ: return count >= 3 ? NULL : "3 or more arguments";
    case EXPRESSION_MUX:
        return count == selectors + (1 << selectors)
                   ? NULL
                   : "a selector and 2 choices, or 2 and 4, and so on";
    default: return count >= 2 || kind == EXPRESSION_COUNT ? NULL : "2 or more arguments";
    }
}

static Expression *parse_call(Parser *parser, int start, ExpressionKind kind)
{
    const Expression **arguments = NULL;
    int count = 0;
    int capacity = 0;
    bool ok;
    do
        ok = (memory_reserve(&arguments, sizeof(Expression *), &capacity, count + 1) ||
              error_memory(parser->error)) &&
             (arguments[count++] = parse_nested(parser)) != NULL;
    while (ok && parser_accept(parser, ","));
    Expression *call = !ok ? NULL
                       : !parser_accept(parser, ")")
                           ? parser_expected(parser, "an operator, ',' or ')'")
                           : make(parser, kind, start, arguments, count);
    free(arguments);
    if (!call || !arguments_wanted(kind, count))
        return call;
    error_input(parser->error, "%s takes %s; not %d argument%s",
                expression_syntax[kind].spellings[0], arguments_wanted(kind, count), count,
                plural(count));
    return parser_fail_at(parser, call->end - 1);
}

static Expression *parse_primary(Parser *parser)
{
    const int start = parser_skip_space(parser);
    if (parser_accept(parser, "(")) {
        Expression *inner = parse_nested(parser);
        if (!inner || !parser_accept(parser, ")"))
            return inner ? parser_expected(parser, "an operator or ')'") : NULL;
        inner->start = start;
        inner->end = parser_place(parser);
        return inner;
    }
    /* Without a bracket, a function's name may be that of an input. */
    const ExpressionKind function = parser_accept_sign(parser, EXPRESSION_ABS, EXPRESSION_COUNT);
    if (function && parser_accept(parser, "("))
        return parse_call(parser, start, function);
    parser->at = parser->text + start;
    return parse_word(parser, start);
}

static Expression *parse_operand(Parser *parser)
{
    const int start = parser_skip_space(parser);
    const bool minus = parser_accept_sign(parser, EXPRESSION_NEGATE, EXPRESSION_NEGATE) != 0;
    const int after_minus = parser_skip_space(parser);
    int negations = 0;
    while (parser_accept_sign(parser, EXPRESSION_NOT, EXPRESSION_NOT))
        negations++;
    Expression *operand = parse_primary(parser);
    for (; negations > 0; negations--)
        operand = make(parser, EXPRESSION_NOT, after_minus, (const Expression *[]){operand}, 1);
    return minus ? make(parser, EXPRESSION_NEGATE, start, (const Expression *[]){operand}, 1)
                 : operand;
}

static Expression *parse_from(Parser *parser, Precedence loosest)
{
    Expression *left = parse_operand(parser);
    const Expression *compared = NULL; /* the right side of a comparison that has just ended */
    while (left) {
        const char *before = parser->at;
        const ExpressionKind kind = parser_accept_sign(parser, EXPRESSION_OR, EXPRESSION_REMAINDER);
        const Precedence precedence = expression_syntax[kind].precedence;
        if (!kind || precedence < loosest) {
            parser->at = before;
            break;
        }
        const Expression *right = parse_from(parser, precedence + 1);
        left = compared && precedence == BINDS_COMPARISON
                   ? join(parser, EXPRESSION_AND, left, join(parser, kind, compared, right))
                   : join(parser, kind, left, right);
        compared = precedence == BINDS_COMPARISON ? right : NULL;
    }
    return left;
}

const Expression *expression_parse(Arena *arena, const FormulaNames *names, const char *text,
                                   int *stopped_at, MxofError *error)
{
    Parser parser = {.arena = arena, .names = names, .error = error};
    const Expression *expression = parse_text(&parser, text);
    *stopped_at = parser_place(&parser);
    return expression;
}
