/* From the pool to the final network: the MTL-ASELM paper's Figures 3 to 6. */
#include "report/experiment/design_picture.h"
#include "screen/draw/chart.h"
#include "screen/tui/pages/aselm_stages.h"
#include "screen/tui/widgets.h"

enum { LIST_WIDTH = 44, PICTURE_FROM_HEIGHT = 24 };

/* The rest of the page, after a blank line. */
static Pen below(const Pen *pen)
{
    return pen_within(pen, (Rect){0, pen->y + 1, pen->width, max_int(0, pen->height - pen->y - 1)});
}

static void describe_neuron(const AselmScene *scene, Pen *pen)
{
    const Design *design = scene->job->design;
    const Mask *mask = &design->neurons[scene->rank];
    Text text = {0};
    mask_print_number(&text, mask, design->inputs);
    if (design->kind == NEURON_GAUSSIAN)
        text_printf(&text, ", around sample %d,", design->gaussians.ranked[scene->rank].centre + 1);
    text_add(&text, " reads ");
    design_print_inputs(&text, design, mask, 0, design->inputs);
    pen_printf(pen, plain(ROLE_MUTED), "Pick %d of %d: ", scene->rank + 1, design->ranking.ranked);
    pen_cut(pen, bold(task_role(scene->rank)), text_string(&text), pen_room(pen));
    pen_newline(pen);
    text_free(&text);
}

static void draw_glow(const AselmScene *scene, Pen *pen)
{
    const Ranking *ranking = &scene->job->design->ranking;
    const int cells = ranking_cells(ranking);
    int across = 8;
    while (across < cells && 2 * across <= pen->width &&
           (across * pen->height < cells || across * across < 2 * cells))
        across *= 2;
    const int merged =
        (cells + across * max_int(1, pen->height) - 1) / (across * max_int(1, pen->height));
    const int width = clamp_int(pen->width / across, 1, 4);
    for (int first = 0; first < cells; first += merged) {
        int glow = 0;
        for (int cell = first; cell < min_int(cells, first + merged); cell++)
            glow = max_int(glow, ranking->glow[scene->rank][cell]);
        const float level = (float)glow / UINT8_MAX;
        pen_move(pen, first / merged % across * width, first / merged / across);
        pen_repeat(pen, heat_style(pen->canvas, level),
                   pen->canvas->shaded ? ' ' : heat_shade(level), width);
    }
    for (int rank = 0; rank <= scene->rank; rank++) {
        const int place = ranking_cell(ranking, ranking->order[rank]) / merged;
        pen_move(pen, place % across * width, place / across);
        pen_printf(pen, reversed_if(bold(ROLE_TEXT), true), "%-*d", width, rank + 1);
    }
}

void aselm_draw_pool(const AselmScene *scene, Pen *pen)
{
    const AselmJob *job = scene->job;
    const Design *design = job->design;
    Text cap = {0};
    if (job->rules.cap < design->inputs)
        text_printf(&cap, " up to %d of", job->rules.cap);
    pen_wrapf(pen, plain(ROLE_TEXT),
              "The pool has %s for each choice of%s the %s: %s in all. The %s a cell, the "
              "better its neurons fit what is still unexplained.",
              design->kind == NEURON_GAUSSIAN ? "Gaussians of various centres and widths"
                                              : "a neuron",
              text_string(&cap),
              design->given_away || design->inputs == design->features
                  ? "features"
                  : "features and the other tasks' labels",
              numeral_grouped(design->ranking.pool).text,
              pen->canvas->shaded ? "stronger the colour of" : "denser");
    text_free(&cap);
    describe_neuron(scene, pen);
    Pen rest = below(pen);
    draw_glow(scene, &rest);
}

static void draw_ranked(const AselmScene *scene, Pen *pen)
{
    const Design *design = scene->job->design;
    const double *press = design->ranking.press;
    pen_text(pen, plain(ROLE_MUTED), "     PRESS  change reads");
    for (int rank = max_int(0, scene->rank + 2 - pen->height); rank <= scene->rank; rank++) {
        const bool kept = rank < design->ranking.kept;
        Text inputs = {0};
        design_print_inputs(&inputs, design, &design->neurons[rank], 0, design->inputs);
        pen_newline(pen);
        pen_printf(pen, reversed_if(bold(task_role(rank)), rank == scene->rank), "%2d", rank + 1);
        pen_printf(pen, plain(kept ? ROLE_GOOD : ROLE_MUTED), " %s %5.3f %+6.1f%% ",
                   kept ? "✓" : "×", fmin(press[rank + 1], 9.999),
                   fmin(999, 100 * (press[rank + 1] / fmax(press[rank], 1e-12) - 1)));
        pen_cut(pen, plain(kept ? ROLE_TEXT : ROLE_MUTED), text_string(&inputs), pen_room(pen));
        text_free(&inputs);
    }
}

static void draw_press(const AselmScene *scene, Pen *pen)
{
    const Ranking *ranking = &scene->job->design->ranking;
    Chart chart = {.title = "",
                   .x_label = "neurons",
                   .x_max = ranking->ranked,
                   .y_max = ceil(5 * ranking->press[0] - 0.05) / 5,
                   .has_cursor = true,
                   .cursor = scene->rank + 1};
    ChartLine *line = chart_add(&chart, "PRESS", ROLE_ACCENT, scene->rank + 2, 0, 1);
    for (int i = 0; i < line->count; i++)
        line->values[i] = (float)ranking->press[i];
    chart_draw(&chart, pen);
    chart_free(&chart);
}

