#include "report/experiment/network_comparison.h"

#include <stdlib.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/experiment/run.h"
#include "tables/aselm/elm.h"

enum { ENTRANT_ELM = NETWORK_KINDS, ENTRANT_OP_ELM, ENTRANTS };

typedef struct {
    const NetworkComparison *trial;
    NetworkFold *prepared;
    int (*right)[ENTRANTS]; /* by start, then fold */
} Contest;

static Random stream_of(const NetworkComparison *trial, const char *purpose, int index)
{
    return random_branch(random_stream(trial->seed, "", purpose), (uint64_t)index);
}

static bool prepare_fold(void *context, int fold, Workers *workers, MxofError *error)
{
    (void)workers;
    const Contest *work = context;
    const NetworkComparison *trial = work->trial;
    return network_fold_prepare(&work->prepared[fold], trial->numeric, fold, trial->rules,
                                stream_of(trial, "sizes", fold), trial->monitor, error) ||
           error_within(error, "fold %d", fold + 1);
}

static int test_entrant(const NetworkFold *prepared, int entrant, Random random)
{
    if (entrant >= NETWORK_KINDS)
        return elm_test(&prepared->train, &prepared->test, entrant == ENTRANT_OP_ELM, random);
    Perceptron network = network_fold_network(prepared, (NetworkKind)entrant, random);
    perceptron_train(&network, &prepared->train, TRAINING_STEPS);
    const int right = perceptron_test(&network, &prepared->test);
    perceptron_free(&network);
    return right;
}

static void run_start(void *context, int index)
{
    const Contest *work = context;
    const NetworkComparison *trial = work->trial;
    for (int entrant = 0; entrant < ENTRANTS && !monitor_stopped(trial->monitor); entrant++) {
        work->right[index][entrant] = test_entrant(&work->prepared[index % trial->folds], entrant,
                                                   stream_of(trial, "weights", index));
        monitor_advance(trial->monitor, 1);
    }
}

static void add_sizes(json_t *object, const Contest *work, NetworkKind kind)
{
    double neurons = 0;
    double weights = 0;
    for (int fold = 0; fold < work->trial->folds; fold++) {
        Perceptron network = network_fold_network(&work->prepared[fold], kind, (Random){0});
        neurons += network.hidden;
        weights += perceptron_weight_count(&network);
        perceptron_free(&network);
    }
    json_object_set_new(object, "neurons", json_figure(neurons / work->trial->folds));
    json_object_set_new(object, "weights", json_figure(weights / work->trial->folds));
}

static json_t *json_of_entrants(const Contest *work)
{
    const NetworkComparison *trial = work->trial;
    double *accuracies = must_alloc((size_t)trial->starts, sizeof *accuracies);
    json_t *entrants = json_array();
    for (int entrant = 0; entrant < ENTRANTS; entrant++) {
        for (int start = 0; start < trial->starts; start++) {
            int right = 0;
            for (int fold = 0; fold < trial->folds; fold++)
                right += work->right[start * trial->folds + fold][entrant];
            accuracies[start] = (double)right / trial->numeric->rows;
        }
        json_t *object =
            json_pack("{ss s{so so}}", "name",
                      entrant < NETWORK_KINDS  ? network_names[entrant]
                      : entrant == ENTRANT_ELM ? "ELM"
                                               : "OP-ELM",
                      "accuracy", "mean", json_figure(sample_mean(accuracies, trial->starts)), "sd",
                      json_figure(sample_deviation(accuracies, trial->starts)));
        if (entrant < NETWORK_KINDS)
            add_sizes(object, work, (NetworkKind)entrant);
        json_array_append_new(entrants, object);
    }
    free(accuracies);
    return entrants;
}

json_t *network_comparison_run(const NetworkComparison *trial, MxofError *error)
{
    Contest work = {trial, must_alloc((size_t)trial->folds, sizeof(NetworkFold)),
                    must_alloc((size_t)trial->folds * (size_t)trial->starts, sizeof *work.right)};
    monitor_expect(trial->monitor,
                   (int64_t)trial->folds * (NETWORK_FOLD_UNITS + ENTRANTS * trial->starts));
    /* The limit on memory is for all pools together. */
    const double pool_mb = fmax(design_pool_mb(trial->numeric, trial->rules.cap),
                                trial->rules.kind == NEURON_GAUSSIAN ? GAUSSIAN_POOL_MB : 0);
    const int designers = (int)fmin(trial->jobs, fmax(1, MAX_POOL_MB / pool_mb));
    const bool ok = run_pieces(trial->folds, designers, prepare_fold, &work, error);
    Workers *workers = workers_new(trial->jobs);
    workers_run(workers, ok ? trial->folds * trial->starts : 0, run_start, &work);
    workers_free(workers);
    json_t *entrants = ok ? json_of_entrants(&work) : NULL;
    for (int fold = 0; fold < trial->folds; fold++)
        network_fold_free(&work.prepared[fold]);
    free(work.prepared);
    free(work.right);
    return entrants;
}
