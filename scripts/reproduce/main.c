/*
 * Redoes the experiments of the mXOF paper's section 4. It prints the figures of
 * docs/reproduction.md, and writes the plots to docs/figures.
 * usage: reproduce PART-OR-EMPTY DATA-FOLDER-OR-EMPTY
 */
#include <stdio.h>
#include <string.h>

#include "base/blas.h"
#include "base/clock.h"
#include "network.h"
#include "recording.h"
#include "report/experiment/cross_validation.h"
#include "screen/draw/svg.h"
#include "tables/aselm/matrix.h"

#define LEAST_LINK 0.1F

static Scenario *varied(const char *name, TransferMode transfer, LearnerKind learner,
                        const char *assignment)
{
    MxofError error;
    Scenario *scenario = load(name);
    scenario->recipe = RECIPE_CLASSIC;
    scenario_fix_transfer(scenario, transfer);
    scenario_fix_learner(scenario, learner);
    insist(!assignment || scenario_set(scenario, assignment, &error), &error);
    return scenario;
}

static void save_charts(const char *name, Chart *charts, int count)
{
    Text svg = {0};
    svg_of_charts(&svg, charts, count);
    save_figure(name, &svg);
    for (int i = 0; i < count; i++)
        chart_free(&charts[i]);
}

static Chart chart_of_task(const Recording *const *recordings, int count, const char *task,
                           Curve curve)
{
    Chart chart =
        curve == CURVE_ACCURACY ? (Chart){.percent = true, .y_min = 0.4, .y_max = 1} : (Chart){0};
    chart_retitle(&chart, "%s of %s", curve == CURVE_ACCURACY ? "Accuracy" : "Generality rate",
                  task);
    for (int i = 0; i < count; i++)
        recording_chart(&chart, recordings[i], task, curve, recordings[i]->label);
    return chart;
}

static void print_curve(const Recording *recording, const char *task, Curve curve, const char *name)
{
    static const int points[] = {0, 5, 10, 20, 30, 50, 75, POINTS};
    printf("%-32s", name);
    for (int i = 0; i < COUNT_OF(points); i++)
        printf(curve == CURVE_GENERALITY ? " %s %.4f" : " %s %.2f",
               numeral_short(points[i] * recording->step).text,
               recording_mean(recording, task, curve, points[i]));
    puts("");
}

/* From one task, or with NULL from each. */
static Chart chart_of_relss(const Recording *recording, const char *from)
{
    const Scenario *scenario = recording->scenario;
    Chart chart = {.title = "RelSS", .y_max = 1};
    for (int pair = 0; pair < scenario->task_count * scenario->task_count; pair++) {
        const char *source = scenario->tasks[pair / scenario->task_count].name;
        const char *target = scenario->tasks[pair % scenario->task_count].name;
        if (source == target || (from && strcmp(source, from) != 0))
            continue;
        char name[2 * MAX_NAME + 8];
        snprintf(name, sizeof name, "%s to %s", source, target);
        recording_chart(&chart, recording, source, recording_relss_to(recording, target), name);
        print_curve(recording, source, recording_relss_to(recording, target), name);
    }
    return chart;
}

/* The first two recordings are without and with transfer. */
static void present(const char *figure, const Recording *const *recordings, int count)
{
    const Scenario *scenario = recordings[0]->scenario;
    Chart charts[MOST_TASKS + 1];
    recordings_compare(recordings, count);
    for (int task = 0; task < scenario->task_count; task++)
        charts[task] = chart_of_task(recordings, count, scenario->tasks[task].name, CURVE_ACCURACY);
    charts[scenario->task_count] = chart_of_relss(recordings[1], NULL);
    save_charts(figure, charts, scenario->task_count + 1);
}

/* Returns the recording with transfer. */
static Recording *with_and_without(const char *figure, const char *name, int trials)
{
    Recording *alone = record("XOF", varied(name, TRANSFER_OFF, LEARNER_XOF, NULL), 0, trials);
    Recording *together =
        record("mXOF", varied(name, TRANSFER_RELATEDNESS, LEARNER_XOF, NULL), 0, trials);
    present(figure, (const Recording *[]){alone, together}, 2);
    recording_free(alone);
    return together;
}

static void small_hierarchical(void)
{
    Recording *together = with_and_without("figure-3", "hierarchical", 50000);
    int optimal = 0;
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        optimal += fabs(24 * together->best_rates[run] - 1) < 1e-4;
        best = fmax(best, together->best_rates[run]);
    }
    printf("hmux9's best error-free rule has rate 1/24 in %d runs; the highest in any is 1/%.2f\n",
           optimal, 1 / best);
    print_curve(together, "hmux9", CURVE_GENERALITY, "generality rate of hmux9");
    recording_free(together);
}

