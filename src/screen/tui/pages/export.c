/* Files for slides and papers. */
#include <stdio.h>

#include "base/must.h"
#include "screen/draw/svg.h"
#include "screen/draw/tree.h"
#include "screen/tui/curves.h"
#include "screen/tui/knowledge.h"
#include "screen/tui/saving.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef enum {
    EXPORT_SCREEN,
    EXPORT_CF,
    EXPORT_CURVES,
    EXPORT_KNOWLEDGE_DOT,
    EXPORT_KNOWLEDGE_SVG,
    EXPORT_CHART,
    EXPORTS
} Export;

static const struct {
    const char *label, *file;
} exports[EXPORTS] = {
    {"The screen you came from", "screen.svg"},
    {"The selected CF or answer", "cf.dot"},
    {"All curves", "curves.csv"},
    {"The knowledge network", "knowledge.dot"},
    {"The knowledge network", "knowledge.svg"},
    {"The chart last shown", "chart.svg"},
};

typedef struct {
    Cursor cursor;
    Canvas screen;
    Knowledge net;
} State;

static void update(App *app, Pane *pane)
{
    (void)app;
    cursor_fit(&((State *)pane->state)->cursor, EXPORTS, pane->inner.height);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Cursor *cursor = &((const State *)pane->state)->cursor;
    for (int item = cursor->first; item < EXPORTS; item++, pen_newline(pen)) {
        pen->x = 1;
        draw_marker(pen, item == cursor->index);
        pen_name(pen, reversed_if(plain(ROLE_TEXT), item == cursor->index), exports[item].label,
                 26);
        pen_printf(pen, plain(ROLE_MUTED), " %-15s", exports[item].file);
        if (item == EXPORT_CF && app->subject.cf != NO_FRAGMENT)
            fragment_draw(pen, app_notation(app, &app->subject.store), app->subject.cf,
                          pen_room(pen) - 1, false);
        pen_mark(pen, (Rect){0, pen->y, pen->width, 1}, item);
    }
}

static void make(Text *out, App *app, Export export)
{
    State *state = app_active(app)->state;
    if (export == EXPORT_KNOWLEDGE_DOT || export == EXPORT_KNOWLEDGE_SVG)
        knowledge_follow(&state->net, app);
    const Scenario *scenario = app->snapshot->scenario;
    char source[400];
    snprintf(source, sizeof source, "%s: seed %lld, trial %s", scenario->title,
             (long long)scenario->seed,
             numeral_grouped(export < EXPORT_CHART ? app->snapshot->trial : app->snapshot->present)
                 .text);
    switch (export) {
    case EXPORT_SCREEN: svg_of_canvas(out, &state->screen, &app->themes[app->theme]); break;
    case EXPORT_CF:
        tree_to_dot(out, app_notation(app, &app->subject.store), app->subject.shown);
        break;
    case EXPORT_KNOWLEDGE_DOT: knowledge_to_dot(out, &state->net); break;
    case EXPORT_KNOWLEDGE_SVG: knowledge_to_svg(out, &state->net, app, source); break;
    case EXPORT_CURVES: curves_csv(out, app); break;
    default: {
        Chart chart = curves_chart(app, app->subject.chart);
        chart.source = source;
        svg_of_chart(out, &chart);
        chart_free(&chart);
    }
    }
}

static bool submit(App *app, Prompt *prompt, const char *path)
{
    Text content = {0};
    make(&content, app, (Export)prompt->choice);
    const bool saved = saving_export(app, prompt, path, &content);
    text_free(&content);
    if (!saved)
        return false;
    app_close(app);
    app_tell(app, "Saved %s", path);
    return true;
}

static bool act(App *app, Pane *pane, Action action)
{
    Cursor *cursor = &((State *)pane->state)->cursor;
    if (action == ACTION_EXPORT)
        app_close(app);
    else if (action != ACTION_INSPECT)
        return cursor_act(cursor, action, EXPORTS, EXPORTS);
    else if (cursor->index == EXPORT_CF && app->subject.cf == NO_FRAGMENT)
        app_tell(app, "Select a CF in the Observed Lists first.");
    else
        prompt_open(&app->prompt,
                    (Prompt){.submit = submit,
                             .title = exports[cursor->index].label,
                             .advice = "The name of the file to write.",
                             .choice = cursor->index},
                    exports[cursor->index].file);
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    return cursor_pick(&((State *)pane->state)->cursor, item);
}

static void release(Pane *pane)
{
    canvas_free(&((State *)pane->state)->screen);
    arena_free(&((State *)pane->state)->net.arena);
}

const View export_page = {
    .title = "Export",
    .hints = "↑↓ choose|Enter name the file",
    .about = "SVG files open in any browser and go straight into slides. DOT files are for "
             "Graphviz, as in: dot -Tpdf cf.dot -o cf.pdf. Charts show the tasks that the Charts "
             "page shows. An existing file is replaced only if you confirm it.",
    .state_size = sizeof(State),
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
    .close = release,
};

void export_page_open(App *app)
{
    const Canvas picture = app_picture(app);
    const bool from_charts = app_active(app)->view == &charts_page;
    State *state = app_open(app, &export_page);
    state->cursor.index = from_charts ? EXPORT_CHART : EXPORT_SCREEN;
    state->screen = picture;
}
