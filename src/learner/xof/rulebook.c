#include "learner/xof/rulebook.h"

#include <stdlib.h>

void rulebook_open(RuleBook *book, const Learner *learner)
{
    *book = (RuleBook){0};
    book->failed = !store_copy(&book->store, &learner->features.store);
}

int rulebook_add_condition(RuleBook *book, Conjunction condition, int action)
{
    condition = conjunction_keep(&book->arena, condition, condition.length);
    book->failed |= book->arena.failed || !RESERVE(book->rules, book->capacity, book->count + 1);
    if (book->failed)
        return -1;
    book->rules[book->count] = (Rule){.action = action, .condition = condition};
    return book->count++;
}

int rulebook_add(RuleBook *book, const Learner *learner, int slot)
{
    const Rules *rules = &learner->rules;
    const int index =
        rulebook_add_condition(book, rule_condition(rules, slot), rule_action(rules, slot));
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
    *copy = (RuleBook){.concept = book->concept};
    copy->failed = !store_copy(&copy->store, &book->store);
    for (int i = 0; i < book->count && rulebook_add_condition(copy, book->rules[i].condition,
                                                              book->rules[i].action) >= 0;
         i++) {
        copy->rules[i].stats = book->rules[i].stats;
        copy->rules[i].generality = book->rules[i].generality;
    }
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
    arena_free(&book->arena);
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

uint64_t rulebook_meaning(const RuleBook *book, const Rule *rule)
{
    return hash_add(conjunction_hash(&book->store, rule->condition), (uint64_t)rule_class(rule));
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
