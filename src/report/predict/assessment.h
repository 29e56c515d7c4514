/* How a predictor's answers to labelled rows turned out. */
#ifndef MXOF_REPORT_PREDICT_ASSESSMENT_H
#define MXOF_REPORT_PREDICT_ASSESSMENT_H

#include "report/predict/predictor.h"

typedef struct {
    int tasks;
    int rows, right;               /* right: the class, or every label */
    int outcomes[MAX_TASKS][2][2]; /* by task, truth and answer */
    int *confusion; /* by true class, then answer; counted only if the caller gives it room */
} Assessment;

static inline size_t confusion_bytes(int tasks)
{
    return (size_t)tasks * (size_t)tasks * sizeof(int);
}

static inline int assessment_confused(const Assessment *assessment, int truth, int answer)
{
    return assessment->confusion[truth * assessment->tasks + answer];
}

enum { MOST_MISTAKES = 128 };

typedef struct {
    int row, truth, answer;
} Mistake;

/* The first rows that were given the wrong class. */
typedef struct {
    Mistake items[MOST_MISTAKES];
    int count;
} Mistakes;

/* Adds the answers to at most `most` evenly spread rows of a side of the split, leaving out those
 * that were withheld from training. `mistakes` may be NULL. False when memory runs out. */
bool assessment_make(Assessment *assessment, const Predictor *predictor, bool held_out, int most,
                     Mistakes *mistakes);

/* The same on held-out rows, for the two halves of a predictor by read-out: the vote of the bred
 * rules alone, and the read-out as the books' tasks would have it without any rule. */
bool assessment_of_rules(Assessment *assessment, const Predictor *predictor, int most);
bool assessment_without_rules(Assessment *assessment, const Predictor *predictor,
                              const RuleBook *books, int most);

/* One row of a prediction. */
void assessment_record(Assessment *assessment, const int8_t *labels, const Prediction *prediction,
                       int index);

void assessment_add(Assessment *total, const Assessment *part);

/* Each is NaN when nothing was counted. */
double assessment_accuracy(const Assessment *assessment);
double assessment_hamming_loss(const Assessment *assessment);
double assessment_task_accuracy(const Assessment *assessment, int task);
double assessment_precision(const Assessment *assessment, int task);
double assessment_recall(const Assessment *assessment, int task);

/* Whether the task has both classes, and gets 99% of them right on average. */
bool assessment_shows_solved(const Assessment *assessment, int task);

/* The share of the classes that are right, or else of the labels. */
double assessment_headline(const Assessment *assessment, bool multiclass);

/* How many labels, of all tasks, were answered rightly, or else wrongly. */
double assessment_labels(const Assessment *assessment, bool right);

#endif
