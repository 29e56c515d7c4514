#include "explain/scoring.h"

#include "base/words.h"

int scoring_find_column(const Table *table, const char *name, const char *path, MxofError *error)
{
    double number = 0;
    Suggestion suggestion = {.typed = name};
    for (int column = 0; column < table->column_count; column++) {
        if (words_equal(table->columns[column].name, name))
            return column;
        suggestion_consider(&suggestion, table->columns[column].name);
    }
    if (number_parse(name, '.', &number) && number >= 1 && number <= table->column_count)
        return (int)number - 1;
    error_input(error, "%s has no column '%.64s': %s", path, name, suggestion_advice(&suggestion));
    return -1;
}

bool scoring_find_targets(int columns[MAX_TASKS], const Scenario *scenario, const Table *table,
                          const char *path, MxofError *error)
{
    for (int task = 0; task < scenario->task_count; task++) {
        const TaskSpec *spec = &scenario->tasks[task];
        columns[task] =
            scoring_find_column(table, spec->target ? spec->target : spec->name, path, error);
        if (columns[task] < 0)
            return error_within(error, "--score");
    }
    return true;
}

static bool is_class(Value value, const char *class)
{
    Numeral room;
    return value_compare(value, value_of_text(class)) == 0 ||
           words_equal(value_text(value, &room), class);
}

bool scoring_read_labels(int8_t labels[MAX_TASKS], const Scenario *scenario, const Table *table,
                         const int columns[MAX_TASKS], int row)
{
    bool any = false;
    for (int task = 0; task < scenario->task_count; task++) {
        const WordList *classes = &scenario->tasks[task].classes;
        const Value value = table_value(table, columns[task], row);
        bool named = false;
        for (int i = 0; !value_is_missing(value) && i < classes->count; i++)
            named |= is_class(value, classes->words[i]);
        const bool missing =
            value_is_missing(value) || (!named && value.word && value_text_is_missing(value.word));
        labels[task] = (int8_t)(missing ? NO_LABEL : classes->count ? named : value_truth(value));
        any |= labels[task] != NO_LABEL;
    }
    return any;
}
