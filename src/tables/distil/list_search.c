#include "tables/distil/list_search.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* So many candidates are polished for each rule, where the search may add tests. */
enum { STARTS = 3 };

static const Examples *examples_of(const ListSearch *search)
{
    return search->search.candidates->examples;
}

ListSearch *list_search_new(DecisionList *list, const Candidates *candidates,
                            const ExampleSet *classes, int class_count)
{
    ListSearch *search = malloc(sizeof *search);
    list->count = 0;
    list->rules[0] = (ListRule){.class = 0};
    if (!search)
        return NULL;
    search->list = list;
    search->classes = classes;
    search->class_count = class_count;
    search->search.candidates = candidates;
    search->reaching[0] = (ExampleSet){{{{0}}}};
    for (int i = 0; i < class_count * EXAMPLE_BATCHES; i++)
        search->reaching[0].batches[i / class_count] =
            batch_or(search->reaching[0].batches[i / class_count],
                     classes[i % class_count].batches[i / class_count]);
    search->right[0] = classes[0];
    search->known_reaching = search->known_right = 0;
    return search;
}

static const ExampleSet *reaching(ListSearch *search, int place)
{
    for (int at; (at = search->known_reaching) < place; search->known_reaching++) {
        ExampleSet *next = &search->reaching[at + 1];
        candidates_match(search->search.candidates, search->list->rules[at].condition, next);
        for (int b = 0; b < examples_of(search)->batches; b++)
            next->batches[b] =
                batch_and(search->reaching[at].batches[b], batch_not(next->batches[b]));
    }
    return &search->reaching[place];
}

static const ExampleSet *right_from(ListSearch *search, int place)
{
    const DecisionList *list = search->list;
    for (int at; (at = search->known_right) < list->count - place; search->known_right++) {
        const ListRule *rule = &list->rules[list->count - at - 1];
        ExampleSet *next = &search->right[at + 1];
        candidates_match(search->search.candidates, rule->condition, next);
        for (int b = 0; b < examples_of(search)->batches; b++)
            next->batches[b] = batch_choose(next->batches[b], search->right[at].batches[b],
                                            search->classes[rule->class].batches[b]);
    }
    return &search->right[list->count - place];
}

void list_insert(ListSearch *search, int place, ListRule rule)
{
    DecisionList *list = search->list;
    assert(place <= list->count && list->count < LONGEST_LIST);
    search->known_reaching = min_int(search->known_reaching, place);
    search->known_right = min_int(search->known_right, list->count - place);
    memmove(&list->rules[place + 1], &list->rules[place],
            (size_t)(++list->count - place) * sizeof rule);
    rule.condition = conjunction_keep(&list->arena, rule.condition, rule.condition.length);
    list->rules[place] = rule;
}

ListRule list_take_out(ListSearch *search, int place)
{
    DecisionList *list = search->list;
    const ListRule rule = list->rules[place];
    memmove(&list->rules[place], &list->rules[place + 1],
            (size_t)(list->count-- - place) * sizeof rule);
    search->known_reaching = min_int(search->known_reaching, place);
    search->known_right = min_int(search->known_right, list->count - place);
    return rule;
}

void list_choose_otherwise(ListSearch *search)
{
    DecisionList *list = search->list;
    int *otherwise = &list->rules[list->count].class;
    for (int class = 0, most = 0; class < search->class_count; class ++) {
        const int left = examples_in_both(examples_of(search), reaching(search, list->count),
                                          &search->classes[class]);
        *otherwise = left > most ? class : *otherwise;
        most = max_int(most, left);
    }
    search->right[0] = search->classes[*otherwise];
    search->known_right = 0;
}

/* Sets the search on the examples that a new rule at that place would spoil, and would put right.
 */
