/* Builds the tree from libyaml's events, which lets limits apply before any harm is done. */
#include "scenario/document.h"

#include <stdio.h>
#include <string.h>
#include <yaml.h>

#include "base/utf8.h"
#include "base/words.h"

typedef struct Anchor {
    const char *name;
    const Node *node;
    const struct Anchor *older;
} Anchor;

typedef struct {
    Document *document;
    yaml_parser_t parser;
    yaml_event_t event;
    const Anchor *anchors;
    int anchor_count;
    int nodes;
} TreeMaker;

/* A list or map that is being filled. */
typedef struct {
    Node *node;
    Node *last;
} Collection;

static const char needs_quotes[] = "a value that starts with '!' needs quotes, as in \"!D0 & D1\"";

bool document_blame(const Document *document, const Node *node)
{
    if (document->arena.failed || document->error->status == MXOF_FAILURE)
        return error_memory(document->error);
    return error_within(document->error, "%s:%d:%d", document->path, node->line, node->column);
}

bool document_fail(const Document *document, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(document->error->message, sizeof document->error->message, format, arguments);
    va_end(arguments);
    document->error->status = MXOF_BAD_INPUT;
    return document_blame(document, node);
}

static const char *document_line(const Document *document, int line)
{
    const char *at = document->source;
    for (const char *end; line > 1 && (end = strchr(at, '\n')) != NULL; line--)
        at = end + 1;
    return at;
}

const char *document_place(const Document *document, const Node *node)
{
    const char *at = document_line(document, node->line);
    for (int column = 1; column < node->column && *at; column++)
        utf8_next(&at);
    return at;
}

/* Even if its value is null. */
static const Node *find_member(const Node *map, const char *key)
{
    for (const Node *member = map && map->kind == NODE_MAP ? map->first : NULL; member;
         member = member->next)
        if (words_equal(member->key->text, key))
            return member;
    return NULL;
}

const Node *node_member(const Node *map, const char *key)
{
    const Node *member = find_member(map, key);
    return member && !node_is_null(member) ? member : NULL;
}

bool node_is_null(const Node *node)
{
    static const char *const nulls[] = {"~", "null", "Null", "NULL"};
    for (int i = 0; node->kind == NODE_SCALAR && !node->quoted && i < COUNT_OF(nulls); i++)
        if (strcmp(node->text, nulls[i]) == 0)
            return true;
    return false;
}

bool node_is_empty(const Node *node)
{
    return !node || node_is_null(node) ||
           (node->kind == NODE_SCALAR && !node->quoted && !*node->text);
}

static Node position_of(yaml_mark_t mark)
{
    return (Node){.line = (int)mark.line + 1, .column = (int)mark.column + 1, .text = ""};
}

/* Moves `where` back to a line whose indentation or first colon has one after it. */
static bool find_hard_space(const Document *document, Node *where)
{
    const char *at = document->source;
    for (int line = 1; at && line <= where->line; line++) {
        const char *colon = at + strcspn(at, ":\n");
        if (strncmp(at + strspn(at, " -"), "\u00A0", 2) == 0 || strncmp(colon, ":\u00A0", 3) == 0) {
            *where = (Node){.line = line, .column = 1};
            return true;
        }
        at = strchr(at, '\n');
        at = at ? at + 1 : NULL;
    }
    return false;
}

/* libyaml says what its scanner could not do; this says what the author should change. */
static bool explain_syntax_error(const TreeMaker *builder)
{
    const yaml_parser_t *parser = &builder->parser;
    const Document *document = builder->document;
    if (parser->error == YAML_MEMORY_ERROR)
        return error_memory(document->error);
    Node where = position_of(parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset && document->source[i]; i++) {
            where.line += document->source[i] == '\n';
            where.column = document->source[i] == '\n' ? 1 : where.column + 1;
        }
        return document_fail(document, &where, "%s", parser->problem);
    }
    const char *line = document_line(document, where.line);
    const size_t spaces = strspn(line, " -");
    if (line[spaces] == '\t') {
        where.column = (int)spaces + 1;
        return document_fail(document, &where,
                             "this line is indented with a tab; YAML needs spaces");
    }
    if (strncmp(line, "```", 3) == 0)
        return document_fail(document, &where, "this line is Markdown, not YAML; remove it");
    if (find_hard_space(document, &where))
        return document_fail(
            document, &where,
            "this line has a no-break space, as text from a web page may; YAML needs a plain one");
    const char *tag = strstr(line, ": !");
    if (tag && tag < line + strcspn(line, "\n"))
        return document_fail(document, &where, needs_quotes);
    const char *opening =
        parser->context ? document_line(document, (int)parser->context_mark.line + 1) : line;
    const char *comment = opening + strcspn(opening, "#\n");
    if (*comment == '#' && strspn(comment + 1, "0123456789abcdefABCDEF") >= 3 &&
        !strchr("\"'", comment > opening ? comment[-1] : '"')) {
        where = position_of(parser->context ? parser->context_mark : parser->problem_mark);
        return document_fail(document, &where,
                             "a value that starts with '#' needs quotes, as in \"#00cc00\"");
    }
    if (strstr(parser->problem, "mapping values are not allowed"))
        return document_fail(
            document, &where,
            "unexpected ':'; check the indentation, and put quotes around text that holds a colon");
    if (!parser->context)
        return document_fail(document, &where, "%s", parser->problem);
    return document_fail(document, &where, "%s %s that starts on line %d", parser->problem,
                         parser->context, (int)parser->context_mark.line + 1);
}

