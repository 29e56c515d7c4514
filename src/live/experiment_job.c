#include "live/experiment_job.h"

#include <stdlib.h>

#include "base/must.h"
#include "experiment/run.h"

enum { LEAST_LENGTH = 20000 };

static bool advance_to(const ExperimentJob *job, System *system, int trial, MxofError *error)
{
    while (system->trial < trial && !job->background.stopping)
        if (!system_advance(system, min_int(system->epoch, trial - system->trial), error))
            return false;
    return true;
}

static System *branch_off(const ExperimentJob *job, int round, int arm, MxofError *error)
{
    Setup setup = job->setup;
    const Ban ban = arm ? job->inquiry.bans[arm - 1] : (Ban){0};
    for (int task = 0; task < setup.task_count; task++) {
        setup.tasks[task].silent |= bits_get(&ban.silenced, task);
        setup.tasks[task].refused = task == job->inquiry.target ? ban.refused : 0;
    }
    if (ban.unaided)
        setup.tasks[job->inquiry.target].unaided = true;
    Archive archive = archive_reader(job->start.bytes, job->start.length, ARCHIVE_FORMAT);
    System *system = system_restore(&setup, &archive, error);
    if (system)
        system_branch(system, (uint64_t)round);
    return system;
}

static bool continue_once(void *context, int arm, Workers *workers, MxofError *error)
{
    ExperimentJob *job = context;
    const int target = job->inquiry.target;
    Continuation *result = &job->continuations[job->rounds * (job->inquiry.ban_count + 1) + arm];
    System *system = branch_off(job, job->rounds, arm, error);
    if (!system)
        return false;
    system->workers = workers;
    bool ok = true;
    for (int point = 0; ok && point <= EXPERIMENT_POINTS; point++) {
        const bool solved =
            target == NO_TASK ? system_all_solved(system) : system_solved_at(system, target) > 0;
        if (!solved && system->trial < job->end) {
            ok = advance_to(job, system, min_int(job->end, job->inquiry.from + point * job->step),
                            error);
            result->points = point;
        }
        const Score *score = &system->tasks[max_int(target, 0)]->score;
        result->accuracy[point] = score->trials ? (float)score_accuracy(score) : 0.5F;
    }
    for (int task = 0; task < system->task_count; task++)
        result->mistakes[task] = (float)score_mistakes(&system->tasks[task]->score);
    system_free(system);
    return ok;
}

static void work(void *context)
{
    ExperimentJob *job = context;
    Background *background = &job->background;
    System *system = system_new(&job->setup, job->seed, &background->error);
    bool ok = system && advance_to(job, system, job->inquiry.from, &background->error);
    Archive archive = archive_writer(&job->start);
    if (ok)
        system_save(system, &archive);
    system_free(system);
    must(!archive.failed);
    while (ok && job->rounds < EXPERIMENT_ROUNDS && !background->stopping) {
        ok = run_pieces(job->inquiry.ban_count + 1,
                        min_int(workers_available(), job->inquiry.ban_count + 1), continue_once,
                        job, &background->error);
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
    job->setup = snapshot->setup;
    job->seed = snapshot->scenario->seed;
    const int length =
        max_int(LEAST_LENGTH, 2 * min_int(snapshot->present - inquiry->from, MAX_TRIALS / 2));
    job->end = inquiry->from + min_int(length, snapshot->scenario->trials - inquiry->from);
    job->step = round_up(max_int(1, (job->end - inquiry->from - 1) / EXPERIMENT_POINTS + 1),
                         snapshot->epoch);
    job->continuations = must_alloc(EXPERIMENT_ROUNDS * (size_t)(inquiry->ban_count + 1),
                                    sizeof *job->continuations);
    background_start(&job->background, wake_fd, work, job);
    return job;
}

void experiment_job_free(ExperimentJob *job)
{
    if (!job)
        return;
    background_stop(&job->background);
    text_free(&job->start);
    free(job->continuations);
    free(job);
}

Benefit experiment_job_benefit(const ExperimentJob *job, int ban, int task)
{
    double with[EXPERIMENT_ROUNDS];
    double without[EXPERIMENT_ROUNDS];
    const int rounds = job->rounds;
    for (int round = 0; round < rounds; round++) {
        with[round] = experiment_job_result(job, round, 0)->mistakes[task];
        without[round] = experiment_job_result(job, round, ban + 1)->mistakes[task];
    }
    return benefit_of(with, without, rounds);
}
