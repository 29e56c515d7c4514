/* Tasks as a network with directed, weighted links (the paper's Figure 10). */
#ifndef MXOF_REPRODUCE_NETWORK_H
#define MXOF_REPRODUCE_NETWORK_H

#include "base/text.h"

typedef struct {
    int count;
    const char *const *names;
    const float *weights; /* by source, then target */
    float least;          /* weaker links are left out */
} Network;

static inline float network_link(const Network *network, int source, int target)
{
    const float weight = network->weights[source * network->count + target];
    return source != target && weight >= network->least ? weight : 0;
}

void network_to_svg(Text *out, const Network *network, const char *title);

#endif