static bool advance(TreeMaker *builder)
{
    yaml_event_delete(&builder->event);
    return yaml_parser_parse(&builder->parser, &builder->event) || explain_syntax_error(builder);
}

static Node *new_node(TreeMaker *builder, Node content)
{
    Node *node = arena_alloc(&builder->document->arena, 1, sizeof *node);
    if (node)
        *node = content;
    else
        error_memory(builder->document->error);
    return node;
}

static bool append(Collection *collection, Node *item, const Node *key)
{
    if (!item)
        return false;
    item->key = key;
    item->next = NULL;
    if (collection->last)
        collection->last->next = item;
    else
        collection->node->first = item;
    collection->last = item;
    collection->node->count++;
    return true;
}

static bool add_member(TreeMaker *builder, Collection *map, const Node *key, Node *value)
{
    const Node *earlier = find_member(map->node, key->text);
    if (earlier)
        return document_fail(builder->document, key,
                             "the key '%.60s' is given twice; it is also on line %d", key->text,
                             earlier->key->line);
    if (map->node->count == MAX_YAML_KEYS)
        return document_fail(builder->document, key, "more keys than the limit of %d",
                             MAX_YAML_KEYS);
    return append(map, value, key);
}

/* A map's own keys win over merged ones, and earlier merged maps over later ones. */
static bool merge(TreeMaker *builder, Collection *map, const Node *source)
{
    if (source->kind == NODE_SCALAR)
        return document_fail(builder->document, source,
                             "'<<' expects a map or a list of maps, such as *defaults");
    for (const Node *item = source->first; item; item = item->next) {
        if (source->kind == NODE_LIST
                ? !merge(builder, map, item)
                : !find_member(map->node, item->key->text) &&
                      !add_member(builder, map, item->key, new_node(builder, *item)))
            return false;
    }
    return true;
}

static Node *build(TreeMaker *builder, int depth);

static bool build_list(TreeMaker *builder, Node *node, int depth)
{
    Collection list = {node, NULL};
    node->kind = NODE_LIST;
    while (advance(builder)) {
        if (builder->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!append(&list, build(builder, depth + 1), NULL))
            break;
    }
    return false;
}

static bool build_map(TreeMaker *builder, Node *node, int depth)
{
    Collection map = {node, NULL};
    const Node *merged = NULL;
    node->kind = NODE_MAP;
    while (advance(builder)) {
        if (builder->event.type == YAML_MAPPING_END_EVENT)
            return !merged || merge(builder, &map, merged);
        const Node *key = build(builder, depth + 1);
        Node *value = key && advance(builder) ? build(builder, depth + 1) : NULL;
        if (!value)
            break;
        if (key->kind != NODE_SCALAR)
            return document_fail(builder->document, key, "expected a word as a key");
        const bool merges = !key->quoted && strcmp(key->text, "<<") == 0;
        if (merges && merged)
            return document_fail(builder->document, key,
                                 "the key '<<' is given twice; use <<: [*a, *b]");
        if (merges)
            merged = value;
        else if (!add_member(builder, &map, key, value))
            break;
    }
    return false;
}

/* An anchor is known only once its node is complete, so a cycle finds none. */
static bool build_alias(TreeMaker *builder, Node *node)
{
    const char *name = (const char *)builder->event.data.alias.anchor;
    for (const Anchor *anchor = builder->anchors; anchor; anchor = anchor->older) {
        if (strcmp(anchor->name, name) != 0)
            continue;
        *node = *anchor->node;
        builder->nodes += node->weight - 1;
        return true;
    }
    return document_fail(
        builder->document, node,
        "the alias *%.60s needs a complete anchor before it, and cannot be inside that anchor",
        name);
}

