#include "learner/multitask/extensions/plateau.h"

#include <math.h>

enum { MOST_DRAWS_PER_ROW = 10, CHANCE_DEVIATIONS = 3, ADVISED_FACTOR = 10 };

#define LEAST_FALL 0.1

bool system_still_improving(const System *system)
{
    const Split *split = system->setup.split;
    if (!split || system->trial >= MOST_DRAWS_PER_ROW * split->train.count)
        return false;
    double before = 0;
    double last = 0;
    for (int task = 0; task < system->task_count; task++) {
        const Score *score = &system->tasks[task]->score;
        const int end = score_curve_length(score);
        const int quarter = end / 4;
        for (int i = 1; i <= quarter; i++) {
            before += SCORE_WINDOW * (1 - (double)score->curve[end - quarter - i]);
            last += SCORE_WINDOW * (1 - (double)score->curve[end - i]);
        }
    }
    return before - last > fmax(LEAST_FALL * before, CHANCE_DEVIATIONS * sqrt(before + last));
}

int plateau_advised_trials(int trials)
{
    return min_int(MAX_TRIALS / ADVISED_FACTOR, trials) * ADVISED_FACTOR;
}
