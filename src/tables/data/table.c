#include "tables/data/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

#define MAX_WEIGHT 1e30

void table_free(Table *table)
{
    for (int i = 0; i < table->column_count; i++) {
        free(table->columns[i].numbers);
        free(table->columns[i].word_ids);
        free(table->columns[i].row_forms);
        free(table->columns[i].spelling_ids);
        vocabulary_free(&table->columns[i].spellings);
        vocabulary_free(&table->columns[i].vocabulary);
        text_free(&table->columns[i].notices);
    }
    free(table->columns);
    free(table->weights);
    free(table->places);
    free(table->keys);
    text_free(&table->layouts);
    text_free(&table->notices);
    arena_free(&table->arena);
}

int table_find_column(const Table *table, const char *name)
{
    for (int i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, name) == 0)
            return i;
    for (int i = 0; i < table->column_count; i++)
        if (words_equal(table->columns[i].name, name))
            return i;
    return -1;
}

int table_column_numbered(const Table *table, const char *text)
{
    const double number =
        words_equal(text, "last") ? table->column_count : value_of_text(text).number;
    return number >= 1 && number <= table->column_count && number == floor(number) ? (int)number - 1
                                                                                   : -1;
}

int table_look_up(const Table *table, const char *name)
{
    const int named = table_find_column(table, name);
    return named >= 0 ? named : table_column_numbered(table, name);
}

