#include "live/readout_watch.h"

#include <string.h>

#include "base/clock.h"
#include "base/must.h"

enum { REST_PER_WORK = 2, ASSESSED_ROWS = 4096 };

const Verdicts *readout_watch_latest(const ReadoutWatch *watch, const Snapshot *snapshot)
{
    return watch->latest.run == snapshot->run && watch->latest.trial <= snapshot->trial
               ? &watch->latest
               : NULL;
}

static void find_mistakes(Verdicts *verdicts, const Readout *readout)
{
    const EncodedRows *test = &readout->split->test;
    for (int first = 0; first < min_int(test->count, ASSESSED_ROWS); first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, test->count - first);
        int rows[BATCH_SIZE];
        float chances[BATCH_SIZE * MAX_TASKS];
        for (int i = 0; i < size; i++)
            rows[i] = first + i;
        must(readout_answer(readout, test, rows, size, chances));
        for (int i = 0; i < size && verdicts->mistake_count < MOST_MISTAKES; i++) {
            Mistake mistake = {
                first + i, 0,
                classify_choose(0, test->tasks, test, first + i, chances + i * test->tasks)};
            while (mistake.truth + 1 < test->tasks &&
                   encoded_labels(test, first + i)[mistake.truth] != 1)
                mistake.truth++;
            if (mistake.truth != mistake.answer)
                verdicts->mistakes[verdicts->mistake_count++] = mistake;
        }
    }
}

static void fit(void *context)
{
    ReadoutWatch *watch = context;
    Verdicts *fresh = &watch->fresh;
    const double started = clock_now();
    ReadoutPlan plan = classify_plan(&watch->setup, fresh->trial);
    for (int twin = 0; twin <= watch->twinned && !watch->background.stopping; twin++) {
        plan.books = watch->books[twin];
        plan.sharing &= !twin;
        Readout *readout = readout_fit(&plan);
        must(readout &&
             classify_assess_readout(readout, &plan.split->test, ASSESSED_ROWS,
                                     twin ? &fresh->twin : &fresh->held_out) &&
             (twin ||
              classify_assess_readout(readout, &plan.split->train, LIVE_ROWS, &fresh->training)));
        if (!twin) {
            memcpy(fresh->draws, readout->draws, sizeof fresh->draws);
            find_mistakes(fresh, readout);
        }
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
    const bool running = !snapshot->playback.paused && !snapshot_finished(snapshot);
    bool due = snapshot->setup.shared_readout && snapshot->trial > 0 &&
               (!latest || latest->trial != snapshot->trial) &&
               (!running || clock_now() >= watch->rested_at);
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
