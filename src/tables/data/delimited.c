#include "tables/data/delimited.h"

#include <string.h>

#include "tables/data/orange.h"
#include "tables/data/totals.h"

typedef struct {
    Table *table;
    Records records;
    Dialect dialect;
    TableFormat format;
    int columns[MAX_COLUMNS + 1];
    int last_line; /* of the last row */
    int repeated_headers;
    int suspect_start, suspect_end; /* the lines of the first record that may have swallowed rows */
    bool has_long_cells;            /* that span lines, and look nothing like rows */
} RowLoader;

static bool repeats_header(const RowLoader *loader)
{
    const Dialect *dialect = &loader->dialect;
    for (int i = 0; i < dialect->width; i++)
        if (!dialect->headed ||
            strcmp(loader->records.cells[i], dialect_cell(dialect, dialect->titles, i)) != 0)
            return false;
    return true;
}

/* Between two stray quotes, most lines have as many separators as a row. */
static void watch_for_stray_quotes(RowLoader *loader)
{
    const Records *records = &loader->records;
    const int lines = records->lines->number - records->line + 1;
    if (lines == 1)
        return;
    int like_rows = 0;
    int cells = 0;
    for (int i = 0; i < records->count; i++) {
        cells++;
        for (const char *at = records->cells[i]; *at; at++) {
            like_rows += *at == '\n' && cells == loader->dialect.width;
            cells = *at == '\n' ? 1 : cells + (*at == records->separator);
        }
    }
    like_rows += cells == loader->dialect.width;
    if (3 * like_rows <= 2 * lines) {
        loader->has_long_cells = true;
    } else if (!loader->suspect_start) {
        loader->suspect_start = records->line;
        loader->suspect_end = records->lines->number;
    }
}

static bool check_quotes(const RowLoader *loader)
{
    const Lines *lines = loader->records.lines;
    if (loader->records.unclosed)
        return error_input(lines->error,
                           "%s:%d: a quote opens in this row and never closes. If quotes are plain "
                           "text here, add --data quotes=no",
                           lines->path,
                           loader->suspect_start ? loader->suspect_start : loader->records.line);
    if (!loader->suspect_start || loader->format.quotes == CHOICE_YES)
        return true;
    error_input(
        lines->error,
        "%s:%d: a quote here makes one cell of all up to line %d, which looks like rows. Add "
        "--data quotes=no if it is a stray, or quotes=yes if it is meant",
        lines->path, loader->suspect_start, loader->suspect_end);
    if (loader->has_long_cells)
        text_add_line(&loader->table->notices, "%s", lines->error->message);
    return loader->has_long_cells;
}

static bool check_width(const RowLoader *loader)
{
    const Records *records = &loader->records;
    const int width = loader->dialect.width;
    int extent = records->count;
    while (extent > width && !*records->cells[extent - 1])
        extent--;
    if (extent == width)
        return true;
    MxofError *error = records->lines->error;
    if (records->line < records->lines->number)
        error_input(error,
                    "a quote here runs on to line %d, and leaves %d cells, not %d. If it is a "
                    "stray, add --data quotes=no",
                    records->lines->number, extent, width);
    else if (extent < width)
        error_input(error, "this row has %d cell%s, not %d: it ends before column %d, '%s'", extent,
                    plural(extent), width, extent + 1,
                    loader->table->columns[loader->columns[extent]].name);
    else
        error_input(error,
                    "this row has %d cells, not %d: column %d holds '%.40s'. Text with a separator "
                    "in it needs quotes",
                    extent, width, extent, records->cells[extent - 1]);
    records->lines->number = records->line;
    return false;
}

