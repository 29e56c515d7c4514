#include "screen/live/aselm_job.h"

#include <stdlib.h>

#include "base/must.h"
#include "base/workers.h"

/* Smaller than the command's, so that a class need not wait. */
enum { MOST_ROWS = 5000, POOL_MB = 100 };

static bool draw_samples(const AselmJob *job, int main, NumericRows *numeric, MxofError *error)
{
    const Sampling sampling = {main, job->scenario->seed, job->scenario->split ? MOST_ROWS : 0,
                               ASELM_FOLDS};
    return numeric_rows_of(numeric, job->scenario, sampling, error);
}

static DesignRules rules_for(const AselmJob *job, const NumericRows *numeric)
{
    return (DesignRules){max_int(1, design_fitting_cap(numeric, POOL_MB)), STOP_AUTO, job->kind};
}

static bool make_design(AselmJob *job, Monitor *monitor)
{
    if (!draw_samples(job, job->main, &job->numeric, &job->background.error))
        return false;
    job->rules = rules_for(job, &job->numeric);
    job->design = design_of_all(&job->numeric, job->rules, monitor, &job->background.error);
    return job->design != NULL;
}

static void train_one(AselmJob *job, const NetworkFold *prepared, NetworkKind kind, Random random)
{
    Perceptron network = network_fold_network(prepared, kind, random);
    job->hidden[kind] = network.hidden;
    job->weights[kind] = perceptron_weight_count(&network);
    for (int point = 0; point <= ASELM_POINTS && !job->background.stopping; point++) {
        perceptron_train(&network, &prepared->train, point * TRAINING_STEPS / ASELM_POINTS);
        job->accuracy[kind][point] += (float)perceptron_test(&network, &prepared->test) /
                                      (float)(prepared->test.rows * ASELM_STARTS);
    }
    perceptron_free(&network);
}

static bool train_networks(AselmJob *job, Monitor *monitor)
{
    const Random random = random_stream(job->scenario->seed, "", "weights");
    NetworkFold prepared;
    const bool ok = network_fold_prepare(&prepared, &job->numeric, 0, job->rules, random, monitor,
                                         &job->background.error);
    for (int i = 0; ok && i < NETWORK_KINDS * ASELM_STARTS; i++)
        train_one(job, &prepared, (NetworkKind)(i % NETWORK_KINDS),
                  random_branch(random, (uint64_t)(i / NETWORK_KINDS)));
    network_fold_free(&prepared);
    return ok;
}

static bool choose_for_all(AselmJob *job, Monitor *monitor)
{
    for (int main = 0; main < job->scenario->task_count && !job->background.stopping; main++) {
        NumericRows numeric;
        MxofError ignored;
        Design *design = draw_samples(job, main, &numeric, &ignored)
                             ? design_of_all(&numeric, rules_for(job, &numeric), monitor, &ignored)
                             : NULL;
        if (design)
            task_set_add(&job->designed, main);
        for (int label = 1; design && label < numeric.tasks; label++)
            if (mask_has(&design->selected, design->features + label - 1))
                task_set_add(&job->choices[main], task_of_label(label, main));
        free(design);
        numeric_rows_free(&numeric);
    }
    return true;
}

static void work(void *context)
{
    static bool (*const parts[ASELM_PARTS])(AselmJob *, Monitor *) = {make_design, train_networks,
                                                                      choose_for_all};
    AselmJob *job = context;
    Background *background = &job->background;
    while (job->done < ASELM_PARTS && !background->failed && !background->stopping) {
        background->failed = !parts[job->done](job, &(Monitor){.stop = &background->stopping});
        job->done += !background->failed;
        wake_screen(background->wake_fd);
    }
}

AselmJob *aselm_job_start(const Scenario *scenario, int main, NeuronKind kind, int wake_fd)
{
    AselmJob *job = must_alloc(1, sizeof *job);
    job->scenario = scenario_borrow(scenario);
    job->main = main;
    job->kind = kind;
    must(job->scenario != NULL);
    background_start(&job->background, wake_fd, work, job);
    return job;
}

void aselm_job_free(AselmJob *job)
{
    if (!job)
        return;
    background_stop(&job->background);
    free(job->design);
    numeric_rows_free(&job->numeric);
    scenario_free(job->scenario);
    free(job);
}

bool aselm_job_fits(const AselmJob *job, const Scenario *scenario, int main, NeuronKind kind)
{
    /* A task that was added anew has a new copy of its name. */
    bool fits = job->main == main && job->kind == kind && job->scenario->seed == scenario->seed &&
                job->scenario->task_count == scenario->task_count;
    for (int task = 0; fits && task < scenario->task_count; task++)
        fits = job->scenario->tasks[task].name == scenario->tasks[task].name;
    return fits;
}
