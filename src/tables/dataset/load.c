#include "tables/dataset/load.h"

#include <stdlib.h>
#include <string.h>

#include "tables/data/codes.h"
#include "tables/data/quantity.h"
#include "tables/data/read.h"
#include "tables/data/spelling.h"
#include "tables/dataset/labels.h"
#include "tables/dataset/repeats.h"

typedef struct {
    Dataset *dataset;
    const DataSpec *spec;
    const MxofRows *numbers;
    const char *expected[2 * MAX_TASKS];
    int expected_count;
    const char *paths[TEST_SOURCE + 1];
    int longest_file;           /* in rows */
    bool assigned[MAX_COLUMNS]; /* the user has given the column its role */
    MxofError *error;
} Loader;

static bool read_file(Loader *loader, const char *path, const char *content, int source)
{
    Dataset *dataset = loader->dataset;
    const int first = dataset->table.rows;
    loader->paths[source] = path;
    if (!table_read(&dataset->table,
                    &(TableSource){path,
                                   content,
                                   loader->spec->format,
                                   {loader->expected, loader->expected_count},
                                   source ? NULL : loader->numbers,
                                   loader->spec->group},
                    loader->error))
        return false;
    if (!RESIZE(dataset->sources, first, dataset->table.rows))
        return error_memory(loader->error);
    loader->longest_file = max_int(loader->longest_file, dataset->table.rows - first);
    for (int row = first; row < dataset->table.rows; row++)
        dataset->sources[row] = (uint16_t)source;
    return true;
}

static bool read_task_file(Loader *loader, int task)
{
    const char *path = loader->dataset->task_specs[task].file;
    if (!path)
        return true;
    int source = 0;
    while (source <= task && (!loader->paths[source] || strcmp(loader->paths[source], path) != 0))
        source++;
    loader->dataset->task_sources[task] = (uint16_t)source;
    return source <= task || read_file(loader, path, NULL, source);
}

static bool read_files(Loader *loader, const char *shipped_text)
{
    const Dataset *dataset = loader->dataset;
    const DataSpec *spec = loader->spec;
    for (int i = 0; i < min_int(spec->target.count, MAX_TASKS); i++)
        loader->expected[loader->expected_count++] = spec->target.words[i];
    for (int task = 0; task < dataset->tasks; task++)
        loader->expected[loader->expected_count++] = dataset->task_specs[task].target;
    bool ok = spec->shipped ? read_file(loader, spec->shipped, shipped_text, 0)
                            : !spec->file || read_file(loader, spec->file, NULL, 0);
    for (int task = 0; ok && task < dataset->tasks; task++)
        ok = read_task_file(loader, task);
    return ok && (!spec->test || read_file(loader, spec->test, NULL, TEST_SOURCE));
}

static bool settle_spellings(Loader *loader)
{
    Dataset *dataset = loader->dataset;
    Table *table = &dataset->table;
    const DataSpec *spec = loader->spec;
    const char *targets[MAX_TASKS];
    for (int task = 0; task < dataset->tasks; task++)
        targets[task] = dataset->task_specs[task].target;
    enum { EXACT, NUMBERS, CATEGORIES, TARGETS, TASKS_TARGETS, SITES, LISTS };
    const char *sites = spec->tasks_by;
    const WordList lists[LISTS] = {spec->exact,
                                   spec->numbers,
                                   spec->categories,
                                   spec->target,
                                   {targets, dataset->tasks},
                                   {&sites, sites != NULL}};
    uint8_t listed[MAX_COLUMNS] = {0};
    for (int i = 0; i < LISTS; i++) {
        ColumnList list;
        if (!columns_find(table, lists[i], &list, loader->error))
            return false;
        for (int j = 0; j < list.count; j++)
            listed[list.columns[j]] |= (uint8_t)(1 << i);
    }
    for (int column = 0; column < table->column_count; column++) {
        const ColumnType type = table->columns[column].type;
        const bool quantities = listed[column] & 1 << NUMBERS ||
                                (!listed[column] && (type == TYPE_NUMBER || type == TYPE_DATE));
        if (!spelling_settle(table, column,
                             (SpellingRules){spec->format.missing, listed[column] & 1 << EXACT}) ||
            (!quantities &&
             !codes_recognise(table, column, listed[column] || type == TYPE_CATEGORY)))
            return error_memory(loader->error);
    }
    return true;
}

static bool assign(Loader *loader, WordList names, ColumnRole role)
{
    ColumnList list;
    if (!columns_find(&loader->dataset->table, names, &list, loader->error))
        return false;
    for (int i = 0; i < list.count; i++) {
        if (!loader->assigned[list.columns[i]])
            loader->dataset->roles[list.columns[i]] = role;
        loader->assigned[list.columns[i]] = true;
    }
    return true;
}

