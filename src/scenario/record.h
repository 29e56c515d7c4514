/* Reading the nodes of a YAML document into structs, by their tables of fields. */
#ifndef MXOF_SCENARIO_RECORD_H
#define MXOF_SCENARIO_RECORD_H

#include "scenario/document.h"

typedef struct {
    const Document *document;
    Arena *arena; /* for text that outlives the document */
    int *unread;  /* in a first look, it counts the formulas that fail; otherwise NULL */
} Reader;

/*
 * Reads a map, refusing keys that the table lacks and leaving nested fields to the caller.
 * `what` is such as "a task". `given` may be NULL.
 */
bool record_read(Reader reader, const Node *map, const char *what, const Field *table, void *record,
                 FieldSet *given);

/* Checks that a node is a single value. */
bool record_expect_scalar(Reader reader, const Node *node);

/* Checks that a node, unless it is empty, is a list of at most `limit` items. */
bool record_expect_list(Reader reader, const Node *node, int limit);

/* The first item of a list or map that may be missing. */
static inline const Node *node_first(const Node *node)
{
    return node ? node->first : NULL;
}

#endif
