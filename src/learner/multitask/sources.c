#include "learner/multitask/sources.h"

#include <stdlib.h>

#include "learner/fragment/formula.h"

/* With many sources, each puts forward only its best CFs. */
enum { LISTED_IN_ALL = 512, PARTS_IN_ALL = 512, LEAST_EACH = 4 };

/* Of the best in its list. The rest have mostly ridden along in good rules. */
#define LEAST_FITNESS_SHARE 0.3F

typedef struct {
    const Inbox *inbox;
    TransferRule rule;
    const TeacherSet *teachers; /* may be NULL */
    FragmentStore hints;
    Candidate *items;
    int count, capacity;
    bool failed;
} Gathering;

/* One with few examples cannot tell, since it is scored on inputs that are kept from it. */
static bool is_content(const Task *task)
{
    return !task->problem.few.count && score_is_solved(&task->score);
}

static bool is_aided(Asker asker)
{
    return !asker.setup->tasks[asker.index].unaided;
}

/* The latest come first. Returns how many there are. */
static int list_hints(Asker asker, const char *formulas[MAX_HINTS])
{
    const Setup *setup = asker.setup;
    int count = 0;
    for (int i = setup->event_count - 1; i >= 0 && count < MAX_HINTS; i--)
        if (setup->events[i].kind == EVENT_HINT && setup->events[i].task == asker.index &&
            setup->events[i].at <= asker.epoch_start)
            formulas[count++] = setup->events[i].formula;
    for (int i = 0; i < setup->tasks[asker.index].hints.count && count < MAX_HINTS; i++)
        formulas[count++] = setup->tasks[asker.index].hints.words[i];
    return is_aided(asker) ? count : 0;
}

static const TeacherSet *teachers_of(Asker asker)
{
    return is_aided(asker) ? asker.setup->teacher_set : NULL;
}

bool sources_wanted(Asker asker)
{
    const Task *task = asker.task;
    if (!task->inbox.access.audition || is_content(task))
        return false;
    const TransferRule rule = setup_rule_at(asker.setup, asker.epoch_start);
    const char *hints[MAX_HINTS];
    return ((rule.lists || rule.answers || rule.shapes) && task->inbox.source_count > 0) ||
           teachers_of(asker) || list_hints(asker, hints) > 0;
}

static void add(Gathering *gathering, Candidate candidate)
{
    const Inbox *inbox = gathering->inbox;
    const bool readable = candidate.store == &inbox->pool->store
                              ? inbox_can_read(inbox, candidate.fragment)
                              : store_last_attribute(candidate.store, candidate.fragment) <
                                    inbox->breeding->features->store.attributes;
    if (!readable && candidate.kind != CANDIDATE_SHAPE)
        return;
    gathering->failed |= !RESERVE(gathering->items, gathering->capacity, gathering->count + 1);
    if (!gathering->failed)
        gathering->items[gathering->count++] = candidate;
}

/* The largest come first. A concept within it is put forward by its own task. */
static void add_parts(Gathering *gathering, Candidate whole, int *allowed)
{
    const int arity = whole.store->fragments[whole.fragment].arity;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i<arity && * allowed> 0; i++) {
            Candidate part = whole;
            part.fragment = literal_fragment(store_operands(whole.store, whole.fragment)[i]);
            if (store_is_leaf(part.store, part.fragment))
                continue;
            *allowed -= pass == 0;
            if (pass == 0)
                add(gathering, part);
            else
                add_parts(gathering, part, allowed);
        }
    }
}

/* A task or a teacher. */
typedef struct {
    const FragmentStore *store;
    const SharedCf *entries;
    int count;
    int concept;
    int source;
} Knowledge;

static void add_kind(Gathering *gathering, Knowledge from, CandidateKind kind, int sources)
{
    Candidate candidate = {from.store, from.concept, from.source, kind};
    if (kind == CANDIDATE_LISTED) {
        for (int i = 0; i < min_int(from.count, max_int(LEAST_EACH, LISTED_IN_ALL / sources));
             i++) {
            candidate.fragment = from.entries[i].fragment;
            if (from.entries[i].fitness >= LEAST_FITNESS_SHARE * from.entries[0].fitness)
                add(gathering, candidate);
        }
    } else if (from.concept != NO_FRAGMENT && kind == CANDIDATE_PART) {
        int allowed = max_int(LEAST_EACH, PARTS_IN_ALL / sources);
        candidate.fragment = literal_fragment(*store_operands(from.store, from.concept));
        add_parts(gathering, candidate, &allowed);
    } else if (from.concept != NO_FRAGMENT) {
        add(gathering, candidate);
    }
}

