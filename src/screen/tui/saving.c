#include "screen/tui/saving.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "screen/tui/bars.h"

/* Whether the scenario's own file is one that the sheet could have written. */
static bool holds_yaml(const SheetFile *file)
{
    return file->stamp && (file->saved || file_has_extension(file->path, ".yaml") ||
                           file_has_extension(file->path, ".yml"));
}

/* The sheet may replace the scenario's own file, and need not ask if it wrote what is there. */
static bool accept_path(App *app, Prompt *prompt, const char *path, bool of_sheet, Text *full)
{
    const SheetFile *file = &app->snapshot->playback.file;
    const char *files[MAX_SCENARIO_FILES];
    const char *home = strncmp(path, "~/", 2) == 0 ? getenv("HOME") : NULL;
    text_printf(full, "%s%s", home ? home : "", path + (home != NULL));
    if (!*path)
        return error_input(&prompt->error, "expected the name of a file");
    const bool own = of_sheet && holds_yaml(file) && file_is_same(text_string(full), file->path);
    if (!own &&
        !(file_check_not_among(text_string(full), app->inputs, &prompt->error) &&
          file_check_not_among(text_string(full), scenario_files(files, app->snapshot->scenario),
                               &prompt->error)))
        return false;
    const bool written = own && file->saved && file_stamp(file->path) == file->written;
    if (file_would_be_replaced(text_string(full)) && !prompt->warned && !written)
        return error_input(&prompt->error,
                           "%s exists. Press Enter again to replace it, or change the name.", path);
    return file_check_writable(text_string(full), &prompt->error);
}

bool saving_export(App *app, Prompt *prompt, const char *path, const Text *content)
{
    Text full = {0};
    const bool saved =
        accept_path(app, prompt, path, false, &full) &&
        file_check_not_among(text_string(&full), (WordList){&app->resumed, app->resumed != NULL},
                             &prompt->error) &&
        file_write(text_string(&full), content, &prompt->error);
    text_free(&full);
    return saved;
}

static bool submit_name(App *app, Prompt *prompt, const char *path)
{
    Text full = {0};
    const bool accepted = accept_path(app, prompt, path, false, &full);
    if (accepted)
        live_order(app->live,
                   (Order){.kind = prompt->choice == SAVE_AND_LEAVE ? ORDER_QUIT : ORDER_SAVE,
                           .value = prompt->choice == SAVE_PRESENT,
                           .reply = REPLY_YES,
                           .text = text_string(&full)});
    text_free(&full);
    return accepted;
}

static bool submit_sheet(App *app, Prompt *prompt, const char *path)
{
    Text full = {0};
    const bool accepted =
        accept_path(app, prompt, path, true, &full) &&
        file_check_not_among(text_string(&full), (WordList){&app->resumed, app->resumed != NULL},
                             &prompt->error);
    if (accepted)
        live_order(app->live, (Order){.kind = ORDER_SAVE_SHEET, .text = text_string(&full)});
    if (accepted && prompt->choice == SAVE_SHEET_AND_LEAVE)
        app_leave(app, app->leaving);
    text_free(&full);
    return accepted;
}

void saving_ask_for_name(App *app, Saving saving)
{
    const SheetFile *file = &app->snapshot->playback.file;
    if (saving >= SAVE_SHEET) {
        prompt_open(
            &app->prompt,
            (Prompt){.submit = submit_sheet,
                     .title = "Save the sheet as a scenario",
                     .advice =
                         "mxof FILE replays this run. Comments of your own in FILE are not kept.",
                     .choice = (int)saving},
            holds_yaml(file) ? file->path : "mine.yaml");
        return;
    }
    const bool leaving = saving == SAVE_AND_LEAVE;
    prompt_open(&app->prompt,
                (Prompt){.submit = submit_name,
                         .title = leaving ? "Save the model, and quit" : "Save the model",
                         .advice = "For --resume, mxof predict and mxof rules.",
                         .choice = (int)saving},
                "model.mxof");
}

/* It takes no key of a burst, which may be a paste that the terminal did not mark. */
static void answer_about_sheet(App *app, uint32_t key)
{
    const bool yes = key == 'y' || key == 'Y' || key == 's' || key == PRESS_ENTER;
    const bool no = key == 'n' || key == 'N';
    if (!yes && !no && action_of_key(key) != ACTION_BACK)
        return;
    app->question = QUESTION_NONE;
    app->risky.waived = true;
    if (yes)
        saving_ask_for_name(app, app->risky.kind == ORDER_QUIT ? SAVE_SHEET_AND_LEAVE : SAVE_SHEET);
    else if (no)
        live_order(app->live, app->risky);
}

/* Only y loses anything that is saved, so that keys typed ahead cannot. */
void question_press(App *app, Input input)
{
    const Question question = app->question;
    const uint32_t key = input.pasted ? 0 : input.key;
    if (question == QUESTION_SHEET) {
        answer_about_sheet(app, input.hurried ? 0 : key);
        return;
    }
    const bool yes = key == 'y' || key == 'Y' || (key == PRESS_ENTER && question == QUESTION_SAVE);
    const bool no = key == 'n' || key == 'N' || (key == 'q' && question != QUESTION_DISCARD);
    if (!yes && !no && action_of_key(key) != ACTION_BACK && key != 's')
        return;
    app->question = QUESTION_NONE;
    app->risky.reply = REPLY_YES;
    if (key == 's' || (yes && question == QUESTION_SAVE))
        saving_ask_for_name(app, question == QUESTION_DISCARD ? SAVE_PRESENT : SAVE_AND_LEAVE);
    else if (yes && question == QUESTION_DISCARD)
        live_order(app->live, app->risky);
    else if ((yes || no) && question != QUESTION_DISCARD)
        live_order(app->live, (Order){.kind = ORDER_QUIT, .reply = yes ? REPLY_YES : REPLY_NO});
}

void question_draw(const App *app, Canvas *canvas)
{
    static const char *const answers[] = {
        [QUESTION_DISCARD] = "y lose them|n keep them|s save first",
        [QUESTION_SAVE] = "y save|n quit without saving|Esc stay",
        [QUESTION_SHEET] = "y save|n lose them|Esc stay",
        [QUESTION_REPLACE] = "y replace it|n keep it, and quit|s save as|Esc stay"};
    const int height = min_int(canvas->height, 4 + wrapped_height(app->toast, canvas->width - 4));
    const Rect box = {0, canvas->height - height, canvas->width, height};
    Pen pen = pen_on(canvas, canvas_rect(canvas));
    pen_frame(&pen, box, plain(ROLE_WARNING), true);
    pen = pen_on(canvas, rect_inset(box, 2, 1));
    pen_wrap(&pen, bold(ROLE_TEXT), app->toast);
    pen_move(&pen, -1, pen.height - 1);
    hints_draw(&pen, answers[app->question], pen.width + 2);
}
