/*
 * What a task remembers of its latest trials: the label that it was taught, and how sure it was
 * beforehand. The inputs are not kept, since each batch can be drawn again.
 */
#ifndef MXOF_DISCOVER_AUDITION_RECALL_H
#define MXOF_DISCOVER_AUDITION_RECALL_H

#include "learner/xof/learner.h"

enum { RECALL_TRIALS = 32768, SURENESS_STEPS = 126 };

/* 0 for a trial that taught nothing. Otherwise 2 + 2 * sureness of class 1 + label. */
typedef uint8_t Mark;

typedef struct {
    Mark marks[RECALL_TRIALS]; /* a ring, by the task's own count of trials */
    int end;                   /* the trials that it had had at the last mark */
    int count;                 /* of unbroken marks before that */
} Recall;

/* Where a task's batches came from. */
typedef struct {
    Problem *problem;
    int starts_at, epoch;
} Feed;

static inline float mark_label(Mark mark)
{
    return (float)(mark & 1);
}

static inline float mark_sureness(Mark mark)
{
    return (float)((mark >> 1) - 1) / SURENESS_STEPS;
}

/* After each trial. */
void recall_note(Recall *recall, const Learner *learner);

/*
 * The latest `count` trials, with the newest first, or else all of its few examples. `inputs` has
 * `batches` for each attribute and `marks` has room for as many examples. Both must start as zeros.
 */
void recall_fetch(const Recall *recall, Feed feed, int count, BatchBits *inputs, int batches,
                  Mark *marks);

void recall_archive(Recall *recall, Archive *archive);

#endif
