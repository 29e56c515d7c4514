#include "tables/aselm/ranking.h"

#include <string.h>

enum { FIRST_ROUND = 12 };
#define LEAST_GAIN 0.05

#define PERFECT_PRESS 1e-12

const char *const stop_rule_names[] = {"auto", "gain", "near", "minimum", NULL};

static void note_glow(Ranking *ranking, const Lars *lars, double first_level)
{
    uint8_t *glow = ranking->glow[lars->count - 1];
    for (int neuron = 0; neuron < ranking->pool; neuron++) {
        uint8_t *cell = &glow[ranking_cell(ranking, neuron)];
        *cell = (uint8_t)fmax(*cell,
                              UINT8_MAX * fmin(1, fabs(lars->correlations[neuron]) / first_level));
    }
}

static int prune(const Ranking *ranking, StopRule rule)
{
    const double *press = ranking->press;
    int kept = min_int(1, ranking->ranked);
    for (int count = 2; count <= ranking->ranked && press[kept] > PERFECT_PRESS; count++) {
        if (rule == STOP_GAIN && press[count] > (1 - LEAST_GAIN) * press[kept])
            break;
        kept = press[count] < press[kept] ? count : kept;
    }
    int fewest = 1;
    while (rule == STOP_NEAR && fewest < kept && (1 - LEAST_GAIN) * press[fewest] > press[kept])
        fewest++;
    return rule == STOP_NEAR ? min_int(fewest, kept) : kept;
}

void ranking_make(Ranking *ranking, Matrix pool, const double *target, StopRule rule,
                  const Monitor *monitor)
{
    memset(ranking, 0, sizeof *ranking);
    ranking->pool = pool.columns;
    for (int neuron = 0; neuron < pool.columns; neuron++)
        standardise(matrix_column(pool, neuron), pool.rows);
    Lars *lars = lars_new(pool, target);
    const int most = min_int(MAX_RANKED, pool.rows - 2);
    double first_level = 0;
    /* Each neuron costs a pass over the whole pool, so no more are ranked than the rule needs. */
    for (int goal = rule == STOP_MINIMUM ? MAX_RANKED : FIRST_ROUND;; goal *= 2) {
        while (lars->count < min_int(goal, most) && !monitor_stopped(monitor) && lars_next(lars)) {
            ranking->order[ranking->ranked++] = lars->order[lars->count - 1];
            first_level = fmax(first_level, fabs(lars->correlations[lars->order[0]]));
            note_glow(ranking, lars, first_level);
        }
        lars_press(lars, target, ranking->press);
        ranking->kept = prune(ranking, rule);
        if (ranking->ranked < goal || ranking->kept < (rule == STOP_NEAR ? goal / 2 : goal))
            break;
    }
    lars_free(lars);
}
