#include "aselm/contest.h"

#include <stdlib.h>

enum { INNER_FOLDS = 3 };
static const int hidden_sizes[] = {2, 4, 8, 16};
_Static_assert(CONTEST_UNITS - DESIGN_UNITS == 2 * INNER_FOLDS * COUNT_OF(hidden_sizes),
               "a unit for each training");

const char *const network_names[NETWORK_KINDS] = {"STL", "MTL", "MTL-ASELM"};

static int outputs_of(const Contest *contest, NetworkKind kind)
{
    return kind == NETWORK_STL ? 1 : contest->train.tasks;
}

/* By cross-validation within the training rows; the smallest of equals. */
static int choose_hidden_size(const Contest *contest, NetworkKind kind, Random random,
                              Monitor *monitor)
{
    int right[COUNT_OF(hidden_sizes)] = {0};
    for (int fold = 0; fold < INNER_FOLDS; fold++) {
        Samples train;
        Samples test;
        samples_split(&contest->train, fold, &train, &test);
        for (int i = 0; i < COUNT_OF(hidden_sizes) && train.rows > 0 && !monitor_stopped(monitor);
             i++) {
            Perceptron network =
                perceptron_full(train.features, hidden_sizes[i], outputs_of(contest, kind),
                                random_branch(random, (uint64_t)fold));
            while (network.steps < TRAINING_STEPS && !monitor_stopped(monitor))
                perceptron_train(&network, &train, network.steps + TRAINING_STEPS / 20);
            right[i] += perceptron_test(&network, &test);
            perceptron_free(&network);
            monitor_advance(monitor, 1);
        }
        samples_free(&train);
        samples_free(&test);
    }
    int best = 0;
    for (int i = 1; i < COUNT_OF(hidden_sizes); i++)
        best = right[i] > right[best] ? i : best;
    return hidden_sizes[best];
}

/* The other folds are joined into three, which keeps groups whole. With too few, rows are dealt. */
static void make_inner_folds(Samples *train, int held_out)
{
    int highest = 0;
    for (int row = 0; row < train->rows; row++) {
        train->folds[row] -= train->folds[row] > held_out;
        highest = max_int(highest, train->folds[row]);
    }
    for (int row = 0; row < train->rows; row++)
        train->folds[row] = (highest + 1 < INNER_FOLDS ? row : train->folds[row]) % INNER_FOLDS;
}

bool contest_prepare(Contest *contest, const Samples *all, int fold, DesignRules rules,
                     Random random, Monitor *monitor, MxofError *error)
{
    *contest = (Contest){0};
    samples_split(all, fold, &contest->train, &contest->test);
    if (contest->test.rows == 0)
        return error_input(error, "there are too few rows or groups for that many folds");
    contest->design = design_new(&contest->train, rules, monitor, error);
    if (!contest->design)
        return false;
    make_inner_folds(&contest->train, fold);
    for (NetworkKind kind = 0; kind < NETWORK_DESIGNED; kind++)
        contest->hidden[kind] = choose_hidden_size(contest, kind, random, monitor);
    contest->hidden[NETWORK_DESIGNED] = contest->design->ranking.kept;
    return true;
}

void contest_free(Contest *contest)
{
    samples_free(&contest->train);
    samples_free(&contest->test);
    free(contest->design);
    contest->design = NULL;
}

Perceptron contest_network(const Contest *contest, NetworkKind kind, Random random)
{
    return kind == NETWORK_DESIGNED
               ? perceptron_designed(contest->design, random)
               : perceptron_full(contest->train.features, contest->hidden[kind],
                                 outputs_of(contest, kind), random);
}