/* Inside [...] or {...} a comma ends a value, even between the round brackets of maj(a, b, c). */
static bool check_uncut(const Document *document, const Node *node)
{
    int open = 0;
    for (const char *at = node->text; !node->quoted && *at; at++)
        open += (*at == '(') - (*at == ')');
    if (open <= 0)
        return true;
    const char *start = document_place(document, node);
    if (strncmp(start, node->text, strlen(node->text)) != 0)
        return true;
    const char *end = start + strlen(node->text);
    if (end[strspn(end, " ")] != ',')
        return true;
    for (; *end && !strchr(open > 0 ? "]}" : ",]}\n", *end); end++)
        open += (*end == '(') - (*end == ')');
    while (end[-1] == ' ')
        end--;
    return open > 0 || document_fail(document, node, COMMA_NEEDS_QUOTES,
                                     min_int((int)(end - start), 300), start);
}

static bool build_scalar(TreeMaker *builder, Node *node)
{
    const char *value = (const char *)builder->event.data.scalar.value;
    node->text = arena_text(&builder->document->arena, value);
    node->quoted = builder->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (builder->document->arena.failed)
        return error_memory(builder->document->error);
    return strlen(value) == builder->event.data.scalar.length
               ? check_uncut(builder->document, node)
               : document_fail(builder->document, node, "text cannot hold a NUL character");
}

/* Tools such as yq write these. Any other tag is more likely a formula that starts with '!'. */
static bool is_standard_tag(const char *tag)
{
    static const char prefix[] = "tag:yaml.org,2002:";
    static const char *const names[] = {"str",       "int", "float", "bool",  "null",
                                        "timestamp", "seq", "map",   "merge", NULL};
    return strncmp(tag, prefix, strlen(prefix)) == 0 &&
           words_find(names, tag + strlen(prefix)) >= 0;
}

static bool build_content(TreeMaker *builder, Node *node, int depth, const char **anchor)
{
    const yaml_event_t *event = &builder->event;
    if (event->type == YAML_ALIAS_EVENT)
        return build_alias(builder, node);
    /* The three kinds of event begin with the same two members, so any of them may be read. */
    const char *tag = (const char *)event->data.scalar.tag;
    if (event->data.scalar.anchor)
        *anchor = arena_text(&builder->document->arena, (const char *)event->data.scalar.anchor);
    if (tag && !is_standard_tag(tag))
        return document_fail(builder->document, node, needs_quotes);
    if (event->type == YAML_SCALAR_EVENT)
        return build_scalar(builder, node);
    if (depth >= MAX_YAML_DEPTH)
        return document_fail(builder->document, node,
                             "lists and maps nest deeper than the limit of %d", MAX_YAML_DEPTH);
    return event->type == YAML_SEQUENCE_START_EVENT ? build_list(builder, node, depth)
                                                    : build_map(builder, node, depth);
}

static bool remember(TreeMaker *builder, const char *name, const Node *node)
{
    if (++builder->anchor_count > MAX_YAML_KEYS)
        return document_fail(builder->document, node, "more anchors than the limit of %d",
                             MAX_YAML_KEYS);
    Anchor *anchor = arena_alloc(&builder->document->arena, 1, sizeof *anchor);
    if (!anchor)
        return error_memory(builder->document->error);
    *anchor = (Anchor){name, node, builder->anchors};
    builder->anchors = anchor;
    return true;
}

static Node *build(TreeMaker *builder, int depth)
{
    const Node where = position_of(builder->event.start_mark);
    const int nodes_before = builder->nodes++;
    const char *anchor = NULL;
    Node *node = new_node(builder, where);
    if (!node || !build_content(builder, node, depth, &anchor))
        return NULL;
    node->weight = builder->nodes - nodes_before;
    if (builder->nodes > MAX_YAML_NODES) {
        document_fail(builder->document, &where,
                      "with its aliases written out, the file has more than the limit of %d values",
                      MAX_YAML_NODES);
        return NULL;
    }
    return !anchor || remember(builder, anchor, node) ? node : NULL;
}

/* Empty documents, as after a closing ---, are passed over. */
static bool build_stream(TreeMaker *builder)
{
    Document *document = builder->document;
    while (advance(builder)) {
        if (builder->event.type == YAML_STREAM_END_EVENT)
            return document->root ||
                   document_fail(document, &(Node){.line = 1, .column = 1}, "the file is empty");
        if (builder->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const Node *root = advance(builder) ? build(builder, 0) : NULL;
        if (!root)
            break;
        if (node_is_empty(root))
            continue;
        if (document->root)
            return document_fail(document, root, "expected one document, but '---' starts another");
        document->root = root;
    }
    return false;
}

bool document_parse(Document *document, const char *path, const char *source, MxofError *error)
{
    *document = (Document){.path = path, .source = source, .error = error};
    TreeMaker builder = {.document = document};
    if (!yaml_parser_initialize(&builder.parser))
        return error_memory(error);
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)source, strlen(source));
    const bool ok = build_stream(&builder);
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.parser);
    return ok && (!document->arena.failed || error_memory(error));
}

void document_free(Document *document)
{
    arena_free(&document->arena);
}
