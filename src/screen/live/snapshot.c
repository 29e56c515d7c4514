#include "screen/live/snapshot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "learner/multitask/extensions/plateau.h"

enum { FIRST_HORIZON = 50000 };

static Standing standing_of(const System *system, int task)
{
    if (!system)
        return (Standing){0};
    const Score *score = &system->tasks[task]->score;
    return (Standing){score->solved_at, score->solved_in, score_mistakes(score),
                      score_mistakes(score) - score->mistakes_before};
}

static void view_task(TaskView *view, const Session *session, int index, bool with_rules)
{
    const System *system = session->system;
    const Task *task = system->tasks[index];
    const Learner *learner = &task->learner;
    *view = (TaskView){
        .phase = system_task_phase(system, index),
        .trials = task->score.trials,
        .own = standing_of(system, index),
        .twin = standing_of(session->twin, index),
        .balanced = score_balanced(&task->score),
        .concept_at = task->concept.first_at,
        .attributes = task->problem.attributes,
        .received = task->inbox.received,
        .one_class = task->score.one_class,
        .changed_at = task->score.changed_at,
        .raw_list = !learner->observed.renewed,
        .origins = must_alloc((size_t)learner->observed.count, sizeof *view->origins),
    };
    for (int i = 0; i < learner->observed.count; i++) {
        view->origins[i] = learner->features.notes[learner->observed.entries[i].fragment].origin;
        view->origins[i].trial += session->scenario->tasks[index].starts_at;
    }
    if (with_rules)
        system_rulebook(&view->book, system, index);
    if (with_rules && session->twin && session->twin->setup.shared_readout)
        rulebook_of(&view->twin_book, &session->twin->tasks[index]->learner);
    must(!view->book.failed && !view->twin_book.failed);
}

static int by_falling_size(const void *left, const void *right)
{
    const Arrow *a = left;
    const Arrow *b = right;
    const int order = compare_numbers(fabs(b->saved), fabs(a->saved));
    return order ? order : a->target != b->target ? a->target - b->target : a->source - b->source;
}

/* The task's arrows are the last so far, from `first` on. */
static void count_untaken(Snapshot *snapshot, const System *system, int task, int first)
{
    const Help *help = &snapshot->journal.help;
    TaskView *view = &snapshot->tasks[task];
    bool gave[SOURCES] = {false};
    for (int i = first; i < snapshot->arrows.count; i++)
        gave[snapshot->arrows.items[i].source == NO_TASK ? task
                                                         : snapshot->arrows.items[i].source] = true;
    for (int i = 0; task < help->task_count && i < help->accounts[task].loan_count; i++)
        gave[help->accounts[task].loans[i].giver] = true;
    view->untaken_hint = system_tested(system, SOURCE_HINT, task) && !gave[SOURCE_HINT];
    for (int source = 0; source < SOURCE_HINT; source++) {
        if (source == task || gave[source] || !system_tested(system, source, task))
            continue;
        view->untaken++;
        view->last_untaken = source;
    }
}

static void find_arrows(Snapshot *snapshot, const Session *session)
{
    const System *twin = session_lone_twin(session);
    Arrows *arrows = &snapshot->arrows;
    snapshot->measures_help = twin && !snapshot->setup.split;
    if (snapshot->trial % snapshot->epoch)
        help_note_beside(&snapshot->journal.help, session->system, twin);
    for (int task = 0; task < snapshot->task_count; task++) {
        const TaskView *view = &snapshot->tasks[task];
        const int first = arrows->count;
        help_share(arrows, &snapshot->journal.help, task,
                   snapshot->measures_help ? view_saving(view)
                                           : view->received > 0 && !snapshot->setup.split);
        count_untaken(snapshot, session->system, task, first);
    }
    if (arrows->count)
        qsort(arrows->items, (size_t)arrows->count, sizeof *arrows->items, by_falling_size);
}

