#include "tables/data/read.h"

#include "base/decode.h"
#include "tables/data/arff.h"
#include "tables/data/delimited.h"

static bool read_numbers(Table *table, const MxofRows *rows, MxofError *error)
{
    int columns[MAX_COLUMNS + 1];
    table->named = rows->names != NULL;
    for (int i = 0; i < rows->columns; i++)
        if ((columns[i] = table_claim_column(table, columns, i, rows->names ? rows->names[i] : NULL,
                                             error)) < 0)
            return false;
    const double *value = rows->values;
    for (int row = 0; rows->columns > 0 && row < rows->count; row++) {
        if (!table_add_row(table, error))
            return false;
        for (int i = 0; i < rows->columns; i++, value++) {

            if (!isnan(*value))
                table_set_number(table, columns[i], *value + 0.0);
        }
    }
    return true;
}

static bool read_lines(Table *table, Lines *lines, const TableSource *source)
{
    if (source->numbers)
        return read_numbers(table, source->numbers, lines->error);
    if (source->content)
        text_add(&lines->text, source->content);
    else if (!lines_load(lines) || !decode_text(&lines->text, lines->path, source->format.encoding,
                                                &table->notices, lines->error))
        return false;
    if (lines->text.failed || table->arena.failed)
        return error_memory(lines->error);
    const bool arff = arff_begins(lines);
    lines_rewind(lines, arff);
    return !lines->failed &&
           (arff ? arff_read(table, lines)
                 : delimited_read(table, lines, source->format, source->expected)) &&
           !lines->failed;
}

bool table_read(Table *table, const TableSource *source, MxofError *error)
{
    Lines lines = {
        .path = arena_text(&table->arena, source->path), .replaying = true, .error = error};
    const int rows_before = table->rows;
    table->next_place = 0;
    table->key_name = source->key;
    table->date_order = source->format.dates;
    const bool ok =
        (!table->arena.failed || error_memory(error)) && read_lines(table, &lines, source);
    text_free(&lines.text);
    return ok && (table->rows > rows_before ||
                  error_input(error, "%s: there are no rows of data", source->path));
}
