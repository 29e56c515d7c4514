#include "live/checkpoints.h"

#include "base/must.h"

enum { FIRST_INTERVAL = 4000 };

void checkpoints_init(Checkpoints *checkpoints, int epoch)
{
    *checkpoints = (Checkpoints){.interval = round_up(FIRST_INTERVAL, epoch)};
}

static void release(Checkpoint *checkpoint)
{
    text_free(&checkpoint->system);
    text_free(&checkpoint->twin);
    journal_free(&checkpoint->journal);
}

size_t checkpoints_bytes(const Checkpoints *checkpoints)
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

void checkpoints_record(Checkpoints *checkpoints, System *system, System *twin,
                        const Journal *journal)
{
    if (system->trial == 0 || system->trial % checkpoints->interval != 0)
        return;
    Checkpoint *checkpoint = &checkpoints->items[checkpoints->count++];
    *checkpoint = (Checkpoint){.trial = system->trial};
    save(system, &checkpoint->system);
    if (twin)
        save(twin, &checkpoint->twin);
    journal_copy(&checkpoint->journal, journal);
    while (checkpoints->count > MAX_CHECKPOINTS ||
           checkpoints_bytes(checkpoints) > (size_t)CHECKPOINT_BUDGET_MB << 20)
        thin(checkpoints);
}

void checkpoints_truncate(Checkpoints *checkpoints, int trial)
{
    while (checkpoints->count > 0 && checkpoints->items[checkpoints->count - 1].trial > trial)
        release(&checkpoints->items[--checkpoints->count]);
}

const Checkpoint *checkpoints_before(const Checkpoints *checkpoints, int trial)
{
    for (int i = checkpoints->count - 1; i >= 0; i--)
        if (checkpoints->items[i].trial <= trial)
            return &checkpoints->items[i];
    return NULL;
}
