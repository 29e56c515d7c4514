/* A term is grown in any order, and is written as a sum with like things gathered. */
#include <inttypes.h>
#include <string.h>

#include "discover/term.h"

enum { MOST_ADDENDS = 256 };

typedef struct {
    const Expression *term;
    int64_t times;
} Addend;

/* In the order of their first inputs. */
typedef struct {
    const FormulaNames *names;
    Addend addends[MOST_ADDENDS];
    int count;
    int64_t constant;
} Sum;

static int first_input(const FormulaNames *names, const Expression *term)
{
    int first = term->kind == EXPRESSION_GROUP   ? names->groups[term->index].first
                : term->kind == EXPRESSION_INPUT ? term->index
                                                 : MAX_ATTRIBUTES;
    for (int i = 0; i < term->count; i++)
        first = min_int(first, first_input(names, term->operands[i]));
    return first;
}

static bool same_term(const Expression *a, const Expression *b)
{
    bool same = a->kind == b->kind && a->count == b->count &&
                (a->kind == EXPRESSION_CONSTANT ? a->value == b->value
                                                : a->count > 0 || a->index == b->index);
    for (int i = 0; same && i < a->count; i++)
        same = same_term(a->operands[i], b->operands[i]);
    return same;
}

static void add_atom(Sum *sum, const Expression *term, int64_t times)
{
    for (int i = 0; i < sum->count; i++) {
        if (same_term(sum->addends[i].term, term)) {
            sum->addends[i].times += times;
            return;
        }
    }
    if (sum->count == MOST_ADDENDS)
        return;
    int at = sum->count++;
    for (; at > 0 &&
           first_input(sum->names, sum->addends[at - 1].term) > first_input(sum->names, term);
         at--)
        sum->addends[at] = sum->addends[at - 1];
    sum->addends[at] = (Addend){term, times};
}

/* Factors are small in any term that was grown, and a hint's large one stays as it is. */
static bool is_factor(const Expression *term)
{
    return term->kind == EXPRESSION_CONSTANT && term->value <= INT16_MAX;
}

static void gather(Sum *sum, const Expression *term, int64_t times)
{
    const ExpressionKind kind = term->kind;
    if (kind == EXPRESSION_CONSTANT) {
        sum->constant = (int64_t)((uint64_t)sum->constant + (uint64_t)times * term->value);
    } else if (kind == EXPRESSION_MULTIPLY && is_factor(term->operands[0]) && times <= INT16_MAX &&
               times >= INT16_MIN) {
        gather(sum, term->operands[1], times * (int64_t)term->operands[0]->value);
    } else if (kind == EXPRESSION_ADD || kind == EXPRESSION_SUBTRACT || kind == EXPRESSION_NEGATE ||
               kind == EXPRESSION_COUNT) {
        for (int i = 0; i < term->count; i++)
            gather(sum, term->operands[i],
                   kind == EXPRESSION_NEGATE || (kind == EXPRESSION_SUBTRACT && i) ? -times
                                                                                   : times);
    } else {
        add_atom(sum, term, times);
    }
}

/* Returns whether it had to be negated for its first addend to be positive. */
static bool gather_upright(Sum *sum, const FormulaNames *names, const Expression *term)
{
    *sum = (Sum){.names = names};
    gather(sum, term, 1);
    int first = 0;
    while (first < sum->count - 1 && sum->addends[first].times == 0)
        first++;
    if (sum->addends[first].times >= 0)
        return false;
    *sum = (Sum){.names = names};
    gather(sum, term, -1);
    return true;
}

static void write_term(Text *out, const FormulaNames *names, const Expression *term, bool upright);

static void write_operands(Text *out, const FormulaNames *names, const Expression *term)
{
    const ExpressionSyntax syntax = expression_syntax[term->kind];
    const bool swapped =
        term->count == 2 && term->kind != EXPRESSION_DIVIDE && term->kind != EXPRESSION_REMAINDER &&
        first_input(names, term->operands[0]) > first_input(names, term->operands[1]);
    for (int i = 0; i < term->count; i++) {
        const Expression *operand = term->operands[swapped ? !i : i];
        if (i > 0)
            text_add(out, syntax.precedence == BINDS_PRODUCT ? syntax.spellings[0] : ",");
        if (operand->kind == term->kind && syntax.precedence != BINDS_PRODUCT && term->count > 1)
            write_operands(out, names, operand);
        else
            write_term(out, names, operand, term->kind == EXPRESSION_ABS);
    }
}

