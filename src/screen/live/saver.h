/* Looks after the user's work on the screen: what is saved where, and what a key would lose. */
#ifndef MXOF_SCREEN_LIVE_SAVER_H
#define MXOF_SCREEN_LIVE_SAVER_H

#include "scenario/model/save_file.h"
#include "screen/live/session.h"

typedef struct {
    SaveFile file;   /* of --save */
    int file_trials; /* of this run's model in that file */
    bool abandoned; /* that model is of a course which the run has left, by a restart or a change */
    int saved_trial; /* how much of this run is in some file */
    bool waived;     /* the user is leaving, and wants nothing more saved */
} Saver;

/* What to tell the user once the screen has closed. */
typedef struct {
    char text[sizeof((MxofError *)0)->message];
} ExitNote;

/* The trials after that one which are in no file, if they are enough to ask about; else 0. */
int saver_at_stake(const Saver *saver, const Session *session, int trial);

/* Whether writing the file of --save would lose work that is in it. */
bool saver_would_overwrite(const Saver *saver, const Session *session);

/* The run has taken another course from a trial on. */
void saver_note_turn(Saver *saver, int trial);

/* Saves the moment that is showing, or else the present. */
bool saver_save(Saver *saver, Session *session, const char *path, bool present, MxofError *error);

/* Writes the file of --save if it is time to, and nothing in it would be lost. */
bool saver_autosave(Saver *saver, Session *session, MxofError *error);

/*
 * Saves on the way out, when nobody can be asked. What may not replace the file of --save goes
 * beside it. After a `failure`, a long run is saved even without that flag.
 */
bool saver_finish(Saver *saver, Session *session, bool failure, ExitNote *note, MxofError *error);

#endif
