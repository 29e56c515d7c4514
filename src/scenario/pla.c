#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/tables.h"
#include "scenario/write.h"

#define BLANKS " \t\r"

typedef struct {
    TruthTable table;
    int capacity;
    const char *names[2][MAX_TASKS]; /* of the inputs and the outputs */
    bool lists_off, lists_free;
    char cells[MAX_TABLE_INPUTS + MAX_TASKS]; /* of the row in hand, which may span lines */
    int filled;
    bool ended;
    Arena arena;
    MxofError *error;
} Pla;

static bool read_size(Pla *pla, const char *keyword, const char *word, int *size, int limit)
{
    char *end = NULL;
    const long value = word ? strtol(word, &end, 10) : 0;
    if (value < 1 || *end)
        return error_input(pla->error, "%s needs a number from 1 up", keyword);
    if (value > limit)
        return error_input(pla->error, "%s is %ld, which is more than the limit of %d", keyword,
                           value, limit);
    if (*size && *size != value)
        return error_input(pla->error, "%s was %d before", keyword, *size);
    *size = (int)value;
    return true;
}

static bool read_labels(Pla *pla, bool of_outputs, char **rest)
{
    const int wanted = of_outputs ? pla->table.outputs : pla->table.inputs;
    int count = 0;
    for (const char *word; (word = strtok_r(NULL, BLANKS, rest)) != NULL; count++)
        if (count < wanted)
            pla->names[of_outputs][count] = word;
    return count == wanted ||
           error_input(pla->error, "there are %d names, but %s before them says %d", count,
                       of_outputs ? ".o" : ".i", wanted);
}

static bool read_keyword(Pla *pla, char *line)
{
    static const char *const types[] = {"f", "fd", "fr", "fdr", NULL};
    static const char *const without_effect[] = {".p", ".phase", ".pair", NULL};
    char *rest = NULL;
    const char *keyword = strtok_r(line, BLANKS, &rest);
    if (strcmp(keyword, ".ilb") == 0 || strcmp(keyword, ".ob") == 0)
        return read_labels(pla, keyword[1] == 'o', &rest);
    const char *word = strtok_r(NULL, BLANKS, &rest);
    if (strcmp(keyword, ".i") == 0)
        return read_size(pla, keyword, word, &pla->table.inputs, MAX_TABLE_INPUTS);
    if (strcmp(keyword, ".o") == 0)
        return read_size(pla, keyword, word, &pla->table.outputs, MAX_TASKS);
    if (strcmp(keyword, ".type") == 0) {
        if (!word || words_find(types, word) < 0 || pla->table.count > 0)
            return error_input(pla->error,
                               ".type must be f, fd, fr or fdr, and come before the rows");
        pla->lists_off = strpbrk(word, "rR") != NULL;
        pla->lists_free = strpbrk(word, "dD") != NULL;
        return true;
    }
    pla->ended = strcmp(keyword, ".e") == 0 || strcmp(keyword, ".end") == 0;
    return pla->ended || words_find(without_effect, keyword) >= 0 ||
           error_input(pla->error, "'%.20s' is not supported; only tables of 0s and 1s are",
                       keyword);
}

static bool add_row(Pla *pla, TableRow row)
{
    TruthTable *table = &pla->table;
    if (table->count == MAX_TABLE_ROWS)
        return error_input(pla->error, "more rows than the limit of %d", MAX_TABLE_ROWS - 1);
    if (!RESERVE(table->rows, pla->capacity, table->count + 1))
        return error_memory(pla->error);
    table->rows[table->count++] = row;
    return true;
}

static bool finish_row(Pla *pla)
{
    const TruthTable *table = &pla->table;
    char text[sizeof pla->cells + 2];
    snprintf(text, sizeof text, "%.*s %.*s", table->inputs, pla->cells, table->outputs,
             pla->cells + table->inputs);
    TableRow row;
    if (!table_row_parse(&pla->table, &row, text, pla->error))
        return false;
    row.off = pla->lists_off ? row.off : (TaskSet){{0}};
    row.free = pla->lists_free ? row.free : (TaskSet){{0}};
    for (const TableRow *other = table->rows; pla->lists_off && other < table->rows + table->count;
         other++) {
        if ((row.values ^ other->values) & row.fixed & other->fixed)
            continue;
        const TaskSet disputed = task_set_union(task_set_common(row.on, other->off),
                                                task_set_common(row.off, other->on));
        if (!task_set_is_empty(disputed))
            return error_input(pla->error,
                               "this row and an earlier one give output %d both 0 and 1",
                               task_set_first(disputed) + 1);
    }
    pla->filled = 0;
    return add_row(pla, row);
}

static bool read_cells(Pla *pla, const char *line)
{
    static const char spelled[] = "01-~234";
    static const char meant[] = "01-~-~1";
    if (!pla->table.inputs || !pla->table.outputs)
        return error_input(pla->error, "expected .i and .o before the first row");
    for (const char *at = line; *at; at++) {
        if (strchr(BLANKS "|", *at))
            continue;
        const char *known = strchr(spelled, *at);
        if (!known)
            return error_input(pla->error, "a row holds only 0, 1, - and ~, unlike column %d",
                               (int)(at - line) + 1);
        pla->cells[pla->filled++] = meant[known - spelled];
        if (pla->filled < pla->table.inputs + pla->table.outputs)
            continue;
        if (at[1 + strspn(at + 1, BLANKS "|")])
            return error_input(
                pla->error, "the row has more than the %d inputs and %d outputs that were declared",
                pla->table.inputs, pla->table.outputs);
        return finish_row(pla);
    }
    return true;
}

static bool finish(Pla *pla)
{
    if (pla->filled || !pla->table.inputs || !pla->table.outputs ||
        (pla->lists_off && !pla->table.count))
        return error_input(pla->error, pla->filled ? "the last row is cut short"
                                                   : "expected .i, .o and some rows");
    for (int i = 0; i < 2 * MAX_TASKS; i++) {
        char numbered[16];
        snprintf(numbered, sizeof numbered, "%c%d", i % 2 ? 'z' : 'x', i / 2);
        if (!pla->names[i % 2][i / 2])
            pla->names[i % 2][i / 2] = arena_text(&pla->arena, numbered);
    }
    return (!pla->arena.failed || error_memory(pla->error)) &&
           (pla->lists_off || add_row(pla, (TableRow){.off = task_set_below(pla->table.outputs)}));
}

bool pla_to_scenario(Text *yaml, const char *path, const char *source, MxofError *error)
{
    Pla pla = {.lists_free = true, .error = error};
    char *next = strdup(source);
    char *const copy = next;
    bool ok = copy || error_memory(error);
    int number = 0;
    while (ok && next && !pla.ended) {
        char *line = next + strspn(next, BLANKS);
        next = strchr(line, '\n');
        next = next ? next + 1 : NULL;
        line[strcspn(line, "#\n")] = 0;
        number++;
        ok = !*line || (*line == '.' ? read_keyword(&pla, line) : read_cells(&pla, line));
    }
    ok = ok && finish(&pla);
    if (ok)
        scenario_write_table(yaml, &pla.table, pla.names[0], pla.names[1]);
    else if (error->status == MXOF_BAD_INPUT)
        error_input(error, "%s:%d: %s", path, number, error->message);
    free(copy);
    free(pla.table.rows);
    arena_free(&pla.arena);
    return ok;
}
