#include "report/output/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/number.h"

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    must(memory != NULL);
    return memory;
}

void json_insist_on_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

json_t *json_figure(double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", value);
    return number_parse(digits, '.', &value) ? json_real(value) : json_null();
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int add_chunk(const char *bytes, size_t length, void *out)
{
    text_add_bytes(out, bytes, length);
    return 0;
}

void json_print(Text *out, const json_t *document)
{
    json_dump_callback(document, add_chunk, out, JSON_INDENT(1) | JSON_STYLE);
    text_add(out, "\n");
}

void json_print_indented(Text *out, const json_t *value, int depth)
{
    Text lines = {0};
    json_print(&lines, value);
    for (const char *line = text_string(&lines); *line;) {
        const size_t length = strcspn(line, "\n");
        text_printf(out, "\n%*s%.*s", depth, "", (int)length, line);
        line += length + (line[length] != '\0');
    }
    text_free(&lines);
}

bool json_same(const json_t *a, const json_t *b)
{
    if (json_is_number(a) && json_is_number(b))
        return json_number_value(a) == json_number_value(b);
    if (json_is_array(a) && json_is_array(b)) {
        bool same = json_count(a) == json_count(b);
        for (int i = 0; same && i < json_count(a); i++)
            same = json_same(json_item(a, i), json_item(b, i));
        return same;
    }
    if (!json_is_object(a) || !json_is_object(b))
        return json_equal(a, b);
    /* Jansson's iterator takes no const object, although it changes nothing. */
    const union {
        const json_t *given;
        json_t *walked;
    } object = {a};
    bool same = json_object_size(a) == json_object_size(b);
    for (void *at = json_object_iter(object.walked); same && at;
         at = json_object_iter_next(object.walked, at))
        same = json_same(json_object_iter_value(at), json_object_get(b, json_object_iter_key(at)));
    return same;
}

static void find_difference_at(Text *path, const char *name, const json_t *a, const json_t *b)
{
    text_printf(path, "%s%s", path->length ? "." : "", name);
    json_find_difference(path, a, b);
}

void json_find_difference(Text *path, const json_t *a, const json_t *b)
{
    for (int i = 0; i < max_int(json_count(a), json_count(b)); i++) {
        if (json_same(json_item(a, i), json_item(b, i)))
            continue;
        find_difference_at(path, numeral_grouped(i + 1).text, json_item(a, i), json_item(b, i));
        return;
    }
    json_t *members = json_is_object(a) && json_is_object(b) ? json_deep_copy(a) : NULL;
    json_t *others = members ? json_deep_copy(b) : NULL;
    json_object_update_missing(members, others);
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        const char *key = json_object_iter_key(at);
        if (json_same(json_object_get(a, key), json_object_get(b, key)))
            continue;
        find_difference_at(path, key, json_object_get(a, key), json_object_get(b, key));
        break;
    }
    json_decref(members);
    json_decref(others);
}
