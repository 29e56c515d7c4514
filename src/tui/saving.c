#include "tui/saving.h"

#include "tui/bars.h"

static bool submit_name(App *app, Prompt *prompt, const char *path)
{
    Text full = {0};
    const bool accepted = prompt_accept_path(prompt, path, &full);
    if (accepted)
        live_order(app->live, (Order){.kind = (OrderKind)prompt->choice,
                                      .reply = REPLY_YES,
                                      .text = text_string(&full)});
    text_free(&full);
    return accepted;
}

void saving_ask_for_name(App *app, bool leaving)
{
    prompt_open(&app->prompt,
                (Prompt){.submit = submit_name,
                         .title = leaving ? "Save the model, and quit" : "Save the model",
                         .advice = "For --resume, mxof predict and mxof rules.",
                         .choice = leaving ? ORDER_QUIT : ORDER_SAVE},
                "model.mxof");
}

/* Only y loses anything that is saved, so that keys typed ahead cannot. */
void question_press(App *app, uint32_t key)
{
    const Question question = app->question;
    const bool yes = key == 'y' || key == 'Y' || (key == PRESS_ENTER && question == QUESTION_SAVE);
    const bool no = key == 'n' || key == 'N' || (key == 'q' && question != QUESTION_RESTART);
    if (!yes && !no && action_of_key(key) != ACTION_BACK && key != 's')
        return;
    app->question = QUESTION_NONE;
    if (key == 's' || (yes && question == QUESTION_SAVE))
        saving_ask_for_name(app, question != QUESTION_RESTART);
    else if (yes && question == QUESTION_RESTART)
        live_order(app->live, (Order){ORDER_RESTART, app->restart.value, REPLY_YES,
                                      .newcomer = app->restart.newcomer});
    else if ((yes || no) && question != QUESTION_RESTART)
        live_order(app->live, (Order){.kind = ORDER_QUIT, .reply = yes ? REPLY_YES : REPLY_NO});
}

void question_draw(App *app)
{
    static const char *const answers[] = {
        [QUESTION_RESTART] = "y restart|n go on|s save first",
        [QUESTION_SAVE] = "y save|n quit without saving|Esc stay",
        [QUESTION_REPLACE] = "y replace it|n keep it, and quit|s save as|Esc stay"};
    Canvas *canvas = &app->canvas;
    const int height = min_int(canvas->height, 4 + wrapped_height(app->toast, canvas->width - 4));
    const Rect box = {0, canvas->height - height, canvas->width, height};
    Pen pen = pen_on(canvas, canvas_rect(canvas));
    pen_frame(&pen, box, plain(ROLE_WARNING), true);
    pen = pen_on(canvas, rect_inset(box, 2, 1));
    pen_wrap(&pen, bold(ROLE_TEXT), app->toast);
    pen_move(&pen, -1, pen.height - 1);
    hints_draw(&pen, answers[app->question], pen.width + 2);
}
