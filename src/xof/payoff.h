/*
 * Whether building CFs pays. A child succeeds if it lives to nominate its CFs. A task compares the
 * success of children that got a newly built CF with that of other children, and scales its rates
 * of building by the ratio. So it builds eagerly on parity and seldom on the multiplexer.
 */
#ifndef MXOF_XOF_PAYOFF_H
#define MXOF_XOF_PAYOFF_H

#include "base/archive.h"
#include "scenario/parameters.h"

typedef enum { BIRTH_PLAIN, BIRTH_BUILT, BIRTH_KINDS, BIRTH_SETTLED = BIRTH_KINDS } Birth;

typedef struct {
    float births[BIRTH_KINDS], successes[BIRTH_KINDS]; /* fading counts */
} Payoff;

/* What p_merge and p_build are multiplied by. */
float payoff_factor(const Payoff *payoff, const Parameters *parameters);

/* At an epoch's end. */
void payoff_fade(Payoff *payoff, const Parameters *parameters);

void payoff_archive(Payoff *payoff, Archive *archive);

#endif
