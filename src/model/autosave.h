/* When a long run is due to be saved again, so that a power cut costs little. */
#ifndef MXOF_MODEL_AUTOSAVE_H
#define MXOF_MODEL_AUTOSAVE_H

#include <math.h>

#include "base/clock.h"

/* However large the model, saving takes at most one part in this many of the time. */
enum { AUTOSAVE_SHARE = 20 };

typedef struct {
    double period, due;
} Autosave;

static inline Autosave autosave_every(double seconds)
{
    return (Autosave){seconds, clock_now() + seconds};
}

/* After a save that began at that time. */
static inline void autosave_done(Autosave *autosave, double began)
{
    const double now = clock_now();
    autosave->due = now + fmax(autosave->period, AUTOSAVE_SHARE * (now - began));
}

#endif