static void large_hierarchical(void)
{
    enum { TRIALS = 200000, LAYERS_END = 200000 };
    static const char layered[] =
        "learner: xcscfc\ntasks:\n"
        "- {problem: even-parity, bits: 3, parameters: {population: 500}}\n"
        "- {problem: hierarchical-multiplexer, bits: 9, starts_at: 10000, parameters: {population: "
        "5000}}\n"
        "- {problem: hierarchical-carry, bits: 12, starts_at: 70000, parameters: {population: "
        "10000}}\n"
        "- {problem: hierarchical-multiplexer, bits: 18, starts_at: 200000, parameters: "
        "{population: 50000}}\n"
        "- {problem: hierarchical-carry, bits: 18, starts_at: 200000, parameters: {population: "
        "50000}}\n";
    static const char *const tasks[] = {"hmux18", "hcarry18"};
    Recording *recordings[] = {
        record("XOF", varied("hierarchical-18", TRANSFER_OFF, LEARNER_XOF, NULL), 0, TRIALS),
        record("mXOF", varied("hierarchical-18", TRANSFER_RELATEDNESS, LEARNER_XOF, NULL), 0,
               TRIALS),
        record("XCS", varied("hierarchical-18", TRANSFER_OFF, LEARNER_XCS, "population=50000"), 0,
               TRIALS),
        record("XCSCFC", load_text(layered), LAYERS_END, TRIALS),
    };
    const Recording *const *all = (const Recording *const *)recordings;
    Chart charts[COUNT_OF(tasks)];
    present("figure-4", all, COUNT_OF(recordings));
    for (int task = 0; task < COUNT_OF(tasks); task++) {
        charts[task] = chart_of_task(all, 2, tasks[task], CURVE_GENERALITY);
        puts(tasks[task]);
        for (int i = 0; i < 2; i++)
            print_curve(all[i], tasks[task], CURVE_GENERALITY,
                        i ? "  generality rate, mXOF" : "  generality rate, XOF");
        for (int i = 0; i < COUNT_OF(recordings); i++)
            printf("  %s ends at %.1f%%\n", all[i]->label,
                   100 * recording_mean(all[i], tasks[task], CURVE_ACCURACY, POINTS));
    }
    save_charts("figure-5", charts, COUNT_OF(charts));
    for (int i = 0; i < COUNT_OF(recordings); i++)
        recording_free(recordings[i]);
}

static void unrelated(void)
{
    recording_free(with_and_without("figure-7", "multiplexer-parity", 500000));
    recording_free(with_and_without("figure-8", "carry-parity", 100000));
}

static void count_links(const Recording *recording)
{
    for (int task = 0; task < MOST_TASKS; task++) {
        int links = 0;
        int unlinked = 0;
        for (int run = 0; run < RUNS; run++) {
            const int before = links;
            for (int other = 0; other < MOST_TASKS; other++)
                links +=
                    other != task &&
                    fmaxf(recording->curves[run][task][CURVE_RELSS + other][POINTS],
                          recording->curves[run][other][CURVE_RELSS + task][POINTS]) >= LEAST_LINK;
            unlinked += links == before;
        }
        printf("%-13s is linked to %.2f classes on average, and to none in %d runs\n",
               recording->scenario->tasks[task].name, (double)links / RUNS, unlinked);
    }
}

static void zoo_network(void)
{
    Recording *recording =
        record("mXOF",
               load_text("{recipe: classic, parameters: {population: 1000}, data: {shipped: zoo, "
                         "target: type, ignore: [animal], holdout: 0}}"),
               0, 50000);
    Chart chart = chart_of_relss(recording, "reptile");
    save_charts("figure-9", &chart, 1);
    count_links(recording);
    const char *names[MOST_TASKS];
    float weights[MOST_TASKS * MOST_TASKS];
    for (int source = 0; source < MOST_TASKS; source++) {
        names[source] = recording->scenario->tasks[source].name;
        for (int target = 0; target < MOST_TASKS; target++)
            weights[source * MOST_TASKS + target] =
                recording->curves[0][source][CURVE_RELSS + target][POINTS];
    }
    Text svg = {0};
    network_to_svg(&svg, &(Network){MOST_TASKS, names, weights, LEAST_LINK},
                   "RelSS of 0.1 or more at trial 50,000, in the first of 30 runs");
    save_figure("figure-10", &svg);
    recording_free(recording);
}

static void zoo_accuracy(void)
{
    static const char *const sizes[] = {"population=500", "population=1000"};
    for (int i = 0; i < 2 * COUNT_OF(sizes); i++) {
        MxofError error;
        Scenario *scenario = varied("zoo", TRANSFER_RELATEDNESS, LEARNER_XOF, sizes[i % 2]);
        scenario->recipe = i / 2 ? RECIPE_FAST : RECIPE_CLASSIC;
        scenario->readout = READOUT_VOTE;
        json_t *results =
            cross_validate(&(Plan){scenario, FIRST_SEED, RUNS, false, .jobs = workers_available()},
                           10, NULL, &error);
        insist(results != NULL, &error);
        const json_t *accuracy = json_object_get(results, "accuracy");
        printf("%s, %s: %.2f%% (sd %.2f)\n", recipe_names[scenario->recipe], sizes[i % 2],
               100 * json_number_at(accuracy, "mean"), 100 * json_number_at(accuracy, "sd"));
        json_decref(results);
        scenario_free(scenario);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"hierarchical", small_hierarchical},
                 {"hierarchical-18", large_hierarchical},
                 {"unrelated", unrelated},
                 {"zoo-network", zoo_network},
                 {"zoo-accuracy", zoo_accuracy},
                 {"benefit", reproduce_benefit},
                 {"course", reproduce_course},
                 {"aselm", NULL}};
    const char *only = argc > 1 ? argv[1] : "";
    int ran = 0;

    blas_start_program(argv);
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (*only && strcmp(only, parts[i].name) != 0)
            continue;
        const double started = clock_now();
        printf("== %s\n", parts[i].name);
        if (parts[i].run)
            parts[i].run();
        else
            reproduce_aselm(argc > 2 ? argv[2] : "");
        printf("(%.0f s)\n\n", clock_now() - started);
        ran++;
    }
    for (int i = 0; !ran && i < COUNT_OF(parts); i++)
        fprintf(stderr, "%s %s%s", i ? "," : "reproduce: the parts are", parts[i].name,
                i + 1 < COUNT_OF(parts) ? "" : "\n");
    return ran ? 0 : MXOF_BAD_INPUT;
}
