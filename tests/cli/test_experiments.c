/* compare, report and --keep, through the real program. */
#include "report/experiment/comparison.h"
#include "report/experiment/significance.h"
#include "support/program.h"

#define PAIR "pair.yaml --quiet --format json"

static void write_pair(void)
{
    fixture_write("pair.yaml",
                  "{trials: 2000, parameters: {population: 100}, tasks: [{problem: even-parity, "
                  "bits: 3}, {name: '=<b>', problem: multiplexer, bits: 6}]}");
}

static void assert_shell(const char *arguments)
{
    const Ran ran = program_run("%s", arguments);
    require(ran.status == 0, "%s\n%s%s", arguments, ran.out, ran.err);
}

TEST(report_gives_what_one_process_would)
{
    write_pair();
    assert_shell("run " PAIR " --runs 5 >whole.json");
    assert_shell("run " PAIR " --runs 2 >a.json");
    assert_shell("run " PAIR " --runs 3 --seed 3 >b.json");
    assert_shell("report b.json a.json --format json | cmp - whole.json");
    assert_shell("run pair.yaml --runs 5 >table.txt; cat b.json a.json >both.json; \"$MXOF\" "
                 "report both.json | cmp - table.txt");
    assert_shell("compare " PAIR " --runs 6 >compared.json");
    assert_shell("compare " PAIR " --runs 1 >c.json");
    assert_shell("compare " PAIR " --runs 5 --seed 2 --jobs 1 >d.json");
    assert_shell("report d.json c.json --format json | cmp - compared.json");

    assert_refused("report a.json whole.json", "seed 1 would count twice");
    assert_refused("report a.json c.json", "one is from run");
    assert_shell("run " PAIR " --seed 9 --set beta=0.3 >other.json; head -c 900 a.json >cut.json; "
                 "sed 's/\"curve\"/\"c\"/' a.json >odd.json; sed 's/\"format\": "
                 "1/\"format\": 2/' a.json >new.json; : >empty.json");
    assert_refused("report a.json other.json", "differ in settings.parameters.beta");
    assert_refused("report cut.json", "expected the results of --format json");
    assert_refused("report odd.json", "damaged");
    assert_refused("report new.json", "need a newer mxof");
    assert_refused("report empty.json", "the file is empty");
    assert_shell("--version; sed 's/\"xof\"/\"xfo\"/' a.json >misspelt.json");
    assert_refused("report misspelt.json", "damaged");
}

TEST(gnu_parallel_gives_the_same_as_one_process)
{
    write_pair();
    assert_shell("compare " PAIR
                 " --runs 4 >one.json && seq 1 4 | HOME=. parallel \"'$MXOF' compare " PAIR
                 " --seed {} --runs 1 --jobs 1 >seed-{}.json\" && \"$MXOF\" report seed-*.json "
                 "--format json | cmp - one.json");
}

TEST(a_kept_experiment_goes_on_after_a_crash)
{
    write_pair();
    assert_shell("compare " PAIR " --runs 4 >fresh.json");
    assert_shell("compare " PAIR
                 " --runs 2 --keep log.jsonl >/dev/null; head -c -100 log.jsonl >torn.jsonl");
    assert_contains(
        program_run("compare pair.yaml --format json --runs 4 --keep torn.jsonl >again.json").err,
        "3 of the 3 runs");
    assert_contains(program_run("compare pair.yaml --runs 4 --keep torn.jsonl").err,
                    "8 of the 8 runs");
    assert_shell("--version; cmp fresh.json again.json && cp pair.yaml before.yaml");
    assert_refused("report torn.jsonl", "give that command again");
    assert_refused("run pair.yaml --keep pair.yaml", "is an input");
    assert_refused("run pair.yaml --keep fresh.json", "was not written by --keep");
    assert_shell("--version; cmp fresh.json again.json && cmp pair.yaml before.yaml");
}

static const json_t *row_of(const json_t *document, int index)
{
    return json_item(json_object_get(document, "comparison"), index);
}

