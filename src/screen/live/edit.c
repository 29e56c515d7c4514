#include "screen/live/edit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/must.h"
#include "base/number.h"
#include "learner/fragment/formula.h"
#include "scenario/load.h"
#include "scenario/read.h"
#include "scenario/schema.h"
#include "scenario/task_line.h"
#include "scenario/write.h"
#include "screen/live/draft.h"

static bool hides(const Event *event, const Event *old)
{
    return old->at <= event->at && old->kind == event->kind && old->task == event->task &&
           event->kind != EVENT_HINT;
}

static bool add_event(Draft *draft, Event event)
{
    const Event *events = draft->scenario->events;
    event.at = draft->trial;
    for (int i = draft->scenario->event_count - 1; i >= draft->version.scripted; i--)
        if (events[i].at == event.at && hides(&event, &events[i]))
            draft_drop_event(draft, i);
    return scenario_add_event(draft->scenario, event, draft->error);
}

/* Makes an event hold from the start, if it can. */
static bool settle_event(Draft *draft, Event event)
{
    TaskSpec *task = &draft->scenario->tasks[max_int(event.task, 0)];
    if (event.kind == EVENT_TRANSFER) {
        draft->scenario->transfer = event.transfer;
        draft->scenario->transfer_given = true;
    } else if (event.kind == EVENT_NOISE) {
        task->noise = event.noise;
    } else if (event.kind == EVENT_PROBLEM) {
        task->problem = event.problem;
        task->formula = event.formula;
        task->output = 0;
    } else if (event.kind == EVENT_HINT && task->hints.count < MAX_HINTS) {
        task->hints.words = draft_copy(draft, task->hints.words, task->hints.count, sizeof(char *));
        task->hints.words[task->hints.count++] = event.formula;
    } else {
        return false;
    }
    return true;
}

/* Drops an event and the earlier ones that it hides. Returns the new place of the one after it. */
static int drop_with_hidden(Draft *draft, int index)
{
    const Event event = draft->scenario->events[index];
    draft_drop_event(draft, index);
    int next = index;
    for (int old = index - 1; old >= 0; old--) {
        if (hides(&event, &draft->scenario->events[old])) {
            draft_drop_event(draft, old);
            next--;
        }
    }
    return next;
}

/* The user's own changes then hold from trial 0, and are events no longer. */
static void start_afresh(Draft *draft)
{
    draft->version.from = AFRESH;
    for (int i = draft->version.scripted; i < draft->scenario->event_count;)
        i = settle_event(draft, draft->scenario->events[i]) ? drop_with_hidden(draft, i) : i + 1;
}

static bool check_name(Draft *draft, const char *name)
{
    draft->fault->at = 0;
    return names_check_new(draft->scenario->formula_names, name, draft->error) &&
           (scenario_find_task(draft->scenario, name, &(MxofError){0}) == NO_TASK ||
            error_input(draft->error, "there is already a task named '%s'", name));
}

static bool read_line(Draft *draft, TaskLine *line, const char *text)
{
    const bool ok =
        task_line_parse(line, setup_names_at(&draft->setup, draft->trial), text, draft->error);
    draft->fault->at = line->stopped_at;
    return ok;
}

static bool add_task(Draft *draft, const char *text)
{
    Scenario *scenario = draft->scenario;
    TaskLine line;
    if (!read_line(draft, &line, text) || (line.task.name && !check_name(draft, line.task.name)))
        return false;
    draft_drop_placeholder(draft, line.task.formula);
    for (int number = scenario->task_count + 1; !line.task.name && line.task.formula; number++) {
        snprintf(line.name, sizeof line.name, "task%d", number);
        line.task.name = check_name(draft, line.name) ? line.name : NULL;
    }
    if (line.task.formula && scenario->formula_names)
        line.task.bits = max_int(line.task.bits, scenario->formula_names->inputs.count);
    line.task.starts_at = draft->trial;
    return scenario_add_task_copy(scenario, line.task, draft->error);
}

/* A learner cannot change its number of inputs on the way. */
static bool edit_formula(Draft *draft, int task, const char *text)
{
    TaskLine line;
    int *bits = &draft->scenario->tasks[task].bits;
    if (!read_line(draft, &line, text))
        return false;
    if (line.task.name) {
        draft->fault->at = (int)strcspn(text, "=");
        return error_input(draft->error,
                           "expected '==' to compare; the name has a cell of its own");
    }
    if (line.task.formula ? line.task.bits > *bits : line.task.bits != *bits) {
        *bits = line.task.bits;
        draft->version.from = AFRESH;
    }
    return add_event(draft, (Event){.kind = EVENT_PROBLEM,
                                    .task = task,
                                    .problem = line.task.problem,
                                    .formula = line.task.formula});
}

