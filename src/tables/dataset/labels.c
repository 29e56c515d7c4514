#include "tables/dataset/labels.h"

#include <string.h>

#include "base/utf8.h"
#include "tables/data/spelling.h"

static const char *keep_name(Arena *arena, const char *text)
{
    char name[MAX_NAME + 1];
    const char *end = text;
    for (const char *next = text; *next && (utf8_next(&next), next - text <= MAX_NAME);)
        end = next;
    memcpy(name, text, (size_t)(end - text));
    return arena_text(arena, value_trim(name, name + (end - text)));
}

static bool add_class_task(Dataset *dataset, const char *target, const char *class)
{
    Arena *arena = &dataset->table.arena;
    const char **words = arena_alloc(arena, 1, sizeof *words);
    if (!words)
        return false;
    words[0] = arena_text(arena, class);
    dataset->task_specs[dataset->tasks++] =
        (LabelSpec){keep_name(arena, class), target, NULL, {words, 1}, 0, NULL};
    return true;
}

static bool add_class_tasks(Dataset *dataset, int column, MxofError *error)
{
    const Table *table = &dataset->table;
    const char *target = table->columns[column].name;
    const bool boolean = column_is_boolean(table, column);
    Value classes[MAX_TASKS + 1];
    int count = column_values(table, column, NULL, table->rows, MAX_TASKS, classes);
    if (count > MAX_TASKS)
        return error_input(error,
                           "the target '%s' has more classes than the limit of %d; mxof learns "
                           "classes, not quantities",
                           target, MAX_TASKS);
    if (boolean) {
        /* One spelling each of no and yes. */
        Value spellings[2] = {{NAN, NULL}, {NAN, NULL}};
        for (int i = count - 1; i >= 0; i--)
            spellings[value_truth(classes[i]) > 0] = classes[i];
        count = !value_is_missing(spellings[0]) + !value_is_missing(spellings[1]);
        memcpy(classes, spellings, sizeof spellings);
    }
    if (count < 2)
        return error_input(error, "the target '%s' has %s, so there is nothing to tell apart",
                           target, count ? "only one class" : "no values");
    for (int i = 0; i < count; i++) {
        Numeral room;
        if (!add_class_task(dataset, target, value_text(classes[i], &room)))
            return error_memory(error);
    }
    return true;
}

static bool spell_out_tasks(Dataset *dataset, WordList names, MxofError *error)
{
    Table *table = &dataset->table;
    ColumnList targets;
    if (!columns_find(table, names, &targets, error))
        return false;
    for (int column = 0; names.count == 0 && column < table->column_count; column++)
        if (table->columns[column].use == USE_TARGET)
            targets.columns[targets.count++] = column;
    if (targets.count == 0) {
        const char *last = table->columns[table->column_count - 1].name;
        return table->named
                   ? error_input(error, "name the column to learn, as in --target '%.60s'", last)
                   : error_input(error, "give the number of the column to learn, as in --target %d",
                                 table->column_count);
    }
    if (targets.count == 1)
        return add_class_tasks(dataset, targets.columns[0], error);
    if (targets.count > MAX_TASKS)
        return error_input(error, "more targets than the limit of %d", MAX_TASKS);
    for (; dataset->tasks < targets.count; dataset->tasks++) {
        const char *name = table->columns[targets.columns[dataset->tasks]].name;
        dataset->task_specs[dataset->tasks] =
            (LabelSpec){.name = keep_name(&table->arena, name), .target = name};
    }
    return true;
}

static bool is_class(Value value, Value class, bool boolean)
{
    return boolean ? value_truth(value) == value_truth(class) : value_compare(value, class) == 0;
}

static bool refuse_class(const Table *table, int column, const char *class, MxofError *error)
{
    const Column *target = &table->columns[column];
    Suggestion suggestion = {.typed = class};
    for (int id = 1; id <= min_int(target->vocabulary.count, 1000); id++)
        suggestion_consider(&suggestion, vocabulary_text(&target->vocabulary, id));
    return error_input(error, "no row has the class '%.60s' in '%s'%s%s", class, target->name,
                       suggestion.count ? ": " : "",
                       suggestion.count ? suggestion_advice(&suggestion) : "");
}

bool labels_can_be_tested(const LabelSpec *specs, const uint16_t *sources, int count, int task,
                          bool has_main_file)
{
    bool own = true;
    for (int other = 0; other < count; other++)
        own &= sources[other] == sources[task] ||
               !words_equal(specs[other].target, specs[task].target);
    return own || (has_main_file && sources[task] == 0);
}

