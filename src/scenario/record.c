#include "scenario/record.h"

#include <string.h>

#include "base/utf8.h"

static const char *name_of(const Node *node)
{
    return node->key ? node->key->text : "this item";
}

/* Whether what follows an empty value is such as #00cc00, which YAML takes for a comment. */
static bool lost_to_comment(const Document *document, const Node *node)
{
    const char *at = document_line(document, node->line);
    for (int column = 1; column < node->column && *at; column++)
        utf8_next(&at);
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

bool record_read(Reader reader, const Node *map, const char *what, const Field *table, void *record,
                 FieldSet *given)
{
    if (map->kind != NODE_MAP)
        return document_fail(reader.document, map,
                             "expected %s as 'key: value' pairs, such as '%s: ...'", what,
                             table->name);
    for (const Node *member = map->first; member; member = member->next) {
        /* Keys that start with x- are the user's own, for holding anchors. */
        if (strncmp(member->key->text, "x-", 2) == 0)
            continue;
        const Field *field = field_find(table, member->key->text, "key", reader.document->error);
        if (!field && strchr(member->key->text, ':'))
            return document_fail(reader.document, member->key,
                                 "expected a space after the colon in '%.60s'", member->key->text);
        if (!field)
            return document_blame(reader.document, member->key);
        if (node_is_null(member))
            continue;
        if (!read_field(reader, member, field, record))
            return false;
        if (given)
            field_set_add(given, table, field);
    }
    return true;
}
