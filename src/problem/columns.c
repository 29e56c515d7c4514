#include "problem/columns.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/words.h"

enum { FEWEST_IDENTIFIERS = 6, FEW_CODES = 12, PLACE_HINTS = 256 };

int column_find(const Sheet *sheet, const char *name, MxofError *error)
{
    const int named = sheet_find_column(sheet, name);
    if (named >= 0)
        return named;
    const double number = value_of_text(name).number;
    if (number >= 1 && number <= sheet->column_count && number == floor(number))
        return (int)number - 1;
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < sheet->column_count; i++)
        suggestion_consider(&suggestion, sheet->columns[i].name);
    if (sheet->named && isnan(number))
        error_input(error, "there is no column '%.60s': %s", name, suggestion_advice(&suggestion));
    else
        error_input(error, "there is no column '%.60s': expected a number from 1 to %d%s", name,
                    sheet->column_count, sheet->named ? "" : ", since the file has no header");
    return -1;
}

bool column_is_boolean(const Sheet *sheet, int index)
{
    const SheetColumn *column = &sheet->columns[index];
    /* Letters from both y/n and t/f are codes for something else. */
    bool letters[2] = {false, false};
    for (int i = 0; i < column->distinct_words; i++) {
        if (value_truth((Value){NAN, column->words[i]}) < 0)
            return false;
        if (!column->words[i][1])
            letters[strchr("tfTF", column->words[i][0]) != NULL] = true;
    }
    for (int row = 0; row < sheet->rows; row++)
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

int column_values(const Sheet *sheet, int column, const int *rows, int row_count, int limit,
                  Value *values)
{
    /* A sheet spells each word once, so where a word went last time is quick to confirm. */
    int hints[PLACE_HINTS] = {0};
    const SheetColumn *cells = &sheet->columns[column];
    /* Once every word is listed, further rows add nothing. */
    const int most = cells->number_count ? limit + 1 : min_int(limit + 1, cells->distinct_words);
    int count = 0;
    for (int i = 0; i < row_count && count < most; i++) {
        const int row = rows ? rows[i] : i;
        const Value value = sheet_value(sheet, column, row);
        if (value_is_missing(value))
            continue;
        int *hint = &hints[sheet_word_id(sheet, column, row) % PLACE_HINTS];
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

bool column_require_numbers(const Sheet *sheet, int index, MxofError *error)
{
    const SheetColumn *column = &sheet->columns[index];
    const Sighting *word = &column->first_word;
    if (!word->path)
        return sheet_check_numbers(sheet, index, error);
    return error_input(error,
                       "%s:%d: column %d, '%s', holds numbers, but here it has '%.40s'. Correct "
                       "it, write ? if it is missing, or list the column under 'categories'",
                       word->path, word->line, index + 1, column->name, word->text);
}

static bool named_as_identifier(const char *name)
{
    static const char *const names[] = {"id", "index", "row", "#", "unnamed: 0", NULL};
    const size_t length = strlen(name);
    if (words_find(names, name) >= 0)
        return true;
    return length > 2 && strcasecmp(name + length - 2, "id") == 0 &&
           (strchr(" _-.", name[length - 3]) ||
            (name[length - 2] == 'I' && name[length - 3] >= 'a'));
}

/* Whole numbers that count the rows, or that are named so. */
static bool numbers_identify(const Sheet *sheet, const SheetColumn *column)
{
    int steps = 0;
    for (int row = 0; row < sheet->rows; row++) {
        if (column->numbers[row] != floor(column->numbers[row]) && !isnan(column->numbers[row]))
            return false;
        steps += row > 0 && column->numbers[row] == column->numbers[row - 1] + 1;
    }
    return named_as_identifier(column->name) ||
           (sheet->rows >= FEWEST_IDENTIFIERS && steps >= 0.95 * (sheet->rows - 1));
}

bool column_infer_role(const Sheet *sheet, int index, int longest_file, ColumnRole *role,
                       MxofError *error)
{
    const SheetColumn *column = &sheet->columns[index];
    Value values[FEW_CODES + 1];
    const int distinct = column_values(sheet, index, NULL, sheet->rows, FEW_CODES, values);
    const int present = column->number_count + column->word_count;
    /* A word that is common among a few numbers is a code, as in 2, 3, 4, more. */
    const bool coded = column->word_count * 10 >= present && column->word_count > 1 &&
                       (distinct <= FEW_CODES || column->word_count > column->number_count);
    if (distinct == 0 || (distinct == 1 && sheet_column_is_full(sheet, index)))
        *role = COLUMN_CONSTANT;
    else if (column_is_boolean(sheet, index))
        *role = COLUMN_BOOLEAN;
    else if (!column->nominal && present >= FEWEST_IDENTIFIERS &&
             column->distinct_words >=
                 0.8 * min_int(present, max_int(longest_file, FEWEST_IDENTIFIERS)))
        *role = COLUMN_IDENTIFIER;
    else if (column->nominal || coded || column->number_count == 0)
        *role = COLUMN_CATEGORY;
    else
        *role = !column->word_count && numbers_identify(sheet, column) ? COLUMN_IDENTIFIER
                                                                       : COLUMN_NUMBER;
    return *role != COLUMN_NUMBER || column_require_numbers(sheet, index, error);
}
