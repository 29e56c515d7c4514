#include "screen/live/timeline.h"

#include <string.h>

#include "base/number.h"
#include "base/utf8.h"
#include "report/program/program.h"

static void add(Timeline *timeline, int trial, TimelineKind kind, Text *text)
{
    if (timeline->count == MAX_TIMELINE_EVENTS) {
        int dropped = timeline->count - 1;
        while (dropped > 0 && timeline->items[dropped].kind < TIMELINE_FIND)
            dropped--;
        memmove(&timeline->items[dropped], &timeline->items[dropped + 1],
                (size_t)(--timeline->count - dropped) * sizeof(TimelineEvent));
    }
    TimelineEvent *entry = &timeline->items[timeline->count++];
    *entry = (TimelineEvent){.trial = trial, .kind = kind};
    utf8_defuse(entry->text, sizeof entry->text, text_string(text));
    text_free(text);
}

static void add_event(Timeline *timeline, const Setup *setup, int trial, const Event *event)
{
    Text text = {0};
    event_describe(&text, setup, event);
    add(timeline, trial, TIMELINE_CHANGE, &text);
}

static void record_solved(Timeline *timeline, const System *system, int since, TimelineKind kind)
{
    /* On data, a score is of training rows, which may have been learned by heart. */
    for (int task = 0; task < system->task_count && !system->setup.split; task++) {
        const TaskSetup *spec = &system->setup.tasks[task];
        const Score *score = &system->tasks[task]->score;
        if (!score->solved_in || spec->starts_at + score->changed_at + score->solved_in <= since)
            continue;
        Text text = {0};
        text_printf(&text, "%s%s is solved, after %s trials%s", spec->problem.name,
                    kind == TIMELINE_SOLVED ? "" : "'s twin",
                    numeral_grouped(score->solved_in).text,
                    score->changed_at ? " since its change" : "");
        add(timeline, system->trial, kind, &text);
    }
}

static void record_changes(Timeline *timeline, const Setup *setup, int since, int trial)
{
    for (int task = 0; task < setup->task_count; task++)
        if (setup->tasks[task].starts_at > max_int(since, 0) &&
            setup->tasks[task].starts_at <= trial)
            add_event(timeline, setup, trial, &(Event){.kind = EVENT_ADD, .task = task});
    for (int i = 0; i < setup->event_count; i++) {
        const Event *event = &setup->events[i];
        if (event->kind != EVENT_ADD && event->at > since && event->at <= trial)
            add_event(timeline, setup, trial, event);
    }
}

static void record_finds(Timeline *timeline, const System *system, const Journal *journal,
                         int since)
{
    for (int i = 0; i < journal->listing_count; i++) {
        const Listing *listing = &journal->listings[i];
        if (!listing->own_find || listing->trial <= since)
            continue;
        Text text = {0};
        text_printf(&text, "%s builds by itself: ", setup_task_name(&system->setup, listing->task));
        program_print_cf(&text, &system->setup, &system->pool,
                         setup_notation(&system->setup, listing->task, &journal->store),
                         listing->fragment);
        add(timeline, system->trial, TIMELINE_FIND, &text);
    }
}

void timeline_record(Timeline *timeline, const System *system, const System *twin,
                     const Journal *journal, int since)
{
    const Setup *setup = &system->setup;
    record_solved(timeline, system, since, TIMELINE_SOLVED);
    record_changes(timeline, setup, since, system->trial);
    record_finds(timeline, system, journal, since);
    if (twin)
        record_solved(timeline, twin, since, TIMELINE_TWIN_SOLVED);
    for (int i = 0; i < journal->transfer_count; i++) {
        const Transfer *transfer = &journal->transfers[i];
        if (!transfer->first_adoption || transfer->fate_trial <= since)
            continue;
        Text text = {0};
        text_printf(&text, "%s adopts from %s: ", setup_task_name(setup, transfer->target),
                    setup_source_name(setup, transfer->arrival.offer.source));
        program_print_cf(&text, setup, &system->pool,
                         setup_notation(setup, transfer->target, &journal->store),
                         transfer->fragment);
        add(timeline, system->trial, TIMELINE_ADOPTION, &text);
    }
}

void timeline_revise(Timeline *timeline, const Setup *setup, int trial)
{
    const TimelineEvent *end = timeline->items + timeline->count;
    timeline->count = 0;
    for (const TimelineEvent *entry = timeline->items; entry < end; entry++)
        if (entry->trial < trial + (entry->kind != TIMELINE_CHANGE))
            timeline->items[timeline->count++] = *entry;
    record_changes(timeline, setup, round_up(trial, setup->epoch) - setup->epoch, trial);
}

const TimelineEvent *timeline_find(const Timeline *timeline, int trial, int direction)
{
    const TimelineEvent *found = NULL;
    for (int i = 0; i < timeline->count; i++) {
        const TimelineEvent *entry = &timeline->items[i];
        if (compare_numbers(entry->trial, trial) == direction &&
            (!found || (direction < 0 && entry->trial > found->trial)))
            found = entry;
    }
    return found;
}
