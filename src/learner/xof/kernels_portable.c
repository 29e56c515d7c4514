/*
 * The kernels in plain C. Read these to learn what the vector ones do. Most processors run those
 * instead, so to see the effect of a change here, set MXOF_KERNELS=portable.
 */
#include "learner/xof/kernels.h"
#include "learner/xof/matching.h"

static Support support(const RuleStats *stats, RuleList list)
{
    float weighted[LANES] = {0};
    float fitness[LANES] = {0};
    for (int i = 0; i < list.count; i++) {
        const RuleStats *rule = &stats[list.slots[i]];
        weighted[i % LANES] += rule->prediction * rule->fitness;
        fitness[i % LANES] += rule->fitness;
    }
    return (Support){lanes_total(weighted), lanes_total(fitness)};
}

/* A young rule averages plainly, until that would be slower than beta. */
static float learning_rate(const RuleStats *rule, const Parameters *parameters)
{
    return larger(1 / (float)rule->experience, parameters->beta);
}

static float approach(float value, float target, float rate)
{
    return value + rate * (target - value);
}

static float flushed(float value)
{
    return value < NEGLIGIBLE ? 0 : value;
}

static float accuracy(float error, const Parameters *parameters)
{
    if (error < parameters->epsilon_0)
        return 1;
    const float ratio = parameters->epsilon_0 / error;
    float result = parameters->alpha;
    for (int i = 0; i < parameters->nu; i++)
        result = larger(result * ratio, LEAST_FITNESS);
    return result;
}

/* Eq. 2. */
static float fitness_per_complexity(const RuleStats *rule)
{
    return rule->fitness * rule->inverse_complexity;
}

static SetSummary update(RuleStats *stats, RuleList list, const Update *update)
{
    const Parameters *parameters = update->parameters;
    float *weights = update->merits;
    float weight_sums[LANES] = {0};
    float age_sums[LANES] = {0};
    SetSummary summary = {0};
    for (int i = 0; i < list.count; i++) {
        RuleStats *rule = &stats[list.slots[i]];
        rule->experience++;
        const float rate = learning_rate(rule, parameters);
        const float miss =
            larger(update->reward - rule->prediction, rule->prediction - update->reward);
        rule->error = flushed(approach(rule->error, miss, rate));
        rule->prediction = flushed(approach(rule->prediction, update->reward, rate));
        weights[i] = accuracy(rule->error, parameters) * (float)rule->numerosity;
        weight_sums[i % LANES] += weights[i];
        age_sums[i % LANES] += (float)(update->now - rule->ga_time) * (float)rule->numerosity;
        summary.numerosity += rule->numerosity;
    }
    const float share = 1 / lanes_total(weight_sums);
    for (int i = 0; i < list.count; i++) {
        RuleStats *rule = &stats[list.slots[i]];
        rule->set_size =
            approach(rule->set_size, (float)summary.numerosity, learning_rate(rule, parameters));
        rule->fitness = approach(rule->fitness, weights[i] * share, parameters->beta);
        update->merits[i] = rule->fitness / (float)rule->numerosity;
        update->rates[i] =
            rule->experience < parameters->theta_nominate ? 0 : fitness_per_complexity(rule);
        summary.best_rate = larger(summary.best_rate, update->rates[i]);
    }
    summary.total_age = lanes_total(age_sums);
    return summary;
}

static int largest(const float *values, int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        if (values[i] > values[best])
            best = i;
    return best;
}

static int at_least(const float *values, int count, float least, int *positions)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        if (values[i] >= least)
            positions[found++] = i;
    return found;
}

static float votes(const RuleStats *stats, int count, const Parameters *parameters,
                   float mean_fitness, uint32_t *votes)
{
    float fitness[LANES] = {0};
    for (int slot = 0; slot < round_up(count, LANES); slot++) {
        votes[slot] = rule_vote(&stats[slot], parameters, mean_fitness);
        fitness[slot % LANES] += stats[slot].fitness;
    }
    return lanes_total(fitness);
}

const Kernels portable_kernels = {"portable", matching_index, matching_list, support,
                                  update,     largest,        at_least,      votes};
