#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "scenario/tables.h"
#include "scenario/write.h"

#define BLANKS " \t\r\f"
#define ROW_LETTERS "01-~234"

enum { INPUTS, OUTPUTS, SIDES, NO_SIDE = -1, UNDECLARED = -1 };

typedef struct {
    const char *path;
    int line;
    size_t bytes; /* of the file, which bound its rows */
    int sizes[SIDES];
    const char *names[SIDES][MAX_TASKS];
    int named[SIDES];
    int naming;       /* the side whose names go on in the next line, or NO_SIDE */
    const char *type; /* which sets the rows list: f for 1, r for 0 and d for free */
    int declared_rows;
    TruthTable table;
    char letters[MAX_TABLE_INPUTS + MAX_TASKS]; /* of the row in hand, which may span lines */
    int filled;
    bool ended;
    Arena arena;
    Text *notices;
    MxofError *error;
} Pla;

static const char *const size_keywords[] = {".i", ".o", NULL};

static bool read_number(Pla *pla, const char *keyword, const char *word, int low, int limit,
                        int *number)
{
    char *end = NULL;
    const long value = word ? strtol(word, &end, 10) : 0;
    if (!word || value < low || *end)
        return error_input(pla->error, "%s needs a number from %d up", keyword, low);
    if (value > limit)
        return error_input(pla->error, "%s is %ld, which is more than the limit of %s", keyword,
                           value, numeral_grouped(limit).text);
    if (*number > 0 && *number != value)
        return error_input(pla->error, "%s was %d before", keyword, *number);
    *number = (int)value;
    return true;
}

static bool miscounted(const Pla *pla)
{
    return error_input(pla->error, "there are %d names, but %s before them says %d",
                       pla->named[pla->naming], size_keywords[pla->naming],
                       pla->sizes[pla->naming]);
}

static bool is_named(const Pla *pla, const char *name)
{
    for (int side = 0; side < SIDES; side++)
        for (int i = 0; i < min_int(pla->named[side], pla->sizes[side]); i++)
            if (pla->names[side][i] && strcmp(pla->names[side][i], name) == 0)
                return true;
    return false;
}

/* A name may hold a '#', as that of a signal that is active when low does. */
static bool read_names(Pla *pla, char *words)
{
    const int side = pla->naming;
    char *rest = NULL;
    for (const char *word = strtok_r(words, BLANKS, &rest); word && *word != '#';
         word = strtok_r(NULL, BLANKS, &rest), pla->named[side]++) {
        if (is_named(pla, word))
            return error_input(pla->error,
                               "the name '%.60s' stands twice; each input and output needs its own",
                               word);
        if (pla->named[side] < pla->sizes[side])
            pla->names[side][pla->named[side]] = word;
    }
    if (pla->named[side] > pla->sizes[side])
        return miscounted(pla);
    pla->naming = pla->named[side] < pla->sizes[side] ? side : NO_SIDE;
    return true;
}

static bool read_type(Pla *pla, const char *word)
{
    static const char *const types[] = {"f", "r", "fd", "fr", "dr", "fdr", NULL};
    const int type = word ? words_find(types, word) : -1;
    if (type < 0 || pla->table.count > 0)
        return error_input(pla->error,
                           ".type must be f, r, fd, fr, dr or fdr, and come before the rows");
    pla->type = types[type];
    return true;
}

static bool read_keyword(Pla *pla, char *line)
{
    static const char *const name_keywords[] = {".ilb", ".ob", NULL};
    static const char *const without_effect[] = {".phase", ".pair", ".model", NULL};
    static const char *const many_valued[] = {".mv",       ".label",           ".kiss",
                                              ".symbolic", ".symbolic-output", NULL};
    char *words = line + strcspn(line, BLANKS "#");
    const bool alone = !*words || *words == '#';
    *words = 0;
    words += !alone;
    if ((pla->naming = words_find(name_keywords, line)) != NO_SIDE) {
        pla->named[pla->naming] = 0;
        return read_names(pla, words);
    }
    words[strcspn(words, "#")] = 0;
    const char *word = strtok_r(words, BLANKS, &words);
    const int side = words_find(size_keywords, line);
    if (side != NO_SIDE)
        return read_number(pla, line, word, 1, side == INPUTS ? MAX_TABLE_INPUTS : MAX_TASKS,
                           &pla->sizes[side]);
    if (words_equal(line, ".p"))
        return read_number(pla, line, word, 0, MAX_NARROW_ROWS, &pla->declared_rows);
    if (words_equal(line, ".type"))
        return read_type(pla, word);
    if (words_find(many_valued, line) >= 0)
        return error_input(pla->error, "'%s' is not supported; only tables of 0s and 1s are", line);
    pla->ended = words_equal(line, ".e") || words_equal(line, ".end");
    if (!pla->ended && words_find(without_effect, line) < 0)
        text_add_line(pla->notices, "%s:%d: '%.20s' is no keyword of a PLA, so the line is skipped",
                      pla->path, pla->line, line);
    return true;
}

static bool add_row(Pla *pla, Cube cube, const uint8_t *cells)
{
    const size_t rows = pla->bytes / (size_t)(pla->sizes[INPUTS] + pla->sizes[OUTPUTS]) + 1;
    return (pla->table.inputs ||
            truth_table_init(&pla->table, pla->sizes[INPUTS], pla->sizes[OUTPUTS], rows,
                             &pla->arena, pla->error)) &&
           truth_table_add(&pla->table, cube, cells, pla->error);
}

static TableCell cell_of(const Pla *pla, char letter)
{
    return letter == '1' && strchr(pla->type, 'f')   ? CELL_ON
           : letter == '0' && strchr(pla->type, 'r') ? CELL_OFF
           : letter == '-' && strchr(pla->type, 'd') ? CELL_FREE
                                                     : CELL_SILENT;
}

