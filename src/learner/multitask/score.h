/* How well a task answers: over its last 1,000 trials, for each 1,000, and in all. */
#ifndef MXOF_LEARNER_MULTITASK_SCORE_H
#define MXOF_LEARNER_MULTITASK_SCORE_H

#include "learner/xof/learner.h"

enum { SCORE_WINDOW = 1000 };

#define SOLVED_ACCURACY 0.99
#define STILL_SOLVED_ACCURACY 0.97

typedef struct {
    int counts[OUTCOMES];
} Outcomes;

typedef struct {
    uint8_t recent[SCORE_WINDOW]; /* a ring of Outcomes */
    Outcomes window, total;       /* of the ring, and of all trials */
    int trials;
    int solved_at; /* or 0 */
    float *curve;  /* one point per full window */
    int curve_capacity;
    int changed_at;        /* the trials before its problem or noise last changed, or 0 */
    int mistakes_before;   /* that change */
    int solved_in;         /* trials after that change, or 0; without one, it is solved_at */
    int mistakes_to_solve; /* by then */
    bool one_class;        /* the other is proved never to occur, so it is not missed */
} Score;

void score_init(Score *score);
void score_free(Score *score);

/* False when memory runs out. */
bool score_record(Score *score, Outcome outcome);

/* Lets trials pass in which nothing is answered. */
bool score_skip(Score *score, int trials);

/* From the next trial on it has another problem or noise, so it is judged afresh. */
void score_note_change(Score *score);

static inline int outcomes_wrong(Outcomes outcomes)
{
    return outcomes.counts[OUTCOME_WRONG_0] + outcomes.counts[OUTCOME_WRONG_1];
}

/* The mean accuracy of both classes; one that has not been seen counts as 0. */
double outcomes_balanced(Outcomes outcomes);

static inline int score_mistakes(const Score *score)
{
    return outcomes_wrong(score->total);
}

/* Up to where it was solved, after its last change; or all, if it has not been. */
static inline int score_mistakes_to_solve(const Score *score)
{
    return score->solved_in ? score->mistakes_to_solve : score_mistakes(score);
}

/* 0 before the first trial. */
double score_accuracy(const Score *score);

static inline double score_balanced(const Score *score)
{
    return score->one_class ? score_accuracy(score) : outcomes_balanced(score->window);
}

/* Whether it has been solved, and still is. */
static inline bool score_is_solved(const Score *score)
{
    return score->solved_at && score_balanced(score) >= STILL_SOLVED_ACCURACY;
}

static inline int score_curve_length(const Score *score)
{
    return score->trials / SCORE_WINDOW;
}

void score_archive(Score *score, Archive *archive);

#endif