static bool make_room(Column *column, int rows)
{
    if (rows <= column->capacity)
        return true;
    const int capacity = rows + rows / 4 + 64;
    if (!RESIZE(column->numbers, column->capacity, capacity) ||
        (column->word_ids && !RESIZE(column->word_ids, column->capacity, capacity)) ||
        (column->spelling_ids && !RESIZE(column->spelling_ids, column->capacity, capacity)) ||
        (column->row_forms && !RESIZE(column->row_forms, column->capacity, capacity)))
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

static int add_column(Table *table, const char *name, MxofError *error)
{
    Column column = {.name = arena_text(&table->arena, name)};
    if (!check_size(table->rows, table->column_count + 1, error))
        return -1;
    if (table->arena.failed ||
        !RESERVE(table->columns, table->column_capacity, table->column_count + 1) ||
        !make_room(&column, table->rows + 1)) {
        free(column.numbers);
        error_memory(error);
        return -1;
    }
    table->columns[table->column_count] = column;
    return table->column_count++;
}

int table_claim_column(Table *table, const int *claimed, int position, const char *name,
                       MxofError *error)
{
    if (!name && position < table->column_count)
        return position;
    char numbered[32];
    snprintf(numbered, sizeof numbered, "column %d", position + 1);
    name = name && *name ? name : numbered;
    const int known = table_find_column(table, name);
    int earlier = 0;
    while (earlier < position && claimed[earlier] != known)
        earlier++;
    if (known >= 0 && earlier == position)
        return known;
    if (known < 0 || strcmp(table->columns[known].name, name) != 0)
        return add_column(table, name, error);
    error_input(error, "columns %d and %d are both named '%.60s'", earlier + 1, position + 1, name);
    return -1;
}

bool table_add_row(Table *table, MxofError *error)
{
    if (!check_size(table->rows + 1, table->column_count, error))
        return false;
    for (int i = 0; i < table->column_count; i++)
        if (!make_room(&table->columns[i], table->rows + 1))
            return error_memory(error);
    if (table->rows == 0)
        table->key_column = table->key_name ? table_look_up(table, table->key_name) : -1;
    int capacity = table->row_capacity;
    if ((table->key_column >= 0 && !RESERVE(table->keys, capacity, table->rows + 1)) ||
        !RESERVE(table->places, table->row_capacity, table->rows + 1))
        return error_memory(error);
    table->places[table->rows++] = table->next_place++;
    return true;
}

void table_drop_last_row(Table *table)
{
    const int row = --table->rows;
    for (Column *column = table->columns; column < table->columns + table->column_count; column++) {
        column->number_count -= !isnan(column->numbers[row]);
        column->numbers[row] = NAN;
        if (column->row_forms)
            column->row_forms[row] = NOT_A_NUMBER;
        if (column->spelling_ids)
            column->spelling_ids[row] = 0;
        if (!column->word_ids || !column->word_ids[row])
            continue;
        column->word_count--;
        column->vocabulary.words[column->word_ids[row] - 1].count--;
        column->word_ids[row] = 0;
    }
    table->weight_count = min_int(table->weight_count, row);
    if (table->keys)
        table->keys[row] = NULL;
}

static LocatedText keep(Table *table, const LocatedText *cell)
{
    return (LocatedText){cell->path, cell->line, arena_text(&table->arena, cell->text)};
}

/* 0 when memory runs out. */
static int word_id(Table *table, Column *column, const LocatedText *cell)
{
    const int known = vocabulary_find(&column->vocabulary, cell->text);
    if (known)
        return known;
    const Word word = {.first = keep(table, cell)};
    return table->arena.failed ? 0 : vocabulary_add(&column->vocabulary, word);
}

bool table_declare(Table *table, int column, const LocatedText *word)
{
    const int id = word_id(table, &table->columns[column], word);
    if (id)
        table->columns[column].vocabulary.words[id - 1].declared = true;
    return id != 0;
}

bool table_set_word(Table *table, int column_index, const LocatedText *cell)
{
    if (!*cell->text)
        return true;
    Column *column = &table->columns[column_index];
    const int id = word_id(table, column, cell);
    if (!id || (!column->word_ids && !RESIZE(column->word_ids, 0, column->capacity)))
        return false;
    column->word_count++;
    column->vocabulary.words[id - 1].count++;
    column->word_ids[table->rows - 1] = id;
    if (column_index == table->key_column)
        table->keys[table->rows - 1] = vocabulary_text(&column->vocabulary, id);
    return true;
}

void table_set_number(Table *table, int column, double number)
{
    table->columns[column].numbers[table->rows - 1] = number;
    table->columns[column].number_count++;
}

static bool note_spelling(Table *table, Column *column, const LocatedText *cell)
{
    const char *text = cell->text;
    if (text[0] == '0' && is_digit(text[1]) && !column->padded.path &&
        !text[strspn(text, "0123456789")])
        column->padded = keep(table, cell);
    if (column->many_spellings)
        return true;
    int id = vocabulary_find(&column->spellings, text);
    if (!id && column->spellings.count == MOST_CATEGORIES) {
        column->many_spellings = true;
        vocabulary_free(&column->spellings);
        free(column->spelling_ids);
        column->spelling_ids = NULL;
        return true;
    }
    id = id ? id : vocabulary_add(&column->spellings, (Word){.first = keep(table, cell)});
    if (!id || (!column->spelling_ids && !RESIZE(column->spelling_ids, 0, column->capacity)))
        return false;
    column->spelling_ids[table->rows - 1] = (uint16_t)id;
    return true;
}

bool table_set(Table *table, int column_index, const LocatedText *cell, DecimalMark decimal)
{
    Column *column = &table->columns[column_index];
    double number;
    const NumberForm form = value_read_number(cell->text, decimal, &number);
    if (form == NOT_A_NUMBER)
        return table_set_word(table, column_index, cell);
    table_set_number(table, column_index, number);
    if (!column->forms[form].path)
        column->forms[form] = keep(table, cell);
    if (form >= NUMBER_DOUBTFUL_POINT) {
        if (!column->row_forms && !RESIZE(column->row_forms, 0, column->capacity))
            return false;
        column->row_forms[table->rows - 1] = (uint8_t)form;
    }
    if (column_index == table->key_column)
        table->keys[table->rows - 1] = arena_text(&table->arena, cell->text);
    return note_spelling(table, column, cell) && !table->arena.failed;
}

bool table_set_weight(Table *table, const char *text, MxofError *error)
{
    double weight;
    if (!number_parse(text, '.', &weight) || weight < 0 || weight > MAX_WEIGHT)
        return error_input(error, "a row's weight must be a number of 0 or more, not '%.40s'",
                           text);
    if (weight == 1)
        return true;
    if (!RESERVE(table->weights, table->weight_capacity, table->rows))
        return error_memory(error);
    while (table->weight_count < table->rows)
        table->weights[table->weight_count++] = 1;
    table->weights[table->rows - 1] = (float)weight;
    return true;
}
