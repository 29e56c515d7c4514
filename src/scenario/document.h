/*
 * A YAML file as a tree whose nodes know their line and column. Aliases and merge keys are
 * resolved, and scalars stay text: the field that reads one decides its type.
 */
#ifndef MXOF_SCENARIO_DOCUMENT_H
#define MXOF_SCENARIO_DOCUMENT_H

#include "base/field.h"

/* Only a long truth table needs so many bytes. */
enum { MAX_YAML_MB = 128, MAX_YAML_DEPTH = 32, MAX_YAML_NODES = 50000, MAX_YAML_KEYS = 4096 };

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node {
    NodeKind kind;
    int line, column; /* from 1 */
    const char *text; /* of a scalar; otherwise "" */
    bool quoted;
    const struct Node *key; /* for a member of a map */
    const struct Node *first, *next;
    int count;
    int weight; /* the number of nodes, were its aliases written out */
} Node;

typedef struct {
    const char *path;
    const char *source;
    const Node *root;
    Arena arena;
    MxofError *error;
} Document;

/* `source` is UTF-8 and must outlive the document, which is to be freed even after a failure. */
bool document_parse(Document *document, const char *path, const char *source, MxofError *error);
void document_free(Document *document);

/* Reports a fault at a node, and returns false. */
bool document_fail(const Document *document, const Node *node, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Puts the node's position before the error that is already set. */
bool document_blame(const Document *document, const Node *node);

/* Where a node starts in the source. */
const char *document_place(const Document *document, const Node *node);

#define COMMA_NEEDS_QUOTES "a formula or text that holds a comma needs quotes here, as in \"%.*s\""

/* The value under a key of a map, or NULL. */
const Node *node_member(const Node *map, const char *key);

/* Whether it is missing or null. */
bool node_is_empty(const Node *node);

/* A key whose value is null counts as not given. */
bool node_is_null(const Node *node);

#endif
