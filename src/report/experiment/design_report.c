#include "report/experiment/design_report.h"

#include <stdlib.h>

#include "report/experiment/design_picture.h"
#include "report/output/text_table.h"

/* Larger numbers are strings in JSON, since many readers would round them. */
enum { EXACT_BITS = 53, SHOWN_BEYOND_KEPT = 3, PLAN_WIDTH = 1000, MOST_PLANNED = 20 };

static json_t *json_of_number(const Design *design, int neuron)
{
    Text digits = {0};
    mask_print_number(&digits, &design->neurons[neuron], design->inputs);
    json_t *number = design->inputs <= EXACT_BITS
                         ? json_integer(strtoll(text_string(&digits), NULL, 10))
                         : json_string(text_string(&digits));
    text_free(&digits);
    return number;
}

/* All of them without a mask. */
static json_t *json_of_inputs(const Design *design, const Mask *mask, int first, int end)
{
    json_t *names = json_array();
    for (int input = first; input < end; input++)
        if (!mask || mask_has(mask, input))
            json_array_append_new(names, json_string(design_input_name(design, input)));
    return names;
}

static json_t *json_of_ranked(const Design *design, int rank)
{
    const Gaussian *gaussian = &design->gaussians.ranked[rank];
    json_t *object = json_pack("{so so so}", "neuron", json_of_number(design, rank), "inputs",
                               json_of_inputs(design, &design->neurons[rank], 0, design->inputs),
                               "press", json_figure(design->ranking.press[rank + 1]));
    if (design->kind == NEURON_GAUSSIAN)
        json_object_update_new(object, json_pack("{si so}", "centre", gaussian->centre + 1, "width",
                                                 json_figure(gaussian_width(*gaussian))));
    return object;
}

static void print_json(Text *out, const Design *design, const NetworkComparison *trial,
                       json_t *entrants)
{
    json_t *neurons = json_array();
    json_t *ranking = json_array();
    for (int i = 0; i < design->ranking.ranked; i++) {
        if (i < design->ranking.kept)
            json_array_append_new(neurons, json_of_number(design, i));
        json_array_append_new(ranking, json_of_ranked(design, i));
    }
    json_t *document = json_pack(
        "{si ss ss sI si so si ss si so so so sb so}", "format", RESULTS_FORMAT, "version",
        MXOF_VERSION, "main", design_main_name(design), "seed", (json_int_t)trial->seed, "samples",
        trial->numeric->rows, "inputs", json_of_inputs(design, NULL, 0, design->inputs),
        "connections", min_int(trial->rules.cap, design->inputs), "stop",
        stop_rule_names[trial->rules.rule], "pool", design->ranking.pool, "neurons", neurons,
        "selected_features", json_of_inputs(design, &design->selected, 0, design->features),
        "selected_tasks",
        json_of_inputs(design, &design->selected, design->features, design->inputs), "given_away",
        design->given_away, "ranking", ranking);
    json_object_set_new(document, "neuron_kind", json_string(neuron_kind_names[design->kind]));
    if (entrants)
        json_object_set_new(document, "comparison",
                            json_pack("{si si sO}", "folds", trial->folds, "initialisations",
                                      trial->starts, "networks", entrants));
    json_print(out, document);
    json_decref(document);
}

static TextTable ranking_table(const Design *design, int count)
{
    const bool gaussian = design->kind == NEURON_GAUSSIAN;
    TextTable table = text_table_new(gaussian ? "rank|neuron|centre|width|PRESS|kept|reads"
                                              : "rank|neuron|PRESS|kept|reads");
    for (int i = 0; i < count; i++) {
        Text text = {0};
        text_table_number(&table, "%d", i + 1);
        mask_print_number(&text, &design->neurons[i], design->inputs);
        text_table_number(&table, "%s", text_string(&text));
        if (gaussian) {
            text_table_number(&table, "%d", design->gaussians.ranked[i].centre + 1);
            text_table_number(&table, "%.2f", gaussian_width(design->gaussians.ranked[i]));
        }
        text_table_number(&table, "%.4f", design->ranking.press[i + 1]);
        text_table_add(&table, i < design->ranking.kept ? "yes" : "no");
        text_clear(&text);
        design_print_inputs(&text, design, &design->neurons[i], 0, design->inputs);
        text_table_take(&table, &text);
    }
    return table;
}

