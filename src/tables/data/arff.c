#include "tables/data/arff.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "tables/data/arff_header.h"
#include "tables/data/date.h"

enum { MOST_OPENING_COMMENTS = 10000 };

bool arff_begins(Lines *lines)
{
    size_t length;
    for (const char *line;
         lines->number < MOST_OPENING_COMMENTS && (line = lines_next(lines, &length)) != NULL;) {
        line += strspn(line, " \t");
        if (*line && *line != '\n' && *line != '%')
            return strncasecmp(line, "@relation", strlen("@relation")) == 0 ||
                   strncasecmp(line, "@attribute", strlen("@attribute")) == 0;
    }
    return false;
}

static bool set_category(Arff *arff, int index, const LocatedText *cell)
{
    ArffAttribute *attribute = &arff->attributes[index];
    const int column = arff->columns[index];
    if (!attribute->reported && !vocabulary_find(&attribute->values, cell->text)) {
        attribute->reported = true;
        text_add_line(&arff->table->columns[column].notices,
                      "%s:%d: '%.60s' is not among the values declared for '%s'", cell->path,
                      cell->line, cell->text, arff->table->columns[column].name);
    }
    return attribute->numbers_are_words ? table_set_word(arff->table, column, cell)
                                        : table_set(arff->table, column, cell, DECIMAL_POINT);
}

/* Only a bare ? is missing. A word among numbers is refused later, unless the user has an answer.
 */
static bool set_cell(Arff *arff, int index, Token token)
{
    const ArffAttribute *attribute = &arff->attributes[index];
    const int column = arff->columns[index];
    const LocatedText cell = {arff->lines->path, arff->lines->number, token.text};
    double seconds;
    if (!*token.text || (!token.quoted && strcmp(token.text, "?") == 0))
        return true;
    if (attribute->type == TYPE_DATE && date_parse(token.text, attribute->date_format, &seconds)) {
        table_set_number(arff->table, column, seconds);
        if (column == arff->table->key_column)
            arff->table->keys[arff->table->rows - 1] = arena_text(&arff->table->arena, token.text);
        return true;
    }
    const bool ok =
        attribute->type == TYPE_CATEGORY ? set_category(arff, index, &cell)
        : attribute->type == TYPE_NUMBER ? table_set(arff->table, column, &cell, DECIMAL_POINT)
        : attribute->type == TYPE_DATE   ? table_set_word(arff->table, column, &cell)
                                         : table_declare(arff->table, column, &cell) &&
                                             table_set(arff->table, column, &cell, DECIMAL_POINT);
    return ok || error_memory(arff->lines->error);
}

/* A row may end with its weight, as in {50}. */
static bool has_weight_at(const Tokens *tokens, int index)
{
    return index + 3 == tokens->count && token_is(tokens, index, '{') &&
           token_is(tokens, index + 2, '}');
}

static bool read_weight(Arff *arff, int index)
{
    return !has_weight_at(&arff->tokens, index) ||
           table_set_weight(arff->table, token_text(&arff->tokens, index + 1), arff->lines->error);
}

static bool read_sparse(Arff *arff)
{
    const Tokens *tokens = &arff->tokens;
    uint64_t given[MAX_COLUMNS / WORD_BITS + 1] = {0};
    int at = 1;
    for (; !token_is(tokens, at, '}'); at += 2) {
        char *end;
        const long index = strtol(token_text(tokens, at), &end, 10);
        if (*end || at + 2 >= tokens->count || index < 0 || index >= arff->count ||
            bits_get(given, (int)index))
            return error_input(arff->lines->error,
                               "expected an attribute's index from 0 to %d, each once and with its "
                               "value, or '}', at '%.20s'",
                               arff->count - 1, token_text(tokens, at));
        bits_set(given, (int)index);
        if (!set_cell(arff, (int)index, tokens->items[at + 1]))
            return false;
    }
    for (int i = 0; i < arff->count; i++)
        if (!bits_get(given, i) && !set_cell(arff, i, (Token){arff->attributes[i].omitted, true}))
            return false;
    return read_weight(arff, at + 1);
}

static int count_cells(const Tokens *tokens, int wanted)
{
    int count = tokens->count - 3 * has_weight_at(tokens, tokens->count - 3);
    while (count > wanted && !*token_text(tokens, count - 1))
        count--;
    return count;
}

static bool read_dense(Arff *arff, const char *line, size_t length)
{
    Tokens *tokens = &arff->tokens;
    const int wekas_count = count_cells(tokens, arff->count);
    if (wekas_count != arff->count && !tokens_split(tokens, line, length, true))
        return error_memory(arff->lines->error);
    if (count_cells(tokens, arff->count) != arff->count)
        return error_input(arff->lines->error,
                           "this row has %d cell%s, not %d: the fault is at or before column %d",
                           wekas_count, plural(wekas_count), arff->count,
                           min_int(wekas_count, arff->count) + 1);
    for (int i = 0; i < arff->count; i++)
        if (!set_cell(arff, i, tokens->items[i]))
            return false;
    return read_weight(arff, tokens->count - 3);
}

static bool read_rows(Arff *arff)
{
    size_t length;
    for (const char *line; (line = lines_next(arff->lines, &length)) != NULL;) {
        if (!tokens_split(&arff->tokens, line, length, false))
            return error_memory(arff->lines->error);
        if (arff->tokens.count > 0 &&
            !(table_add_row(arff->table, arff->lines->error) &&
              (token_is(&arff->tokens, 0, '{') ? read_sparse(arff)
                                               : read_dense(arff, line, length))))
            return false;
    }
    return true;
}

bool arff_read(Table *table, Lines *lines)
{
    Arff *arff = calloc(1, sizeof *arff);
    if (!arff)
        return error_memory(lines->error);
    arff->table = table;
    arff->lines = lines;
    table->named |= table->column_count == 0;
    text_add_line(&table->layouts, "%s: ARFF", lines->path);
    const bool ok = arff_read_header(arff) && read_rows(arff);
    for (int i = 0; i < arff->count; i++)
        vocabulary_free(&arff->attributes[i].values);
    tokens_free(&arff->tokens);
    arena_free(&arff->arena);
    free(arff);
    return ok || lines_blame(lines);
}
