/* What is built on what: a graph without cycles, drawn in layers. */
#ifndef MXOF_SCREEN_DRAW_LINEAGE_H
#define MXOF_SCREEN_DRAW_LINEAGE_H

#include "base/limits.h"
#include "screen/draw/pen.h"

enum { MOST_LINEAGE_NODES = 2 * MAX_TASKS + 1, MOST_PARENTS = 4 };

typedef struct {
    const char *name;
    bool solved;
    bool by_concept; /* it builds on its parents' concepts, and not on their CFs and shapes */
    int parents[MOST_PARENTS], parent_count;
    int layer,
        row; /* lineage_arrange sets these; the layer is -1 for what is not yet in the picture */
} LineageNode;

typedef struct {
    LineageNode nodes[MOST_LINEAGE_NODES];
    int count, layers;
} Lineage;

void lineage_arrange(Lineage *lineage);

/* Layers go from left to right, and wrap like text. `places` gets each node's rectangle. */
void lineage_draw(const Lineage *lineage, Pen *pen, int selected, Rect places[MOST_LINEAGE_NODES]);

void lineage_to_dot(Text *out, const Lineage *lineage);
void lineage_to_svg(Text *out, const Lineage *lineage, const char *title);

#endif