static TextTable entrants_table(const json_t *entrants, bool percent)
{
    static const char *const figures[] = {"mean", "sd"};
    static const char *const sizes[] = {"neurons", "weights"};
    TextTable table = text_table_new("network|accuracy|sd|neurons|weights");
    for (int i = 0; i < json_count(entrants); i++) {
        const json_t *entrant = json_item(entrants, i);
        text_table_add(&table, json_text_at(entrant, "name"));
        for (int j = 0; j < COUNT_OF(figures); j++)
            text_table_number(&table, percent ? "%.2f%%" : "%g",
                              (percent ? 100 : 1) *
                                  json_number_at(json_object_get(entrant, "accuracy"), figures[j]));
        for (int j = 0; j < COUNT_OF(sizes); j++) {
            if (json_object_get(entrant, sizes[j]))
                text_table_number(&table, "%.1f", json_number_at(entrant, sizes[j]));
            else
                text_table_add(&table, "");
        }
    }
    return table;
}

static void print_plan(Text *out, const Design *design, bool unicode)
{
    Canvas canvas = {.glyphs = unicode ? GLYPHS_UNICODE : GLYPHS_ASCII};
    canvas_reset(&canvas, PLAN_WIDTH, mask_count(&design->selected, 0, design->inputs) + 2);
    Pen pen = pen_on(&canvas, canvas_rect(&canvas));
    picture_draw_plan(picture_of(design), &pen);
    canvas_print(out, &canvas);
    canvas_free(&canvas);
}

static void print_table(Text *out, const Design *design, const NetworkComparison *trial,
                        bool unicode)
{
    const Ranking *ranking = &design->ranking;
    const int secondaries = design->inputs - design->features;
    text_add(out, "Main task ");
    text_add_defused(out, design_main_name(design));
    text_printf(out, ": %s samples, %d feature%s and %d secondary task%s\n",
                numeral_grouped(trial->numeric->rows).text, design->features,
                plural(design->features), secondaries, plural(secondaries));
    if (design->given_away)
        text_add(
            out,
            "\nThe secondary labels give the main one away, but are unknown at test time. So\nthe "
            "first pool only chose the tasks, and the pool below is of the features alone.\n");
    if (design->kind == NEURON_GAUSSIAN)
        text_add(out, "\nThe neurons are Gaussians, which is our extension. Each is centred on one "
                      "of the\nsamples, and its width is in standard deviations.\n");
    text_printf(out, "\nOf a pool of %s neurons, %d %s kept:\n\n",
                numeral_grouped(ranking->pool).text, ranking->kept,
                ranking->kept == 1 ? "is" : "are");
    TextTable table =
        ranking_table(design, min_int(ranking->ranked, ranking->kept + SHOWN_BEYOND_KEPT));
    text_table_finish(&table, out);
    if (ranking->press[ranking->kept] > 0.9 * ranking->press[0])
        text_printf(
            out,
            "\nWith no neuron PRESS is %.4f, so these explain little. Take the design lightly.\n",
            ranking->press[0]);
    text_add(out, "\nFeatures: ");
    design_print_inputs(out, design, &design->selected, 0, design->features);
    text_add(out, "\nSecondary tasks: ");
    design_print_inputs(out, design, &design->selected, design->features, design->inputs);
    if (design->given_away && trial->rules.cap < design->inputs)
        text_printf(out, "\nA neuron reads at most %d of them, so --connections sways this choice.",
                    trial->rules.cap);
    text_add(out, "\n\n");
    if (ranking->kept <= MOST_PLANNED)
        print_plan(out, design, unicode);
    else
        text_add(out, "For a picture of this many neurons, use --svg or --dot.\n");
}

void design_report_print(Text *out, const Design *design, const NetworkComparison *trial,
                         json_t *entrants, Format format, bool unicode)
{
    if (format == FORMAT_JSON) {
        print_json(out, design, trial, entrants);
    } else if (format == FORMAT_CSV) {
        TextTable table = entrants ? entrants_table(entrants, false)
                                   : ranking_table(design, design->ranking.ranked);
        text_table_finish_csv(&table, out);
    } else {
        print_table(out, design, trial, unicode);
        if (!entrants)
            return;
        text_printf(
            out,
            "\nThe main task on held-out rows, by %d folds that each design their own "
            "network.\nThe deviation is among %d initialisation%s, and the sizes are means.\n\n",
            trial->folds, trial->starts, plural(trial->starts));
        TextTable table = entrants_table(entrants, true);
        text_table_finish(&table, out);
    }
}
