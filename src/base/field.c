#include "base/field.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "base/words.h"

/* Each word for no is followed by one for yes. */
static const char *const truth_words[] = {"false", "true", "no", "yes", "off", "on",
                                          "n",     "y",    "0",  "1",   NULL};

FieldSet field_set_all(void)
{
    FieldSet set;
    memset(&set, 0xFF, sizeof set);
    return set;
}

bool field_set_is_empty(FieldSet set)
{
    return memcmp(&set, &(FieldSet){{0}}, sizeof set) == 0;
}

const Field *field_find(const Field *table, const char *name, const char *noun, MxofError *error)
{
    for (const Field *field = table; field->name; field++)
        if (words_equal(field->name, name))
            return field;
    Suggestion suggestion = {.typed = name};
    for (const Field *field = table; field->name; field++)
        suggestion_consider(&suggestion, field->name);
    error_input(error, "unknown %s '%.60s': %s", noun, name, suggestion_advice(&suggestion));
    return NULL;
}

void field_describe(Text *out, const Field *field)
{
    switch (field->type) {
    case FIELD_INT:
    case FIELD_INT64:
        text_printf(out, "a whole number from %s to %s", numeral_grouped((int64_t)field->low).text,
                    numeral_grouped((int64_t)field->high).text);
        break;
    case FIELD_FLOAT:
        text_printf(out, "a number from %s to %s", numeral_exact((float)field->low).text,
                    numeral_exact((float)field->high).text);
        break;
    case FIELD_BOOL: text_add(out, "true or false"); break;
    case FIELD_CHOICE:
        for (int i = 0; field->choices[i]; i++)
            text_printf(out, "%s%s",
                        i == 0                  ? ""
                        : field->choices[i + 1] ? ", "
                                                : " or ",
                        field->choices[i]);
        break;
    case FIELD_TEXT:
        text_printf(out, "text of %s to %s bytes", numeral_grouped((int64_t)field->low).text,
                    numeral_grouped((int64_t)field->high).text);
        break;
    case FIELD_WORDS: text_add(out, "a name or a list of names"); break;
    case FIELD_NESTED: break;
    }
}

static bool refuse(const Field *field, const char *text, const char *hint, MxofError *error)
{
    Text expected = {0};
    field_describe(&expected, field);
    error_input(error, "%s must be %s, not '%.40s%s'%s", field->name, text_string(&expected), text,
                strlen(text) > 40 ? "..." : "", hint);
    text_free(&expected);
    return false;
}

static bool parse_number(const Field *field, void *place, const char *text, MxofError *error)
{
    double value;
    if (!number_parse(text, '.', &value)) {
        const char *hint =
            field->type == FIELD_FLOAT ? "; use a decimal point" : "; write 30000 or 30_000";
        return refuse(field, text, strchr(text, ',') ? hint : "", error);
    }
    if (value < field->low || value > field->high ||
        (field->type != FIELD_FLOAT && value != floor(value)))
        return refuse(field, text, "", error);
    if (field->type == FIELD_FLOAT)
        *(float *)place = (float)value;
    else if (field->type == FIELD_INT)
        *(int *)place = (int)value;
    else
        *(int64_t *)place = (int64_t)value;
    return true;
}

static bool parse_choice(const Field *field, int *place, const char *text, MxofError *error)
{
    int choice = words_find(field->choices, text);
    /* Tools that rewrite YAML turn off into false. */
    if (choice < 0 && words_find(truth_words, text) % 2 == 0)
        choice = words_find(field->choices, "off");
    if (choice < 0 && words_find(truth_words, text) >= 0)
        choice = words_find(field->choices, words_find(truth_words, text) % 2 ? "yes" : "no");
    if (choice >= 0) {
        *place = choice;
        return true;
    }
    Suggestion suggestion = {.typed = text};
    suggestion_consider_all(&suggestion, field->choices);
    return error_input(error, "unknown %s '%.60s': %s", field->name, text,
                       suggestion_advice(&suggestion));
}

