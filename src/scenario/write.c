#include "scenario/write.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "scenario/schema.h"

/* A tidy scenario leaves out defaults and needless quotes. A model's must outlive the defaults. */
typedef struct {
    Text *text;
    bool tidy;
} Writer;

/* Writes members between braces, or each after a `margin`. */
typedef struct {
    Writer out;
    const Field *table;
    const void *record;
    const char *margin;
    const void *usual; /* a record of the values that a tidy one leaves out; may be NULL */
    int written;
} Map;

static bool needs_escape(uint32_t code)
{
    return utf8_is_control(code) || code == 0x2028 || code == 0x2029 || code == 0xFEFF ||
           code == 0xFFFE || code == 0xFFFF;
}

static bool is_plain(const char *text)
{
    if ((!name_length(text) && *text != '(') || text[strlen(text) - 1] == ' ' ||
        words_equal(text, "null"))
        return false;
    for (size_t length; *text; text += length + !length)
        if (!(length = name_length(text)) && !strchr(" ()&|^!<>=+-*/%.", *text))
            return false;
    return true;
}

static void write_text(Writer out, const char *text)
{
    if (out.tidy && is_plain(text) && !strchr(text, '[')) {
        text_add(out.text, text);
        return;
    }
    text_add(out.text, "\"");
    while (*text && !(out.tidy && strcmp(text, "\n") == 0)) {
        const uint32_t code = utf8_next(&text);
        if (code == '"' || code == '\\')
            text_add(out.text, "\\");
        if (needs_escape(code))
            text_printf(out.text, "\\u%04x", (unsigned)code);
        else
            text_add_char(out.text, code);
    }
    text_add(out.text, "\"");
}

static void write_key(Map *map, const char *key)
{
    const char *first = map->margin ? "" : "{";
    const char *later = map->margin ? map->margin : ", ";
    text_printf(map->out.text, "%s%s: ", map->written++ ? later : first, key);
}

static void write_list(Writer out, const WordList *list)
{
    text_add(out.text, "[");
    for (int i = 0; i < list->count; i++) {
        text_add(out.text, i ? ", " : "");
        write_text(out, list->words[i]);
    }
    text_add(out.text, "]");
}

static bool is_usual(const Map *map, const Field *field)
{
    if (!map->out.tidy || !map->usual || field->type == FIELD_WORDS)
        return false;
    const char *const *text = field_value(field, map->record);
    const char *const *usual = field_value(field, map->usual);
    return field->type == FIELD_TEXT ? *usual && strcmp(*text, *usual) == 0
                                     : field_equal(field, map->record, map->usual);
}

/* Text and lists that were never set are left out. */
static void write_field(Map *map, const Field *field)
{
    const char *const *text = field_value(field, map->record);
    const WordList *list = field_value(field, map->record);
    if (field->type == FIELD_NESTED || (field->type == FIELD_TEXT && !*text) ||
        (field->type == FIELD_WORDS && !list->words) || is_usual(map, field))
        return;
    write_key(map, field->name);
    if (field->type == FIELD_TEXT) {
        write_text(map->out, *text);
    } else if (field->type == FIELD_WORDS) {
        write_list(map->out, list);
    } else {
        field_print(map->out.text, field, map->record);
    }
}

static void write_if(Map *map, const char *name, bool wanted)
{
    if (wanted)
        write_field(map, field_named(map->table, name));
}

static void write_all(Map *map, FieldSet chosen)
{
    for (const Field *field = map->table; field->name; field++)
        if (field_set_has(chosen, map->table, field))
            write_field(map, field);
    if (!map->margin)
        text_add(map->out.text, "}");
}

static void write_parameters(Map *owner, const Overrides *overrides)
{
    if (field_set_is_empty(overrides->given))
        return;
    write_key(owner, "parameters");
    write_all(&(Map){owner->out, parameter_fields, &overrides->values, .margin = NULL},
              overrides->given);
}

