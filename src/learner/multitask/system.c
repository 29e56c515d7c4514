#include "learner/multitask/system.h"

#include <limits.h>
#include <stdlib.h>

#include "learner/multitask/extensions/check.h"
#include "learner/multitask/extensions/nominees.h"
#include "learner/multitask/extensions/publish.h"
#include "learner/multitask/extensions/review.h"
#include "learner/multitask/layers.h"

#define RESTING_ACCURACY 0.997

static void task_free(Task *task)
{
    problem_free(&task->problem);
    learner_free(&task->learner);
    score_free(&task->score);
    inbox_free(&task->inbox);
    audition_free(&task->audition);
    concept_free(&task->concept);
    free(task);
}

static bool add_task(System *system, MxofError *error)
{
    const int index = system->task_count;
    Task *task = calloc(1, sizeof *task);
    if (!task)
        return error_memory(error);
    system->tasks[system->task_count++] = task;
    score_init(&task->score);
    const TaskSetup *setup = &system->setup.tasks[index];
    const TaskMoment start = {&system->setup, system->seed, index, 0};
    task->problem_since = task_state(start).changed_at;
    if (!task_problem(&task->problem, start, error))
        return false;
    if (!problem_check_constant(&task->problem, &task->score.one_class))
        return error_memory(error);
    /* How a file spells its classes must not change what is learned. */
    const Random random = system->setup.split
                              ? random_branch(random_stream(system->seed, "", "learner"),
                                              system->setup.apart ? 0 : (uint64_t)index)
                              : random_stream(system->seed, setup->problem.name, "learner");
    return (learner_init(&task->learner, setup->learner, &setup->parameters,
                         task->problem.attributes, random) &&
            audition_init(&task->audition, task->problem.attributes) &&
            concept_init(&task->concept, task->problem.attributes)) ||
           error_memory(error);
}

static int start_of(const System *system, int task)
{
    return system->setup.tasks[task].starts_at;
}

static bool joins_by_epoch_end(const System *system, int task)
{
    return start_of(system, task) < system_epoch_start(system) + system->epoch;
}

static TaskState state_of(const System *system, int task)
{
    return setup_task_at(&system->setup, task, system_epoch_start(system));
}

/* Until it has a concept, a task that does well enough shows its draft. */
static void publish_answer(Pool *pool, int index, const Task *task, const char *name)
{
    SharedList *list = &pool->lists[index];
    const Audition *audition = &task->audition;
    list->proven = audition->proven;
    list->first_at = task->concept.first_at;
    list->leaf = list->first_at ? concept_leaf(name) : 0;
    if (task->concept.id != NO_FRAGMENT)
        list->concept = store_import(&pool->store, &task->concept.store, task->concept.id);
    else if (list->proven && !literal_is_constant(audition->draft))
        list->draft =
            store_import(&pool->store, &audition->store, literal_fragment(audition->draft));
}

bool system_fill_pool(const System *system, Pool *pool)
{
    pool_clear(pool);
    pool->apart = system->setup.apart;
    for (int i = 0; i < system->task_count; i++) {
        const Learner *learner = &system->tasks[i]->learner;
        if (learner->kind == LEARNER_XOF && joins_by_epoch_end(system, i))
            pool_publish(pool, i, &learner->features.store, &learner->observed);
        publish_answer(pool, i, system->tasks[i], setup_task_name(&system->setup, i));
    }
    const TransferRule rule = setup_rule_at(&system->setup, system_epoch_start(system));
    return (!rule.lists || !system->has_library || pool_nominate_parts(pool)) && pool_link(pool);
}

static bool rebuild_pool(System *system, MxofError *error)
{
    const bool layered = system->trial % system->epoch == 0 &&
                         setup_transfer_at(&system->setup, system->trial - 1) != TRANSFER_OFF;
    for (int i = 0; layered && i < system->task_count; i++)
        if (system->tasks[i]->learner.kind == LEARNER_XCSCFC &&
            system_task_phase(system, i) == TASK_LEARNING)
            layers_hand_up(system->tasks, system->task_count, i);
    system->givers = (TaskSet){{0}};
    for (int i = 0; i < system->task_count; i++)
        if (!system->setup.tasks[i].silent && !state_of(system, i).retired)
            task_set_add(&system->givers, i);
    return system_fill_pool(system, &system->pool) || error_memory(error);
}

