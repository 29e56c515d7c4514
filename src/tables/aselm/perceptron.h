/*
 * A network with one hidden layer and a logistic output per task, trained by stochastic
 * back-propagation on cross-entropy. Connections that it lacks keep the weight 0. A Gaussian's
 * weights are its centre, and its bias is the logarithm of its sharpness.
 */
#ifndef MXOF_TABLES_ASELM_PERCEPTRON_H
#define MXOF_TABLES_ASELM_PERCEPTRON_H

#include "tables/aselm/design.h"

enum { TRAINING_STEPS = 30000 };

typedef struct {
    int features, hidden, outputs; /* output 0 is the main task */
    const Gaussians *gaussians;    /* NULL for tanh neurons */
    int size;
    double *weights; /* by hidden neuron, then by output; each ends with its bias */
    double *links;   /* 1 for each weight that exists */
    Random random;
    int steps;
} Perceptron;

/* Fully connected: with one output the paper's STL, and with all of them its MTL. */
Perceptron perceptron_full(int features, int hidden, int outputs, Random random);

/* Its hidden neurons start as the design's, which must outlive it. */
Perceptron perceptron_designed(const Design *design, Random random);

void perceptron_free(Perceptron *network);

/* Those of its weights that exist. */
int perceptron_weight_count(const Perceptron *network);

/* The cross-entropy on a row of NumericRows, over the labels that it has. */
double perceptron_loss(const Perceptron *network, const double *row);

/* Moves the weights by `rate` times the gradient of that loss, downhill. */
void perceptron_learn(Perceptron *network, const double *row, double rate);

/* Learns from random rows until it has had `until` of its TRAINING_STEPS. */
void perceptron_train(Perceptron *network, const NumericRows *numeric, int until);

/* The rows on which the main task's output is right. */
int perceptron_test(const Perceptron *network, const NumericRows *numeric);

#endif
