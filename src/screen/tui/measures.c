#include "screen/tui/measures.h"

const MeasureName measure_names[MEASURES] = {
    [MEASURE_RELSS] = {"RelSS", "RelSS: CFs in common"},
    [MEASURE_DRAWS] = {"drawn on", "rules drawn on, our own"},
    [MEASURE_AGREEMENT] = {"agreement", "agreement of the sites, our own"},
    [MEASURE_BENEFIT] = {"benefit", "measured benefit, our own"},
};

Measure measure_at_first(const Snapshot *snapshot)
{
    return snapshot->setup.shared_readout && split_has_sites(snapshot->setup.split)
               ? MEASURE_AGREEMENT
               : MEASURE_RELSS;
}

Measure measure_after(Measure measure, const Snapshot *snapshot)
{
    if (measure == MEASURE_BENEFIT)
        return measure_at_first(snapshot);
    if (measure != measure_at_first(snapshot) || !snapshot->setup.shared_readout)
        return MEASURE_BENEFIT;
    return measure == MEASURE_RELSS ? MEASURE_DRAWS : MEASURE_RELSS;
}

void measures_prepare(Measures *measures, const App *app, Measure measure)
{
    const Snapshot *snapshot = app->snapshot;
    measures->fitted = app->readout;
    if (measures->job && measures->job->run != snapshot->run)
        measures_free(measures);
    if (measure != MEASURE_BENEFIT || measures->job)
        return;
    Inquiry inquiry = {.target = NO_TASK, .restriction_count = snapshot->task_count};
    for (int source = 0; source < snapshot->task_count; source++)
        task_set_add(&inquiry.restrictions[source].silenced, source);
    measures->job = experiment_job_start(snapshot, &inquiry, live_wake_fd(app->live));
}

void measures_free(Measures *measures)
{
    experiment_job_free(measures->job);
    measures->job = NULL;
}

double measures_progress(const Measures *measures)
{
    return measures->job ? (double)measures->job->rounds / EXPERIMENT_ROUNDS : 0;
}

Reading measures_read(const Measures *measures, const Snapshot *snapshot, Measure measure,
                      int source, int target)
{
    switch (measure) {
    case MEASURE_RELSS: return (Reading){.value = pool_relss(&snapshot->pool, source, target)};
    case MEASURE_DRAWS:
        return (Reading){.value = measures->fitted ? measures->fitted->draws[source][target] : 0};
    case MEASURE_AGREEMENT:
        return (Reading){measures->fitted ? measures->fitted->agreement[source][target] : 0, false,
                         !measures->fitted};
    default: break;
    }
    if (measures_progress(measures) == 0)
        return (Reading){0, true, true};
    const Benefit benefit = experiment_job_benefit(measures->job, source, target);
    return (Reading){(float)benefit.saved, true,
                     measures_progress(measures) < 1 || !benefit_is_clear(&benefit)};
}