TEST(unsolved_runs_count_against_a_setting)
{
    fixture_write("one.yaml", "{trials: 4000, tasks: [{problem: multiplexer, bits: 6}]}");
    json_t *document =
        program_json("compare one.yaml --runs 8 --until-solved --vary population=10,300");
    assert_near(json_number_at(row_of(document, 0), "solved"), 0, 0);
    assert_true(json_is_null(json_object_get(row_of(document, 0), "median")));
    assert_near(json_number_at(row_of(document, 1), "solved"), 8, 0);
    assert_near(json_number_at(row_of(document, 1), "p"), 2.0 / 256, 1e-7);
    assert_true(json_number_at(row_of(document, 1), "area") >
                json_number_at(row_of(document, 0), "area"));
    assert_string_equal(json_text_at(row_of(document, 1), "verdict"), "helped");
    json_decref(document);
    assert_contains(
        program_run("compare one.yaml --runs 8 --until-solved --vary population=300,10").out,
        "hurt");
    assert_contains(
        program_run("compare one.yaml --runs 3 --until-solved --vary learner=xof,xcs").out,
        "at least 6 seeds");
    assert_refused("compare one.yaml", "transfer needs two tasks");
    assert_refused("compare one.yaml --vary populaton=1,2", "did you mean 'population'");
    assert_refused("compare one.yaml --vary beta=0.1,0.10", "given twice");
    assert_refused("compare one.yaml --vary beta=0.1,nu=2", "one key at a time");
    assert_refused("compare hierarchical --learner xcs", "transfer needs two tasks");
    assert_refused("compare hierarchical --transfer off", "cannot be off");
    assert_refused("compare one.yaml --learner xcs --vary learner=xof,xcs", "contradict");
    assert_refused("compare one.yaml --learner xsc", "did you mean 'xcs'");
}

TEST(too_few_seeds_are_told_from_no_evidence)
{
    fixture_write("two.yaml", "{trials: 4000, tasks: [{name: a, problem: multiplexer, bits: 6}, "
                              "{name: b, problem: carry, bits: 6}]}");
    json_t *document = program_json("compare two.yaml --runs 6 --vary population=10,400");
    assert_near(json_number_at(row_of(document, 1), "p"), 2.0 / 64, 1e-7);
    assert_string_equal(json_text_at(row_of(document, 1), "verdict"), "too few seeds to tell");
    assert_near(json_number_at(document, "seeds_needed"), 7, 0);

    /* Once b fares alike in both arms, a stands alone, and six seeds do. */
    for (int run = 0; run < 6; run++)
        json_object_update(results_task(arm_of(document, 1), run, 1),
                           results_task(arm_of(document, 0), run, 1));
    comparison_analyse(document);
    assert_string_equal(json_text_at(row_of(document, 1), "verdict"), "helped");
    assert_string_equal(json_text_at(row_of(document, 3), "verdict"), "no evidence");
    assert_null(json_object_get(document, "seeds_needed"));
    json_decref(document);
}

/* Gives the first task these gains in held-out accuracy over 0.8, and returns its p. */
static double p_of_gains(json_t *document, const double *gains)
{
    for (int i = 0; i < 2 * 6; i++) {
        const json_t *run = json_item(results_runs(arm_of(document, i % 2)), i / 2);
        json_object_set_new(
            json_item(json_object_get(json_object_get(run, "held_out"), "classes"), 0), "accuracy",
            json_real(0.8 + i % 2 * gains[i / 2]));
    }
    comparison_analyse(document);
    return json_number_at(row_of(document, 1), "p");
}

TEST(seeds_that_share_rows_are_not_taken_for_independent)
{
    /* A mean of 0.04, on 30 rows held out from 120. */
    static const double gains[] = {0.02, 0.02, 0.02, 0.02, 0.08, 0.08};
    json_t *document =
        program_json("compare iris --runs 6 --trials 300 --vary readout=vote,shared");
    const double variance = (4 * 0.02 * 0.02 + 2 * 0.04 * 0.04) / 5;
    assert_near(p_of_gains(document, gains), student_p(0.04 / sqrt(variance * (1 / 6.0 + 0.25)), 5),
                1e-5);
    assert_string_equal(json_text_at(row_of(document, 1), "verdict"), "no evidence");

    /* With a test file, one row more right in every seed is still only one row. */
    json_object_del(json_object_get(arm_of(document, 1), "settings"), "resplit");
    const double row = 1 / 30.0;
    assert_true(p_of_gains(document, (double[]){row, row, row, row, row, row}) > 0.5);
    json_decref(document);
}

TEST(curves_are_exported_as_text_and_replace_nothing)
{
    write_pair();
    assert_contains(program_run("compare pair.yaml --runs 2 --svg c.svg --curves c.csv").out,
                    "* off  o auto");
    assert_contains(fixture_read("c.svg"), "=&#60;b&#62;");
    assert_contains(fixture_read("c.csv"), "\n'=<b>,auto,2000,");
    assert_refused("compare pair.yaml --svg c.svg", "add --force");
    assert_shell("run pair.yaml --svg c.svg --force");
    assert_lacks(fixture_read("c.svg"), "relatedness");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(report_gives_what_one_process_would),
        cmocka_unit_test(gnu_parallel_gives_the_same_as_one_process),
        cmocka_unit_test(a_kept_experiment_goes_on_after_a_crash),
        cmocka_unit_test(unsolved_runs_count_against_a_setting),
        cmocka_unit_test(too_few_seeds_are_told_from_no_evidence),
        cmocka_unit_test(seeds_that_share_rows_are_not_taken_for_independent),
        cmocka_unit_test(curves_are_exported_as_text_and_replace_nothing),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
