#include "scenario/read.h"

#include <string.h>

#include "scenario/caption.h"
#include "scenario/definitions.h"
#include "scenario/read_names.h"
#include "scenario/read_task.h"
#include "scenario/record.h"
#include "scenario/schema.h"

static bool read_task_name(Reader reader, const Node *node, const char *name,
                           const Scenario *scenario, int *task)
{
    *task = name ? scenario_find_task(scenario, name, reader.document->error) : NO_TASK;
    return !name || *task != NO_TASK || document_blame(reader.document, node);
}

static bool read_added_task(Reader reader, const Node *node, Scenario *scenario, Event *event)
{
    const Node *start = node_member(node, "starts_at");
    if (start)
        return document_fail(reader.document, start->key,
                             "an added task starts at the event's 'at'");
    if (node_member(node, "from"))
        return document_fail(reader.document, node, "an event adds one task, and not a ladder");
    if (is_data_task(node))
        return document_fail(reader.document, node,
                             "list a task on data under 'tasks', with its 'starts_at'");
    const int before = scenario->task_count;
    if (!read_task(reader, node, scenario))
        return false;
    if (scenario->task_count > before + 1)
        return document_fail(reader.document, node,
                             "an event adds one task; choose a bit with 'output'");
    event->task = scenario->task_count - 1;
    scenario->tasks[event->task].starts_at = event->at;
    return true;
}

/* Checks a hint, a formula or a problem against the task's bits. */
static bool read_news(Reader reader, const Node *change, const Scenario *scenario,
                      EventEntry *entry)
{
    Event *event = &entry->event;
    const TaskSpec *task = &scenario->tasks[event->task];
    if (task->problem == PROBLEM_DATA || (task->fed && !entry->hint))
        return document_fail(reader.document, change,
                             "this is only for a task with a problem or a formula");
    event->formula = entry->hint ? entry->hint : event->formula;
    if (!event->formula)
        return problem_check_bits(event->problem, task->bits, reader.document->error) ||
               document_blame(reader.document, change);
    event->problem = PROBLEM_FORMULA;
    return read_formula(reader, scenario, change, task->bits) > 0;
}

static bool read_event(Reader reader, const Node *node, Scenario *scenario)
{
    static const struct {
        const char *key;
        EventKind kind;
    } kinds[] = {{"transfer", EVENT_TRANSFER}, {"noise", EVENT_NOISE}, {"retire", EVENT_RETIRE},
                 {"add", EVENT_ADD},           {"hint", EVENT_HINT},   {"problem", EVENT_PROBLEM},
                 {"formula", EVENT_PROBLEM}};
    const Document *document = reader.document;
    EventEntry entry = {0};
    if (!record_read(reader, node, "an event", event_fields, &entry, NULL))
        return false;
    const Node *change = NULL;
    int changes = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (!node_member(node, kinds[i].key))
            continue;
        change = node_member(node, kinds[i].key);
        entry.event.kind = kinds[i].kind;
        changes++;
    }
    if (changes != 1 || !node_member(node, "at"))
        return document_fail(document, node,
                             "an event needs 'at' and exactly one of: transfer, noise, retire, "
                             "add, hint, problem, formula");
    if (event_names_task(&entry.event) != (entry.task != NULL))
        return document_fail(document, node,
                             "'task' and 'noise' go together, as in {at: 5000, task: mine, noise: "
                             "0.1}; so do 'task' and 'hint', 'problem' or 'formula'");
    const bool ok =
        entry.event.kind == EVENT_ADD
            ? read_added_task(reader, change, scenario, &entry.event)
            : read_task_name(reader, entry.task ? node_member(node, "task") : change,
                             entry.task ? entry.task : entry.retire, scenario, &entry.event.task);
    return ok && (entry.event.kind < EVENT_HINT || read_news(reader, change, scenario, &entry)) &&
           scenario_add_event(scenario, entry.event, document->error);
}

