#include "live/session.h"

#include <stdlib.h>

#include "base/must.h"
#include "multitask/model.h"

static void record(Session *session)
{
    System *system = session->system;
    if (system->trial <= session->recorded)
        return;
    series_record(&session->series, system, session->twin);
    milestones_record(&session->milestones, system, session->twin, &session->journal,
                      session->recorded);
    checkpoints_record(&session->checkpoints, system, session->twin, &session->journal);
    session->recorded = system->trial;
}

static void drop_moment(Session *session)
{
    mxof_system_free(session->system);
    mxof_system_free(session->twin);
    session->system = session->twin = NULL;
    journal_free(&session->journal);
    trace_free(&session->trace);
}

static System *restore(const Scenario *scenario, const Text *saved, MxofError *error)
{
    if (!saved)
        return mxof_system_new(scenario, scenario->seed, error);
    Archive archive = archive_reader(saved->bytes, saved->length);
    return system_restore(scenario, &archive, error);
}

/* Without a checkpoint, goes to the start. On failure the moment stays as it was. */
static bool load_moment(Session *session, const Checkpoint *checkpoint, MxofError *error)
{
    const Text *first = session->resumed.length ? &session->resumed : NULL;
    System *system = restore(session->scenario, checkpoint ? &checkpoint->system : first, error);
    System *twin =
        system && session->twinned
            ? restore(session->twin_scenario, checkpoint ? &checkpoint->twin : NULL, error)
            : NULL;
    if (!system || (session->twinned && !twin)) {
        mxof_system_free(system);
        return false;
    }
    drop_moment(session);
    session->system = system;
    session->twin = twin;
    if (checkpoint)
        journal_copy(&session->journal, &checkpoint->journal);
    else
        journal_init(&session->journal, max_int(MAX_BITS, system->pool.store.attributes));
    return true;
}

static void derive_twin_scenario(Session *session)
{
    *session->twin_scenario = *session->scenario;
    session->twin_scenario->arena = (Arena){0};
    scenario_fix_transfer(session->twin_scenario, TRANSFER_OFF);
    if (session->scenario->twin != TWIN_ALONE)
        scenario_fix_learner(session->twin_scenario, (LearnerKind)session->scenario->twin);
}

static bool begin_history(Session *session, MxofError *error)
{
    if (!load_moment(session, NULL, error))
        return false;
    checkpoints_truncate(&session->checkpoints, -1);
    checkpoints_init(&session->checkpoints, session->system->epoch);
    series_free(&session->series);
    series_init(&session->series, session->system->epoch);
    series_fit(&session->series, session->system->task_count);
    session->milestones.count = 0;
    series_skip_to(&session->series, session->system);
    session->recorded = session->start - 1;
    record(session);
    return true;
}

bool session_restart(Session *session, int64_t seed, MxofError *error)
{
    /* The arena stays, since snapshots may still point to the text of added tasks. */
    const Arena arena = session->scenario->arena;
    *session->scenario = *session->original;
    session->scenario->arena = arena;
    session->scenario->release = NULL;
    session->scenario->seed = seed;
    derive_twin_scenario(session);
    tour_truncate(&session->tour, -1);
    text_free(&session->resumed);
    session->present = session->start = 0;
    return begin_history(session, error);
}

Session *session_new(const Scenario *scenario, bool twinned, MxofError *error)
{
    Session *session = must_alloc(1, sizeof *session);
    session->original = scenario;
    session->scenario = scenario_borrow(scenario);
    session->twin_scenario = scenario_borrow(scenario);
    session->twinned = twinned;
    must(session->scenario && session->twin_scenario);
    if (session_restart(session, scenario->seed, error))
        return session;
    session_free(session);
    return NULL;
}

