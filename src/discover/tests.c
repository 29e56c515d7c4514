/* Terms grow by one step at a time, from those whose histograms tell most. */
#include "discover/tests.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "discover/board.h"
#include "discover/histogram.h"
#include "learner/fragment/formula.h"
#include "learner/problem/kind.h"

enum {
    BEAM = 8,           /* terms that grow at each step; a chess move has four equally good ones */
    BEST_TESTS = 3,     /* that become words, for each goal */
    MOST_TERMS = 384,   /* that are kept, at 8 kB each */
    SAMPLED_ONE_IN = 8, /* of the examples, that terms grow on; they grow in number if need be */
    MOST_MOVED = 3,     /* numbers of a term, beyond which there are too many ways to swap them */
};

typedef struct {
    const Expression *expression;
    const int64_t *values;
    uint64_t reads;        /* a bit for each input, modulo 64 */
    int price;             /* in leaves, of which a known term is one */
    const Candidate *from; /* what it owes most to, or NULL */
    bool moved;            /* to other inputs than that had */
    Appraisal appraisal;
} Term;

/* A term that is not yet built: `a kind b`, or the abs of that. */
typedef struct {
    Term term;
    ExpressionKind kind;
    const Term *a, *b;
    int constant; /* in place of b */
    bool absolute;
    double merit;
} Step;

typedef struct {
    Search *search;
    Sample sample;
    Term terms[MOST_TERMS];
    int count, inputs; /* of which so many are plain inputs */
    int most_price;    /* of a test that could pay */
    bool whole;        /* the hole is the whole formula */
    bool finished;     /* one test is the whole answer */
    Step beam[BEAM], best[BEST_TESTS];
    int64_t scratch[SAMPLE_SIZE];
} Workshop;

