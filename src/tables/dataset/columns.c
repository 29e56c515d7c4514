#include "tables/dataset/columns.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "tables/data/quantity.h"

enum { FEWEST_IDENTIFIERS = 6, FEW_CODES = 12, PLACE_HINTS = 256 };

int column_find(const Table *table, const char *name, MxofError *error)
{
    const int found = table_look_up(table, name);
    if (found >= 0)
        return found;
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < table->column_count; i++)
        suggestion_consider(&suggestion, table->columns[i].name);
    if (table->named && name[strspn(name, "0123456789.-")])
        error_input(error, "there is no column '%.60s': %s", name, suggestion_advice(&suggestion));
    else
        error_input(error, "there is no column '%.60s': expected a number from 1 to %d%s", name,
                    table->column_count, table->named ? "" : ", since the file has no header");
    return -1;
}

static bool find_range(const Table *table, const char *name, int ends[2], MxofError *error)
{
    char first[16];
    const char *dash = strchr(name, '-');
    snprintf(first, sizeof first, "%.*s", dash ? (int)(dash - name) : 0, name);
    ends[0] = table_column_numbered(table, first);
    ends[1] = dash ? table_column_numbered(table, dash + 1) : -1;
    if (ends[0] < 0 || ends[1] < ends[0] || table_find_column(table, name) >= 0)
        ends[0] = ends[1] = column_find(table, name, error);
    return ends[0] >= 0;
}

bool columns_find(const Table *table, WordList names, ColumnList *list, MxofError *error)
{
    bool listed[MAX_COLUMNS] = {false};
    list->count = 0;
    for (int i = 0; i < names.count; i++) {
        int ends[2];
        if (!find_range(table, names.words[i], ends, error))
            return false;
        for (int column = ends[0]; column <= ends[1]; listed[column++] = true)
            if (!listed[column])
                list->columns[list->count++] = column;
    }
    return true;
}

bool column_is_boolean(const Table *table, int column_index)
{
    const Column *column = &table->columns[column_index];
    if (column->exact || (column->type == TYPE_CATEGORY && column->vocabulary.count > 2))
        return false;
    /* Letters from both y/n and t/f are codes for something else. */
    bool letters[2] = {false, false};
    for (int id = 1; id <= column->vocabulary.count; id++) {
        const char *word = vocabulary_text(&column->vocabulary, id);
        if (value_truth((Value){NAN, word}) < 0)
            return false;
        if (!word[1])
            letters[strchr("tfTF", *word) != NULL] = true;
    }
    for (int row = 0; row < table->rows; row++)
        if (!isnan(column->numbers[row]) && column->numbers[row] != 0 && column->numbers[row] != 1)
            return false;
    return !(letters[0] && letters[1]);
}

