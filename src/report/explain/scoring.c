#include "report/explain/scoring.h"

#include <string.h>

#include "base/must.h"
#include "base/words.h"
#include "tables/data/codes.h"
#include "tables/dataset/labels.h"

static bool is_class(Value value, const char *class, bool codes)
{
    Numeral room;
    const Value named = value_of_text(class);
    return (!codes && (value_compare(value, named) == 0 ||
                       (value_truth(value) >= 0 && value_truth(value) == value_truth(named)))) ||
           words_equal(value_text(value, &room), class);
}

bool scoring_read_labels(int8_t labels[MAX_TASKS], const Scenario *scenario, const Table *table,
                         const int columns[MAX_TASKS], int row)
{
    bool any = false;
    for (int task = 0; task < scenario->task_count; task++) {
        const WordList *classes = &scenario->tasks[task].classes;
        const Value value =
            columns[task] < 0 ? (Value){NAN, NULL} : table_value(table, columns[task], row);
        bool named = false;
        for (int i = 0; !value_is_missing(value) && i < classes->count; i++)
            named |= is_class(value, classes->words[i], table->columns[columns[task]].codes);
        const bool missing =
            value_is_missing(value) || (!named && value.word && value_text_is_missing(value.word));
        labels[task] = (int8_t)(missing ? NO_LABEL : classes->count ? named : value_label(value));
        any |= labels[task] != NO_LABEL;
    }
    return any;
}

/* The training file's column of a task's labels, by name or by number. */
static int trained_column(const Encoding *encoding, const char *target)
{
    for (int c = 0; c < encoding->column_count; c++)
        if (words_equal(encoding->columns[c].name, target))
            return c;
    const double number =
        words_equal(target, "last") ? encoding->column_count : value_of_text(target).number;
    return number >= 1 && number <= encoding->column_count ? (int)number - 1 : -1;
}

int scoring_find_column(NewRows *rows, const Encoding *encoding, const char *name)
{
    const int trained = trained_column(encoding, name);
    const int column = trained >= 0 ? rows->columns[trained] : -1;
    must(column < 0 || !encoding->columns[trained].codes || codes_read(&rows->table, column));
    return column;
}

static bool find_target(int *column, const Scenario *scenario, int task, NewRows *rows)
{
    const TaskSpec *spec = &scenario->tasks[task];
    const Split *split = scenario->split;
    const int trained = split ? trained_column(&split->encoding, spec->target) : -1;
    LabelSpec specs[MAX_TASKS];
    for (int i = 0; split && i < scenario->task_count; i++)
        specs[i] = (LabelSpec){.target = scenario->tasks[i].target};
    if (split && !scenario->data.tasks_by &&
        !labels_can_be_tested(specs, split->task_sources, scenario->task_count, task,
                              scenario->data.file || scenario->data.shipped))
        *column = -1;
    else
        *column =
            trained >= 0 ? rows->columns[trained] : table_find_column(&rows->table, spec->name);
    return *column < 0 || trained < 0 || !split->encoding.columns[trained].codes ||
           codes_read(&rows->table, *column);
}

bool scoring_find_targets(int columns[MAX_TASKS], const Scenario *scenario, NewRows *rows,
                          bool needed, const char *path, MxofError *error)
{
    bool found = false;
    for (int task = 0; task < scenario->task_count; task++) {
        if (!find_target(&columns[task], scenario, task, rows))
            return error_memory(error);
        found |= columns[task] >= 0;
    }
    int labelled = 0;
    int known = 0;
    for (int row = 0; row < rows->table.rows; row++) {
        int8_t labels[MAX_TASKS];
        labelled += scoring_read_labels(labels, scenario, &rows->table, columns, row);
        known += memchr(labels, 1, (size_t)scenario->task_count) != NULL;
    }
    const Split *split = scenario->split;
    const bool by_position = split && !(split->encoding.named && rows->table.named);
    if (split && split->multiclass && labelled && !known &&
        (needed || (by_position && rows->table.columns[columns[0]].number_count)))
        return error_input(error,
                           "%s: column %d should hold the classes, but has none that the model "
                           "knows; has the file a column too many?",
                           path, columns[0] + 1);
    if (labelled || !needed)
        return true;
    const TaskSpec *first = scenario->tasks;
    if (!found && split && table_find_column(&rows->table, first->target) >= 0)
        return error_input(error, "--score: the labels in %s " LABELS_OF_NO_TASK, path);
    return error_input(
        error, found ? "--score: %s has no labelled row in '%s'" : "--score: %s has no column '%s'",
        path, split ? first->target : first->name);
}
