/*
 * Data as it was read: named columns of cells, each missing, a number or a word. A reader keeps
 * every spelling as written. What a spelling means may depend on the rest of its column, so that
 * is settled once all files are in, by spelling.h and quantity.h.
 */
#ifndef MXOF_DATA_SHEET_H
#define MXOF_DATA_SHEET_H

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "data/value.h"
#include "data/vocabulary.h"

enum { MAX_ROWS = 2000000, MAX_COLUMNS = 4096, MAX_CELLS = 120000000, MAX_CELL_BYTES = 65536 };

/* What a file says of a column, as ARFF and Orange's files do. */
typedef enum { TYPE_UNDECLARED, TYPE_NUMBER, TYPE_DATE, TYPE_CATEGORY, TYPE_TEXT } ColumnType;
typedef enum { USE_UNDECLARED, USE_TARGET, USE_IGNORED, USE_WEIGHT } ColumnUse;

typedef struct {
    const char *name;
    ColumnType type;
    ColumnUse use;
    double *numbers;    /* by row; NaN where there is none */
    int *word_ids;      /* by row; NULL until the first word */
    uint64_t *doubtful; /* a bit for each row with a NUMBER_DOUBTFUL_POINT; NULL until the first */
    int capacity;
    int number_count, word_count;
    Vocabulary vocabulary;
    bool exact; /* it has words that differ only in case or the like */
    Sighting forms[NUMBER_FORMS];
    Text notices; /* of what was guessed, to be given if the column is used */
} SheetColumn;

typedef struct {
    SheetColumn *columns;
    int column_count, column_capacity;
    int rows;
    float *weights; /* by row, up to the last that has one */
    int weight_count, weight_capacity;
    bool named;      /* the first file had a header */
    bool semicolons; /* separate some file's cells, as is usual beside decimal commas */
    Text layouts;    /* a line on each file */
    Text notices;
    Arena arena;
} Sheet;

void sheet_free(Sheet *sheet);

/* The column with just that name, or else with one that words_equal accepts. -1 if there is none.
 */
int sheet_find_column(const Sheet *sheet, const char *name);

/*
 * The sheet's column for a file's, given the sheet's columns for those before it in the file. It is
 * added if need be. Without a name, it goes by position. -1 on failure.
 */
int sheet_claim_column(Sheet *sheet, const int *claimed, int position, const char *name,
                       MxofError *error);

/* Its cells are missing until they are set. */
bool sheet_add_row(Sheet *sheet, MxofError *error);

void sheet_drop_last_row(Sheet *sheet);

/*
 * These set a cell of the last row, and are false when memory runs out. sheet_set takes trimmed
 * UTF-8, whose path must outlive the sheet, and sheet_set_word takes it for a word whatever it is.
 */
bool sheet_set(Sheet *sheet, int column, const Sighting *cell, DecimalMark decimal);
bool sheet_set_word(Sheet *sheet, int column, const Sighting *cell);
void sheet_set_number(Sheet *sheet, int column, double number);

/* Makes a word one of the column's values. False when memory runs out. */
bool sheet_declare(Sheet *sheet, int column, const Sighting *word);

/* Gives the last row the weight that the text spells. */
bool sheet_set_weight(Sheet *sheet, const char *text, MxofError *error);

static inline float sheet_weight(const Sheet *sheet, int row)
{
    return row < sheet->weight_count ? sheet->weights[row] : 1;
}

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
    return (Value){each->numbers[row], id ? vocabulary_text(&each->vocabulary, id) : NULL};
}

#endif
