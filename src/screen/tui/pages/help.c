/* The view in plain words, the keys, and a glossary. */
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef enum { TAB_VIEW, TAB_KEYS, TAB_GLOSSARY, TABS } Tab;

enum { TERM_WIDTH = 18, KEY_WIDTH = 13, KEY_COLUMN = 58 };

typedef struct {
    const View *subject;
    Tab tab;
} State;

static const char *const glossary[][2] = {
    {"action set", "The matching rules that share the action being tried. Only they learn from the "
                   "trial, and breed."},
    {"adopted", "A received CF that has entered the receiver's own Observed List."},
    {"attribute",
     "One input bit: D0, D1 and so on, or a test on a column of data. It is the simplest CF."},
    {"CF", "Code fragment: a feature built as a tree of AND, OR, XOR and NOT over attributes."},
    {"CF-fitness", "The best fitness per complexity among the rules that nominate the CF (Eq. 3)."},
    {"complexity", "The number of leaves in a CF, or in all the CFs of a rule."},
    {"covering", "Making a random rule for an instance when no rule with some action matches it."},
    {"epoch", "A run of trials, usually 250, after which all tasks renew their lists and meet."},
    {"fitness", "How accurate a rule is, compared with the others in its action sets."},
    {"GA", "The genetic algorithm, which breeds new rules from fit ones."},
    {"generality rate", "The share of instances that the best error-free rules match, per leaf."},
    {"LARS", "Least angle regression, which ranks neurons by what they add to those before them."},
    {"match set", "The rules whose conditions hold for an instance."},
    {"MTL-ASELM",
     "A method that designs a neural network for a main task and the tasks that help it."},
    {"mXOF", "Several XOFs, one per task, that trade CFs according to their relatedness."},
    {"numerosity", "The number of copies, or micro-classifiers, that one rule stands for."},
    {"OL", "Observed List: a task's most useful CFs, from which it builds new rules and CFs."},
    {"PRESS", "The mean squared error on each row when it is left out of the fit."},
    {"probing",
     "Our extension: now and then take a CF from a random task, however unrelated it looks."},
    {"RelCfS",
     "How related one CF is expected to be: RelSS, scaled by its fitness against the shared CFs'."},
    {"RelSS",
     "The share of one task's CF-fitness that lies in CFs which another lists too (Eq. 4)."},
    {"rule",
     "A condition, an action, and the reward expected for taking it. Also called a classifier."},
    {"solved", "At least 99% right, on average over both classes, for 1,000 trials."},
    {"subsumption", "A new rule is absorbed by an accurate, experienced one that is more general."},
    {"ternary rule", "A rule of plain XCS, such as 1#0, which asks each bit to be 0, 1 or either."},
    {"trial", "One instance: answer, get a reward, learn."},
    {"twin", "The same tasks with the same seed and data, learning without transfer."},
    {"XCS", "Wilson's learning classifier system, which evolves rules for their accuracy."},
    {"XCSCFC",
     "XCS with random small CFs as conditions, which it hands up from small problems to large."},
    {"XOF", "XCS with CFs as conditions, and an Observed List to grow them from."},
};

static void draw_keys(Pen *pen)
{
    const int top = pen->y;
    int left = 0;
    for (Action action = 0; action < ACTIONS; action++) {
        const Binding *binding = &bindings[action];
        if (action == ACTION_EARLIER && pen->width >= 2 * KEY_COLUMN - 4) {
            left = KEY_COLUMN;
            pen->y = top;
        }
        if (binding->heading) {
            pen_move(pen, left, pen->y + (pen->y > top));
            pen_text(pen, bold(ROLE_TEXT), binding->heading);
            pen->y++;
        }
        if (!binding->label)
            continue;
        pen->x = left;
        pen_name(pen, bold(ROLE_ACCENT), binding->label, KEY_WIDTH);
        pen_wrap(pen, plain(ROLE_TEXT), binding->help);
    }
    pen_move(pen, 0, pen->bottom + 1);
    pen_wrap(pen, plain(ROLE_MUTED), "Click to select, and again to inspect. The wheel scrolls.");
}

static void draw_view(const App *app, const View *view, Pen *pen)
{
    const Scenario *scenario = app->snapshot->scenario;
    pen_wrap(pen, bold(ROLE_ACCENT), view->title);
    pen_wrap(pen, plain(ROLE_TEXT), view->about);
    if (*scenario->notices) {
        pen_heading(pen, "How the data was read");
        pen_wrap(pen, plain(ROLE_WARNING), scenario->notices);
    }
    pen_heading(pen, "This scenario");
    pen_wrap(pen, plain(ROLE_TEXT),
             *scenario->description ? scenario->description : scenario->title);
    for (int task = 0; task < scenario->task_count; task++) {
        Text what = {0};
        task_describe(&what, &scenario->tasks[task]);
        draw_task_in(pen, app->snapshot, task, task_name_width(app->snapshot, 20) + 2, false);
        pen_wrap(pen, plain(ROLE_MUTED), text_string(&what));
        text_free(&what);
    }
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    static const char *const tabs[TABS] = {" This view ", " Keys ", " Glossary "};
    const State *state = pane->state;
    for (Tab tab = 0; tab < TABS; tab++) {
        const int left = pen->x;
        pen_text(pen,
                 reversed_if(bold(tab == state->tab ? ROLE_ACCENT : ROLE_MUTED), tab == state->tab),
                 tabs[tab]);
        pen_mark(pen, (Rect){left, 0, pen->x - left, 1}, (int)tab);
    }
    pen_move(pen, 0, 2);
    if (state->tab == TAB_VIEW)
        draw_view(app, state->subject, pen);
    if (state->tab == TAB_KEYS)
        draw_keys(pen);
    for (int i = 0; state->tab == TAB_GLOSSARY && i < COUNT_OF(glossary); i++) {
        pen_name(pen, bold(ROLE_ACCENT), glossary[i][0], min_int(TERM_WIDTH, pen->width / 3));
        pen_wrap(pen, plain(ROLE_TEXT), glossary[i][1]);
    }
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    ((State *)pane->state)->tab = (Tab)item;
    pane->scroll_y = 0;
    return false;
}

static bool act(App *app, Pane *pane, Action action)
{
    const int step = sideways(action) + tabbed(action);
    if (step)
        pick(app, pane, ((int)((State *)pane->state)->tab + step + TABS) % TABS);
    return step != 0;
}

static const View help_page = {
    .title = "Help",
    .hints = "←→ keys and glossary|↑↓ scroll",
    .about = "",
    .state_size = sizeof(State),
    .scrolls = true,
    .draw = draw,
    .act = act,
    .pick = pick,
};

void help_page_toggle(App *app)
{
    const View *subject = app_active(app)->view;
    if (subject == &help_page)
        app_close(app);
    else
        ((State *)app_open(app, &help_page))->subject = subject;
}
