#include "report/output/text_table.h"

#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/number.h"
#include "base/utf8.h"

static void add(TextTable *table, TextCell cell)
{
    must(RESERVE(table->cells, table->capacity, table->count + 1));
    table->cells[table->count++] = cell;
}

TextTable text_table_new(const char *headings)
{
    TextTable table = {0};
    text_table_add_all(&table, headings);
    table.columns = table.count;
    return table;
}

void text_table_add_column(TextTable *table, const char *heading)
{
    text_table_add(table, heading);
    table->columns++;
}

void text_table_add(TextTable *table, const char *text)
{
    add(table, (TextCell){.text = arena_text(&table->arena, text)});
}

void text_table_take(TextTable *table, Text *text)
{
    add(table, (TextCell){.text = arena_take(&table->arena, text)});
}

void text_table_number_if(TextTable *table, bool known, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    if (known)
        text_vprintf(&text, format, arguments);
    va_end(arguments);
    add(table, (TextCell){known ? arena_take(&table->arena, &text) : "-", true, !known});
}

void text_table_count(TextTable *table, int64_t count)
{
    text_table_number(table, "%s", numeral_grouped(count).text);
}

void text_table_add_all(TextTable *table, const char *texts)
{
    do {
        const int length = (int)strcspn(texts, "|");
        add(table, (TextCell){.text = arena_printf(&table->arena, "%.*s", length, texts)});
        texts += length;
    } while (*texts++);
}

static void release(TextTable *table, Text *out)
{
    out->failed |= table->arena.failed;
    arena_free(&table->arena);
    free(table->cells);
    *table = (TextTable){0};
}

/* Negative for a column of numbers. */
static int column_width(const TextTable *table, int column)
{
    int width = 0;
    bool numeric = false;
    for (int i = column; i < table->count; i += table->columns) {
        width = max_int(width, utf8_width(table->cells[i].text));
        numeric |= table->cells[i].numeric;
    }
    return numeric ? -width : width;
}

void text_table_finish(TextTable *table, Text *out)
{
    int *widths = arena_alloc(&table->arena, (size_t)table->columns, sizeof *widths);
    for (int i = 0; widths && i < table->count; i++) {
        const int column = i % table->columns;
        if (i == column)
            widths[column] = column_width(table, column);
        text_add_padded(out, table->cells[i].text, widths[column]);
        const bool last = column == table->columns - 1;
        while (last && out->length > 0 && out->bytes[out->length - 1] == ' ')
            out->length--;
        text_add(out, last ? "\n" : "  ");
    }
    release(table, out);
}

void csv_add_text(Text *out, const char *text)
{
    Text safe = {0};
    double number;
    const char *start = text + strspn(text, " ");
    const bool only_signs = !start[strspn(start, "+-")];
    if (!only_signs && strchr("=+-@", *start) && !number_parse(text, '.', &number))
        text_add(&safe, "'");
    text_add_defused(&safe, text);
    const char *quote = strpbrk(text, "\",;") ? "\"" : "";
    text_add(out, quote);
    for (const char *at = text_string(&safe); *at; at++)
        text_add_bytes(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    text_add(out, quote);
    out->failed |= safe.failed;
    text_free(&safe);
}

void text_table_finish_csv(TextTable *table, Text *out)
{
    for (int i = 0; i < table->count; i++) {
        if (table->cells[i].numeric)
            text_add(out, table->cells[i].gap ? "" : table->cells[i].text);
        else
            csv_add_text(out, table->cells[i].text);
        text_add(out, i % table->columns == table->columns - 1 ? "\n" : ",");
    }
    release(table, out);
}