void aselm_draw_ranking(const AselmScene *scene, Pen *pen)
{
    static const char *const endings[] = {
        [STOP_GAIN] = "The first neuron that lowers it by under 5% ends the list.",
        [STOP_NEAR] = "The list ends once it is within 5% of its lowest.",
        [STOP_MINIMUM] = "A few neurons explain too little here, so the list ends at its lowest."};
    pen_wrapf(pen, plain(ROLE_TEXT),
              "LARS picks the neurons one by one. PRESS is the error on a row that was left out of "
              "the fit. %s",
              endings[scene->job->design->stopped_by]);
    describe_neuron(scene, pen);
    const Pen rest = below(pen);
    const int height = rest.height >= PICTURE_FROM_HEIGHT ? rest.height / 2 : rest.height;
    const int width = min_int(LIST_WIDTH, rest.width / 2);
    Pen list = pen_within(&rest, (Rect){0, 0, width, height});
    Pen chart = pen_within(&rest, (Rect){width + 1, 0, rest.width - width - 1, height});
    Pen network =
        pen_within(&rest, (Rect){0, height + 1, rest.width, max_int(0, rest.height - height - 1)});
    draw_ranked(scene, &list);
    draw_press(scene, &chart);
    picture_draw((Picture){scene->job->design, scene->rank + 1, false, scene->rank}, &network);
}

void aselm_draw_pruned(const AselmScene *scene, Pen *pen)
{
    const Design *design = scene->job->design;
    pen_wrapf(pen, plain(ROLE_TEXT),
              "Of %s neurons, %d remain%s. An input that none of them reads is dropped. %s",
              numeral_grouped(design->ranking.pool).text, design->ranking.kept,
              design->ranking.kept == 1 ? "s" : "",
              design->given_away
                  ? "Here the other labels gave the answer away, so the pool had features only."
                  : "So far, the other tasks' labels are inputs too.");
    Pen rest = below(pen);
    picture_draw((Picture){design, design->ranking.kept, false, -1}, &rest);
}

void aselm_draw_final(const AselmScene *scene, Pen *pen)
{
    const Design *design = scene->job->design;
    Text tasks = {0};
    design_print_inputs(&tasks, design, &design->selected, design->features, design->inputs);
    pen_wrapf(pen, plain(ROLE_TEXT),
              design->given_away
                  ? "The tasks that gave the answer away become outputs of every neuron, which "
                    "learns them along with the main task. Selected: %s."
                  : "No label is known at test time. So each task that a neuron read becomes its "
                    "output instead, and shapes what it learns. Selected: %s.",
              text_string(&tasks));
    text_free(&tasks);
    Pen rest = below(pen);
    picture_draw(picture_of(design), &rest);
}

static void draw_outcome(const AselmJob *job, Pen *pen)
{
    const float designed = job->accuracy[NETWORK_DESIGNED][ASELM_POINTS];
    double rival = 0;
    for (NetworkKind kind = 0; kind < NETWORK_DESIGNED; kind++)
        rival = max_double(rival, job->accuracy[kind][ASELM_POINTS]);
    const double lead = 100 * ((double)designed - rival);
    if (lead <= -1)
        pen_printf(pen, plain(ROLE_WARNING),
                   "The design ends %.1f points behind: a small network need not be the best.",
                   -lead);
    else if (lead >= 1)
        pen_printf(pen, plain(ROLE_GOOD), "The design ends %.1f points ahead of both.", lead);
    else
        pen_text(pen, plain(ROLE_GOOD), "The design ends level with the better of the two.");
}

void aselm_draw_training(const AselmScene *scene, Pen *pen)
{
    const AselmJob *job = scene->job;
    const int step = TRAINING_STEPS / ASELM_POINTS;
    pen_wrapf(pen, plain(ROLE_TEXT),
              "STL learns the main task alone, and MTL learns all tasks, fully connected. A fifth "
              "of the rows is held out. Each curve is the mean of %d starts; for evidence, run "
              "mxof aselm with --folds.",
              ASELM_STARTS);
    if (scene->points == ASELM_POINTS)
        draw_outcome(job, pen);
    Chart chart = {.title = "Held out",
                   .x_label = "steps",
                   .x_max = TRAINING_STEPS,
                   .y_min = 0.9,
                   .y_max = 1,
                   .percent = true,
                   .has_cursor = true,
                   .cursor = scene->points * step};
    for (NetworkKind kind = 0; kind < NETWORK_KINDS; kind++) {
        Text name = {0};
        text_printf(&name, "%s (%d weights)", network_names[kind], job->weights[kind]);
        ChartLine *line =
            chart_add(&chart, text_string(&name), task_role((int)kind), scene->points + 1, 0, step);
        for (int point = 0; point < line->count; point++)
            line->values[point] = job->accuracy[kind][point];
        for (int point = 1; point <= ASELM_POINTS; point++)
            chart.y_min =
                min_double(chart.y_min, floor(10 * (double)job->accuracy[kind][point]) / 10);
        text_free(&name);
    }
    Pen rest = below(pen);
    chart_draw(&chart, &rest);
    chart_free(&chart);
}