/* Rules can learn any training rows by heart, so only held-out rows can show a task solved. */
static void assess(Snapshot *snapshot, const Session *session)
{
    Predictor predictor;
    snapshot->training.confusion = must_alloc(1, confusion_bytes(snapshot->task_count));
    snapshot->by_rules[0].confusion = must_alloc(1, confusion_bytes(snapshot->task_count));
    must(predictor_of_system(&predictor, session->system, NULL) &&
         assessment_make(&snapshot->training, &predictor, false, LIVE_ROWS, NULL));
    predictor_free(&predictor);
    for (int twin = 0; twin <= (session->twin != NULL); twin++) {
        series_assess(&snapshot->by_rules[twin], twin ? session->twin : session->system);
        for (int task = 0; task < snapshot->task_count; task++) {
            Standing *standing = twin ? &snapshot->tasks[task].twin : &snapshot->tasks[task].own;
            if (!snapshot->setup.split->test.count ||
                !assessment_shows_solved(&snapshot->by_rules[twin], task))
                standing->solved_at = standing->solved_in = 0;
        }
    }
}

Snapshot *snapshot_take(const Session *session, const Playback *playback, TaskSet books)
{
    const System *system = session->system;
    const Scenario *scenario = session->scenario;
    Snapshot *snapshot =
        must_alloc(1, sizeof *snapshot + (size_t)system->task_count * sizeof(TaskView));
    snapshot->playback = *playback;
    snapshot->scenario = scenario_borrow(scenario);
    snapshot->run = session->run;
    snapshot->trial = system->trial;
    snapshot->present = session->present;
    snapshot->epoch = system->epoch;
    snapshot->setup = system->setup;
    snapshot->concepts = system_has_concepts(system);
    snapshot->transfer = setup_transfer_at(&system->setup, system_epoch_start(system));
    snapshot->twinned = session->twinned;
    snapshot->altered =
        scenario->overridden || (session_revision(session)->off_script && !session->tour_told);
    snapshot->takes = session->takes;
    snapshot->scripted = session_revision(session)->version.scripted;
    snapshot->unsaved = sheet_is_unsaved(&playback->file, session);
    snapshot->task_count = system->task_count;
    for (int task = 0; task < system->task_count; task++)
        view_task(&snapshot->tasks[task], session, task, task_set_has(books, task));
    must(snapshot->scenario &&
         pool_init(&snapshot->pool, system->task_count, system->pool.store.attributes) &&
         system_fill_pool(system, &snapshot->pool));

    if (scenario->split)
        assess(snapshot, session);
    snapshot->still_improving = system_still_improving(system);
    journal_copy(&snapshot->journal, &session->journal);
    journal_sort(&snapshot->journal);
    find_arrows(snapshot, session);
    series_copy(&snapshot->series, &session->series);
    snapshot->timeline.count = session->timeline.count;
    memcpy(snapshot->timeline.items, session->timeline.items,
           (size_t)session->timeline.count * sizeof(TimelineEvent));
    trace_copy(&snapshot->trace, &session->trace);
    const bool aside =
        session_tour_is_over(session) && session->tour.reached != scenario->tour_count;
    snapshot->tour_step = aside ? -1 : session->tour.reached - 1;
    if (snapshot->tour_step >= 0)
        text_add(&snapshot->caption, text_string(&session->tour.captions[snapshot->tour_step]));
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot)
        return;
    for (int task = 0; task < snapshot->task_count; task++) {
        free(snapshot->tasks[task].origins);
        rulebook_free(&snapshot->tasks[task].book);
        rulebook_free(&snapshot->tasks[task].twin_book);
    }
    scenario_free(snapshot->scenario);
    pool_free(&snapshot->pool);
    journal_free(&snapshot->journal);
    free(snapshot->arrows.items);
    series_free(&snapshot->series);
    trace_free(&snapshot->trace);
    text_free(&snapshot->caption);
    free(snapshot->training.confusion);
    free(snapshot->by_rules[0].confusion);
    free(snapshot);
}

int snapshot_horizon(const Snapshot *snapshot)
{
    int64_t horizon = FIRST_HORIZON;
    while (horizon < snapshot->present)
        horizon *= 2;
    return snapshot->scenario->trials <= horizon * 3 / 2 ? snapshot->scenario->trials
                                                         : (int)horizon;
}
