#include "screen/live/revise.h"

#include "base/must.h"

static Revision successor(const Session *session, const Revision *base)
{
    Revision next = *base;
    next.previous = (int)(base - session->revisions);
    next.edit = (Edit){.kind = EDIT_NOTHING};
    next.trial = round_up(session_trial(session), session->system->epoch);
    next.changed = true;
    return next;
}

/* A step that opens the sheet asks for a change, and the steps after it expect one. */
static bool is_invited(const Session *session)
{
    return session->tour.reached > 0 &&
           session->scenario->tour[session->tour.reached - 1].open == OPEN_WHAT_IF;
}

bool revision_of_edit(Revision *next, const Session *session, Edit edit, bool again,
                      MxofError *error)
{
    const Revision *last = session_revision(session);
    again &= last->edit.kind == edit.kind && last->edit.index == edit.index;
    const Revision *base = again ? &session->revisions[last->previous] : last;
    *next = successor(session, base);
    next->edit = (Edit){edit.kind, edit.index, NULL};
    next->trial = again ? last->trial : next->trial;
    next->work = edit.kind == EDIT_NOTHING ? base->work : session->revision_count;
    next->off_script = again ? last->off_script : base->off_script || !is_invited(session);
    if (next->trial >= MAX_TRIALS)
        return error_input(error, "The run is at the limit of its length.");
    EditFault fault;
    if (version_edit(&next->version, &base->version, edit, next->trial,
                     (session->original->trials + 1) / 2, &fault))
        return true;
    *error = fault.error;
    return false;
}

bool revision_of_restart(Revision *next, const Session *session, int64_t seed, MxofError *error)
{
    if (!revision_of_edit(next, session, (Edit){.kind = EDIT_NOTHING}, false, error))
        return false;
    next->version.scenario->seed = seed;
    next->off_script = session_revision(session)->off_script || seed != session->scenario->seed;
    return true;
}

Revision revision_of_file(const Session *session, Scenario *scenario)
{
    Revision next = successor(session, session_revision(session));
    next.version = (Version){scenario, AFRESH, scenario->event_count, .loaded = true};
    next.changed = next.off_script = false;
    next.work = 0;
    return next;
}

bool revision_commit(Session *session, Revision next, MxofError *error)
{
    const int tour_length = session->scenario->tour_count;
    if (next.version.from != AFRESH && !session_finish_epoch(session, next.version.from, error)) {
        version_free(&next.version);
        return false;
    }
    session->tour_told =
        !next.version.loaded &&
        (session->tour_told || (tour_length && session->tour.shown == tour_length));
    session->takes += next.version.from == AFRESH && next.previous == session->revision;
    must(RESERVE(session->revisions, session->revision_capacity, session->revision_count + 1));
    session->revisions[session->revision = session->revision_count++] = next;
    return session_follow(session, next.version.from, error);
}

bool revision_undo(Session *session, MxofError *error)
{
    const Revision *undone = session_revision(session);
    session->revision = undone->previous;
    session->takes++;
    return session_follow(session, undone->version.from, error);
}
