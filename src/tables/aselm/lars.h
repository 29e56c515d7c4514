/*
 * Least angle regression (Efron, Hastie, Johnstone and Tibshirani), used only for the order in
 * which it takes columns. The fit moves so that the columns taken stay equally correlated with the
 * residual, until another column catches up with them.
 */
#ifndef MXOF_TABLES_ASELM_LARS_H
#define MXOF_TABLES_ASELM_LARS_H

#include "tables/aselm/matrix.h"

enum { MAX_RANKED = 100 };

typedef struct {
    Matrix pool;          /* borrowed */
    double *correlations; /* of each column with the residual */
    double *slopes;       /* how fast they fall as the fit moves */
    double *direction;
    bool *spent; /* taken, or no more than a mix of those taken */
    int order[MAX_RANKED];
    int count;
    double cholesky[MAX_RANKED][MAX_RANKED]; /* of the Gram matrix of those taken */
} Lars;

/* The columns must be standardised. */
Lars *lars_new(Matrix pool, const double *target);
void lars_free(Lars *lars);

/* Takes the next column, the earliest of equals. False if none is left that explains anything. */
bool lars_next(Lars *lars);

/* PRESS, the mean squared error of leave-one-out, of the fit by an intercept and each number of the
 * columns taken, from 0 to all. */
void lars_press(const Lars *lars, const double *target, double *press);

#endif
