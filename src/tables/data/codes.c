#include "tables/data/codes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double number;
    const LocatedText *spelling;
} Spelled;

static int by_number(const void *left, const void *right)
{
    const Spelled *a = left;
    const Spelled *b = right;
    return a->number != b->number ? compare_numbers(a->number, b->number)
                                  : a->spelling->line - b->spelling->line;
}

/* Not for signs, as in -0.0, nor across files, which different programs may have written. */
static bool are_rivals(const Spelled *a, const Spelled *b)
{
    const char *texts[] = {a->spelling->text, b->spelling->text};
    return a->number == b->number && a->spelling->path == b->spelling->path &&
           strcmp(texts[0] + strspn(texts[0], "+-"), texts[1] + strspn(texts[1], "+-")) != 0;
}

/* Finds two spellings of one number, unless the column holds only yes and no. */
static bool find_rivals(const Table *table, const Column *column, const LocatedText *rivals[2])
{
    Spelled spelled[MOST_CATEGORIES] = {{0}};
    const int count = column->spellings.count;
    bool only_bits = true;
    for (int i = 0; i < count; i++)
        spelled[i] = (Spelled){-(double)INFINITY, &column->spellings.words[i].first};
    for (int row = 0; count && row < table->rows; row++) {
        if (!column->spelling_ids[row] || isnan(column->numbers[row]))
            continue;
        spelled[column->spelling_ids[row] - 1].number = column->numbers[row];
        only_bits &= column->numbers[row] == 0 || column->numbers[row] == 1;
    }
    qsort(spelled, (size_t)count, sizeof *spelled, by_number);
    for (int i = 1; !only_bits && i < count; i++) {
        rivals[0] = spelled[i - 1].spelling;
        rivals[1] = spelled[i].spelling;
        if (isfinite(spelled[i].number) && are_rivals(&spelled[i - 1], &spelled[i]))
            return true;
    }
    return false;
}

bool codes_recognise(Table *table, int column_index, bool named)
{
    Column *column = &table->columns[column_index];
    const LocatedText *rivals[2];
    /* Measurements seldom repeat, and 5 beside 5.0 among them is only untidy typing. */
    const bool rivalled = (named || 2 * column->spellings.count <= column->number_count) &&
                          find_rivals(table, column, rivals);
    if (!rivalled && !column->padded.path)
        return true;
    Text reason = {0};
    if (rivalled)
        text_printf(&reason, "both '%.30s' and '%.30s'", rivals[0]->text, rivals[1]->text);
    else
        text_printf(&reason, "'%.30s'", column->padded.text);
    if (!named)
        text_add_line(&column->notices,
                      "'%s' is read as codes, since it has %s. If they are quantities, add --data "
                      "numbers='%s'",
                      column->name, text_string(&reason), column->name);
    text_free(&reason);
    return codes_read(table, column_index);
}

bool codes_read(Table *table, int column_index)
{
    Column *column = &table->columns[column_index];
    column->codes = true;
    if (!column->spelling_ids)
        return true;
    if (!column->word_ids && !RESIZE(column->word_ids, 0, column->capacity))
        return false;
    for (int row = 0; row < table->rows; row++) {
        if (!column->spelling_ids[row] || isnan(column->numbers[row]))
            continue;
        const Word spelling = column->spellings.words[column->spelling_ids[row] - 1];
        int id = vocabulary_find(&column->vocabulary, spelling.first.text);
        id = id ? id : vocabulary_add(&column->vocabulary, spelling);
        if (!id)
            return false;
        column->vocabulary.words[id - 1].count++;
        column->word_ids[row] = id;
        column->numbers[row] = NAN;
        column->number_count--;
        column->word_count++;
    }
    return true;
}
