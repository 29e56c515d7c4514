#include "report/experiment/site_figures.h"

#include <stdlib.h>

#include "base/must.h"
#include "base/statistics.h"
#include "report/experiment/metrics.h"
#include "report/experiment/significance.h"
#include "report/output/text_table.h"

enum { FIGURE_ACCURACY, FIGURE_AUC, FIGURE_LOG_LOSS, FIGURES };

static const char *const figure_names[FIGURES] = {"accuracy", "auc", "log_loss"};
static const char *const baseline_names[POOLINGS] = {NULL, "alone", "pooled"};

static void add_batch(SiteAnswers *answers, const Predictor *predictor,
                      Readout *const baselines[POOLINGS], int fold, int first)
{
    const EncodedRows *test = &predictor->setup->split->test;
    int rows[BATCH_SIZE];
    const Instances instances = {test, rows, encoded_batch(test, first, rows), NULL, true};
    const int cells = instances.count * test->tasks;
    Prediction prediction;
    must(predictor_ask(predictor, NO_TASK, instances, &prediction));
    float *chances = must_alloc((size_t)cells * POOLINGS, sizeof *chances);
    for (int i = POOL_NONE; i < POOLINGS; i++)
        must(readout_answer(baselines[i], test, rows, instances.count, true, chances + i * cells));
    for (int cell = 0; cell < cells; cell++) {
        const int site = cell % test->tasks;
        const int8_t label = encoded_labels(test, rows[cell / test->tasks])[site];
        if (label == NO_LABEL)
            continue;
        must(RESERVE(answers->items, answers->capacity, answers->count + 1));
        answers->items[answers->count++] =
            (SiteAnswer){site,
                         fold,
                         label,
                         {prediction.chances[site][cell / test->tasks],
                          chances[POOL_NONE * cells + cell], chances[POOL_ALL * cells + cell]}};
    }
    free(chances);
}

void site_answers_add(SiteAnswers *answers, const Predictor *predictor, int fold)
{
    const Setup *setup = predictor->setup;
    Readout *baselines[POOLINGS] = {NULL};
    for (Pooling pooling = POOL_NONE; pooling < POOLINGS; pooling++) {
        baselines[pooling] = readout_fit(
            &(ReadoutPlan){setup->split, .examples = setup->examples, .pooling = pooling});
        must(baselines[pooling] != NULL);
    }
    for (int first = 0; first < setup->split->test.count; first += BATCH_SIZE)
        add_batch(answers, predictor, baselines, fold, first);
    for (Pooling pooling = POOL_NONE; pooling < POOLINGS; pooling++)
        readout_free(baselines[pooling]);
}

/* Returns the site's rows. A figure is NaN where it has none, as an AUC with one class. */
static int measure(double figures[FIGURES], const SiteAnswers *answers, int site, Pooling pooling)
{
    Forecasts own = {0,
                     1,
                     false,
                     must_alloc((size_t)answers->count + 1, sizeof(float)),
                     must_alloc((size_t)answers->count + 1, sizeof(int8_t)),
                     must_alloc((size_t)answers->count + 1, sizeof(int))};
    double right = 0;
    double loss = 0;
    for (const SiteAnswer *each = answers->items; each < answers->items + answers->count; each++) {
        if (each->site != site)
            continue;
        const float chance = own.chances[own.rows] = each->chances[pooling];
        own.folds[own.rows] = each->fold;
        own.labels[own.rows++] = (int8_t)each->label;
        right += (chance > 0.5F) == each->label;
        loss -= log(max_double(1e-6, (double)(each->label ? chance : 1 - chance)));
    }
    figures[FIGURE_ACCURACY] = right / own.rows;
    figures[FIGURE_AUC] = metrics_rank(&own, 0).auc;
    figures[FIGURE_LOG_LOSS] = loss / own.rows;
    free(own.chances);
    free(own.labels);
    free(own.folds);
    return own.rows;
}

static json_t *part_of(json_t *object, Pooling pooling)
{
    if (pooling == POOL_AS_FITS)
        return object;
    json_object_set_new(object, baseline_names[pooling], json_object());
    return json_object_get(object, baseline_names[pooling]);
}

typedef struct {
    double values[POOLINGS][MAX_TASKS][FIGURES];
    int sites;
    double widening; /* of the intervals; NaN where there can be none */
} SiteTable;

/*
 * Sites that have many of the same records are not independent at all. In cross-validation any
 * two are a little, since each is tested on rows that taught the other. That doubles the variance.
 */
