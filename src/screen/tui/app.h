/*
 * The screen's state: its panels, a stack of full-screen pages over them, and the latest snapshot.
 *
 * Each panel and page is a View, a table of callbacks with private state. The state changes only in
 * app_input and app_update. A frame is then drawn from nothing, and drawing changes nothing but its
 * canvas. Nothing here touches the learner, or knows the terminal.
 */
#ifndef MXOF_SCREEN_TUI_APP_H
#define MXOF_SCREEN_TUI_APP_H

#include "screen/draw/pen.h"
#include "screen/live/answer_finding.h"
#include "screen/live/live.h"
#include "screen/live/other_seeds.h"
#include "screen/live/readout_finding.h"
#include "screen/tui/actions.h"
#include "screen/tui/layout.h"
#include "screen/tui/prompt.h"
#include "screen/tui/shown_program.h"

enum { MAX_PAGES = 8, MAX_THEMES = 16 };

typedef struct App App;
typedef struct Pane Pane;

typedef struct {
    const char *title;
    const char *hints; /* for the footer: "key meaning|key meaning" */
    const char *about; /* for the help */
    size_t state_size;
    bool scrolls; /* its page may be larger than its frame */
    void (*draw)(const App *app, const Pane *pane, Pen *pen);
    /* The rest may be NULL. While it shows, `update` follows each input and snapshot: it settles
     * the selection, and asks for what the view needs. */
    void (*update)(App *app, Pane *pane);
    /* Returns whether it took the action. */
    bool (*act)(App *app, Pane *pane, Action action);
    /* A key, before it is taken for an action. Returns whether it took it. */
    bool (*press)(App *app, Pane *pane, Input input);
    /* A click on an item. Returns whether it was already selected, in which case it is inspected.
     */
    bool (*pick)(App *app, Pane *pane, int item);

    /* Selects what a caption speaks of. */
    void (*point)(App *app, Pane *pane, const TourStep *step);
    void (*close)(Pane *pane);
} View;

struct Pane {
    const View *view;
    void *state;
    Rect frame, inner; /* empty while it does not show */
    bool active;       /* it gets the keys */
    int scroll_x, scroll_y;
};

typedef enum {
    CHART_ACCURACY,
    CHART_RELSS,
    CHART_GENERALITY,
    CHART_LIST_SIZE,
    CHART_RULES,
    CHART_HELD_OUT,
    CHART_KINDS
} ChartKind;

/* What the user is looking at, which carries over from view to view and to exports. */
typedef struct {
    int task;
    int partner;    /* of the RelSS chart, or NO_TASK for all */
    bool all_tasks; /* in the other charts */
    ChartKind chart;
    FragmentStore store; /* holds the CF */
    int cf;              /* or NO_FRAGMENT */
    Literal shown;       /* with its sign */
} Subject;

/* Where the user goes from a run. */
typedef enum { LEAVE_FOR_GOOD, LEAVE_FOR_MENU, LEAVE_FOR_NEXT } Leaving;

struct App {
    Live *live;
    const Snapshot *snapshot;
    Snapshot *owned; /* the same, to free */
    Snapshot *ghost; /* the last of the run before a change took it back, or NULL */
    int snapshots;   /* counts them, so that a view can tell when its cache is old */
    Canvas display;  /* the size and abilities to draw for; it has no cells */
    Layout layout;
    Theme themes[MAX_THEMES];
    int theme_count, theme;

    Pane panels[PANELS];
    PanelId focus;
    bool zoomed;
    Pane pages[MAX_PAGES];
    int depth;
    Subject subject;
    int lead; /* the task that the overview follows, until the user chooses another */
    TaskSet books, wanted_books; /* the tasks whose rules were ordered, and are needed now */
    Finder finders[FINDING_KINDS];
    OtherSeeds seeds;
    ShownProgram shown;
    const ReadoutFinding *readout; /* NULL until there is one */

