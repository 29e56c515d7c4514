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
        const bool comment = size == 0 && line[0] == '#' && (line[1] == ' ' || line[1] == '#') &&
                             !strpbrk(line, ",;\t");
        size += length + 1;
        if ((!comment &&
             csv_parse(&records->parser, line, length, end_cell, end_record, records) != length) ||
            csv_parse(&records->parser, "\n", 1, end_cell, end_record, records) != 1)
            records->bytes.failed = records->complete = true;
    }
    return true;
}

bool records_next(Records *records)
{
    for (records->filled = 0; records->filled == 0;) {
        if (!read_record(records))
            return false;
        if (records->bytes.failed || !RESERVE(records->cells, records->capacity, records->count)) {
            records->lines->failed = true;
            return error_memory(records->lines->error);
        }
        char *next = records->bytes.bytes;
        for (int i = 0; i < records->count; i++) {
            char *cell = next;
            next += strlen(cell) + 1;
            records->cells[i] = trim(cell);
            records->filled += *records->cells[i] != '\0';
        }
    }
    return true;
}
