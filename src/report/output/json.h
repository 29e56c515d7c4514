/* The formats of output, and what Jansson lacks for reading and writing our documents. */
#ifndef MXOF_REPORT_OUTPUT_JSON_H
#define MXOF_REPORT_OUTPUT_JSON_H

#include <jansson.h>

#include "base/text.h"

typedef enum { FORMAT_TABLE, FORMAT_JSON, FORMAT_CSV, FORMAT_VERILOG } Format;

enum { RESULTS_FORMAT = 1, JSON_STYLE = JSON_REAL_PRECISION(9) | JSON_ENSURE_ASCII };

/* Makes Jansson allocate as must() does, where it would otherwise leave members out. */
void json_insist_on_memory(void);

static inline int json_count(const json_t *array)
{
    return (int)json_array_size(array);
}

static inline json_t *json_item(const json_t *array, int index)
{
    return json_array_get(array, (size_t)index);
}

static inline double json_number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* "" if it is missing. */
const char *json_text_at(const json_t *object, const char *key);

/* A number of six significant digits, or null if it is not finite. */
json_t *json_figure(double value);

void json_print(Text *out, const json_t *document);

/* As an element that lies so deep in a document, starting on a new line. */
void json_print_indented(Text *out, const json_t *value, int depth);

/* Like json_equal, but 10.0 is 10, as tools such as jq rewrite it. */
bool json_same(const json_t *a, const json_t *b);

/* Adds the path of the first member in which two values differ, such as parameters.beta. */
void json_find_difference(Text *path, const json_t *a, const json_t *b);

#endif
