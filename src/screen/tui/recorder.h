/* Plays a scenario and its tour without a terminal or a clock, so that it always gives the same
 * frames. */
#ifndef MXOF_SCREEN_TUI_RECORDER_H
#define MXOF_SCREEN_TUI_RECORDER_H

#include <stdatomic.h>

#include "scenario/scenario.h"
#include "screen/draw/canvas.h"

typedef struct {
    Canvas canvas;
    double seconds; /* for which it shows */
    int step;       /* of the tour, if it is the picture of one; or -1 */
    Text caption;
} Frame;

typedef struct {
    const Scenario *scenario;
    const Theme *theme;
    Frame *frames;
    int count, capacity;
} Film;

/* Fills in the frames, at 80x24. The film is to be freed even after a failure. */
bool film_shoot(Film *film, int jobs, const atomic_bool *stop, MxofError *error);
void film_free(Film *film);

#endif