/* Noise is in percent, unless it is below 1 with no sign. */
static bool read_number(Draft *draft, Edit edit, TaskSpec *task)
{
    static const char *const keys[] = {
        [EDIT_NOISE] = "noise", [EDIT_EXAMPLES] = "examples", [EDIT_START] = "starts_at"};
    char digits[64] = "";
    size_t length = 0;
    for (const char *at = edit.text; *at && length + 4 < sizeof digits; at++)
        if (!strchr(edit.kind == EDIT_NOISE ? " %" : " ,", *at))
            digits[length++] = *at;
    if (edit.kind == EDIT_NOISE && (strchr(edit.text, '%') || strtol(digits, NULL, 10) > 0))
        memcpy(digits + length, "e-2", sizeof "e-2");
    if (edit.kind == EDIT_EXAMPLES && (!length || words_equal(digits, "all"))) {
        task->examples = 0;
        return true;
    }
    return field_parse(field_named(task_fields, keys[edit.kind]), task, digits, NULL,
                       draft->error) ||
           (edit.kind == EDIT_NOISE && error_input(draft->error, "expected 0%% to 100%%"));
}

static bool apply(Draft *draft, Edit edit)
{
    Scenario *scenario = draft->scenario;
    TaskSpec *task = &scenario->tasks[edit.kind < EDIT_ADD ? edit.index : 0];
    TaskSpec typed = {0};
    EventEntry entry = {.event = {.kind = EVENT_TRANSFER, .task = NO_TASK}};
    int width;
    switch (edit.kind) {
    case EDIT_NAME:
        if (!check_name(draft, edit.text))
            return false;
        draft_rename(draft, task->name, edit.text);
        task->name = edit.text;
        return true;
    case EDIT_FORMULA: return edit_formula(draft, edit.index, edit.text);
    case EDIT_NOISE:
        return read_number(draft, edit, &typed) &&
               add_event(draft,
                         (Event){.kind = EVENT_NOISE, .task = edit.index, .noise = typed.noise});
    case EDIT_EXAMPLES:
    case EDIT_START: return read_number(draft, edit, task);
    case EDIT_HINT:
        return formula_check(setup_names_at(&draft->setup, draft->trial), edit.text, task->bits,
                             &draft->fault->at, draft->error) &&
               add_event(draft,
                         (Event){.kind = EVENT_HINT, .task = edit.index, .formula = edit.text});
    case EDIT_RETIRE: return add_event(draft, (Event){.kind = EVENT_RETIRE, .task = edit.index});
    case EDIT_REMOVE: return draft_remove_task(draft, edit.index);
    case EDIT_ADD: return add_task(draft, edit.text);
    case EDIT_PART:
        scenario->formula_names->parts[edit.index].formula = edit.text;
        return formula_check_number(draft->setup.formula_names, edit.text, MAX_BITS, &width,
                                    &draft->fault->at, draft->error);
    case EDIT_INPUTS: return draft_set_inputs(draft, edit.text);
    case EDIT_TRANSFER:
        return field_parse(field_named(event_fields, "transfer"), &entry, edit.text, NULL,
                           draft->error) &&
               add_event(draft, entry.event);
    case EDIT_NOTHING: break;
    }
    return true;
}

/* Few examples have their noise put in once, and tasks that began apart have tests of their own. */
static bool can_be_event(const Draft *draft, Edit edit)
{
    /* A lone task prepares nothing for others, and so would have run differently with a second. */
    if (edit.kind == EDIT_ADD)
        return draft->scenario->task_count > 1;
    if (edit.kind == EDIT_NOISE)
        return draft->scenario->split || !draft->scenario->tasks[edit.index].examples;
    return edit.kind == EDIT_FORMULA || edit.kind == EDIT_HINT || edit.kind == EDIT_RETIRE ||
           (edit.kind == EDIT_TRANSFER && !draft->setup.apart);
}

static bool check_possible(const Draft *draft, Edit edit)
{
    const Scenario *scenario = draft->scenario;
    const int parts = scenario->formula_names ? scenario->formula_names->part_count : 0;
    if (edit.index >= (edit.kind < EDIT_ADD     ? scenario->task_count
                       : edit.kind == EDIT_PART ? parts
                                                : INT32_MAX))
        return error_input(draft->error, "that line is no longer on the sheet");
    return !scenario->split || (edit.kind >= EDIT_NOISE && edit.kind <= EDIT_START) ||
           edit.kind == EDIT_RETIRE || edit.kind >= EDIT_TRANSFER ||
           error_input(draft->error, "these tasks and their inputs come from the data");
}

