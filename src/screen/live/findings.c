#include "screen/live/findings.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/must.h"

#define FINDING_ADDRESS(id, name) &name##_finding,
static const FindingKind *const kinds[FINDING_KINDS] = {FINDING_LIST(FINDING_ADDRESS)};

const void *finder_latest(const Finder *finder, const Snapshot *snapshot, int task)
{
    const Found *found = &finder->latest[task];
    return snapshot_follows(snapshot, found->run, found->trial) ? found->finding : NULL;
}

static void work(void *context)
{
    Finder *finder = context;
    const double started = clock_now();
    finder->kind->work(finder->fresh.finding, finder->moment);
    finder->rested_at = clock_now() + finder->kind->rest_per_work * (clock_now() - started);
}

static void release(const Finder *finder, Found *found)
{
    if (found->finding && finder->kind->release)
        finder->kind->release(found->finding);
    free(found->finding);
    *found = (Found){0};
}

static void drop_moment(Finder *finder)
{
    for (int i = 0; finder->moment && i < 2 * MAX_TASKS; i++)
        rulebook_free(&finder->moment->books[i % 2][i / 2]);
    free(finder->moment);
    finder->moment = NULL;
}

static bool needs_book(const Finder *finder, int task, int other)
{
    return finder->kind->of_all_tasks || other == task;
}

static int stalest(const Finder *finder, const Snapshot *snapshot)
{
    int chosen = NO_TASK;
    int oldest = 0;
    for (int task = 0; task < snapshot->task_count; task++) {
        const Found *found = &finder->latest[task];
        const int age = snapshot_follows(snapshot, found->run, found->trial)
                            ? snapshot->trial - found->trial
                            : MAX_TRIALS;
        bool due = task_set_has(finder->wanted, task) && age > oldest;
        int rules = 0;
        for (int other = 0; due && other < snapshot->task_count; other++) {
            due = !needs_book(finder, task, other) || snapshot->tasks[other].book.store.attributes;
            rules += needs_book(finder, task, other) ? snapshot->tasks[other].book.count : 0;
        }
        chosen = due && rules ? task : chosen;
        oldest = due && rules ? age : oldest;
    }
    return chosen;
}

static void start(Finder *finder, const Snapshot *snapshot, int task, int wake_fd)
{
    Moment *moment = finder->moment = must_alloc(1, sizeof *moment);
    *moment = (Moment){snapshot->setup,
                       snapshot->scenario->seed,
                       snapshot->trial,
                       task,
                       snapshot->tasks[task].trials,
                       .stop = &finder->background.stopping};
    for (int i = 0; i < 2 * snapshot->task_count; i++) {
        const RuleBook *book =
            i % 2 ? &snapshot->tasks[i / 2].twin_book : &snapshot->tasks[i / 2].book;
        if (book->store.attributes && needs_book(finder, task, i / 2))
            rulebook_copy(&moment->books[i % 2][i / 2], book);
        must(!moment->books[i % 2][i / 2].failed);
    }
    finder->fresh = (Found){must_alloc(1, finder->kind->size), snapshot->run, snapshot->trial};
    background_start(&finder->background, wake_fd, work, finder);
}

void finder_collect(Finder *finder)
{
    if (!finder->moment || !finder->background.over)
        return;
    background_wait(&finder->background);
    must(!finder->background.failed);
    release(finder, &finder->latest[finder->moment->task]);
    finder->latest[finder->moment->task] = finder->fresh;
    finder->fresh = (Found){0};
    drop_moment(finder);
}

void finder_work(Finder *finder, FindingId id, const Snapshot *snapshot, int wake_fd)
{
    int task = NO_TASK;
    if (!finder->moment) {
        finder->kind = kinds[id];
        task = stalest(finder, snapshot);
    }
    finder->wanted = (TaskSet){{0}};
    if (task != NO_TASK && (!snapshot_running(snapshot) || clock_now() >= finder->rested_at))
        start(finder, snapshot, task, wake_fd);
}

void finder_free(Finder *finder)
{
    background_stop(&finder->background);
    for (int task = 0; task < MAX_TASKS; task++)
        release(finder, &finder->latest[task]);
    release(finder, &finder->fresh);
    drop_moment(finder);
}
