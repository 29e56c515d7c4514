#include "tables/data/arff_header.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/statistics.h"
#include "base/words.h"
#include "tables/data/date.h"

enum { MAX_DECLARATION_BYTES = 1 << 24 };

typedef struct {
    Text text;
    int line;
    long labels; /* MEKA's -C: the first so many attributes, or if it is negative the last */
} Declaration;

static bool has_equal_numbers(Arff *arff, const Vocabulary *values)
{
    double *numbers = arena_alloc(&arff->arena, (size_t)values->count + 1, sizeof *numbers);
    int count = 0;
    for (int id = 1; numbers && id <= values->count; id++)
        count += value_read_number(vocabulary_text(values, id), DECIMAL_POINT, &numbers[count]) !=
                 NOT_A_NUMBER;
    if (count)
        sample_sort(numbers, count);
    for (int i = 1; i < count; i++)
        if (numbers[i] == numbers[i - 1])
            return true;
    return false;
}

static bool read_values(Arff *arff, const Declaration *declaration, ArffAttribute *attribute,
                        int column)
{
    Tokens *tokens = &arff->tokens;
    const char *text = text_string(&declaration->text);

    const char *list = strchr(text, '{');
    for (const char *brace = token_text(tokens, 1); list && (brace = strchr(brace, '{')) != NULL;
         brace++)
        list = strchr(list + 1, '{');
    list = list ? list : "";
    const size_t length = strlen(list);
    /* Where there are commas, a value may have spaces. Without any, spaces separate the values. */
    bool ok = tokens_split(tokens, list, length, memchr(list, ',', length) != NULL);
    int end = tokens->count - 1;
    while (end > 0 && !token_is(tokens, end, '}'))
        end--;
    if (ok && end <= 0)
        return error_input(arff->lines->error, "expected '}' after the attribute's values");
    for (int i = 1; ok && i < end; i++) {
        const LocatedText value = {arff->lines->path, declaration->line,
                                   arena_text(&arff->arena, token_text(tokens, i))};
        attribute->omitted = i == 1 ? value.text : attribute->omitted;
        if (*value.text && !token_is(tokens, i, '?') &&
            !vocabulary_find(&attribute->values, value.text))
            ok = vocabulary_add(&attribute->values, (Word){.first = value}) &&
                 table_declare(arff->table, column, &value);
    }
    attribute->numbers_are_words = has_equal_numbers(arff, &attribute->values);
    return ok || error_memory(arff->lines->error);
}

static bool read_date_format(Arff *arff, ArffAttribute *attribute)
{
    Text pattern = {0};
    Text format = {0};
    for (int i = 3; i < arff->tokens.count; i++)
        text_printf(&pattern, "%s%s", i > 3 ? " " : "", token_text(&arff->tokens, i));
    const bool ok =
        date_format_of_java(&format, text_string(&pattern)) ||
        error_input(
            arff->lines->error,
            "the date format '%.40s' has letters other than y, M, d, E, H, h, a, m, s, S and Z",
            text_string(&pattern));
    attribute->date_format = format.length ? arena_text(&arff->arena, text_string(&format)) : NULL;
    arff->arena.failed |= pattern.failed || format.failed;
    text_free(&pattern);
    text_free(&format);
    return ok;
}

static ColumnType type_named(const char *word)
{
    static const struct {
        const char *name;
        ColumnType type;
    } types[] = {{"numeric", TYPE_NUMBER}, {"real", TYPE_NUMBER}, {"integer", TYPE_NUMBER},
                 {"date", TYPE_DATE},      {"string", TYPE_TEXT}, {"{", TYPE_CATEGORY}};
    /* KEEL adds a range, as in real[0,1]. */
    const size_t length = strcspn(word, "[(");
    for (int i = 0; i < COUNT_OF(types); i++)
        if (strlen(types[i].name) == length && strncasecmp(word, types[i].name, length) == 0)
            return types[i].type;
    return TYPE_UNDECLARED;
}

