#include "tables/aselm/elm.h"

#include <stdlib.h>

#include "base/must.h"
#include "tables/aselm/ranking.h"
#include "tables/regression/least_squares.h"

enum { PLAIN_NEURONS = 40, ROWS_PER_NEURON = 4 };

double *elm_target(const NumericRows *numeric)
{
    double *target = must_alloc((size_t)numeric->rows, sizeof *target);
    for (int row = 0; row < numeric->rows; row++)
        target[row] = numeric_label(numeric, row) ? 1 : -1;
    return target;
}

/* A column for each listed neuron, whose weights and bias its number decides, and one of ones. */
static Matrix activations(const NumericRows *numeric, const int *neurons, int count, Random random)
{
    const Matrix hidden = matrix_new(numeric->rows, count + 1);
    for (int row = 0; row < numeric->rows; row++) {
        for (int i = 0; i < count; i++) {
            Random weights = random_branch(random, (uint64_t)neurons[i]);
            double sum = 2 * random_fine_unit(&weights) - 1;
            for (int feature = 0; feature < numeric->features; feature++)
                sum += (2 * random_fine_unit(&weights) - 1) *
                       (2 * numeric_row(numeric, row)[feature] - 1);
            matrix_column(hidden, i)[row] = squash(sum);
        }
        matrix_column(hidden, count)[row] = 1;
    }
    return hidden;
}

static int prune(const NumericRows *train, const double *target, int neurons[MAX_RANKED],
                 Random random)
{
    Ranking *ranking = must_alloc(1, sizeof *ranking);
    const Matrix pool = activations(train, neurons, MAX_RANKED, random);
    ranking_make(ranking, pool, target, STOP_MINIMUM, NULL);
    const int kept = ranking->kept;
    for (int i = 0; i < kept; i++)
        neurons[i] = ranking->order[i];
    free(pool.values);
    free(ranking);
    return kept;
}

int elm_test(const NumericRows *train, const NumericRows *test, bool pruned, Random random)
{
    int neurons[MAX_RANKED];
    for (int i = 0; i < MAX_RANKED; i++)
        neurons[i] = i;
    double *target = elm_target(train);
    const int count = pruned ? prune(train, target, neurons, random)
                             : clamp_int(train->rows / ROWS_PER_NEURON, 1, PLAIN_NEURONS);
    const Matrix fitted = activations(train, neurons, count, random);
    const Matrix tested = activations(test, neurons, count, random);
    double weights[MAX_RANKED + 1];
    must(least_squares_shortest(weights, fitted.values, fitted.rows, fitted.columns, target));
    int right = 0;
    for (int row = 0; row < test->rows; row++) {
        double output = 0;
        for (int i = 0; i <= count; i++)
            output += weights[i] * matrix_column(tested, i)[row];
        right += (output > 0) == numeric_label(test, row);
    }
    free(target);
    free(fitted.values);
    free(tested.values);
    return right;
}
