/* How rules vote on a class: the paper's Eq. 5. */
#ifndef MXOF_XOF_VOTE_H
#define MXOF_XOF_VOTE_H

#include "xof/learner.h"

/* A rule's term for an answer: its prediction for that action, times its fitness. */
static inline float rule_support(const RuleStats *stats, int action, bool mirrored, bool answer)
{
    if (action == answer)
        return stats->prediction * stats->fitness;
    return mirrored ? larger(REWARD - stats->prediction, 0) * stats->fitness : 0;
}

static inline float learner_rule_support(const Learner *learner, int slot, bool answer)
{
    return rule_support(&learner->rules.stats[slot], rule_action(&learner->rules, slot),
                        learner->parameters.mirrored, answer);
}

/* Adds a rule's terms to the sums of the instances that it matches. */
static inline void votes_add(float expected[BATCH_SIZE][2], BatchBits matched,
                             const RuleStats *stats, int action, bool mirrored)
{
    const float weights[2] = {rule_support(stats, action, mirrored, false),
                              rule_support(stats, action, mirrored, true)};
    for (int w = 0; w < BATCH_WORDS; w++) {
        for (uint64_t left = matched.words[w]; left; left &= left - 1) {
            expected[w * WORD_BITS + word_lowest(left)][0] += weights[0];
            expected[w * WORD_BITS + word_lowest(left)][1] += weights[1];
        }
    }
}

/* Eq. 5, summed over the match set, although the paper writes the action set. */
static inline float votes_chance(const float expected[2], float prior)
{
    return expected[0] + expected[1] > 0 ? expected[1] / (expected[0] + expected[1]) : prior;
}

#endif
