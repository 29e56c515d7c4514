/* Writes terms and their tests as a person would. */
#include <inttypes.h>
#include <string.h>

#include "discover/sum.h"

/* Returns whether it had to be negated for its first addend to be positive. */
static bool gather_upright(Sum *sum, const FormulaNames *names, const Expression *term)
{
    sum_gather(sum, names, term, 1);
    const bool negated = sum->count > 0 && sum->addends[0].times < 0;
    if (negated)
        sum_gather(sum, names, term, -1);
    return negated;
}

static void write_term(Text *out, const FormulaNames *names, const Expression *term, bool upright);

static void write_operands(Text *out, const FormulaNames *names, const Expression *term)
{
    const ExpressionSyntax syntax = expression_syntax[term->kind];
    const bool swapped =
        term->count == 2 && term->kind != EXPRESSION_DIVIDE && term->kind != EXPRESSION_REMAINDER &&
        term_first_input(names, term->operands[0]) > term_first_input(names, term->operands[1]);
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
    Sum sum;
    if (upright)
        gather_upright(&sum, names, term);
    else
        sum_gather(&sum, names, term, 1);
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

/* Divides a test by what its factors have in common, and returns its new constant. */
static int64_t in_lowest_terms(Sum *sum, bool equal, int64_t constant)
{
    int64_t common = 0;
    for (int i = 0; i < sum->count; i++) {
        for (int64_t other = imaxabs(sum->addends[i].times); other;) {
            const int64_t rest = common % other;
            common = other;
            other = rest;
        }
    }
    if (common < 2 || (equal && constant % common))
        return constant;
    for (int i = 0; i < sum->count; i++)
        sum->addends[i].times /= common;
    return constant / common + (constant % common > 0);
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
    constant = in_lowest_terms(&sum, equal, constant);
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