/* Into a list by falling merit, where a step of no merit stands for none. */
static void rank(Step *list, int length, Step step)
{
    for (int i = 0; i < length; i++)
        if (list[i].merit > 0 && list[i].term.appraisal.told == step.term.appraisal.told &&
            list[i].term.appraisal.span == step.term.appraisal.span &&
            list[i].term.reads == step.term.reads && list[i].merit >= step.merit)
            return; /* the same, or its negative */
    for (int i = 0; i < length; i++) {
        if (step.merit <= list[i].merit)
            continue;
        memmove(list + i + 1, list + i, (size_t)(length - 1 - i) * sizeof *list);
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

static void try_step(Workshop *workshop, Step step)
{
    const Term *owed =
        !step.b || !step.b->from || (step.a->from && step.a->from->kind != CANDIDATE_BUILT)
            ? step.a
            : step.b;
    if (step.a->price + (step.b ? step.b->price : 1) >= workshop->most_price ||
        !search_goes_on(workshop->search))
        return;
    work_out(workshop, &step, workshop->scratch);
    step.term = (Term){.reads = step.a->reads | (step.b ? step.b->reads : 0),
                       .price = step.a->price + (step.b ? step.b->price : 1),
                       .from = owed->from,
                       .moved = owed->moved,
                       .appraisal = histogram_appraise(&workshop->sample, workshop->scratch)};
    weigh(workshop, step);
}

static const Expression *expression_of(Search *search, const Step *step)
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

static bool is_bit(const Term *term)
{
    return term->expression->kind == EXPRESSION_INPUT;
}

static bool is_plain(const Term *term)
{
    return term->expression->kind == EXPRESSION_GROUP;
}

static bool is_remainder(const Term *term)
{
    return term->expression->kind == EXPRESSION_REMAINDER;
}

/* Only a sum may have a sign or read an input twice. Otherwise products of differences stand in for
 * AND and OR, and nobody can read them. */
static void try_pair(Workshop *workshop, const Term *a, const Term *b)
{
    static const ExpressionKind kinds[] = {EXPRESSION_MULTIPLY, EXPRESSION_MIN, EXPRESSION_MAX};
    if ((a->reads & b->reads) && (is_remainder(a) || is_remainder(b)))
        return;
    try_step(workshop, (Step){.kind = EXPRESSION_ADD, a, b});
    try_step(workshop, (Step){.kind = EXPRESSION_SUBTRACT, a, b});
    if (is_bit(a) || is_bit(b) || a->appraisal.negative || b->appraisal.negative ||
        (a->reads & b->reads))
        return;
    try_step(workshop, (Step){.kind = EXPRESSION_SUBTRACT, a, b, .absolute = true});
    for (int i = 0; i < COUNT_OF(kinds); i++)
        try_step(workshop, (Step){.kind = kinds[i], a, b});
    if (is_plain(b))
        try_step(workshop, (Step){.kind = EXPRESSION_REMAINDER, a, b});
    if (is_plain(a) && is_plain(b))
        try_step(workshop, (Step){.kind = EXPRESSION_REMAINDER, b, a});
}

static bool has_remainder(const Expression *term)
{
    bool found = term->kind == EXPRESSION_REMAINDER;
    for (int i = 0; i < term->count; i++)
        found |= has_remainder(term->operands[i]);
    return found;
}

static void try_remainder(Workshop *workshop, const Term *term)
{
    const int modulus = has_remainder(term->expression)
                            ? 0
                            : histogram_modulus(&workshop->sample, term->values, term->appraisal);
    if (modulus)
        try_step(workshop, (Step){.kind = EXPRESSION_REMAINDER, term, .constant = modulus});
}

/* A task may be one binary digit of a number that is known, of which its histogram shows nothing.
 */
static void try_digits(Workshop *workshop, const Term *term)
{
    for (int k = 2;
         k < INT_MAX / 2 && (uint64_t)k <= term->appraisal.span && !has_remainder(term->expression);
         k *= 2)
        try_step(workshop, (Step){.kind = EXPRESSION_REMAINDER, term, .constant = k});
}

/* The remainder of a term scrambles it, and what grows from that fits anything. */
static bool is_final(const Term *term)
{
    return is_remainder(term) && term->expression->operands[0]->count > 0;
}

static void grow(Workshop *workshop, const Term *term, int partners)
{
    if (is_final(term))
        return;
    try_remainder(workshop, term);
    for (const Term *other = workshop->terms; other < workshop->terms + partners; other++)
        if (other != term && !is_final(other))
            try_pair(workshop, term, other);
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

static int size_of(const Expression *term)
{
    int size = term->count == 0;
    for (int i = 0; i < term->count; i++)
        size += size_of(term->operands[i]);
    return size;
}

static void offer(Workshop *workshop, const Expression *expression, int price,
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

static void keep_inputs(Workshop *workshop)
{
    Search *search = workshop->search;
    for (int g = 0; g < search->names->group_count; g++)
        offer(workshop, term_leaf(search, EXPRESSION_GROUP, g), 1, NULL, false);
    for (int a = 0; a < search->store.attributes && workshop->count < MOST_TERMS / 2; a++) {
        const InputGroup *group = names_group_of(search->names, a);
        if (!group || group->kind == GROUP_BOARD)
            offer(workshop, term_leaf(search, EXPRESSION_INPUT, a), 1, NULL, false);
    }
    workshop->inputs = workshop->count;
}

/* The distinct groups or attributes of a term. */
typedef struct {
    int items[MAX_BITS];
    int count;
} Mentions;

static void list_mentions(Mentions *mentions, const Expression *term, ExpressionKind kind)
{
    int at = 0;
    while (term->kind == kind && at < mentions->count && mentions->items[at] != term->index)
        at++;
    if (term->kind == kind && at == mentions->count)
        mentions->items[mentions->count++] = term->index;
    for (int i = 0; i < term->count; i++)
        list_mentions(mentions, term->operands[i], kind);
}

/* It is kept only if it tells something, as most of the many ways to move a term do not. */
static void offer_moved(Workshop *workshop, const Expression *term, const Candidate *from,
                        const int *groups, const int *attributes)
{
    const Expression *moved = term_moved(workshop->search, term, groups, attributes);
    if (moved && search_goes_on(workshop->search) &&
        term_values(&workshop->sample, moved, workshop->scratch) &&
        histogram_appraise(&workshop->sample, workshop->scratch).told >
            2 * workshop->search->leaf_bits)
        offer(workshop, moved, from->kind == CANDIDATE_BUILT ? size_of(moved) : 2, from, true);
}

/* A term's shape may hold for other numbers, or elsewhere on its board. */
static void move_term(Workshop *workshop, const Expression *term, const Candidate *from)
{
    const FormulaNames *names = workshop->search->names;
    Mentions numbers = {.count = 0};
    Mentions cells = {.count = 0};
    int groups[MAX_GROUPS];
    int attributes[MAX_BITS];
    list_mentions(&numbers, term, EXPRESSION_GROUP);
    list_mentions(&cells, term, EXPRESSION_INPUT);
    for (int a = 0; a < MAX_BITS; a++)
        groups[a % MAX_GROUPS] = (attributes[a] = a) % MAX_GROUPS;
    const InputGroup *board = board_of(names, cells.items, cells.count);
    for (int move = 0, moved[MAX_BITS]; board && move < board_moves(board); move++) {
        if (!board_move(board, move, cells.items, cells.count, moved))
            continue;
        for (int i = 0; i < cells.count; i++)
            attributes[cells.items[i]] = moved[i];
        offer_moved(workshop, term, from, groups, attributes);
    }
    const double ways = pow(names->group_count, numbers.count);
    for (int way = 0; !board && numbers.count <= MOST_MOVED && way < min_double(ways, MOST_TERMS);
         way++) {
        uint64_t taken = 0;
        for (int i = 0, left = way; i < numbers.count; i++, left /= names->group_count)
            taken |= UINT64_C(1) << (groups[numbers.items[i]] = left % names->group_count);
        if (word_count(taken) == numbers.count)
            offer_moved(workshop, term, from, groups, attributes);
    }
}

/* A known test's terms are the difference of its sides, and all that is within them. */
static void offer_within(Workshop *workshop, const Expression *term, const Candidate *from,
                         bool moving)
{
    for (int i = 0; i < term->count; i++)
        offer_within(workshop, term->operands[i], from, moving);
    if (term->count == 0)
        return;
    if (expression_is_comparison(term) && term->operands[1]->kind == EXPRESSION_CONSTANT)
        return;
    if (expression_is_comparison(term))
        term =
            term_join(workshop->search, EXPRESSION_SUBTRACT, term->operands[0], term->operands[1]);
    if (term && moving)
        move_term(workshop, term, from);
    else
        offer(workshop, term, term && from->kind == CANDIDATE_BUILT ? size_of(term) : 1, from,
              false);
}

static void lend_tests(Workshop *workshop)
{
    Search *search = workshop->search;
    for (const Step *step = workshop->best; step < workshop->best + BEST_TESTS && step->merit > 0;
         step++) {
        const Expression *term = expression_of(search, step);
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

/* The beam's terms, as they now are; the beam then starts anew. */
static int keep_beam(Workshop *workshop, const Term **kept)
{
    Step beam[BEAM];
    memcpy(beam, workshop->beam, sizeof beam);
    memset(workshop->beam, 0, sizeof beam);
    int count = 0;
    for (Step *step = beam; step < beam + BEAM && step->merit > 0; step++) {
        step->term.expression = expression_of(workshop->search, step);
        kept[count] = keep(workshop, step->term);
        for (int i = 0; !kept[count] && i < workshop->count; i++)
            kept[count] =
                workshop->terms[i].values == step->term.values ? &workshop->terms[i] : NULL;
        count += kept[count] != NULL;
    }
    return count;
}

static bool is_finished(const Workshop *workshop)
{
    const Counts all = workshop->sample.counts;
    return workshop->best[0].term.appraisal.saved >= bits_saved(all, (Counts){{0, all.of[1]}});
}

/* Two numbers may tell much together and nothing apart, so the first step is taken from all. */
static void take_first_steps(Workshop *workshop)
{
    for (const Term *a = workshop->terms; a < workshop->terms + workshop->inputs && is_plain(a);
         a++) {
        try_remainder(workshop, a);
        for (const Term *b = workshop->terms; b < a; b++)
            try_pair(workshop, b, a);
    }
}

/* A square tells no more than its number does, so it would never be kept on its merits. */
static void try_squares(Workshop *workshop)
{
    const int first = workshop->count;
    for (const Term *a = workshop->terms; a < workshop->terms + workshop->inputs && is_plain(a);
         a++) {
        const Term *square = keep(workshop, (Term){term_join(workshop->search, EXPRESSION_MULTIPLY,
                                                             a->expression, a->expression),
                                                   NULL, a->reads, 2, .from = NULL});
        for (const Term *b = workshop->terms + first; square && b < square; b++)
            try_step(workshop, (Step){.kind = EXPRESSION_ADD, b, square});
    }
}

/* Returns the merit of the best term that has grown. */
static double grow_beam(Workshop *workshop, bool only_known)
{
    const Term *beam[BEAM];
    const int count = keep_beam(workshop, beam);
    for (int i = 0, partners = workshop->count; i < count && !is_finished(workshop); i++)
        if (beam[i]->from || !only_known)
            grow(workshop, beam[i], partners);
    return workshop->beam[0].merit;
}

static void build(Workshop *workshop, Reach reach)
{
    if (reach == REACH_KNOWN) {
        for (int i = workshop->inputs; workshop->whole && i < workshop->count; i++)
            try_digits(workshop, &workshop->terms[i]);
        grow_beam(workshop, true);
        return;
    }
    take_first_steps(workshop);
    if (reach == REACH_NEAR)
        return;
    try_squares(workshop);
    for (double record = workshop->beam[0].merit, merit;
         !is_finished(workshop) && (merit = grow_beam(workshop, false)) > record;)
        record = merit;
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
    workshop->most_price = (int)min_double(MAX_LEAVES, ceil(spare / search->leaf_bits - 1e-6) - 1);
    if (workshop->most_price < 2 || !goal.counts.of[0] || !goal.counts.of[1] ||
        workshop->finished || !search_goes_on(search))
        return;
    sample_goal(&workshop->sample, search, &goal, known->formula,
                max_int(1, search->batches / SAMPLED_ONE_IN) * BATCH_SIZE);
    workshop->count = 0;
    workshop->whole = !hole->outer;
    memset(workshop->beam, 0, sizeof workshop->beam);
    memset(workshop->best, 0, sizeof workshop->best);
    keep_inputs(workshop);
    if (known->reach == REACH_KNOWN)
        memset(workshop->best, 0, sizeof workshop->best);
    for (int moving = 0; moving < 2 && !is_finished(workshop); moving++)
        for (const KnownTest *test = known->tests; test < known->tests + known->count; test++)
            offer_within(workshop, test->expression, &test->from, moving);
    build(workshop, known->reach);
    sample_goal(&workshop->sample, search, &goal, known->formula, SAMPLE_SIZE);
    lend_tests(workshop);
}

/* In place of each operand that is a test, or that is made of a number's digits. */
static void find_within(Workshop *workshop, const Known *known, const Hole *outer, Literal node,
                        int *allowed)
{
    Search *search = workshop->search;
    const int id = literal_fragment(node);
    const Fragment fragment = search->store.fragments[id];
    if (store_is_leaf(&search->store, id) || fragment.arity > BEAM)
        return;
    Literal operands[BEAM];
    memcpy(operands, store_operands(&search->store, id), (size_t)fragment.arity * sizeof *operands);
    for (int deeper = 0; deeper < 2; deeper++) {
        for (int i = 0; i<fragment.arity && * allowed> 0; i++) {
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
        int id = literal_fragment(word->literal);
        while (search->store.fragments[id].op == OP_CONCEPT && !leaf_is_test(&search->store, id))
            id = literal_fragment(*store_operands(&search->store, id));
        if (!leaf_is_test(&search->store, id) || !word->from.store || known->count == MOST_TERMS)
            continue;
        const Expression *test =
            expression_parse(&search->arena, search->names, store_concept_name(&search->store, id),
                             &(int){0}, &(MxofError){0});
        if (test)
            known->tests[known->count++] = (KnownTest){test, word->from};
    }
}

void tests_find(Search *search, Literal formula, Reach reach)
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
        find_within(workshop, &known, &whole, formula, &(int){BEAM / 2});
    free(workshop);
}
