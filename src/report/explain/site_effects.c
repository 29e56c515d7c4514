#include "report/explain/site_effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "report/output/text_table.h"
#include "tables/readout/kinship.h"
#include "tables/readout/trends.h"

enum { SAMPLED_ROWS = 4 * BATCH_SIZE, SHOWN_TESTS = 8, SHOWN_SITES = 3 };

#define FAINT 0.4        /* beside a test's usual effect */
#define LEAST_EFFECT 0.2 /* in log-odds */

/* Every site's probabilities on the same rows, so that only their read-outs differ. */
typedef struct {
    const Split *split;
    int sites, count;
    int rows[SAMPLED_ROWS];
    float chances[]; /* by row, then site */
} SiteChances;

typedef struct {
    int attribute;
    double by_site[MAX_TASKS]; /* the logarithm of the test's odds ratio */
    double size;               /* their root mean square */
    double weight;             /* the same, discounted for a test that seldom decides */
} Effect;

static SiteChances *sample_new(const Readout *readout)
{
    SiteChances *sample =
        must_alloc(1, sizeof *sample + (size_t)readout->tasks * SAMPLED_ROWS * sizeof(float));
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

static Effect effect_of(const SiteChances *sample, int attribute)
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

static json_t *json_of_sites(const Setup *setup, TaskSet sites)
{
    json_t *names = json_array();
    for (int site = task_set_first(sites); site != NO_TASK; site = task_set_after(sites, site))
        json_array_append_new(names, json_string(setup_task_name(setup, site)));
    return names;
}

enum { HOLDS, FAINT_AT, REVERSED, KINDS };

/* What the training rows show, beside what the read-out makes of them. */
typedef struct {
    Trends trends;
    Kinship kinship;
    const json_t *importances;
} Findings;

static bool cuts_a_group(const Kinship *kinship, TaskSet sites, TaskSet all)
{
    bool seen[MAX_TASKS][2] = {{false}};
    for (int site = task_set_first(all); site != NO_TASK; site = task_set_after(all, site))
        seen[kinship->groups[site]][task_set_has(sites, site)] = true;
    for (int group = 0; group < kinship->group_count; group++)
        if (seen[group][0] && seen[group][1])
            return true;
    return false;
}

/* A site is named as an exception only if the rows show that it is one. Whole groups need less, as
 * they are known to differ. */
static void sort_sites(TaskSet kinds[KINDS], const Effect *effect, int sign, TaskSet sites,
                       const Findings *findings)
{
    for (int site = task_set_first(sites); site != NO_TASK; site = task_set_after(sites, site)) {
        const double own = sign * effect->by_site[site];
        task_set_add(&kinds[(own <= FAINT * effect->size) + (own < -FAINT * effect->size)], site);
    }
    const Trends *trends = &findings->trends;
    const int attribute = effect->attribute;
    const bool picked = cuts_a_group(&findings->kinship, kinds[HOLDS], sites);
    if (!trends_differ(trends, attribute, kinds[REVERSED], kinds[HOLDS], picked) ||
        !trends_differ(trends, attribute, kinds[REVERSED], (TaskSet){{0}},
                       cuts_a_group(&findings->kinship, kinds[REVERSED], sites))) {
        kinds[FAINT_AT] = task_set_union(kinds[FAINT_AT], kinds[REVERSED]);
        kinds[REVERSED] = (TaskSet){{0}};
    }
    if (task_set_is_empty(kinds[REVERSED]) &&
        !trends_differ(trends, attribute, kinds[FAINT_AT], kinds[HOLDS], picked)) {
        kinds[HOLDS] = sites;
        kinds[FAINT_AT] = (TaskSet){{0}};
    }
}

static bool matters_when_held_out(const char *name, const json_t *importances)
{
    for (int i = 0; i < json_count(importances); i++) {
        const json_t *column = json_item(importances, i);
        if (strcmp(json_text_at(column, "name"), name) == 0)
            return json_number_at(column, "importance") > json_number_at(column, "margin");
    }
    return false;
}

/* The test is turned so that it raises the odds at most sites. NULL if it hardly does, or
 * only by chance. */
static json_t *json_of_effect(const Predictor *predictor, const Effect *effect,
                              const Findings *findings)
{
    const Setup *setup = predictor->setup;
    int raised = 0;
    for (int site = 0; site < setup->task_count; site++)
        raised += (effect->by_site[site] > FAINT * effect->size) -
                  (effect->by_site[site] < -FAINT * effect->size);
    const int sign = raised < 0 ? -1 : 1;
    TaskSet kinds[KINDS] = {{{0}}};
    sort_sites(kinds, effect, sign,
               task_set_without(task_set_below(setup->task_count), setup->split->untaught),
               findings);
    double mean = 0;
    for (int site = 0; site < setup->task_count; site++)
        if (task_set_has(kinds[HOLDS], site))
            mean += sign * effect->by_site[site] / task_set_count(kinds[HOLDS]);
    const Encoding *encoding = &setup->split->encoding;
    if (mean < LEAST_EFFECT ||
        !(trends_differ(&findings->trends, effect->attribute, kinds[HOLDS], (TaskSet){{0}}, true) ||
          matters_when_held_out(encoding->columns[encoding->tests[effect->attribute].column].name,
                                findings->importances)))
        return NULL;
    Text text = {0};
    encoding_print_condition(
        &text, encoding, &predictor->readout->hidden.store,
        (Conjunction){&(Literal){literal_of(effect->attribute, sign < 0)}, 1, 1});
    json_t *entry = json_pack(
        "{ss so so so so}", "if", text_string(&text), "holds", json_of_sites(setup, kinds[HOLDS]),
        "faint", json_of_sites(setup, kinds[FAINT_AT]), "reversed",
        json_of_sites(setup, kinds[REVERSED]), "odds", json_figure(exp(mean)));
    text_free(&text);
    json_t *by_site = json_array();
    for (int site = 0; site < setup->task_count; site++)
        json_array_append_new(by_site, json_figure(exp(sign * effect->by_site[site])));
    json_object_set_new(entry, "by_site", by_site);
    return entry;
}

static json_t *json_of_groups(const Setup *setup, const Kinship *kinship)
{
    json_t *groups = json_array();
    for (int group = 0; group < kinship->group_count; group++) {
        TaskSet sites = {{0}};
        for (int site = 0; site < setup->task_count; site++)
            if (kinship->groups[site] == group && !task_set_has(setup->split->untaught, site))
                task_set_add(&sites, site);
        json_array_append_new(groups, json_of_sites(setup, sites));
    }
    return groups;
}

json_t *site_effects_find(const Predictor *predictor, const json_t *importances)
{
    const Encoding *encoding = &predictor->setup->split->encoding;
    SiteChances *sample = sample_new(predictor->readout);
    Effect *best = must_alloc((size_t)encoding->column_count, sizeof *best);
    for (int attribute = 0; attribute < encoding->count; attribute++) {
        const Effect effect = effect_of(sample, attribute);
        if (effect.size >= LEAST_EFFECT &&
            effect.weight > best[encoding->tests[attribute].column].weight)
            best[encoding->tests[attribute].column] = effect;
    }
    qsort(best, (size_t)encoding->column_count, sizeof *best, by_falling_weight);
    Findings findings = {.importances = importances};
    Kinship *kinship = &findings.kinship;
    must(trends_measure(&findings.trends, predictor->setup->split) &&
         kinship_find(kinship, predictor->readout));
    json_t *effects = json_array();
    for (int i = 0; i < min_int(encoding->column_count, SHOWN_TESTS) && best[i].weight > 0; i++) {
        json_t *effect = json_of_effect(predictor, &best[i], &findings);
        if (!effect)
            continue;
        kinship->differ |= json_count(json_object_get(effect, "faint")) ||
                           json_count(json_object_get(effect, "reversed"));
        json_array_append_new(effects, effect);
    }
    trends_free(&findings.trends);
    free(best);
    free(sample);
    return json_pack("{so sb so}", "groups", json_of_groups(predictor->setup, kinship), "differ",
                     kinship->differ, "effects", effects);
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
    text_table_take(table, &where);
}

void site_effects_print(Text *out, const json_t *sites, const char *positive)
{
    if (!sites)
        return;
    const json_t *groups = json_object_get(sites, "groups");
    const json_t *effects = json_object_get(sites, "effects");
    TextTable table = text_table_new("if");
    text_table_add_column(&table,
                          arena_printf(&table.arena, "odds of %s, against otherwise", positive));
    text_table_add_column(&table, "where");
    for (int i = 0; i < json_count(effects); i++)
        tabulate_effect(&table, json_item(effects, i));
    text_table_finish(&table, out);
    text_add(out, json_count(effects) ? "\n" : "(No test clearly changes the odds.)\n\n");
    for (int i = 0; i < json_count(groups); i++) {
        if (json_count(groups) == 1)
            text_add(out, json_is_true(json_object_get(sites, "differ"))
                              ? "The sites differ in part, but fall into no groups"
                              : "There is no evidence that the sites differ in these odds");
        else
            add_names(out,
                      json_count(json_item(groups, i)) > 1 ? "These agree: " : "Unlike the rest: ",
                      json_item(groups, i), MAX_TASKS);
        text_add(out, ".\n");
    }
    text_add(out, "\n");
}
