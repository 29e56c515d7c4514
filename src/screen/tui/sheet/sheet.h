/* What the parts of the sheet share. Its rows are the inputs, the transfer mode, and then a list of
 * the parts, the tasks, a row for a new task, and the events. */
#ifndef MXOF_SCREEN_TUI_SHEET_SHEET_H
#define MXOF_SCREEN_TUI_SHEET_SHEET_H

#include "screen/tui/widgets.h"

enum { ROW_INPUTS, ROW_TRANSFER, ROW_LIST, COLUMNS = EDIT_START + 1 };

typedef struct {
    bool placed;
    int row;
    EditKind column;
    Cursor list;

    bool held, turned; /* the arrows have a slider, and have moved it */
    int value;         /* of that slider */

    Edit edit;       /* that is being typed, while the prompt is open */
    Text checked;    /* the line that the next two are of */
    EditFault fault; /* with no status if there is none */
    Version preview; /* from the last line that had no fault; it may be empty */
    Version pasted;  /* with the lines of a paste so far, which the learner may not have yet */
    Text stem;       /* of the name that Tab is completing */
    size_t stem_at;
    int tabs;
} Sheet;

typedef struct {
    int input_lines;
    Rect list, remark, picture;
} SheetLayout;

static inline bool sheet_is_typing(const App *app)
{
    return app->prompt.submit && app->prompt.in_place;
}

static inline int sheet_row_of(const Snapshot *snapshot, int task)
{
    const FormulaNames *names = snapshot->scenario->formula_names;
    return ROW_LIST + (names ? names->part_count : 0) + task;
}

/* rows.c */
int sheet_row_count(const Snapshot *snapshot);

/* What Enter would edit there. An event is EDIT_NOTHING, with its index. */
Edit sheet_cell(const Snapshot *snapshot, int row, EditKind column);

/* Adds the text that would leave it as it is. */
void sheet_cell_text(Text *out, const Snapshot *snapshot, Edit cell);
SheetLayout sheet_layout(const Snapshot *snapshot, Rect area);
void sheet_draw(const App *app, const Pane *pane, Pen *pen);

/* typing.c */
void sheet_begin_typing(App *app, Sheet *sheet, Edit edit, const char *text);
void sheet_type(App *app, Sheet *sheet, Input input);
void sheet_check_line(const App *app, Sheet *sheet);

/* Whether the edit can be made. If not, the sheet has the fault. */
bool sheet_try(const App *app, Sheet *sheet, Edit edit);

/* Adds the names that Tab would offer. */
void sheet_list_completions(Text *out, const App *app, const Sheet *sheet);

/* picture.c */
void sheet_draw_picture(const App *app, const Pane *pane, Pen *pen);
void sheet_draw_progress(const Snapshot *snapshot, int task, Pen *pen);

#endif
