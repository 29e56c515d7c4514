#include "multitask/setup.h"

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

TaskState setup_task_at(const Setup *setup, int task, int trial)
{
    const Event *noise = latest_event(setup, EVENT_NOISE, task, trial);
    return (TaskState){noise ? noise->noise : setup->tasks[task].noise,
                       latest_event(setup, EVENT_RETIRE, task, trial) != NULL};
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
    case EVENT_ADD: text_printf(out, "%s joins", task); break;
    }
}
