#include "live/analyst.h"

#include "base/clock.h"
#include "base/must.h"

enum { REST_PER_WORK = 4 };

static const Finding *finding_for(const Analyst *analyst, const Snapshot *snapshot, int task)
{
    const Finding *finding = &analyst->findings[task];
    return snapshot_follows(snapshot, finding->run, finding->trial) ? finding : NULL;
}

const Finding *analyst_ask(Analyst *analyst, const Snapshot *snapshot, int task)
{
    bits_set(&analyst->wanted, task);
    return finding_for(analyst, snapshot, task);
}

static void distil(void *context)
{
    Analyst *analyst = context;
    Finding *fresh = &analyst->fresh;
    MxofError *error = &analyst->background.error;
    const double started = clock_now();
    must(task_answer(&fresh->answer, analyst->moment, &analyst->book, error) &&
         answer_check(&fresh->check, &fresh->answer, analyst->moment, error));
    analyst->rested_at = clock_now() + REST_PER_WORK * (clock_now() - started);
}

static int stalest(const Analyst *analyst, const Snapshot *snapshot)
{
    int chosen = NO_TASK;
    int oldest = 0;
    for (int task = 0; task < snapshot->task_count; task++) {
        const Finding *finding = finding_for(analyst, snapshot, task);
        const int age = finding ? snapshot->trial - finding->trial : MAX_TRIALS;
        if (bits_get(&analyst->wanted, task) && snapshot->tasks[task].book.count && age > oldest) {
            chosen = task;
            oldest = age;
        }
    }
    return chosen;
}

static void collect(Analyst *analyst)
{
    background_wait(&analyst->background);
    analyst->busy = false;
    must(!analyst->background.failed);
    Finding *kept = &analyst->findings[analyst->moment.task];
    answer_free(&kept->answer);
    *kept = analyst->fresh;
    analyst->fresh = (Finding){0};
}

bool analyst_work(Analyst *analyst, const Snapshot *snapshot, int wake_fd)
{
    if (analyst->busy && !analyst->background.over)
        return false;
    const bool collected = analyst->busy;
    if (collected)
        collect(analyst);
    const int task = stalest(analyst, snapshot);
    analyst->wanted = 0;
    if (task == NO_TASK || (snapshot_running(snapshot) && clock_now() < analyst->rested_at))
        return collected;
    analyst->setup = snapshot->setup;
    analyst->moment =
        (TaskMoment){&analyst->setup, snapshot->scenario->seed, task, snapshot->tasks[task].trials};
    analyst->fresh = (Finding){.run = snapshot->run, .trial = snapshot->trial};
    rulebook_free(&analyst->book);
    rulebook_copy(&analyst->book, &snapshot->tasks[task].book);
    analyst->busy = true;
    background_start(&analyst->background, wake_fd, distil, analyst);
    return true;
}

void analyst_free(Analyst *analyst)
{
    background_stop(&analyst->background);
    for (int task = 0; task < MAX_TASKS; task++)
        answer_free(&analyst->findings[task].answer);
    answer_free(&analyst->fresh.answer);
    rulebook_free(&analyst->book);
}