/* Labels the task's rows of a class as 1, or without a name those that say yes. False if a named
 * class has none. */
static bool mark_class(Dataset *dataset, int task, int column, const char *name)
{
    const Table *table = &dataset->table;
    const bool boolean = column_is_boolean(table, column);
    const Value class = name ? spelling_value(table, column, name) : (Value){1, NULL};
    const int word = class.word && !boolean
                         ? vocabulary_find(&table->columns[column].vocabulary, class.word)
                         : 0;
    bool found = !name;
    for (int row = 0; row < table->rows; row++) {
        int8_t *label = &dataset->labels[(size_t)row * (size_t)dataset->tasks + (size_t)task];
        const bool matches = word    ? table_word_id(table, column, row) == word
                             : !name ? value_label(table_value(table, column, row)) == 1
                                     : is_class(table_value(table, column, row), class, boolean);
        if (*label == NO_LABEL || !matches)
            continue;
        *label = 1;
        found = true;
    }
    return found;
}

static bool label_task(Dataset *dataset, int task, const LabelSpec *spec, int column,
                       MxofError *error)
{
    const Table *table = &dataset->table;
    if (spec->classes.count == 0 && !column_is_label(table, column))
        return error_input(error,
                           "the target '%s' is not yes or no. Give one target to learn its "
                           "classes, or list tasks with their 'classes'",
                           table->columns[column].name);
    int8_t *labels = dataset->labels + task;
    const bool tested = labels_can_be_tested(dataset->task_specs, dataset->task_sources,
                                             dataset->tasks, task, dataset->has_main_file);
    for (size_t row = 0; row < (size_t)table->rows; row++) {
        const bool own = dataset->sources[row] == dataset->task_sources[task] ||
                         (dataset->sources[row] == TEST_SOURCE && tested);
        labels[row * (size_t)dataset->tasks] =
            own && !value_is_missing(table_value(table, column, (int)row)) ? 0 : NO_LABEL;
    }
    for (int i = 0; i < max_int(1, spec->classes.count); i++)
        if (!mark_class(dataset, task, column, spec->classes.count ? spec->classes.words[i] : NULL))
            return refuse_class(table, column, spec->classes.words[i], error);
    return true;
}

static bool rows_have_one_class(const Dataset *dataset)
{
    for (int row = 0; row < dataset->table.rows; row++) {
        int sum = 0;
        for (int task = 0; task < dataset->tasks; task++)
            sum += dataset_labels(dataset, row)[task];
        if (sum != 1 && sum != dataset->tasks * NO_LABEL)
            return false;
    }
    return true;
}

/* A test file that shares no class with training has most likely had its columns matched wrongly.
 */
static bool check_test_file(const Dataset *dataset, MxofError *error)
{
    bool seen[2][MAX_TASKS][3] = {{{false}}};
    for (int row = 0; row < dataset->table.rows; row++)
        for (int task = 0; task < dataset->tasks; task++)
            seen[dataset->sources[row] == TEST_SOURCE][task]
                [dataset_labels(dataset, row)[task] - NO_LABEL] = true;
    bool labelled = false;
    bool shared = !dataset->multiclass;
    for (int task = 0; task < dataset->tasks; task++) {
        labelled |= seen[1][task][1] || seen[1][task][2];
        shared |= seen[0][task][2] && seen[1][task][2];
    }
    if (dataset->sources[dataset->table.rows - 1] != TEST_SOURCE || (labelled && shared))
        return true;
    return error_input(
        error, labelled ? "no class of the test file occurs in training; do its columns match?"
               : dataset->has_main_file ? "the test file has no labelled row"
                                        : "the test file's labels " LABELS_OF_NO_TASK);
}

int labels_find_site(const LabelSpec *specs, int count, Value value)
{
    Numeral room;
    const char *name = value_is_missing(value) ? NULL : value_text(value, &room);
    for (int pass = 0; name && pass < 2; pass++)
        for (int task = 0; task < count; task++)
            if (pass ? words_equal(specs[task].name, name) : strcmp(specs[task].name, name) == 0)
                return task;
    return NO_TASK;
}

/* Which of the target's two classes the sites call yes, or -1. */
static int find_positive(const Dataset *dataset, const char *positive, MxofError *error)
{
    const Table *table = &dataset->table;
    const int column = column_find(table, dataset->task_specs[0].target, error);
    if (!positive)
        return 1;
    for (int task = 0; task < 2; task++)
        if (is_class(spelling_value(table, column, dataset->task_specs[task].classes.words[0]),
                     spelling_value(table, column, positive), column_is_boolean(table, column)))
            return task;
    refuse_class(table, column, positive, error);
    return -1;
}

