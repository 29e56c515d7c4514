#include "screen/live/draft.h"

#include <math.h>
#include <string.h>

#include "base/must.h"
#include "learner/fragment/formula.h"
#include "screen/live/input_line.h"

void *draft_copy(Draft *draft, const void *items, int count, size_t size)
{
    void *copy = arena_alloc(&draft->scenario->arena, (size_t)count + 1, size);
    must(copy != NULL);
    return items && copy ? memcpy(copy, items, (size_t)count * size) : copy;
}

void draft_drop_event(Draft *draft, int index)
{
    Scenario *scenario = draft->scenario;
    memmove(&scenario->events[index], &scenario->events[index + 1],
            (size_t)(--scenario->event_count - index) * sizeof(Event));
    draft->version.scripted -= index < draft->version.scripted;
}

/* Where a formula, which may be NULL, first has that name as a whole word; or NULL. */
static const char *find_name(const char *formula, const char *name)
{
    for (const char *at = formula; at && *at;) {
        const size_t length = name_length(at);
        if (length == strlen(name) && strncmp(at, name, length) == 0)
            return at;
        at += length + !length;
    }
    return NULL;
}

static void rename_in(Draft *draft, const char **formula, const char *old, const char *name)
{
    Text text = {0};
    const char *rest = *formula;
    for (const char *at; (at = find_name(rest, old)); rest = at + strlen(old))
        text_printf(&text, "%.*s%s", (int)(at - rest), rest, name);
    if (rest == *formula)
        return;
    text_add(&text, rest);
    *formula = arena_take(&draft->scenario->arena, &text);
}

void draft_rename(Draft *draft, const char *old, const char *name)
{
    Scenario *scenario = draft->scenario;
    const FormulaNames *names = scenario->formula_names;
    for (int i = 0; names && i < names->part_count; i++)
        rename_in(draft, &names->parts[i].formula, old, name);
    for (TaskSpec *task = scenario->tasks; task < scenario->tasks + scenario->task_count; task++) {
        rename_in(draft, &task->formula, old, name);
        task->hints.words = draft_copy(draft, task->hints.words, task->hints.count, sizeof(char *));
        for (int i = 0; i < task->hints.count; i++)
            rename_in(draft, &task->hints.words[i], old, name);
    }
    for (int i = 0; i < scenario->event_count; i++)
        rename_in(draft, &scenario->events[i].formula, old, name);
}

/* The name of a task or part that uses it, or NULL. */
static const char *user_of(const Scenario *scenario, const char *name)
{
    for (int i = 0; i < scenario->task_count; i++) {
        const TaskSpec *task = &scenario->tasks[i];
        if (find_name(task->formula, name))
            return task->name;
        for (int hint = 0; hint < task->hints.count; hint++)
            if (find_name(task->hints.words[hint], name))
                return task->name;
    }
    for (int i = 0; i < scenario->event_count; i++)
        if (find_name(scenario->events[i].formula, name))
            return scenario->tasks[scenario->events[i].task].name;
    const FormulaNames *names = scenario->formula_names;
    for (int i = 0; names && i < names->part_count; i++)
        if (find_name(names->parts[i].formula, name))
            return names->parts[i].name;
    return NULL;
}

static bool check_unused(const Draft *draft, const char *name)
{
    const char *user = user_of(draft->scenario, name);
    return !user ||
           error_input(draft->error, "%s uses %s, so change or remove %s first", user, name, user);
}

bool draft_remove_task(Draft *draft, int task)
{
    Scenario *scenario = draft->scenario;
    const char *name = scenario->tasks[task].name;
    if (scenario->task_count == 1)
        return error_input(draft->error, "a sheet needs a task, so add another first");
    memmove(&scenario->tasks[task], &scenario->tasks[task + 1],
            (size_t)(--scenario->task_count - task) * sizeof(TaskSpec));
    for (int i = scenario->event_count - 1; i >= 0; i--) {
        if (scenario->events[i].task == task)
            draft_drop_event(draft, i);
        else
            scenario->events[i].task -= scenario->events[i].task > task;
    }
    for (TourStep *step = scenario->tour; step < scenario->tour + scenario->tour_count; step++)
        step->task = step->task == task ? NO_TASK : step->task - (step->task > task);
    return names_find(scenario->formula_names, name).kind == MEANS_PART ||
           check_unused(draft, name);
}

static const char *placeholder_formula(Draft *draft)
{
    const Scenario *scenario = draft->scenario;
    const InputGroup *group = names_group_of(scenario->formula_names, 0);
    Text formula = {0};
    if (group && group->kind == GROUP_VALUES)
        value_print(&formula, group, 0, true);
    else
        text_add(&formula, group ? group->name : scenario->formula_names->inputs.words[0]);
    if (group && group_is_number(group))
        text_printf(&formula, " > %.0f", fmin(floor((group->least + group->most) / 2), MAX_RANGE));
    else if (group && group->kind == GROUP_BOARD)
        text_add(&formula, "0");
    return arena_take(&draft->scenario->arena, &formula);
}

void draft_drop_placeholder(Draft *draft, const char *formula)
{
    Scenario *scenario = draft->scenario;
    const TaskSpec *task = &scenario->tasks[0];
    if (scenario->task_count == 1 && !scenario->event_count && task->formula &&
        scenario->formula_names && scenario->formula_names->inputs.count &&
        strcmp(task->name, PLACEHOLDER) == 0 &&
        strcmp(task->formula, placeholder_formula(draft)) == 0 && !find_name(formula, PLACEHOLDER))
        scenario->task_count = scenario->tour_count = draft->trial = 0;
}

/* No formula can outlive all of its inputs, so one about the first takes their place. */
static void clear_sheet(Draft *draft)
{
    Scenario *scenario = draft->scenario;
    scenario->tasks[0] =
        (TaskSpec){PLACEHOLDER, PROBLEM_FORMULA, .formula = placeholder_formula(draft)};
    scenario->task_count = 1;
    scenario->formula_names->part_count = 0;
    scenario->table = NULL;
    scenario->event_count = scenario->tour_count = draft->version.scripted = 0;
}

bool draft_set_inputs(Draft *draft, const char *line)
{
    Scenario *scenario = draft->scenario;
    const FormulaNames *old = scenario->formula_names;
    FormulaNames *names = input_line_parse(&scenario->arena, line, &draft->fault->at, draft->error);
    if (!names)
        return false;
    names->parts = old ? old->parts : NULL;
    names->part_count = old ? old->part_count : 0;
    scenario->formula_names = names;
    const char *before[MAX_BITS];
    const char *after[MAX_BITS];
    const int count = input_line_names(before, old);
    const int fresh = input_line_names(after, names);
    int lost = 0;
    for (int i = 0; i < count; i++) {
        before[i] = names_find(names, before[i]).kind ? NULL : before[i];
        lost += before[i] != NULL;
    }
    if (lost == count && lost > 0 && fresh > 0)
        clear_sheet(draft);
    for (int i = 0; (lost < count || !fresh) && i < count; i++) {
        if (before[i] && lost == 1 && fresh == count && !names_find(old, after[i]).kind)
            draft_rename(draft, before[i], after[i]);
        else if (before[i] && !check_unused(draft, before[i]))
            return false;
    }
    for (TaskSpec *task = scenario->tasks; task < scenario->tasks + scenario->task_count; task++)
        task->bits = task->formula ? names->inputs.count : task->bits;
    return true;
}
