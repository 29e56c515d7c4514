#include "live/keeper.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "model/model.h"

enum { MANY_TRIALS = 250000, PATH_BYTES = 4200 };
#define GREAT_COST 1e10

bool keeper_has_much_unsaved(const Keeper *keeper, const Session *session)
{
    const int unsaved = session->present - keeper->saved_trial;
    return unsaved >= MANY_TRIALS || session_cost(session, unsaved) >= GREAT_COST;
}

bool keeper_would_overwrite(const Keeper *keeper, const Session *session)
{
    return keeper->file.path && (keeper->file.abandoned || keeper->file.trials > session->present);
}

void keeper_note_turn(Keeper *keeper, int trial)
{
    keeper->file.abandoned |= keeper->file.trials > trial;
    keeper->saved_trial = min_int(keeper->saved_trial, trial);
}

bool keeper_save(Keeper *keeper, Session *session, const char *path, bool present, MxofError *error)
{
    int trial = present || session->broken ? 0 : session_trial(session);
    if (present || session->broken ? !session_save_present(session, path, &trial, error)
                                   : !model_save(session->scenario, session->system, path, error))
        return false;
    keeper->saved_trial = trial;
    if (keeper->file.path && file_is_same(path, keeper->file.path)) {
        keeper->file.trials = trial;
        keeper->file.abandoned = false;
    }
    return true;
}

bool keeper_autosave(Keeper *keeper, Session *session, MxofError *error)
{
    const double now = keeper->file.path ? clock_now() : 0;
    if (!keeper->file.path || now < keeper->file.autosave.due || session->broken ||
        session->present == keeper->file.trials || keeper_would_overwrite(keeper, session))
        return true;
    const bool ok = keeper_save(keeper, session, keeper->file.path, true, error);
    autosave_done(&keeper->file.autosave, now);
    return ok;
}

/* m.mxof, or else m-2.mxof and so on. */
static void find_free_name(char name[PATH_BYTES], const char *path)
{
    const char *dot = strrchr(file_base_name(path), '.');
    const int stem = dot ? (int)(dot - path) : (int)strlen(path);
    snprintf(name, PATH_BYTES, "%s", path);
    for (int copy = 2; file_exists(name); copy++)
        snprintf(name, PATH_BYTES, "%.*s-%d%s", stem, path, copy, path + stem);
}

bool keeper_finish(Keeper *keeper, Session *session, bool failure, Farewell *farewell,
                   MxofError *error)
{
    const char *path = keeper->file.path;
    if (keeper->waived || (!path && !(failure && keeper_has_much_unsaved(keeper, session))))
        return true;
    const Checkpoint *last = checkpoints_before(&session->checkpoints, session->present, false);
    if (session->broken)
        session->present = last ? last->trial : session->start;
    const bool beside = !path || keeper_would_overwrite(keeper, session);
    if ((beside || failure) && session->present <= keeper->saved_trial)
        return true;
    char name[PATH_BYTES];
    if (beside)
        find_free_name(name, path ? path : "rescued.mxof");
    if (failure)
        session_shed(session);
    if (!keeper_save(keeper, session, beside ? name : path, true, error))
        return false;
    if (beside || failure)
        snprintf(farewell->text, sizeof farewell->text, "trial %s is saved as %.300s%s",
                 numeral_grouped(keeper->saved_trial).text, beside ? name : path,
                 beside && path ? ", since the file of --save holds other work" : "");
    return true;
}
