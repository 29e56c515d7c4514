#include "problem/dataset.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "problem/columns.h"
#include "problem/labels.h"
#include "problem/logic_domain.h"
#include "scenario/shipped.h"

typedef struct {
    Dataset *dataset;
    Scenario *scenario;
    const char *expected[2 * MAX_TASKS];
    int expected_count;
    const char *paths[TEST_SOURCE + 1];
    int longest_file; /* in rows */
    MxofError *error;
} Loader;

void dataset_free(Dataset *dataset)
{
    if (!dataset)
        return;
    sheet_free(&dataset->sheet);
    free(dataset->roles);
    free(dataset->labels);
    free(dataset->sources);
    free(dataset);
}

static bool read_file(Loader *loader, const char *path, const char *content, int source)
{
    Dataset *dataset = loader->dataset;
    const int first = dataset->sheet.rows;
    loader->paths[source] = path;
    if (!sheet_read(&dataset->sheet,
                    &(SheetSource){path, content, loader->scenario->data.format, loader->expected,
                                   loader->expected_count},
                    loader->error))
        return false;
    if (!RESIZE(dataset->sources, first, dataset->sheet.rows))
        return error_memory(loader->error);
    loader->longest_file = max_int(loader->longest_file, dataset->sheet.rows - first);
    memset(dataset->sources + first, source, (size_t)(dataset->sheet.rows - first));
    return true;
}

static bool read_task_file(Loader *loader, int task)
{
    const char *path = loader->scenario->tasks[task].file;
    if (!path)
        return true;
    int source = 0;
    while (source <= task && (!loader->paths[source] || strcmp(loader->paths[source], path) != 0))
        source++;
    loader->dataset->task_sources[task] = (uint8_t)source;
    return source <= task || read_file(loader, path, NULL, source);
}

static bool read_files(Loader *loader)
{
    const Scenario *scenario = loader->scenario;
    const DataSpec *spec = &scenario->data;
    for (int i = 0; i < min_int(spec->target.count, MAX_TASKS); i++)
        loader->expected[loader->expected_count++] = spec->target.words[i];
    for (int task = 0; task < scenario->task_count; task++)
        if (scenario->tasks[task].target)
            loader->expected[loader->expected_count++] = scenario->tasks[task].target;
    Text shipped = {0};
    const bool generated = logic_domain_is_named(spec);
    if (generated)
        logic_domain_write(&shipped, spec->split_seed);
    bool ok = spec->shipped ? (generated || shipped_read(shipped_data, spec->shipped, "data set",
                                                         &shipped, loader->error)) &&
                                  read_file(loader, spec->shipped, text_string(&shipped), 0)
                            : !spec->file || read_file(loader, spec->file, NULL, 0);
    text_free(&shipped);
    for (int task = 0; ok && task < scenario->task_count; task++)
        ok = read_task_file(loader, task);
    return ok && (!spec->test || read_file(loader, spec->test, NULL, TEST_SOURCE));
}

static bool assign(Loader *loader, WordList names, ColumnRole role, bool *assigned)
{
    const Sheet *sheet = &loader->dataset->sheet;
    for (int i = 0; i < names.count; i++) {
        const int column = column_find(sheet, names.words[i], loader->error);
        if (column < 0 ||
            (role == COLUMN_NUMBER && !column_require_numbers(sheet, column, loader->error)))
            return false;
        if (!assigned[column])
            loader->dataset->roles[column] = role;
        assigned[column] = true;
    }
    return true;
}