static bool read_tour_step(Reader reader, const Node *node, Scenario *scenario)
{
    const Document *document = reader.document;
    TourEntry entry = {0};
    if (!record_read(reader, node, "a tour step", tour_fields, &entry, NULL) ||
        !read_task_name(reader, node_member(node, "task"), entry.task, scenario, &entry.step.task))
        return false;
    if (!entry.step.say)
        return document_fail(document, node, "a tour step needs a caption under 'say'");
    if (!caption_expand(NULL, scenario, entry.step.say, NULL, NULL, document->error))
        return document_blame(document, node_member(node, "say"));
    const Node *cf = node_member(node, "cf");
    const int choices = entry.step.choices.count;
    if (choices == 1 || choices > MAX_CHOICES || entry.step.answer > choices)
        return document_fail(
            document, node,
            "a question needs 2 to %d 'choices', and its 'answer' is the number of one",
            MAX_CHOICES);
    if (cf && entry.step.when != CUE_LISTED && entry.step.when != CUE_ADOPTED &&
        entry.step.open != OPEN_CF)
        return document_fail(document, cf->key,
                             "'cf' needs 'when: listed' or 'when: adopted', or 'open: cf'");
    if (cf && !read_formula(reader, scenario, cf, MAX_BITS))
        return false;
    scenario->tour[scenario->tour_count++] = entry.step;
    return true;
}

static bool read_list(Reader reader, const char *key, int limit, Scenario *scenario,
                      bool (*read_item)(Reader, const Node *, Scenario *))
{
    const Node *list = node_member(reader.document->root, key);
    if (!record_expect_list(reader, list, limit))
        return false;
    for (const Node *item = node_first(list); item; item = item->next)
        if (!read_item(reader, item, scenario))
            return false;
    return true;
}

/* A long table is one text, with a row on each line. */
static bool read_table_text(Reader reader, const Node *node, TruthTable *table)
{
    MxofError *error = reader.document->error;
    size_t rows = 1;
    for (const char *at = node->text; (at = strchr(at, '\n')) != NULL; at++)
        rows++;
    for (const char *at = node->text; *(at += strspn(at, " \n")); at += strcspn(at, "\n"))
        if (!truth_table_parse_row(table, at, rows, reader.arena, error))
            return error_within(error, "row %d of the table", table->count + 1) ||
                   document_blame(reader.document, node);
    return table->count || document_fail(reader.document, node, "the table has no rows");
}

static bool read_table(Reader reader, Scenario *scenario)
{
    const Node *list = node_member(reader.document->root, "table");
    if (node_is_empty(list) || (list->kind == NODE_LIST && !list->count))
        return true;
    TruthTable *table = arena_alloc(reader.arena, 1, sizeof *table);
    scenario->table = table;
    if (!table)
        return error_memory(reader.document->error);
    if (list->kind == NODE_SCALAR)
        return read_table_text(reader, list, table);
    if (!record_expect_list(reader, list, MAX_YAML_NODES))
        return false;
    for (const Node *item = node_first(list); item; item = item->next)
        if (!record_expect_scalar(reader, item) ||
            !(truth_table_parse_row(table, item->text, (size_t)list->count, reader.arena,
                                    reader.document->error) ||
              document_blame(reader.document, item)))
            return false;
    return true;
}

static bool read_data(Reader reader, const Node *node, DataSpec *data)
{
    if (node_is_empty(node))
        return true;
    if (!record_read(reader, node, "the data", data_fields, data, NULL))
        return false;
    locate_file(reader, &data->file);
    locate_file(reader, &data->test);
    return !data->file || !data->shipped ||
           document_fail(reader.document, node,
                         "the data needs either a 'file' or 'shipped', not both");
}