static const RuleSearch *aim(ListSearch *search, RuleScore score, int class, int place)
{
    RuleSearch *aimed = &search->search;
    const ExampleSet *open = reaching(search, place);
    const ExampleSet *right = right_from(search, place);
    for (int b = 0; b < examples_of(search)->batches; b++) {
        const BatchBits own = search->classes[class].batches[b];
        const BatchBits at_stake = batch_and(open->batches[b], batch_xor(own, right->batches[b]));
        aimed->sides[0].batches[b] = batch_and(at_stake, batch_not(own));
        aimed->sides[1].batches[b] = batch_and(at_stake, own);
    }
    rule_search_count(aimed, open, aimed->totals);
    aimed->score = score;
    return aimed;
}

static double candidate_worth(const RuleSearch *search, int index)
{
    const Candidates *candidates = search->candidates;
    int counts[2];
    rule_search_count(search, &candidates->matched[index], counts);
    return rule_worth_of(search, counts,
                         conjunction_leaves(&candidates->store, candidates->conditions[index]));
}

/* Worths mostly fall as rules are taken, so only the leader's is worked out afresh. -1 if none is
 * above `least`. */
static int take_leader(const RuleSearch *search, double *worths, double least)
{
    for (;;) {
        int best = -1;
        for (int i = 0; i < search->candidates->count; i++)
            best = worths[i] > (best < 0 ? least : worths[best]) ? i : best;
        if (best < 0)
            return best;
        const double stale = worths[best];
        worths[best] = candidate_worth(search, best);
        if (worths[best] >= stale) {
            worths[best] = -(double)INFINITY;
            return best;
        }
    }
}

/* So that each test of an AND can be dropped by itself. */
static void flatten(Conjunction *flat, const FragmentStore *store, Conjunction condition)
{
    flat->length = 0;
    for (int i = 0; i < condition.length; i++) {
        const int id = literal_fragment(condition.literals[i]);
        const Fragment *fragment = &store->fragments[id];
        const bool plain = fragment->op == OP_AND && !literal_negated(condition.literals[i]) &&
                           fragment->arity == fragment->leaves;
        for (int j = 0; j < (plain ? fragment->arity : 1); j++)
            conjunction_add(flat, plain ? store_operands(store, id)[j] : condition.literals[i]);
    }
}

static double find_rule(const RuleSearch *search, double *worths, Conjunction *best)
{
    const Candidates *candidates = search->candidates;
    const bool adds = search->score.adds_tests;
    Conjunction each = {(Literal[LONGEST_CONDITION]){0}, 0, LONGEST_CONDITION};
    best->length = 0;
    double most = rule_polish(search, best);
    for (int start = 0, leader;
         start < (adds ? STARTS : 1) &&
         (leader = take_leader(search, worths, adds ? -(double)INFINITY : 0)) >= 0;
         start++) {
        if (adds)
            flatten(&each, &candidates->store, candidates->conditions[leader]);
        else
            conjunction_copy(&each, candidates->conditions[leader]);
        const double worth = rule_polish(search, &each);
        if (worth > most)
            conjunction_copy(best, each);
        most = max_double(most, worth);
    }
    return most;
}

/* A rule is the best of many, on cuts that these labels chose, so its likelihood must clear a bar
 * unless it settles all. The first must also show that there is anything to find. */
static bool beats_chance(const ListSearch *search, Conjunction condition, double worth)
{
    const int *totals = search->search.totals;
    ExampleSet matched;
    int counts[2];
    candidates_match(search->search.candidates, condition, &matched);
    rule_search_count(&search->search, &matched, counts);
    const bool settles = counts[0] == 0 && counts[1] == totals[1];
    return 2 * counts[1] >= counts[0] &&
           (settles || worth > log(totals[0] + totals[1]) / (search->list->count ? 3 : 1));
}

