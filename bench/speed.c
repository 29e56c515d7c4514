/* Trials per CPU second against the naive evaluator, the gain from threads, and how cost grows. */
#include <stdio.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "base/statistics.h"
#include "report/experiment/run.h"
#include "support/fixture.h"

enum { FIRST_SEED = 5001, SEEDS = 9, REPEATS = 5 };

static const Learner *naive_learner;

/* Walks every rule's trees for each instance, as a first implementation would. */
static void list_naively(const Rules *rules, int instance, int action, RuleList *list)
{
    const Features *features = &naive_learner->features;
    uint64_t bits[MAX_BITS / WORD_BITS] = {0};
    for (int a = 0; a < features->store.attributes; a++)
        if (bits_get(features->values[a].words, instance))
            bits_set(bits, a);
    list->count = 0;
    for (int slot = 0; slot < rules->count; slot++) {
        bool holds = bits_get(rules->advocates[action], slot);
        for (int i = 0; holds && i < rules->bodies[slot].length; i++)
            holds = literal_holds(&features->store, rule_condition(rules, slot).literals[i], bits);
        if (holds)
            list->slots[list->count++] = slot;
    }
    rule_list_pad(list, rules);
}

static void index_nothing(Rules *rules, const BatchBits *values, BatchBits counted)
{
    (void)rules;
    (void)values;
    (void)counted;
}

static Scenario *copies(const char *problem, int bits, int population, int tasks)
{
    Text yaml = {0};
    text_printf(&yaml, "parameters: {population: %d}\ntasks:\n", population);
    for (int task = 0; task < tasks; task++)
        text_printf(&yaml, "- {problem: %s, bits: %d}\n", problem, bits);
    Scenario *scenario = fixture_scenario(text_string(&yaml));
    text_free(&yaml);
    return scenario;
}

/* With `jobs` it is timed by the clock, and without by the CPU. `kernels` may be NULL. */
typedef struct {
    const Scenario *scenario;
    int trials, jobs;
    int runs; /* 0 for one run whose tasks share the threads */
    const Kernels *kernels;
} Work;

static void run_once(Work work, int seed)
{
    System *system = fixture_system(work.scenario, seed, 0);
    naive_learner = &system->tasks[0]->learner;
    if (work.kernels)
        system->tasks[0]->learner.kernels = work.kernels;
    system->workers = workers_new(work.jobs);
    fixture_advance(system, work.trials);
    workers_free(system->workers);
    system_free(system);
}

static double seconds_of(Work work, int seed)
{
    MxofError error;
    const double started = work.jobs ? clock_now() : clock_cpu();
    if (work.runs)
        json_decref(
            plan_run(&(Plan){work.scenario, seed, work.runs, false, .jobs = work.jobs}, &error));
    else
        run_once(work, seed);
    return (work.jobs ? clock_now() : clock_cpu()) - started;
}

static double trials_a_second(const Scenario *scenario, int trials, const Kernels *kernels)
{
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++)
        seconds[i] = seconds_of((Work){.scenario = scenario, .trials = trials, .kernels = kernels},
                                FIRST_SEED + i);
    sample_sort(seconds, REPEATS);
    return trials / sample_median(seconds, REPEATS);
}

/* A shared machine's speed drifts, so the two are timed back to back, seed by seed. */
static void compare_times(const char *what, Work slower, Work faster)
{
    double ratios[SEEDS];
    for (int i = 0; i < SEEDS; i++)
        ratios[i] = seconds_of(slower, FIRST_SEED + i) / seconds_of(faster, FIRST_SEED + i);
    sample_sort(ratios, SEEDS);
    printf("%s: %.2f times (%.2f to %.2f)\n", what, sample_median(ratios, SEEDS), ratios[0],
           ratios[SEEDS - 1]);
}

static double seconds_to_solve(const Scenario *scenario)
{
    double seconds[SEEDS];
    for (int i = 0; i < SEEDS; i++) {
        const double started = clock_cpu();
        System *system = fixture_system(scenario, FIRST_SEED + i, 0);
        while (!system_all_solved(system))
            fixture_advance(system, SCORE_WINDOW);
        seconds[i] = clock_cpu() - started;
        system_free(system);
    }
    sample_sort(seconds, SEEDS);
    return sample_median(seconds, SEEDS);
}

static void measure_kernels(const char *problem, int bits, int population, int trials)
{
    Kernels naive = portable_kernels;
    naive.index = index_nothing;
    naive.list = list_naively;
    Scenario *scenario = copies(problem, bits, population, 1);
    printf("%s %d, N %d, %d trials: %.0f a second; portable %.0f, naive %.0f; %.3f s to 99%%\n",
           problem, bits, population, trials, trials_a_second(scenario, trials, NULL),
           trials_a_second(scenario, trials, &portable_kernels),
           trials_a_second(scenario, trials, &naive), seconds_to_solve(scenario));
    scenario_free(scenario);
}

static void measure_growth(void)
{
    static const char problem[] = "hierarchical-majority-on";
    Scenario *base = copies(problem, 18, 2000, 6);
    Scenario *larger[] = {copies(problem, 18, 20000, 6), copies(problem, 180, 2000, 6),
                          copies(problem, 18, 2000, 60)};
    static const char *const grown[] = {"ten times the population", "ten times the bits",
                                        "ten times the tasks"};
    const Work small = {.scenario = base, .trials = 20000};
    compare_times("two threads on the 6 tasks of one run",
                  (Work){.scenario = base, .trials = 50000, .jobs = 1},
                  (Work){.scenario = base, .trials = 50000, .jobs = 2});
    compare_times("ten times the trials", (Work){.scenario = base, .trials = 10 * small.trials},
                  small);
    for (int i = 0; i < COUNT_OF(larger); i++)
        compare_times(grown[i], (Work){.scenario = larger[i], .trials = small.trials}, small);
    base->transfer = larger[2]->transfer = TRANSFER_OFF;
    compare_times("ten times the tasks, without transfer",
                  (Work){.scenario = larger[2], .trials = small.trials}, small);
    for (int i = 0; i < COUNT_OF(larger); i++)
        scenario_free(larger[i]);
    scenario_free(base);
}

static void measure_hierarchical(void)
{
    Scenario *scenario = fixture_load("hierarchical");
    System *system = fixture_system(scenario, FIRST_SEED, 0);
    for (int trials = 100000; trials <= 10000000; trials *= 10) {
        struct rusage usage;
        fixture_advance(system, trials - system->trial);
        getrusage(RUSAGE_SELF, &usage);
        printf("hierarchical without a screen, after %d trials: peak memory %.1f MB\n", trials,
               (double)usage.ru_maxrss / 1024);
    }
    system_free(system);
    printf("hierarchical, all tasks: %.0f trials a second\n",
           3 * trials_a_second(scenario, scenario->trials, NULL));
    compare_times("two threads on 30 runs", (Work){.scenario = scenario, .jobs = 1, .runs = 30},
                  (Work){.scenario = scenario, .jobs = 2, .runs = 30});
    scenario_free(scenario);
}

int main(void)
{
    measure_hierarchical();
    measure_kernels("multiplexer", 20, 2000, 50000);
    measure_kernels("hierarchical-multiplexer", 9, 2000, 20000);
    measure_kernels("hierarchical-multiplexer", 18, 20000, 20000);
    measure_growth();
    return 0;
}
