#include "experiment/network_trial.h"

#include <stdlib.h>

#include "aselm/elm.h"
#include "base/must.h"
#include "experiment/run.h"
#include "experiment/statistics.h"

enum { ENTRANT_ELM = NETWORK_KINDS, ENTRANT_OP_ELM, ENTRANTS };

typedef struct {
    const NetworkTrial *trial;
    Contest *contests;
    int (*right)[ENTRANTS]; /* by start, then fold */
} Work;

static Random stream_of(const NetworkTrial *trial, const char *purpose, int index)
{
    return random_branch(random_stream(trial->seed, "", purpose), (uint64_t)index);
}

static bool prepare_fold(void *context, int fold, Workers *workers, MxofError *error)
{
    (void)workers;
    const Work *work = context;
    const NetworkTrial *trial = work->trial;
    return contest_prepare(&work->contests[fold], trial->samples, fold, trial->rules,
                           stream_of(trial, "sizes", fold), trial->monitor, error) ||
           error_within(error, "fold %d", fold + 1);
}

static int test_entrant(const Contest *contest, int entrant, Random random)
{
    if (entrant >= NETWORK_KINDS)
        return elm_test(&contest->train, &contest->test, entrant == ENTRANT_OP_ELM, random);
    Perceptron network = contest_network(contest, (NetworkKind)entrant, random);
    perceptron_train(&network, &contest->train, TRAINING_STEPS);
    const int right = perceptron_test(&network, &contest->test);
    perceptron_free(&network);
    return right;
}

static void run_start(void *context, int index)
{
    const Work *work = context;
    const NetworkTrial *trial = work->trial;
    for (int entrant = 0; entrant < ENTRANTS && !monitor_stopped(trial->monitor); entrant++) {
        work->right[index][entrant] = test_entrant(&work->contests[index % trial->folds], entrant,
                                                   stream_of(trial, "weights", index));
        monitor_advance(trial->monitor, 1);
    }
}

static void add_sizes(json_t *object, const Work *work, NetworkKind kind)
{
    double neurons = 0;
    double weights = 0;
    for (int fold = 0; fold < work->trial->folds; fold++) {
        Perceptron network = contest_network(&work->contests[fold], kind, (Random){0});
        neurons += network.hidden;
        weights += perceptron_weight_count(&network);
        perceptron_free(&network);
    }
    json_object_set_new(object, "neurons", json_figure(neurons / work->trial->folds));
    json_object_set_new(object, "weights", json_figure(weights / work->trial->folds));
}

static json_t *json_of_entrants(const Work *work)
{
    const NetworkTrial *trial = work->trial;
    double *accuracies = must_alloc((size_t)trial->starts, sizeof *accuracies);
    json_t *entrants = json_array();
    for (int entrant = 0; entrant < ENTRANTS; entrant++) {
        for (int start = 0; start < trial->starts; start++) {
            int right = 0;
            for (int fold = 0; fold < trial->folds; fold++)
                right += work->right[start * trial->folds + fold][entrant];
            accuracies[start] = (double)right / trial->samples->rows;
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

json_t *network_trial_run(const NetworkTrial *trial, MxofError *error)
{
    Work work = {trial, must_alloc((size_t)trial->folds, sizeof(Contest)),
                 must_alloc((size_t)trial->folds * (size_t)trial->starts, sizeof *work.right)};
    monitor_expect(trial->monitor,
                   (int64_t)trial->folds * (CONTEST_UNITS + ENTRANTS * trial->starts));
    /* The limit on memory is for all pools together. */
    const int designers = (int)fmin(
        trial->jobs, fmax(1, MAX_POOL_MB / design_pool_mb(trial->samples, trial->rules.cap)));
    const bool ok = run_pieces(trial->folds, designers, prepare_fold, &work, error);
    Workers *workers = workers_new(trial->jobs);
    workers_run(workers, ok ? trial->folds * trial->starts : 0, run_start, &work);
    workers_free(workers);
    json_t *entrants = ok ? json_of_entrants(&work) : NULL;
    for (int fold = 0; fold < trial->folds; fold++)
        contest_free(&work.contests[fold]);
    free(work.contests);
    free(work.right);
    return entrants;
}
