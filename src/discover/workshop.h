/*
 * The terms that are at hand for one goal. They grow by one step at a time, from those whose
 * histograms tell most, and the best tests on any of them are kept aside.
 */
#ifndef MXOF_DISCOVER_WORKSHOP_H
#define MXOF_DISCOVER_WORKSHOP_H

#include "discover/histogram.h"

enum {
    BEAM = 8,         /* terms that grow at each step; a chess move has four equally good ones */
    BEST_TESTS = 3,   /* that become words, since the best by itself may not be the best to join */
    MOST_TERMS = 384, /* that are kept, which is room for the cells of a board of 13 by 13 */
};

typedef struct {
    const Expression *expression;
    const int64_t *values;
    uint64_t reads;        /* a bit for each input, modulo 64 */
    int price;             /* in leaves, of which a known term is one */
    const Candidate *from; /* what it owes most to, or NULL */
    bool moved;            /* to other inputs than that had */
    Appraisal appraisal;
} Term;

/* A term that is not yet built: `a kind b`, or the abs of that. */
typedef struct {
    Term term;
    ExpressionKind kind;
    const Term *a, *b;
    int constant; /* in place of b */
    bool absolute;
    double merit;
} Step;

typedef struct {
    Search *search;
    Sample sample;
    Term terms[MOST_TERMS];
    int count, inputs; /* of which so many are plain inputs */
    int most_price;    /* of a test that could pay */
    bool whole;        /* the hole is the whole formula */
    bool finished;     /* one test is the whole answer */
    Step beam[BEAM], best[BEST_TESTS];
    int64_t scratch[SAMPLE_SIZE];
} Workshop;

static inline bool term_is_plain(const Term *term)
{
    return term->expression->kind == EXPRESSION_GROUP;
}

/* Starts on a new sample, with the numbers and then the bits as its terms. */
void workshop_begin(Workshop *workshop);

/* Keeps a term, which may be NULL, unless it has one with those values. */
void workshop_add(Workshop *workshop, const Expression *expression, int price,
                  const Candidate *from, bool moved);

/* Ranks a term without building it. */
void workshop_try(Workshop *workshop, Step step);

/* Keeps the beam's terms, and returns how many there are. The beam then starts anew. */
int workshop_keep_beam(Workshop *workshop, const Term **kept);

/* Whether a test gets the whole sample right. */
bool workshop_is_done(const Workshop *workshop);

const Expression *step_expression(Search *search, const Step *step);

/* In known.c. A known test's terms are the difference of its sides, and all that is within them. If
 * `moving`, they are put on other inputs. */
void workshop_add_known(Workshop *workshop, const Expression *term, const Candidate *from,
                        bool moving);

/* In factors.c. Adds the sum with better constants, if any are. False if it is no short sum. */
bool workshop_fit_factors(Workshop *workshop, const Term *term);

/* In growth.c. */
void workshop_grow(Workshop *workshop, Reach reach);

#endif