    Prompt prompt;
    Question question; /* that the toast asks */
    Order risky;       /* the last order that may discard work, with its text */
    Text risky_text;
    WordList inputs; /* the files that nothing may replace, and the one that only a model may */
    const char *resumed;
    char toast[sizeof((MxofError *)0)->message];
    double toast_until; /* 0 once it is gone */
    int hidden_step;    /* of the tour */
    int followed_step;  /* that the views were set up for */
    int guess;          /* at its last question, from 1; or 0 */
    Leaving leaving;
    bool staged; /* the tour has opened what is open */
    bool toast_is_error;
    bool pausing;   /* the pause is ordered, and the learner has yet to say so */
    bool waiting;   /* something that a view needs is on its way */
    bool animating; /* the state will soon be out of date by itself */
    bool quit, repaint;
};

/* The Live must outlive it. */
App *app_new(Live *live, const Theme *theme, const View *const panels[PANELS]);
void app_free(App *app);

/* Takes the size and abilities of the canvas, for the next update. */
void app_fit(App *app, const Canvas *canvas);

/* Takes the newest snapshot and findings, lays out the views, and updates those that show. */
void app_update(App *app);

/* Acts on an input, and updates. */
void app_input(App *app, Input input);

/* Draws on a blank canvas like the one that it was fitted to. */
void app_draw(const App *app, Canvas *canvas);

/* The same on a canvas of its own, which the caller frees. */
Canvas app_picture(const App *app);

/* How far the page of a view that scrolls goes. */
Rect app_page_size(const App *app, const Pane *pane);

/* For views. */

static inline Pane *app_active(App *app)
{
    return app->depth ? &app->pages[app->depth - 1] : &app->panels[app->focus];
}

static inline Notation app_task_notation(const App *app, int task, const FragmentStore *store)
{
    const Notation notation = setup_notation(&app->snapshot->setup, task, store);
    return app->shown.program ? program_notation(app->shown.program, notation) : notation;
}

static inline Notation app_notation(const App *app, const FragmentStore *store)
{
    return app_task_notation(app, min_int(app->subject.task, app->snapshot->task_count - 1), store);
}

static inline bool app_paused(const App *app)
{
    return app->pausing || app->snapshot->playback.paused;
}

/* For a view's `update`. Both come with a later one. */
static inline void app_want_rules(App *app, int task)
{
    task_set_add(&app->wanted_books, task);
}

static inline void app_want_answer(App *app, int task)
{
    app_want_rules(app, task);
    task_set_add(&app->finders[FINDING_ANSWER].wanted, task);
}

/* The task's latest answer, or NULL. */
static inline const AnswerFinding *app_answer(const App *app, int task)
{
    return finder_latest(&app->finders[FINDING_ANSWER], app->snapshot, task);
}

/* That answer as it is shown, in a store that lasts until the next update. NO_LITERAL if there is
 * none yet, or it is a constant. */
Literal app_answer_shown(const App *app, int task, const FragmentStore **store);

/* On data. Until the first read-out is fitted, it is by the vote. */
static inline const Assessment *app_assessment(const App *app, bool held_out)
{
    if (app->readout)
        return held_out ? &app->readout->held_out : &app->readout->training;
    return held_out ? &app->snapshot->by_rules[0] : &app->snapshot->training;
}

static inline void app_order(App *app, OrderKind kind, int value)
{
    live_order(app->live, (Order){.kind = kind, .value = value});
}

/* Sends an order that may discard work, and keeps it in case the user is asked. */
void app_order_risky(App *app, Order order);

/* Asks first, if there is much to lose. */
static inline void app_leave(App *app, Leaving leaving)
{
    app->leaving = leaving;
    app_order_risky(app, (Order){.kind = ORDER_QUIT});
}

/* Opens a page, and returns its zeroed state. A page of the same view is closed first. */
void *app_open(App *app, const View *view);
void app_close(App *app);

/* Shows a message in the footer for a few seconds. */
void app_tell(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

void app_choose_cf(App *app, const FragmentStore *store, int fragment);

/* Moves the subject to the next or previous task, round and round. */
void app_cycle_task(App *app, int step);

#endif
