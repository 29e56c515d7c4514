#include "screen/live/checkpoints.h"

#include "base/must.h"

enum { FIRST_INTERVAL = 4000 };

static void release(Checkpoint *checkpoint)
{
    text_free(&checkpoint->system);
    text_free(&checkpoint->twin);
    journal_free(&checkpoint->journal);
    checkpoint->trial = 0;
}

void checkpoints_restart(Checkpoints *checkpoints, int epoch)
{
    checkpoints_truncate(checkpoints, -1);
    checkpoints->interval = round_up(FIRST_INTERVAL, epoch);
}

static size_t checkpoints_bytes(const Checkpoints *checkpoints)
{
    size_t bytes = 0;
    for (int i = 0; i < checkpoints->count; i++)
        bytes += checkpoints->items[i].system.length + checkpoints->items[i].twin.length +
                 journal_bytes(&checkpoints->items[i].journal);
    return bytes;
}

static void thin(Checkpoints *checkpoints)
{
    checkpoints->interval *= 2;
    int kept = 0;
    for (int i = 0; i < checkpoints->count; i++) {
        if (checkpoints->items[i].trial % checkpoints->interval == 0)
            checkpoints->items[kept++] = checkpoints->items[i];
        else
            release(&checkpoints->items[i]);
    }
    checkpoints->count = kept;
}

static void save(System *system, Text *out)
{
    Archive archive = archive_writer(out);
    system_save(system, &archive);
    must(!archive.failed && RESIZE(out->bytes, out->length + 1, out->length + 1));
    out->capacity = out->length + 1;
}

static Checkpoint take(System *system, System *twin, const Journal *journal)
{
    Checkpoint checkpoint = {.trial = system->trial};
    save(system, &checkpoint.system);
    if (twin)
        save(twin, &checkpoint.twin);
    journal_copy(&checkpoint.journal, journal);
    return checkpoint;
}

void checkpoints_record(Checkpoints *checkpoints, System *system, System *twin,
                        const Journal *journal)
{
    if (system->trial == 0 || system->trial % checkpoints->interval != 0)
        return;
    checkpoints->items[checkpoints->count] = take(system, twin, journal);
    checkpoints->count++;
    while (checkpoints->count > MAX_CHECKPOINTS ||
           (checkpoints->count > FEW_CHECKPOINTS &&
            checkpoints_bytes(checkpoints) > (size_t)CHECKPOINT_BUDGET_MB << 20))
        thin(checkpoints);
}

void checkpoints_keep_present(Checkpoints *checkpoints, System *system, System *twin,
                              const Journal *journal)
{
    Checkpoint *present = &checkpoints->present;
    if (system->trial == 0 || present->trial == system->trial)
        return;
    release(present);
    *present = take(system, twin, journal);
}

void checkpoints_truncate(Checkpoints *checkpoints, int trial)
{
    if (checkpoints->present.trial > trial)
        release(&checkpoints->present);
    while (checkpoints->count > 0 && checkpoints->items[checkpoints->count - 1].trial > trial)
        release(&checkpoints->items[--checkpoints->count]);
}

static const Checkpoint *nearest(const Checkpoints *checkpoints, int trial, bool after)
{
    const Checkpoint *best = NULL;
    for (int i = 0; i <= checkpoints->count; i++) {
        const Checkpoint *each =
            i < checkpoints->count ? &checkpoints->items[i] : &checkpoints->present;
        if (each->trial > 0 && (each->trial > trial) == after &&
            (!best || (each->trial < best->trial) == after))
            best = each;
    }
    return best;
}

const Checkpoint *checkpoints_before(const Checkpoints *checkpoints, int trial)
{
    return nearest(checkpoints, trial, false);
}

const Checkpoint *checkpoints_after(const Checkpoints *checkpoints, int trial)
{
    return nearest(checkpoints, trial, true);
}
