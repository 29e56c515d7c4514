/* The stages of the MTL-ASELM page. Each draws from the pen down, once its part of the job is
 * done. */
#ifndef MXOF_SCREEN_TUI_PAGES_ASELM_STAGES_H
#define MXOF_SCREEN_TUI_PAGES_ASELM_STAGES_H

#include "screen/live/aselm_job.h"
#include "screen/tui/app.h"

typedef struct {
    const App *app;
    const AselmJob *job;
    int rank;   /* the neuron that is being looked at, from 0 */
    int points; /* of the training curves, that have been played so far */
} AselmScene;

void aselm_draw_pool(const AselmScene *scene, Pen *pen);
void aselm_draw_ranking(const AselmScene *scene, Pen *pen);
void aselm_draw_pruned(const AselmScene *scene, Pen *pen);
void aselm_draw_final(const AselmScene *scene, Pen *pen);
void aselm_draw_training(const AselmScene *scene, Pen *pen);
void aselm_draw_agreement(const AselmScene *scene, Pen *pen);

#endif
