/* A design as a picture. */
#ifndef MXOF_REPORT_EXPERIMENT_DESIGN_PICTURE_H
#define MXOF_REPORT_EXPERIMENT_DESIGN_PICTURE_H

#include "screen/draw/pen.h"
#include "tables/aselm/design.h"

/* Before the turn, secondary tasks are inputs (the paper's Figure 4); after it, outputs (Figure 5).
 */
typedef struct {
    const Design *design;
    int neurons; /* the first so many of the ranking */
    bool turned;
    int selected; /* a neuron to pick out, or -1 */
} Picture;

static inline Picture picture_of(const Design *design)
{
    return (Picture){design, design->ranking.kept, true, -1};
}

/* As a wiring plan from the pen down: a row per input and output, and a column per neuron. */
void picture_draw_plan(Picture picture, Pen *pen);

/* As nodes and lines, filling the pen's page; or as the plan, if they do not fit. */
void picture_draw(Picture picture, Pen *pen);

void picture_to_svg(Text *out, const Design *design);
void picture_to_dot(Text *out, const Design *design);

#endif