void list_grow(ListSearch *search, RuleScore score, int most_rules, int most_tests)
{
    const Candidates *candidates = search->search.candidates;
    DecisionList *list = search->list;
    ListRule rule = {{(Literal[LONGEST_CONDITION]){0}, 0, LONGEST_CONDITION}, 1, 0};
    double worths[MOST_CANDIDATES] = {0};
    for (int tests = 0; list->count < most_rules; list_insert(search, list->count, rule)) {
        const RuleSearch *aimed = aim(search, score, 1, list->count);
        for (int i = 0; (!list->count || score.by_likelihood) && i < candidates->count; i++)
            worths[i] = candidate_worth(aimed, i);
        const double worth = aimed->totals[1] ? find_rule(aimed, worths, &rule.condition) : 0;
        tests += conjunction_leaves(&candidates->store, rule.condition);
        if (worth <= 0 || tests > most_tests ||
            (score.by_likelihood && !beats_chance(search, rule.condition, worth)))
            return;
    }
}

/* Puts a rule, which has room to grow, where it is worth most, unless that is nothing. */
static void settle(ListSearch *search, RuleScore score, ListRule rule, int place)
{
    double most = rule_polish(aim(search, score, rule.class, place), &rule.condition);
    if (score.adds_tests) {
        for (int other = 0; other <= search->list->count; other++) {
            const double worth = rule_worth(aim(search, score, rule.class, other), rule.condition);
            place = worth > most ? other : place;
            most = max_double(most, worth);
        }
        rule_unwrap(aim(search, score, rule.class, place), rule.condition);
        most = rule_polish(&search->search, &rule.condition);
    }
    if (most > 0)
        list_insert(search, place, rule);
}

/* Counting examples cannot lead a search from no tests, nor tell a rule from chance. Likelihood
 * does both. */
void list_invent(ListSearch *search, RuleScore score, int class, int place)
{
    ListRule rule = {{(Literal[LONGEST_CONDITION]){0}, 0, LONGEST_CONDITION}, class, 0};
    const Examples *examples = examples_of(search);
    const double bar = search->list->count
                           ? 0
                           : log(examples_in_both(examples, search->reaching, search->reaching));
    if (rule_polish(aim(search, rule_score_by_likelihood(examples), class, place),
                    &rule.condition) > bar)
        settle(search, score, rule, place);
}

void list_revise(ListSearch *search, RuleScore score)
{
    ListRule rule = {{(Literal[LONGEST_CONDITION]){0}, 0, LONGEST_CONDITION}, 0, 0};
    for (int place = search->list->count - 1; place >= 0; place--) {
        const ListRule taken = list_take_out(search, place);
        conjunction_copy(&rule.condition, taken.condition);
        rule.class = taken.class;
        settle(search, score, rule, place);
    }
}

int list_tests(const DecisionList *list, const FragmentStore *store)
{
    int tests = 0;
    for (int place = 0; place < list->count; place++)
        tests += conjunction_leaves(store, list->rules[place].condition);
    return tests;
}

int list_count_right(ListSearch *search)
{
    return examples_in_both(examples_of(search), right_from(search, 0), search->reaching);
}

bool list_search_finish(ListSearch *search)
{
    DecisionList *list = search->list;
    const Examples *examples = examples_of(search);
    for (int place = 0; place <= list->count; place++) {
        const ExampleSet *sets[] = {search->reaching, &search->classes[list->rules[place].class]};
        int decided[2];
        for (int i = 0; i < 2; i++)
            decided[i] = examples_in_both(examples, reaching(search, place), sets[i]) -
                         (place < list->count
                              ? examples_in_both(examples, reaching(search, place + 1), sets[i])
                              : 0);
        list->rules[place].chance = ((float)decided[1] + 0.5F) / (float)(decided[0] + 1);
    }
    free(search);
    return !list->arena.failed;
}

void list_decide(const DecisionList *list, const BatchBits *values, int places[BATCH_SIZE])
{
    for (int i = 0; i < BATCH_SIZE; i++)
        places[i] = list->count;
    for (int place = list->count - 1; place >= 0; place--) {
        const BatchBits matched =
            conjunction_value(values, list->rules[place].condition, batch_first(BATCH_SIZE));
        for (int i = 0; i < BATCH_SIZE; i++)
            places[i] = bits_get(matched.words, i) ? place : places[i];
    }
}
