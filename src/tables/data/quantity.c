#include "tables/data/quantity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/utf8.h"
#include "tables/data/date.h"

enum { UNIT_BYTES = 12 };

static bool table_has(const Table *table, NumberForm form)
{
    for (int i = 0; i < table->column_count; i++)
        if (table->columns[i].forms[form].path)
            return true;
    return false;
}

DecimalMark quantity_decimal_mark(const Table *table)
{
    if (table_has(table, NUMBER_POINT) || table_has(table, NUMBER_COMMA))
        return table_has(table, NUMBER_POINT) ? DECIMAL_POINT : DECIMAL_COMMA;
    return table->usual_decimal;
}

static void read_as_thousands(Column *column, int rows, NumberForm form, const char *reason)
{
    text_add_line(&column->notices, "the %s in '%s' of '%s' is taken to group thousands, since %s",
                  form == NUMBER_DOUBTFUL_POINT ? "point" : "comma", column->forms[form].text,
                  column->name, reason);
    for (int row = 0; row < rows; row++)
        if (column->row_forms[row] == form)
            column->numbers[row] = round(1000 * column->numbers[row]);
    column->forms[form] = (LocatedText){0};
}

void quantity_settle_marks(Table *table, int column_index)
{
    Column *column = &table->columns[column_index];
    if (!column->row_forms || column->codes)
        return;
    const DecimalMark mark = quantity_decimal_mark(table);
    const bool has_commas = table_has(table, NUMBER_COMMA);
    if (column->forms[NUMBER_DOUBTFUL_COMMA].path && table->usual_decimal == DECIMAL_POINT &&
        !has_commas)
        read_as_thousands(column, table->rows, NUMBER_DOUBTFUL_COMMA,
                          "the training rows had decimal points");
    const LocatedText *point = &column->forms[NUMBER_DOUBTFUL_POINT];
    if (!point->path || column->forms[NUMBER_POINT].path)
        return;
    if (column->forms[NUMBER_COMMA].path || mark == DECIMAL_COMMA)
        read_as_thousands(column, table->rows, NUMBER_DOUBTFUL_POINT,
                          has_commas ? "other numbers have decimal commas"
                                     : "the training rows had decimal commas");
    else if (mark == DECIMAL_AUTO && table->semicolons)
        text_add_line(&column->notices,
                      "the point in '%s' of '%s' is taken for a decimal mark. If it groups "
                      "thousands, add --data decimal=comma",
                      point->text, column->name);
}

bool quantity_check_marks(const Table *table, int column_index, MxofError *error)
{
    const Column *column = &table->columns[column_index];
    const LocatedText *comma =
        &column->forms[column->forms[NUMBER_DOUBTFUL_COMMA].path ? NUMBER_DOUBTFUL_COMMA
                                                                 : NUMBER_COMMA];
    const bool pointed =
        column->forms[NUMBER_POINT].path || column->forms[NUMBER_DOUBTFUL_POINT].path;
    if (!comma->path || (!pointed && (table_has(table, NUMBER_COMMA) ||
                                      quantity_decimal_mark(table) == DECIMAL_COMMA)))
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

static bool read_infinity(const char *text, double *number)
{
    static const char *const spellings[] = {"inf", "infinity", "∞", NULL};
    *number = *text == '-' ? -(double)INFINITY : (double)INFINITY;
    return words_find(spellings, text + (*text == '-' || *text == '+')) >= 0;
}

bool quantity_has_only_infinities(const Column *column)
{
    double number;
    bool only = column->number_count > 0 && !column->codes;
    for (int id = 1; only && id <= column->vocabulary.count; id++)
        only = read_infinity(vocabulary_text(&column->vocabulary, id), &number);
    return only;
}

/* Their marks are judged together with those of the column's other numbers. */
static bool read_amounts(Arena *arena, Column *column, DecimalMark decimal, double *numbers,
                         NumberForm *forms)
{
    char first_unit[UNIT_BYTES] = "";
    for (int id = 1; id <= column->vocabulary.count; id++) {
        char amount[64];
        char unit[UNIT_BYTES];
        forms[id] = NUMBER_PLAIN;
        if (read_infinity(vocabulary_text(&column->vocabulary, id), &numbers[id]))
            continue;
        if (!split_unit(vocabulary_text(&column->vocabulary, id), amount, unit) ||
            (*first_unit && strcmp(unit, first_unit) != 0))
            return false;
        memcpy(first_unit, unit, sizeof unit);
        forms[id] = value_read_number(amount, decimal, &numbers[id]);
        if (forms[id] == NOT_A_NUMBER)
            return false;
    }
    for (int id = 1; id <= column->vocabulary.count; id++)
        if (!column->forms[forms[id]].path)
            column->forms[forms[id]] = column->vocabulary.words[id - 1].first;
    if (*first_unit) {
        column->unit = arena_text(arena, first_unit);
        text_add_line(&column->notices, "'%s' is read as numbers, without their unit '%s'",
                      column->name, first_unit);
    }
    return true;
}

static bool all_are_dates(const Column *column, DateOrder order, double *numbers)
{
    bool all = column->number_count == 0;
    for (int id = 1; all && id <= column->vocabulary.count; id++)
        all = date_read(vocabulary_text(&column->vocabulary, id), order, &numbers[id]);
    return all;
}

static bool read_dates(Table *table, Column *column, double *numbers)
{
    DateOrder order = DATES_AUTO;
    if (!all_are_dates(column, order, numbers)) {
        const bool day_first = all_are_dates(column, DATES_DAY_FIRST, numbers);
        const bool month_first = all_are_dates(column, DATES_MONTH_FIRST, numbers);
        if (!day_first && !month_first)
            return false;
        order = day_first == month_first ? table->date_order
                : day_first              ? DATES_DAY_FIRST
                                         : DATES_MONTH_FIRST;
        column->dates_in_doubt = order == DATES_AUTO;
        if (!all_are_dates(column, order, numbers))
            return false;
        table->date_order = table->date_order ? table->date_order : order;
    }
    column->type = TYPE_DATE;
    return true;
}

static void replace_words(Column *column, int rows, const double *numbers, const NumberForm *forms)
{
    for (int row = 0; row < rows; row++) {
        const int id = column->word_ids[row];
        if (id)
            column->numbers[row] = numbers[id];
        if (id)
            column->row_forms[row] = (uint8_t)forms[id];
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
    if (column->word_count == 0 || column->codes)
        return true;
    double *numbers = calloc((size_t)column->vocabulary.count + 1, sizeof *numbers);
    NumberForm *forms = calloc((size_t)column->vocabulary.count + 1, sizeof *forms);
    const bool ok =
        numbers && forms && (column->row_forms || RESIZE(column->row_forms, 0, column->capacity));
    if (ok && (read_dates(table, column, numbers) ||
               read_amounts(&table->arena, column, decimal, numbers, forms)))
        replace_words(column, table->rows, numbers, forms);
    free(numbers);
    free(forms);
    return (ok && !table->arena.failed) || error_memory(error);
}
