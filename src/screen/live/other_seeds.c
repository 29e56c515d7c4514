#include "screen/live/other_seeds.h"

#include <math.h>
#include <stdlib.h>

#include "base/must.h"

/* For all seeds, in rules that meet an instance: about 20 seconds of one core. */
#define BUDGET 4e10

typedef struct SeedJob {
    Background background;
    RunStamp run;
    Setup setups[2];
    int64_t seed;
    int horizon, stride, wanted;
    atomic_int done;
    SeedRecord records[MOST_OTHER_SEEDS];
} SeedJob;

static void record_point(SeedRecord *record, int point, System *const systems[2], const Help *help)
{
    for (int task = 0; task < systems[0]->task_count; task++) {
        for (int twin = 0; twin < 2; twin++)
            record->courses[task][twin].totals[point] = systems[twin]->tasks[task]->score.total;
        const int alone = score_mistakes(&systems[1]->tasks[task]->score);
        const int saved = alone - score_mistakes(&systems[0]->tasks[task]->score);
        help_share(&record->arrows, help, task, (double)saved / max_int(1, alone));
    }
    record->ends[point] = record->arrows.count;
}

static bool run_seed(SeedJob *job, int index)
{
    MxofError *error = &job->background.error;
    const int64_t seed = (job->seed + 1 + index) % ((int64_t)MAX_SEED + 1);
    SeedRecord *record = &job->records[index];
    record->courses = must_alloc((size_t)job->setups[0].task_count, sizeof *record->courses);
    System *systems[2] = {system_new(&job->setups[0], seed, error),
                          system_new(&job->setups[1], seed, error)};
    Help help;
    help_init(&help);
    bool ok = systems[0] && systems[1];
    while (ok && systems[0]->trial + systems[0]->epoch <= job->horizon) {
        for (int twin = 0; ok && twin < 2; twin++)
            ok = !job->background.stopping &&
                 system_advance(systems[twin], systems[twin]->epoch, error);
        if (ok)
            help_note_beside(&help, systems[0], systems[1]);
        if (ok && systems[0]->trial % job->stride == 0)
            record_point(record, systems[0]->trial / job->stride, systems, &help);
    }
    help_free(&help);
    system_free(systems[0]);
    system_free(systems[1]);
    return ok;
}

static void work(void *context)
{
    SeedJob *job = context;
    while (job->done < job->wanted && run_seed(job, job->done)) {
        job->done++;
        wake_screen(job->background.wake_fd);
    }
}

static int seeds_within_budget(const Snapshot *snapshot)
{
    double cost = 0;
    for (int task = 0; task < snapshot->task_count; task++)
        cost +=
            2.0 * snapshot->setup.tasks[task].parameters.population * snapshot_horizon(snapshot);
    return (int)fmin(MOST_OTHER_SEEDS, BUDGET / cost);
}

/* The first frame and a run at full speed have the processor to themselves. */
static bool is_due(const Snapshot *snapshot)
{
    const int pace = snapshot->playback.pace;
    return snapshot->twinned && !snapshot->setup.split && snapshot->present > 0 &&
           ((pace > 0 && pace < THREADED_PACE) || snapshot_finished(snapshot)) &&
           seeds_within_budget(snapshot) > 0;
}

static SeedJob *start(const Snapshot *snapshot, int wake_fd)
{
    SeedJob *job = must_alloc(1, sizeof *job);
    job->run = snapshot->run;
    job->setups[0] = snapshot->setup;
    job->setups[1] = scenario_twin_setup(snapshot->scenario);
    job->seed = snapshot->scenario->seed;
    job->horizon = snapshot_horizon(snapshot);
    job->wanted = seeds_within_budget(snapshot);
    for (job->stride = snapshot->epoch; job->horizon / job->stride >= SERIES_POINTS;)
        job->stride *= 2;
    background_start(&job->background, wake_fd, work, job);
    return job;
}

/* Old work is asked to stop, and is not waited for, so that no key is held up. */
bool other_seeds_follow(OtherSeeds *seeds, const Snapshot *snapshot, int wake_fd)
{
    SeedJob *job = seeds->job;
    if (job && (job->run != snapshot->run || job->horizon != snapshot_horizon(snapshot))) {
        job->background.stopping = true;
        seeds->count = 0;
        if (!job->background.over)
            return true;
        other_seeds_free(seeds);
    }
    job = seeds->job ? seeds->job : is_due(snapshot) ? start(snapshot, wake_fd) : NULL;
    if (!job)
        return false;
    const bool over = job->background.over;
    *seeds = (OtherSeeds){job, job->records, job->done, job->stride};
    return !over;
}

void other_seeds_free(OtherSeeds *seeds)
{
    if (seeds->job)
        background_stop(&seeds->job->background);
    for (int i = 0; seeds->job && i < MOST_OTHER_SEEDS; i++) {
        free(seeds->job->records[i].courses);
        free(seeds->job->records[i].arrows.items);
    }
    free(seeds->job);
    *seeds = (OtherSeeds){0};
}

int other_seeds_agreeing(const OtherSeeds *seeds, int trial, int source, int target, double share)
{
    int agreeing = 0;
    for (int seed = 0; seed < seeds->count; seed++) {
        const SeedRecord *record = &seeds->records[seed];
        const int point = trial / seeds->stride;
        double theirs = 0;
        for (int i = point ? record->ends[point - 1] : 0; i < record->ends[point]; i++) {
            const Arrow *arrow = &record->arrows.items[i];
            if (arrow->target == target && arrow->source == source)
                theirs += arrow->saved;
        }
        agreeing += fabs(share) < NEXT_TO_NOTHING ? fabs(theirs) < 4 * NEXT_TO_NOTHING
                                                  : theirs / share >= 0.25;
    }
    return agreeing;
}
