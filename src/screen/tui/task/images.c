/* A task on images: a row, the pixels that its best CFs read, and the held-out rows that it gets
 * wrong. */
#include "screen/draw/pixels.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/widgets.h"
#include "tables/dataset/image.h"

enum { IMAGE_GAP = 3 };

static ImageShape shape_in(const App *app)
{
    return image_shape(app->snapshot->scenario->data.shape);
}

bool has_images(const App *app)
{
    return shape_in(app).width > 0;
}

static int lines_of(ImageShape shape)
{
    return (shape.height + 1) / PIXELS_DOWN;
}

/* Draws it with a caption below, and moves on to the right. False if there is no room. */
static bool draw_image(const App *app, Pen *pen, Image image, Role role, const char *caption)
{
    const ImageShape shape = shape_in(app);
    const Rect rect = {pen->x, pen->y, shape.width, lines_of(shape)};
    if (pen_room(pen) < rect.width)
        return false;
    Pen picture = pen_within(pen, rect);
    pixels_draw(&picture, (Pixels){image.bits, shape.width, shape.height, NULL}, plain(role), U'·');
    pen->y += rect.height;
    pen_cut(pen, plain(ROLE_MUTED), caption, rect.width + IMAGE_GAP - 1);
    pen_move(pen, rect.x + rect.width + IMAGE_GAP, rect.y);
    return true;
}

void draw_cf_image(const App *app, Pen *pen, const FragmentStore *store, int fragment)
{
    draw_image(app, pen,
               image_of_cf(&setup_task_split(&app->snapshot->setup, app->subject.task)->encoding,
                           store, fragment),
               ROLE_WARNING, "");
    pen_move(pen, 0, pen->y + lines_of(shape_in(app)));
}

static void draw_mistakes(const Exhibit *exhibit, Pen *pen)
{
    const App *app = exhibit->app;
    const Split *split = setup_task_split(&app->snapshot->setup, exhibit->task);
    const ReadoutFinding *fitted = app->readout;
    if (!fitted || !split->multiclass)
        return;
    pen_heading(pen, "Held-out rows that the read-out gets wrong");
    int shown = 0;
    for (int i = 0; i < fitted->mistakes.count; i++) {
        const Mistake mistake = fitted->mistakes.items[i];
        Text caption = {0};
        text_printf(&caption, "%s as %s", task_name(app->snapshot, mistake.truth),
                    task_name(app->snapshot, mistake.answer));
        if (mistake.truth == exhibit->task || mistake.answer == exhibit->task)
            shown += draw_image(app, pen, image_of_row(&split->encoding, &split->test, mistake.row),
                                ROLE_BAD, text_string(&caption));
        text_free(&caption);
    }
    if (shown)
        pen_move(pen, 0, pen->y + lines_of(shape_in(app)) + 1);
    else
        pen_wrap(pen, plain(ROLE_GOOD), "None, of this class or taken for it.");
}

void draw_images(const Exhibit *exhibit, Pen *pen, int example_row)
{
    const App *app = exhibit->app;
    const Split *split = setup_task_split(&app->snapshot->setup, exhibit->task);
    const Pool *pool = &app->snapshot->pool;
    const SharedList *list = &pool->lists[exhibit->task];
    const bool raw = app->snapshot->tasks[exhibit->task].raw_list;
    if (!raw)
        draw_mistakes(exhibit, pen);
    pen_heading(pen, raw ? "The training row"
                         : "The training row, and the pixels that its best CFs read");
    draw_image(app, pen, image_of_row(&split->encoding, &split->train, example_row), ROLE_TEXT,
               "the row");
    for (int i = 0; !raw && i < list->count; i++)
        draw_image(app, pen, image_of_cf(&split->encoding, &pool->store, list->entries[i].fragment),
                   task_role(exhibit->task), numeral_fitness(list->entries[i].fitness).text);
    pen_move(pen, 0, pen->y + lines_of(shape_in(app)) + 1);
}