static double widening_of(const EncodedRows *train, const SiteAnswers *answers)
{
    int shared = 0;
    for (int row = 0; row < train->count; row++)
        shared += train->sources[row] != train->sources[encoded_unit(train, row)];
    const bool crossed =
        answers->count && answers->items[answers->count - 1].fold != answers->items->fold;
    return 10 * shared > train->count ? (double)NAN : sqrt(1 + crossed);
}

/* A baseline also gets the interval, over the sites, of how far we are above it. */
static void add_means(json_t *means, const SiteTable *table, Pooling pooling)
{
    json_t *gains = json_object();
    for (int figure = 0; figure < FIGURES; figure++) {
        double values[MAX_TASKS];
        double differences[MAX_TASKS];
        int count = 0;
        for (int site = 0; site < table->sites; site++) {
            values[count] = table->values[pooling][site][figure];
            differences[count] = table->values[POOL_AS_FITS][site][figure] - values[count];
            count += !isnan(values[count]);
        }
        Interval gain = mean_interval(differences, count);
        const double extra = (table->widening - 1) * (gain.high - gain.low) / 2;
        gain = (Interval){gain.low - extra, gain.high + extra};
        json_object_set_new(means, figure_names[figure], json_figure(sample_mean(values, count)));
        json_object_set_new(gains, figure_names[figure],
                            isnan(gain.low)
                                ? json_null()
                                : json_pack("[oo]", json_figure(gain.low), json_figure(gain.high)));
    }
    if (pooling != POOL_AS_FITS)
        json_object_set(means, "gain", gains);
    json_decref(gains);
}

void site_figures_add(json_t *held_out, const Setup *setup, const SiteAnswers *answers)
{
    SiteTable table = {.sites = setup->task_count,
                       .widening = widening_of(&setup->split->train, answers)};
    json_t *sites = json_array();
    for (int site = 0; site < table.sites; site++) {
        json_t *entry = json_pack("{ss}", "name", setup_task_name(setup, site));
        for (Pooling pooling = POOL_AS_FITS; pooling < POOLINGS; pooling++) {
            double *figures = table.values[pooling][site];
            json_object_set_new(entry, "rows",
                                json_integer(measure(figures, answers, site, pooling)));
            json_t *part = part_of(entry, pooling);
            for (int figure = 0; figure < FIGURES; figure++)
                json_object_set_new(part, figure_names[figure], json_figure(figures[figure]));
        }
        json_array_append_new(sites, entry);
    }
    json_t *means = json_object();
    for (Pooling pooling = POOL_AS_FITS; pooling < POOLINGS; pooling++)
        add_means(part_of(means, pooling), &table, pooling);
    json_object_set_new(held_out, "sites", sites);
    json_object_set_new(held_out, "site_means", means);
}

static void add_figures(TextTable *table, const json_t *entry)
{
    for (int i = 0; i < FIGURES + POOLINGS - 1; i++) {
        const json_t *value =
            i < FIGURES
                ? json_object_get(entry, figure_names[i])
                : json_object_get(json_object_get(entry, baseline_names[i - FIGURES + 1]), "auc");
        text_table_number_if(table, json_is_number(value), "%.3f", json_number_value(value));
    }
}

void site_figures_print(Text *out, const json_t *held_out, const json_t *settings)
{
    const json_t *sites = json_object_get(held_out, "sites");
    const json_t *means = json_object_get(held_out, "site_means");
    if (!sites)
        return;
    const char *positive = json_text_at(json_object_get(settings, "data"), "positive");
    text_add(out, "\n");
    if (*positive)
        text_add_line(out, "Each site gives the probability of '%s'.", positive);
    TextTable table = text_table_new("site|rows|accuracy|AUC|log loss|AUC alone|AUC pooled");
    for (int i = 0; i < json_count(sites); i++) {
        text_table_add(&table, json_text_at(json_item(sites, i), "name"));
        text_table_number(&table, "%.0f", json_number_at(json_item(sites, i), "rows"));
        add_figures(&table, json_item(sites, i));
    }
    text_table_add_all(&table, "(mean)|");
    add_figures(&table, means);
    text_table_finish(&table, out);
    for (Pooling pooling = POOL_NONE; pooling < POOLINGS; pooling++) {
        const json_t *gain = json_object_get(
            json_object_get(json_object_get(means, baseline_names[pooling]), "gain"), "auc");
        if (json_is_array(gain))
            text_printf(out, "AUC less that of %s: %+.3f to %+.3f (95%% interval over the sites)\n",
                        pooling == POOL_NONE ? "each site alone" : "all rows pooled",
                        json_number_value(json_item(gain, 0)),
                        json_number_value(json_item(gain, 1)));
    }
}
