/* One real trial in slow motion, a stage at a time. */
#include <stdlib.h>

#include "base/must.h"
#include "base/utf8.h"
#include "report/explain/answer_text.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef enum {
    STAGE_INSTANCE,
    STAGE_MATCH,
    STAGE_PREDICT,
    STAGE_ACT,
    STAGE_REWARD,
    STAGE_UPDATE,
    STAGE_GA,
    STAGES
} TrialStage;

enum { MOST_ROWS = 300, ANY_ACTION = 2 };

typedef struct {
    const App *app;
    Pen *pen;
    const Trace *trace;
    Parameters parameters;
} Scene;

static void say(Scene *scene, const char *text)
{
    pen_wrap(scene->pen, plain(ROLE_TEXT), text);
    scene->pen->y++;
}

static void draw_instance(Scene *scene)
{
    Pen *pen = scene->pen;
    const FragmentStore *store = &scene->trace->book.store;
    say(scene, "The task is shown one random instance. It does not yet know the class.");
    for (int a = 0; a < store->attributes; a++) {
        const bool value = bits_get(scene->trace->instance, a);
        const InputGroup *group = names_group_of(scene->app->snapshot->setup.formula_names, a);
        Text name = {0};
        if (group && group->kind != GROUP_BOARD &&
            group->first + group->count <= store->attributes) {
            text_printf(&name, "%s = ", group->name);
            group_add_value(&name, group, scene->trace->instance);
            if (utf8_width(text_string(&name)) > pen_room(pen))
                pen_newline(pen);
            pen_printf(pen, plain(ROLE_TEXT), "%s  ", text_string(&name));
            text_free(&name);
            a += group->count - 1;
            continue;
        }
        literal_print(&name, app_notation(scene->app, store), literal_of(a, false));
        if (utf8_width(text_string(&name)) + 3 > pen_room(pen))
            pen_newline(pen);
        pen_printf(pen, plain(ROLE_MUTED), "%s:", text_string(&name));
        pen_printf(pen, value ? bold(ROLE_GOOD) : plain(ROLE_TEXT), "%d  ", value);
        text_free(&name);
    }
}

/* The fittest rules of the match set. With `updated`, each number is shown before and after. */
static void draw_set(Scene *scene, int action, bool updated)
{
    Pen *pen = scene->pen;
    const Trace *trace = scene->trace;
    const Rule **rules = must_alloc((size_t)trace->matched, sizeof(Rule *));
    int count = 0;
    for (int i = 0; i < trace->matched; i++)
        if (action == ANY_ACTION || trace->book.rules[i].action == action)
            rules[count++] = &trace->book.rules[i];
    qsort(rules, (size_t)count, sizeof(Rule *), rule_by_falling_fitness);
    pen_wrap(pen, plain(ROLE_MUTED),
             updated ? " prediction       error        fitness  condition"
                     : "action  prediction  error  fitness  condition");
    for (int i = 0; i < min_int(count, MOST_ROWS); i++, pen_newline(pen)) {
        const RuleStats *old = &rules[i]->stats;
        const RuleStats *new = &rules[i][trace->matched].stats;
        if (!updated)
            pen_printf(pen, plain(ROLE_TEXT), "%6d  %10.0f  %5.0f  %7.3f  ", rules[i]->action,
                       (double)old->prediction, (double)old->error, (double)old->fitness);
        else if (new->numerosity == 0)
            pen_printf(pen, plain(ROLE_MUTED), "%38s  ", "updated, then deleted");
        else
            pen_printf(pen, plain(ROLE_TEXT), "%4.0f → %4.0f %4.0f → %4.0f  %.3f → %.3f  ",
                       (double)old->prediction, (double)new->prediction, (double)old->error,
                       (double)new->error, (double)old->fitness, (double)new->fitness);
        draw_condition(scene->app, pen, &trace->book, rules[i], pen_room(pen), false);
    }
    if (count > MOST_ROWS)
        pen_wrapf(pen, plain(ROLE_MUTED), "and %d less fit", count - MOST_ROWS);
    free(rules);
}

