/* The file of the scenario that is running: saving the sheet there, and reading it again. */
#ifndef MXOF_SCREEN_LIVE_SHEET_FILE_H
#define MXOF_SCREEN_LIVE_SHEET_FILE_H

#include <limits.h>

#include "screen/live/session.h"

typedef struct {
    /* `flags` are those below, or NULL for none. NULL on failure. */
    Scenario *(*load)(const char *path, const void *flags, MxofError *error);
    const void *flags;
} ScenarioLoader;

typedef struct {
    ScenarioLoader loader; /* without one, the file is never read again */
    char path[PATH_MAX];
    uint64_t stamp;   /* of the file as it was read or saved; 0 if there is none */
    bool changed;     /* since then, by another program */
    bool saved;       /* the sheet has written it */
    uint64_t written; /* its stamp then */
    int saved_work;
} SheetFile;

void sheet_file_init(SheetFile *file, const Scenario *scenario, ScenarioLoader loader);

/* Renews `changed`, and returns whether that is news. */
bool sheet_file_look(SheetFile *file);

/* NULL on failure. */
Scenario *sheet_file_read(SheetFile *file, MxofError *error);

/* Gives the path of any data that is not where the scenario says, or else NULL. */
bool sheet_file_save(SheetFile *file, const Session *session, const char *path, const char **lost,
                     MxofError *error);

static inline bool sheet_is_unsaved(const SheetFile *file, const Session *session)
{
    return session_revision(session)->work && session_revision(session)->work != file->saved_work;
}

#endif