bool system_follow(System *system, const Setup *setup, MxofError *error)
{
    system->setup = *setup;
    while (system->task_count > 0 && system->tasks[system->task_count - 1]->learner.trials == 0)
        task_free(system->tasks[--system->task_count]);
    while (system->task_count < system->setup.task_count)
        if (!add_task(system, error))
            return false;
    int widest = 0;
    for (int i = 0; i < system->task_count; i++)
        widest = max_int(widest, system->tasks[i]->problem.attributes);
    pool_free(&system->pool);
    return pool_init(&system->pool, system->task_count, widest) ? rebuild_pool(system, error)
                                                                : error_memory(error);
}

System *system_new(const Setup *setup, int64_t seed, MxofError *error)
{
    System *system = calloc(1, sizeof *system);
    if (!system) {
        error_memory(error);
        return NULL;
    }
    system->seed = seed;
    system->epoch = setup->epoch;
    if (system_follow(system, setup, error))
        return system;
    system_free(system);
    return NULL;
}

void system_free(System *system)
{
    if (!system)
        return;
    for (int i = 0; i < system->task_count; i++)
        task_free(system->tasks[i]);
    pool_free(&system->pool);
    library_free(&system->library);
    free(system);
}

TaskPhase system_task_phase(const System *system, int task)
{
    if (state_of(system, task).retired)
        return TASK_RETIRED;
    return system->trial < start_of(system, task) ? TASK_WAITING : TASK_LEARNING;
}

bool system_all_solved(const System *system)
{
    for (int i = 0; i < system->task_count; i++)
        if (!system->tasks[i]->score.solved_at && system_task_phase(system, i) != TASK_RETIRED)
            return false;
    return true;
}

static void open_inbox(System *system, int index)
{
    const Setup *setup = &system->setup;
    Task *task = system->tasks[index];
    const int start = system_epoch_start(system);
    const bool on =
        task->learner.kind == LEARNER_XOF && setup_transfer_at(setup, start) != TRANSFER_OFF;
    const Access access = {on ? setup_rule_at(setup, start) : off_rule, system->givers,
                           setup->tasks[index].refused, &task->audition};
    inbox_open(&task->inbox, &system->pool, index, &task->learner.breeding, access);
}

/* A solved task asks for nothing, and is offered nothing. */
static void begin_epoch(System *system, int index)
{
    Task *task = system->tasks[index];
    learner_begin_epoch(&task->learner);
    open_inbox(system, index);
    const int start = system_epoch_start(system);
    const bool cut_off = setup_transfer_at(&system->setup, start) == TRANSFER_OFF &&
                         setup_transfer_at(&system->setup, start - system->epoch) != TRANSFER_OFF;
    audition_expire(&task->audition,
                    task_is_content(task) || cut_off ? INT_MAX : task->learner.trials);
    inbox_connect(&task->inbox);
}

/* Takes up a new problem, if an event has brought one by the trial that is to come. */
static void follow_problem(System *system, int index, int trials)
{
    Task *task = system->tasks[index];
    const TaskMoment moment = {&system->setup, system->seed, index, trials + 1};
    if (task_state(moment).changed_at == task->problem_since)
        return;
    MxofError error;
    Problem problem;
    task->failed |= !task_problem(&problem, moment, &error) ||
                    !problem_check_constant(&problem, &task->score.one_class);
    problem.branch = task->problem.branch;
    problem.branched_at = task->problem.branched_at;
    problem_free(task->failed ? &problem : &task->problem);
    if (!task->failed)
        task->problem = problem;
    task->problem_since = task_state(moment).changed_at;
}

bool system_task_rests(const System *system, int index)
{
    const Task *task = system->tasks[index];
    const int rest = task->learner.parameters.rest;
    return rest > 1 && task->score.solved_in && !task->problem.few.count &&
           task->learner.position >= task->learner.batch_length &&
           system->trial / system->epoch % rest != 0 &&
           score_balanced(&task->score) >= RESTING_ACCURACY;
}

