#include "report/explain/site_effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "report/output/text_table.h"
#include "tables/readout/kinship.h"

enum { SAMPLED_ROWS = 4 * BATCH_SIZE, SHOWN_TESTS = 8, SHOWN_SITES = 3 };

#define FAINT 0.4        /* beside a test's usual effect */
#define LEAST_EFFECT 0.2 /* in log-odds */

/* Every site's probabilities on the same rows, so that only their read-outs differ. */
typedef struct {
    const Split *split;
    int sites, count;
    int rows[SAMPLED_ROWS];
    float chances[SAMPLED_ROWS * MAX_TASKS]; /* by row, then site */
} Sample;

typedef struct {
    int attribute;
    double by_site[MAX_TASKS]; /* the logarithm of the test's odds ratio */
    double size;               /* their root mean square */
    double weight;             /* the same, discounted for a test that seldom decides */
} Effect;

static Sample *sample_new(const Readout *readout)
{
    Sample *sample = must_alloc(1, sizeof *sample);
    const EncodedRows *train = &readout->split->train;
    sample->split = readout->split;
    sample->sites = readout->tasks;
    sample->count = min_int(train->count, SAMPLED_ROWS);
    for (int i = 0; i < sample->count; i++)
        sample->rows[i] = spread_index(i, sample->count, train->count);
    for (int first = 0; first < sample->count; first += BATCH_SIZE)
        must(readout_answer(readout, train, sample->rows + first,
                            min_int(BATCH_SIZE, sample->count - first), false,
                            sample->chances + first * sample->sites));
    return sample;
}

static double log_odds(double ones, int count)
{
    return log((ones + 0.5) / (count - ones + 0.5));
}

static Effect effect_of(const Sample *sample, int attribute)
{
    double sums[2][MAX_TASKS] = {{0}};
    int counts[2] = {0, 0};
    for (int i = 0; i < sample->count; i++) {
        const bool holds = bits_get(encoded_row(&sample->split->train, sample->rows[i]), attribute);
        counts[holds]++;
        for (int site = 0; site < sample->sites; site++)
            sums[holds][site] += (double)sample->chances[i * sample->sites + site];
    }
    Effect effect = {.attribute = attribute};
    for (int site = 0; counts[0] && counts[1] && site < sample->sites; site++) {
        effect.by_site[site] =
            log_odds(sums[1][site], counts[1]) - log_odds(sums[0][site], counts[0]);
        effect.size = hypot(effect.size, effect.by_site[site] / sqrt(sample->sites));
    }
    effect.weight = effect.size * sqrt((double)counts[0] * counts[1]);
    return effect;
}

static int by_falling_weight(const void *a, const void *b)
{
    const Effect *left = a;
    const Effect *right = b;
    const int order = compare_numbers(right->weight, left->weight);
    return order ? order : left->attribute - right->attribute;
}

/* The test is turned so that it raises the odds at most sites. */
static json_t *json_of_effect(const Predictor *predictor, const Effect *effect)
{
    static const char *const kinds[] = {"holds", "faint", "reversed"};
    const Setup *setup = predictor->setup;
    int raised = 0;
    for (int site = 0; site < setup->task_count; site++)
        raised += (effect->by_site[site] > FAINT * effect->size) -
                  (effect->by_site[site] < -FAINT * effect->size);
    Text text = {0};
    encoding_print_condition(
        &text, &setup->split->encoding, &predictor->readout->hidden.store,
        (Conjunction){&(Literal){literal_of(effect->attribute, raised < 0)}, 1, 1});
    json_t *entry =
        json_pack("{ss s[] s[] s[]}", "if", text_string(&text), kinds[0], kinds[1], kinds[2]);
    text_free(&text);
    double sum = 0;
    for (int site = 0; site < setup->task_count; site++) {
        const double own = raised < 0 ? -effect->by_site[site] : effect->by_site[site];
        const int kind = (own <= FAINT * effect->size) + (own < -FAINT * effect->size);
        json_array_append_new(json_object_get(entry, kinds[kind]),
                              json_string(setup_task_name(setup, site)));
        sum += kind == 0 ? own : 0;
    }
    json_object_set_new(entry, "odds",
                        json_figure(exp(sum / json_count(json_object_get(entry, kinds[0])))));
    return entry;
}

