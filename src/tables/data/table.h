/*
 * Data as it was read: named columns of cells, each missing, a number or a word. A reader keeps
 * every spelling as written. What a spelling means may depend on the rest of its column, so that
 * is settled once all files are in, by spelling.h and quantity.h.
 */
#ifndef MXOF_TABLES_DATA_TABLE_H
#define MXOF_TABLES_DATA_TABLE_H

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "tables/data/format.h"
#include "tables/data/value.h"
#include "tables/data/vocabulary.h"

enum { MAX_ROWS = 2000000, MAX_COLUMNS = 4096, MAX_CELLS = 120000000, MAX_CELL_BYTES = 65536 };
enum { MOST_CATEGORIES = 1024 };

/* What a file says of a column, as ARFF and Orange's files do. */
typedef enum { TYPE_UNDECLARED, TYPE_NUMBER, TYPE_DATE, TYPE_CATEGORY, TYPE_TEXT } ColumnType;
typedef enum { USE_UNDECLARED, USE_TARGET, USE_IGNORED, USE_WEIGHT } ColumnUse;

typedef struct {
    const char *name;
    ColumnType type;
    ColumnUse use;
    double *numbers;        /* by row; NaN where there is none */
    int *word_ids;          /* by row; NULL until the first word */
    uint8_t *row_forms;     /* each number's NumberForm; NULL until the first doubtful one */
    Vocabulary spellings;   /* of its numbers, until there are too many to be categories */
    uint16_t *spelling_ids; /* by row */
    bool many_spellings;
    LocatedText padded;  /* the first whole number with a leading zero */
    bool dates_in_doubt; /* as to which of day and month comes first */
    bool codes;          /* its numbers have been made words */
    const char *unit;    /* that its numbers were written with, or NULL */
    int capacity;
    int number_count, word_count;
    Vocabulary vocabulary;
    bool exact; /* it has words that differ only in case or the like */
    LocatedText forms[NUMBER_FORMS];
    Text notices; /* of what was guessed, to be given if the column is used */
} Column;

typedef struct {
    Column *columns;
    int column_count, column_capacity;
    int rows;
    float *weights; /* by row, up to the last that has one */
    int weight_count, weight_capacity;
    int *places;       /* by row: its number in its file from 0, counting blank rows */
    const char **keys; /* by row: the cell of the key column, as it is written */
    int row_capacity, next_place;
    const char *key_name; /* may be NULL */
    int key_column;
    DecimalMark usual_decimal; /* these two settle what the cells leave in doubt */
    DateOrder date_order;
    bool named;      /* the first file had a header */
    bool semicolons; /* separate some file's cells, as is usual beside decimal commas */
    Text layouts;    /* a line on each file */
    Text notices;
    Arena arena;
} Table;

void table_free(Table *table);

/* The column with just that name, or else with one that words_equal accepts. -1 if there is none.
 */
int table_find_column(const Table *table, const char *name);

/* The same, or else by its number from 1, or as "last". */
int table_look_up(const Table *table, const char *name);

/* By number or as "last" alone. */
int table_column_numbered(const Table *table, const char *text);

/*
 * The table's column for a file's, given the table's columns for those before it in the file. It is
 * added if need be. Without a name, it goes by position. -1 on failure.
 */
int table_claim_column(Table *table, const int *claimed, int position, const char *name,
                       MxofError *error);

/* Its cells are missing until they are set. */
bool table_add_row(Table *table, MxofError *error);

void table_drop_last_row(Table *table);

/*
 * These set a cell of the last row, and are false when memory runs out. table_set takes trimmed
 * UTF-8, whose path must outlive the table, and table_set_word takes it for a word whatever it is.
 */
bool table_set(Table *table, int column, const LocatedText *cell, DecimalMark decimal);
bool table_set_word(Table *table, int column, const LocatedText *cell);
void table_set_number(Table *table, int column, double number);

/* Makes a word one of the column's values. False when memory runs out. */
bool table_declare(Table *table, int column, const LocatedText *word);

/* Gives the last row the weight that the text spells. */
bool table_set_weight(Table *table, const char *text, MxofError *error);

static inline float table_weight(const Table *table, int row)
{
    return row < table->weight_count ? table->weights[row] : 1;
}

static inline bool table_column_is_full(const Table *table, int column)
{
    return table->columns[column].number_count + table->columns[column].word_count == table->rows;
}

/* 0 unless the cell is a word. */
static inline int table_word_id(const Table *table, int column, int row)
{
    return table->columns[column].word_ids ? table->columns[column].word_ids[row] : 0;
}

static inline Value table_value(const Table *table, int column, int row)
{
    const Column *each = &table->columns[column];
    const int id = table_word_id(table, column, row);
    return (Value){each->numbers[row], id ? vocabulary_text(&each->vocabulary, id) : NULL};
}

#endif
