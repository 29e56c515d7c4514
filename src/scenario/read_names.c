#include "scenario/read_names.h"

#include <stdio.h>

#include "base/utf8.h"
#include "fragment/formula.h"

int read_formula(Reader reader, const Scenario *scenario, const Node *node, int bits)
{
    int stopped_at;
    const int needed = formula_check(scenario->formula_names, node->text, bits, &stopped_at,
                                     reader.document->error);
    Node where = *node;
    where.column += node->quoted;
    for (const char *at = node->text; at < node->text + stopped_at;)
        where.column = utf8_next(&at) == '\n' ? node->column : where.column + 1;
    if (!needed)
        document_blame(reader.document, &where);
    return needed;
}

static bool read_name(Reader reader, const Node *node, const FormulaNames *names, const char **name)
{
    *name = arena_text(reader.arena, node->text);
    return record_expect_scalar(reader, node) &&
           (formula_check_name(names, node->text, reader.document->error) ||
            document_blame(reader.document, node));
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
    for (const Node *item = list->first; item; item = item->next, inputs->count++)
        if (!read_name(reader, item, scenario->formula_names, &inputs->words[inputs->count]))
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
            !record_expect_scalar(reader, member) ||
            !read_formula(reader, scenario, member, MAX_BITS))
            return false;
        part->formula = arena_text(reader.arena, member->text);
        part->literal =
            formula_parse(&names->store, names, member->text, reader.document->error).literal;
        if (part->literal == NO_LITERAL)
            return false;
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
    return read_inputs(reader, inputs, scenario) && read_parts(reader, parts, scenario);
}
