#include "screen/live/session.h"

#include <stdlib.h>

#include "base/must.h"
#include "scenario/model/model.h"

#define QUICK_REPLAY_COST 5e8

static void record(Session *session)
{
    System *system = session->system;
    if (system->trial <= session->recorded)
        return;
    series_record(&session->series, system, session->twin);
    timeline_record(&session->timeline, system, session->twin, &session->journal,
                    session->recorded);
    checkpoints_record(&session->checkpoints, system, session->twin, &session->journal);
    session->recorded = system->trial;
}

static void drop_moment(Session *session)
{
    system_free(session->system);
    system_free(session->twin);
    session->system = session->twin = NULL;
    journal_free(&session->journal);
    trace_free(&session->trace);
}

static System *restore(const Scenario *scenario, bool twin, const Text *saved, MxofError *error)
{
    const Setup setup = twin ? scenario_twin_setup(scenario) : scenario_setup(scenario);
    if (!saved)
        return system_new(&setup, scenario->seed, error);
    Archive archive = archive_reader(saved->bytes, saved->length, ARCHIVE_FORMAT);
    return system_restore(&setup, &archive, error);
}

/* Without a checkpoint, goes to the start. On failure the moment stays as it was. */
static bool load_moment(Session *session, const Checkpoint *checkpoint, MxofError *error)
{
    const Text *first = session->resumed.length ? &session->resumed : NULL;
    System *system =
        restore(session->scenario, false, checkpoint ? &checkpoint->system : first, error);
    System *twin =
        system && session->twinned
            ? restore(session->scenario, true, checkpoint ? &checkpoint->twin : NULL, error)
            : NULL;
    if (!system || (session->twinned && !twin)) {
        system_free(system);
        return false;
    }
    drop_moment(session);
    session->system = system;
    session->twin = twin;
    session->broken = false;
    if (checkpoint)
        journal_copy(&session->journal, &checkpoint->journal);
    else
        journal_init(&session->journal, max_int(MAX_BITS, system->pool.store.attributes));
    return true;
}

static bool begin_history(Session *session, MxofError *error)
{
    if (!load_moment(session, NULL, error))
        return false;
    checkpoints_restart(&session->checkpoints, session->system->epoch);
    series_free(&session->series);
    series_init(&session->series, session->system->epoch);
    series_fit(&session->series, session->system->task_count);
    session->timeline.count = 0;
    series_skip_to(&session->series, session->system);
    session->recorded = session->start - 1;
    record(session);
    return true;
}

static bool restart(Session *session, MxofError *error)
{
    tour_truncate(&session->tour, -1);
    checkpoints_truncate(&session->checkpoints, -1);
    text_free(&session->resumed);
    session->present = session->start = 0;
    return begin_history(session, error);
}

Session *session_new(const Scenario *scenario, bool twinned, MxofError *error)
{
    Session *session = must_alloc(1, sizeof *session);
    session->original = scenario;
    session->twinned = twinned;
    must(RESERVE(session->revisions, session->revision_capacity, 1));
    session->revisions[session->revision_count++] =
        (Revision){{scenario_borrow(scenario), .scripted = scenario->event_count},
                   -1,
                   .edit.kind = EDIT_NOTHING};
    must(session->revisions->version.scenario != NULL);
    if (session_follow(session, AFRESH, error))
        return session;
    session_free(session);
    return NULL;
}

Session *session_resume(const Scenario *scenario, System *system, MxofError *error)
{
    Session *session = session_new(scenario, false, error);
    if (!session)
        return NULL;
    Archive archive = archive_writer(&session->resumed);
    system_save(system, &archive);
    must(!archive.failed);
    session->present = session->start = system->trial;
    session->scenario->tour_count = 0;
    if (begin_history(session, error))
        return session;
    session_free(session);
    return NULL;
}

static bool is_at_present(const Session *session)
{
    return !session->broken && session_trial(session) == session->present;
}

bool session_save_present(Session *session, const char *path, int *trial, MxofError *error)
{
    *trial = session->present;
    if (is_at_present(session))
        return model_save(&(Model){session->scenario, session->system, NULL}, path, error);
    const Checkpoint *last = checkpoints_before(&session->checkpoints, session->present);
    *trial = last ? last->trial : session->start;
    if (!last && !session->resumed.length)
        return error_failure(error, "there is nothing sound to save");
    return model_save_state(session->scenario, last ? &last->system : &session->resumed, path,
                            error);
}

void session_shed(Session *session)
{
    system_free(session->twin);
    session->twin = NULL;
    series_free(&session->series);
    if (is_at_present(session))
        checkpoints_truncate(&session->checkpoints, -1);
    else if (session->broken)
        drop_moment(session);
}

