#include "live/analyst.h"

#include "base/clock.h"
#include "base/must.h"

enum { REST_PER_WORK = 4 };

static bool is_of_this_run(const Finding *finding, const Snapshot *snapshot)
{
    return finding->ready && finding->run == snapshot->run;
}

const Finding *analyst_ask(Analyst *analyst, const Snapshot *snapshot, int task)
{
    bits_set(&analyst->wanted, task);
    const Finding *finding = &analyst->findings[task];
    return is_of_this_run(finding, snapshot) && finding->trial <= snapshot->trial ? finding : NULL;
}

static void distil(void *context)
{
    Analyst *analyst = context;
    Finding *fresh = &analyst->fresh;
    MxofError *error = &analyst->background.error;
    const double started = clock_now();
    must(task_answer(&fresh->answer, analyst->moment, &analyst->book, error) &&
         answer_check(&fresh->check, &fresh->answer, analyst->moment, error));
    fresh->ready = true;
    analyst->rested_at = clock_now() + REST_PER_WORK * (clock_now() - started);
}

static int stalest(const Analyst *analyst, const Snapshot *snapshot)
{
    int chosen = NO_TASK;
    int oldest = 0;
    for (int task = 0; task < snapshot->task_count; task++) {
        const Finding *finding = &analyst->findings[task];
        const int age = is_of_this_run(finding, snapshot) && finding->trial <= snapshot->trial
                            ? snapshot->trial - finding->trial
                            : MAX_TRIALS;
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
    const bool running = !snapshot->playback.paused && !snapshot_finished(snapshot);
    if (task == NO_TASK || (running && clock_now() < analyst->rested_at))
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
