/* Weka's ARFF, with dense rows and sparse ones. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/words.h"
#include "data/read.h"
#include "data/value.h"

typedef struct {
    int column;
    bool numeric;
    const char *omitted; /* what a sparse row means by leaving it out */
} Attribute;

typedef struct {
    Sheet *sheet;
    Lines *lines;
    Attribute attributes[MAX_COLUMNS + 1];
    int columns[MAX_COLUMNS + 1];
    const char *cells[MAX_COLUMNS + 1];
    int count;
    Arena arena;
} Arff;

/* Cuts out the next token, which may be quoted, and gives the character that ended it. */
static char *take_token(char **at, const char *ends, char *ended_by)
{
    char *in = *at + strspn(*at, " \t");
    char *token = in;
    char *out = in;
    const char quote = *in == '\'' || *in == '"' ? *in++ : '\0';
    for (; *in && (quote ? *in != quote : !strchr(ends, *in)); in++)
        *out++ = *(in += quote && *in == '\\' && in[1]);
    if (quote && *in)
        in += 1 + (strchr(ends, ' ') ? 0 : strspn(in + 1, " \t"));
    *ended_by = *in;
    *at = in + (*in != '\0');
    *out = '\0';
    return trim(token);
}

static bool read_attribute(Arff *arff, char *at)
{
    static const char *const numeric_types[] = {"numeric", "real", "integer", NULL};
    MxofError *error = arff->lines->error;
    char end;
    const char *name = take_token(&at, " \t{", &end);
    at += strspn(at, " \t");
    const bool nominal = end == '{' || *at == '{';
    at += *at == '{';
    const char *first = take_token(&at, nominal ? ",}" : " \t%", &end);
    const bool numeric = !nominal && words_find(numeric_types, first) >= 0;
    if (!nominal && !numeric && !words_equal(first, "string") && !words_equal(first, "date"))
        return error_input(
            error,
            "attribute '%.60s' has the type '%.20s'; expected numeric, string, date or {values}",
            name, first);
    const int column = sheet_claim_column(arff->sheet, arff->columns, arff->count, name, error);
    if (column < 0)
        return false;
    arff->sheet->columns[column].nominal = nominal;
    arff->columns[arff->count] = column;
    arff->attributes[arff->count++] = (Attribute){column, numeric,
                                                  numeric   ? "0"
                                                  : nominal ? arena_text(&arff->arena, first)
                                                            : ""};
    return true;
}

static bool split_sparse(Arff *arff, char *at)
{
    for (int i = 0; i < arff->count; i++)
        arff->cells[i] = arff->attributes[i].omitted;
    for (char end = at[strspn(at, " \t")]; end != '}';) {
        char *value;
        const long index = strtol(at, &value, 10);
        if (value == at || index < 0 || index >= arff->count)
            return error_input(arff->lines->error,
                               "expected an attribute's index from 0 to %d, or '}', at '%.20s'",
                               arff->count - 1, at);
        at = value;
        arff->cells[index] = take_token(&at, ",}", &end);
    }
    return true;
}

static bool split_dense(Arff *arff, char *at)
{
    const char *ends = strchr(at, ',') ? ",%" : " \t%";
    int count = 0;
    for (char end = ','; end && end != '%'; count++) {
        const char *cell = take_token(&at, ends, &end);
        /* After the cells may come a weight in braces, which is ignored. */
        if (count >= arff->count && (!*cell || *cell == '{'))
            break;
        if (count < arff->count)
            arff->cells[count] = cell;
    }
    if (count == arff->count)
        return true;
    return error_input(arff->lines->error,
                       "this row has %d cell%s, not %d: the fault is at or before column %d", count,
                       plural(count), arff->count, min_int(count, arff->count) + 1);
}

static bool read_row(Arff *arff, char *line)
{
    MxofError *error = arff->lines->error;
    if (!(*line == '{' ? split_sparse(arff, line + 1) : split_dense(arff, line)) ||
        !sheet_add_row(arff->sheet, error))
        return false;
    for (int i = 0; i < arff->count; i++) {
        const int column = arff->attributes[i].column;
        if (!sheet_set(arff->sheet, column,
                       &(Sighting){arff->lines->path, arff->lines->number, arff->cells[i]},
                       DECIMAL_POINT))
            return error_memory(error);
        if (arff->attributes[i].numeric &&
            sheet_value(arff->sheet, column, arff->sheet->rows - 1).word)
            return error_input(error, "column %d, '%s', is numeric, but holds '%.40s'", i + 1,
                               arff->sheet->columns[column].name, arff->cells[i]);
    }
    return true;
}

static bool starts_with(const char *line, const char *keyword)
{
    return strncasecmp(line, keyword, strlen(keyword)) == 0;
}

bool arff_read(Sheet *sheet, Lines *lines)
{
    Arff *arff = calloc(1, sizeof *arff);
    if (!arff)
        return error_memory(lines->error);
    arff->sheet = sheet;
    arff->lines = lines;
    sheet->named |= sheet->column_count == 0;
    text_printf(&sheet->notices, "%s: ARFF\n", lines->path);
    bool in_data = false;
    bool ok = true;
    for (char *line; ok && (line = lines_next(lines)) != NULL;) {
        line = trim(line);
        if (!*line || *line == '%' || (!in_data && starts_with(line, "@relation")))
            continue;
        if (in_data)
            ok = read_row(arff, line);
        else if (starts_with(line, "@attribute"))
            ok = read_attribute(arff, line + strlen("@attribute"));
        else if (starts_with(line, "@data") && arff->count > 0)
            in_data = true;
        else
            ok = error_input(lines->error, "expected @attribute or @data, not '%.40s'", line);
    }
    arena_free(&arff->arena);
    free(arff);
    return ok || lines_blame(lines);
}
