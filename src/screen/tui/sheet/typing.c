/* Typing in a cell of the sheet: checking the line at each key, and completing names. */
#include <string.h>

#include "base/must.h"
#include "screen/live/input_line.h"
#include "screen/tui/sheet/sheet.h"

bool sheet_try(const App *app, Sheet *sheet, Edit edit)
{
    const Snapshot *snapshot = app->snapshot;
    Version now = {
        scenario_borrow(sheet->pasted.scenario ? sheet->pasted.scenario : snapshot->scenario),
        .scripted = snapshot->scripted};
    must(now.scenario != NULL);
    /* Splitting data again is slow, and shows nothing here. */
    now.scenario->dataset = NULL;
    Version next;
    const bool ok = version_edit(&next, &now, edit, round_up(snapshot->trial, snapshot->epoch), 0,
                                 &sheet->fault);
    if (ok) {
        version_free(&sheet->preview);
        sheet->preview = next;
    }
    version_free(&now);
    return ok;
}

static bool is_unchanged(const App *app, const Sheet *sheet, const char *line)
{
    Text standing = {0};
    sheet_cell_text(&standing, app->snapshot, sheet->edit);
    const bool same = strcmp(line, text_string(&standing)) == 0;
    text_free(&standing);
    return same;
}

void sheet_check_line(const App *app, Sheet *sheet)
{
    const char *line = text_string(&app->prompt.line);
    if (sheet->checked.length && strcmp(line, text_string(&sheet->checked)) == 0)
        return;
    text_clear(&sheet->checked);
    text_add(&sheet->checked, line);
    Edit edit = sheet->edit;
    edit.text = line;
    if (*line && is_unchanged(app, sheet, line)) {
        version_free(&sheet->preview);
        sheet->fault = (EditFault){.at = -1};
    } else {
        sheet_try(app, sheet, edit);
    }
}

static bool submit(App *app, Prompt *prompt, const char *line)
{
    (void)prompt;
    Sheet *sheet = app_active(app)->state;
    const bool same = is_unchanged(app, sheet, line);
    const Edit edit = {sheet->edit.kind, sheet->edit.index, line};
    if (!same && !sheet_try(app, sheet, edit))
        return false;
    if (!same)
        app_order_risky(app, (Order){.kind = ORDER_EDIT, .cell = edit, .text = line});
    sheet->column = edit.kind == EDIT_ADD ? EDIT_FORMULA : sheet->column;
    return true;
}

void sheet_begin_typing(App *app, Sheet *sheet, Edit edit, const char *text)
{
    Text standing = {0};
    sheet_cell_text(&standing, app->snapshot, edit);
    prompt_open(&app->prompt,
                (Prompt){.submit = submit,
                         .advice = "Enter apply|Esc cancel|Tab complete a name|Ctrl-U clear",
                         .in_place = true},
                text ? text : text_string(&standing));
    text_free(&standing);
    sheet->edit = edit;
    sheet->tabs = 0;
    text_clear(&sheet->checked);
    version_free(&sheet->preview);
}

/* Where the word that ends at the cursor starts. */
static size_t stem_start(const Prompt *prompt)
{
    const char *line = text_string(&prompt->line);
    size_t at = 0;
    while (at < prompt->cursor && at + name_length(line + at) < prompt->cursor)
        at += name_length(line + at) + 1;
    return at;
}

enum { MOST_NAMES = 2 * MAX_BITS + MAX_PARTS + MAX_TASKS };

static int find_completions(const char *found[MOST_NAMES], const App *app, const Sheet *sheet)
{
    const Scenario *scenario = app->snapshot->scenario;
    const FormulaNames *names = scenario->formula_names;
    const EditKind kind = sheet->edit.kind;
    const size_t start = stem_start(&app->prompt);
    const char *stem =
        sheet->tabs ? text_string(&sheet->stem) : text_string(&app->prompt.line) + start;
    const size_t length = sheet->tabs ? sheet->stem.length : app->prompt.cursor - start;
    if (kind != EDIT_FORMULA && kind != EDIT_HINT && kind != EDIT_ADD && kind != EDIT_PART)
        return 0;
    int count = input_line_names(found, names);
    for (int task = 0; task < scenario->task_count; task++)
        if (kind != EDIT_FORMULA || task != sheet->edit.index)
            found[count++] = scenario->tasks[task].name;
    for (int i = 0; names && i < names->part_count; i++)
        found[count++] = names->parts[i].name;
    for (int g = 0; names && g < names->group_count; g++)
        for (int i = 0; names->groups[g].kind == GROUP_VALUES && i < names->groups[g].count; i++)
            found[count++] = names->groups[g].values[i];
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (strncmp(found[i], stem, length) == 0)
            found[kept++] = found[i];
    return kept;
}

void sheet_list_completions(Text *out, const App *app, const Sheet *sheet)
{
    const char *found[MOST_NAMES];
    const size_t typed = app->prompt.cursor - stem_start(&app->prompt);
    const int count = typed ? find_completions(found, app, sheet) : 0;
    if (count == 1 && strlen(found[0]) == typed)
        return;
    for (int i = 0; i < count; i++)
        text_printf(out, "%s%s", i ? ", " : "", found[i]);
}

/* Tab again offers the next name. */
static void complete(App *app, Sheet *sheet)
{
    Prompt *prompt = &app->prompt;
    const char *found[MOST_NAMES];
    const int count = find_completions(found, app, sheet);
    if (count == 0)
        return;
    if (sheet->tabs == 0) {
        sheet->stem_at = stem_start(prompt);
        text_clear(&sheet->stem);
        text_add_bytes(&sheet->stem, text_string(&prompt->line) + sheet->stem_at,
                       prompt->cursor - sheet->stem_at);
    }
    Text name = {0};
    name_print(&name, found[sheet->tabs++ % count]);
    prompt_replace(prompt, sheet->stem_at, prompt->cursor, text_string(&name));
    text_free(&name);
}

/* Each whole line of a paste is a task, and may name those before it. */
static bool take_pasted_line(App *app, Sheet *sheet)
{
    Prompt *prompt = &app->prompt;
    if (!prompt->line.length)
        return true;
    if (!submit(app, prompt, text_string(&prompt->line)))
        return false;
    version_free(&sheet->pasted);
    sheet->pasted = sheet->preview;
    sheet->preview = (Version){0};
    prompt_replace(prompt, 0, prompt->line.length, "");
    return true;
}

void sheet_type(App *app, Sheet *sheet, Input input)
{
    if (input.key == PRESS_TAB && !input.pasted) {
        complete(app, sheet);
        return;
    }
    sheet->tabs = 0;
    if (!input.pasted || input.key != PRESS_ENTER || sheet->edit.kind != EDIT_ADD ||
        !take_pasted_line(app, sheet))
        prompt_press(&app->prompt, input, app);
}