static json_t *json_of_groups(const Predictor *predictor)
{
    const Kinship kinship = kinship_of(predictor->readout->agreement, predictor->readout->tasks);
    json_t *groups = json_array();
    for (int group = 0; group < kinship.group_count; group++)
        json_array_append_new(groups, json_array());
    for (int site = 0; site < predictor->readout->tasks; site++)
        json_array_append_new(json_item(groups, kinship.groups[site]),
                              json_string(setup_task_name(predictor->setup, site)));
    return groups;
}

/* With few rows, a column can seem to matter by chance. Held-out rows show which really do. */
static bool is_borne_out(const char *name, const json_t *importances)
{
    for (int i = 0; i < json_count(importances); i++) {
        const json_t *column = json_item(importances, i);
        if (strcmp(json_text_at(column, "name"), name) == 0)
            return json_number_at(column, "importance") > json_number_at(column, "margin");
    }
    return !importances;
}

json_t *site_effects_find(const Predictor *predictor, const json_t *importances)
{
    const Encoding *encoding = &predictor->setup->split->encoding;
    Sample *sample = sample_new(predictor->readout);
    Effect *best = must_alloc((size_t)encoding->column_count, sizeof *best);
    for (int attribute = 0; attribute < encoding->count; attribute++) {
        const Effect effect = effect_of(sample, attribute);
        if (effect.size >= LEAST_EFFECT &&
            effect.weight > best[encoding->tests[attribute].column].weight)
            best[encoding->tests[attribute].column] = effect;
    }
    for (int column = 0; column < encoding->column_count; column++)
        if (best[column].weight > 0 && !is_borne_out(encoding->columns[column].name, importances))
            best[column].weight = 0;
    qsort(best, (size_t)encoding->column_count, sizeof *best, by_falling_weight);
    json_t *effects = json_array();
    for (int i = 0; i < min_int(encoding->column_count, SHOWN_TESTS) && best[i].weight > 0; i++)
        json_array_append_new(effects, json_of_effect(predictor, &best[i]));
    free(best);
    free(sample);
    return json_pack("{so so}", "groups", json_of_groups(predictor), "effects", effects);
}

static void add_names(Text *out, const char *lead, const json_t *names, int most)
{
    const int shown = json_count(names) > most + 1 ? most : json_count(names);
    for (int i = 0; i < shown; i++) {
        text_add(out, i ? ", " : lead);
        text_add_defused(out, json_string_value(json_item(names, i)));
    }
    if (shown < json_count(names))
        text_printf(out, " and %d more", json_count(names) - shown);
}

static void tabulate_effect(TextTable *table, const json_t *effect)
{
    const json_t *holds = json_object_get(effect, "holds");
    const json_t *faint = json_object_get(effect, "faint");
    const json_t *reversed = json_object_get(effect, "reversed");
    const int others = json_count(faint) + json_count(reversed);
    Text where = {0};
    const bool mostly = 3 * others <= json_count(holds);
    if (mostly)
        text_add(&where, others ? "at most sites" : "everywhere");
    else
        add_names(&where, "at ", holds, SHOWN_SITES);
    add_names(&where, "; reversed at ", reversed, SHOWN_SITES);
    if (mostly)
        add_names(&where, "; faint at ", faint, SHOWN_SITES);
    text_table_add(table, json_text_at(effect, "if"));
    text_table_number(table, "%.1f times", json_number_at(effect, "odds"));
    text_table_add(table, text_string(&where));
    text_free(&where);
}

void site_effects_print(Text *out, const json_t *sites)
{
    if (!sites)
        return;
    const json_t *groups = json_object_get(sites, "groups");
    const json_t *effects = json_object_get(sites, "effects");
    TextTable table = {.columns = 3};
    text_table_add_all(&table, "if|odds of yes, against otherwise|where");
    for (int i = 0; i < json_count(effects); i++)
        tabulate_effect(&table, json_item(effects, i));
    text_table_finish(&table, out);
    text_add(out, json_count(effects) ? "\n" : "(No test changes the odds much.)\n\n");
    for (int i = 0; i < json_count(groups); i++) {
        if (json_count(groups) == 1)
            text_add(out, "All sites agree");
        else
            add_names(out,
                      json_count(json_item(groups, i)) > 1 ? "These agree: " : "Unlike the rest: ",
                      json_item(groups, i), MAX_TASKS);
        text_add(out, ".\n");
    }
    text_add(out, "\n");
}