static void write_task(Writer out, const Scenario *scenario, const TaskSpec *task, bool with_start)
{
    const int inputs = scenario->formula_names ? scenario->formula_names->inputs.count : 0;
    const bool implied = task->formula ? task->bits == inputs : task->output > 0;
    Map map = {out, task_fields, task, .margin = NULL};
    write_if(&map, "name", true);
    write_if(&map, "problem", task->problem < PROBLEM_FORMULA);
    write_if(&map, "formula", true);
    write_if(&map, "output", task->output > 0);
    write_if(&map, "fed", task->fed);
    write_if(&map, "bits", task->problem != PROBLEM_DATA && !(out.tidy && implied));
    write_if(&map, "target", true);
    write_if(&map, "classes", true);
    write_if(&map, "otherwise", true);
    write_if(&map, "examples", task->examples > 0);
    write_if(&map, "file", true);
    write_if(&map, "noise", task->noise > 0);
    write_if(&map, "starts_at", with_start && task->starts_at > 0);
    write_if(&map, "silent", task->silent);
    write_if(&map, "learner", task->own_learner);
    if (task->hints.count) {
        write_key(&map, "hints");
        write_list(out, &task->hints);
    }
    write_parameters(&map, &task->parameters);
    text_add(out.text, "}");
}

static const char *task_name(const Scenario *scenario, int task)
{
    return task == NO_TASK ? NULL : scenario->tasks[task].name;
}

static void write_event(Writer out, const Scenario *scenario, const Event *event)
{
    const EventEntry entry = {*event, task_name(scenario, event->task),
                              task_name(scenario, event->task), event->formula};
    Map map = {out, event_fields, &entry, .margin = NULL};
    write_if(&map, "at", true);
    write_if(&map, "transfer", event->kind == EVENT_TRANSFER);
    write_if(&map, "task", event_names_task(event));
    write_if(&map, "hint", event->kind == EVENT_HINT);
    write_if(&map, event->formula ? "formula" : "problem", event->kind == EVENT_PROBLEM);
    write_if(&map, "noise", event->kind == EVENT_NOISE);
    write_if(&map, "retire", event->kind == EVENT_RETIRE);
    if (event->kind == EVENT_ADD) {
        write_key(&map, "add");
        write_task(out, scenario, &scenario->tasks[event->task], false);
    }
    text_add(out.text, "}");
}

static void start_item(Writer out, const char *key, int index)
{
    if (index == 0)
        text_printf(out.text, "\n%s:", key);
    text_add(out.text, "\n  - ");
}

const char *scenario_anchor_paths(Scenario *scenario)
{
    const char *lost = NULL;
    const char **paths[MAX_DATA_PATHS];
    for (int i = scenario_data_paths(scenario, paths) - 1; i >= 0; i--) {
        char *absolute = realpath(*paths[i], NULL);
        if (absolute)
            *paths[i] = arena_text(&scenario->arena, absolute);
        else
            lost = *paths[i];
        free(absolute);
    }
    const char **teachers =
        arena_alloc(&scenario->arena, (size_t)scenario->teachers.count + 1, sizeof *teachers);
    for (int i = 0; teachers && i < scenario->teachers.count; i++) {
        char *absolute = realpath(scenario->teachers.words[i], NULL);
        teachers[i] = absolute ? arena_text(&scenario->arena, absolute)
                               : (lost = scenario->teachers.words[i]);
        free(absolute);
    }
    if (teachers && scenario->teachers.count)
        scenario->teachers.words = teachers;
    return lost;
}