static void draw_match(Scene *scene)
{
    const Trace *trace = scene->trace;
    pen_wrapf(scene->pen, plain(ROLE_TEXT),
              "The match set is the rules whose conditions hold for this instance: %d of them.",
              trace->matched);
    for (int action = 0; action < 2; action++)
        if (trace->notes.covered[action])
            pen_wrapf(scene->pen, plain(ROLE_WARNING), "None had action %d, so covering made one.",
                      action);
    scene->pen->y++;
    draw_set(scene, ANY_ACTION, false);
}

static void draw_predict(Scene *scene)
{
    Pen *pen = scene->pen;
    const TrialNotes *notes = &scene->trace->notes;
    say(scene, "The prediction array has the reward that each answer is expected to earn: the mean "
               "of its rules' predictions, weighted by their fitness.");
    for (int action = 0; action < 2; action++, pen_newline(pen)) {
        pen_printf(pen, plain(ROLE_TEXT), "answer %d  ", action);
        pen_bar(pen, plain(action == notes->answer ? ROLE_ACCENT : ROLE_MUTED),
                notes->predictions[action] / REWARD, min_int(40, pen->width - 26));
        pen_printf(pen, bold(ROLE_TEXT), " %4.0f%s", (double)notes->predictions[action],
                   action == notes->answer ? "  ← best" : "");
    }
}

static void draw_act(Scene *scene)
{
    const TrialNotes *notes = &scene->trace->notes;
    pen_wrapf(
        scene->pen, plain(ROLE_TEXT),
        "The task's best answer is %d. That is what the accuracy counts, before any learning.\n\n",
        notes->answer);
    if (scene->parameters.mirrored)
        say(scene, "With this recipe it always tries action 1, since that reward also tells what "
                   "action 0 would have earned. So the whole match set is the action set.");
    else
        pen_wrapf(scene->pen, plain(ROLE_TEXT),
                  "To learn, it explores: it tries a random action, which this time is %d. The "
                  "matching rules with that action are the action set.",
                  notes->action);
}

static void draw_reward(Scene *scene)
{
    const Trace *trace = scene->trace;
    const bool right = trace->notes.answer == trace->truth;
    pen_wrapf(scene->pen, bold(right ? ROLE_GOOD : ROLE_BAD),
              "The class is %d, so the best answer, %d, was %s.\n", trace->truth,
              trace->notes.answer, right ? "right" : "wrong");
    if (trace->taught != trace->truth)
        pen_wrapf(scene->pen, plain(ROLE_WARNING),
                  "But noise flips the label, and the task is told %d.", trace->taught);
    pen_wrapf(scene->pen, plain(ROLE_TEXT),
              "\nThe action that was tried, %d, earns a reward of %.0f.", trace->notes.action,
              (double)trace->notes.reward);
}

static void draw_passed_over(Scene *scene)
{
    pen_wrapf(scene->pen, plain(ROLE_TEXT),
              "The best answer is %d and the class is %d. That counts toward the accuracy, but the "
              "task does not learn from this row.\n\nRows of other classes would swamp its own, so "
              "it learns from only %g of them for each of its own. Press o for the next.",
              scene->trace->notes.answer, scene->trace->truth, (double)scene->parameters.imbalance);
}

static void draw_update(Scene *scene)
{
    pen_wrapf(scene->pen, plain(ROLE_TEXT),
              "Each rule of the action set moves its prediction toward the reward, %.0f, and its "
              "error toward how far off it was. Fitness goes to the more accurate.\n\n",
              (double)scene->trace->notes.reward);
    draw_set(scene, scene->trace->notes.action, true);
}

static void draw_relative(Scene *scene, const char *label, int index)
{
    pen_printf(scene->pen, plain(ROLE_MUTED), "%-10s", label);
    draw_condition(scene->app, scene->pen, &scene->trace->book, &scene->trace->book.rules[index],
                   MAX_FORMULA, false);
    pen_newline(scene->pen);
}

