#include "scenario/load.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "scenario/logic_domain.h"
#include "scenario/read.h"
#include "scenario/schema.h"
#include "scenario/shipped.h"
#include "scenario/tables.h"
#include "tables/dataset/folds.h"
#include "tables/dataset/image.h"
#include "tables/dataset/load.h"
#include "tables/dataset/notices.h"

void scenario_use_split(Scenario *scenario, Split *split)
{
    scenario->split = split;
    scenario->attribute_names = split ? split->encoding.names : NULL;
}

static void apply_overrides(Scenario *scenario, const DataOverrides *overrides)
{
    for (const Field *field = data_fields; overrides && field->name; field++)
        if (field_set_has(overrides->given, data_fields, field))
            field_copy(field, &scenario->data, &overrides->values);
}

static bool keep_notices(Scenario *scenario, Text *notices, MxofError *error)
{
    text_add(notices, scenario->notices);
    scenario->notices = arena_take(&scenario->arena, notices);
    return !scenario->arena.failed || error_memory(error);
}

Dataset *scenario_read_dataset(const Scenario *scenario, const char *shipped_text, MxofError *error)
{
    LabelSpec tasks[MAX_TASKS];
    for (int i = 0; i < scenario->task_count; i++) {
        const TaskSpec *task = &scenario->tasks[i];
        tasks[i] = (LabelSpec){task->name,    task->target,   task->file,
                               task->classes, task->examples, task->otherwise};
    }
    return dataset_load(&(DataRequest){&scenario->data, shipped_text, tasks, scenario->task_count,
                                       scenario->rows_in_memory},
                        error);
}

static bool read_dataset(Scenario *scenario, MxofError *error)
{
    const DataSpec *spec = &scenario->data;
    Text shipped = {0};
    if (logic_domain_is_named(spec))
        logic_domain_write(&shipped, spec->split_seed);
    if (shipped.failed)
        error_memory(error);
    else if (shipped.length || !spec->shipped ||
             shipped_read(shipped_data, spec->shipped, "data set", &shipped, error))
        scenario->dataset = scenario_read_dataset(scenario, text_string(&shipped), error);
    text_free(&shipped);
    bool ok = scenario->dataset != NULL;
    while (ok && scenario->task_count < scenario->dataset->tasks) {
        const LabelSpec *task = &scenario->dataset->task_specs[scenario->task_count];
        ok = scenario_add_task(scenario,
                               (TaskSpec){.name = task->name,
                                          .problem = PROBLEM_DATA,
                                          .target = task->target,
                                          .classes = task->classes,
                                          .otherwise = task->otherwise},
                               error);
    }
    return ok;
}

/* The caller frees it. */
static bool *hold_out(const Scenario *scenario, int64_t seed, MxofError *error)
{
    bool *testing = calloc((size_t)scenario->dataset->table.rows, sizeof *testing);
    if (testing && folds_hold_out(scenario->dataset, scenario->data.holdout,
                                  random_stream(seed, "", "holdout"), testing))
        return testing;
    free(testing);
    error_memory(error);
    return NULL;
}

Split *scenario_split_at(const Scenario *scenario, const bool *testing, MxofError *error)
{
    /* Rows that are withheld must not choose the tests, even if a flag has withheld them. */
    Dataset dataset = *scenario->dataset;
    for (int task = 0; task < min_int(dataset.tasks, scenario->task_count); task++)
        dataset.task_specs[task].examples = scenario->tasks[task].examples;
    Split *split = split_new(&dataset, testing, scenario->data.thresholds, error);
    if (!split || !scenario_learns_apart(scenario) ||
        split_set_apart(split, &dataset, testing, scenario->data.thresholds, error))
        return split;
    split_free(split);
    return NULL;
}

Split *scenario_split(const Scenario *scenario, int64_t seed, MxofError *error)
{
    bool *testing = hold_out(scenario, seed, error);
    Split *split = testing ? scenario_split_at(scenario, testing, error) : NULL;
    free(testing);
    return split;
}

bool scenario_settle(Scenario *scenario, MxofError *error)
{
    if (!scenario->transfer_given)
        scenario->transfer = scenario_usual_transfer(scenario);
    if (!scenario->dataset || !scenario->split || !scenario_learns_apart(scenario) ||
        scenario->split->lone[0])
        return scenario_check_size(scenario, error);
    bool *testing = hold_out(scenario, scenario->data.split_seed, error);
    const bool ok = testing && split_set_apart(scenario->split, scenario->dataset, testing,
                                               scenario->data.thresholds, error);
    free(testing);
    return ok && scenario_check_size(scenario, error);
}

static bool check_shape(const Scenario *scenario, MxofError *error)
{
    const ImageShape shape = image_shape(scenario->data.shape);
    int pixels = 0;
    for (int c = 0; c < scenario->split->encoding.column_count; c++)
        pixels += role_is_pixel(scenario->split->encoding.columns[c].role);
    return !scenario->data.shape || (shape.width > 0 && shape.width * shape.height == pixels) ||
           error_input(error,
                       "the shape must be a width and a height of up to %d, such as 8x8, that make "
                       "up the %d columns",
                       MAX_IMAGE_SIDE, pixels);
}

