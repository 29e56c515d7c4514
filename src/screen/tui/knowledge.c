#include "screen/tui/knowledge.h"

static void add_parent(LineageNode *node, int parent)
{
    for (int i = 0; i < node->parent_count; i++)
        if (node->parents[i] == parent)
            return;
    if (node->parent_count < MOST_PARENTS)
        node->parents[node->parent_count++] = parent;
}

static int node_of(Lineage *lineage, const Snapshot *snapshot, int source)
{
    if (source < FIRST_TEACHER)
        return source;
    int node = snapshot->task_count;
    while (node < lineage->count && lineage->nodes[node].name != task_name(snapshot, source))
        node++;
    if (node == lineage->count)
        lineage->nodes[lineage->count++] =
            (LineageNode){.name = task_name(snapshot, source), .solved = true};
    return node;
}

static int owner_of(const Snapshot *snapshot, uint32_t leaf, int target)
{
    const TeacherSet *teacher_set = snapshot->setup.teacher_set;
    for (int task = 0; task < snapshot->task_count; task++)
        if (task != target && snapshot->pool.lists[task].leaf == leaf)
            return task;
    for (int i = 0; teacher_set && i < teacher_set->count; i++)
        if (teacher_set->teachers[i].concept != NO_FRAGMENT &&
            *store_leaves(&teacher_set->store, teacher_set->teachers[i].concept) == leaf)
            return FIRST_TEACHER + i;
    return NO_TASK;
}

static void link_concepts(Lineage *lineage, const Snapshot *snapshot, int task)
{
    const FragmentStore *store = &snapshot->pool.store;
    const int concept = snapshot->pool.lists[task].concept;
    const int definition =
        concept == NO_FRAGMENT ? 0 : literal_fragment(*store_operands(store, concept));
    for (int i = 0; i < store->fragments[definition].leaves; i++) {
        const uint32_t leaf = store_leaves(store, definition)[i];
        const int owner = leaf < MAX_ATTRIBUTES ? NO_TASK : owner_of(snapshot, leaf, task);
        if (owner != NO_TASK)
            add_parent(&lineage->nodes[task], node_of(lineage, snapshot, owner));
    }
    lineage->nodes[task].by_concept = lineage->nodes[task].parent_count > 0;
}

/* By the run's count of trials, or by that of its concept if it has one: the order of knowledge. */
static int known_at(const Snapshot *snapshot, int task)
{
    const TaskView *view = &snapshot->tasks[task];
    return view->concept_at      ? view->concept_at
           : view->own.solved_at ? snapshot->setup.tasks[task].starts_at + view->own.solved_at
                                 : INT32_MAX;
}

/* Of the sources that knew their answers first, the one whose CFs it has adopted most. */
static void link_adoptions(Lineage *lineage, const Snapshot *snapshot, int task)
{
    int adopted[SOURCES] = {0};
    for (int i = 0; i < snapshot->journal.listing_count; i++) {
        const Listing *listing = &snapshot->journal.listings[i];
        const int source = listing->origin.source;
        if (listing->task == task && listing->origin.kind == ORIGIN_RECEIVED &&
            (source >= FIRST_TEACHER || (source < snapshot->task_count &&
                                         known_at(snapshot, source) < known_at(snapshot, task))))
            adopted[source] += snapshot->journal.store.fragments[listing->fragment].leaves;
    }
    int best = 0;
    for (int source = 0; source < SOURCES; source++)
        best = adopted[source] > adopted[best] ? source : best;
    if (adopted[best])
        add_parent(&lineage->nodes[task], node_of(lineage, snapshot, best));
}

void knowledge_of(Lineage *lineage, const Snapshot *snapshot)
{
    lineage->count = snapshot->task_count;
    for (int task = 0; task < snapshot->task_count; task++) {
        const TaskView *view = &snapshot->tasks[task];
        lineage->nodes[task] = (LineageNode){.name = task_name(snapshot, task),
                                             .solved = known_at(snapshot, task) < INT32_MAX};
        link_concepts(lineage, snapshot, task);
        if (!lineage->nodes[task].by_concept &&
            (lineage->nodes[task].solved || (!snapshot->concepts && view->balanced > 0.75)))
            link_adoptions(lineage, snapshot, task);
    }
    lineage_arrange(lineage);
}
