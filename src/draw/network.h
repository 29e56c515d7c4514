/* Tasks as a network with directed, weighted links (the paper's Figure 10). */
#ifndef MXOF_DRAW_NETWORK_H
#define MXOF_DRAW_NETWORK_H

#include "draw/pen.h"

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

/* Where a node's name is on the pen's page. */
Rect network_node(const Network *network, const Pen *pen, int node);

static inline bool network_is_crowded(const Network *network)
{
    return network->count > 4;
}

/* A crowded network shows only the selected node's three strongest links each way. */
void network_draw(const Network *network, Pen *pen, int selected);

void network_to_dot(Text *out, const Network *network);
void network_to_svg(Text *out, const Network *network, const char *title);

#endif
