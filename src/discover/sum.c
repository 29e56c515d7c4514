#include "discover/sum.h"

int term_first_input(const FormulaNames *names, const Expression *term)
{
    int first = term->kind == EXPRESSION_GROUP   ? names->groups[term->index].first
                : term->kind == EXPRESSION_INPUT ? term->index
                                                 : MAX_ATTRIBUTES;
    for (int i = 0; i < term->count; i++)
        first = min_int(first, term_first_input(names, term->operands[i]));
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
    for (; at > 0 && term_first_input(sum->names, sum->addends[at - 1].term) >
                         term_first_input(sum->names, term);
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

void sum_gather(Sum *sum, const FormulaNames *names, const Expression *term, int sign)
{
    *sum = (Sum){.names = names};
    gather(sum, term, sign);
    int kept = 0;
    for (int i = 0; i < sum->count; i++)
        if (sum->addends[i].times)
            sum->addends[kept++] = sum->addends[i];
    sum->count = kept;
}
