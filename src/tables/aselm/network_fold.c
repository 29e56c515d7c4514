#include "tables/aselm/network_fold.h"

#include <stdlib.h>

enum { INNER_FOLDS = 3 };
static const int hidden_sizes[] = {2, 4, 8, 16};
_Static_assert(NETWORK_FOLD_UNITS - DESIGN_UNITS == 2 * INNER_FOLDS * COUNT_OF(hidden_sizes),
               "a unit for each training");

const char *const network_names[NETWORK_KINDS] = {"STL", "MTL", "MTL-ASELM"};

static int outputs_of(const NetworkFold *prepared, NetworkKind kind)
{
    return kind == NETWORK_STL ? 1 : prepared->train.tasks;
}

/* By cross-validation within the training rows; the smallest of equals. */
static int choose_hidden_size(const NetworkFold *prepared, NetworkKind kind, Random random,
                              Monitor *monitor)
{
    int right[COUNT_OF(hidden_sizes)] = {0};
    for (int fold = 0; fold < INNER_FOLDS; fold++) {
        NumericRows train;
        NumericRows test;
        numeric_split(&prepared->train, fold, &train, &test);
        for (int i = 0; i < COUNT_OF(hidden_sizes) && train.rows > 0 && !monitor_stopped(monitor);
             i++) {
            Perceptron network =
                perceptron_full(train.features, hidden_sizes[i], outputs_of(prepared, kind),
                                random_branch(random, (uint64_t)fold));
            while (network.steps < TRAINING_STEPS && !monitor_stopped(monitor))
                perceptron_train(&network, &train, network.steps + TRAINING_STEPS / 20);
            right[i] += perceptron_test(&network, &test);
            perceptron_free(&network);
            monitor_advance(monitor, 1);
        }
        numeric_rows_free(&train);
        numeric_rows_free(&test);
    }
    int best = 0;
    for (int i = 1; i < COUNT_OF(hidden_sizes); i++)
        best = right[i] > right[best] ? i : best;
    return hidden_sizes[best];
}

/* The other folds are joined into three, which keeps groups whole. With too few, rows are assigned.
 */
static void make_inner_folds(NumericRows *train, int held_out)
{
    int highest = 0;
    for (int row = 0; row < train->rows; row++) {
        train->folds[row] -= train->folds[row] > held_out;
        highest = max_int(highest, train->folds[row]);
    }
    for (int row = 0; row < train->rows; row++)
        train->folds[row] = (highest + 1 < INNER_FOLDS ? row : train->folds[row]) % INNER_FOLDS;
}

bool network_fold_prepare(NetworkFold *prepared, const NumericRows *all, int fold,
                          DesignRules rules, Random random, Monitor *monitor, MxofError *error)
{
    *prepared = (NetworkFold){0};
    numeric_split(all, fold, &prepared->train, &prepared->test);
    if (prepared->test.rows == 0)
        return error_input(error, "there are too few rows or groups for that many folds");
    prepared->design = design_new(&prepared->train, rules, monitor, error);
    if (!prepared->design)
        return false;
    make_inner_folds(&prepared->train, fold);
    for (NetworkKind kind = 0; kind < NETWORK_DESIGNED; kind++)
        prepared->hidden[kind] = choose_hidden_size(prepared, kind, random, monitor);
    prepared->hidden[NETWORK_DESIGNED] = prepared->design->ranking.kept;
    return true;
}

void network_fold_free(NetworkFold *prepared)
{
    numeric_rows_free(&prepared->train);
    numeric_rows_free(&prepared->test);
    free(prepared->design);
    prepared->design = NULL;
}

Perceptron network_fold_network(const NetworkFold *prepared, NetworkKind kind, Random random)
{
    return kind == NETWORK_DESIGNED
               ? perceptron_designed(prepared->design, random)
               : perceptron_full(prepared->train.features, prepared->hidden[kind],
                                 outputs_of(prepared, kind), random);
}
