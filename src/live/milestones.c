#include "live/milestones.h"

#include <string.h>

#include "base/number.h"
#include "base/utf8.h"

static void add(Milestones *milestones, int trial, MilestoneKind kind, Text *text)
{
    if (milestones->count == MAX_MILESTONES) {
        int dropped = milestones->count - 1;
        while (dropped > 0 && milestones->items[dropped].kind != MILESTONE_ADOPTION)
            dropped--;
        memmove(&milestones->items[dropped], &milestones->items[dropped + 1],
                (size_t)(--milestones->count - dropped) * sizeof(Milestone));
    }
    Milestone *milestone = &milestones->items[milestones->count++];
    *milestone = (Milestone){.trial = trial, .kind = kind};
    utf8_defuse(milestone->text, sizeof milestone->text, text_string(text));
    text_free(text);
}

void milestones_add_event(Milestones *milestones, const System *system, const Event *event)
{
    Text text = {0};
    event_describe(&text, system->scenario, event);
    add(milestones, system->trial, MILESTONE_CHANGE, &text);
}

static void record_solved(Milestones *milestones, const System *system, int since,
                          MilestoneKind kind)
{
    for (int task = 0; task < system->task_count; task++) {
        const TaskSpec *spec = &system->scenario->tasks[task];
        const int solved_at = mxof_system_solved_at(system, task);
        if (!solved_at || spec->starts_at + solved_at <= since)
            continue;
        Text text = {0};
        text_printf(&text, "%s%s is solved, after %s trials", spec->name,
                    kind == MILESTONE_SOLVED ? "" : "'s twin", numeral_grouped(solved_at).text);
        add(milestones, system->trial, kind, &text);
    }
}

static void record_changes(Milestones *milestones, const System *system, int since)
{
    const Scenario *scenario = system->scenario;
    for (int task = 0; task < scenario->task_count; task++)
        if (scenario->tasks[task].starts_at > max_int(since, 0) &&
            scenario->tasks[task].starts_at <= system->trial)
            milestones_add_event(milestones, system, &(Event){.kind = EVENT_ADD, .task = task});
    for (int i = 0; i < scenario->event_count; i++) {
        const Event *event = &scenario->events[i];
        if (event->kind != EVENT_ADD && event->at > since && event->at <= system->trial)
            milestones_add_event(milestones, system, event);
    }
}

void milestones_record(Milestones *milestones, const System *system, const System *twin,
                       const Journal *journal, int since)
{
    const Scenario *scenario = system->scenario;
    record_solved(milestones, system, since, MILESTONE_SOLVED);
    record_changes(milestones, system, since);
    if (twin)
        record_solved(milestones, twin, since, MILESTONE_TWIN_SOLVED);
    for (int i = 0; i < journal->transfer_count; i++) {
        const Transfer *transfer = &journal->transfers[i];
        if (!transfer->first_adoption || transfer->fate_trial <= since)
            continue;
        Text text = {0};
        text_printf(&text, "%s adopts from %s: ", scenario->tasks[transfer->target].name,
                    scenario->tasks[transfer->arrival.offer.source].name);
        fragment_print(&text, scenario_notation(scenario, &journal->store), transfer->fragment);
        add(milestones, system->trial, MILESTONE_ADOPTION, &text);
    }
}

void milestones_truncate(Milestones *milestones, int trial)
{
    while (milestones->count > 0 && milestones->items[milestones->count - 1].trial > trial)
        milestones->count--;
}

const Milestone *milestones_find(const Milestones *milestones, int trial, int direction)
{
    const Milestone *found = NULL;
    for (int i = 0; i < milestones->count; i++) {
        const Milestone *milestone = &milestones->items[i];
        if (compare_numbers(milestone->trial, trial) == direction &&
            (!found || (direction < 0 && milestone->trial > found->trial)))
            found = milestone;
    }
    return found;
}