/* In place of the two tasks of the target's classes, one for each site. */
static bool spell_out_sites(Dataset *dataset, int column, const char *positive, MxofError *error)
{
    if (dataset->tasks != 2 || !dataset->task_specs[1].classes.count)
        return error_input(error, "tasks by a column need one target, with two classes");
    const int chosen = find_positive(dataset, positive, error);
    if (chosen < 0)
        return error_within(error, "positive");
    const LabelSpec no = dataset->task_specs[!chosen];
    const LabelSpec yes = dataset->task_specs[chosen];
    Table *table = &dataset->table;
    Value sites[MAX_TASKS + 1];
    const int count = column_values(table, column, NULL, table->rows, MAX_TASKS, sites);
    const char *guess = text_string(&table->columns[column].notices);
    if (count < 2)
        return error_input(
            error, "'%s' has fewer than two values, so it tells no sites apart%s%.*s",
            table->columns[column].name, *guess ? ": " : "", (int)strcspn(guess, "\n"), guess);
    if (count > MAX_TASKS)
        return error_input(error,
                           "'%s' has more values than the limit of %d tasks; merge the smallest "
                           "sites, or use it as an ordinary column",
                           table->columns[column].name, MAX_TASKS);
    for (dataset->tasks = 0; dataset->tasks < count; dataset->tasks++) {
        Numeral room;
        const char *name = value_text(sites[dataset->tasks], &room);
        if (strlen(name) > MAX_NAME)
            return error_input(error, "the site '%.40s...' has a name of more than %d bytes", name,
                               MAX_NAME);
        dataset->task_specs[dataset->tasks] = (LabelSpec){
            arena_text(&table->arena, name), yes.target, NULL, yes.classes, 0, no.classes.words[0]};
    }
    return true;
}

/* From here on, each site's rows are as if they had come from a file of its own. */
static void divide_among_sites(Dataset *dataset, int column)
{
    for (int task = 0; task < dataset->tasks; task++)
        dataset->task_sources[task] = (uint16_t)(1 + task);
    for (int row = 0; row < dataset->table.rows; row++) {
        const int site = labels_find_site(dataset->task_specs, dataset->tasks,
                                          table_value(&dataset->table, column, row));
        int8_t *labels = &dataset->labels[(size_t)row * (size_t)dataset->tasks];
        for (int task = 0; task < dataset->tasks; task++)
            labels[task] = (int8_t)(task == site ? labels[task] : NO_LABEL);
        if (dataset->sources[row] == 0)
            dataset->sources[row] = (uint16_t)(1 + site);
    }
}

bool labels_assign(Dataset *dataset, const DataSpec *spec, MxofError *error)
{
    const Table *table = &dataset->table;
    const char *tasks_by = spec->tasks_by;
    if (spec->positive && (!tasks_by || (dataset->tasks && !dataset->task_specs[0].otherwise)))
        return error_input(error,
                           "'positive' chooses the class of the tasks that --tasks-by makes; "
                           "any other task names its own, under 'classes'");
    const int sites = dataset->site_column = tasks_by ? column_find(table, tasks_by, error) : -1;
    if ((tasks_by && sites < 0) ||
        (dataset->tasks == 0 &&
         !(spell_out_tasks(dataset, spec->target, error) &&
           (!tasks_by || spell_out_sites(dataset, sites, spec->positive, error)))))
        return false;
    if (table->arena.failed || !RESIZE(dataset->labels, 0, table->rows * dataset->tasks))
        return error_memory(error);
    bool one_target = dataset->tasks > 1;
    for (int task = 0, first = -1; task < dataset->tasks; task++) {
        const int column = column_find(table, dataset->task_specs[task].target, error);
        if (column < 0 || !label_task(dataset, task, &dataset->task_specs[task], column, error))
            return false;
        if (column == sites || (tasks_by && dataset->task_specs[task].file))
            return error_input(
                error,
                "the column of sites cannot be the target, nor can a site have a file of its own");
        first = task == 0 ? column : first;
        one_target &= column == first && dataset->task_sources[task] == dataset->task_sources[0];
    }
    dataset->by_site = tasks_by != NULL;
    if (tasks_by)
        divide_among_sites(dataset, sites);
    dataset->multiclass = !tasks_by && one_target && rows_have_one_class(dataset);
    return check_test_file(dataset, error);
}
