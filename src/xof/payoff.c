#include "xof/payoff.h"

/* Both kinds start with this much shared evidence, so that a few successes decide nothing. */
#define PRIOR_SUCCESSES 4.0F
#define MEMORY_TRIALS 4000.0F

float payoff_factor(const Payoff *payoff, const Parameters *parameters)
{
    const float plain_rate =
        (payoff->successes[BIRTH_PLAIN] + 1) / (payoff->births[BIRTH_PLAIN] + 1);
    const float ratio = (payoff->successes[BIRTH_BUILT] + PRIOR_SUCCESSES) /
                        (plain_rate * payoff->births[BIRTH_BUILT] + PRIOR_SUCCESSES);
    const float factor = ratio * ratio;
    const float most = parameters->adaptation;
    return factor > most ? most : factor < 1 / most ? 1 / most : factor;
}

void payoff_fade(Payoff *payoff, const Parameters *parameters)
{
    const float kept = MEMORY_TRIALS / (MEMORY_TRIALS + (float)parameters->epoch);
    for (int kind = 0; kind < BIRTH_KINDS; kind++) {
        payoff->births[kind] *= kept;
        payoff->successes[kind] *= kept;
    }
}

void payoff_archive(Payoff *payoff, Archive *archive)
{
    for (int kind = 0; kind < BIRTH_KINDS; kind++) {
        archive_float(archive, &payoff->births[kind], 0, 1e9F);
        archive_float(archive, &payoff->successes[kind], 0, 1e9F);
    }
}
