#include "tables/data/dialect.h"

#include <stdlib.h>
#include <string.h>

#include "tables/data/table.h"

enum { MOST_TITLE_ROWS = 20, REPEAT_SPAN = 16 };

char dialect_separator(const Dialect *dialect)
{
    return "?,;\t| "[dialect->separator];
}

static void find_width(Dialect *dialect)
{
    for (int i = 0; i < dialect->count; i++) {
        int same = 0;
        for (int j = 0; j < dialect->count; j++)
            same += dialect->rows[j].count == dialect->rows[i].count;
        if (same < dialect->agreeing ||
            (same == dialect->agreeing && dialect->rows[i].count <= dialect->width))
            continue;
        dialect->agreeing = same;
        dialect->width = dialect->rows[i].count;
    }
}

static void take_sample(Dialect *dialect, Lines *lines, Separator separator, bool quoted)
{
    Records records;
    *dialect = (Dialect){.separator = separator};
    lines_rewind(lines, false);
    records_init(&records, lines, dialect_separator(dialect), quoted);
    while (dialect->count < DIALECT_RECORDS && records_next(&records)) {
        const int kept = min_int(records.count, MAX_COLUMNS + 1);
        const char **cells = arena_alloc(&dialect->arena, (size_t)kept, sizeof *cells);
        if (!cells)
            break;
        for (int i = 0; i < kept; i++)
            cells[i] = arena_text(&dialect->arena, records.cells[i]);
        dialect->rows[dialect->count++] = (DialectRow){cells, kept, records.filled};
    }
    records_free(&records);
    if (dialect->arena.failed)
        lines->failed = !error_memory(lines->error);
    find_width(dialect);
}

/* Decimal commas split rows evenly too, but leave the true separator in the cells. */
static double plausibility(const Dialect *dialect)
{
    if (dialect->width < 2)
        return 0;
    int leftovers = 0;
    for (int i = 0; i < dialect->count; i++) {
        bool found = false;
        for (int j = 0; j < dialect->rows[i].count; j++) {
            const char *cell = dialect->rows[i].cells[j];
            const char *space = strchr(cell, ' ');
            found |= strpbrk(cell, ";\t") ||
                     (space && space > cell && strspn(cell, "0123456789.- ") == strlen(cell));
        }
        leftovers += found;
    }
    const double agreement = (dialect->agreeing - 0.3 * leftovers) / dialect->count;
    return dialect->separator == SEPARATOR_SPACE ? 0.75 * agreement : agreement;
}

static void choose_separator(Dialect *best, Lines *lines, TableFormat format, WordList expected)
{
    const Separator wanted = format.separator;
    const bool quoted = format.quotes != CHOICE_NO;
    take_sample(best, lines, wanted == SEPARATOR_AUTO ? SEPARATOR_COMMA : wanted, quoted);
    for (int i = 0; best->width == 1 && i < expected.count; i++)
        if (words_equal(dialect_cell(best, 0, 0), expected.words[i]))
            return;
    for (Separator each = SEPARATOR_SEMICOLON; wanted == SEPARATOR_AUTO && each <= SEPARATOR_SPACE;
         each++) {
        Dialect other;
        take_sample(&other, lines, each, quoted);
        const bool better =
            plausibility(&other) > plausibility(best) &&
            (each != SEPARATOR_SPACE || best->width < 2 || plausibility(best) < 0.72);
        arena_free(better ? &best->arena : &other.arena);
        if (better)
            *best = other;
    }
}

static bool is_title(const Dialect *dialect, int index)
{
    const DialectRow *row = &dialect->rows[index];
    bool has_words = false;
    for (int i = 0; i < row->count; i++)
        has_words |= value_of_text(row->cells[i]).word != NULL;
    if (!has_words || dialect->width < 2)
        return false;
    if (dialect->separator == SEPARATOR_SPACE)
        return row->count != dialect->width;
    return row->cells[0][0] == '#' ? row->count != dialect->width
           : row->filled == 1      ? dialect->width > 2 || row->count == 1 || *row->cells[0]
                                   : row->filled == 2 && dialect->width > 4;
}