double session_cost(const Session *session, int trials)
{
    double rules = 0;
    for (int task = 0; task < session->scenario->task_count; task++)
        rules += scenario_parameters(session->scenario, task).population;
    return rules * trials;
}

int session_quick_stop(const Session *session, int from, int trial)
{
    const Checkpoint *before = checkpoints_before(&session->checkpoints, trial);
    const int base = max_int(before ? before->trial : session->start, from <= trial ? from : 0);
    if (session_cost(session, trial - base) * (1 + session->twinned) <= QUICK_REPLAY_COST)
        return trial;
    const Checkpoint *stop = trial > from ? checkpoints_after(&session->checkpoints, from)
                                          : checkpoints_before(&session->checkpoints, from - 1);
    return stop ? stop->trial : trial > from ? trial : session->start;
}

static void leave_moment(Session *session)
{
    if (is_at_present(session))
        checkpoints_keep_present(&session->checkpoints, session->system, session->twin,
                                 &session->journal);
}

void session_free(Session *session)
{
    if (!session)
        return;
    text_free(&session->resumed);
    drop_moment(session);
    checkpoints_truncate(&session->checkpoints, -1);
    tour_truncate(&session->tour, -1);
    series_free(&session->series);
    while (session->revision_count)
        version_free(&session->revisions[--session->revision_count].version);
    free(session->revisions);
    free(session);
}

/* Never past the end of the epoch. */
static bool advance_both(Session *session, int trials, MxofError *error)
{
    System *system = session->system;
    system->workers = session->workers;
    if (session->twin)
        session->twin->workers = session->workers;
    if (session->broken)
        return error_failure(error, "Memory ran out. Go back with [ to a moment that is sound.");
    session->broken = !system_advance(system, trials, error) ||
                      (session->twin && !system_advance(session->twin, trials, error));
    if (session->broken)
        return false;
    session->present = max_int(session->present, system->trial);
    if (system->trial % system->epoch == 0)
        journal_update(&session->journal, system, session_lone_twin(session));
    if (system->trial % system->epoch == 0 || system->trial == session->scenario->trials)
        record(session);
    return true;
}

bool session_advance(Session *session, int trials, MxofError *error)
{
    const System *system = session->system;
    trials = min_int(trials, min_int(system->epoch - system->trial % system->epoch,
                                     session->scenario->trials - system->trial));
    return trials <= 0 || advance_both(session, trials, error);
}

bool session_approach(Session *session, int trial, MxofError *error)
{
    const int now = session_trial(session);
    if (now > trial)
        leave_moment(session);
    const Checkpoint *checkpoint = checkpoints_before(&session->checkpoints, trial);
    return (!session->broken && now <= trial && (!checkpoint || checkpoint->trial <= now)) ||
           load_moment(session, checkpoint, error);
}

bool session_trace(Session *session, int task, MxofError *error)
{
    if (session_trial(session) >= session->scenario->trials)
        return error_input(error, "The run has ended. Go back with [ to watch one of its trials.");
    if (task >= session->system->task_count ||
        system_task_phase(session->system, task) != TASK_LEARNING)
        return error_input(error, "That task is not learning at this moment.");
    if (system_task_rests(session->system, task))
        return error_input(error, "That task is solved, and rests in this epoch.");
    trace_begin(&session->trace, session->system, task);
    if (!session_advance(session, 1, error))
        return false;
    trace_end(&session->trace, session->system);
    return true;
}

bool session_finish_epoch(Session *session, int trial, MxofError *error)
{
    const int now = session_trial(session);
    return now >= trial || trial != round_up(now, session->system->epoch) ||
           advance_both(session, trial - now, error);
}

bool session_follow(Session *session, int from, MxofError *error)
{
    session->scenario = session_revision(session)->version.scenario;
    /* A change that is being undone may have been made just past the run's old end. */
    from = min_int(from, max_int(session->scenario->trials, session->start));
    const bool there = from != AFRESH && !session->broken && session_trial(session) == from;
    session->run++;
    /* Until they have followed, the old systems do not fit the scenario. */
    session->broken = true;
    if (from == AFRESH)
        return restart(session, error);

    const Setup setup = scenario_setup(session->scenario);
    const Setup twin_setup = scenario_twin_setup(session->scenario);
    if (from <= session->recorded)
        timeline_revise(&session->timeline, &setup, from);
    session->present = min_int(session->present, from);
    session->recorded = min_int(session->recorded, from);
    series_truncate(&session->series, from);
    series_fit(&session->series, session->scenario->task_count);
    checkpoints_truncate(&session->checkpoints, from);
    tour_truncate(&session->tour, from);
    if (!there || setup.task_count < session->system->task_count)
        return session_approach(session, min_int(from, session_trial(session)), error);
    session->broken = !system_follow(session->system, &setup, error) ||
                      (session->twin && !system_follow(session->twin, &twin_setup, error));
    return !session->broken;
}
