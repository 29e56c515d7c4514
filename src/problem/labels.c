#include "problem/labels.h"

#include <string.h>

#include "base/utf8.h"
#include "base/words.h"
#include "problem/columns.h"

static const char *keep_name(Scenario *scenario, const char *text)
{
    char name[MAX_NAME + 1];
    const char *end = text;
    for (const char *next = text; *next && (utf8_next(&next), next - text <= MAX_NAME);)
        end = next;
    memcpy(name, text, (size_t)(end - text));
    name[end - text] = '\0';
    return arena_text(&scenario->arena, name);
}

static bool add_class_task(Scenario *scenario, const char *target, const char *class,
                           MxofError *error)
{
    const char **words = arena_alloc(&scenario->arena, 1, sizeof *words);
    if (!words)
        return error_memory(error);
    words[0] = arena_text(&scenario->arena, class);
    return scenario_add_task(scenario,
                             (TaskSpec){.name = keep_name(scenario, class),
                                        .problem = PROBLEM_DATA,
                                        .target = target,
                                        .classes = {words, 1}},
                             error);
}

static bool add_class_tasks(const Sheet *sheet, int column, Scenario *scenario, MxofError *error)
{
    const char *target = arena_text(&scenario->arena, sheet->columns[column].name);
    const bool boolean = column_is_boolean(sheet, column);
    Value classes[MAX_TASKS + 1];
    int count = column_values(sheet, column, NULL, sheet->rows, MAX_TASKS, classes);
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
        if (!add_class_task(scenario, target, value_text(classes[i], &room), error))
            return false;
    }
    return true;
}

static bool spell_out_tasks(const Sheet *sheet, Scenario *scenario, MxofError *error)
{
    const WordList targets = scenario->data.target;
    if (targets.count == 0) {
        const char *last = sheet->columns[sheet->column_count - 1].name;
        return sheet->named
                   ? error_input(error, "name the column to learn, as in --target '%.60s'", last)
                   : error_input(error, "give the number of the column to learn, as in --target %d",
                                 sheet->column_count);
    }
    for (int i = 0; i < targets.count; i++) {
        const int column = column_find(sheet, targets.words[i], error);
        if (column < 0)
            return false;
        if (targets.count == 1)
            return add_class_tasks(sheet, column, scenario, error);
        const char *name = sheet->columns[column].name;
        if (!scenario_add_task(scenario,
                               (TaskSpec){.name = keep_name(scenario, name),
                                          .problem = PROBLEM_DATA,
                                          .target = arena_text(&scenario->arena, name)},
                               error))
            return false;
    }
    return true;
}

static bool is_class(Value value, Value class, bool boolean)
{
    return boolean ? value_truth(value) == value_truth(class) : value_compare(value, class) == 0;
}

static bool refuse_class(const Sheet *sheet, int column, const char *class, MxofError *error)
{
    const SheetColumn *target = &sheet->columns[column];
    Suggestion suggestion = {.typed = class};
    for (int i = 0; i < min_int(target->distinct_words, 1000); i++)
        suggestion_consider(&suggestion, target->words[i]);
    return error_input(error, "no row has the class '%.60s' in '%s'%s%s", class, target->name,
                       suggestion.count ? ": " : "",
                       suggestion.count ? suggestion_advice(&suggestion) : "");
}

static bool label_task(Dataset *dataset, int task, const TaskSpec *spec, int column,
                       MxofError *error)
{
    const Sheet *sheet = &dataset->sheet;
    const bool boolean = column_is_boolean(sheet, column);
    if (!boolean && spec->classes.count == 0)
        return error_input(error,
                           "the target '%s' is not yes or no. Give one target to learn its "
                           "classes, or list tasks with their 'classes'",
                           sheet->columns[column].name);
    int8_t *labels = dataset->labels + task;
    for (size_t row = 0; row < (size_t)sheet->rows; row++) {
        const bool own = dataset->sources[row] == dataset->task_sources[task] ||
                         dataset->sources[row] == TEST_SOURCE;
        labels[row * (size_t)dataset->tasks] =
            own && !value_is_missing(sheet_value(sheet, column, (int)row)) ? 0 : NO_LABEL;
    }
    for (int i = 0; i < max_int(1, spec->classes.count); i++) {
        const Value class = value_of_text(spec->classes.count ? spec->classes.words[i] : "1");
        const int word = class.word && !boolean ? sheet_find_word(sheet, column, class.word) : 0;
        bool found = spec->classes.count == 0;
        for (size_t row = 0; row < (size_t)sheet->rows; row++) {
            int8_t *label = &labels[row * (size_t)dataset->tasks];
            const bool matches =
                word ? sheet_word_id(sheet, column, (int)row) == word
                     : is_class(sheet_value(sheet, column, (int)row), class, boolean);
            if (*label == NO_LABEL || !matches)
                continue;
            *label = 1;
            found = true;
        }
        if (!found)
            return refuse_class(sheet, column, spec->classes.words[i], error);
    }
    return true;
}

static bool rows_have_one_class(const Dataset *dataset)
{
    for (int row = 0; row < dataset->sheet.rows; row++) {
        int sum = 0;
        for (int task = 0; task < dataset->tasks; task++)
            sum += dataset_labels(dataset, row)[task];
        if (sum != 1 && sum != dataset->tasks * NO_LABEL)
            return false;
    }
    return true;
}

bool labels_assign(Dataset *dataset, Scenario *scenario, MxofError *error)
{
    const Sheet *sheet = &dataset->sheet;
    if (scenario->task_count == 0 && !spell_out_tasks(sheet, scenario, error))
        return false;
    dataset->tasks = scenario->task_count;
    if (!RESIZE(dataset->labels, 0, sheet->rows * dataset->tasks))
        return error_memory(error);
    bool one_target = dataset->tasks > 1;
    for (int task = 0, first = -1; task < dataset->tasks; task++) {
        const int column = column_find(sheet, scenario->tasks[task].target, error);
        if (column < 0 || !label_task(dataset, task, &scenario->tasks[task], column, error))
            return false;
        first = task == 0 ? column : first;
        one_target &= column == first && dataset->task_sources[task] == dataset->task_sources[0];
    }
    dataset->multiclass = one_target && rows_have_one_class(dataset);
    return true;
}
