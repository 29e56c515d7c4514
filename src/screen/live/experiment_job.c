#include "screen/live/experiment_job.h"

#include <stdlib.h>

#include "base/must.h"
#include "report/experiment/run.h"

enum { LEAST_LENGTH = 20000 };

static bool continue_once(void *context, int arm, Workers *workers, MxofError *error)
{
    ExperimentJob *job = context;
    return experiment_run(
        &job->experiment, arm ? job->inquiry.restrictions[arm - 1] : (Restriction){0}, job->rounds,
        workers, &job->continuations[job->rounds * (job->inquiry.restriction_count + 1) + arm],
        error);
}

static void work(void *context)
{
    ExperimentJob *job = context;
    Background *background = &job->background;
    System *system = system_new(&job->experiment.setup, job->experiment.seed, &background->error);
    bool ok = system &&
              experiment_advance(&job->experiment, system, job->inquiry.from, &background->error);
    Archive archive = archive_writer(&job->experiment.start);
    if (ok)
        system_save(system, &archive);
    system_free(system);
    must(!archive.failed);
    while (ok && job->rounds < EXPERIMENT_ROUNDS && !background->stopping) {
        ok = run_pieces(job->inquiry.restriction_count + 1,
                        min_int(workers_available(), job->inquiry.restriction_count + 1),
                        continue_once, job, &background->error);
        job->rounds += ok;
        wake_screen(background->wake_fd);
    }
    background->failed = !ok;
}

ExperimentJob *experiment_job_start(const Snapshot *snapshot, const Inquiry *inquiry, int wake_fd)
{
    ExperimentJob *job = must_alloc(1, sizeof *job);
    job->inquiry = *inquiry;
    job->run = snapshot->run;

    const int length =
        max_int(LEAST_LENGTH, 2 * min_int(snapshot->present - inquiry->from, MAX_TRIALS / 2));
    job->experiment = (Experiment){
        snapshot->setup,
        snapshot->scenario->seed,
        inquiry->target,
        .from = inquiry->from,
        .end = inquiry->from + min_int(length, snapshot->scenario->trials - inquiry->from),
        .stop = &job->background.stopping};
    job->continuations = must_alloc(EXPERIMENT_ROUNDS * (size_t)(inquiry->restriction_count + 1),
                                    sizeof *job->continuations);
    background_start(&job->background, wake_fd, work, job);
    return job;
}

void experiment_job_free(ExperimentJob *job)
{
    if (!job)
        return;
    background_stop(&job->background);
    text_free(&job->experiment.start);
    free(job->continuations);
    free(job);
}

Benefit experiment_job_benefit(const ExperimentJob *job, int restriction, int task)
{
    double with[EXPERIMENT_ROUNDS];
    double without[EXPERIMENT_ROUNDS];
    const int rounds = job->rounds;
    for (int round = 0; round < rounds; round++) {
        with[round] = experiment_job_result(job, round, 0)->mistakes[task];
        without[round] = experiment_job_result(job, round, restriction + 1)->mistakes[task];
    }
    return benefit_of(with, without, rounds);
}
