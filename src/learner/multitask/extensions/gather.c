#include "learner/multitask/extensions/gather.h"

#include <stdlib.h>

#include "learner/fragment/formula.h"

/* With many sources, each puts forward only its best, so that a search costs about the same. */
enum { PIECES_IN_ALL = 256 };

/* Of the best in its list. The rest have mostly ridden along in good rules. */
#define LEAST_FITNESS_SHARE 0.3F

/* A task or a teacher. */
typedef struct {
    const FragmentStore *store;
    const SharedCf *entries;
    int count;
    int concept, draft; /* or NO_FRAGMENT */
    int source;
    TransferRule rule;
} Giver;

typedef struct {
    Search *search;
    Outlook outlook;
    uint64_t *tested;
    bool *seen;  /* by fragment of the givers' store */
    int allowed; /* pieces that the giver may still put forward */
} Gathering;

static const TaskSetup *setup_of(Outlook outlook)
{
    return &outlook.moment.setup->tasks[outlook.moment.task];
}

/* The last that it has run. An event at an epoch's end belongs to the next epoch. */
static int trial_of(Outlook outlook)
{
    return setup_of(outlook)->starts_at + outlook.moment.trials - 1;
}

static bool is_aided(Outlook outlook)
{
    return outlook.on && !setup_of(outlook)->unaided;
}

/* The latest come first. Returns how many there are. */
static int list_hints(Outlook outlook, const char *formulas[MAX_HINTS])
{
    const Setup *setup = outlook.moment.setup;
    const int trial = trial_of(outlook);
    int count = 0;
    for (int i = setup->event_count - 1; i >= 0 && count < MAX_HINTS; i--)
        if (setup->events[i].kind == EVENT_HINT && setup->events[i].task == outlook.moment.task &&
            setup->events[i].at <= trial)
            formulas[count++] = setup->events[i].formula;
    for (int i = 0; i < setup_of(outlook)->hints.count && count < MAX_HINTS; i++)
        formulas[count++] = setup_of(outlook)->hints.words[i];
    return is_aided(outlook) ? count : 0;
}

static bool gives(Outlook outlook, int task)
{
    const SharedList *list = &outlook.pool->lists[task];
    return task != outlook.moment.task && task_set_has(outlook.givers, task) &&
           ((list->concept != NO_FRAGMENT && (outlook.rule.answers || outlook.rule.shapes)) ||
            (list->proven && outlook.rule.lists));
}

uint64_t gather_news(Outlook outlook)
{
    const char *hints[MAX_HINTS];
    uint64_t hash = (uint64_t)list_hints(outlook, hints) +
                    (is_aided(outlook) && outlook.moment.setup->teacher_set);
    bool any = false;
    for (int task = 0; task < outlook.pool->tasks; task++) {
        const int concept = outlook.pool->lists[task].concept;
        any |= gives(outlook, task);
        if (gives(outlook, task) && concept != NO_FRAGMENT)
            hash = hash_add(hash, outlook.pool->store.fragments[concept].hash);
    }
    return any ? hash_add(hash, 0) : hash;
}

/* What is built on the task's own answer would only lead back to it. */
static void put(Gathering *gathering, Candidate candidate)
{
    const Outlook *outlook = &gathering->outlook;
    const Fragment *fragment = &candidate.store->fragments[candidate.fragment];
    const bool circular =
        candidate.store == &outlook->pool->store &&
        task_set_has(outlook->pool->builds_on[candidate.fragment], outlook->moment.task);
    if (fragment->op == OP_ATTRIBUTE || fragment->hash == setup_of(*outlook)->refused ||
        (candidate.kind != CANDIDATE_SHAPE &&
         (circular || fragment->reach > gathering->search->store.attributes)))
        return;
    bits_set(gathering->tested, candidate.source);
    search_hear(gathering->search, candidate);
}

/* A formula and all that is within it, unless an older task has put that forward. */
static void put_pieces(Gathering *gathering, const Giver *giver, int fragment, CandidateKind kind)
{
    const FragmentStore *store = giver->store;
    if (gathering->seen[fragment] || fragment < store->attributes || gathering->allowed-- <= 0)
        return;
    gathering->seen[fragment] = true;
    if (kind == CANDIDATE_LISTED || giver->rule.answers)
        put(gathering, (Candidate){store, fragment, giver->source, kind});
    if (kind != CANDIDATE_LISTED && giver->rule.shapes)
        put(gathering, (Candidate){store, fragment, giver->source, CANDIDATE_SHAPE});
    for (int i = 0; !leaf_is_test(store, fragment) && i < store->fragments[fragment].arity; i++)
        put_pieces(gathering, giver, literal_fragment(store_operands(store, fragment)[i]), kind);
}