static bool load_data(const Document *document, Scenario *scenario, DataLoader loader)
{
    const Node *data = node_member(document->root, "data");
    const bool has_source = scenario->data.file || scenario->data.shipped;
    if (scenario->task_count > 0 && scenario->tasks[0].problem != PROBLEM_DATA)
        return !has_source ||
               document_fail(document, data,
                             "the tasks are Boolean problems, and would not use this data");
    if ((scenario->task_count == 0 && !has_source) || !loader.load ||
        loader.load(scenario, loader.context, document->error))
        return true;
    return document->error->status == MXOF_BAD_INPUT &&
           document_blame(document, data ? data : document->root);
}

/*
 * A formula may name any task, and a number's formula decides which tasks there are. So the tasks
 * are read for their names alone, again and again while that finds more. Faults are left for later.
 */
static bool look_for_tasks(Reader reader, Scenario *scenario)
{
    MxofError *error = reader.document->error;
    const Node *root = reader.document->root;
    int unread = 1;
    reader.unread = &unread;
    for (int known = -1; unread && scenario->task_count > known;) {
        known = scenario->task_count;
        unread = scenario->task_count = 0;
        error_clear(error);
        for (const Node *item = node_first(node_member(root, "tasks"));
             item && scenario->task_count < MAX_TASKS && error->status != MXOF_FAILURE;
             item = item->next)
            read_task(reader, item, scenario);
        for (const Node *item = node_first(node_member(root, "events"));
             item && error->status != MXOF_FAILURE; item = item->next)
            if (node_member(item, "add"))
                read_task(reader, node_member(item, "add"), scenario);
        if (error->status == MXOF_FAILURE || !scenario_define_tasks(scenario, error))
            return false;
    }
    scenario->task_count = 0;
    error_clear(error);
    return true;
}

static bool link_tasks(const Document *document, Scenario *scenario)
{
    int faulty = -1;
    if (scenario_link(scenario, &faulty, document->error))
        return true;
    const Node *event = node_first(node_member(document->root, "events"));
    for (int i = 0; i < faulty; i++)
        event = event->next;
    return faulty >= 0 && document_blame(document, event);
}

static bool read_scenario(const Document *document, Scenario *scenario, DataLoader loader)
{
    const Reader reader = {document, &scenario->arena, NULL};
    const Node *root = document->root;
    FieldSet given = {0};
    scenario->old_names = loader.old_names;
    const bool read = record_read(reader, root, "a scenario", scenario_fields, scenario, &given);
    scenario->transfer_given =
        field_set_has(given, scenario_fields, field_named(scenario_fields, "transfer"));
    scenario->concepts_given =
        field_set_has(given, scenario_fields, field_named(scenario_fields, "concepts"));
    if (!read || !read_parameters(reader, root, &scenario->parameters) ||
        !read_data(reader, node_member(root, "data"), &scenario->data) ||
        !read_table(reader, scenario) || !read_names(reader, scenario) ||
        !look_for_tasks(reader, scenario) || !read_part_formulas(reader, scenario) ||
        !read_list(reader, "tasks", MAX_TASKS, scenario, read_task) ||
        !load_data(document, scenario, loader))
        return false;
    for (int i = 0; i < scenario->teachers.count; i++)
        locate_file(reader, &scenario->teachers.words[i]);
    if (scenario->task_count == 0)
        return document_fail(document, root,
                             "a scenario needs 'tasks' or 'data', such as: tasks: [{problem: "
                             "multiplexer, bits: 6}]");
    return read_list(reader, "events", MAX_EVENTS, scenario, read_event) &&
           link_tasks(document, scenario) &&
           read_list(reader, "tour", MAX_TOUR_STEPS, scenario, read_tour_step) &&
           (scenario_check_size(scenario, document->error) || document_blame(document, root)) &&
           (!scenario->arena.failed || error_memory(document->error));
}

Scenario *scenario_parse(const char *path, const char *source, DataLoader loader, MxofError *error)
{
    Scenario *scenario = scenario_new(path, error);
    if (!scenario)
        return NULL;
    Document document;
    const bool ok = document_parse(&document, path, source, error) &&
                    read_scenario(&document, scenario, loader);
    document_free(&document);
    if (ok)
        return scenario;
    scenario_free(scenario);
    return NULL;
}
