#include "screen/tui/story.h"

#include <math.h>

bool story_has_auditions(const Snapshot *snapshot)
{
    const Journal *journal = &snapshot->journal;
    for (int i = 0; i < journal->transfer_count; i++)
        if (arrival_was_auditioned(&journal->transfers[i].arrival))
            return true;
    return !snapshot->setup.split &&
           (snapshot->transfer == TRANSFER_AUTO || snapshot->transfer == TRANSFER_ANALOGY) &&
           snapshot_listing_tasks(snapshot) > 1;
}

int story_helper(const Snapshot *snapshot, int task)
{
    const float *evidence = snapshot->tasks[task].evidence;
    int best = NO_TASK;
    for (int source = 0; source < snapshot->task_count; source++)
        if (source != task && evidence[source] > (best == NO_TASK ? 0 : evidence[best]))
            best = source;
    return best;
}

static float lead_on_twin(const Snapshot *snapshot, int task)
{
    const TaskSeries *curves = &snapshot->series.tasks[task];
    float lead = 0;
    for (int i = 0; i < snapshot->series.count && i * snapshot->series.stride <= snapshot->trial;
         i++) {
        const float gap =
            curves->values[0][METRIC_BALANCED][i] - curves->values[1][METRIC_BALANCED][i];
        lead += isnan(gap) ? 0 : gap;
    }
    return lead;
}

int story_lead(const Snapshot *snapshot)
{
    int learning = NO_TASK;
    int helped = NO_TASK;
    for (int task = 0; task < snapshot->task_count; task++) {
        const TaskView *view = &snapshot->tasks[task];
        const bool unsolved = view->phase == TASK_LEARNING && !view->own.solved_at;
        if (unsolved && view->received)
            return task;
        learning = unsolved && learning == NO_TASK ? task : learning;
        if (view->received &&
            (helped == NO_TASK || lead_on_twin(snapshot, task) > lead_on_twin(snapshot, helped)))
            helped = task;
    }
    return helped != NO_TASK ? helped : max_int(learning, 0);
}

static float weight_of(const Transfer *transfer)
{
    return transfer->arrival.reason.share + (float)(transfer->fate == FATE_ADOPTED);
}

const Transfer *story_event(const Snapshot *snapshot, int source, int target)
{
    const Journal *journal = &snapshot->journal;
    const Transfer *best = NULL;
    for (const Transfer *each = journal->transfers;
         each < journal->transfers + journal->transfer_count; each++)
        if (each->target == target && each->arrival.offer.source == source &&
            each->fate != FATE_DROPPED && (!best || weight_of(each) >= weight_of(best)))
            best = each;
    return best;
}