/* A feature that is wholly missing from one file was most likely misnamed there. */
static bool check_files_agree(Loader *loader, int column)
{
    const Dataset *dataset = loader->dataset;
    if (sheet_column_is_full(&dataset->sheet, column))
        return true;
    int rows[TEST_SOURCE + 1] = {0};
    bool present[TEST_SOURCE + 1] = {false};
    for (int row = 0; row < dataset->sheet.rows; row++) {
        rows[dataset->sources[row]]++;
        present[dataset->sources[row]] |=
            !value_is_missing(sheet_value(&dataset->sheet, column, row));
    }
    for (int source = 0; source <= TEST_SOURCE; source++)
        if (rows[source] > 1 && !present[source] && rows[source] < dataset->sheet.rows)
            return error_input(
                loader->error,
                "%s has no values for the column '%s'; all files need the same features",
                loader->paths[source], dataset->sheet.columns[column].name);
    return true;
}

static bool assign_roles(Loader *loader)
{
    Dataset *dataset = loader->dataset;
    const DataSpec *spec = &loader->scenario->data;
    bool assigned[MAX_COLUMNS] = {false};
    const char *group = spec->group;
    bool ok = assign(loader, spec->target, COLUMN_TARGET, assigned);
    for (int task = 0; ok && task < dataset->tasks; task++)
        ok = assign(loader, (WordList){&loader->scenario->tasks[task].target, 1}, COLUMN_TARGET,
                    assigned);
    ok = ok && assign(loader, spec->ignore, COLUMN_IGNORED, assigned) &&
         assign(loader, (WordList){&group, group != NULL}, COLUMN_IGNORED, assigned) &&
         assign(loader, spec->numbers, COLUMN_NUMBER, assigned) &&
         assign(loader, spec->categories, COLUMN_CATEGORY, assigned);
    dataset->group_column = ok && group ? column_find(&dataset->sheet, group, loader->error) : -1;
    int features = 0;
    for (int column = 0; ok && column < dataset->sheet.column_count; column++) {
        ok = assigned[column] || column_infer_role(&dataset->sheet, column, loader->longest_file,
                                                   &dataset->roles[column], loader->error);
        if (!ok || !role_is_feature(dataset->roles[column]))
            continue;
        ok = check_files_agree(loader, column);
        features++;
    }
    return ok && (features > 0 ||
                  error_input(loader->error, "no column is left to learn from: each is a target, "
                                             "ignored, constant or an identifier"));
}

static uint64_t hash_of_cell(const Sheet *sheet, int column, int row, bool boolean)
{
    const int word = sheet_word_id(sheet, column, row);
    if (word && !boolean)
        return sheet->columns[column].hashes[word - 1];
    const Value value = sheet_value(sheet, column, row);
    const union {
        double number;
        uint64_t bits;
    } cell = {boolean ? value_truth(value) : value.number};
    return value_is_missing(value) ? 1 : cell.bits;
}

/* Of what was understood, so every way of saving the same data gives the same hash. */
static uint64_t hash_of(const Dataset *dataset)
{
    const Sheet *sheet = &dataset->sheet;
    uint64_t hash = 0;
    for (int column = 0; column < sheet->column_count; column++) {
        const ColumnRole role = dataset->roles[column];
        const bool counts = role_is_feature(role) || column == dataset->group_column;
        for (int row = 0; counts && row < sheet->rows; row++)
            hash = hash_add(hash, hash_of_cell(sheet, column, row, role == COLUMN_BOOLEAN));
    }
    for (int row = 0; row < sheet->rows; row++)
        for (int task = 0; task < dataset->tasks; task++)
            hash = hash_add(
                hash, (uint64_t)(dataset_labels(dataset, row)[task] + 4 * dataset->sources[row]));
    return hash;
}

Dataset *dataset_load(Scenario *scenario, MxofError *error)
{
    Dataset *dataset = calloc(1, sizeof *dataset);
    if (!dataset) {
        error_memory(error);
        return NULL;
    }
    Loader loader = {.dataset = dataset, .scenario = scenario, .error = error};
    if (read_files(&loader) && labels_assign(dataset, scenario, error) &&
        (RESIZE(dataset->roles, 0, dataset->sheet.column_count) || error_memory(error)) &&
        assign_roles(&loader)) {
        dataset->hash = hash_of(dataset);
        return dataset;
    }
    dataset_free(dataset);
    return NULL;
}
