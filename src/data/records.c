#include "data/records.h"

#include <stdlib.h>
#include <string.h>

#include "data/sheet.h"

void records_init(Records *records, Lines *lines, char separator)
{
    *records = (Records){.lines = lines, .separator = separator};
    csv_init(&records->parser, CSV_REPALL_NL);
    csv_set_delim(&records->parser, (unsigned char)separator);
}

void records_free(Records *records)
{
    csv_free(&records->parser);
    text_free(&records->bytes);
    free(records->cells);
}

static void end_cell(void *bytes, size_t length, void *context)
{
    Records *records = context;
    if (length == 0 && records->separator == ' ')
        return;
    text_add_bytes(&records->bytes, bytes, length);
    text_add_bytes(&records->bytes, "", 1);
    records->count++;
}

static void end_record(int terminator, void *context)
{
    (void)terminator;
    ((Records *)context)->complete = true;
}

static void add_cell(Records *records, char *cell, char *end)
{
    records->cells[records->count] = trim_span(cell, end);
    records->filled += *records->cells[records->count++] != '\0';
}

/* Most lines have no quotes, and splitting them in place saves two copies of every cell. */
static bool split_in_place(Records *records, char *line, size_t length)
{
    if (!RESERVE(records->cells, records->capacity, (int)length + 1))
        return false;
    for (char *cell = line, *end = line; cell <= line + length; cell = ++end) {
        while (*end && *end != records->separator)
            end++;
        *end = '\0';
        if (end > cell || records->separator != ' ')
            add_cell(records, cell, end);
    }
    return true;
}

static bool take_parsed_cells(Records *records)
{
    const int count = records->count;
    if (records->bytes.failed || !RESERVE(records->cells, records->capacity, count))
        return false;
    records->count = 0;
    for (char *next = records->bytes.bytes; records->count < count;) {
        char *cell = next;
        next += strlen(cell) + 1;
        add_cell(records, cell, next - 1);
    }
    return true;
}

static bool fail_for_memory(Records *records)
{
    records->lines->failed = true;
    return error_memory(records->lines->error);
}

static bool is_comment(const char *line)
{
    return line[0] == '#' && (line[1] == ' ' || line[1] == '#') && !strpbrk(line, ",;\t");
}

static bool read_record(Records *records)
{
    text_clear(&records->bytes);
    records->count = 0;
    records->complete = false;
    records->line = records->lines->number + 1;
    for (size_t size = 0; !records->complete;) {
        char *line = lines_next(records->lines);
        records->unclosed = size > 0 && (!line || size > MAX_CELL_BYTES);
        if (!line || records->unclosed)
            return false;
        const size_t length = strlen(line);
        for (char *tab = line; records->separator == ' ' && (tab = strchr(tab, '\t')) != NULL;)
            *tab = ' ';
        if (size == 0 && is_comment(line))
            return true;
        if (size == 0 && !strchr(line, '"'))
            return split_in_place(records, line, length) || fail_for_memory(records);
        size += length + 1;
        if (csv_parse(&records->parser, line, length, end_cell, end_record, records) != length ||
            csv_parse(&records->parser, "\n", 1, end_cell, end_record, records) != 1)
            return fail_for_memory(records);
    }
    return take_parsed_cells(records) || fail_for_memory(records);
}

bool records_next(Records *records)
{
    for (records->filled = 0; records->filled == 0;)
        if (!read_record(records))
            return false;
    return true;
}