static void write_atom(Text *out, const FormulaNames *names, const Expression *atom)
{
    const ExpressionSyntax syntax = expression_syntax[atom->kind];
    const bool board =
        atom->kind == EXPRESSION_GROUP && !group_is_number(&names->groups[atom->index]);
    text_printf(out, "%s(",
                board                                               ? "count"
                : atom->count && syntax.precedence != BINDS_PRODUCT ? syntax.spellings[0]
                                                                    : "");
    if (atom->count)
        write_operands(out, names, atom);
    else
        expression_print(out, names, atom);
    text_add(out, ")");
}

static int count_bits(const Sum *sum, int64_t times)
{
    int bits = 0;
    for (int i = 0; i < sum->count; i++)
        bits += sum->addends[i].times == times && sum->addends[i].term->kind == EXPRESSION_INPUT;
    return bits;
}

/* Writes the addends of one sign, with a joint before each but the first. Bits of one weight are
 * counted together. Returns how many it has written. */
static int write_side(Text *out, const Sum *sum, int sign, const char *joint)
{
    int written = 0;
    bool counted[MOST_ADDENDS] = {false};
    for (int i = 0; i < sum->count; i++) {
        const Addend addend = sum->addends[i];
        if (addend.times * sign <= 0 || counted[i])
            continue;
        text_add(out, written++ ? joint : "");
        if (addend.times * sign > 1)
            text_printf(out, "%" PRId64 "*", addend.times * sign);
        const bool counts =
            addend.term->kind == EXPRESSION_INPUT && count_bits(sum, addend.times) > 1;
        text_add(out, counts ? "count(" : "");
        write_atom(out, sum->names, addend.term);
        for (int j = i + 1; counts && j < sum->count; j++) {
            if (sum->addends[j].times != addend.times ||
                sum->addends[j].term->kind != EXPRESSION_INPUT)
                continue;
            counted[j] = true;
            text_add(out, ",");
            write_atom(out, sum->names, sum->addends[j].term);
        }
        text_add(out, counts ? ")" : "");
    }
    return written;
}

static void write_term(Text *out, const FormulaNames *names, const Expression *term, bool upright)
{
    Sum sum = {.names = names};
    if (upright)
        gather_upright(&sum, names, term);
    else
        gather(&sum, term, 1);
    Text taken = {0};
    text_add(out, "(");
    const int added = write_side(out, &sum, 1, "+");
    if (write_side(&taken, &sum, -1, "-"))
        text_printf(out, "-%s", text_string(&taken));
    if (sum.constant || !(added || taken.length))
        text_printf(out, added || taken.length ? "%+" PRId64 : "%" PRId64, sum.constant);
    text_add(out, ")");
    out->failed |= taken.failed;
    text_free(&taken);
}

/* What is taken away goes to the right, and the constant to the side on which it is added. The
 * opposite of a test is the same CF, so a sign may be turned round. */
void term_write_test(Text *out, const FormulaNames *names, const Expression *term, bool equal,
                     int64_t constant)
{
    Sum sum;
    const bool negated = gather_upright(&sum, names, term);
    constant = (int64_t)((negated ? !equal - (uint64_t)constant : (uint64_t)constant) -
                         (uint64_t)sum.constant);
    Text right = {0};
    const bool two_sides = write_side(&right, &sum, -1, "+") > 0;
    const bool strictly = !equal && two_sides && constant > 0;
    write_side(out, &sum, 1, "+");
    if (two_sides && constant < 0)
        text_printf(out, "+%" PRIu64, -(uint64_t)constant);
    text_printf(out, "%s%s", equal ? "==" : strictly ? ">" : ">=", text_string(&right));
    if (!two_sides || constant > strictly)
        text_printf(out, "%s%" PRId64, two_sides ? "+" : "", constant - strictly);
    out->failed |= right.failed;
    text_free(&right);
}