static void put_answer(Gathering *gathering, const Giver *giver)
{
    const Candidate answer = {giver->store, giver->concept, giver->source, CANDIDATE_ANSWER};
    if (giver->rule.answers)
        put(gathering, answer);
    put_pieces(gathering, giver, literal_fragment(*store_operands(giver->store, giver->concept)),
               CANDIDATE_PART);
}

static void put_list(Gathering *gathering, const Giver *giver)
{
    if (giver->draft != NO_FRAGMENT)
        put_pieces(gathering, giver, giver->draft, CANDIDATE_LISTED);
    for (const SharedCf *cf = giver->entries; cf < giver->entries + giver->count; cf++)
        if (cf->fitness >= LEAST_FITNESS_SHARE * giver->entries->fitness &&
            cf->fragment >= giver->store->attributes && !gathering->seen[cf->fragment] &&
            gathering->allowed-- > 0)
            put(gathering,
                (Candidate){giver->store, cf->fragment, giver->source, CANDIDATE_LISTED});
}

/* Answers come before lists. Of equal words, the first giver's stays. */
static void put_givers(Gathering *gathering, const Giver *givers, int count)
{
    if (count <= 0)
        return;
    gathering->seen = calloc((size_t)givers->store->count, sizeof(bool));
    gathering->search->arena.failed |= !gathering->seen;
    if (!gathering->seen)
        return;
    const Pool *pool = gathering->outlook.pool;
    for (int task = 0; givers->store == &pool->store && task < pool->tasks; task++)
        gathering->seen[max_int(0, pool->lists[task].concept)] = true;
    for (int turn = 0; turn < 2 * count; turn++) {
        const Giver *giver = &givers[turn % count];
        gathering->allowed = 1 + PIECES_IN_ALL / count;
        if (turn < count && giver->concept != NO_FRAGMENT)
            put_answer(gathering, giver);
        if (turn >= count && giver->rule.lists)
            put_list(gathering, giver);
    }
    free(gathering->seen);
}

/* The oldest answer comes first, so that a part is owed to the task that first found it. */
static void gather_tasks(Gathering *gathering)
{
    const Pool *pool = gathering->outlook.pool;
    Giver givers[MAX_TASKS];
    int count = 0;
    for (int task = 0; task < pool->tasks; task++) {
        const SharedList *list = &pool->lists[task];
        if (!gives(gathering->outlook, task))
            continue;
        int at = count++;
        for (; at > 0 && pool->lists[givers[at - 1].source].first_at > list->first_at; at--)
            givers[at] = givers[at - 1];
        givers[at] =
            (Giver){&pool->store, list->entries, list->proven ? list->count : 0, list->concept,
                    list->draft,  task,          gathering->outlook.rule};
    }
    put_givers(gathering, givers, count);
}

static void gather_teachers(Gathering *gathering, const TeacherSet *set)
{
    const TransferRule rule = {
        .lists = true, .answers = true, .shapes = gathering->outlook.rule.shapes};
    Giver givers[MAX_TASKS];
    for (int i = 0; i < set->count; i++)
        givers[i] = (Giver){&set->store,
                            set->teachers[i].entries,
                            set->teachers[i].count,
                            set->teachers[i].concept,
                            NO_FRAGMENT,
                            FIRST_TEACHER + i,
                            rule};
    put_givers(gathering, givers, set->count);
}

static void gather_hints(Gathering *gathering)
{
    Search *search = gathering->search;
    const char *formulas[MAX_HINTS];
    for (int i = 0, count = list_hints(gathering->outlook, formulas); i < count; i++) {
        const Literal hint = formula_parse(&search->store,
                                           setup_names_at(gathering->outlook.moment.setup,
                                                          trial_of(gathering->outlook)),
                                           formulas[i], &(MxofError){0})
                                 .literal;
        search->arena.failed |= hint == NO_LITERAL;
        if (hint == NO_LITERAL)
            return;
        const Candidate candidate = {&search->store, literal_fragment(hint), SOURCE_HINT,
                                     CANDIDATE_HINT};
        put(gathering, candidate);
        if (gathering->outlook.rule.shapes)
            put(gathering,
                (Candidate){candidate.store, candidate.fragment, SOURCE_HINT, CANDIDATE_SHAPE});
    }
}

void gather(Search *search, Outlook outlook, uint64_t *tested)
{
    Gathering gathering = {.search = search, .outlook = outlook};
    gathering.tested = tested;
    gather_hints(&gathering);
    gather_tasks(&gathering);
    if (is_aided(outlook) && outlook.moment.setup->teacher_set)
        gather_teachers(&gathering, outlook.moment.setup->teacher_set);
}