static void write_names(Writer out, const FormulaNames *names)
{
    const InputGroup *group = names->groups;
    if (names->inputs.count && !names->group_count) {
        text_add(out.text, "\ninputs: ");
        write_list(out, &names->inputs);
    }
    for (int i = 0; names->group_count && i < names->inputs.count; i++) {
        start_item(out, "inputs", i);
        if (group == names->groups + names->group_count || group->first != i) {
            write_text(out, names->inputs.words[i]);
            continue;
        }
        text_add(out.text, "{name: ");
        write_text(out, group->name);
        if (group->kind == GROUP_BOARD)
            text_printf(out.text, ", shape: %dx%d", group->columns, group->count / group->columns);
        if (group->kind == GROUP_BITS)
            text_printf(out.text, ", bits: %d", group->count);
        if (group->kind == GROUP_RANGE)
            text_printf(out.text, ", range: [%.0f, %.0f]", group->least, group->most);
        if (group->kind == GROUP_VALUES) {
            text_add(out.text, ", values: ");
            write_list(out, &(WordList){group->values, group->count});
        }
        text_add(out.text, "}");
        i += group++->count - 1;
    }
    for (int i = 0; i < names->part_count; i++) {
        text_add(out.text, i ? "\n  " : "\nparts:\n  ");
        write_text(out, names->parts[i].name);
        text_add(out.text, ": ");
        write_text(out, names->parts[i].formula);
    }
}

static void write_table(Writer out, const TruthTable *table)
{
    for (int i = 0; i < table->count; i++) {
        text_add(out.text, i ? "\n  " : "\ntable: |\n  ");
        truth_table_print_row(out.text, table, i);
    }
}

void scenario_write_table(Text *out, const TruthTable *table, const char *const *inputs,
                          const char *const *outputs)
{
    const Writer writer = {out, false};
    write_table(writer, table);
    for (int i = 0; i < table->inputs; i++) {
        start_item(writer, "inputs", i);
        write_text(writer, inputs[i]);
    }
    for (int i = 0; i < table->outputs; i++) {
        start_item(writer, "tasks", i);
        text_printf(out, "{output: %d, name: ", i + 1);
        write_text(writer, outputs[i]);
        text_add(out, "}");
    }
}

static void write_scenario(Writer out, const Scenario *scenario, const Scenario *usual)
{
    Map map = {out, scenario_fields, scenario, "\n", usual, 1};
    text_add(out.text, "# An mxof scenario; see mxof(5).");
    FieldSet keys = field_set_all();
    field_set_remove(&keys, scenario_fields, field_named(scenario_fields, "transfer"));
    field_set_remove(&keys, scenario_fields, field_named(scenario_fields, "concepts"));
    write_all(&map, keys);
    /* These two have no one default. */
    map.usual = NULL;
    write_if(&map, "transfer",
             !out.tidy || scenario->transfer != scenario_usual_transfer(scenario));
    write_if(&map, "concepts", scenario->concepts || scenario->concepts_given);
    write_parameters(&map, &scenario->parameters);
    if (scenario->formula_names)
        write_names(out, scenario->formula_names);
    if (scenario->table)
        write_table(out, scenario->table);
    if (scenario->tasks[0].problem == PROBLEM_DATA) {
        write_key(&map, "data");
        write_all(&(Map){out, data_fields, &scenario->data, .usual = usual ? &usual->data : NULL},
                  field_set_all());
    }
    for (int i = 0; i < scenario->task_count && scenario_adding_event(scenario, i) < 0; i++) {
        start_item(out, "tasks", i);
        write_task(out, scenario, &scenario->tasks[i], true);
    }
    for (int i = 0; i < scenario->event_count; i++) {
        start_item(out, "events", i);
        write_event(out, scenario, &scenario->events[i]);
    }
    for (int i = 0; i < scenario->tour_count; i++) {
        const TourEntry entry = {scenario->tour[i], task_name(scenario, scenario->tour[i].task)};
        start_item(out, "tour", i);
        write_all(&(Map){out, tour_fields, &entry, "\n    ", .usual = &(TourEntry){.task = NULL}},
                  field_set_all());
    }
    text_add(out.text, "\n");
}

void scenario_write(Text *out, const Scenario *scenario)
{
    write_scenario((Writer){out, false}, scenario, NULL);
}

void scenario_write_tidy(Text *out, const Scenario *scenario)
{
    Scenario *usual = scenario_new(scenario->path, &(MxofError){0});
    out->failed |= !usual;
    write_scenario((Writer){out, true}, scenario, usual);
    scenario_free(usual);
}
