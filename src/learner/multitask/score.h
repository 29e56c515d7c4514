/* How well a task answers: over its last 1,000 trials, and for each 1,000 so far. */
#ifndef MXOF_LEARNER_MULTITASK_SCORE_H
#define MXOF_LEARNER_MULTITASK_SCORE_H

#include "learner/xof/learner.h"

enum { SCORE_WINDOW = 1000 };

#define SOLVED_ACCURACY 0.99
#define STILL_SOLVED_ACCURACY 0.97

typedef struct {
    uint8_t recent[SCORE_WINDOW]; /* a ring of Outcomes */
    int tally[OUTCOMES];          /* of the ring */
    int trials;
    int solved_at; /* or 0 */
    float *curve;  /* one point per full window */
    int curve_capacity;
} Score;

void score_init(Score *score);
void score_free(Score *score);

/* False when memory runs out. */
bool score_record(Score *score, Outcome outcome);

/* Lets trials pass in which nothing is answered. */
bool score_skip(Score *score, int trials);

/* 0 before the first trial. */
double score_accuracy(const Score *score);

/* The mean over both classes; a class that has not been seen counts as 0. */
double score_balanced(const Score *score);

/* Whether it has been solved, and still is. */
static inline bool score_is_solved(const Score *score)
{
    return score->solved_at && score_balanced(score) >= STILL_SOLVED_ACCURACY;
}

/* What always answering with the commoner class would score. */
double score_baseline(const Score *score);

static inline int score_curve_length(const Score *score)
{
    return score->trials / SCORE_WINDOW;
}

void score_archive(Score *score, Archive *archive);

/* The wrong answers of the full windows so far, up to the one in which it was solved. */
double score_mistakes(const Score *score);

#endif