static bool lists_both(const Pla *pla)
{
    return strchr(pla->type, 'f') && strchr(pla->type, 'r');
}

static bool finish_row(Pla *pla)
{
    const int inputs = pla->sizes[INPUTS];
    if (memchr(pla->letters, '~', (size_t)inputs))
        return error_input(pla->error, "an input is 0, 1 or -; only an output may be ~");
    const Cube cube = cube_parse(pla->letters, inputs);
    uint8_t cells[MAX_TASKS];
    for (int output = 0; output < pla->sizes[OUTPUTS]; output++)
        cells[output] = (uint8_t)cell_of(pla, pla->letters[inputs + output]);
    const int disputed = lists_both(pla) ? truth_table_dispute(&pla->table, cube, cells) : NO_TASK;
    if (disputed != NO_TASK)
        return error_input(pla->error, "this row and an earlier one give output %d both 0 and 1",
                           disputed + 1);
    pla->filled = 0;
    return add_row(pla, cube, cells);
}

static bool read_row(Pla *pla, char *line)
{
    static const char spelled[] = ROW_LETTERS;
    static const char meant[] = "01-~-~1";
    line[strcspn(line, "#")] = 0;
    for (const char *at = line; *at; at++) {
        const char *known = strchr(spelled, *at);
        if (!known && strchr(BLANKS "|", *at))
            continue;
        if (!known)
            return error_input(pla->error, "a row holds only 0, 1, - and ~, unlike column %d",
                               (int)(at - line) + 1);
        pla->letters[pla->filled++] = meant[known - spelled];
        if (pla->filled < pla->sizes[INPUTS] + pla->sizes[OUTPUTS])
            continue;
        if (at[1 + strspn(at + 1, BLANKS "|")])
            return error_input(
                pla->error, "the row has more than the %d inputs and %d outputs that were declared",
                pla->sizes[INPUTS], pla->sizes[OUTPUTS]);
        return finish_row(pla);
    }
    return true;
}

static bool looks_like_a_row(const char *line)
{
    const size_t length = strspn(line, ROW_LETTERS BLANKS "|");
    return (!line[length] || line[length] == '#') && strcspn(line, "01") < length;
}

/* Text before the sizes is a title. Espresso would skip a row there too, and so lose it. */
static bool read_line(Pla *pla, char *line)
{
    if (!*line || *line == '#')
        return true;
    if (pla->naming != NO_SIDE)
        return *line == '.' || looks_like_a_row(line) ? miscounted(pla) : read_names(pla, line);
    if (*line == '.')
        return read_keyword(pla, line);
    if (pla->sizes[INPUTS] && pla->sizes[OUTPUTS])
        return read_row(pla, line);
    return !looks_like_a_row(line) ||
           error_input(pla->error, "expected .i and .o before the first row");
}

/* A file that has its .e is whole, and .p is then only out of date. */
static bool check_whole(const Pla *pla)
{
    const int rows = pla->table.count;
    if (pla->naming != NO_SIDE)
        return miscounted(pla);
    if (pla->filled)
        return error_input(pla->error, "the last row is cut short");
    if (!pla->ended && rows < pla->declared_rows)
        return error_input(pla->error, "the file ends early: .p declares %d rows, but it has %d",
                           pla->declared_rows, rows);
    if (!pla->sizes[INPUTS] || !pla->sizes[OUTPUTS] ||
        (!rows && (lists_both(pla) || (!pla->ended && pla->declared_rows))))
        return error_input(pla->error, "expected .i, .o and some rows");
    if (pla->declared_rows != UNDECLARED && rows != pla->declared_rows)
        text_add_line(pla->notices, "%s: .p declares %d rows, but the file has %d", pla->path,
                      pla->declared_rows, rows);
    return true;
}

static bool finish(Pla *pla)
{
    for (int side = 0; side < SIDES; side++) {
        for (int i = pla->named[side]; i < pla->sizes[side]; i++) {
            Text name = {0};
            text_printf(&name, "%c%d", side == INPUTS ? 'x' : 'z', i);
            while (!name.failed && is_named(pla, text_string(&name)))
                text_add(&name, "_");
            pla->names[side][i] = arena_take(&pla->arena, &name);
        }
    }
    uint8_t otherwise[MAX_TASKS];
    memset(otherwise, strchr(pla->type, 'f') ? CELL_OFF : CELL_OTHERWISE_ON, sizeof otherwise);
    return (!pla->arena.failed || error_memory(pla->error)) &&
           (lists_both(pla) || add_row(pla, (Cube){0}, otherwise));
}

bool pla_to_scenario(Text *yaml, const char *path, Text *source, Text *notices, MxofError *error)
{
    Pla pla = {path,          .bytes = source->length,     .naming = NO_SIDE,
               .type = "fd",  .declared_rows = UNDECLARED, .notices = notices,
               .error = error};
    bool ok = true;
    for (char *next = source->bytes; ok && next && *next && !pla.ended;) {
        char *line = next + strspn(next, BLANKS);
        if ((next = strchr(line, '\n')) != NULL)
            *next++ = 0;
        pla.line++;
        ok = read_line(&pla, line);
    }
    ok = ok && check_whole(&pla) && finish(&pla);
    if (ok)
        scenario_write_table(yaml, &pla.table, pla.names[INPUTS], pla.names[OUTPUTS]);
    else if (error->status == MXOF_BAD_INPUT)
        error_prefix(error, "%s:%d", path, max_int(1, pla.line));
    arena_free(&pla.arena);
    return ok && (!yaml->failed || error_memory(error));
}
