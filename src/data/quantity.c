#include "data/quantity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/utf8.h"
#include "data/date.h"

enum { UNIT_BYTES = 12 };

static bool table_has(const Table *table, NumberForm form)
{
    for (int i = 0; i < table->column_count; i++)
        if (table->columns[i].forms[form].path)
            return true;
    return false;
}

void quantity_settle_points(Table *table, int column_index)
{
    Column *column = &table->columns[column_index];
    LocatedText *doubtful = &column->forms[NUMBER_DOUBTFUL_POINT];
    if (!doubtful->path || column->forms[NUMBER_POINT].path)
        return;
    const bool undisputed = !table_has(table, NUMBER_POINT);
    const bool grouped =
        column->forms[NUMBER_COMMA].path || (undisputed && table_has(table, NUMBER_COMMA));
    if (grouped || (undisputed && table->semicolons))
        text_add_line(&column->notices,
                      grouped ? "the point in '%s' of '%s' is taken to group thousands, since "
                                "other numbers have decimal commas"
                              : "the point in '%s' of '%s' is taken for a decimal mark. If it "
                                "groups thousands, add --data decimal=comma",
                      doubtful->text, column->name);
    if (!grouped)
        return;
    for (int row = 0; row < table->rows; row++)
        if (bits_get(column->doubtful, row))
            column->numbers[row] = round(1000 * column->numbers[row]);
    *doubtful = (LocatedText){0};
}

bool quantity_check_marks(const Table *table, int column_index, MxofError *error)
{
    const Column *column = &table->columns[column_index];
    const LocatedText *comma =
        &column->forms[column->forms[NUMBER_DOUBTFUL_COMMA].path ? NUMBER_DOUBTFUL_COMMA
                                                                 : NUMBER_COMMA];
    const bool pointed =
        column->forms[NUMBER_POINT].path || column->forms[NUMBER_DOUBTFUL_POINT].path;
    if (!comma->path || (!pointed && table_has(table, NUMBER_COMMA)))
        return true;
    return error_input(error,
                       "%s:%d: column '%s': is the comma in '%s' a decimal mark%s? Say so with "
                       "--data decimal=comma or decimal=point",
                       comma->path, comma->line, column->name, comma->text,
                       pointed ? ", although other cells have points"
                               : ", or does it group thousands");
}

/* Takes a currency sign from before the digits, or whatever follows them. False without either. */
static bool split_unit(const char *text, char amount[64], char unit[UNIT_BYTES])
{
    const size_t sign = strspn(text, "+-");
    const char *start = text + sign;
    const bool currency =
        *start && utf8proc_category((int32_t)utf8_next(&start)) == UTF8PROC_CATEGORY_SC;
    start = currency ? start : text + sign;
    const char *end = start + strlen(start);
    while (end > start && !is_digit(end[-1]))
        end--;
    if (sign + (size_t)(end - start) >= 64 ||
        snprintf(unit, UNIT_BYTES, "%.*s%s", (int)(start - text - sign), text + sign, end) >=
            UNIT_BYTES)
        return false;
    const char *trimmed = value_trim(unit, unit + strlen(unit));
    memmove(unit, trimmed, strlen(trimmed) + 1);
    while (start < end && (*start == ' ' || *start == '\xC2' || *start == '\xA0'))
        start++;
    snprintf(amount, 64, "%.*s%.*s", (int)sign, text, (int)(end - start), start);
    return *unit != '\0';
}

/* Their marks are judged together with those of the column's other numbers. */
static bool read_amounts(Column *column, DecimalMark decimal, double *numbers, NumberForm *forms)
{
    char first_unit[UNIT_BYTES] = "";
    for (int id = 1; id <= column->vocabulary.count; id++) {
        char amount[64];
        char unit[UNIT_BYTES];
        if (!split_unit(vocabulary_text(&column->vocabulary, id), amount, unit) ||
            (id > 1 && strcmp(unit, first_unit) != 0))
            return false;
        memcpy(first_unit, unit, sizeof unit);
        forms[id] = value_read_number(amount, decimal, &numbers[id]);
        if (forms[id] == NOT_A_NUMBER)
            return false;
    }
    for (int id = 1; id <= column->vocabulary.count; id++)
        if (!column->forms[forms[id]].path)
            column->forms[forms[id]] = column->vocabulary.words[id - 1].first;
    text_add_line(&column->notices, "'%s' is read as numbers, without their unit '%s'",
                  column->name, first_unit);
    return true;
}

static bool read_dates(Column *column, double *numbers)
{
    for (int id = 1; id <= column->vocabulary.count; id++)
        if (column->number_count ||
            !date_parse(vocabulary_text(&column->vocabulary, id), NULL, &numbers[id]))
            return false;
    column->type = TYPE_DATE;
    return true;
}

static void replace_words(Column *column, int rows, const double *numbers, const NumberForm *forms)
{
    for (int row = 0; row < rows; row++) {
        const int id = column->word_ids[row];
        if (id)
            column->numbers[row] = numbers[id];
        if (forms[id] == NUMBER_DOUBTFUL_POINT)
            bits_set(column->doubtful, row);
    }
    column->number_count += column->word_count;
    column->word_count = 0;
    free(column->word_ids);
    column->word_ids = NULL;
    vocabulary_free(&column->vocabulary);
}

bool quantity_read_words(Table *table, int column_index, DecimalMark decimal, MxofError *error)
{
    Column *column = &table->columns[column_index];
    if (column->word_count == 0)
        return true;
    double *numbers = calloc((size_t)column->vocabulary.count + 1, sizeof *numbers);
    NumberForm *forms = calloc((size_t)column->vocabulary.count + 1, sizeof *forms);
    const bool ok = numbers && forms &&
                    (column->doubtful || RESIZE(column->doubtful, 0, bits_words(column->capacity)));
    if (ok && (read_dates(column, numbers) || read_amounts(column, decimal, numbers, forms)))
        replace_words(column, table->rows, numbers, forms);
    free(numbers);
    free(forms);
    return ok || error_memory(error);
}