/* A batch never crosses an epoch's end. */
void system_prepare_task(System *system, int index)
{
    Task *task = system->tasks[index];
    Learner *learner = &task->learner;
    if (learner->position < learner->batch_length)
        return;
    const int trial = start_of(system, index) + learner->trials;
    if (trial % system->epoch == 0 || learner->trials == 0) {
        follow_problem(system, index, learner->trials);
        begin_epoch(system, index);
    }
    const Batch batch = problem_draw(&task->problem, trial, state_of(system, index).noise);
    learner_begin_batch(learner, batch, min_int(BATCH_SIZE, system->epoch - trial % system->epoch));
}

bool system_has_concepts(const System *system)
{
    const TransferRule rule = setup_rule_at(&system->setup, system_epoch_start(system));
    return !system->setup.split && (system->setup.concepts == CONCEPTS_ON ||
                                    (system->task_count > 1 && (rule.answers || rule.shapes)));
}

static bool changes_now(const System *system, int task)
{
    if (system->setup.event_count == 0 || system->trial % system->epoch != 0 ||
        system->trial <= start_of(system, task))
        return false;
    const TaskState now = state_of(system, task);
    return now.changed_at == system->trial ||
           now.noise != setup_task_at(&system->setup, task, system->trial - system->epoch).noise;
}

static void run_task(void *context, int index)
{
    System *system = context;
    Task *task = system->tasks[index];
    Learner *learner = &task->learner;
    if (state_of(system, index).retired) {
        task->inbox.arrival_count = 0;
        return;
    }
    if (changes_now(system, index))
        score_note_change(&task->score);
    const int goal = system->goal - start_of(system, index);
    while (learner->trials < goal && !task->failed) {
        if (system_task_rests(system, index)) {
            task->inbox.arrival_count = 0;
            task->failed = !score_skip(&task->score, goal - learner->trials);
            learner->trials = goal;
            break;
        }
        system_prepare_task(system, index);
        task->failed = !score_record(&task->score, learner_trial(learner)) ||
                       learner_failed(learner) || task->inbox.failed || task->failed;
    }
    if (system->goal % system->epoch != 0 || task->failed)
        return;
    learner_end_epoch(learner);
    if (learner->kind != LEARNER_XOF || system->setup.split || learner->trials == 0)
        return;
    const int start = system_epoch_start(system);
    const Outlook outlook = {{&system->setup, system->seed, index, learner->trials},
                             &system->pool,
                             system->givers,
                             setup_rule_at(&system->setup, start),
                             setup_transfer_at(&system->setup, start) != TRANSFER_OFF};
    task->failed = !task_review(task, outlook, system_has_concepts(system));
}

bool system_advance(System *system, int trials, MxofError *error)
{
    if (trials > MAX_TRIALS - system->trial)
        return error_input(error, "more trials than the limit of %d", MAX_TRIALS);
    for (int i = 0; i < system->task_count; i++)
        if (system->tasks[i]->problem.kind == PROBLEM_CALLBACK &&
            !system->tasks[i]->problem.callback)
            return error_input(error, "the task '%s' cannot go on without the program that fed it",
                               setup_task_name(&system->setup, i));
    for (const int end = system->trial + trials; system->trial < end;) {
        system->goal = min_int(end, system_epoch_start(system) + system->epoch);
        Library *library = system_has_concepts(system) ? &system->library : NULL;
        workers_run(system->workers, system->task_count, run_task, system);
        system->trial = system->goal;
        system->has_library |= library && system->trial % system->epoch == 0;
        for (int i = 0; i < system->task_count; i++)
            if (system->tasks[i]->failed)
                return error_memory(error);
        if (system->trial % system->epoch == 0 &&
            !(concepts_publish(system->tasks, &system->setup, system->trial, library) &&
              rebuild_pool(system, error)))
            return error_memory(error);
    }
    return true;
}

void system_rulebook(RuleBook *book, const System *system, int task)
{
    const Concept *concept = &system->tasks[task]->concept;
    const Audition *audition = &system->tasks[task]->audition;
    rulebook_of(book, &system->tasks[task]->learner);
    if (concept->id != NO_FRAGMENT && !book->failed) {
        book->concept = store_import(&book->store, &concept->store, concept->id);
    } else if (!literal_is_constant(audition->draft) && !book->failed) {
        const Literal draft = store_import_literal(&book->store, &audition->store, audition->draft);
        book->concept = draft == NO_LITERAL ? 0 : store_define(&book->store, "", draft);
    }
    book->failed |= book->store.failed;
}

