#include "tables/distil/lists.h"

#include <limits.h>
#include <math.h>

#include "base/random.h"

enum { MOST_ROUNDS = 20, MOST_SHAKES = 30, SHAKING_EFFORT = 8000000 };

/* In a list to read, a test must put right more than one example, and more than this share of them.
 * Where labels are noisy some test would by chance, so the bar also grows with the root of the
 * expected mistakes. */
#define LEAST_EXAMPLES 1.01
#define LEAST_SHARE 0.001
#define CHANCE_GAIN 0.4

#define SHAKEN_SHARE 0.3F

bool list_find_cover(DecisionList *list, const Candidates *candidates)
{
    /* A rule must be right three times as often as it is wrong. */
    const RuleScore score = {.miss_cost = 3, .price = 1.0 / MAX_LEAVES};
    ListSearch *search = list_search_new(list, candidates, candidates->examples->classes, 2);
    if (!search)
        return false;
    list_grow(search, score, LONGEST_LIST, MAX_LEAVES);
    list_revise(search, score);
    return list_search_finish(search);
}

bool list_find_likely(DecisionList *list, const Candidates *candidates)
{
    ListSearch *search = list_search_new(list, candidates, candidates->examples->classes, 2);
    if (search)
        list_grow(search, rule_score_by_likelihood(candidates->examples), LONGEST_SHORT_LIST,
                  INT_MAX);
    return search && list_search_finish(search);
}

static double worth_of_list(ListSearch *search, RuleScore score)
{
    return list_count_right(search) -
           score.price * list_tests(search->list, &search->search.candidates->store);
}

static void improve(ListSearch *search, RuleScore score, const ReadingPlan *plan)
{
    double before = -(double)INFINITY;
    for (int round = 0; round < MOST_ROUNDS && worth_of_list(search, score) > before; round++) {
        before = worth_of_list(search, score);
        for (int i = 2 * plan->only_yes; i < 2 * plan->class_count; i++) {
            if (search->list->count < LONGEST_READING_LIST)
                list_invent(search, score, i / 2, i % 2 ? 0 : search->list->count);
            if (!plan->only_yes)
                list_choose_otherwise(search);
        }
        list_revise(search, score);
    }
}

/* No change of one rule helps any more, so some are dropped and their examples are covered anew. */
static void shake(ListSearch *search, RuleScore score, const ReadingPlan *plan, Random *random)
{
    const DecisionList kept = *search->list;
    const double before = worth_of_list(search, score);
    for (int place = kept.count - 1; place >= 0; place--)
        if (random_chance(random, SHAKEN_SHARE))
            list_take_out(search, place);
    improve(search, score, plan);
    if (worth_of_list(search, score) >= before)
        return;
    while (search->list->count)
        list_take_out(search, 0);
    for (int place = 0; place < kept.count; place++)
        list_insert(search, place, kept.rules[place]);
    if (!plan->only_yes)
        list_choose_otherwise(search);
}

bool list_find_readable(DecisionList *list, const Candidates *candidates, const ReadingPlan *plan)
{
    const Examples *examples = candidates->examples;
    ListSearch *search = list_search_new(list, candidates, plan->classes, plan->class_count);
    if (!search)
        return false;
    const double least =
        fmax(LEAST_EXAMPLES,
             LEAST_SHARE * examples_in_both(examples, search->reaching, search->reaching));
    const RuleScore score = {.miss_cost = 1,
                             .price = fmax(least, CHANCE_GAIN * sqrt(plan->mistakes)),
                             .adds_tests = true};
    for (int i = 0; i < min_int(candidates->count, LONGEST_READING_LIST); i++)
        list_insert(search, i, (ListRule){candidates->conditions[i], plan->starts[i], 0});
    if (!plan->only_yes)
        list_choose_otherwise(search);
    list_revise(search, score);
    improve(search, score, plan);
    Random random = random_stream(0, "", "class list");
    const double cost =
        (double)examples->attributes * (examples->batches + 4) * (plan->class_count + list->count);
    for (int shakes = 1; shakes <= MOST_SHAKES && shakes * cost <= plan->effort * SHAKING_EFFORT;
         shakes++)
        shake(search, score, plan, &random);
    int commonest = 0;
    for (int class = 0; class < plan->class_count; class ++)
        commonest = max_int(
            commonest, examples_in_both(examples, &plan->classes[class], &plan->classes[class]));
    for (const bool useless = worth_of_list(search, score) <= commonest; useless && list->count;)
        list_take_out(search, 0);
    if (!plan->only_yes || list->count == 0)
        list_choose_otherwise(search);
    return list_search_finish(search);
}
