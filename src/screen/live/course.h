/* A task's answers as running totals, from which its accuracy around any moment follows. */
#ifndef MXOF_SCREEN_LIVE_COURSE_H
#define MXOF_SCREEN_LIVE_COURSE_H

#include "learner/multitask/score.h"

enum { SERIES_POINTS = 512 };

typedef struct {
    Outcomes totals[SERIES_POINTS];
} Course;

typedef struct {
    int stride; /* point i is at trial i * stride */
    int start;  /* the task's first trial */
    int end;    /* the last that may be looked at */
    bool one_class;
} Stretch;

/* Both classes count equally, so any guess is at 0.5. It is of the answers on both sides of the
 * trial, and so does not lag. */
float course_level(const Course *course, Stretch stretch, int trial);

#endif