static bool assign_given_roles(Loader *loader)
{
    Dataset *dataset = loader->dataset;
    const DataSpec *spec = loader->spec;
    const char *group = spec->group;
    const char *sites = spec->tasks_by;
    bool ok =
        (RESIZE(dataset->roles, 0, dataset->table.column_count) || error_memory(loader->error)) &&
        assign(loader, spec->target, COLUMN_TARGET);
    for (int task = 0; ok && task < dataset->tasks; task++)
        ok = assign(loader, (WordList){&dataset->task_specs[task].target, 1}, COLUMN_TARGET);
    dataset->group_column = ok && group ? column_find(&dataset->table, group, loader->error) : -1;
    return ok && (!group || dataset->group_column >= 0) &&
           assign(loader, spec->ignore, COLUMN_IGNORED) &&
           assign(loader, (WordList){&group, group != NULL}, COLUMN_IGNORED) &&
           assign(loader, (WordList){&sites, sites != NULL}, COLUMN_IGNORED) &&
           assign(loader, spec->numbers, COLUMN_NUMBER) &&
           assign(loader, spec->categories, COLUMN_CATEGORY);
}

/* The visits of one patient are alike, so a split that parted them would test on what it taught.
 * Ignoring the column does not change that; naming it as a feature does. */
static bool guess_group(Loader *loader)
{
    Dataset *dataset = loader->dataset;
    for (int column = 0; column < dataset->table.column_count && dataset->group_column < 0;
         column++) {
        bool repeats = false;
        if (column == dataset->site_column || !column_names_subjects(&dataset->table, column) ||
            (loader->assigned[column] && dataset->roles[column] != COLUMN_IGNORED))
            continue;
        if (!repeats_within_files(dataset, column, &repeats))
            return error_memory(loader->error);
        if (!repeats)
            continue;
        dataset->group_column = column;
        dataset->group_guessed = loader->assigned[column] = true;
        dataset->roles[column] = COLUMN_IGNORED;
    }
    return true;
}

static bool settle_quantities(Loader *loader)
{
    Table *table = &loader->dataset->table;
    for (int column = 0; column < table->column_count; column++) {
        const bool wanted = loader->assigned[column]
                                ? loader->dataset->roles[column] == COLUMN_NUMBER
                                : column_may_hold_quantities(table, column);
        if (wanted &&
            !quantity_read_words(table, column, loader->spec->format.decimal, loader->error))
            return false;
    }
    for (int column = 0; column < table->column_count; column++)
        if (loader->dataset->roles[column] != COLUMN_TARGET)
            quantity_settle_marks(table, column);
    if (loader->spec->format.decimal != DECIMAL_AUTO)
        table->usual_decimal = loader->spec->format.decimal;
    return true;
}

/* A feature that is wholly missing from one file was most likely misnamed there. */
static bool check_files_agree(Loader *loader, int column)
{
    const Dataset *dataset = loader->dataset;
    if (loader->spec->tasks_by || table_column_is_full(&dataset->table, column))
        return true;
    int rows[TEST_SOURCE + 1] = {0};
    bool present[TEST_SOURCE + 1] = {false};
    for (int row = 0; row < dataset->table.rows; row++) {
        rows[dataset->sources[row]]++;
        present[dataset->sources[row]] |=
            !value_is_missing(table_value(&dataset->table, column, row));
    }
    for (int source = 0; source <= TEST_SOURCE; source++)
        if (rows[source] > 1 && !present[source] && rows[source] < dataset->table.rows)
            return error_input(
                loader->error,
                "%s has no values for the column '%s'; all files need the same features",
                loader->paths[source], dataset->table.columns[column].name);
    return true;
}

static bool infer_other_roles(Loader *loader)
{
    Dataset *dataset = loader->dataset;
    int features = 0;
    for (int column = 0; column < dataset->table.column_count; column++) {
        ColumnRole *role = &dataset->roles[column];
        if (!loader->assigned[column])
            *role = column_infer_role(&dataset->table, column, loader->longest_file);
        if ((*role == COLUMN_NUMBER &&
             !column_require_numbers(&dataset->table, column, loader->error)) ||
            (role_is_feature(*role) && !check_files_agree(loader, column)))
            return false;
        features += role_is_feature(*role);
    }
    return features > 0 ||
           error_input(loader->error, "no column is left to learn from: each is a target, "
                                      "ignored, constant or an identifier");
}

Dataset *dataset_load(const DataRequest *request, MxofError *error)
{
    Dataset *dataset = calloc(1, sizeof *dataset);
    if (!dataset) {
        error_memory(error);
        return NULL;
    }
    dataset->has_main_file = request->spec->file || request->spec->shipped;
    for (; dataset->tasks < request->task_count; dataset->tasks++)
        dataset->task_specs[dataset->tasks] = request->tasks[dataset->tasks];
    Loader loader = {
        .dataset = dataset, .spec = request->spec, .numbers = request->numbers, .error = error};
    if (read_files(&loader, request->shipped_text) && settle_spellings(&loader) &&
        labels_assign(dataset, request->spec, error) && assign_given_roles(&loader) &&
        guess_group(&loader) && settle_quantities(&loader) && infer_other_roles(&loader) &&
        (repeats_find(dataset) || error_memory(error))) {
        dataset->hash = dataset_hash(dataset);
        return dataset;
    }
    dataset_free(dataset);
    return NULL;
}