static bool load_row(RowLoader *loader)
{
    const Records *records = &loader->records;
    Table *table = loader->table;
    MxofError *error = records->lines->error;
    if (!check_width(loader))
        return false;
    table->next_place +=
        records->blank_rows + (loader->dialect.width == 1 ? records->empty_lines : 0);
    if (repeats_header(loader)) {
        loader->repeated_headers++;
        return true;
    }
    watch_for_stray_quotes(loader);
    if (!table_add_row(table, error))
        return false;
    loader->last_line = records->line;
    for (int i = 0; i < loader->dialect.width; i++) {
        const LocatedText cell = {records->lines->path, records->line, records->cells[i]};
        if (!table_set(table, loader->columns[i], &cell, loader->format.decimal))
            return error_memory(error);
        if (table->columns[loader->columns[i]].use == USE_WEIGHT &&
            !table_set_weight(table, cell.text, error))
            return false;
    }
    return true;
}

/* Leaves the records at the first row of data. */
static bool load_header(RowLoader *loader)
{
    const Dialect *dialect = &loader->dialect;
    Table *table = loader->table;
    Lines *lines = loader->records.lines;
    for (int i = 0; i < dialect->titles + dialect->headed; i++)
        records_next(&loader->records);
    const bool by_name = dialect->headed && (table->named || table->column_count == 0);
    table->named |= by_name;
    if (!by_name && table->column_count)
        text_add_line(&table->notices,
                      "the columns of %s are matched by position, since %s has no header",
                      lines->path, dialect->headed ? "the first file" : "it");
    for (int i = 0; i < dialect->width; i++) {
        loader->columns[i] = table_claim_column(
            table, loader->columns, i, by_name ? dialect_cell(dialect, dialect->titles, i) : NULL,
            lines->error);
        lines->number = max_int(lines->number, loader->columns[i] < 0);
        if (loader->columns[i] < 0)
            return false;
    }
    const int declarations = orange_declare(table, loader->columns, dialect);
    loader->dialect.header_in_doubt &= declarations == 0;
    for (int i = 0; i < declarations; i++)
        records_next(&loader->records);
    text_add_line(&table->layouts, "%s: %s-separated, %s header", lines->path,
                  separator_names[dialect->separator],
                  declarations      ? "with Orange's"
                  : dialect->headed ? "with a"
                                    : "no");
    table->semicolons |= dialect->separator == SEPARATOR_SEMICOLON;
    return true;
}

static void report_guesses(const RowLoader *loader)
{
    const Dialect *dialect = &loader->dialect;
    const char *path = loader->records.lines->path;
    Text *notices = &loader->table->notices;
    if (dialect->titles)
        text_add_line(notices, "%s: %d title row%s left out, from '%.40s' on", path,
                      dialect->titles, dialect->titles == 1 ? " is" : "s are",
                      dialect_cell(dialect, 0, 0));
    if (dialect->header_in_doubt)
        text_add_line(notices, "%s: the first row is read as %s; if not, add --data header=%s",
                      path, dialect->headed ? "the header" : "data",
                      dialect->headed ? "no" : "yes");
    if (loader->records.comments)
        text_add_line(notices, "%s: %d comment line%s left out", path, loader->records.comments,
                      loader->records.comments == 1 ? " is" : "s are");
    if (loader->repeated_headers)
        text_add_line(notices, "%s: %d repeat%s of the header left out", path,
                      loader->repeated_headers, plural(loader->repeated_headers));
}

static bool load_rows(RowLoader *loader)
{
    Lines *lines = loader->records.lines;
    const int first = loader->table->rows;
    bool ok = load_header(loader);
    while (ok && records_next(&loader->records))
        ok = load_row(loader);
    if (!ok || lines->failed)
        return lines_blame(lines);
    loader->table->next_place += loader->records.blank_rows;
    report_guesses(loader);
    if (loader->table->rows > first + 1)
        totals_notice(loader->table, first, lines->path, loader->last_line);
    return check_quotes(loader);
}

bool delimited_read(Table *table, Lines *lines, TableFormat format, WordList expected)
{
    RowLoader loader = {.table = table, .format = format};
    bool ok = dialect_find(&loader.dialect, lines, format, expected);
    lines_rewind(lines, true);
    records_init(&loader.records, lines, dialect_separator(&loader.dialect),
                 format.quotes != CHOICE_NO);
    ok = ok && load_rows(&loader);
    records_free(&loader.records);
    arena_free(&loader.dialect.arena);
    return ok;
}
