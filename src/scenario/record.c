#include "scenario/record.h"

#include <string.h>

static const char *name_of(const Node *node)
{
    return node->key ? node->key->text : "this item";
}

/* Whether what follows an empty value is such as #00cc00, which YAML takes for a comment. */
static bool lost_to_comment(const Document *document, const Node *node)
{
    const char *at = document_place(document, node);
    at += strspn(at, " \t");
    return at[0] == '#' && at[1] != ' ' && at[1] != '\n';
}

bool record_expect_scalar(Reader reader, const Node *node)
{
    if (node->kind != NODE_SCALAR)
        return document_fail(reader.document, node, "%s expects a single value, not a %s",
                             name_of(node), node->kind == NODE_MAP ? "map" : "list");
    if (!*node->text && !node->quoted && lost_to_comment(reader.document, node))
        return document_fail(reader.document, node,
                             "a value that starts with '#' needs quotes, as in \"#00cc00\"");
    return true;
}

bool record_expect_list(Reader reader, const Node *node, int limit)
{
    if (node_is_empty(node))
        return true;
    if (node->kind != NODE_LIST)
        return document_fail(reader.document, node, "%s expects a list: start each item with '- '",
                             name_of(node));
    return node->count <= limit ||
           document_fail(reader.document, node, "%s has %d items, more than the limit of %d",
                         name_of(node), node->count, limit);
}

static bool read_words(Reader reader, const Node *node, WordList *list)
{
    const bool single = node->kind != NODE_LIST;
    *list = (WordList){arena_alloc(reader.arena, (size_t)node->count + 1, sizeof *list->words), 0};
    if (!list->words)
        return error_memory(reader.document->error);
    for (const Node *item = single ? node : node->first; item; item = single ? NULL : item->next) {
        if (!record_expect_scalar(reader, item))
            return false;
        if (*item->text)
            list->words[list->count++] = arena_text(reader.arena, item->text);
    }
    return true;
}

static bool read_field(Reader reader, const Node *node, const Field *field, void *record)
{
    if (field->type == FIELD_NESTED)
        return true;
    if (field->type == FIELD_WORDS)
        return read_words(reader, node, field_place(field, record));
    if (!record_expect_scalar(reader, node))
        return false;

    /* Block scalars end with a line feed, and quoted numbers may be padded. */
    const char *start = node->text + strspn(node->text, " \t\n");
    size_t length = strlen(start);
    while (length > 0 && strchr(" \t\n", start[length - 1]))
        length--;
    Text trimmed = {0};
    text_add_bytes(&trimmed, start, length);
    const bool ok = trimmed.failed ? error_memory(reader.document->error)
                                   : field_parse(field, record, text_string(&trimmed), reader.arena,
                                                 reader.document->error);
    text_free(&trimmed);
    return ok || document_blame(reader.document, node);
}

/* In {say: Look, it learns}, YAML takes what follows the comma for a key without a value. */
static bool blame_key(const Document *document, const Node *before, const Node *member)
{
    const char *start = before ? document_place(document, before) : "";
    const char *key = document_place(document, member->key);
    if (!before || before->kind != NODE_SCALAR || before->quoted ||
        before->line != member->key->line || !node_is_empty(member) ||
        key[strcspn(key, ",:}\n")] == ':' || start > key)
        return document_blame(document, member->key);
    const char *end = key + strcspn(key, ",}\n");
    while (*end == ',' && end[1 + strcspn(end + 1, ",:}\n")] != ':')
        end += 1 + strcspn(end + 1, ",}\n");
    return document_fail(document, member->key, "unknown key '%.60s'; " COMMA_NEEDS_QUOTES,
                         member->key->text, min_int((int)(end - start), 300), start);
}

bool record_read(Reader reader, const Node *map, const char *what, const Field *table, void *record,
                 FieldSet *given)
{
    if (map->kind != NODE_MAP)
        return document_fail(reader.document, map,
                             "expected %s as 'key: value' pairs, such as '%s: ...'", what,
                             table->name);
    for (const Node *member = map->first, *before = NULL; member;
         before = member, member = member->next) {
        /* Keys that start with x- are the user's own, for holding anchors. */
        if (strncmp(member->key->text, "x-", 2) == 0)
            continue;
        const Field *field = field_find(table, member->key->text, "key", reader.document->error);
        if (!field && strchr(member->key->text, ':'))
            return document_fail(reader.document, member->key,
                                 "expected a space after the colon in '%.60s'", member->key->text);
        if (!field)
            return blame_key(reader.document, before, member);
        if (node_is_null(member))
            continue;
        if (!read_field(reader, member, field, record))
            return false;
        if (given)
            field_set_add(given, table, field);
    }
    return true;
}