/* Adds to the list, so that a flag may be repeated. */
static bool parse_words(WordList *list, const char *text, Arena *arena, MxofError *error)
{
    const size_t size = strlen(text) + 1;
    char *copy = arena_alloc(arena, size, 1);
    const char **words = arena_alloc(arena, (size_t)list->count + size / 2 + 1, sizeof *words);
    if (!copy || !words)
        return error_memory(error);
    for (int i = 0; i < list->count; i++)
        words[i] = list->words[i];
    list->words = words;
    char *rest = NULL;
    for (char *word = strtok_r(memcpy(copy, text, size), ",", &rest); word;
         word = strtok_r(NULL, ",", &rest))
        words[list->count++] = word + strspn(word, " ");
    return true;
}

bool field_parse(const Field *field, void *record, const char *text, Arena *arena, MxofError *error)
{
    void *place = field_place(field, record);
    switch (field->type) {
    case FIELD_INT:
    case FIELD_INT64:
    case FIELD_FLOAT: return parse_number(field, place, text, error);
    case FIELD_BOOL:
        if (words_find(truth_words, text) < 0)
            return refuse(field, text, "", error);
        *(bool *)place = words_find(truth_words, text) % 2;
        return true;
    case FIELD_CHOICE: return parse_choice(field, place, text, error);
    case FIELD_TEXT:
        if (strlen(text) < (size_t)field->low || strlen(text) > (size_t)field->high)
            return refuse(field, text, "", error);
        *(const char **)place = arena_text(arena, text);
        return !arena->failed || error_memory(error);
    case FIELD_WORDS: return parse_words(place, text, arena, error);
    case FIELD_NESTED: break;
    }
    return error_input(error, "%s can only be given in a file", field->name);
}

bool field_assign(const Field *table, const char *noun, void *record, const char *assignment,
                  Arena *arena, const Field **field, MxofError *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return error_input(error, "expected KEY=VALUE, not '%.60s'", assignment);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    *field = field_find(table, name, noun, error);
    return *field && field_parse(*field, record, equals + 1, arena, error);
}

void field_print(Text *out, const Field *field, const void *record)
{
    const void *value = field_value(field, record);
    const WordList *list = value;
    switch (field->type) {
    case FIELD_INT: text_printf(out, "%d", *(const int *)value); break;
    case FIELD_INT64: text_printf(out, "%" PRId64, *(const int64_t *)value); break;
    case FIELD_FLOAT: text_add(out, numeral_exact(*(const float *)value).text); break;
    case FIELD_BOOL: text_add(out, truth_words[*(const bool *)value]); break;
    case FIELD_CHOICE: text_add(out, field->choices[*(const int *)value]); break;
    case FIELD_TEXT:
        text_add(out, *(const char *const *)value ? *(const char *const *)value : "");
        break;
    case FIELD_WORDS:
        for (int i = 0; i < list->count; i++)
            text_printf(out, "%s%s", i ? "," : "", list->words[i]);
        break;
    case FIELD_NESTED: break;
    }
}

static size_t size_of(const Field *field)
{
    static const size_t sizes[] = {
        [FIELD_INT] = sizeof(int),        [FIELD_INT64] = sizeof(int64_t),
        [FIELD_FLOAT] = sizeof(float),    [FIELD_BOOL] = sizeof(bool),
        [FIELD_CHOICE] = sizeof(int),     [FIELD_TEXT] = sizeof(char *),
        [FIELD_WORDS] = sizeof(WordList), [FIELD_NESTED] = 0};
    return sizes[field->type];
}

bool field_equal(const Field *field, const void *a, const void *b)
{
    return memcmp(field_value(field, a), field_value(field, b), size_of(field)) == 0;
}

void field_copy(const Field *field, void *to, const void *from)
{
    memcpy(field_place(field, to), field_value(field, from), size_of(field));
}

const Field *field_named(const Field *table, const char *name)
{
    while (strcmp(table->name, name) != 0)
        table++;
    return table;
}