void system_branch(System *system, uint64_t branch)
{
    for (int i = 0; i < system->task_count; i++) {
        Task *task = system->tasks[i];
        task->learner.random = random_branch(task->learner.random, branch);
        task->problem.branch = hash_add(task->problem.branch, branch);
        task->problem.branched_at = system->trial;
    }
}

/* Format 3 had a second audition, of ready-made tests. Those that it offered stay on offer. */
static void read_phrasing(Task *task, int index, Archive *archive)
{
    Audition *own = &task->audition;
    Audition old;
    if (archive_allocated(archive, audition_init(&old, task->problem.attributes)))
        audition_archive(&old, archive);
    for (int i = 0; i < old.winner_count && own->winner_count < MAX_WINNERS && !archive->failed;
         i++) {
        Winner winner = old.winners[i];
        winner.fragment = store_import(&own->store, &old.store, winner.fragment);
        winner.original = NO_FRAGMENT;
        winner.source = index;
        winner.reason.kind = CANDIDATE_BUILT;
        if (archive_allocated(archive, winner.fragment != NO_FRAGMENT))
            own->winners[own->winner_count++] = winner;
    }
    audition_free(&old);
}

static void archive_tasks(System *system, Archive *archive)
{
    int count = system->task_count;
    archive_int(archive, &system->trial, 0, MAX_TRIALS);
    archive_int(archive, &count, 1, MAX_TASKS);
    /* Tasks that have yet to start have no state, so the setup may have more or fewer. */
    for (int i = 0; i < count && !archive->failed; i++) {
        bool started = !archive_reading(archive) && system->tasks[i]->learner.trials > 0;
        archive_bool(archive, &started);
        if (!started || !archive_require(archive, i < system->task_count))
            continue;
        Task *task = system->tasks[i];
        uint64_t received = (uint64_t)task->inbox.received;
        archive_u64(archive, &received);
        task->inbox.received =
            archive_require(archive, received < INT64_MAX / 2) ? (int64_t)received : 0;
        archive_int(archive, &task->layer_width, 0, MAX_ATTRIBUTES);
        learner_archive(&task->learner, archive);
        score_archive(&task->score, archive);
        if (archive->format >= 2)
            concept_archive(&task->concept, archive);
        if (archive->format >= 3)
            audition_archive(&task->audition, archive);
        if (archive->format == 3)
            read_phrasing(task, i, archive);
    }
    if (archive->format >= 4) {
        archive_bool(archive, &system->has_library);
        library_archive(&system->library, archive);
    }
}

void system_save(System *system, Archive *out)
{
    uint64_t seed = (uint64_t)system->seed;
    archive_u64(out, &seed);
    archive_tasks(system, out);
}

/* Checks that the task stands where the system does, and redraws what an archive leaves out. */
static bool resume_task(System *system, int index)
{
    Task *task = system->tasks[index];
    Learner *learner = &task->learner;
    if (learner->trials != task->score.trials)
        return false;
    if (state_of(system, index).retired)
        return true;
    if (learner->trials != max_int(0, system->trial - start_of(system, index)) ||
        learner->batch_length - learner->position > system->epoch - system->trial % system->epoch)
        return false;
    follow_problem(system, index, learner->trials);
    if (learner->trials > 0) {
        open_inbox(system, index);
        inbox_connect(&task->inbox);
    }
    if (learner->position < learner->batch_length)
        learner_resume_batch(learner,
                             problem_draw(&task->problem, system->trial - learner->position,
                                          state_of(system, index).noise));
    return true;
}

System *system_restore(const Setup *setup, Archive *in, MxofError *error)
{
    uint64_t seed = 0;
    archive_u64(in, &seed);
    System *system = system_new(setup, (int64_t)seed, error);
    if (!system)
        return NULL;
    archive_tasks(system, in);
    archive_allocated(in, in->failed || rebuild_pool(system, error));
    for (int i = 0; i < system->task_count && !in->failed; i++)
        if (archive_require(in, resume_task(system, i)))
            archive_allocated(in, !system->tasks[i]->inbox.failed && !system->tasks[i]->failed);
    if (!in->failed)
        return system;
    if (in->out_of_memory)
        error_memory(error);
    else
        error_input(error, "the saved state is damaged");
    system_free(system);
    return NULL;
}
