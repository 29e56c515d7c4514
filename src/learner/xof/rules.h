/*
 * A task's population of rules, or macro-classifiers.
 *
 * Each rule has a slot. During a batch new rules take fresh slots and dead ones keep theirs;
 * between batches the holes are filled. `matches` has a row of bits for each instance of the
 * batch, with one bit per slot, so a trial finds its match set without looking at any other rule.
 */
#ifndef MXOF_LEARNER_XOF_RULES_H
#define MXOF_LEARNER_XOF_RULES_H

#include "learner/fragment/conjunction.h"
#include "learner/xof/features.h"

enum {
    LANES = 8,                 /* rules that the kernels take at a time */
    MOST_BIRTHS_PER_TRIAL = 4, /* two by covering and two by the GA */
};

/* All that a trial reads and writes, in the 32 bytes of one vector. */
typedef struct {
    float error;
    int32_t ga_time;
    float inverse_complexity; /* 0 for an empty condition, which so never nominates */
    float prediction;
    float fitness;
    float set_size;
    int32_t experience;
    int32_t numerosity; /* 0 once it is dead */
} RuleStats;

typedef struct {
    int offset, length; /* in `literals` */
    int matched, seen;  /* instances since its birth, to the end of the batch */
} RuleBody;

typedef struct {
    int count;    /* of slots in use, dead or alive */
    int capacity; /* also the slot of a blank rule that pads lists */
    int numerosity;
    RuleStats *stats;
    RuleBody *bodies;
    uint64_t *signatures;
    uint64_t *advocates[2]; /* a bit for each living rule of each action */
    uint64_t *matches;
    int row_words;
    Literal *literals, *spare_literals;
    int literal_count, literal_capacity, spare_capacity;
    bool failed; /* memory ran out */
} Rules;

/* The rules of one action that match an instance, padded to whole LANES with the blank rule. */
typedef struct {
    int *slots;
    int count;
} RuleList;

bool rules_init(Rules *rules, int population);
void rules_free(Rules *rules);

/* Adds a rule that is to be matched on the instances `ahead`, and returns its slot. */
int rules_insert(Rules *rules, Features *features, const Conjunction *condition, int action,
                 RuleStats stats, BatchBits ahead);

/* Removes one micro-classifier. */
void rules_shrink(Rules *rules, Features *features, int slot);

/* Fills the holes that dead rules have left, moving each rule's vote too. `matches` must then be
 * rebuilt. */
void rules_compact(Rules *rules, uint32_t *votes);

/* Follows the CFs to their new ids. The rules must be compact. */
void rules_renumber(Rules *rules, const int *new_ids);

void rules_archive(Rules *rules, Features *features, Archive *archive, int longest_condition);

static inline Conjunction rule_condition(const Rules *rules, int slot)
{
    const RuleBody *body = &rules->bodies[slot];
    return (Conjunction){rules->literals + body->offset, body->length, body->length};
}

static inline int rule_action(const Rules *rules, int slot)
{
    return bits_get(rules->advocates[1], slot);
}

/* The number of rules, counting copies once. */
static inline int rules_living(const Rules *rules)
{
    int count = 0;
    for (int w = 0; w < bits_words(rules->count); w++)
        count += word_count(rules->advocates[0][w] | rules->advocates[1][w]);
    return count;
}

/* The share of instances that it has matched (section 4). */
static inline float rule_generality(const Rules *rules, int slot)
{
    const RuleBody *body = &rules->bodies[slot];
    return body->seen ? (float)body->matched / (float)body->seen : 0;
}

static inline void rule_list_pad(RuleList *list, const Rules *rules)
{
    for (int i = 0; i < LANES; i++)
        list->slots[list->count + i] = rules->capacity;
}

#endif