/* The first place in the sorted values that is not below this one. */
static int place_of(Value value, const Value *values, int count)
{
    int low = 0;
    for (int high = count; low < high;) {
        const int middle = (low + high) / 2;
        if (value_compare(values[middle], value) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int column_values(const Table *table, int column, const int *rows, int row_count, int limit,
                  Value *values)
{
    /* A table spells each word once, so where a word went last time is quick to confirm. */
    int hints[PLACE_HINTS] = {0};
    const Column *cells = &table->columns[column];
    /* Once every word is listed, further rows add nothing. */
    const int most = cells->number_count ? limit + 1 : min_int(limit + 1, cells->vocabulary.count);
    int count = 0;
    for (int i = 0; i < row_count && count < most; i++) {
        const int row = rows ? rows[i] : i;
        const Value value = table_value(table, column, row);
        if (value_is_missing(value))
            continue;
        int *hint = &hints[table_word_id(table, column, row) % PLACE_HINTS];
        if (!value.word || *hint >= count || values[*hint].word != value.word)
            *hint = place_of(value, values, count);
        const int place = *hint;
        if (place == count || value_compare(values[place], value) != 0) {
            const size_t later = (size_t)(count++ - place);
            memmove(values + place + 1, values + place, later * sizeof *values);
            values[place] = value;
        }
    }
    return count;
}

bool column_is_label(const Table *table, int column)
{
    Value values[3];
    const int count = column_values(table, column, NULL, table->rows, 2, values);
    return column_is_boolean(table, column) || (count == 2 && value_label(values[0]) >= 0 &&
                                                value_label(values[1]) == !value_label(values[0]));
}

bool column_require_numbers(const Table *table, int column_index, MxofError *error)
{
    const Column *column = &table->columns[column_index];
    if (column->word_count == 0)
        return quantity_check_marks(table, column_index, error);
    const LocatedText *word = &column->vocabulary.words[0].first;
    if (column->dates_in_doubt)
        return error_input(error, "%s:%d: " DATES_IN_DOUBT, word->path, word->line, column->name,
                           word->text);
    return error_input(error,
                       "%s:%d: column %d, '%s', holds %s, but here it has '%.40s'. Correct it, or "
                       "list that under 'missing', or the column under 'categories' or --ignore",
                       word->path, word->line, column_index + 1, column->name,
                       column->type == TYPE_DATE ? "dates" : "numbers", word->text);
}

static bool ends_in_id(const char *name)
{
    const size_t length = strlen(name);
    return length >= 2 && strcasecmp(name + length - 2, "id") == 0 &&
           (length == 2 || strchr(" _-.", name[length - 3]) ||
            (name[length - 2] == 'I' && (unsigned char)name[length - 3] >= 'a'));
}

static bool named_as_identifier(const char *name)
{
    static const char *const names[] = {"index", "row", "#", "unnamed: 0", NULL};
    return words_find(names, name) >= 0 || ends_in_id(name);
}

static bool named_as_subject(const char *name)
{
    static const char *const subjects[] = {"patient",  "subject", "participant", "person", "user",
                                           "customer", "client",  "student",     "mrn"};
    static const char *const endings[] = {"",       "id",   "no",   "nr", "nbr",
                                          "number", "code", "name", NULL};
    for (int i = 0; i < COUNT_OF(subjects); i++) {
        const size_t length = strlen(subjects[i]);
        if (strncasecmp(name, subjects[i], length) == 0 &&
            words_find(endings, name + length + strspn(name + length, " _-.")) >= 0)
            return true;
    }
    return ends_in_id(name);
}

bool column_names_subjects(const Table *table, int column)
{
    Value values[FEW_CODES + 1];
    return named_as_subject(table->columns[column].name) &&
           column_values(table, column, NULL, table->rows, FEW_CODES, values) > FEW_CODES;
}

/* Whole numbers that count the rows, or that are named so. */
static bool numbers_identify(const Table *table, const Column *column)
{
    int steps = 0;
    for (int row = 0; row < table->rows; row++) {
        if (column->numbers[row] != floor(column->numbers[row]) && !isnan(column->numbers[row]))
            return false;
        steps += row > 0 && column->numbers[row] == column->numbers[row - 1] + 1;
    }
    return named_as_identifier(column->name) ||
           (table->rows >= FEWEST_IDENTIFIERS && steps >= 0.95 * (table->rows - 1));
}

static bool words_identify(const Column *column, int longest_file)
{
    const int present = column->number_count + column->word_count;
    /* Tickets such as 9128 and A/5 8550 are ids as a whole, although most are numbers. */
    const bool among_numbers = column->number_count > 0 && column->word_count * 10 >= present;
    return (among_numbers ? column->vocabulary.count : present) >= FEWEST_IDENTIFIERS &&
           column->vocabulary.count >= 0.8 * min_int(among_numbers ? column->word_count : present,
                                                     max_int(longest_file, FEWEST_IDENTIFIERS));
}

bool column_may_hold_quantities(const Table *table, int column_index)
{
    const Column *column = &table->columns[column_index];
    return column->type == TYPE_DATE ||
           (column->type != TYPE_CATEGORY && quantity_has_only_infinities(column)) ||
           (column->type == TYPE_UNDECLARED &&
            (column->vocabulary.count > FEW_CODES || words_identify(column, table->rows)));
}

ColumnRole column_infer_role(const Table *table, int column_index, int longest_file)
{
    const Column *column = &table->columns[column_index];
    if (column->use == USE_IGNORED || column->use == USE_WEIGHT)
        return COLUMN_IGNORED;
    Value values[FEW_CODES + 1];
    const int distinct = column_values(table, column_index, NULL, table->rows, FEW_CODES, values);
    const bool quantities = column->type == TYPE_NUMBER || column->type == TYPE_DATE;
    if (quantities && column->word_count > 0)
        return COLUMN_NUMBER;
    if (distinct == 0 || (distinct == 1 && table_column_is_full(table, column_index)))
        return COLUMN_CONSTANT;
    if (column_is_boolean(table, column_index))
        return COLUMN_BOOLEAN;
    if (column->type == TYPE_CATEGORY || column->type == TYPE_DATE)
        return column->type == TYPE_DATE ? COLUMN_NUMBER : COLUMN_CATEGORY;
    if (words_identify(column, longest_file) || (column->codes && column->number_count))
        return COLUMN_IDENTIFIER;
    /* A word that is common among a few numbers is a code, as in 2, 3, 4, more. */
    if (column->word_count * 10 >= column->number_count + column->word_count &&
        column->word_count > 1 &&
        (distinct <= FEW_CODES || column->word_count > column->number_count))
        return COLUMN_CATEGORY;
    if (!column->word_count && numbers_identify(table, column))
        return COLUMN_IDENTIFIER;
    return column->type == TYPE_TEXT || column->number_count == 0 ? COLUMN_CATEGORY : COLUMN_NUMBER;
}
