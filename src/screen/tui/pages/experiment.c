/* Did it help? Many continuations with and without a CF or a source, as curves and a verdict. */
#include <math.h>

#include "screen/draw/chart.h"
#include "screen/live/experiment_job.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

enum { VERDICT_HEIGHT = 5 };

typedef struct {
    ExperimentJob *job;
    int rounds; /* that are done */
    Text help;  /* what the restriction takes away */
} State;

static void add_mean_curve(Chart *chart, const ExperimentJob *job, int rounds, int arm, int points)
{
    ChartLine *line =
        chart_add(chart, arm ? "without" : "with", arm ? ROLE_TWIN : task_role(job->inquiry.target),
                  points, job->inquiry.from, experiment_step(&job->experiment));
    line->faint = arm;
    for (int point = 0; point < points; point++) {
        line->values[point] = 0;
        for (int round = 0; round < rounds; round++)
            line->values[point] +=
                experiment_job_result(job, round, arm)->accuracy[point] / (float)rounds;
    }
}

static void draw_curves(const ExperimentJob *job, int rounds, Pen *pen)
{
    int last = 1;
    for (int i = 0; i < 2 * rounds; i++)
        last = max_int(last, experiment_job_result(job, i / 2, i % 2)->points);
    Chart chart = {.x_label = "trials",
                   .x_max = job->inquiry.from + last * experiment_step(&job->experiment),
                   .y_min = 0.4,
                   .y_max = 1,
                   .percent = true};
    chart_retitle(&chart, "Mean %saccuracy of %d run%s each",
                  job->experiment.setup.split ? "training " : "", rounds, plural(rounds));
    add_mean_curve(&chart, job, rounds, 1, last + 1);
    add_mean_curve(&chart, job, rounds, 0, last + 1);
    chart_draw(&chart, pen);
    chart_free(&chart);
}

/* Only once all rounds are in, since stopping at a lucky moment would find effects anywhere. */
static void draw_verdict(const ExperimentJob *job, Pen *pen)
{
    const Benefit benefit = experiment_job_benefit(job, 0, job->inquiry.target);
    if (!benefit_is_clear(&benefit))
        pen_text(pen, reversed_if(bold(ROLE_WARNING), true), " No evidence ");
    else
        pen_text(pen, reversed_if(bold(benefit.saved > 0 ? ROLE_GOOD : ROLE_BAD), true),
                 benefit.saved > 0 ? " It helped " : " It hurt ");
    pen->x++;
    pen_wrapf(pen, plain(ROLE_TEXT),
              "It saves %.0f%% of the mistakes (95%% interval: %.0f%% to %.0f%%). %s trial %s, the "
              "task makes %s with it and %s without.",
              100 * benefit.saved, 100 * benefit.interval.low, 100 * benefit.interval.high,
              experiment_judges_held_out(&job->experiment) ? "On held-out rows at"
                                                           : "Until solved, or",
              numeral_grouped(job->experiment.end).text, numeral_grouped(lround(benefit.with)).text,
              numeral_grouped(lround(benefit.without)).text);
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    state->rounds = state->job->rounds;
    app->waiting |= state->rounds < EXPERIMENT_ROUNDS && !state->job->background.failed;
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const ExperimentJob *job = state->job;
    if (job->background.failed || job->run != app->snapshot->run) {
        draw_placeholder(pen, job->background.failed ? job->background.error.message
                                                     : "The run has changed since this was asked.");
        return;
    }
    const int rounds = state->rounds;
    Pen text = pen_within(pen, (Rect){1, 0, pen->width - 2, pen->height});
    pen_wrapf(&text, bold(ROLE_TEXT), "Did %s help %s?", text_string(&state->help),
              task_name(app->snapshot, job->inquiry.target));
    if (rounds == EXPERIMENT_ROUNDS) {
        draw_verdict(job, &text);
    } else {
        pen_bar(&text, plain(ROLE_ACCENT), (double)rounds / EXPERIMENT_ROUNDS, EXPERIMENT_ROUNDS);
        pen_wrapf(&text, plain(ROLE_MUTED), " %d of %d pairs of runs", rounds, EXPERIMENT_ROUNDS);
    }
    const int top = max_int(text.y, min_int(VERDICT_HEIGHT, pen->height / 4));
    Pen chart = pen_within(pen, (Rect){1, top, pen->width - 2, pen->height - top});
    if (rounds)
        draw_curves(job, rounds, &chart);
    pane_note(pen, pane, "going on from trial %s", numeral_grouped(job->inquiry.from).text);
}

static void release(Pane *pane)
{
    State *state = pane->state;
    experiment_job_free(state->job);
    text_free(&state->help);
}

static const View experiment_page = {
    .title = "Did it help?",
    .hints = "",
    .about = "One run cannot tell whether a transfer helped, since any change sends it down "
             "another path. So this goes back to just "
             "before the help came, and runs on 24 times with it and 24 times without. Each pair "
             "has the same fresh luck. The run that you "
             "are watching is not touched.\n\nWhat is counted is the task's mistakes until it is "
             "solved, or on data those on held-out rows at the end. The verdict is 'no evidence' "
             "if the interval of the saving includes 0. That is common for one CF: the task may "
             "build it itself, or get another as good.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .close = release,
};

static State *open_page(App *app, int from, int target, Restriction restriction)
{
    const Snapshot *snapshot = app->snapshot;
    const Inquiry inquiry = {from - from % snapshot->epoch, target, 1, {restriction}};
    State *state = app_open(app, &experiment_page);
    state->job = experiment_job_start(snapshot, &inquiry, live_wake_fd(app->live));
    return state;
}

void experiment_page_open_source(App *app, int source, int target)
{
    const TaskSetup *tasks = app->snapshot->setup.tasks;
    const TaskSet silenced = source == NO_TASK
                                 ? task_set_without(task_set_below(MAX_TASKS), task_set_of(target))
                                 : task_set_of(source);
    const int from =
        max_int(tasks[target].starts_at, source == NO_TASK ? 0 : tasks[source].starts_at);
    text_add(
        &open_page(app, from, target, (Restriction){silenced, .unaided = source == NO_TASK})->help,
        source == NO_TASK ? "the others" : task_name(app->snapshot, source));
}

void experiment_page_open_cf(App *app, const Transfer *transfer, const FragmentStore *store)
{
    Text formula = {0};
    fragment_print(&formula, app_notation(app, store), transfer->fragment);
    const Restriction restriction = {.refused = store->fragments[transfer->fragment].hash};
    open_page(app, transfer->first_trial - 1, transfer->target, restriction)->help = formula;
}
