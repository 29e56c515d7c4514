#include "screen/live/saver.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/number.h"
#include "scenario/model/model.h"

enum { MANY_TRIALS = 250000 };
#define GREAT_COST 1e10

int saver_at_stake(const Saver *saver, const Session *session, int trial)
{
    const int unsaved = session->present - max_int(saver->saved_trial, trial);
    return unsaved >= MANY_TRIALS || session_cost(session, unsaved) >= GREAT_COST ? unsaved : 0;
}

bool saver_would_overwrite(const Saver *saver, const Session *session)
{
    return *saver->file.path && (saver->abandoned || saver->file_trials > session->present);
}

void saver_note_turn(Saver *saver, int trial)
{
    saver->abandoned |= saver->file_trials > trial;
    saver->saved_trial = min_int(saver->saved_trial, trial);
}

bool saver_save(Saver *saver, Session *session, const char *path, bool present, MxofError *error)
{
    const double began = clock_now();
    if (path == saver->file.path)
        save_file_make_way(&saver->file);
    int trial = present || session->broken ? 0 : session_trial(session);
    const bool ok =
        present || session->broken
            ? session_save_present(session, path, &trial, error)
            : model_save(&(Model){session->scenario, session->system, NULL}, path, error);
    const bool own = file_is_same_place(path, saver->file.path);
    if (own)
        save_file_note_save(&saver->file, began);
    if (ok)
        saver->saved_trial = trial;
    if (ok && own) {
        saver->file_trials = trial;
        saver->abandoned = false;
    }
    return ok;
}

bool saver_autosave(Saver *saver, Session *session, MxofError *error)
{
    return !*saver->file.path || clock_now() < saver->file.due || session->broken ||
           session->present == saver->file_trials || saver_would_overwrite(saver, session) ||
           saver_save(saver, session, saver->file.path, true, error);
}

bool saver_finish(Saver *saver, Session *session, bool failure, ExitNote *note, MxofError *error)
{
    const bool named = *saver->file.path;
    if (saver->waived || (!named && !(failure && saver_at_stake(saver, session, 0))))
        return true;
    const Checkpoint *last = checkpoints_before(&session->checkpoints, session->present);
    if (session->broken)
        session->present = last ? last->trial : session->start;
    bool beside = !named || saver_would_overwrite(saver, session);
    if ((beside || failure) && session->present <= saver->saved_trial)
        return true;
    if (!named)
        saver->file = save_file_claim("rescued.mxof", 0);
    if (beside)
        save_file_step_aside(&saver->file);
    beside |= save_file_make_way(&saver->file);
    if (failure)
        session_shed(session);
    if (!saver_save(saver, session, saver->file.path, true, error))
        return false;
    if (beside || failure)
        snprintf(note->text, sizeof note->text, "trial %s is saved as %.300s%s",
                 numeral_grouped(saver->saved_trial).text, saver->file.path,
                 beside && named ? ", since the file of --save holds other work" : "");
    return true;
}
