/* Looks after the user's work on the screen: what is saved where, and what a key would lose. */
#ifndef MXOF_LIVE_SAVER_H
#define MXOF_LIVE_SAVER_H

#include "live/session.h"
#include "model/autosave.h"

/* The file of --save. */
typedef struct {
    const char *path; /* NULL for none */
    int trials;       /* of the model that is in it */
    bool abandoned;   /* that model is of a run which this one has left, by a restart or a change */
    Autosave autosave;
} SaveFile;

typedef struct {
    SaveFile file;
    int saved_trial; /* how much of this run is in some file */
    bool waived;     /* the user is leaving, and wants nothing more saved */
} Saver;

/* What to tell the user once the screen has closed. */
typedef struct {
    char text[sizeof((MxofError *)0)->message];
} ExitNote;

/* Whether so much is unsaved that losing it deserves a question. */
bool saver_has_much_unsaved(const Saver *saver, const Session *session);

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
