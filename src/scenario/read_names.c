#include "scenario/read_names.h"

#include <stdio.h>

#include "base/utf8.h"
#include "learner/fragment/formula.h"
#include "learner/fragment/parser.h"
#include "learner/fragment/phrases.h"
#include "tables/dataset/image.h"

static void blame_place(Reader reader, const Node *node, int stopped_at)
{
    Node where = *node;
    where.column += node->quoted;
    for (const char *at = node->text; at < node->text + stopped_at;)
        where.column = utf8_next(&at) == '\n' ? node->column : where.column + 1;
    document_blame(reader.document, &where);
}

int read_formula(Reader reader, const Scenario *scenario, const Node *node, int bits)
{
    int stopped_at;
    const int needed = formula_check(scenario->formula_names, node->text, bits, &stopped_at,
                                     reader.document->error);
    if (!needed)
        blame_place(reader, node, stopped_at);
    return needed;
}

int read_number(Reader reader, const Scenario *scenario, const Node *node, int bits, int *width)
{
    FragmentStore store;
    int stopped_at = 0;
    Number value = {.width = 0};
    if (store_init(&store, bits))
        value = formula_parse_number(&store, scenario->formula_names, node->text, &stopped_at,
                                     reader.document->error);
    else
        error_memory(reader.document->error);
    int needed = value.width > 0;
    for (int i = 0; i < value.width; i++)
        if (!literal_is_constant(value.bits[i]))
            needed =
                max_int(needed, 1 + store_last_attribute(&store, literal_fragment(value.bits[i])));
    store_free(&store);
    *width = value.width;
    if (!needed)
        blame_place(reader, node, stopped_at);
    return needed;
}

static bool read_name(Reader reader, const Node *node, const FormulaNames *names, const char **name)
{
    *name = arena_text(reader.arena, node->text);
    return record_expect_scalar(reader, node) &&
           (formula_check_name(names, node->text, reader.document->error) ||
            document_blame(reader.document, node));
}

typedef struct {
    const char *name, *shape;
    int bits;
} GroupEntry;

static const Field group_fields[] = {
    {"name", FIELD_TEXT, offsetof(GroupEntry, name), 1, MAX_NAME - 4, NULL, ""},
    {"bits", FIELD_INT, offsetof(GroupEntry, bits), 1, MAX_INPUT_NUMBER_BITS, NULL, ""},
    {"shape", FIELD_TEXT, offsetof(GroupEntry, shape), 3, 9, NULL, ""},
    {0},
};

static bool read_group(Reader reader, const Node *node, FormulaNames *names)
{
    const Document *document = reader.document;
    GroupEntry entry = {0};
    if (!record_read(reader, node, "an input", group_fields, &entry, NULL))
        return false;
    const ImageShape shape = image_shape(entry.shape);
    if (!entry.name || !entry.bits == !entry.shape || (entry.shape && shape.width <= 0))
        return document_fail(document, node,
                             "expected a name, a number as in {name: a, bits: 4}, or a board as in "
                             "{name: cell, shape: 3x3}");
    const InputGroup group = {entry.name, names->inputs.count,
                              entry.bits ? entry.bits : shape.width * shape.height,
                              entry.bits ? 0 : shape.width};
    if (group.first + group.count > MAX_BITS || names->group_count == MAX_GROUPS)
        return document_fail(document, node,
                             "more than the limit of %d inputs, or %d numbers and boards", MAX_BITS,
                             MAX_GROUPS);
    if (!formula_check_name(names, group.name, document->error))
        return document_blame(document, node);
    names->groups[names->group_count++] = group;
    for (int i = 0; i < group.count; i++) {
        char name[MAX_NAME + 16];
        snprintf(name, sizeof name, "%s%d", group.name, i);
        if (!formula_check_unused(names, name, document->error))
            return document_blame(document, node);
        names->inputs.words[names->inputs.count++] = arena_text(reader.arena, name);
    }
    return true;
}

/* A table's inputs keep whatever names they came with. */
static bool read_input(Reader reader, const Node *node, Scenario *scenario)
{
    FormulaNames *names = scenario->formula_names;
    if (node->kind == NODE_MAP)
        return read_group(reader, node, names);
    if (names->inputs.count == MAX_BITS)
        return document_fail(reader.document, node, "more inputs than the limit of %d", MAX_BITS);
    const char **name = &names->inputs.words[names->inputs.count];
    *name = arena_text(reader.arena, node->text);
    const bool ok = scenario->table.count ? record_expect_scalar(reader, node)
                                          : read_name(reader, node, names, name);
    names->inputs.count++;
    return ok;
}

static bool read_inputs(Reader reader, const Node *list, Scenario *scenario)
{
    WordList *inputs = &scenario->formula_names->inputs;
    if (node_is_empty(list))
        return true;
    AttributeName *names = arena_alloc(reader.arena, MAX_BITS, sizeof *names);
    inputs->words = arena_alloc(reader.arena, MAX_BITS, sizeof *inputs->words);
    if (!names || !inputs->words)
        return error_memory(reader.document->error);
    if (!record_expect_list(reader, list, MAX_BITS))
        return false;
    for (const Node *item = list->first; item; item = item->next)
        if (!read_input(reader, item, scenario))
            return false;
    for (int bit = 0; bit < MAX_BITS; bit++) {
        char numbered[16];
        snprintf(numbered, sizeof numbered, "D%d", bit);
        names[bit].holds =
            bit < inputs->count ? inputs->words[bit] : arena_text(reader.arena, numbered);
    }
    scenario->attribute_names = names;
    return true;
}

static bool read_parts(Reader reader, const Node *map, Scenario *scenario)
{
    FormulaNames *names = scenario->formula_names;
    if (node_is_empty(map))
        return true;
    if (map->kind != NODE_MAP || map->count > MAX_PARTS)
        return document_fail(reader.document, map,
                             "parts expects up to %d pairs, such as 'wet: rain & !umbrella'",
                             MAX_PARTS);
    for (const Node *member = map->first; member; member = member->next, names->part_count++) {
        NamedPart *part = &names->parts[names->part_count];
        if (!read_name(reader, member->key, names, &part->name) ||
            !record_expect_scalar(reader, member))
            return false;
        int stopped_at;
        part->formula = arena_text(reader.arena, member->text);
        part->value = formula_parse_number(&names->store, names, member->text, &stopped_at,
                                           reader.document->error);
        if (!part->value.width) {
            blame_place(reader, member, stopped_at);
            return false;
        }
        part->literal = number_is_bit(&part->value) ? part->value.bits[0] : NO_LITERAL;
    }
    return true;
}

bool read_names(Reader reader, Scenario *scenario)
{
    const Node *root = reader.document->root;
    const Node *inputs = node_member(root, "inputs");
    const Node *parts = node_member(root, "parts");
    if (node_is_empty(inputs) && node_is_empty(parts))
        return true;
    if (!node_is_empty(node_member(root, "data")))
        return document_fail(reader.document, inputs ? inputs : parts,
                             "the inputs of a data set are named by its columns");
    scenario->formula_names = arena_alloc(reader.arena, 1, sizeof *scenario->formula_names);
    if (!scenario->formula_names || !store_init(&scenario->formula_names->store, MAX_BITS))
        return error_memory(reader.document->error);
    return read_inputs(reader, inputs, scenario) && read_parts(reader, parts, scenario) &&
           (phrases_suggest(scenario->formula_names) || error_memory(reader.document->error));
}
