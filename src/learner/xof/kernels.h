/*
 * The loops that a trial spends its time in, in a portable and a vector version. Both give the
 * same bits: they do the same operations on each rule, and every sum of floats is kept as LANES
 * partial sums, item i going to sum i % LANES, which lanes_total then adds in one fixed order.
 */
#ifndef MXOF_LEARNER_XOF_KERNELS_H
#define MXOF_LEARNER_XOF_KERNELS_H

#include "learner/xof/parameters.h"
#include "learner/xof/rules.h"

/* Smaller predictions and errors become 0, since they would sink into slow denormals. */
#define NEGLIGIBLE 0.001F
/* For the same reason, accuracy and fitness never fall below this. */
#define LEAST_FITNESS 1e-20F
/* Deletion votes are whole numbers, so that their sums are exact. */
#define VOTE_SCALE 4.0F
#define MOST_VOTES 2e9F

/* An entry of the prediction array, before its division. */
typedef struct {
    float weighted_prediction, fitness;
} Support;

typedef struct {
    const Parameters *parameters;
    float reward;
    int now;
    float *merits; /* out: each rule's fitness per micro-classifier */
    float *rates;  /* out: its fitness per complexity (Eq. 2), or 0 if it may not nominate */
} Update;

typedef struct {
    int numerosity;
    float total_age; /* of the micro-classifiers, since the GA last ran among them */
    float best_rate;
} SetSummary;

typedef struct {
    const char *name;
    /* Rebuilds `matches` for a batch, counting the instances of `counted` as seen. */
    void (*index)(Rules *rules, const BatchBits *values, BatchBits counted);
    void (*list)(const Rules *rules, int instance, int action, RuleList *list);
    Support (*support)(const RuleStats *stats, RuleList list);
    /* The XCS update of an action set. */
    SetSummary (*update)(RuleStats *stats, RuleList list, const Update *update);
    /* The position of the first largest value. Padding must be 0. */
    int (*largest)(const float *values, int count);
    /* Lists the positions of the values that are at least `least`, which must be above 0. */
    int (*at_least)(const float *values, int count, float least, int *positions);
    /* Fills in the votes of whole LANES of slots, and returns their total fitness. */
    float (*votes)(const RuleStats *stats, int count, const Parameters *parameters,
                   float mean_fitness, uint32_t *votes);
} Kernels;

extern const Kernels portable_kernels;

/* NULL where the processor lacks AVX2. */
const Kernels *avx2_kernels(void);

static inline float lanes_total(const float lanes[LANES])
{
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

static inline float smaller(float a, float b)
{
    return a < b ? a : b;
}

static inline bool rule_may_subsume(const RuleStats *rule, const Parameters *parameters)
{
    return rule->experience > parameters->theta_sub && rule->error < parameters->epsilon_0;
}

/* Butz and Wilson's deletion vote. */
static inline uint32_t rule_vote(const RuleStats *rule, const Parameters *parameters,
                                 float mean_fitness)
{
    const float numerosity = (float)rule->numerosity;
    const float merit = larger(rule->fitness, LEAST_FITNESS) / larger(numerosity, 1);
    const bool weak =
        rule->experience > parameters->theta_del && merit < parameters->delta * mean_fitness;
    const float vote = larger(rule->set_size, 1) * numerosity * VOTE_SCALE;
    return (uint32_t)(int32_t)smaller(weak ? vote * (mean_fitness / merit) : vote, MOST_VOTES);
}

#endif