static bool read_attribute(Arff *arff, const Declaration *declaration)
{
    MxofError *error = arff->lines->error;
    const char *name = token_text(&arff->tokens, 1);
    const ColumnType type = type_named(token_text(&arff->tokens, 2));
    if (type == TYPE_UNDECLARED || arff->tokens.items[2].quoted)
        return error_input(
            error,
            "attribute '%.60s' has the type '%.20s'; expected numeric, string, date or {values}",
            name, token_text(&arff->tokens, 2));
    const int column = table_claim_column(arff->table, arff->columns, arff->count, name, error);
    if (column < 0)
        return false;
    arff->table->columns[column].type = type;
    arff->columns[arff->count] = column;
    ArffAttribute *attribute = &arff->attributes[arff->count++];
    *attribute = (ArffAttribute){.type = type, .omitted = type == TYPE_NUMBER ? "0" : ""};
    if (type == TYPE_CATEGORY)
        return read_values(arff, declaration, attribute, column);
    return type != TYPE_DATE || read_date_format(arff, attribute);
}

/* KEEL's @inputs and @outputs. An attribute that is in neither is not used. */
static bool read_uses(Arff *arff, ColumnUse use)
{
    Column *columns = arff->table->columns;
    for (int i = 0; use == USE_UNDECLARED && i < arff->count; i++)
        if (columns[arff->columns[i]].use == USE_UNDECLARED)
            columns[arff->columns[i]].use = USE_IGNORED;
    for (int i = 1; i < arff->tokens.count; i++) {
        const int column = table_find_column(arff->table, token_text(&arff->tokens, i));
        if (column < 0)
            return error_input(arff->lines->error, "no attribute is named '%.60s'",
                               token_text(&arff->tokens, i));
        columns[column].use = use;
    }
    return true;
}

static bool read_declaration(Arff *arff, Declaration *declaration)
{
    const char *text = text_string(&declaration->text);
    if (declaration->text.failed ||
        !tokens_split(&arff->tokens, text, declaration->text.length, false))
        return error_memory(arff->lines->error);
    const char *keyword = token_text(&arff->tokens, 0);
    if (words_equal(keyword, "@attribute"))
        return read_attribute(arff, declaration);
    if (words_equal(keyword, "@inputs") || words_equal(keyword, "@input"))
        return read_uses(arff, USE_UNDECLARED);
    if (words_equal(keyword, "@outputs") || words_equal(keyword, "@output"))
        return read_uses(arff, USE_TARGET);
    const char *option = strstr(text, "-C ");
    if (option && option > text && (option[-1] == ' ' || option[-1] == ':'))
        declaration->labels = strtol(option + 3, NULL, 10);
    return !*keyword || words_equal(keyword, "@relation") ||
           error_input(arff->lines->error, "expected @attribute or @data, not '%.40s'", text);
}

/* A declaration may go on over several lines, so it is read once the next one begins. */
static bool finish_declaration(Arff *arff, Declaration *declaration)
{
    const bool ok = read_declaration(arff, declaration) &&
                    (!arff->arena.failed || error_memory(arff->lines->error));
    if (!ok)
        arff->lines->number = declaration->line;
    text_clear(&declaration->text);
    declaration->line = arff->lines->number;
    return ok;
}

static size_t length_before_comment(const char *line, size_t length)
{
    char quote = '\0';
    for (size_t i = 0; i < length; i++) {
        if (quote && line[i] == '\\')
            i++;
        else if (quote ? line[i] == quote
                       : strchr("'\"", line[i]) && (i == 0 || strchr(" \t,{", line[i - 1])))
            quote = (char)(quote ? '\0' : line[i]);
        else if (!quote && line[i] == '%')
            return i;
    }
    return length;
}

bool arff_read_header(Arff *arff)
{
    Declaration declaration = {.line = 1};
    bool ok = true;
    bool ended = false;
    size_t length = 0;
    for (const char *line; ok && !ended && (line = lines_next(arff->lines, &length)) != NULL;) {
        const char *start = line + strspn(line, " \t");
        ok = *start != '@' || finish_declaration(arff, &declaration);
        ended = strncasecmp(start, "@data", strlen("@data")) == 0;
        text_add_bytes(&declaration.text, line, length_before_comment(line, length));
        text_add(&declaration.text, " ");
        ok = ok &&
             (declaration.text.length < MAX_DECLARATION_BYTES ||
              error_input(arff->lines->error,
                          "a declaration is longer than the limit of 16 MB; is @data missing?"));
    }
    text_free(&declaration.text);
    for (int i = 0; i < arff->count; i++)
        if (i < declaration.labels || i - arff->count >= declaration.labels)
            arff->table->columns[arff->columns[i]].use = USE_TARGET;
    return ok && !arff->lines->failed &&
           ((ended && arff->count > 0) ||
            error_input(arff->lines->error, "expected @attribute lines, and then @data"));
}