static void draw_ga(Scene *scene)
{
    static const char *const mutations[] = {"was not mutated", "had two CFs merged into one",
                                            "gained a CF",     "gained a newly built CF",
                                            "lost a CF",       "had several CFs changed"};
    static const char *const fates[] = {"joins the population",
                                        "is there already, so that rule gains a copy",
                                        "is subsumed by a more general, accurate rule"};
    Pen *pen = scene->pen;
    const TrialNotes *notes = &scene->trace->notes;
    pen_wrapf(pen, plain(ROLE_TEXT),
              "The genetic algorithm runs when it last did so, among these rules, more than %d "
              "trials ago on average. That is now %.1f, so it %s.\n\n",
              scene->parameters.theta_ga, (double)notes->mean_age,
              !notes->bred                 ? "does not run"
              : scene->parameters.roulette ? "runs: roulette by fitness picks the parents"
                                           : "runs: two tournaments pick the parents");
    for (int i = 0; notes->bred && i < 2; i++, pen->y++) {
        draw_relative(scene, i ? "parent 2" : "parent 1", notes->parents[i]);
        draw_relative(scene, i ? "child 2" : "child 1", scene->trace->children[i]);
        pen->x = 10;
        pen_wrapf(pen, plain(ROLE_WARNING), "%s %s%s. It %s.",
                  notes->crossed ? "After crossover, it" : "It", mutations[notes->mutations[i]],
                  notes->child_actions[i] != notes->action ? ", but for a change of its action"
                                                           : "",
                  fates[notes->fates[i]]);
        if (notes->fates[i] == CHILD_SUBSUMED)
            draw_relative(scene, "that rule", notes->child_slots[i]);
    }
    if (notes->deletions)
        pen_wrapf(pen, plain(ROLE_TEXT),
                  "To stay at %s, the population loses %d micro-classifier%s.",
                  numeral_grouped(scene->parameters.population).text, notes->deletions,
                  plural(notes->deletions));
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    static const char *const names[STAGES] = {"instance", "match set", "prediction", "action",
                                              "reward",   "update",    "GA"};
    static void (*const stages[STAGES])(Scene * scene) = {
        draw_instance, draw_match, draw_predict, draw_act, draw_reward, draw_update, draw_ga};
    const Trace *trace = &app->snapshot->trace;
    const TrialStage stage = *(const TrialStage *)pane->state;
    if (!trace->trial || !trace->labelled) {
        draw_placeholder(
            pen, trace->trial
                     ? "This row has no label for this task, which skips it. Press o for the next."
                 : snapshot_finished(app->snapshot)
                     ? "The run has ended. Go back with [, and then press o."
                     : "Press o to run the next trial, or Tab for another task.");
        return;
    }
    pane_note(pen, pane, "%s, trial %s", task_name(app->snapshot, trace->task),
              numeral_grouped(trace->trial).text);
    draw_stages(pen, names, STAGES, (int)stage);
    Scene scene = {app, pen, trace, scenario_parameters(app->snapshot->scenario, trace->task)};
    (trace->passed_over && stage >= STAGE_ACT ? draw_passed_over : stages[stage])(&scene);
}

static bool act(App *app, Pane *pane, Action action)
{
    TrialStage *stage = pane->state;
    const int step = sideways(action) + (action == ACTION_INSPECT);
    if (!step && !tabbed(action) && action != ACTION_TRIAL)
        return false;
    app_cycle_task(app, tabbed(action));
    pane->scroll_x = pane->scroll_y = 0;
    if (!step || (int)*stage + step == STAGES) {
        app_order(app, ORDER_TRACE, app->subject.task);
        *stage = step ? STAGE_INSTANCE : *stage;
    } else {
        *stage = (TrialStage)max_int(0, (int)*stage + step);
    }
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    *(TrialStage *)pane->state = (TrialStage)item;
    return false;
}

const View trial_page = {
    .title = "One trial",
    .hints = "←→ stage|o next trial|Tab task",
    .about = "This is the run's own next trial, not an example. Watching it changes nothing: the "
             "run goes on exactly as it would have. Go through its stages with the arrows. Press o "
             "to stay at one stage and see trial after trial, which is a good way to catch the "
             "genetic algorithm building a CF.",
    .state_size = sizeof(TrialStage),
    .scrolls = true,
    .draw = draw,
    .act = act,
    .pick = pick,
};

void trial_page_open(App *app)
{
    app_open(app, &trial_page);
    app_order(app, ORDER_TRACE, app->subject.task);
}
