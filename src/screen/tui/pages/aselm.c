/* MTL-ASELM, a stage at a time, with the selected task as the main one. */
#include "base/clock.h"
#include "screen/tui/pages/aselm_stages.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef enum {
    STAGE_POOL,
    STAGE_RANKING,
    STAGE_PRUNED,
    STAGE_FINAL,
    STAGE_TRAINING,
    STAGE_AGREEMENT,
    STAGES
} AselmStage;

#define POINTS_PER_SECOND 12

static const char *const stage_names[STAGES] = {"pool",  "ranking",  "pruned",
                                                "final", "training", "and RelSS"};

static const struct {
    AselmPart needs;
    void (*draw)(const AselmScene *scene, Pen *pen);
} stages[STAGES] = {
    {ASELM_DESIGN, aselm_draw_pool},       {ASELM_DESIGN, aselm_draw_ranking},
    {ASELM_DESIGN, aselm_draw_pruned},     {ASELM_DESIGN, aselm_draw_final},
    {ASELM_TRAINING, aselm_draw_training}, {ASELM_CHOICES, aselm_draw_agreement},
};

typedef struct {
    AselmJob *job;
    NeuronKind kind;
    AselmStage stage;
    bool ready; /* the job has what the stage needs */
    Cursor rank;
    int points;           /* of the training, that have been played */
    double playing_since; /* 0 until the training is first shown */
} State;

static void follow_subject(App *app, State *state)
{
    const Scenario *scenario = app->snapshot->scenario;
    if (state->job && aselm_job_fits(state->job, scenario, app->subject.task, state->kind))
        return;
    aselm_job_free(state->job);
    *state = (State){
        .job = aselm_job_start(scenario, app->subject.task, state->kind, live_wake_fd(app->live)),
        .kind = state->kind,
        .stage = state->stage};
}

/* Training takes a moment, so its record is played at a pace that can be followed. */
static void play(App *app, State *state)
{
    if (state->playing_since == 0)
        state->playing_since = clock_now();
    state->points =
        (int)fmin(ASELM_POINTS, (clock_now() - state->playing_since) * POINTS_PER_SECOND);
    app->animating = state->points < ASELM_POINTS;
}

static void update(App *app, Pane *pane)
{
    State *state = pane->state;
    follow_subject(app, state);
    state->ready = aselm_job_has(state->job, stages[state->stage].needs);
    app->waiting |= !state->ready && !state->job->background.failed;
    if (state->ready)
        cursor_fit(&state->rank, state->job->design->ranking.ranked, 1);
    if (state->ready && state->stage == STAGE_TRAINING)
        play(app, state);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const State *state = pane->state;
    const AselmJob *job = state->job;
    pane_note(pen, pane, "main task: %s%s", task_name(app->snapshot, job->main),
              job->kind == NEURON_GAUSSIAN ? ", Gaussian neurons" : "");
    draw_stages(pen, stage_names, STAGES, (int)state->stage);
    if (!state->ready) {
        draw_placeholder(pen, job->background.failed ? job->background.error.message
                                                     : "Working it out in the background…");
        return;
    }
    if (state->stage <= STAGE_RANKING)
        pane_footnote(pen, pane, "↓ takes the next neuron");
    stages[state->stage].draw(&(AselmScene){app, job, state->rank.index, state->points}, pen);
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    State *state = pane->state;
    state->stage = (AselmStage)item;
    state->playing_since = 0;
    pane->scroll_x = pane->scroll_y = 0;
    return false;
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    const int step = sideways(action) + (action == ACTION_INSPECT);
    /* The last stage may be wider than the screen, and then the arrows scroll it. */
    const bool scrolling =
        sideways(action) && state->stage == STAGE_AGREEMENT && (step > 0 || pane->scroll_x > 0);
    if (action == ACTION_VARY) {
        state->kind = state->kind == NEURON_TANH ? NEURON_GAUSSIAN : NEURON_TANH;
        return true;
    }
    app_cycle_task(app, tabbed(action));
    if (step && !scrolling)
        pick(app, pane, clamp_int((int)state->stage + step, 0, STAGES - 1));
    return (step && !scrolling) || tabbed(action) ||
           (state->stage <= STAGE_RANKING && cursor_act(&state->rank, action, MAX_RANKED, 10));
}

static void release(Pane *pane)
{
    aselm_job_free(((State *)pane->state)->job);
}

const View aselm_page = {
    .title = "MTL-ASELM",
    .hints = "←→ stage|↑↓ neuron|Tab main task|f tanh or Gaussian",
    .about = "MTL-ASELM, by Bueno-Crespo and co-authors, asks the same question as RelSS in "
             "another way: which tasks should be learned together? It treats the other tasks' "
             "labels as extra inputs, tries a neuron for every choice of inputs, and keeps the few "
             "that predict the main task best. The tasks that those neurons read are then learned "
             "alongside it.\n\nA neuron's number is its choice of inputs, read as binary with the "
             "first input highest. No step of the design is random, so the same data always gives "
             "the same network. It has nothing to do with the run, which goes on meanwhile.\n\nThe "
             "paper's neurons are tanh. With f they are Gaussians, our extension: each answers to "
             "the rows near one training row.\n\nTo "
             "stay quick, the screen uses at most 5,000 rows, and caps a neuron's connections so "
             "that the pool fits 100 MB. The command mxof aselm goes further.",
    .state_size = sizeof(State),
    .scrolls = true,
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
    .close = release,
};