static void gather_kind(Gathering *gathering, CandidateKind kind)
{
    const Inbox *inbox = gathering->inbox;
    const TransferRule *rule = &gathering->rule;
    const bool of_tasks = kind == CANDIDATE_LISTED  ? rule->lists
                          : kind == CANDIDATE_SHAPE ? rule->shapes
                                                    : rule->answers;
    const int teachers = gathering->teachers && (kind != CANDIDATE_SHAPE || rule->shapes)
                             ? gathering->teachers->count
                             : 0;
    const int sources = inbox->source_count + teachers;
    for (int i = 0; of_tasks && i < inbox->source_count; i++) {
        const SharedList *list = &inbox->pool->lists[inbox->sources[i]];
        add_kind(gathering,
                 (Knowledge){&inbox->pool->store, list->entries, list->proven ? list->count : 0,
                             list->concept, inbox->sources[i]},
                 kind, sources);
    }
    for (int i = 0; i < teachers; i++) {
        const Teacher *teacher = &gathering->teachers->teachers[i];
        add_kind(gathering,
                 (Knowledge){&gathering->teachers->store, teacher->entries, teacher->count,
                             teacher->concept, FIRST_TEACHER + i},
                 kind, sources);
    }
}

static void gather_hints(Gathering *gathering, Asker asker)
{
    const char *formulas[MAX_HINTS];
    const int count = list_hints(asker, formulas);
    gathering->failed = count > 0 && !store_init(&gathering->hints, asker.task->problem.attributes);
    for (int i = 0; i < count && !gathering->failed; i++) {
        MxofError error;
        const Literal hint =
            formula_parse(&gathering->hints, setup_names_at(asker.setup, asker.epoch_start),
                          formulas[i], &error)
                .literal;
        gathering->failed = hint == NO_LITERAL;
        if (!gathering->failed)
            add(gathering, (Candidate){&gathering->hints, literal_fragment(hint), SOURCE_HINT,
                                       CANDIDATE_HINT});
        if (!gathering->failed && gathering->rule.shapes)
            add(gathering, (Candidate){&gathering->hints, literal_fragment(hint), SOURCE_HINT,
                                       CANDIDATE_SHAPE});
    }
}

static uint64_t hash_of_news(Asker asker)
{
    const Inbox *inbox = &asker.task->inbox;
    const char *hints[MAX_HINTS];
    uint64_t hash = (uint64_t)list_hints(asker, hints);
    hash = hash_add(hash, (uint64_t)asker.task->problem_since);
    for (int i = 0; i < inbox->source_count; i++) {
        const int concept = inbox->pool->lists[inbox->sources[i]].concept;
        if (concept != NO_FRAGMENT)
            hash = hash_add(hash, inbox->pool->store.fragments[concept].hash);
    }
    return hash;
}

static Hearing hearing_of(Asker asker, const Candidate *candidates, int count)
{
    Task *task = asker.task;
    const TaskSetup *setup = &asker.setup->tasks[asker.index];
    const Random random = random_stream(asker.seed, setup->problem.name, "audition");
    return (Hearing){&task->learner,
                     {&task->problem, setup->starts_at, asker.setup->epoch},
                     random_branch(random, (uint64_t)task->learner.trials),
                     candidates,
                     count,
                     setup->refused};
}

bool sources_audition(Asker asker)
{
    Task *task = asker.task;
    const uint64_t news = hash_of_news(asker);
    if (!audition_due(&task->audition, task->learner.trials, news))
        return true;
    Gathering gathering = {&task->inbox, setup_rule_at(asker.setup, asker.epoch_start),
                           .teachers = teachers_of(asker)};
    gather_hints(&gathering, asker);
    for (CandidateKind kind = CANDIDATE_ANSWER; kind < CANDIDATE_KINDS; kind++)
        gather_kind(&gathering, kind);
    const Hearing hearing = hearing_of(asker, gathering.items, gathering.count);
    const bool ok = !gathering.failed && audition_hold(&task->audition, &hearing, news);
    store_free(&gathering.hints);
    free(gathering.items);
    return ok;
}

bool phrases_wanted(Asker asker)
{
    const Task *task = asker.task;
    const FormulaNames *names = asker.setup->formula_names;
    return names && names->phrase_count > 0 && task->learner.kind == LEARNER_XOF &&
           task->learner.parameters.phrases && !is_content(task);
}

bool phrases_audition(Asker asker)
{
    Task *task = asker.task;
    const FormulaNames *names = asker.setup->formula_names;
    if (!audition_due(&task->phrasing, task->learner.trials, 0))
        return true;
    Candidate candidates[MAX_PHRASES];
    int count = 0;
    for (int i = 0; i < names->phrase_count; i++)
        if (store_last_attribute(&names->store, names->phrases[i]) < task->problem.attributes)
            candidates[count++] =
                (Candidate){&names->store, names->phrases[i], SOURCE_HINT, CANDIDATE_HINT};
    const Hearing hearing = hearing_of(asker, candidates, count);
    return audition_hold(&task->phrasing, &hearing, 0);
}
