/*
 * A formula as it was typed: a small tree, with no circuit yet. grammar.c reads it from text,
 * expression.c prints it, and formula.c builds its circuit.
 *
 * From the loosest binding to the tightest, the operators are |, ^, &, the comparisons, + and -,
 * then *, / and %, and last ! and the sign. `a < b < c` is read as `a < b & b < c`, and
 * `colour == red` as that value's own input.
 */
#ifndef MXOF_LEARNER_FRAGMENT_EXPRESSION_H
#define MXOF_LEARNER_FRAGMENT_EXPRESSION_H

#include "base/task_set.h"
#include "learner/fragment/names.h"

enum { MAX_FORMULA = 8000, MAX_FORMULA_DEPTH = 100 };

typedef enum {
    EXPRESSION_CONSTANT, /* `value`; a negative one is an EXPRESSION_NEGATE of it */
    EXPRESSION_INPUT,    /* attribute `index` */
    EXPRESSION_GROUP,    /* group `index` of the names */
    EXPRESSION_NAME,     /* `name` of task `index`, or of a part; its operand is its definition */
    EXPRESSION_NOT,
    EXPRESSION_NEGATE,
    /* These have two operands. */
    EXPRESSION_OR,
    EXPRESSION_XOR,
    EXPRESSION_AND,
    EXPRESSION_EQUAL, /* the comparisons are in the order of Comparison */
    EXPRESSION_UNEQUAL,
    EXPRESSION_AT_MOST,
    EXPRESSION_AT_LEAST,
    EXPRESSION_LESS,
    EXPRESSION_GREATER,
    EXPRESSION_ADD,
    EXPRESSION_SUBTRACT,
    EXPRESSION_MULTIPLY,
    EXPRESSION_DIVIDE,    /* rounds down; x / 0 is 0 */
    EXPRESSION_REMAINDER, /* has the divisor's sign; x % 0 is x */
    /* These are functions. */
    EXPRESSION_ABS,
    EXPRESSION_MIN,
    EXPRESSION_MAX,
    EXPRESSION_MUX,
    EXPRESSION_MAJ,
    EXPRESSION_COUNT,
    EXPRESSION_KINDS
} ExpressionKind;

/* Nodes may be shared. One that is only to be printed needs nothing from `start` on. */
typedef struct Expression {
    ExpressionKind kind;
    int count;
    const struct Expression **operands;
    uint64_t value;
    int index;
    const char *name;
    int start, end; /* its bytes in the text; within a name's definition, in the text of that */
    int id;         /* unique within one parse, and higher than its operands' */
    int height;
    int reach;     /* 1 + the last attribute that it mentions */
    TaskSet tasks; /* that it names, through other names too */
} Expression;

typedef enum {
    BINDS_OR = 1,
    BINDS_XOR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_WORD
} Precedence;

typedef struct {
    Precedence precedence;
    const char *spellings[5]; /* of its sign or its function; the first is printed */
} ExpressionSyntax;

extern const ExpressionSyntax expression_syntax[EXPRESSION_KINDS];

static inline bool expression_is_comparison(const Expression *expression)
{
    return expression_syntax[expression->kind].precedence == BINDS_COMPARISON;
}

/* What it stands for, if it is a name. */
static inline const Expression *expression_meant(const Expression *expression)
{
    while (expression->kind == EXPRESSION_NAME)
        expression = expression->operands[0];
    return expression;
}

/*
 * The tree lives in the arena. On failure it is NULL, and `stopped_at` is the byte of the fault.
 * `names` may be NULL. Whether a number stands where yes or no is needed shows only in formula.c.
 */
const Expression *expression_parse(Arena *arena, const FormulaNames *names, const char *text,
                                   int *stopped_at, MxofError *error);

/* With the brackets that it needs, and with those that keep ^ from being misread. */
void expression_print(Text *out, const FormulaNames *names, const Expression *expression);

/* The same over the inputs alone. False if it stopped, as that takes over MAX_FORMULA bytes. */
bool expression_spell_out(Text *out, const FormulaNames *names, const Expression *expression);

#endif
