#include "scenario/read_task.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "scenario/read_names.h"
#include "scenario/schema.h"

bool read_parameters(Reader reader, const Node *owner, Overrides *overrides)
{
    const Node *map = node_member(owner, "parameters");
    return node_is_empty(map) || record_read(reader, map, "parameters", parameter_fields,
                                             &overrides->values, &overrides->given);
}

static bool read_boolean_task(Reader reader, const Node *node, const Scenario *scenario,
                              TaskSpec *task)
{
    const Document *document = reader.document;
    const Node *formula = node_member(node, "formula");
    const Node *bits = node_member(node, "bits");
    if (task->fed && bits && !formula) {
        task->problem = PROBLEM_CALLBACK;
        return true;
    }
    task->fed = false;
    if (task->output && !formula) {
        task->problem = PROBLEM_FORMULA;
        task->bits = scenario->table ? scenario->table->inputs : 0;
        return (scenario->table && task->output <= scenario->table->outputs &&
                !node_member(node, "problem")) ||
               document_fail(document, node,
                             "'output' needs a 'formula', or a 'table' with so many outputs");
    }
    if (!formula == !node_member(node, "problem"))
        return document_fail(document, node, "a task needs either a 'problem' or a 'formula'%s",
                             formula ? ", not both" : "");
    if (formula) {
        const int needed =
            read_number(reader, scenario, formula, bits ? task->bits : MAX_BITS, &task->width);
        if (task->width && task->output > task->width)
            return document_fail(document, formula, "its value has only %d bits", task->width);
        task->problem = PROBLEM_FORMULA;
        task->bits =
            bits ? task->bits
                 : max_int(needed,
                           scenario->formula_names ? scenario->formula_names->inputs.count : 0);
        return needed > 0;
    }
    if (!bits)
        return document_fail(document, node, "a task with a 'problem' needs its 'bits'");
    return problem_check_bits(task->problem, task->bits, document->error) ||
           document_blame(document, bits);
}

void locate_file(Reader reader, const char **file)
{
    const char *path = reader.document->path;
    if (*file && **file != '/' && strcmp(*file, "-") != 0)
        *file =
            arena_printf(reader.arena, "%.*s%s", (int)(file_base_name(path) - path), path, *file);
}

bool is_data_task(const Node *node)
{
    return node_member(node, "target") || node_member(node, "classes") || node_member(node, "file");
}

static bool read_data_task(Reader reader, const Node *node, const Scenario *scenario,
                           TaskSpec *task)
{
    const DataSpec *data = &scenario->data;
    if (node_member(node, "problem") || task->formula || task->bits)
        return document_fail(reader.document, node,
                             "a task on data has no 'problem', 'formula' or 'bits'");
    if (!task->target && data->target.count == 1)
        task->target = data->target.words[0];
    if (!task->target)
        return document_fail(reader.document, node, "a task on data needs its 'target' column");
    if (!task->file && !data->file && !data->shipped)
        return document_fail(reader.document, node,
                             "a task on data needs a 'file', of its own or under 'data'");
    if (!task->name)
        task->name = task->classes.count == 1 ? task->classes.words[0] : task->target;
    task->problem = PROBLEM_DATA;
    locate_file(reader, &task->file);
    return strlen(task->name) <= MAX_NAME ||
           document_fail(reader.document, node, "this task needs a 'name' of at most %d bytes",
                         MAX_NAME);
}

static bool read_hints(Reader reader, const Node *list, const Scenario *scenario, TaskSpec *task)
{
    if (node_is_empty(list))
        return true;
    if (task->problem == PROBLEM_DATA)
        return document_fail(reader.document, list,
                             "hints are formulas, and so are for Boolean problems");
    task->hints.words = arena_alloc(reader.arena, MAX_HINTS, sizeof *task->hints.words);
    if (!task->hints.words)
        return error_memory(reader.document->error);
    if (list->kind != NODE_SCALAR && !record_expect_list(reader, list, MAX_HINTS))
        return false;
    for (const Node *item = list->kind == NODE_SCALAR ? list : node_first(list); item;
         item = item == list ? NULL : item->next) {
        if (item->kind != NODE_SCALAR)
            return document_fail(reader.document, item,
                                 "a hint is a formula; put one with commas in quotes");
        if (!read_formula(reader, scenario, item, task->bits))
            return false;
        task->hints.words[task->hints.count++] = arena_text(reader.arena, item->text);
    }
    return true;
}

static bool add_ladder(Reader reader, const Node *node, Scenario *scenario, TaskSpec task)
{
    MxofError *error = reader.document->error;
    if (task.problem >= PROBLEM_FORMULA || task.name || task.hints.count || task.from > task.bits)
        return document_fail(
            reader.document, node,
            "'from' needs a 'problem' of at least as many 'bits', and no 'name' or 'hints'");
    const int largest = task.bits;
    for (task.bits = task.from; task.bits <= largest; task.bits++)
        if (problem_check_bits(task.problem, task.bits, &(MxofError){0}) &&
            !scenario_add_task(scenario, task, error))
            return document_blame(reader.document, node);
    return true;
}

/* A task for each bit of a formula's number, the lowest first. */
static bool add_bits(Reader reader, const Node *node, Scenario *scenario, TaskSpec task)
{
    if (scenario->task_count + task.width > MAX_TASKS)
        return document_fail(reader.document, node,
                             "its value has %d bits, which makes more tasks than the limit of %d",
                             task.width, MAX_TASKS);
    const char *stem = task.name ? task.name : "bit";
    for (task.output = 1; task.output <= task.width; task.output++) {
        char name[MAX_NAME + 16];
        if (snprintf(name, sizeof name, "%s%d", stem, task.output - 1) > MAX_NAME)
            return document_fail(reader.document, node,
                                 "with its bit's number, the name is longer than %d bytes",
                                 MAX_NAME);
        task.name = arena_text(reader.arena, name);
        if (!scenario_add_task(scenario, task, reader.document->error))
            return document_blame(reader.document, node);
    }
    return true;
}

bool read_task(Reader reader, const Node *node, Scenario *scenario)
{
    TaskSpec task = {.own_learner = node_member(node, "learner") != NULL};
    if (!record_read(reader, node, "a task", task_fields, &task, NULL) ||
        !read_parameters(reader, node, &task.parameters) ||
        !(is_data_task(node) ? read_data_task(reader, node, scenario, &task)
                             : read_boolean_task(reader, node, scenario, &task)))
        return false;
    const int smallest = task.from ? task.from : task.bits;
    const int most_examples = smallest > 12 ? MOST_FEW_EXAMPLES : (1 << smallest) / 2;
    if (task.problem != PROBLEM_DATA && task.examples > (task.fed ? 0 : most_examples))
        return document_fail(
            reader.document, node_member(node, "examples"),
            "with %d inputs it can have at most %d examples, so that others are left to test it on",
            smallest, task.fed ? 0 : most_examples);
    const Node *epoch = node_member(node_member(node, "parameters"), "epoch");
    if (epoch)
        return document_fail(reader.document, epoch->key,
                             "the epoch is one for all tasks; set it in the scenario's parameters");
    if (!read_hints(reader, node_member(node, "hints"), scenario, &task))
        return false;
    if (task.from)
        return add_ladder(reader, node, scenario, task);
    if (task.width > 1 && !task.output)
        return add_bits(reader, node, scenario, task);
    return scenario_add_task(scenario, task, reader.document->error) ||
           document_blame(reader.document, node);
}
