#include "live/readout_watch.h"

#include <string.h>

#include "base/clock.h"
#include "base/must.h"

enum { REST_PER_WORK = 2, ASSESSED_ROWS = 4096 };

const Verdicts *readout_watch_latest(const ReadoutWatch *watch, const Snapshot *snapshot)
{
    return snapshot_follows(snapshot, watch->latest.run, watch->latest.trial) ? &watch->latest
                                                                              : NULL;
}

static void judge(Verdicts *verdicts, const Readout *readout)
{
    const Split *split = readout->split;
    must(classify_assess_readout(readout, &split->test, ASSESSED_ROWS, &verdicts->held_out,
                                 &verdicts->mistakes) &&
         classify_assess_readout(readout, &split->train, LIVE_ROWS, &verdicts->training, NULL));
    memcpy(verdicts->draws, readout->draws, sizeof verdicts->draws);
}

static void fit(void *context)
{
    ReadoutWatch *watch = context;
    Verdicts *fresh = &watch->fresh;
    const double started = clock_now();
    ReadoutPlan plan = classify_plan(&watch->setup, fresh->trial);
    plan.stop = &watch->background.stopping;
    for (int twin = 0; twin <= watch->twinned; twin++) {
        plan.books = watch->books[twin];
        plan.sharing &= !twin;
        Readout *readout = readout_fit(&plan);
        if (!readout && watch->background.stopping)
            return;
        must(readout != NULL);
        if (twin)
            must(classify_assess_readout(readout, &plan.split->test, ASSESSED_ROWS, &fresh->twin,
                                         NULL));
        else
            judge(fresh, readout);
        readout_free(readout);
    }
    watch->rested_at = clock_now() + REST_PER_WORK * (clock_now() - started);
}

static void drop_books(ReadoutWatch *watch)
{
    for (int i = 0; i < 2 * MAX_TASKS; i++)
        rulebook_free(&watch->books[i % 2][i / 2]);
    memset(watch->books, 0, sizeof watch->books);
}

static bool is_due(const ReadoutWatch *watch, const Snapshot *snapshot)
{
    const Verdicts *latest = readout_watch_latest(watch, snapshot);
    bool due = snapshot->setup.shared_readout && snapshot->trial > 0 &&
               (!latest || latest->trial != snapshot->trial) &&
               (!snapshot_running(snapshot) || clock_now() >= watch->rested_at);
    for (int task = 0; due && task < snapshot->task_count; task++)
        due = snapshot->tasks[task].book.store.attributes > 0;
    return due;
}

bool readout_watch_work(ReadoutWatch *watch, const Snapshot *snapshot, int wake_fd)
{
    if (watch->busy && !watch->background.over)
        return false;
    const bool collected = watch->busy;
    if (collected) {
        background_wait(&watch->background);
        must(!watch->background.failed);
        watch->latest = watch->fresh;
        drop_books(watch);
    }
    watch->busy = is_due(watch, snapshot);
    if (!watch->busy)
        return collected;
    watch->setup = snapshot->setup;
    watch->fresh = (Verdicts){.run = snapshot->run, .trial = snapshot->trial};
    watch->twinned = snapshot->tasks[0].twin_book.store.attributes > 0;
    for (int task = 0; task < snapshot->task_count; task++) {
        rulebook_copy(&watch->books[0][task], &snapshot->tasks[task].book);
        if (watch->twinned)
            rulebook_copy(&watch->books[1][task], &snapshot->tasks[task].twin_book);
        must(!watch->books[0][task].failed && !watch->books[1][task].failed);
    }
    background_start(&watch->background, wake_fd, fit, watch);
    return true;
}

void readout_watch_free(ReadoutWatch *watch)
{
    background_stop(&watch->background);
    drop_books(watch);
}
