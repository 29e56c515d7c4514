/* A session's way from one version of its scenario to the next, and back. */
#ifndef MXOF_SCREEN_LIVE_REVISE_H
#define MXOF_SCREEN_LIVE_REVISE_H

#include "screen/live/session.h"

/* Each of these prepares a revision and changes nothing. It is then to be committed or freed. */

/* At the end of this epoch, or with `again` in place of the last edit, which was of the same cell.
 */
bool revision_of_edit(Revision *next, const Session *session, Edit edit, bool again,
                      MxofError *error);

/* From trial 0, with the user's changes as its opening settings. */
bool revision_of_restart(Revision *next, const Session *session, int64_t seed, MxofError *error);

/* Takes the scenario over. */
Revision revision_of_file(const Session *session, Scenario *scenario);

/* Both discard what came after the two versions part, and may leave the session before that. */
bool revision_commit(Session *session, Revision next, MxofError *error);
bool revision_undo(Session *session, MxofError *error);

#endif
