#include "live/study.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/must.h"
#include "base/workers.h"

/* Smaller than the command's, so that a class need not wait. */
enum { MOST_ROWS = 5000, POOL_MB = 100 };

static bool draw_samples(const Study *study, int main, Samples *samples, MxofError *error)
{
    const Sampling sampling = {main, study->scenario->seed, study->scenario->corpus ? MOST_ROWS : 0,
                               STUDY_FOLDS};
    return samples_of_scenario(samples, study->scenario, sampling, error);
}

static DesignRules rules_for(const Samples *samples)
{
    return (DesignRules){max_int(1, design_fitting_cap(samples, POOL_MB)), STOP_GAIN};
}

static bool make_design(Study *study, Monitor *monitor)
{
    if (!draw_samples(study, study->main, &study->samples, &study->error))
        return false;
    study->rules = rules_for(&study->samples);
    study->design = design_of_all(&study->samples, study->rules, monitor, &study->error);
    return study->design != NULL;
}

static void train_one(Study *study, const Contest *contest, NetworkKind kind, Random random)
{
    Perceptron network = contest_network(contest, kind, random);
    study->hidden[kind] = network.hidden;
    study->weights[kind] = perceptron_weight_count(&network);
    for (int point = 0; point <= STUDY_POINTS && !study->stopping; point++) {
        perceptron_train(&network, &contest->train, point * TRAINING_STEPS / STUDY_POINTS);
        study->accuracy[kind][point] += (float)perceptron_test(&network, &contest->test) /
                                        (float)(contest->test.rows * STUDY_STARTS);
    }
    perceptron_free(&network);
}

static bool train_networks(Study *study, Monitor *monitor)
{
    const Random random = random_stream(study->scenario->seed, "", "weights");
    Contest contest;
    const bool ok =
        contest_prepare(&contest, &study->samples, 0, study->rules, random, monitor, &study->error);
    for (int i = 0; ok && i < NETWORK_KINDS * STUDY_STARTS; i++)
        train_one(study, &contest, (NetworkKind)(i % NETWORK_KINDS),
                  random_branch(random, (uint64_t)(i / NETWORK_KINDS)));
    contest_free(&contest);
    return ok;
}

static bool choose_for_all(Study *study, Monitor *monitor)
{
    for (int main = 0; main < study->scenario->task_count && !study->stopping; main++) {
        Samples samples;
        MxofError ignored;
        Design *design = draw_samples(study, main, &samples, &ignored)
                             ? design_of_all(&samples, rules_for(&samples), monitor, &ignored)
                             : NULL;
        if (design)
            bits_set(&study->designed, main);
        for (int label = 1; design && label < samples.tasks; label++)
            if (mask_has(&design->selected, design->features + label - 1))
                bits_set(&study->choices[main], task_of_label(label, main));
        free(design);
        samples_free(&samples);
    }
    return true;
}

static void do_part(void *context)
{
    static bool (*const parts[STUDY_PARTS])(Study *, Monitor *) = {make_design, train_networks,
                                                                   choose_for_all};
    Study *study = context;
    if (parts[study->done](study, &(Monitor){.stop = &study->stopping}))
        study->done++;
    else
        study->failed = true;
}

static void *work(void *argument)
{
    Study *study = argument;
    while (study->done < STUDY_PARTS && !study->failed && !study->stopping) {
        if (!must_try(do_part, study, &study->error))
            study->failed = true;
        /* A full pipe already holds a wake-up. */
        const ssize_t written = write(study->wake_fd, "", 1);
        (void)written;
    }
    return NULL;
}

Study *study_start(const Scenario *scenario, int main, int wake_fd)
{
    Study *study = must_alloc(1, sizeof *study);
    study->scenario = scenario_borrow(scenario);
    study->main = main;
    study->wake_fd = wake_fd;
    must(study->scenario != NULL);
    study->started = thread_start(&study->thread, work, study, &study->error);
    if (!study->started)
        study->failed = true;
    return study;
}

void study_free(Study *study)
{
    if (!study)
        return;
    study->stopping = true;
    if (study->started)
        pthread_join(study->thread, NULL);
    free(study->design);
    samples_free(&study->samples);
    mxof_scenario_free(study->scenario);
    free(study);
}

bool study_fits(const Study *study, const Scenario *scenario, int main)
{
    /* A task that was added anew has a new copy of its name. */
    bool fits = study->main == main && study->scenario->seed == scenario->seed &&
                study->scenario->task_count == scenario->task_count;
    for (int task = 0; fits && task < scenario->task_count; task++)
        fits = study->scenario->tasks[task].name == scenario->tasks[task].name;
    return fits;
}
