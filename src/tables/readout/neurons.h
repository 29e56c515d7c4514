/*
 * Gaussian neurons, centred on training rows. They read either the standardised numbers, or the
 * outcomes of the tests, which suits skewed columns better. PRESS decides which.
 */
#ifndef MXOF_TABLES_READOUT_NEURONS_H
#define MXOF_TABLES_READOUT_NEURONS_H

#include "tables/dataset/split.h"
#include "tables/regression/least_squares.h"

enum { MOST_NEURONS = 2000, TUNING_ROWS = 512 };

/* All zeros is none. */
typedef struct {
    int count, inputs;
    bool on_tests;
    bool squashed; /* by tanh, about the median */

    float sharpness;       /* a neuron gives exp(-sharpness * squared distance) */
    float *means, *scales; /* by column of numbers */
    int *rows;             /* of the training rows */
    float *centres;        /* by neuron, then input */
} Neurons;

/* Centres them on the first of the rows, which are in random order. False when memory runs out. */
bool neurons_init(Neurons *neurons, const EncodedRows *train, const int *rows, int count);
void neurons_free(Neurons *neurons);

/* Scales the numbers by their quartiles instead, and draws long tails in. */
void neurons_squash(Neurons *neurons, const EncodedRows *train, const int *rows, int count);

/* Puts the centres among the numbers, or among the outcomes of the tests. */
bool neurons_place(Neurons *neurons, const Split *split, bool on_tests);

/* `out` is by row, then each of the first `used` neurons. */
bool neurons_fire(const Neurons *neurons, int used, const EncodedRows *encoded, const int *rows,
                  int count, float *out);

/* Fits the rows that they were made from, and chooses their width by PRESS. */
bool neurons_fit(Neurons *neurons, Fit *fit, const Split *split, const int *rows,
                 Regression regression);

void neurons_archive(Neurons *neurons, const Split *split, Archive *archive);

#endif
