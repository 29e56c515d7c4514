#include "discover/workshop.h"

#include <string.h>

/*
 * Into a list by falling merit, where a step of no merit stands for none. Terms on the same inputs
 * are much alike, so they get only half of the beam, and would otherwise crowd out the rest.
 */
static void rank(Step *list, int length, Step step)
{
    int last = length - 1;
    for (int i = 0, alike = 0; i < length && list[i].merit > 0; i++) {
        const Term *other = &list[i].term;
        if (other->reads != step.term.reads)
            continue;
        if (other->appraisal.told == step.term.appraisal.told &&
            other->appraisal.span == step.term.appraisal.span && list[i].merit >= step.merit)
            return; /* the same, or its negative */
        last = ++alike == BEAM / 2 ? i : last;
    }
    for (int i = 0; i <= last; i++) {
        if (step.merit <= list[i].merit)
            continue;
        memmove(list + i + 1, list + i, (size_t)(last - i) * sizeof *list);
        list[i] = step;
        return;
    }
}

static void work_out(Workshop *workshop, const Step *step, int64_t *values)
{
    const int count = workshop->sample.count;
    for (int i = 0; !step->b && i < count; i++)
        values[i] = step->constant;
    term_apply(step->kind, step->a->values, step->b ? step->b->values : values, count, values);
    if (step->absolute)
        term_apply(EXPRESSION_ABS, values, values, count, values);
}

static void weigh(Workshop *workshop, Step step)
{
    const double price = step.term.price * workshop->search->leaf_bits;
    step.merit = step.term.appraisal.told - price;
    rank(workshop->beam, BEAM, step);
    step.merit = step.term.appraisal.saved - price - workshop->search->leaf_bits;
    rank(workshop->best, BEST_TESTS, step);
}

void workshop_try(Workshop *workshop, Step step)
{
    const Term *owed =
        !step.b || !step.b->from || (step.a->from && step.a->from->kind != CANDIDATE_BUILT)
            ? step.a
            : step.b;
    /* Adding a number once more only changes its factor. */
    const bool again =
        step.b && term_is_plain(step.b) && (step.a->reads & step.b->reads) && step.a->price > 2;
    const int price = step.a->price + (again ? 0 : step.b ? step.b->price : 1);
    if (price >= workshop->most_price || !search_goes_on(workshop->search))
        return;
    work_out(workshop, &step, workshop->scratch);
    step.term = (Term){.reads = step.a->reads | (step.b ? step.b->reads : 0),
                       .price = price,
                       .from = owed->from,
                       .moved = owed->moved,
                       .appraisal = histogram_appraise(&workshop->sample, workshop->scratch)};
    weigh(workshop, step);
}

const Expression *step_expression(Search *search, const Step *step)
{
    if (step->term.expression)
        return step->term.expression;
    const Expression *joined = term_join(
        search, step->kind, step->a->expression,
        step->b ? step->b->expression : term_leaf(search, EXPRESSION_CONSTANT, step->constant));
    return step->absolute ? term_join(search, EXPRESSION_ABS, joined, NULL) : joined;
}

/* Returns the term, unless it is none or there is one with those values. */
static Term *keep(Workshop *workshop, Term term)
{
    const size_t size = (size_t)workshop->sample.count * sizeof(int64_t);
    if (workshop->count == MOST_TERMS || !term.expression ||
        !term_values(&workshop->sample, term.expression, workshop->scratch))
        return NULL;
    for (int i = 0; i < workshop->count; i++)
        if (memcmp(workshop->terms[i].values, workshop->scratch, size) == 0)
            return NULL;
    int64_t *values = arena_alloc(&workshop->search->arena, 1, size);
    if (!values)
        return NULL;
    term.values = memcpy(values, workshop->scratch, size);
    term.appraisal = histogram_appraise(&workshop->sample, values);
    workshop->terms[workshop->count] = term;
    return &workshop->terms[workshop->count++];
}

static uint64_t reads_of(const FormulaNames *names, const Expression *term)
{
    uint64_t reads = 0;
    if (term->kind == EXPRESSION_GROUP || term->kind == EXPRESSION_INPUT)
        reads = UINT64_C(1) << (term->kind == EXPRESSION_GROUP ? names->groups[term->index].first
                                                               : term->index) %
                                   WORD_BITS;
    for (int i = 0; i < term->count; i++)
        reads |= reads_of(names, term->operands[i]);
    return reads;
}

void workshop_add(Workshop *workshop, const Expression *expression, int price,
                  const Candidate *from, bool moved)
{
    const Term *term =
        expression
            ? keep(workshop, (Term){expression, NULL, reads_of(workshop->search->names, expression),
                                    price, from, moved, .appraisal = {0}})
            : NULL;
    if (term)
        weigh(workshop, (Step){.term = *term});
}

void workshop_begin(Workshop *workshop)
{
    Search *search = workshop->search;
    workshop->count = 0;
    memset(workshop->beam, 0, sizeof workshop->beam);
    memset(workshop->best, 0, sizeof workshop->best);
    for (int g = 0; g < search->names->group_count; g++)
        workshop_add(workshop, term_leaf(search, EXPRESSION_GROUP, g), 1, NULL, false);
    for (int a = 0; a < search->store.attributes && workshop->count < MOST_TERMS / 2; a++) {
        const InputGroup *group = names_group_of(search->names, a);
        if (!group || group->kind == GROUP_BOARD)
            workshop_add(workshop, term_leaf(search, EXPRESSION_INPUT, a), 1, NULL, false);
    }
    workshop->inputs = workshop->count;
}

int workshop_keep_beam(Workshop *workshop, const Term **kept)
{
    Step beam[BEAM];
    memcpy(beam, workshop->beam, sizeof beam);
    memset(workshop->beam, 0, sizeof beam);
    int count = 0;
    for (Step *step = beam; step < beam + BEAM && step->merit > 0; step++) {
        step->term.expression = step_expression(workshop->search, step);
        kept[count] = keep(workshop, step->term);
        for (int i = 0; !kept[count] && i < workshop->count; i++)
            kept[count] =
                workshop->terms[i].values == step->term.values ? &workshop->terms[i] : NULL;
        count += kept[count] != NULL;
    }
    return count;
}

bool workshop_is_done(const Workshop *workshop)
{
    const Counts all = workshop->sample.counts;
    return workshop->best[0].term.appraisal.saved >= bits_saved(all, (Counts){{0, all.of[1]}});
}
