/* The MTL-ASELM paper's Table 2: under our rule for stopping, under OP-ELM's, and with Gaussians.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "recording.h"
#include "report/experiment/network_comparison.h"
#include "report/experiment/significance.h"

enum { FOLDS = 10, SETS = 5 };

/* The user's folder has the last two as scenarios, like those in docs/examples. */
static const struct {
    const char *scenario, *main;
    int rows;
} sets[SETS] = {{"logic-domain", "main", 50},
                {"monks", "monk1", 0},
                {"iris", "setosa", 0},
                {"telugu.yaml", "vowel0", 0},
                {"user-knowledge.yaml", "very low or low", 0}};

static void print_design(const NumericRows *numeric, DesignRules rules)
{
    MxofError error;
    Design *design = design_of_all(numeric, rules, NULL, &error);
    insist(design != NULL, &error);
    Text tasks = {0};
    design_print_inputs(&tasks, design, &design->selected, design->features, design->inputs);
    printf("  keeps %d%s; tasks: %s\n", design->ranking.kept,
           design->given_away ? " (given away)" : "", text_string(&tasks));
    text_free(&tasks);
    free(design);
}

static void measure(const char *path, int set, DesignRules rules, double accuracies[NETWORK_KINDS])
{
    MxofError error;
    Scenario *scenario = load(path);
    const int main = scenario_find_task(scenario, sets[set].main, &error);
    NumericRows numeric;
    insist(main != NO_TASK &&
               numeric_rows_of(&numeric, scenario,
                               (Sampling){main, FIRST_SEED, sets[set].rows, FOLDS}, &error),
           &error);
    const NetworkComparison trial = {&numeric, rules, FOLDS, RUNS, FIRST_SEED, workers_available(),
                                     NULL};
    json_t *entrants = network_comparison_run(&trial, &error);
    insist(entrants != NULL, &error);
    printf("%-20s", sets[set].scenario);
    for (NetworkKind kind = 0; kind < NETWORK_KINDS; kind++) {
        const json_t *accuracy = json_object_get(json_item(entrants, (int)kind), "accuracy");
        accuracies[kind] = json_number_at(accuracy, "mean");
        printf("  %s %.2f (sd %.2f)", network_names[kind], 100 * accuracies[kind],
               100 * json_number_at(accuracy, "sd"));
    }
    print_design(&numeric, trial.rules);
    json_decref(entrants);
    numeric_rows_free(&numeric);
    scenario_free(scenario);
}

static void table_2(const char *folder, DesignRules rules)
{
    double gains[NETWORK_DESIGNED][SETS];
    int count = 0;
    printf("%s neurons, stop rule %s\n", neuron_kind_names[rules.kind],
           stop_rule_names[rules.rule]);
    for (int set = 0; set < SETS; set++) {
        const bool own_copy = file_has_extension(sets[set].scenario, ".yaml");
        if (own_copy && !*folder) {
            printf("%-20s  needs your own copy of the data; see docs/aselm.md\n",
                   sets[set].scenario);
            continue;
        }
        Text path = {0};
        double accuracies[NETWORK_KINDS];
        text_printf(&path, "%s%s%s", own_copy ? folder : "", own_copy ? "/" : "",
                    sets[set].scenario);
        measure(text_string(&path), set, rules, accuracies);
        for (NetworkKind kind = 0; kind < NETWORK_DESIGNED; kind++)
            gains[kind][count] = accuracies[NETWORK_DESIGNED] - accuracies[kind];
        count++;
        text_free(&path);
    }
    for (NetworkKind kind = 0; kind < NETWORK_DESIGNED; kind++) {
        const SignedRanks test = wilcoxon_test(gains[kind], count);
        printf("MTL-ASELM against %s: rank sums %g for, %g against; p = %.3f\n",
               network_names[kind], test.above, test.below, test.p);
    }
}

void reproduce_aselm(const char *folder)
{
    table_2(folder, (DesignRules){MAX_INPUTS, STOP_GAIN, NEURON_TANH});
    table_2(folder, (DesignRules){MAX_INPUTS, STOP_MINIMUM, NEURON_TANH});
    table_2(folder, (DesignRules){MAX_INPUTS, STOP_AUTO, NEURON_GAUSSIAN});
}
