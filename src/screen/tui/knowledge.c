#include "screen/tui/knowledge.h"

#include <string.h>

#include "base/must.h"
#include "base/utf8.h"
#include "screen/draw/tree.h"

/* With more parts, or one that reads a task, each stands just above its first user. */
enum { MOST_PARTS_ON_TOP = 12, LONGEST_NAME = 16 };

/* Its user with the oldest answer, unless it is a teacher's. */
static int finder_of(const TaskView *tasks, const ProgramLine *part)
{
    int finder = task_set_first(part->used_by);
    for (int task = finder; task != NO_TASK; task = task_set_after(part->used_by, task))
        finder = tasks[task].concept_at < tasks[finder].concept_at ? task : finder;
    return strncmp(part->name, "teacher_", strlen("teacher_")) ? finder : NO_TASK;
}

static void add_lines(Knowledge *net, const TaskView *tasks, const Program *program)
{
    for (int i = 0; i < min_int(net->tasks + program->part_count, MOST_NODES); i++) {
        const ProgramLine *line =
            i < net->tasks ? &program->tasks[i] : program->parts[i - net->tasks];
        if (i < net->tasks || !task_set_is_empty(line->used_by))
            net->nodes[net->count++] =
                (KnowledgeNode){line->name,    line->formula ? line->formula : "",
                                line->literal, hash_add_text(1, line->name),
                                line,          .finder = finder_of(tasks, line)};
    }
    for (KnowledgeNode *node = net->nodes; node < net->nodes + net->count; node++)
        for (int i = 0; i < node->line->read_count; i++)
            for (int read = 0; read < net->count; read++)
                node->reads[read] |= node->line->reads[i] == net->nodes[read].line;
}

/* Adds a CF of the pool if two tasks list it, and it has no node yet. */
static void add_listed(Knowledge *net, const App *app, int cf, int finder)
{
    if (cf == NO_FRAGMENT || net->count == MOST_NODES || app->snapshot->pool.apart)
        return;
    int listers = 0;
    for (int id = 0; id < net->tasks; id++)
        listers += net->nodes[id].reads[net->count] =
            pool_fitness(&app->snapshot->pool, cf, id) > 0 && !app->snapshot->tasks[id].raw_list;
    const Literal literal = fragment_readable(net->store, cf);
    for (int id = net->tasks; id < net->count; id++)
        listers *= net->nodes[id].literal != literal;
    if (listers < 2)
        return;
    Text text = {0};
    literal_print(&text, without_parts(app_notation(app, net->store)), literal);
    net->nodes[net->count++] = (KnowledgeNode){"CF", arena_take(&net->arena, &text), literal,
                                               net->store->fragments[cf].hash, .finder = finder};
}

/* The oldest come first. Only on data does it say much that two tasks list one attribute. */
static void add_lists(Knowledge *net, const App *app, const Journal *journal)
{
    for (int id = 0; id < net->tasks; id++, net->count++)
        net->nodes[id] = (KnowledgeNode){task_name(app->snapshot, id), "", .finder = NO_TASK};
    for (int cf = 0; app->snapshot->setup.split && cf < net->store->attributes; cf++)
        add_listed(net, app, cf, NO_TASK);
    const Listing *each = journal->listings;
    for (int i = 0; i < journal->listing_count; i++, each++)
        add_listed(net, app, store_find(net->store, &journal->store, each->fragment),
                   each->origin.kind == ORIGIN_RECEIVED ? NO_TASK : each->task);
}

static void place(Knowledge *net, int id)
{
    KnowledgeNode *node = &net->nodes[id];
    if (node->needs[id])
        return;
    node->needs[id] = true;
    for (int read = 0; read < net->count; read++)
        if (node->reads[read])
            place(net, read);
    net->order[node->row = net->rows++] = id;
    net->name_width = clamp_int(utf8_width(node->name), net->name_width, LONGEST_NAME);
    for (int read = 0; read < net->count; read++)
        for (int i = 0; node->reads[read] && i < net->count; i++) {
            node->needs[i] |= net->nodes[read].needs[i];
            net->nodes[read].end = node->row;
            if (node->needs[i] && net->nodes[i].literal == NO_LITERAL)
                net->nodes[i].literal = node->literal;
        }
}

void knowledge_follow(Knowledge *net, App *app)
{
    /* No answer is on view, so the program must be made anew before it is pointed into. */
    app->shown.answered = (TaskSet){{0}};
    shown_program_follow(&app->shown, app->snapshot, &app->finders[FINDING_ANSWER]);
    const Program *program = app->snapshot->concepts ? app->shown.program : NULL;
    arena_free(&net->arena);
    memset(net, 0, sizeof *net);
    net->tasks = app->snapshot->task_count;
    net->store = program ? &program->store : &app->snapshot->pool.store;
    if (program)
        add_lines(net, app->snapshot->tasks, program);
    else
        add_lists(net, app, &app->snapshot->journal);
    must(!net->arena.failed);
    bool mixed = net->count - net->tasks > MOST_PARTS_ON_TOP;
    for (int id = net->tasks; id < net->count; id++)
        mixed |= memchr(net->nodes[id].reads, true, (size_t)net->tasks) != NULL;
    for (int i = 0; i < net->count; i++)
        place(net, mixed ? i : (net->tasks + i) % net->count);
    int free_from[MOST_NODES] = {0};
    for (int i = 0; i < 2 * net->rows; i++) { /* parts choose their lanes first */
        const int id = net->order[i % net->rows];
        KnowledgeNode *node = &net->nodes[id];
        if (!node->end || (id < net->tasks) == (i < net->rows))
            continue;
        while (free_from[node->lane] > node->row)
            node->lane++;
        free_from[node->lane] = node->end + 1;
        node->role = task_role((id + net->count - net->tasks) % net->count);
        net->lanes = max_int(net->lanes, node->lane + 1);
    }
}

void knowledge_to_dot(Text *out, const Knowledge *net)
{
    text_add(out, "digraph knowledge {\n  rankdir=LR;\n  node [fontname=\"sans-serif\"];\n");
    for (int id = 0; id < net->count; id++) {
        text_printf(out, "  t%d [shape=%s, label=", id, id < net->tasks ? "box" : "ellipse");
        dot_add_text(out, id < net->tasks ? net->nodes[id].name : net->nodes[id].formula);
        text_add(out, "];\n");
        for (int read = 0; read < net->count; read++)
            if (net->nodes[id].reads[read])
                text_printf(out, "  t%d -> t%d [label=%s];\n", read, id,
                            read < net->tasks ? "concept" : "part");
    }
    text_add(out, "}\n");
}
