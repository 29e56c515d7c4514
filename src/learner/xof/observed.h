/* The Observed List (OL): a task's most useful CFs, best first. It changes only between epochs. */
#ifndef MXOF_LEARNER_XOF_OBSERVED_H
#define MXOF_LEARNER_XOF_OBSERVED_H

#include "learner/xof/features.h"
#include "learner/xof/parameters.h"

typedef struct {
    int fragment;
    float fitness;
    uint64_t rank; /* orders equally fit CFs by their content */
} Observation;

typedef struct {
    Observation *entries;
    float *totals; /* running sums of fitness, for roulette */
    int count, capacity;
    bool renewed; /* whether it holds more than the first list of all attributes */
} ObservedList;

bool observed_init(ObservedList *list, Features *features, const Parameters *parameters);
void observed_free(ObservedList *list);

/* Eq. 3: a CF's fitness is the highest fitness per complexity among the rules that nominate it. */
static inline void observed_nominate(Features *features, const Literal *literals, int count,
                                     float rate)
{
    for (int i = 0; i < count; i++) {
        float *fitness = &features->notes[literal_fragment(literals[i])].nominated;
        *fitness = rate > *fitness ? rate : *fitness;
    }
}

/* Makes the new list from the epoch's nominees and the fading old members. */
void observed_renew(ObservedList *list, Features *features, const Parameters *parameters);

void observed_renumber(ObservedList *list, const int *new_ids);
void observed_archive(ObservedList *list, Features *features, Archive *archive);

#endif