static bool load_data(Scenario *scenario, const void *overrides, MxofError *error)
{
    const DataSpec *spec = &scenario->data;
    apply_overrides(scenario, overrides);
    scenario->lists_tasks = scenario->task_count > 0;
    if (!read_dataset(scenario, error))
        return false;
    scenario_use_split(scenario, scenario_split(scenario, spec->split_seed, error));
    if (!scenario->split || !check_shape(scenario, error))
        return false;
    Text notices = {0};
    dataset_add_notices(&notices, scenario->dataset, scenario->split);
    return keep_notices(scenario, &notices, error);
}

Scenario *scenario_load_text(const char *path, const char *source, const DataOverrides *overrides,
                             MxofError *error)
{
    Scenario *scenario =
        scenario_parse(path, source, (DataLoader){load_data, overrides, false}, error);
    if (!scenario ||
        ((scenario->split || !overrides || field_set_is_empty(overrides->given) ||
          error_input(error, "%s has no data set for --target, --ignore or the like to apply to",
                      path)) &&
         scenario_settle(scenario, error)))
        return scenario;
    scenario_free(scenario);
    return NULL;
}

static bool is_data_file(const char *name, const DataOverrides *overrides)
{
    static const char *const extensions[] = {".csv", ".tsv",  ".arff", ".data",
                                             ".tab", ".xlsx", ".dat",  ".gz"};
    if (strcmp(name, "-") == 0)
        return true;
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (file_has_extension(name, extensions[i]))
            return true;
    const bool yaml = file_has_extension(name, ".yaml") || file_has_extension(name, ".yml");
    return !yaml && overrides && overrides->values.target.count > 0 &&
           (file_exists(name) || !shipped_find(shipped_scenarios, name));
}

Scenario *scenario_load_data(const char *path, const MxofRows *rows, const DataOverrides *overrides,
                             MxofError *error)
{
    Scenario *scenario = scenario_new(path, error);
    if (!scenario)
        return NULL;
    scenario->data.file = scenario->path;
    scenario->rows_in_memory = rows;
    const bool ok = load_data(scenario, overrides, error) && scenario_settle(scenario, error);
    scenario->rows_in_memory = NULL;
    if (ok)
        return scenario;
    scenario_free(scenario);
    return NULL;
}

/* Nobody has seen the YAML that a table was turned into, so errors give no place in it. */
static Scenario *load_converted(const char *path, const Text *yaml, const DataOverrides *overrides,
                                MxofError *error)
{
    Scenario *scenario = scenario_load_text(path, text_string(yaml), overrides, error);
    const size_t length = strlen(path);
    if (!scenario && strncmp(error->message, path, length) == 0 && error->message[length] == ':')
        error_set(error, error->status, "%s:%s", path,
                  error->message + length + strspn(error->message + length, ":0123456789"));
    return scenario;
}

/* A truth table that is complete, or has no rows to be held out, is a Boolean problem. */
static Scenario *load_data_file(const char *path, const DataOverrides *overrides, MxofError *error)
{
    Scenario *data = scenario_load_data(path, NULL, overrides, error);
    const bool holds_out =
        data && overrides && data->data.holdout > 0 &&
        field_set_has(overrides->given, data_fields, field_named(data_fields, "holdout"));
    if (!data || !overrides || !overrides->tables_are_problems || holds_out || data->data.group ||
        data->data.tasks_by)
        return data;
    Text yaml = {0};
    Scenario *scenario = NULL;
    if (!dataset_to_scenario(&yaml, data->dataset, data->data.holdout == 0))
        error_memory(error);
    else
        scenario = yaml.length ? load_converted(path, &yaml, NULL, error) : data;
    if (scenario && scenario != data)
        scenario->notices = arena_text(&scenario->arena, data->notices);
    if (scenario != data)
        scenario_free(data);
    text_free(&yaml);
    return scenario;
}

Scenario *scenario_load(const char *name, const DataOverrides *overrides, MxofError *error)
{
    const bool pla = file_has_extension(name, ".pla");
    if (!pla && is_data_file(name, overrides))
        return load_data_file(name, overrides, error);
    Text source = {0};
    Text converted = {0};
    Text notices = {0};
    const bool read =
        shipped_or_file(shipped_scenarios, name, "scenario", &source, &notices, error) &&
        (!pla || pla_to_scenario(&converted, name, &source, &notices, error));
    Scenario *scenario = !read ? NULL
                         : pla ? load_converted(name, &converted, overrides, error)
                               : scenario_load_text(name, text_string(&source), overrides, error);
    text_free(&source);
    text_free(&converted);
    if (scenario && keep_notices(scenario, &notices, error))
        return scenario;
    text_free(&notices);
    scenario_free(scenario);
    return NULL;
}
