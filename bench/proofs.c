/* In how many runs every answer is proved, where uniform examples would hardly show the border. */
#include <stdio.h>

#include "report/output/json.h"
#include "support/program.h"

enum { FIRST_SEED = 12001, SEEDS = 11 };

static const struct {
    const char *formula;
    int bits;
} cases[] = {{"a + b", 16},  {"a - b", 14},      {"a >= b", 32},
             {"a == b", 32}, {"a == b + 1", 32}, {"a > b + 5", 32}};

static bool all_are_proved(int seed)
{
    char arguments[100];
    snprintf(arguments, sizeof arguments, "rules wide.yaml --seed %d", seed);
    json_t *document = program_json(arguments);
    const json_t *tasks = json_object_get(document, "tasks");
    bool proved = json_count(tasks) > 0;
    for (int task = 0; task < json_count(tasks); task++)
        proved &= json_is_true(
            json_object_get(json_object_get(json_item(tasks, task), "answer"), "proved"));
    json_decref(document);
    return proved;
}

int main(void)
{
    fixture_enter_scratch();
    printf("Runs with every answer proved, seeds from %d\n", FIRST_SEED);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char yaml[200];
        snprintf(
            yaml, sizeof yaml,
            "inputs: [{name: a, bits: %d}, {name: b, bits: %d}]\ntasks: [{name: f, formula: %s}]",
            cases[i].bits, cases[i].bits, cases[i].formula);
        fixture_write("wide.yaml", yaml);
        int proved = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++)
            proved += all_are_proved(seed);
        printf("%-10s on %d bits: %2d of %d\n", cases[i].formula, cases[i].bits, proved, SEEDS);
    }
    return 0;
}
