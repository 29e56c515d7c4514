#include "report/experiment/results.h"
#include "support/program.h"

TEST(run_prints_the_json_of_the_contract)
{
    json_t *document = program_json("run hierarchical --trials 7000 --seed 3 --runs 2");
    int format = 0;
    int seed = 0;
    int trials = 0;
    int solved_at = 0;
    int transfers = 0;
    double accuracy = 0;
    double fitness = 0;
    double diagonal = 0;
    const char *cf = "";
    json_t *curve = NULL;
    assert_int_equal(json_unpack(document, "{si s[{si s[{si sF si si so s[{ss sF}]}] s[[F]]}]}",
                                 "format", &format, "runs", "seed", &seed, "tasks", "trials",
                                 &trials, "accuracy", &accuracy, "solved_at", &solved_at,
                                 "transfers_in", &transfers, "curve", &curve, "observed_list", "cf",
                                 &cf, "fitness", &fitness, "relss", &diagonal),
                     0);
    assert_true(format == 1 && seed == 3 && trials == 7000 && solved_at % 1000 == 0 &&
                transfers > 0 && fitness > 0 && diagonal == 1);
    assert_int_equal(json_count(curve), 7);
    assert_near(json_number_value(json_item(curve, 6)), accuracy, 0);
    assert_contains(cf, " ^ ");
    assert_true(json_is_null(json_object_get(results_task(document, 0, 2), "solved_at")));
    assert_near(json_number_at(json_item(results_runs(document), 1), "seed"), 4, 0);
    assert_near(json_number_at(json_object_get(json_object_get(document, "settings"), "parameters"),
                               "beta"),
                0.2, 0);
    json_decref(document);
}

TEST(output_is_the_same_for_any_jobs)
{
    for (int runs = 1; runs <= 3; runs += 2) {
        char *alone = strdup(program_run("run late-joiner --trials 6500 --runs %d --set "
                                         "population=200 --format json --jobs 1",
                                         runs)
                                 .out);
        assert_string_equal(program_run("run late-joiner --trials=6500 --runs %d --set "
                                        "population=200 --format json --jobs 4",
                                        runs)
                                .out,
                            alone);
        assert_contains(alone, "\"population\": 200");
        free(alone);
    }
}

TEST(tables_and_csv_keep_names_as_text)
{
    fixture_write("odd.yaml", "trials: 50000\ntasks: [{name: \"=1+1\\e\", formula: D0 & D1}]");
    const Ran csv = program_run("run odd.yaml --format csv --until-solved --recipe classic");
    assert_string_equal(csv.out, "seed,task,trials,accuracy,balanced_accuracy,solved_at,transfers_"
                                 "in\n1,'=1+1\\x1b,2000,1,1,2000,0\n");
    assert_contains(csv.err, "Took");
    assert_contains(program_run("run odd.yaml --until-solved --runs 2").out, "=1+1\\x1b     2/2");
    assert_contains(program_run("check odd.yaml").out, "25%");
}

TEST(list_names_what_ships_and_prints_its_yaml)
{
    static const char *const names[] = {"hierarchical-18", "carry-parity",  "multiplexer-parity",
                                        "parity-ladder",   "late-joiner",   "lesson-5",
                                        "light",           "high-contrast", "colour-blind"};
    const Ran ran = program_run("list");
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_contains(ran.out, names[i]);
    assert_contains(program_run("list late-joiner >copy.yaml && \"$MXOF\" check copy.yaml").out,
                    "6,000  hierarchical-carry, 12 bits");
    assert_contains(program_run("run --help").out, "--until-solved");
}

TEST(bad_calls_exit_with_2_and_say_why)
{
    fixture_write("bad.yaml", "tasks:\n  - {problem: carry, bits: 5}\n");
    assert_refused("bad.yaml", "bad.yaml:2:28: carry cannot have 5 bits");
    assert_refused("run hierarchicl", "did you mean 'hierarchical'?");
    assert_refused("rn hierarchical", "did you mean 'run'?");
    assert_refused("run", "too few arguments");
    assert_refused("run missing.yaml", "missing.yaml: No such file");
    assert_refused("run hierarchical --sed 3", "did you mean 'seed'?");
    assert_refused("run hierarchical --seed", "--seed needs a value");
    assert_refused("run hierarchical --runs 0", "--runs must be a whole number from 1");
    assert_refused("run hierarchical --set betta=1", "did you mean 'beta'?");
    assert_refused("run hierarchical --pace 3", "does not take --pace");
    assert_refused("hierarchical --theme ligth", "did you mean 'light'?");
    assert_refused("check /dev/zero", "larger than the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_prints_the_json_of_the_contract),
        cmocka_unit_test(output_is_the_same_for_any_jobs),
        cmocka_unit_test(tables_and_csv_keep_names_as_text),
        cmocka_unit_test(list_names_what_ships_and_prints_its_yaml),
        cmocka_unit_test(bad_calls_exit_with_2_and_say_why),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
