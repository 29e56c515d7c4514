#include "discover/term_tests.h"

#include <string.h>

#include "discover/workshop.h"
#include "learner/fragment/formula.h"

/* Terms grow on this share of the examples, which double in number while a task is stuck. */
enum { SAMPLED_ONE_IN = 8 };

/* Each hole costs a search of its own, and a rule seldom has more tests than this. */
enum { INNER_HOLES = 4 };

/* Until the task may build, a test on a plain input only shows that those below it are needless. */
static void lend_tests(Workshop *workshop, Reach reach)
{
    Search *search = workshop->search;
    for (const Step *step = workshop->best; step < workshop->best + BEST_TESTS && step->merit > 0 &&
                                            (step->term.from || reach > REACH_KNOWN);
         step++) {
        const Expression *term = step_expression(search, step);
        if (!term || term->kind == EXPRESSION_INPUT ||
            !term_values(&workshop->sample, term, workshop->scratch))
            continue;
        const Appraisal appraisal = histogram_appraise(&workshop->sample, workshop->scratch);
        Text text = {0};
        term_write_test(&text, search->names, term, appraisal.equal, appraisal.constant);
        MxofError error = {0};
        const Literal test =
            formula_parse(&search->store, search->names, text_string(&text), &error).literal;
        search->arena.failed |= text.failed || error.status == MXOF_FAILURE;
        text_free(&text);
        Candidate from = step->term.from ? *step->term.from : search->builder;
        if (from.kind != CANDIDATE_BUILT)
            from.kind = step->term.moved ? CANDIDATE_SHAPE : CANDIDATE_TERM;
        if (test == NO_LITERAL || !leaf_is_test(&search->store, literal_fragment(test)))
            continue;
        search_lend(search, test, from,
                    from.kind == CANDIDATE_BUILT ? MAX_LEAVES : step->term.price + 1);
        workshop->finished |=
            search_wrong(search, test) == 0 || search_wrong(search, literal_not(test)) == 0;
    }
}

/* A test that the search has as a word, or within one. */
typedef struct {
    const Expression *expression;
    Candidate from;
} KnownTest;

typedef struct {
    KnownTest tests[MOST_TERMS];
    int count;
    Reach reach;
    Literal formula;
} Known;

static void find_for(Workshop *workshop, const Known *known, const Hole *hole)
{
    Search *search = workshop->search;
    Goal goal;
    hole_goal(&goal, search, hole);
    const double spare = search_cost(search, known->formula) - hole->bits -
                         hole_label_bits(search, hole, &goal.sides[1]);
    workshop->most_price =
        (int)min_double(MAX_LEAVES, ceil(spare / search->leaf_bits - LEAST_GAIN) - 1);
    if (workshop->most_price < 2 || !goal.counts.of[0] || !goal.counts.of[1] ||
        workshop->finished || !search_goes_on(search))
        return;
    sample_goal(&workshop->sample, search, &goal, known->formula,
                max_int(1, search->batches / SAMPLED_ONE_IN) * BATCH_SIZE);
    workshop->whole = !hole->outer;
    workshop_begin(workshop);
    for (int moving = 0; moving < 2 && !workshop_is_done(workshop); moving++)
        for (const KnownTest *test = known->tests; test < known->tests + known->count; test++)
            workshop_add_known(workshop, test->expression, &test->from, moving);
    workshop_grow(workshop, known->reach);
    if (workshop->best[0].merit > 0)
        sample_goal(&workshop->sample, search, &goal, known->formula, SAMPLE_SIZE);
    lend_tests(workshop, known->reach);
}

/* In place of its operands, the outer ones first, for as many holes as are `allowed`. */
static void find_within(Workshop *workshop, const Known *known, const Hole *outer, Literal node,
                        int *allowed)
{
    Search *search = workshop->search;
    const int id = literal_fragment(node);
    const Fragment fragment = search->store.fragments[id];
    if (store_is_leaf(&search->store, id) || fragment.arity > 2 * INNER_HOLES)
        return;
    Literal operands[2 * INNER_HOLES];
    memcpy(operands, store_operands(&search->store, id), (size_t)fragment.arity * sizeof *operands);
    for (int deeper = 0; deeper < 2; deeper++) {
        for (int i = 0; *allowed > 0 && i < fragment.arity; i++) {
            Hole hole;
            hole_within(&hole, search, outer, fragment.op, operands, fragment.arity, i,
                        literal_negated(node));
            if (deeper) {
                find_within(workshop, known, &hole, operands[i], allowed);
            } else {
                find_for(workshop, known, &hole);
                --*allowed;
            }
        }
    }
}

static void list_known(Known *known, Search *search)
{
    for (const SearchWord *word = search->words; word < search->words + search->word_count;
         word++) {
        const int id = fragment_behind_names(&search->store, literal_fragment(word->literal));
        if (!leaf_is_test(&search->store, id) || !word->from.store || known->count == MOST_TERMS)
            continue;
        const Expression *test =
            expression_parse(&search->arena, search->names, store_concept_name(&search->store, id),
                             &(int){0}, &(MxofError){0});
        if (test)
            known->tests[known->count++] = (KnownTest){test, word->from};
    }
}

void term_tests_find(Search *search, Literal formula, Reach reach)
{
    if (!search->names)
        return;
    Known known = {.reach = reach, .formula = formula};
    list_known(&known, search);
    if (reach == REACH_KNOWN && known.count == 0)
        return;
    Workshop *workshop = malloc(sizeof *workshop);
    search->arena.failed |= !workshop;
    if (!workshop)
        return;
    workshop->search = search;
    workshop->finished = false;
    Hole whole;
    hole_of_whole(&whole, search);
    find_for(workshop, &known, &whole);
    static const Operator ops[] = {OP_AND, OP_OR, OP_XOR};
    for (int i = 0; !literal_is_constant(formula) && i < COUNT_OF(ops); i++) {
        Hole hole;
        Literal room[2];
        hole_beside(&hole, search, &whole, ops[i], formula, room);
        find_for(workshop, &known, &hole);
    }
    if (!literal_is_constant(formula))
        find_within(workshop, &known, &whole, formula, &(int){INNER_HOLES});
    free(workshop);
}
