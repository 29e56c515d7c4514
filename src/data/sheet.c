#include "data/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/random.h"
#include "base/words.h"
#include "data/value.h"

void sheet_free(Sheet *sheet)
{
    for (int i = 0; i < sheet->column_count; i++) {
        free(sheet->columns[i].numbers);
        free(sheet->columns[i].word_ids);
        free(sheet->columns[i].words);
        free(sheet->columns[i].hashes);
        free(sheet->columns[i].buckets);
    }
    free(sheet->columns);
    text_free(&sheet->notices);
    arena_free(&sheet->arena);
}

int sheet_find_column(const Sheet *sheet, const char *name)
{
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
        (column->word_ids && !RESIZE(column->word_ids, column->capacity, capacity)))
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

int sheet_add_column(Sheet *sheet, const char *name, MxofError *error)
{
    SheetColumn column = {.name = arena_text(&sheet->arena, name)};
    if (!check_size(sheet->rows, sheet->column_count + 1, error))
        return -1;
    if (!RESERVE(sheet->columns, sheet->column_capacity, sheet->column_count + 1) ||
        !make_room(&column, sheet->rows + 1)) {
        free(column.numbers);
        error_memory(error);
        return -1;
    }
    sheet->columns[sheet->column_count] = column;
    return sheet->column_count++;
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

static bool is_word(const SheetColumn *column, int id, const char *word, uint64_t hash)
{
    return column->hashes[id - 1] == hash && words_equal(column->words[id - 1], word);
}

static int *find_bucket(const SheetColumn *column, const char *word, uint64_t hash)
{
    const int mask = column->bucket_count - 1;
    int bucket = (int)(hash & (uint64_t)mask);
    while (column->buckets[bucket] && !is_word(column, column->buckets[bucket], word, hash))
        bucket = (bucket + 1) & mask;
    return &column->buckets[bucket];
}

static int find_word(const SheetColumn *column, const char *word, uint64_t hash)
{
    return column->bucket_count ? *find_bucket(column, word, hash) : 0;
}

int sheet_find_word(const Sheet *sheet, int column, const char *word)
{
    return find_word(&sheet->columns[column], word, words_hash(word));
}

/* Returns the new word's id, or 0 when memory runs out. */
static int add_word(Sheet *sheet, SheetColumn *column, const char *word, uint64_t hash)
{
    const int known = column->distinct_words;
    if (4 * known >= column->bucket_count) {
        const int count = max_int(64, 2 * column->bucket_count);
        if (!RESIZE(column->words, known, count / 4) || !RESIZE(column->hashes, known, count / 4) ||
            !RESIZE(column->buckets, 0, count))
            return 0;
        column->bucket_count = count;
        for (int i = 0; i < known; i++)
            *find_bucket(column, column->words[i], column->hashes[i]) = i + 1;
    }
    column->words[known] = arena_text(&sheet->arena, word);
    column->hashes[known] = hash;
    return *find_bucket(column, word, hash) = ++column->distinct_words;
}

static void sight(Sheet *sheet, Sighting *first, const Sighting *cell)
{
    if (!first->path)
        *first = (Sighting){arena_text(&sheet->arena, cell->path), cell->line,
                            arena_text(&sheet->arena, cell->text)};
}

static int *recent_word(SheetColumn *column, const char *spelling)
{
    return &column->recent[hash_add_text(0, spelling) % RECENT_WORDS];
}

static bool set_word(Sheet *sheet, SheetColumn *column, const Sighting *cell)
{
    /* Most cells spell a word just as its first did, which is confirmed without folding it. */
    int *id = recent_word(column, cell->text);
    if (!*id || strcmp(column->words[*id - 1], cell->text) != 0) {
        if (value_text_is_missing(cell->text))
            return true;
        const uint64_t hash = words_hash(cell->text);
        const int known = find_word(column, cell->text, hash);
        *id = known ? known : add_word(sheet, column, cell->text, hash);
    }
    if (!*id || (!column->word_ids && !RESIZE(column->word_ids, 0, column->capacity)))
        return false;
    sight(sheet, &column->first_word, cell);
    column->word_count++;
    column->word_ids[sheet->rows - 1] = *id;
    return !sheet->arena.failed;
}

bool sheet_set(Sheet *sheet, int index, const Sighting *cell, DecimalMark decimal)
{
    SheetColumn *column = &sheet->columns[index];
    double number;
    const NumberForm form = value_read_number(cell->text, decimal, &number);
    if (form == NOT_A_NUMBER)
        return set_word(sheet, column, cell);
    column->numbers[sheet->rows - 1] = number;
    column->number_count++;
    if (form != NUMBER_PLAIN)
        sight(sheet,
              form == NUMBER_POINT   ? &column->with_point
              : form == NUMBER_COMMA ? &column->with_comma
                                     : &column->doubtful_comma,
              cell);
    return true;
}

bool sheet_check_numbers(const Sheet *sheet, int index, MxofError *error)
{
    const SheetColumn *column = &sheet->columns[index];
    bool commas_are_decimal = false;
    for (int i = 0; i < sheet->column_count; i++)
        commas_are_decimal |= sheet->columns[i].with_comma.path != NULL;
    const Sighting *comma =
        column->doubtful_comma.path ? &column->doubtful_comma : &column->with_comma;
    if (!comma->path || (commas_are_decimal && !column->with_point.path))
        return true;
    return error_input(error,
                       "%s:%d: column '%s': is the comma in '%s' a decimal mark%s? Say so with "
                       "--data decimal=comma or decimal=point",
                       comma->path, comma->line, column->name, comma->text,
                       column->with_point.path ? ", although other cells have points"
                                               : ", or does it group thousands");
}
