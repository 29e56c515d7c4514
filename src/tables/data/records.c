#include "tables/data/records.h"

#include <stdlib.h>
#include <string.h>

#include "tables/data/table.h"

void records_init(Records *records, Lines *lines, char separator, bool quoted)
{
    *records = (Records){.lines = lines, .separator = separator};
    csv_init(&records->parser, CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&records->parser, (unsigned char)separator);
    csv_set_quote(&records->parser, quoted ? CSV_QUOTE : '\0');
}

void records_free(Records *records)
{
    csv_free(&records->parser);
    free(records->bytes);
    text_free(&records->spaced);
    free(records->cells);
}

static bool is_plain_edge(char c)
{
    return (signed char)c > ' ';
}

/* The cells' bytes have room for the whole record, so they stay where they are put. */
static void end_cell(void *bytes, size_t length, void *context)
{
    Records *records = context;
    if (length == 0 && records->separator == ' ')
        return;
    char *cell = records->free_bytes;
    const char *from = bytes;
    char *end = cell;
    while ((*end = *from++) != '\0')
        end++;
    records->free_bytes = end + 1;
    cell = is_plain_edge(*cell) && is_plain_edge(end[-1]) ? cell : value_trim(cell, end);
    records->cells[records->count++] = cell;
    records->filled += *cell != '\0';
}

static void end_record(int terminator, void *context)
{
    (void)terminator;
    ((Records *)context)->complete = true;
}

/* A record that goes on past its first line is cut off at MAX_CELL_BYTES and one line more. */
static bool make_room(Records *records)
{
    if (!records->bytes && !RESIZE(records->bytes, 0, MAX_CELL_BYTES + MAX_LINE_BYTES + 2))
        return false;
    records->free_bytes = records->bytes;
    return true;
}

static bool is_ascii(const char *line, size_t length)
{
    unsigned bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= (unsigned char)line[i];
    return bits < 0x80;
}

/* Where spaces separate the cells, a tab does too, but a no-break space does not. */
static bool parse_line(Records *records, const char *line, size_t length)
{
    if (records->separator == ' ' || !is_ascii(line, length)) {
        text_clear(&records->spaced);
        text_add_bytes(&records->spaced, line, length);
        if (records->spaced.failed)
            return false;
        char *copy = records->spaced.bytes;
        for (char *tab = copy; records->separator == ' ' && (tab = strchr(tab, '\t')) != NULL;)
            *tab = ' ';
        if (records->separator != ' ')
            length = (size_t)(value_plain_spaces(copy, copy + length) - copy);
        line = copy;
    }
    return csv_parse(&records->parser, line, length, end_cell, end_record, records) == length &&
           csv_parse(&records->parser, "\n", 1, end_cell, end_record, records) == 1;
}

static bool is_comment(const char *line, size_t length)
{
    return line[0] == '#' && (line[1] == ' ' || line[1] == '#') &&
           strcspn(line, ",;\t\n") == length;
}

static bool read_record(Records *records)
{

    records->count = 0;
    records->complete = false;
    records->line = records->lines->number + 1;
    bool ok = make_room(records);
    for (size_t size = 0, length = 0; ok && !records->complete; size += length + 1) {
        const char *line = lines_next(records->lines, &length);
        records->unclosed = size > 0 && (!line || size > MAX_CELL_BYTES);
        if (!line || records->unclosed)
            return false;
        if (size == 0 && is_comment(line, length)) {
            records->comments++;
            return true;
        }
        ok = RESERVE(records->cells, records->capacity, records->count + (int)length + 1) &&
             parse_line(records, line, length);
    }
    if (ok)
        return true;
    records->lines->failed = true;
    return error_memory(records->lines->error);
}

bool records_next(Records *records)
{
    records->blank_rows = records->empty_lines = 0;
    for (records->filled = 0; records->filled == 0;) {
        if (!read_record(records))
            return false;
        if (records->complete && records->filled == 0)
            ++*(records->count ? &records->blank_rows : &records->empty_lines);
    }
    return true;
}