Session *session_resume(System *system, MxofError *error)
{
    Session *session = session_new(system->scenario, false, error);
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

bool session_save_present(Session *session, const char *path, MxofError *error)
{
    bool ok = session_approach(session, session->present, error);
    while (ok && session_trial(session) < session->present)
        ok = session_advance(session, session->present - session_trial(session), error);
    return ok && model_save(session->system, path, error);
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
    mxof_scenario_free(session->scenario);
    mxof_scenario_free(session->twin_scenario);
    free(session);
}

/* Never past the end of the epoch. */
static bool advance_both(Session *session, int trials, MxofError *error)
{
    System *system = session->system;
    system->workers = session->workers;
    if (session->twin)
        session->twin->workers = session->workers;
    if (!mxof_system_advance(system, trials, error) ||
        (session->twin && !mxof_system_advance(session->twin, trials, error)))
        return false;
    session->present = max_int(session->present, system->trial);
    if (system->trial % system->epoch == 0)
        journal_update(&session->journal, system);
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
    const Checkpoint *checkpoint = checkpoints_before(&session->checkpoints, trial);
    const int now = session_trial(session);
    return (now <= trial && (!checkpoint || checkpoint->trial <= now)) ||
           load_moment(session, checkpoint, error);
}

bool session_set_twin(Session *session, bool twinned, MxofError *error)
{
    if (twinned == session->twinned)
        return true;
    if (twinned && session->resumed.length)
        return error_input(error, "A resumed run has no twin. Press r to start afresh.");
    session->twinned = twinned;
    mxof_system_free(session->twin);
    session->twin = NULL;
    return !twinned || begin_history(session, error);
}

bool session_trace(Session *session, int task, MxofError *error)
{
    if (session_trial(session) >= session->scenario->trials)
        return error_input(error, "The run has ended. Go back with [ to watch one of its trials.");
    if (task >= session->system->task_count ||
        system_task_phase(session->system, task) != TASK_LEARNING)
        return error_input(error, "That task is not learning at this moment.");
    trace_begin(&session->trace, session->system, task);
    if (!session_advance(session, 1, error))
        return false;
    trace_end(&session->trace, session->system);
    return true;
}

/* The user's events come after the original's, in order of time. */
static void drop_later_changes(Scenario *scenario, const Scenario *original, int trial)
{
    while (scenario->event_count > original->event_count &&
           scenario->events[scenario->event_count - 1].at > trial)
        scenario->task_count -= scenario->events[--scenario->event_count].kind == EVENT_ADD;
}

static bool add_change(Scenario *scenario, Event *event, const TaskSpec *task, MxofError *error)
{
    if (event->kind == EVENT_ADD) {
        TaskSpec added = *task;
        added.starts_at = event->at;
        added.formula = task->formula ? arena_text(&scenario->arena, task->formula) : NULL;
        added.name = task->name ? arena_text(&scenario->arena, task->name) : NULL;
        event->task = scenario->task_count;
        if (!scenario_add_task(scenario, added, error) || !scenario_check_size(scenario, error))
            return false;
    }
    if (event->task >= scenario->task_count)
        return error_input(error, "That task has not been added yet at this moment.");
    return scenario_add_event(scenario, *event, error);
}

static bool edit_scenario(Session *session, Event *event, const TaskSpec *task, MxofError *error)
{
    Scenario *scenario = session->scenario;
    Scenario *before = must_copy(scenario, 1, sizeof *scenario);
    drop_later_changes(scenario, session->original, event->at);
    const bool ok = add_change(scenario, event, task, error);
    before->arena = scenario->arena;
    const int room = event->kind == EVENT_RETIRE ? 0 : (session->original->trials + 1) / 2;
    if (ok)
        scenario->trials = max_int(scenario->trials, min_int(MAX_TRIALS, event->at + room));
    else
        *scenario = *before;
    free(before);
    return ok;
}

bool session_change(Session *session, Event event, const TaskSpec *task, MxofError *error)
{
    const int now = session_trial(session);
    event.at = round_up(now, session->system->epoch);
    if (event.at >= MAX_TRIALS)
        return error_input(error, "The run is at the limit of its length.");
    /* Finish the epoch under the old scenario, so that a refused change leaves no trace. */
    if (event.at > now && event.at <= session->scenario->trials &&
        !advance_both(session, event.at - now, error))
        return false;
    if (!edit_scenario(session, &event, task, error))
        return false;
    if (session_trial(session) < event.at && !advance_both(session, event.at - now, error))
        return false;

    derive_twin_scenario(session);
    session->present = session->recorded = event.at;
    series_truncate(&session->series, event.at);
    series_fit(&session->series, session->scenario->task_count);
    checkpoints_truncate(&session->checkpoints, event.at);
    tour_truncate(&session->tour, event.at);
    milestones_truncate(&session->milestones, event.at);
    milestones_add_event(&session->milestones, session->system, &event);
    return system_follow_scenario(session->system, error) &&
           (!session->twin || system_follow_scenario(session->twin, error));
}
