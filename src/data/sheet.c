#include "data/sheet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

#define MAX_WEIGHT 1e30

void sheet_free(Sheet *sheet)
{
    for (int i = 0; i < sheet->column_count; i++) {
        free(sheet->columns[i].numbers);
        free(sheet->columns[i].word_ids);
        free(sheet->columns[i].doubtful);
        vocabulary_free(&sheet->columns[i].vocabulary);
        text_free(&sheet->columns[i].notices);
    }
    free(sheet->columns);
    free(sheet->weights);
    text_free(&sheet->layouts);
    text_free(&sheet->notices);
    arena_free(&sheet->arena);
}

int sheet_find_column(const Sheet *sheet, const char *name)
{
    for (int i = 0; i < sheet->column_count; i++)
        if (strcmp(sheet->columns[i].name, name) == 0)
            return i;
    for (int i = 0; i < sheet->column_count; i++)
        if (words_equal(sheet->columns[i].name, name))
            return i;
    return -1;
}

static bool make_room(SheetColumn *column, int rows)
{
    if (rows <= column->capacity)
        return true;
    const int capacity = rows + rows / 4 + 64;
    if (!RESIZE(column->numbers, column->capacity, capacity) ||
        (column->word_ids && !RESIZE(column->word_ids, column->capacity, capacity)) ||
        (column->doubtful &&
         !RESIZE(column->doubtful, bits_words(column->capacity), bits_words(capacity))))
        return false;
    for (; column->capacity < capacity; column->capacity++)
        column->numbers[column->capacity] = NAN;
    return true;
}

static bool check_size(int rows, int columns, MxofError *error)
{
    if (rows > MAX_ROWS)
        return error_input(error, "more rows than the limit of %s", numeral_grouped(MAX_ROWS).text);
    if (columns > MAX_COLUMNS)
        return error_input(error, "more columns than the limit of %s",
                           numeral_grouped(MAX_COLUMNS).text);
    return (int64_t)rows * columns <= MAX_CELLS ||
           error_input(error, "more cells than the limit of %s", numeral_grouped(MAX_CELLS).text);
}

static int add_column(Sheet *sheet, const char *name, MxofError *error)
{
    SheetColumn column = {.name = arena_text(&sheet->arena, name)};
    if (!check_size(sheet->rows, sheet->column_count + 1, error))
        return -1;
    if (sheet->arena.failed ||
        !RESERVE(sheet->columns, sheet->column_capacity, sheet->column_count + 1) ||
        !make_room(&column, sheet->rows + 1)) {
        free(column.numbers);
        error_memory(error);
        return -1;
    }
    sheet->columns[sheet->column_count] = column;
    return sheet->column_count++;
}

int sheet_claim_column(Sheet *sheet, const int *claimed, int position, const char *name,
                       MxofError *error)
{
    if (!name && position < sheet->column_count)
        return position;
    char numbered[32];
    snprintf(numbered, sizeof numbered, "column %d", position + 1);
    name = name && *name ? name : numbered;
    const int known = sheet_find_column(sheet, name);
    int earlier = 0;
    while (earlier < position && claimed[earlier] != known)
        earlier++;
    if (known >= 0 && earlier == position)
        return known;
    if (known < 0 || strcmp(sheet->columns[known].name, name) != 0)
        return add_column(sheet, name, error);
    error_input(error, "columns %d and %d are both named '%.60s'", earlier + 1, position + 1, name);
    return -1;
}

bool sheet_add_row(Sheet *sheet, MxofError *error)
{
    if (!check_size(sheet->rows + 1, sheet->column_count, error))
        return false;
    for (int i = 0; i < sheet->column_count; i++)
        if (!make_room(&sheet->columns[i], sheet->rows + 1))
            return error_memory(error);
    sheet->rows++;
    return true;
}

void sheet_drop_last_row(Sheet *sheet)
{
    const int row = --sheet->rows;
    for (SheetColumn *column = sheet->columns; column < sheet->columns + sheet->column_count;
         column++) {
        column->number_count -= !isnan(column->numbers[row]);
        column->numbers[row] = NAN;
        if (column->doubtful)
            bits_clear(column->doubtful, row);
        if (!column->word_ids || !column->word_ids[row])
            continue;
        column->word_count--;
        column->vocabulary.words[column->word_ids[row] - 1].count--;
        column->word_ids[row] = 0;
    }
    sheet->weight_count = min_int(sheet->weight_count, row);
}

static Sighting keep(Sheet *sheet, const Sighting *cell)
{
    return (Sighting){cell->path, cell->line, arena_text(&sheet->arena, cell->text)};
}

/* 0 when memory runs out. */
static int word_id(Sheet *sheet, SheetColumn *column, const Sighting *cell)
{
    const int known = vocabulary_find(&column->vocabulary, cell->text);
    if (known)
        return known;
    const Word word = {.first = keep(sheet, cell)};
    return sheet->arena.failed ? 0 : vocabulary_add(&column->vocabulary, word);
}

bool sheet_declare(Sheet *sheet, int column, const Sighting *word)
{
    const int id = word_id(sheet, &sheet->columns[column], word);
    if (id)
        sheet->columns[column].vocabulary.words[id - 1].declared = true;
    return id != 0;
}

bool sheet_set_word(Sheet *sheet, int index, const Sighting *cell)
{
    if (!*cell->text)
        return true;
    SheetColumn *column = &sheet->columns[index];
    const int id = word_id(sheet, column, cell);
    if (!id || (!column->word_ids && !RESIZE(column->word_ids, 0, column->capacity)))
        return false;
    column->word_count++;
    column->vocabulary.words[id - 1].count++;
    column->word_ids[sheet->rows - 1] = id;
    return true;
}

void sheet_set_number(Sheet *sheet, int column, double number)
{
    sheet->columns[column].numbers[sheet->rows - 1] = number;
    sheet->columns[column].number_count++;
}

bool sheet_set(Sheet *sheet, int index, const Sighting *cell, DecimalMark decimal)
{
    SheetColumn *column = &sheet->columns[index];
    double number;
    const NumberForm form = value_read_number(cell->text, decimal, &number);
    if (form == NOT_A_NUMBER)
        return sheet_set_word(sheet, index, cell);
    sheet_set_number(sheet, index, number);
    if (!column->forms[form].path)
        column->forms[form] = keep(sheet, cell);
    if (form == NUMBER_DOUBTFUL_POINT) {
        if (!column->doubtful && !RESIZE(column->doubtful, 0, bits_words(column->capacity)))
            return false;
        bits_set(column->doubtful, sheet->rows - 1);
    }
    return !sheet->arena.failed;
}

bool sheet_set_weight(Sheet *sheet, const char *text, MxofError *error)
{
    double weight;
    if (!number_parse(text, '.', &weight) || weight < 0 || weight > MAX_WEIGHT)
        return error_input(error, "a row's weight must be a number of 0 or more, not '%.40s'",
                           text);
    if (weight == 1)
        return true;
    if (!RESERVE(sheet->weights, sheet->weight_capacity, sheet->rows))
        return error_memory(error);
    while (sheet->weight_count < sheet->rows)
        sheet->weights[sheet->weight_count++] = 1;
    sheet->weights[sheet->rows - 1] = (float)weight;
    return true;
}
