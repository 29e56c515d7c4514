#include "learner/multitask/setup.h"

#include "base/number.h"

int events_drop_transfer(Event *events, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (events[i].kind != EVENT_TRANSFER)
            events[kept++] = events[i];
    return kept;
}

/* Of two events at one trial, the later in the list wins. */
static const Event *latest_event(const Setup *setup, EventKind kind, int task, int trial)
{
    const Event *latest = NULL;
    for (int i = 0; i < setup->event_count; i++) {
        const Event *event = &setup->events[i];
        if (event->kind == kind && event->task == task && event->at <= trial &&
            (!latest || event->at >= latest->at))
            latest = event;
    }
    return latest;
}

TransferMode setup_transfer_at(const Setup *setup, int trial)
{
    const Event *event = latest_event(setup, EVENT_TRANSFER, NO_TASK, trial);
    return event ? event->transfer : setup->transfer;
}

TransferRule setup_rule_at(const Setup *setup, int trial)
{
    const TransferMode mode = setup_transfer_at(setup, trial);
    TransferRule rule = *transfer_rules[mode];
    if (mode == TRANSFER_OFF)
        return rule;
    /* Rows of data come round again and again, so chance would pass for evidence. */
    if (setup->split)
        return rule.pick ? rule : relatedness_rule;
    if (setup->concepts != CONCEPTS_BY_MODE)
        rule.answers = setup->concepts == CONCEPTS_ON;
    return rule;
}

/* The latest new problem that changes the task by itself or by its name; or any, for NO_TASK. */
static const Event *latest_change(const Setup *setup, int task, int trial)
{
    const Event *latest = NULL;
    for (const Event *event = setup->events; event < setup->events + setup->event_count; event++)
        if (event->kind == EVENT_PROBLEM && event->at <= trial &&
            (task == NO_TASK || event->task == task || task_set_has(event->followers, task)) &&
            (!latest || event->at >= latest->at))
            latest = event;
    return latest;
}

const FormulaNames *setup_names_at(const Setup *setup, int trial)
{
    const Event *change = latest_change(setup, NO_TASK, trial);
    return change ? change->names : setup->formula_names;
}

TaskState setup_task_at(const Setup *setup, int task, int trial)
{
    const Event *noise = latest_event(setup, EVENT_NOISE, task, trial);
    const Event *change = latest_event(setup, EVENT_PROBLEM, task, trial);
    TaskState state = {noise ? noise->noise : setup->tasks[task].noise,
                       latest_event(setup, EVENT_RETIRE, task, trial) != NULL,
                       setup->tasks[task].problem, 0};
    if (change) {
        state.problem.kind = change->problem;
        state.problem.formula = change->formula;
        state.problem.output = 0;
        state.problem.table = NULL;
    }
    const Event *last = latest_change(setup, task, trial);
    if (last) {
        state.problem.names = last->names;
        state.changed_at = round_up(last->at, setup->epoch);
    }
    return state;
}

const char *setup_source_name(const Setup *setup, int source)
{
    if (source < FIRST_TEACHER)
        return source < setup->task_count ? setup_task_name(setup, source) : "?";
    return setup->teacher_set && source - FIRST_TEACHER < setup->teacher_set->count
               ? setup->teacher_set->teachers[source - FIRST_TEACHER].name
               : hint_name;
}

void event_describe(Text *out, const Setup *setup, const Event *event)
{
    const char *task = event->task == NO_TASK ? "" : setup->tasks[event->task].problem.name;
    switch (event->kind) {
    case EVENT_TRANSFER:
        text_printf(out, "transfer becomes %s", transfer_names[event->transfer]);
        break;
    case EVENT_NOISE:
        text_printf(out, "the noise of %s becomes %s", task, numeral_exact(event->noise).text);
        break;
    case EVENT_RETIRE: text_printf(out, "%s retires", task); break;
    case EVENT_HINT: text_printf(out, "%s gets the hint %s", task, event->formula); break;
    case EVENT_PROBLEM:
        text_printf(out, "%s becomes %s", task,
                    event->formula ? event->formula : problem_names[event->problem]);
        break;
    case EVENT_ADD: text_printf(out, "%s joins", task); break;
    }
}
