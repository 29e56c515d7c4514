/* The library's calls on scenarios. */
#include <string.h>

#include "base/utf8.h"
#include "scenario/definitions.h"
#include "scenario/load.h"
#include "scenario/model/teachers.h"
#include "scenario/schema.h"
#include "scenario/task_line.h"

const char *mxof_version(void)
{
    return MXOF_VERSION;
}

static Scenario *with_teachers(Scenario *scenario, MxofError *error)
{
    if (!scenario || teachers_load(scenario, error))
        return scenario;
    scenario_free(scenario);
    return NULL;
}

MxofScenario *mxof_scenario_load(const char *name, MxofError *error)
{
    error_clear(error);
    return with_teachers(scenario_load(name, NULL, error), error);
}

MxofScenario *mxof_scenario_parse(const char *yaml, MxofError *error)
{
    error_clear(error);
    return with_teachers(scenario_load_text("scenario", yaml, NULL, error), error);
}

MxofScenario *mxof_scenario_new(MxofError *error)
{
    error_clear(error);
    return scenario_new("scenario", error);
}

MxofScenario *mxof_scenario_from_rows(const MxofRows *rows, const char *targets, MxofError *error)
{
    error_clear(error);
    const Field *target = field_named(data_fields, "target");
    DataOverrides overrides = {0};
    field_set_add(&overrides.given, data_fields, target);
    field_set_add(&overrides.given, data_fields, field_named(data_fields, "holdout"));
    Arena arena = {0};
    Scenario *scenario = field_parse(target, &overrides.values, targets, &arena, error)
                             ? scenario_load_data("rows", rows, &overrides, error)
                             : NULL;
    if (scenario)
        arena_adopt(&scenario->arena, &arena);
    arena_free(&arena);
    return scenario;
}

/* A file lists its tasks before those that events add, so a task after one of those needs one too.
 */
static bool add_task(Scenario *scenario, TaskSpec task, MxofError *error)
{
    const int index = scenario->task_count;
    if (!scenario_add_task_copy(scenario, task, error))
        return false;
    const bool ok = scenario_adding_event(scenario, index - 1) < 0 ||
                    scenario_add_event(scenario, (Event){.kind = EVENT_ADD, .task = index}, error);
    scenario->task_count = index + ok;
    return ok && scenario_link(scenario, NULL, error);
}

bool mxof_scenario_add_task(MxofScenario *scenario, const char *task, MxofError *error)
{
    error_clear(error);
    TaskLine line;
    return task_line_parse(&line, scenario->formula_names, task, error) &&
           add_task(scenario, line.task, error);
}

bool mxof_scenario_add_callback(MxofScenario *scenario, const char *name, int bits,
                                MxofInstanceSource *source, void *context, MxofError *error)
{
    error_clear(error);
    if (bits < 1 || bits > MAX_BITS || !source || !name || !*name || strlen(name) > MAX_NAME)
        return error_input(error,
                           "a task needs a name of 1 to %d bytes, 1 to %d bits and a function",
                           MAX_NAME, MAX_BITS);
    return add_task(scenario,
                    (TaskSpec){.name = name,
                               .problem = PROBLEM_CALLBACK,
                               .bits = bits,
                               .fed = true,
                               .callback = source,
                               .context = context},
                    error);
}

static bool set_for_task(Scenario *scenario, TaskSpec *task, const char *key, const char *value,
                         MxofError *error)
{
    static const char *const keys[] = {"noise", "starts_at", "learner", NULL};
    const int found = words_find(keys, key);
    const Field *field = found >= 0 ? field_named(task_fields, keys[found])
                                    : field_find(parameter_fields, key, "parameter", error);
    if (field == field_named(parameter_fields, "epoch"))
        return error_input(error, "the epoch is one for all tasks");
    if (!field || !field_parse(field, found >= 0 ? (void *)task : &task->parameters.values, value,
                               &scenario->arena, error))
        return false;
    const int event = scenario_adding_event(scenario, (int)(task - scenario->tasks));
    if (event >= 0)
        scenario->events[event].at = task->starts_at;
    task->own_learner |= words_equal(key, "learner");
    if (found < 0)
        field_set_add(&task->parameters.given, parameter_fields, field);
    return true;
}

/* Only once, since a system may be using them. */
static bool set_teachers(Scenario *scenario, const char *paths, MxofError *error)
{
    if (scenario->teacher_set)
        return error_input(error, "the scenario has its teachers already");
    if (scenario_set_key(scenario, "teachers", paths, error) && teachers_load(scenario, error))
        return true;
    scenario->teachers = (WordList){0};
    teacher_set_free(scenario->teacher_set);
    scenario->teacher_set = NULL;
    return false;
}

bool mxof_scenario_set(MxofScenario *scenario, int task, const char *key, const char *value,
                       MxofError *error)
{
    error_clear(error);
    if (task < MXOF_ALL_TASKS || task >= scenario->task_count)
        return error_input(error, "there is no task %d", task);
    if (utf8_valid_length(value, strlen(value)) < strlen(value))
        return error_input(error, "the value of %.60s is not UTF-8", key);
    if (task == MXOF_ALL_TASKS && words_equal(key, "teachers"))
        return set_teachers(scenario, value, error);
    return task == MXOF_ALL_TASKS
               ? scenario_set_key(scenario, key, value, error) &&
                     ((!words_equal(key, "transfer") && !words_equal(key, "recipe")) ||
                      scenario_settle(scenario, error))
               : set_for_task(scenario, &scenario->tasks[task], key, value, error);
}

const char *mxof_scenario_notices(const MxofScenario *scenario)
{
    return scenario->notices;
}

void mxof_scenario_free(MxofScenario *scenario)
{
    scenario_free(scenario);
}
