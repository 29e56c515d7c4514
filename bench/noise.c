/* How often the real program finds something where there is nothing, and where there is. */
#include <stdio.h>

#include "report/experiment/results.h"
#include "support/program.h"

enum { FILES = 200, FIRST_SEED = 12001, COLUMNS = 4 };

#define SITES " t.csv --target y --tasks-by site --trials 500 --jobs 1"

/* The log-odds of a row are its site's level, and `effect` times two of its columns. In odd sites,
 * the second has `odd` in place of `effect`. */
typedef struct {
    const char *about, *command;
    int sites, rows;
    double level, spread, effect, odd;
} Study;

static const Study *study;

static void write_row(Text *out, int row, Random *random)
{
    const int site = row % study->sites;
    double odds = study->level + study->spread * (site % 3 - 1);
    text_printf(out, "s%d,", site);
    for (int column = 0; column < COLUMNS; column++) {
        const double value =
            2 * (double)(random_unit(random) + random_unit(random) + random_unit(random)) - 3;
        odds += value * (column > 1 ? 0 : column && site % 2 ? study->odd : study->effect);
        text_printf(out, "%.3f,", value);
    }
    text_add(out, (double)random_unit(random) * (1 + exp(-odds)) < 1 ? "yes" : "no");
}

static const char *const measures[] = {"AUC",     "AUC alone", "unlike alone", "unlike pooled",
                                       "verdict", "effect",    "differ",       "groups"};
enum { AUC, AUC_ALONE, UNLIKE_ALONE, UNLIKE_POOLED, VERDICT, EFFECT, DIFFER, GROUPS };

static bool leaves_out_zero(const json_t *means, const char *baseline)
{
    const json_t *gain =
        json_object_get(json_object_get(json_object_get(means, baseline), "gain"), "auc");
    return json_number_value(json_item(gain, 0)) > 0 || json_number_value(json_item(gain, 1)) < 0;
}

static void tally(double *sums, const json_t *document)
{
    const json_t *run = results_runs(document) ? json_item(results_runs(document), 0) : document;
    const json_t *means = json_object_get(json_object_get(run, "held_out"), "site_means");
    const json_t *sites = json_object_get(document, "sites");
    const json_t *rows = json_object_get(document, "comparison");
    sums[AUC] += json_number_at(means ? means : document, "auc");
    sums[AUC_ALONE] += json_number_at(json_object_get(means, "alone"), "auc");
    sums[UNLIKE_ALONE] += leaves_out_zero(means, "alone");
    sums[UNLIKE_POOLED] += leaves_out_zero(means, "pooled");
    sums[EFFECT] += json_count(json_object_get(sites, "effects")) > 0;
    sums[DIFFER] += json_is_true(json_object_get(sites, "differ"));
    sums[GROUPS] += json_count(json_object_get(sites, "groups")) > 1;
    bool verdict = false;
    for (int i = 0; i < json_count(rows); i++)
        verdict |= *json_text_at(json_item(rows, i), "verdict") == 'h'; /* helped or hurt */
    sums[VERDICT] += verdict;
}

static void measure(void)
{
    /* These intervals are exact, so it takes more files to tell their rate from 5%. */
    const int files = strncmp(study->command, "run", 3) == 0 ? 5 * FILES : FILES;
    double sums[COUNT_OF(measures)] = {0};
    for (int seed = FIRST_SEED; seed < FIRST_SEED + files; seed++) {
        char arguments[256];
        fixture_table("t.csv", "site,a,b,c,d,y\n", study->sites * study->rows, seed, write_row);
        fixture_table("test.csv", "site,a,b,c,d,y\n", study->rows, -seed, write_row);
        snprintf(arguments, sizeof arguments, "%s --seed %d", study->command, 100 * seed);
        json_t *document = program_json(arguments);
        tally(sums, document);
        json_decref(document);
    }
    printf("%s, %d files: mxof %s\n   ", study->about, files, study->command);
    for (int i = 0; i < COUNT_OF(measures); i++)
        if (sums[i] > 0)
            printf(" %s %.3f;", measures[i], sums[i] / files);
    printf(" all else 0\n");
    fflush(stdout);
}

#define LEARNERS                                                                                   \
    " --target y --readout vote --trials 500 --set population=100 --jobs 1 --vary learner=xcs,xof"

int main(void)
{
    static const Study studies[] = {
        {"random labels", "cv t.csv --target y --trials 500 --jobs 1", 1, 60, -1, 0, 0, 0},
        {"random labels", "cv --folds 5" SITES, 8, 30, -0.5, 0, 0, 0},
        {"random labels", "run --holdout 0.5" SITES, 8, 40, -0.5, 0, 0, 0},
        {"random labels", "compare t.csv" LEARNERS, 1, 100, 0, 0, 0, 0},
        {"random labels", "compare t.csv --test test.csv" LEARNERS, 1, 100, 0, 0, 0, 0},
        {"settings that hardly differ", "compare m.yaml --runs 12 --jobs 1 --vary beta=0.2,0.201",
         1, 1, 0, 0, 0, 0},
        {"random labels", "rules" SITES, 8, 40, 0, 0, 0, 0},
        {"20 identical sites", "rules" SITES, 20, 40, 0, 0, 0.7, 0.7},
        {"like effects, unlike and low rates", "rules" SITES, 12, 80, -2, 1, 1, 1},
        {"two true groups", "rules" SITES, 8, 40, 0, 0, 1, -1},
    };
    fixture_enter_scratch();
    fixture_write("m.yaml", "{trials: 3000, parameters: {population: 300}, tasks: [{problem: "
                            "multiplexer, bits: 6}, {problem: carry, bits: 6}]}");
    for (study = studies; study < studies + COUNT_OF(studies); study++)
        measure();
    return 0;
}
