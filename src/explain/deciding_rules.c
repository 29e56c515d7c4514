#include "explain/deciding_rules.h"

#include <stdlib.h>
#include <string.h>

#include "base/must.h"

typedef struct RankedRule {
    int slot;
    float weight;
} RankedRule;

static int by_falling_weight(const void *left, const void *right)
{
    const RankedRule *a = left;
    const RankedRule *b = right;
    return a->weight != b->weight ? compare_numbers(b->weight, a->weight) : a->slot - b->slot;
}

void deciding_rules_init(DecidingRules *rules, const Learner *learner, const Encoding *encoding)
{
    const size_t slots = (size_t)learner->rules.count;
    const int values = max_int(learner->features.store.count, round_up(encoding->count, WORD_BITS));
    *rules = (DecidingRules){.learner = learner,
                             .encoding = encoding,
                             .conditions = must_alloc(slots, sizeof(char *)),
                             .values = must_alloc((size_t)values, sizeof(BatchBits))};
    for (int answer = 0; answer < 2; answer++) {
        RankedRule *ranked = rules->ranked[answer] = must_alloc(slots, sizeof *ranked);
        for (int slot = 0; slot < learner->rules.count; slot++)
            if (learner_rule_support(learner, slot, answer) > 0)
                ranked[rules->counts[answer]++] =
                    (RankedRule){slot, learner_rule_support(learner, slot, answer)};
        qsort(ranked, (size_t)rules->counts[answer], sizeof *ranked, by_falling_weight);
    }
}

void deciding_rules_free(DecidingRules *rules)
{
    free(rules->ranked[0]);
    free(rules->ranked[1]);
    free(rules->conditions);
    free(rules->values);
    arena_free(&rules->arena);
}

static const char *condition_of(DecidingRules *rules, int slot)
{
    if (!rules->conditions[slot]) {
        const Learner *learner = rules->learner;
        Text text = {0};
        encoding_print_condition(&text, rules->encoding, &learner->features.store,
                                 rule_literals(&learner->rules, slot),
                                 learner->rules.bodies[slot].length);
        rules->conditions[slot] = arena_text(&rules->arena, text_string(&text));
        text_free(&text);
    }
    return rules->conditions[slot];
}

/* Two rules read alike if they differ in their action, or in tests that go without saying. */
static void add_distinct(const char *found[DECIDING_RULES], const char *condition)
{
    int at = 0;
    while (found[at] && strcmp(found[at], condition) != 0)
        at++;
    found[at] = condition;
}

void deciding_rules_find(DecidingRules *rules, const EncodedRows *encoded, const int *rows,
                         int count, const BatchBits answered[2],
                         const char *found[BATCH_SIZE][DECIDING_RULES])
{
    const Rules *population = &rules->learner->rules;
    memset(found, 0, BATCH_SIZE * sizeof *found);
    encoded_gather(encoded, rows, count, rules->values);
    store_evaluate(&rules->learner->features.store, rules->values, 0);
    for (int answer = 0; answer < 2; answer++) {
        BatchBits wanting = answered[answer];
        for (int i = 0; i < rules->counts[answer] && batch_count(wanting) > 0; i++) {
            const int slot = rules->ranked[answer][i].slot;
            const BatchBits matched =
                conjunction_value(rules->values, rule_literals(population, slot),
                                  population->bodies[slot].length, wanting);
            for (int w = 0; w < BATCH_WORDS; w++) {
                for (uint64_t left = matched.words[w]; left; left &= left - 1) {
                    const int row = w * WORD_BITS + word_lowest(left);
                    add_distinct(found[row], condition_of(rules, slot));
                    if (found[row][DECIDING_RULES - 1])
                        bits_clear(wanting.words, row);
                }
            }
        }
    }
}