/* Sets aside title rows, and empty columns at the end. */
static void find_table(Dialect *dialect)
{
    while (dialect->titles < min_int(MOST_TITLE_ROWS, dialect->count - 1) &&
           is_title(dialect, dialect->titles))
        dialect->titles++;
    for (; dialect->width > 1; dialect->width--)
        for (int row = dialect->titles; row < dialect->count; row++)
            if (*dialect_cell(dialect, row, dialect->width - 1))
                return;
}

/* 1 if the column's top cell looks like a name, -1 if it looks like the rest, else 0. */
static int header_evidence(const Dialect *dialect, int column)
{
    const Value top = value_of_text(dialect_cell(dialect, dialect->titles, column));
    int numbers = 0;
    int words = 0;
    bool repeats = false;
    for (int row = dialect->titles + 1; row < dialect->count; row++) {
        const char *cell = dialect_cell(dialect, row, column);
        const Value value = value_of_text(cell);
        if (value_is_missing(value))
            continue;
        if (value.word && top.word ? words_equal(value.word, top.word) : value.number == top.number)
            return row > dialect->titles + 1 && top.word && strlen(cell) > 1 && numbers > 0 ? 1
                                                                                            : -1;
        numbers += !value.word;
        words += value.word != NULL;
        for (int earlier = max_int(dialect->titles + 1, row - REPEAT_SPAN);
             !repeats && earlier < row; earlier++)
            repeats = words_equal(cell, dialect_cell(dialect, earlier, column));
    }
    if (!top.word)
        return value_is_missing(top) ? 0 : -1;
    return numbers > words || repeats;
}

static void find_header(Dialect *dialect, WordList expected)
{
    int evidence = 0;
    bool all_words = true;
    for (int column = 0; column < dialect->width; column++) {
        const char *top = dialect_cell(dialect, dialect->titles, column);
        for (int i = 0; i < expected.count && value_of_text(top).word; i++)
            dialect->headed |= words_equal(top, expected.words[i]);
        evidence += header_evidence(dialect, column);
        all_words &=
            isnan(value_of_text(top).number) &&
            isnan(value_of_text(dialect_cell(dialect, dialect->titles + 1, column)).number);
    }
    dialect->header_in_doubt = !dialect->headed && all_words;
    dialect->headed |= evidence > 0;
}

/* Rows such as +1 1:3.9 2:5, whose indices rise from 0 or 1. */
static bool is_libsvm(const Dialect *dialect)
{
    bool from_the_start = false;
    for (const DialectRow *row = dialect->rows; row < dialect->rows + dialect->count; row++) {
        long last = -1;
        for (int i = 1; i < row->count && *row->cells[i] != '#'; i++) {
            char *colon;
            const long index = strtol(row->cells[i], &colon, 10);
            if (strncmp(row->cells[i], "qid:", 4) == 0)
                continue;
            if (*colon != ':' || index <= last || isnan(value_of_text(colon + 1).number))
                return false;
            from_the_start |= last >= 0 && last <= 1;
            last = index;
        }
    }
    return from_the_start;
}

bool dialect_find(Dialect *dialect, Lines *lines, TableFormat format, WordList expected)
{
    take_sample(dialect, lines, SEPARATOR_SPACE, false);
    const bool libsvm = format.separator == SEPARATOR_AUTO && is_libsvm(dialect);
    arena_free(&dialect->arena);
    choose_separator(dialect, lines, format, expected);
    if (lines->failed)
        return false;
    if (libsvm)
        return error_input(lines->error,
                           "%s: this is LIBSVM's format of index:value, which mxof does not "
                           "read; save the data as CSV or ARFF",
                           lines->path);
    find_table(dialect);
    dialect->headed = format.header == CHOICE_YES && dialect->count > 0;
    if (format.header == CHOICE_AUTO && dialect->count > 0)
        find_header(dialect, expected);
    return true;
}
