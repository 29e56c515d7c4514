/*
 * Data as it was read: named columns of cells. A cell is missing, a number or a word. Spellings
 * that words_equal takes for the same are one word.
 */
#ifndef MXOF_DATA_SHEET_H
#define MXOF_DATA_SHEET_H

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_ROWS = 2000000,
    MAX_COLUMNS = 4096,
    MAX_CELLS = 120000000,
    MAX_DATA_MB = 2048,
    MAX_CELL_BYTES = 65536
};

enum { RECENT_WORDS = 256 };

typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

typedef struct {
    double number;    /* NaN unless it is a number */
    const char *word; /* NULL unless it is a word */
} Value;

/* Where something was first seen. */
typedef struct {
    const char *path; /* NULL if it never was */
    int line;
    const char *text;
} Sighting;

typedef struct {
    const char *name;
    bool nominal;    /* the file declares it a category */
    double *numbers; /* by row; NaN where there is none */
    int *word_ids;   /* by row, from 1; NULL until the first word */
    int capacity;
    int number_count, word_count;

    const char **words; /* by id - 1, as first spelled */
    uint64_t *hashes;   /* of those words */
    int distinct_words;
    int *buckets;
    int bucket_count;
    int recent[RECENT_WORDS]; /* ids, by a hash of the exact spelling */
    Sighting first_word, with_point, with_comma, doubtful_comma;
} SheetColumn;

typedef struct {
    SheetColumn *columns;
    int column_count, column_capacity;
    int rows;
    bool named; /* the first file had a header */
    Text notices;
    Arena arena;
} Sheet;

void sheet_free(Sheet *sheet);

/* -1 if there is none. */
int sheet_find_column(const Sheet *sheet, const char *name);

/* The id of a word in a column, or 0 if no cell has it. */
int sheet_find_word(const Sheet *sheet, int column, const char *word);

/* Its cells so far are missing. -1 with an error on failure. */
int sheet_add_column(Sheet *sheet, const char *name, MxofError *error);

/* Its cells are missing until they are set. */
bool sheet_add_row(Sheet *sheet, MxofError *error);

/* Sets a cell of the last row from trimmed UTF-8. False when memory runs out. */
bool sheet_set(Sheet *sheet, int column, const Sighting *cell, DecimalMark decimal);

/* Refuses numbers whose commas and points could be read in two ways. */
bool sheet_check_numbers(const Sheet *sheet, int column, MxofError *error);

static inline bool sheet_column_is_full(const Sheet *sheet, int column)
{
    return sheet->columns[column].number_count + sheet->columns[column].word_count == sheet->rows;
}

/* 0 unless the cell is a word. */
static inline int sheet_word_id(const Sheet *sheet, int column, int row)
{
    return sheet->columns[column].word_ids ? sheet->columns[column].word_ids[row] : 0;
}

static inline Value sheet_value(const Sheet *sheet, int column, int row)
{
    const SheetColumn *each = &sheet->columns[column];
    const int id = sheet_word_id(sheet, column, row);
    return (Value){each->numbers[row], id ? each->words[id - 1] : NULL};
}

#endif
