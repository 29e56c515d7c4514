#include "scenario/read_names.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "learner/fragment/formula.h"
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
    return read_number(reader, scenario, node, bits, NULL);
}

int read_number(Reader reader, const Scenario *scenario, const Node *node, int bits, int *width)
{
    int stopped_at;
    const int needed = formula_check_number(scenario->formula_names, node->text, bits, width,
                                            &stopped_at, reader.document->error);
    if (!needed && reader.unread && reader.document->error->status == MXOF_BAD_INPUT) {
        ++*reader.unread;
        return 1;
    }
    if (!needed)
        blame_place(reader, node, stopped_at);
    return needed;
}

static bool read_name(Reader reader, const Node *node, const FormulaNames *names, const char **name)
{
    *name = arena_text(reader.arena, node->text);
    return record_expect_scalar(reader, node) &&
           (names_check_new(names, node->text, reader.document->error) ||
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
    {"range", FIELD_NESTED, .help = ""},
    {"values", FIELD_NESTED, .help = ""},
    {0},
};

static bool read_range(Reader reader, const Node *list, InputGroup *group)
{
    static const Field end_field = {"range", FIELD_INT64, 0, -MAX_RANGE, MAX_RANGE, NULL, ""};
    int64_t ends[2] = {0, 0};
    int count = 0;
    for (const Node *end = list->first; list->kind == NODE_LIST && list->count == 2 && end;
         end = end->next)
        if (!field_parse(&end_field, &ends[count++], end->text, NULL, reader.document->error))
            return document_blame(reader.document, end);
    if (ends[0] >= ends[1])
        return document_fail(reader.document, list,
                             "a range is the lowest value and a higher one, as in range: [1, 6]");
    group->kind = GROUP_RANGE;
    group->least = (double)ends[0];
    group->most = (double)ends[1];
    group->count = number_width(group->least, group->most);
    return true;
}

static bool read_values(Reader reader, const Node *list, InputGroup *group)
{
    const Document *document = reader.document;
    if (list->kind != NODE_LIST || list->count < 2 || list->count > MAX_BITS)
        return document_fail(document, list, "expected 2 to %d values, as in values: [red, green]",
                             MAX_BITS);
    group->kind = GROUP_VALUES;
    group->values = arena_alloc(reader.arena, (size_t)list->count, sizeof *group->values);
    if (!group->values)
        return error_memory(document->error);
    for (const Node *item = list->first; item; item = item->next) {
        if (item->kind != NODE_SCALAR || !*item->text || strlen(item->text) > MAX_NAME)
            return document_fail(document, item, "a value is a name of 1 to %d bytes", MAX_NAME);
        const int known = group_find_value(group, item->text);
        if (known >= 0 && strcmp(group->values[known], item->text) == 0)
            return document_fail(document, item, "the value '%s' is given twice", item->text);
        group->values[group->count++] = arena_text(reader.arena, item->text);
    }
    return true;
}

static bool read_group_kind(Reader reader, const Node *node, InputGroup *group)
{
    GroupEntry entry = {0};
    if (!record_read(reader, node, "an input", group_fields, &entry, NULL))
        return false;
    const Node *range = node_member(node, "range");
    const Node *values = node_member(node, "values");
    const ImageShape shape = image_shape(entry.shape);
    if (!entry.name || !!entry.bits + !!entry.shape + !!range + !!values != 1 ||
        (entry.shape && shape.width <= 0))
        return document_fail(reader.document, node,
                             "an input needs a name and one more key, as in {name: a, bits: 4}, "
                             "{name: die, range: [1, 6]}, {name: colour, values: [red, green]} or "
                             "{name: cell, shape: 3x3}");
    group->name = entry.name;
    if (range || values)
        return range ? read_range(reader, range, group) : read_values(reader, values, group);
    group->kind = entry.bits ? GROUP_BITS : GROUP_BOARD;
    group->count = entry.bits ? entry.bits : shape.width * shape.height;
    group->columns = entry.bits ? 0 : shape.width;
    group->most = ldexp(1, entry.bits) - 1;
    return true;
}

static const char *member_name(Arena *arena, const InputGroup *group, int member, bool holds)
{
    Text text = {0};
    if (group->kind == GROUP_VALUES)
        value_print(&text, group, member, holds);
    else
        text_printf(&text, "%s%d", group->name, member);
    return arena_take(arena, &text);
}

static AttributeName attribute_name(Arena *arena, const FormulaNames *names, int attribute)
{
    const InputGroup *group = names_group_of(names, attribute);
    if (group && group->kind == GROUP_VALUES)
        return (AttributeName){names->inputs.words[attribute],
                               member_name(arena, group, attribute - group->first, false)};
    /* In an old model two inputs may have one name. */
    const bool repeated = attribute < names->inputs.count &&
                          names_find(names, names->inputs.words[attribute]).index != attribute;
    Text text = {0};
    expression_print(&text, repeated ? NULL : names,
                     &(Expression){.kind = EXPRESSION_INPUT, .index = attribute});
    return (AttributeName){arena_take(arena, &text), NULL};
}

static bool read_group(Reader reader, const Node *node, FormulaNames *names)
{
    const Document *document = reader.document;
    InputGroup group = {.first = names->inputs.count};
    if (!read_group_kind(reader, node, &group))
        return false;
    if (group.first + group.count > MAX_BITS || names->group_count == MAX_GROUPS)
        return document_fail(document, node,
                             "more than the limit of %d inputs, or %d numbers and boards", MAX_BITS,
                             MAX_GROUPS);
    if (!names_check_new(names, group.name, document->error))
        return document_blame(document, node);
    names->groups[names->group_count++] = group;
    for (int i = 0; i < group.count; i++) {
        const char *name = member_name(reader.arena, &group, i, true);
        if (reader.arena->failed)
            return error_memory(document->error);
        if (group.kind != GROUP_VALUES && !names_check_unused(names, name, document->error))
            return document_blame(document, node);
        names->inputs.words[names->inputs.count++] = name;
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
    for (int i = 0; !scenario->old_names && i < names->inputs.count; i++)
        if (strcmp(names->inputs.words[i], node->text) == 0)
            return document_fail(reader.document, node, "the name '%s' is given twice", node->text);
    const bool ok =
        scenario->table ? record_expect_scalar(reader, node) : read_name(reader, node, names, name);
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
    for (int bit = 0; bit < MAX_BITS; bit++)
        names[bit] = attribute_name(reader.arena, scenario->formula_names, bit);
    scenario->attribute_names = names;
    return !scenario->formula_names->group_count ||
           (scenario->surveys = surveys_new(scenario->formula_names)) ||
           error_memory(reader.document->error);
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
        part->formula = arena_text(reader.arena, member->text);
        part->literal = NO_LITERAL;
    }
    return true;
}

bool read_part_formulas(Reader reader, Scenario *scenario)
{
    FormulaNames *names = scenario->formula_names;
    MxofError *error = reader.document->error;
    const Node *member = node_first(node_member(reader.document->root, "parts"));
    for (int i = 0; member; member = member->next, i++) {
        int stopped_at;
        Arena arena = {0};
        const Expression *tree = expression_parse(&arena, names, member->text, &stopped_at, error);
        const bool steady = names->parts[i].steady = tree && task_set_is_empty(tree->tasks);
        arena_free(&arena);
        const Number value =
            formula_parse_number(&names->store, names, member->text, &stopped_at, error);
        if (!value.width) {
            blame_place(reader, member, stopped_at);
            return false;
        }
        names->parts[i].literal = steady && number_is_bit(&value) ? value.bits[0] : NO_LITERAL;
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
    FormulaNames *names = scenario->formula_names = arena_alloc(reader.arena, 1, sizeof *names);
    if (!names || !(names->groups = arena_alloc(reader.arena, MAX_GROUPS, sizeof(InputGroup))) ||
        !(names->parts = arena_alloc(reader.arena, MAX_PARTS, sizeof(NamedPart))) ||
        !store_init(&names->store, MAX_BITS))
        return error_memory(reader.document->error);
    return read_inputs(reader, inputs, scenario) && read_parts(reader, parts, scenario);
}
