/* One real trial of one task, recorded step by step. */
#ifndef MXOF_SCREEN_LIVE_TRACE_H
#define MXOF_SCREEN_LIVE_TRACE_H

#include "learner/multitask/system.h"
#include "learner/xof/rulebook.h"

typedef struct {
    int task;
    int trial; /* of the run; 0 when there is no trace */
    uint64_t instance[MAX_ATTRIBUTES / WORD_BITS];
    bool labelled, passed_over, truth, taught;
    TrialNotes notes; /* its slots are indices in the book */
    /* The match set as it was, then the same rules afterwards, then the GA's. */
    RuleBook book;
    int matched;
    int children[2];
} Trace;

/* Call these two around a single trial of a task that is learning. */
void trace_begin(Trace *trace, System *system, int task);
void trace_end(Trace *trace, const System *system);

void trace_copy(Trace *copy, const Trace *trace);
void trace_free(Trace *trace);

#endif
