#include "learner/fragment/expression.h"

const ExpressionSyntax expression_syntax[EXPRESSION_KINDS] = {
    [EXPRESSION_CONSTANT] = {BINDS_WORD, {NULL}},
    [EXPRESSION_INPUT] = {BINDS_WORD, {NULL}},
    [EXPRESSION_GROUP] = {BINDS_WORD, {NULL}},
    [EXPRESSION_NAME] = {BINDS_WORD, {NULL}},
    [EXPRESSION_NOT] = {BINDS_PREFIX, {"!", "not", "~", "¬"}},
    [EXPRESSION_NEGATE] = {BINDS_PREFIX, {"-", "−"}},
    [EXPRESSION_OR] = {BINDS_OR, {"|", "||", "or", "∨"}},
    [EXPRESSION_XOR] = {BINDS_XOR, {"^", "xor", "⊕"}},
    [EXPRESSION_AND] = {BINDS_AND, {"&", "&&", "and", "∧"}},
    [EXPRESSION_EQUAL] = {BINDS_COMPARISON, {"=="}},
    [EXPRESSION_UNEQUAL] = {BINDS_COMPARISON, {"!=", "≠"}},
    [EXPRESSION_AT_MOST] = {BINDS_COMPARISON, {"<=", "≤"}},
    [EXPRESSION_AT_LEAST] = {BINDS_COMPARISON, {">=", "≥"}},
    [EXPRESSION_LESS] = {BINDS_COMPARISON, {"<"}},
    [EXPRESSION_GREATER] = {BINDS_COMPARISON, {">"}},
    [EXPRESSION_ADD] = {BINDS_SUM, {"+"}},
    [EXPRESSION_SUBTRACT] = {BINDS_SUM, {"-", "−"}},
    [EXPRESSION_MULTIPLY] = {BINDS_PRODUCT, {"*", "×"}},
    [EXPRESSION_DIVIDE] = {BINDS_PRODUCT, {"/", "÷"}},
    [EXPRESSION_REMAINDER] = {BINDS_PRODUCT, {"%"}},
    [EXPRESSION_ABS] = {BINDS_WORD, {"abs"}},
    [EXPRESSION_MIN] = {BINDS_WORD, {"min"}},
    [EXPRESSION_MAX] = {BINDS_WORD, {"max"}},
    [EXPRESSION_MUX] = {BINDS_WORD, {"mux"}},
    [EXPRESSION_MAJ] = {BINDS_WORD, {"maj"}},
    [EXPRESSION_COUNT] = {BINDS_WORD, {"count"}},
};

typedef struct {
    Text *out;
    const FormulaNames *names;
    bool spelled_out;
    size_t limit;
} Printer;

static const Expression *shown(const Printer *printer, const Expression *expression)
{
    return printer->spelled_out ? expression_meant(expression) : expression;
}

/* The group, if it is such as `colour == red` or the negation of that. */
static const InputGroup *tested_group(const Printer *printer, const Expression *expression)
{
    if (expression->kind == EXPRESSION_NOT)
        expression = shown(printer, expression->operands[0]);
    const InputGroup *group = expression->kind == EXPRESSION_INPUT
                                  ? names_group_of(printer->names, expression->index)
                                  : NULL;
    return group && group->kind == GROUP_VALUES ? group : NULL;
}

static bool needs_brackets(Precedence outer, Precedence inner, bool on_the_right)
{
    if (outer == BINDS_WORD)
        return false;
    if (outer == inner)
        return on_the_right || outer == BINDS_COMPARISON || outer == BINDS_PREFIX;
    return inner < outer || inner == BINDS_XOR || (outer == BINDS_XOR && inner < BINDS_PREFIX);
}

static void print(const Printer *printer, const Expression *expression);

static void print_operand(const Printer *printer, const Expression *expression, int index)
{
    const Expression *operand = shown(printer, expression->operands[index]);
    const bool bracketed =
        needs_brackets(expression_syntax[expression->kind].precedence,
                       tested_group(printer, operand) ? BINDS_COMPARISON
                                                      : expression_syntax[operand->kind].precedence,
                       index > 0);
    text_add(printer->out, bracketed ? "(" : "");
    print(printer, operand);
    text_add(printer->out, bracketed ? ")" : "");
}

static void print_leaf(const Printer *printer, const Expression *leaf)
{
    const FormulaNames *names = printer->names;
    if (leaf->kind == EXPRESSION_CONSTANT)
        text_printf(printer->out, "%llu", (unsigned long long)leaf->value);
    else if (leaf->kind == EXPRESSION_NAME)
        name_print(printer->out, leaf->name);
    else if (leaf->kind == EXPRESSION_GROUP)
        name_print(printer->out, names->groups[leaf->index].name);
    else if (names && leaf->index < names->inputs.count)
        name_print(printer->out, names->inputs.words[leaf->index]);
    else
        text_printf(printer->out, "D%d", leaf->index);
}

static void print(const Printer *printer, const Expression *expression)
{
    Text *out = printer->out;
    const ExpressionSyntax *syntax = &expression_syntax[expression->kind];
    const InputGroup *group = tested_group(printer, expression);
    if (out->length > printer->limit || out->failed)
        return;
    if (group) {
        const bool holds = expression->kind == EXPRESSION_INPUT;
        const Expression *input = holds ? expression : shown(printer, expression->operands[0]);
        value_print(out, group, input->index - group->first, holds);
    } else if (!syntax->spellings[0]) {
        print_leaf(printer, expression);
    } else if (syntax->precedence == BINDS_WORD) {
        text_add(out, syntax->spellings[0]);
        for (int i = 0; i < expression->count; i++) {
            text_add(out, i ? ", " : "(");
            print_operand(printer, expression, i);
        }
        text_add(out, ")");
    } else {
        if (expression->count == 2)
            print_operand(printer, expression, 0);
        text_printf(out, expression->count == 2 ? " %s " : "%s", syntax->spellings[0]);
        print_operand(printer, expression, expression->count - 1);
    }
}

void expression_print(Text *out, const FormulaNames *names, const Expression *expression)
{
    print(&(Printer){out, names, false, SIZE_MAX}, expression);
}

bool expression_spell_out(Text *out, const FormulaNames *names, const Expression *expression)
{
    const Printer printer = {out, names, true, out->length + MAX_FORMULA};
    print(&printer, expression_meant(expression));
    return out->length <= printer.limit;
}
