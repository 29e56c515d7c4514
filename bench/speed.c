/* Trials per CPU second against the naive evaluator, the gain from threads, and how cost grows. */
#include <stdio.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "experiment/run.h"
#include "experiment/statistics.h"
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
            holds = literal_holds(&features->store, rule_literals(rules, slot)[i], bits);
        if (holds)
            list->slots[list->count++] = slot;
    }
    rule_list_pad(list, rules);
}

static void index_nothing(Rules *rules, const Column *values, Column counted)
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

/* The median seconds of a run: of CPU for one thread, else of the clock. `kernels` may be NULL. */
static double seconds_of(const Scenario *scenario, int trials, const Kernels *kernels, int jobs)
{
    double seconds[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        const double started = jobs ? clock_now() : clock_cpu();
        System *system = fixture_system(scenario, FIRST_SEED + i, 0);
        naive_learner = &system->tasks[0]->learner;
        if (kernels)
            system->tasks[0]->learner.kernels = kernels;
        system->workers = workers_new(jobs);
        fixture_advance(system, trials);
        seconds[i] = (jobs ? clock_now() : clock_cpu()) - started;
        workers_free(system->workers);
        mxof_system_free(system);
    }
    sample_sort(seconds, REPEATS);
    return sample_median(seconds, REPEATS);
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
        mxof_system_free(system);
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
           problem, bits, population, trials, trials / seconds_of(scenario, trials, NULL, 0),
           trials / seconds_of(scenario, trials, &portable_kernels, 0),
           trials / seconds_of(scenario, trials, &naive, 0), seconds_to_solve(scenario));
    mxof_scenario_free(scenario);
}

static double cost_of(int bits, int population, int tasks, int trials, int jobs)
{
    Scenario *scenario = copies("hierarchical-majority-on", bits, population, tasks);
    const double seconds = seconds_of(scenario, trials, NULL, jobs);
    mxof_scenario_free(scenario);
    return seconds;
}

static double seconds_of_runs(const Scenario *scenario, int jobs)
{
    MxofError error;
    const double started = clock_now();
    json_decref(plan_run(&(Plan){scenario, FIRST_SEED, 30, false, jobs, NULL, NULL}, &error));
    return clock_now() - started;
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
    mxof_system_free(system);
    printf("hierarchical, all tasks: %.0f trials a second\n",
           3 * scenario->trials / seconds_of(scenario, scenario->trials, NULL, 0));
    printf("two threads on 30 runs: %.2f times\n",
           seconds_of_runs(scenario, 1) / seconds_of_runs(scenario, 2));
    mxof_scenario_free(scenario);
}

int main(void)
{
    measure_hierarchical();
    printf("two threads on the 6 tasks of one run: %.2f times\n",
           cost_of(18, 2000, 6, 50000, 1) / cost_of(18, 2000, 6, 50000, 2));
    measure_kernels("multiplexer", 20, 2000, 50000);
    measure_kernels("hierarchical-multiplexer", 9, 2000, 20000);
    measure_kernels("hierarchical-multiplexer", 18, 20000, 20000);
    const double base = cost_of(18, 2000, 6, 20000, 0);
    printf("the cost of ten times the population %.1f, tasks %.1f, bits %.1f, trials %.1f\n",
           cost_of(18, 20000, 6, 20000, 0) / base, cost_of(18, 2000, 60, 20000, 0) / base,
           cost_of(180, 2000, 6, 20000, 0) / base, cost_of(18, 2000, 6, 200000, 0) / base);
    return 0;
}
