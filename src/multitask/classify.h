/* Asking the tasks about rows of data, without changing them (section 3.3). */
#ifndef MXOF_MULTITASK_CLASSIFY_H
#define MXOF_MULTITASK_CLASSIFY_H

#include "dataset/split.h"
#include "multitask/system.h"

/* How the answers to labelled rows turned out. */
typedef struct {
    int tasks;
    int rows, right;                     /* right: the class, or every label */
    int outcomes[MAX_TASKS][2][2];       /* by task, truth and answer */
    int confusion[MAX_TASKS][MAX_TASKS]; /* by true class and answer, if there are classes */
} Assessment;

enum { MOST_MISTAKES = 128 };

typedef struct {
    int row, truth, answer;
} Mistake;

/* The first rows that were given the wrong class. */
typedef struct {
    Mistake items[MOST_MISTAKES];
    int count;
} Mistakes;

/* Fits the shared read-out, if the setup has one and it is out of date. False when memory runs out.
 */
bool classify_prepare(System *system);

/* What a read-out is fitted by, but for the rules. */
ReadoutPlan classify_plan(const Setup *setup, int trial);

/* By the read-out if it is up to date, and otherwise by Eq. 5, for up to BATCH_SIZE rows. `chances`
 * is by row, then task. False when memory runs out. */
bool classify_batch(const System *system, const EncodedRows *encoded, const int *rows, int count,
                    float *chances);

/* The task with the highest chance. A tie is decided by the seed and the row's content. */
int classify_choose(int64_t seed, int tasks, const EncodedRows *encoded, int row,
                    const float *chances);

/* A task's chance for one row. Those of classes are scaled to add up to 1. */
double classify_probability(const System *system, const float *chances, int task);

/* Adds the answers to at most `most` evenly spread rows. */
bool classify_assess(const System *system, const EncodedRows *encoded, int most,
                     Assessment *assessment);

/* The same by a read-out that belongs to no system. `mistakes` may be NULL. */
bool classify_assess_readout(const Readout *readout, const EncodedRows *encoded, int most,
                             Assessment *assessment, Mistakes *mistakes);

/* One row. `chosen` is its class, or NO_TASK where each task answers for itself. */
void assessment_record(Assessment *assessment, const int8_t *labels, const float *chances,
                       int chosen);

void assessment_add(Assessment *total, const Assessment *part);

/* Each is NaN when nothing was counted. */
double assessment_accuracy(const Assessment *assessment);
double assessment_hamming_loss(const Assessment *assessment);
double assessment_task_accuracy(const Assessment *assessment, int task);
double assessment_precision(const Assessment *assessment, int task);
double assessment_recall(const Assessment *assessment, int task);

/* The share of the classes that are right, or else of the labels. */
double assessment_headline(const Assessment *assessment, bool multiclass);

/* How many labels, of all tasks, were answered rightly, or else wrongly. */
double assessment_labels(const Assessment *assessment, bool right);

#endif
