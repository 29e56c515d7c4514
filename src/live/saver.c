#include "live/saver.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "model/model.h"

enum { MANY_TRIALS = 250000, PATH_BYTES = 4200 };
#define GREAT_COST 1e10

bool saver_has_much_unsaved(const Saver *saver, const Session *session)
{
    const int unsaved = session->present - saver->saved_trial;
    return unsaved >= MANY_TRIALS || session_cost(session, unsaved) >= GREAT_COST;
}

bool saver_would_overwrite(const Saver *saver, const Session *session)
{
    return saver->file.path && (saver->file.abandoned || saver->file.trials > session->present);
}

void saver_note_turn(Saver *saver, int trial)
{
    saver->file.abandoned |= saver->file.trials > trial;
    saver->saved_trial = min_int(saver->saved_trial, trial);
}

bool saver_save(Saver *saver, Session *session, const char *path, bool present, MxofError *error)
{
    int trial = present || session->broken ? 0 : session_trial(session);
    if (present || session->broken ? !session_save_present(session, path, &trial, error)
                                   : !model_save(session->scenario, session->system, path, error))
        return false;
    saver->saved_trial = trial;
    if (saver->file.path && file_is_same(path, saver->file.path)) {
        saver->file.trials = trial;
        saver->file.abandoned = false;
    }
    return true;
}

bool saver_autosave(Saver *saver, Session *session, MxofError *error)
{
    const double now = saver->file.path ? clock_now() : 0;
    if (!saver->file.path || now < saver->file.autosave.due || session->broken ||
        session->present == saver->file.trials || saver_would_overwrite(saver, session))
        return true;
    const bool ok = saver_save(saver, session, saver->file.path, true, error);
    autosave_done(&saver->file.autosave, now);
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

bool saver_finish(Saver *saver, Session *session, bool failure, ExitNote *note, MxofError *error)
{
    const char *path = saver->file.path;
    if (saver->waived || (!path && !(failure && saver_has_much_unsaved(saver, session))))
        return true;
    const Checkpoint *last = checkpoints_before(&session->checkpoints, session->present, false);
    if (session->broken)
        session->present = last ? last->trial : session->start;
    const bool beside = !path || saver_would_overwrite(saver, session);
    if ((beside || failure) && session->present <= saver->saved_trial)
        return true;
    char name[PATH_BYTES];
    if (beside)
        find_free_name(name, path ? path : "rescued.mxof");
    if (failure)
        session_shed(session);
    if (!saver_save(saver, session, beside ? name : path, true, error))
        return false;
    if (beside || failure)
        snprintf(note->text, sizeof note->text, "trial %s is saved as %.300s%s",
                 numeral_grouped(saver->saved_trial).text, beside ? name : path,
                 beside && path ? ", since the file of --save holds other work" : "");
    return true;
}
