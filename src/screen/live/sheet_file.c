#include "screen/live/sheet_file.h"

#include <stdio.h>

#include "base/file.h"
#include "base/must.h"
#include "scenario/write.h"

static void attach(SheetFile *file, const char *path)
{
    snprintf(file->path, sizeof file->path, "%s", path);
    file->stamp = file_stamp(path);
    file->changed = false;
}

void sheet_file_init(SheetFile *file, const Scenario *scenario, ScenarioLoader loader)
{
    *file = (SheetFile){.loader = loader};
    if (loader.load && !scenario->from_model)
        attach(file, scenario->path);
}

bool sheet_file_look(SheetFile *file)
{
    const bool before = file->changed;
    const uint64_t stamp = file->stamp && file->loader.load ? file_stamp(file->path) : 0;
    file->changed = stamp && stamp != file->stamp;
    return file->changed != before;
}

/* What the sheet has saved holds the effect of the flags already. */
Scenario *sheet_file_read(SheetFile *file, MxofError *error)
{
    const uint64_t stamp = file_stamp(file->path);
    Scenario *scenario =
        file->loader.load(file->path, file->saved ? NULL : file->loader.flags, error);
    file->stamp = scenario ? stamp : file->stamp;
    file->changed = !scenario;
    return scenario;
}

bool sheet_file_save(SheetFile *file, const Session *session, const char *path, const char **lost,
                     MxofError *error)
{
    Scenario *scenario = scenario_borrow(session->scenario);
    must(scenario != NULL);
    /* What a shipped scenario says of itself would tell of a run that this no longer is. */
    if (!file_exists(scenario->path) &&
        (session_revision(session)->changed || scenario->overridden)) {
        scenario->title = scenario->description = scenario->topic = NULL;
        scenario->tour_count = 0;
    }
    Text yaml = {0};
    *lost = scenario_anchor_paths(scenario);
    scenario_write_tidy(&yaml, scenario);
    const bool ok = file_write(path, &yaml, error);
    if (ok) {
        attach(file, path);
        file->saved = true;
        file->written = file->stamp;
        file->saved_work = session_revision(session)->work;
    }
    text_free(&yaml);
    scenario_free(scenario);
    return ok;
}