/* The tests on data depend on the rows that tasks may see, and on whether they learn apart. */
static bool split_again(Draft *draft, const Scenario *before)
{
    Scenario *scenario = draft->scenario;
    bool same = scenario_learns_apart(scenario) == scenario_learns_apart(before);
    for (int task = 0; task < scenario->task_count; task++)
        same &= scenario->tasks[task].examples == before->tasks[task].examples;
    if (same || !scenario->dataset || draft->version.from != AFRESH)
        return true;
    draft->version.split = scenario_split(scenario, scenario->data.split_seed, draft->error);
    scenario_use_split(scenario, draft->version.split);
    return draft->version.split != NULL;
}

static bool read_back(Draft *draft, const Scenario *before)
{
    Text yaml = {0};
    scenario_write_tidy(&yaml, draft->scenario);
    must(!yaml.failed);
    Scenario *read = scenario_parse("", text_string(&yaml),
                                    (DataLoader){.old_names = before->old_names}, draft->error);
    text_free(&yaml);
    if (!read) {
        /* The line and column are of no file that the user has. */
        const char *message = draft->error->message;
        return error_input(draft->error, "%s", message + strspn(message, ":0123456789 "));
    }
    read->transfer = draft->scenario->transfer;
    read->path = before->path;
    read->title = before->title;
    read->notices = before->notices;
    read->teacher_set = before->teacher_set;
    read->from_model = before->from_model;
    read->overridden = before->overridden;
    scenario_free(draft->scenario);
    draft->scenario = read;
    return true;
}

static void begin_draft(Draft *draft, Edit edit)
{
    Scenario *scenario = draft->scenario;
    FormulaNames *names = scenario->formula_names;
    if (names) {
        scenario->formula_names = draft_copy(draft, names, 1, sizeof *names);
        scenario->formula_names->parts =
            draft_copy(draft, names->parts, names->part_count, sizeof *names->parts);
    }
    const bool event = can_be_event(draft, edit);
    /* A task that an event adds is as well listed with its start. */
    for (int i = scenario->event_count - 1; i >= 0; i--)
        if (scenario->events[i].kind == EVENT_ADD ||
            (event && i >= draft->version.scripted && scenario->events[i].at > draft->trial))
            draft_drop_event(draft, i);
    if (!event)
        start_afresh(draft);
    /* A shipped tour that speaks of a name must not stand in the way of changing it. */
    if ((edit.kind == EDIT_NAME || edit.kind == EDIT_REMOVE || edit.kind == EDIT_INPUTS) &&
        !file_exists(scenario->path))
        scenario->tour_count = 0;
}

bool version_edit(Version *next, const Version *before, Edit edit, int trial, int room,
                  EditFault *fault)
{
    Draft draft = {{.from = trial ? trial : AFRESH, .scripted = before->scripted},
                   scenario_borrow(before->scenario),
                   scenario_setup(before->scenario),
                   trial,
                   fault,
                   &fault->error};
    must(draft.scenario != NULL);
    fault->at = -1;
    bool ok = check_possible(&draft, edit);
    if (ok)
        begin_draft(&draft, edit);
    ok = ok && apply(&draft, edit);
    if (ok) {
        Scenario *scenario = draft.scenario;
        int end = edit.kind == EDIT_START ? scenario->tasks[edit.index].starts_at + room
                  : edit.kind == EDIT_ADD ? draft.trial + room
                                          : 0;
        if (draft.version.from == AFRESH)
            start_afresh(&draft);
        else
            end = trial + (edit.kind == EDIT_RETIRE ? 0 : room);
        scenario->trials = max_int(scenario->trials, min_int(MAX_TRIALS, end));
        must(!scenario->arena.failed);
        *fault = (EditFault){.at = -1};
        ok = (scenario->split ? split_again : read_back)(&draft, before->scenario);
    }
    *next = draft.version;
    next->scenario = draft.scenario;
    if (!ok)
        version_free(next);
    return ok;
}

void version_free(Version *version)
{
    if (version->scenario && !version->loaded)
        version->scenario->teacher_set = NULL;
    scenario_free(version->scenario);
    split_free(version->split);
    *version = (Version){0};
}
