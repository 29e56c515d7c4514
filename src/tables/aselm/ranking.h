/* The heart of OP-ELM: rank a pool of hidden neurons by LARS, and prune the ranking by PRESS. */
#ifndef MXOF_TABLES_ASELM_RANKING_H
#define MXOF_TABLES_ASELM_RANKING_H

#include "base/monitor.h"
#include "tables/aselm/lars.h"

/* Only the last is the paper's. */
typedef enum {
    STOP_AUTO, /* by gain, unless that leaves over half of the error; then at the minimum */
    STOP_GAIN, /* before the first neuron that lowers PRESS by less than 5% */
    STOP_NEAR, /* at the fewest neurons that come within 5% of the least PRESS */
    STOP_MINIMUM
} StopRule;
extern const char *const stop_rule_names[];

enum { GLOW_CELLS = 1024 };

typedef struct {
    int pool; /* its size */
    int ranked, kept;
    int order[MAX_RANKED];
    double press[MAX_RANKED + 1]; /* by the number of neurons */

    /* For show: as each neuron is taken, how well each stretch of the pool fits what is left. */
    uint8_t glow[MAX_RANKED][GLOW_CELLS];
} Ranking;

/* Standardises the pool in place. It ranks a few more than it keeps, and keeps at least one if it
 * can. The rule is not STOP_AUTO. */
void ranking_make(Ranking *ranking, Matrix pool, const double *target, StopRule rule,
                  const Monitor *monitor);

static inline int ranking_cells(const Ranking *ranking)
{
    return min_int(ranking->pool, GLOW_CELLS);
}

static inline int ranking_cell(const Ranking *ranking, int neuron)
{
    return (int)((int64_t)neuron * ranking_cells(ranking) / ranking->pool);
}

#endif
