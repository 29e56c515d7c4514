/*
 * The screen's state: its panels, a stack of full-screen pages over them, and the latest snapshot.
 *
 * Each panel and page is a View, a table of callbacks with private state. A frame is drawn from
 * nothing each time, and while drawing, views mark what a click would pick. Nothing here touches
 * the learner, or knows the terminal.
 */
#ifndef MXOF_SCREEN_TUI_APP_H
#define MXOF_SCREEN_TUI_APP_H

#include "screen/draw/pen.h"
#include "screen/live/answer_finding.h"
#include "screen/live/live.h"
#include "screen/live/readout_finding.h"
#include "screen/tui/actions.h"
#include "screen/tui/layout.h"
#include "screen/tui/prompt.h"

enum { MAX_PAGES = 8, MAX_THEMES = 16 };

typedef struct App App;
typedef struct Pane Pane;

typedef struct {
    const char *title;
    const char *hints; /* for the footer: "key meaning|key meaning" */
    const char *about; /* for the help */
    size_t state_size;
    bool scrolls; /* its page may be larger than its frame */
    void (*draw)(App *app, Pane *pane, Pen *pen);
    /* The rest may be NULL. `act` returns whether it took the action. */
    bool (*act)(App *app, Pane *pane, Action action);
    /* A click on an item. Returns whether it was already selected, in which case it is inspected.
     */
    bool (*pick)(App *app, Pane *pane, int item);
    /* The tasks whose rules it needs, one bit each. */
    uint64_t (*books)(const App *app, const Pane *pane);
    /* Selects what a caption speaks of. */
    void (*point)(App *app, Pane *pane, const TourStep *step);
    void (*close)(Pane *pane);
} View;

struct Pane {
    const View *view;
    void *state;
    Rect frame;             /* where it was last drawn */
    int scroll_x, scroll_y; /* and how far its page goes: */
    int page_width, page_height;
};

typedef struct {
    Rect rect;
    Pane *pane;
    int item;
} Hotspot;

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
    Snapshot *snapshot;
    int snapshots; /* counts them, so that a view can tell when its cache is old */
    Canvas canvas;
    Theme themes[MAX_THEMES];
    int theme_count, theme;

    Pane panels[PANELS];
    PanelId focus;
    bool zoomed;
    Pane pages[MAX_PAGES];
    int depth;
    Subject subject;
    int lead; /* the task that the overview follows, until the user chooses another */
    uint64_t books;
    Finder finders[FINDING_KINDS];
    const ReadoutFinding *readout; /* for this frame; NULL until there is one */

    Prompt prompt;
    Question question; /* that the toast asks */
    Order risky;       /* the last order that may discard trials, with its text */
    Text risky_text;
    WordList inputs; /* the files that nothing may replace, and the one that only a model may */
    const char *resumed;
    char toast[sizeof((MxofError *)0)->message];
    double toast_until;
    Rect timeline;
    Hotspot *hotspots;
    int hotspot_count, hotspot_capacity;
    int hidden_step;   /* of the tour */
    int followed_step; /* that the views were set up for */
    int guess;         /* at its last question, from 1; or 0 */
    Leaving leaving;
    bool staged; /* the tour has opened what is open */
    bool toast_is_error;
    bool waiting;   /* the frame just drawn lacks something that is on its way */
    bool animating; /* the frame just drawn will soon be out of date by itself */
    bool quit, repaint;
};

/* The Live must outlive it. */
App *app_new(Live *live, const Theme *theme, const View *const panels[PANELS]);
void app_free(App *app);

/* Takes the newest snapshot, if there is one. */
void app_refresh(App *app);

void app_input(App *app, Input input);

/* Draws on the canvas, which must be blank. */
void app_draw(App *app);

/* For views. */

static inline Pane *app_active(App *app)
{
    return app->depth ? &app->pages[app->depth - 1] : &app->panels[app->focus];
}

static inline bool app_is_active(App *app, const Pane *pane)
{
    return pane == app_active(app);
}

static inline Notation app_notation(const App *app, const FragmentStore *store)
{
    return setup_notation(&app->snapshot->setup,
                          min_int(app->subject.task, app->snapshot->task_count - 1), store);
}

/* The task's latest answer, or NULL. It needs the task's rule book. */
static inline const AnswerFinding *app_answer(App *app, int task)
{
    return finder_ask(&app->finders[FINDING_ANSWER], app->snapshot, task);
}

static inline void app_order(App *app, OrderKind kind, int value)
{
    live_order(app->live, (Order){.kind = kind, .value = value});
}

/* Sends an order that may discard trials, and keeps it in case the user is asked. */
void app_order_risky(App *app, Order order);

/* Asks first, if there is much to lose. */
static inline void app_leave(App *app, Leaving leaving)
{
    app->leaving = leaving;
    app_order(app, ORDER_QUIT, 0);
}

/* Opens a page, and returns its zeroed state. A page of the same view is closed first. */
void *app_open(App *app, const View *view);
void app_close(App *app);

/* Shows a message in the footer for a few seconds. */
void app_tell(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* Makes a rectangle of the pen's page clickable. */
void app_mark(App *app, Pane *pane, const Pen *pen, Rect rect, int item);

void app_choose_cf(App *app, const FragmentStore *store, int fragment);

/* Moves the subject to the next or previous task, round and round. */
void app_cycle_task(App *app, int step);

#endif
