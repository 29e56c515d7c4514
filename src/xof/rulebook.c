#include "xof/rulebook.h"

#include <stdlib.h>

void rulebook_open(RuleBook *book, const Learner *learner)
{
    *book = (RuleBook){0};
    book->failed = !store_copy(&book->store, &learner->features.store);
}

int rulebook_add_condition(RuleBook *book, const Literal *literals, int length, int action)
{
    book->failed |=
        !RESERVE(book->rules, book->capacity, book->count + 1) ||
        !RESERVE(book->literals, book->literal_capacity, book->literal_count + length + 1);
    if (book->failed)
        return -1;
    book->rules[book->count] =
        (Rule){.action = action, .offset = book->literal_count, .length = length};
    for (int i = 0; i < length; i++)
        book->literals[book->literal_count++] = literals[i];
    return book->count++;
}

int rulebook_add(RuleBook *book, const Learner *learner, int slot)
{
    const Rules *rules = &learner->rules;
    const int index = rulebook_add_condition(book, rule_literals(rules, slot),
                                             rules->bodies[slot].length, rule_action(rules, slot));
    if (index < 0)
        return index;
    book->rules[index].stats = rules->stats[slot];
    book->rules[index].generality = rule_generality(rules, slot);
    return index;
}

void rulebook_of(RuleBook *book, const Learner *learner)
{
    rulebook_open(book, learner);
    for (int slot = 0; slot < learner->rules.count; slot++)
        if (learner->rules.stats[slot].numerosity > 0)
            rulebook_add(book, learner, slot);
}

void rulebook_copy(RuleBook *copy, const RuleBook *book)
{
    *copy = (RuleBook){0};
    copy->failed = !store_copy(&copy->store, &book->store);
    for (const Rule *rule = book->rules; rule < book->rules + book->count; rule++)
        if (rulebook_add_condition(copy, rulebook_literals(book, rule), rule->length,
                                   rule->action) >= 0) {
            const int offset = copy->rules[copy->count - 1].offset;
            copy->rules[copy->count - 1] = *rule;
            copy->rules[copy->count - 1].offset = offset;
        }
}

void rulebook_vote(const RuleBook *book, bool mirrored, const BatchBits *values,
                   float chances[BATCH_SIZE])
{
    float expected[BATCH_SIZE][2] = {{0}};
    for (const Rule *rule = book->rules; rule < book->rules + book->count; rule++)
        votes_add(expected,
                  conjunction_value(values, rulebook_literals(book, rule), rule->length,
                                    batch_first(BATCH_SIZE)),
                  &rule->stats, rule->action, mirrored);
    for (int i = 0; i < BATCH_SIZE; i++)
        chances[i] = votes_chance(expected[i], 0.5F);
}

int rule_by_falling_fitness(const void *left, const void *right)
{
    const Rule *a = *(const Rule *const *)left;
    const Rule *b = *(const Rule *const *)right;
    return a->stats.fitness != b->stats.fitness
               ? compare_numbers(b->stats.fitness, a->stats.fitness)
               : (a > b) - (a < b);
}

void rulebook_free(RuleBook *book)
{
    store_free(&book->store);
    free(book->rules);
    free(book->literals);
    *book = (RuleBook){0};
}

const Rule **rulebook_rank(const RuleBook *book)
{
    const Rule **ranked = calloc((size_t)book->count + 1, sizeof(Rule *));
    if (!ranked)
        return NULL;
    for (int i = 0; i < book->count; i++)
        ranked[i] = &book->rules[i];
    qsort(ranked, (size_t)book->count, sizeof(Rule *), rule_by_falling_fitness);
    return ranked;
}

uint64_t rulebook_condition_hash(const RuleBook *book, const Rule *rule)
{
    uint64_t hash = 0;
    for (int i = 0; i < rule->length; i++) {
        const Literal literal = rulebook_literals(book, rule)[i];
        hash += hash_add(book->store.fragments[literal_fragment(literal)].hash,
                         literal_negated(literal));
    }
    return hash;
}

uint64_t rulebook_meaning(const RuleBook *book, const Rule *rule)
{
    return hash_add(rulebook_condition_hash(book, rule), (uint64_t)rule_class(rule));
}

int rulebook_pick_fittest(const RuleBook *book, const Rule **rules, int count, int most)
{
    qsort(rules, (size_t)count, sizeof(Rule *), rule_by_falling_fitness);
    int picked = 0;
    for (int i = 0; i < count && picked < most; i++) {
        bool fresh = true;
        for (int j = 0; fresh && j < picked; j++)
            fresh = rulebook_meaning(book, rules[j]) != rulebook_meaning(book, rules[i]);
        if (fresh)
            rules[picked++] = rules[i];
    }
    return picked;
}
