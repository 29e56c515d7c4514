/* Why is it stuck? What a stalled task's rules and transfers show, and what to try. */
#ifndef MXOF_REPORT_EXPLAIN_DIAGNOSIS_H
#define MXOF_REPORT_EXPLAIN_DIAGNOSIS_H

#include "learner/multitask/setup.h"
#include "learner/xof/rulebook.h"

typedef struct {
    const RuleBook *book;
    const Parameters *parameters;
    double slips; /* the share of its latest examples that its answer gets wrong */
    TransferMode transfer;
    int sources;   /* other tasks that could give it CFs */
    float closest; /* the highest RelSS from any of them */
    int64_t received;
    int adopted;
    int examples; /* if it is limited to a few */
} Symptoms;

typedef struct {
    char evidence[200], advice[120];
} Cause;

enum { MOST_CAUSES = 5 };

/* Returns how many causes the evidence shows, which is at least one. */
int diagnose(const Symptoms *symptoms, Cause causes[MOST_CAUSES]);

#endif
