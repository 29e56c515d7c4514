/* Mistakes are counted exactly, and what a task saved goes to those that earned it. */
#include <math.h>

#include "report/experiment/results.h"
#include "support/fixture.h"
#include "support/program.h"

#define LAMP "inputs: [a, b, c, d, e, f, g, h, i, j]\nparts: {lit: a ^ b ^ c ^ d ^ e}\n"

/* The share of a target's mistakes that a source saved, or with NULL that all did. */
static double saved_by(const json_t *rows, const char *source, const char *target)
{
    double saved = 0;
    for (int i = 0; i < json_count(rows); i++) {
        const json_t *row = json_item(rows, i);
        if (strcmp(json_text_at(row, "target"), target) == 0 &&
            (!source || strcmp(json_text_at(row, "source"), source) == 0))
            saved += json_number_at(row, "saved");
    }
    return saved;
}

/* Checks that the arrows add up, in each seed and over all. The caller owns the rows. */
static json_t *help_of(const char *yaml, const char *flags)
{
    char command[200];
    fixture_write("case.yaml", yaml);
    snprintf(command, sizeof command, "compare case.yaml --runs 4 --benefit 0 %s", flags);
    json_t *document = program_json(command);
    const json_t *helped = arm_of(document, 1);
    for (int task = 0; task < results_task_count(helped); task++) {
        const char *name = json_text_at(results_task_settings(helped, task), "name");
        double sums[2] = {0, 0};
        for (int run = 0; run < 4; run++) {
            const double alone =
                results_mistakes(helped, results_task(arm_of(document, 0), run, task));
            const double own = results_mistakes(helped, results_task(helped, run, task));
            const json_t *rows = json_object_get(json_item(results_runs(helped), run), "help");
            assert_near(saved_by(rows, NULL, name), 1 - own / alone, 1e-4);
            sums[0] += alone;
            sums[1] += own;
        }
        assert_near(saved_by(json_object_get(document, "help"), NULL, name), 1 - sums[1] / sums[0],
                    1e-4);
    }
    json_t *rows = json_incref(json_object_get(document, "help"));
    json_decref(document);
    return rows;
}

TEST(mistakes_are_exact_and_a_change_is_judged_afresh)
{
    Score score;
    score_init(&score);
    for (int trial = 1; trial <= 4300; trial++) {
        const bool wrong = trial <= 37 || (trial > 2300 && trial <= 2500) || trial == 4299;
        assert_true(score_record(&score, (Outcome)(OUTCOME_WRONG_0 + 2 * (trial % 2) + !wrong)));
        if (trial == 2300)
            score_note_change(&score);
        assert_int_equal(score.solved_in,
                         trial == 4300 || (trial >= 2000 && trial < 2300) ? 2000 : 0);
    }
    assert_int_equal(score.solved_at, 2000);
    assert_int_equal(score_mistakes(&score), 238);
    assert_int_equal(score.mistakes_before, 37);
    score_free(&score);
}

TEST(a_change_is_counted_from_its_trial_through_rest_and_a_save)
{
    fixture_write("drift.yaml", "trials: 8000\nparameters: {rest: 8}\n"
                                "tasks: [{name: t, formula: D0 & D1, bits: 6}]\n"
                                "events: [{at: 4250, task: t, formula: D2 ^ D3}]");
    json_t *before = program_json("run drift.yaml --trials 4250");
    json_t *soon = program_json("run drift.yaml --trials 4500 --save half.mxof");
    json_t *after = program_json("run --resume half.mxof --trials 8000");
    const json_t *task = results_task(after, 0, 0);
    const json_t *change = json_object_get(task, "since_change");
    const double earlier = json_number_at(results_task(before, 0, 0), "mistakes");
    assert_true(json_number_at(results_task(soon, 0, 0), "mistakes") > earlier + 30);
    assert_near(json_number_at(change, "mistakes"), json_number_at(task, "mistakes") - earlier, 0);
    assert_true(json_number_at(change, "solved_at") >= 2000);
    assert_true(json_number_at(task, "solved_at") <= 4000);
    assert_contains(program_run("compare drift.yaml --vary rest=0,8 --runs 2").out, "solved again");
    json_decref(before);
    json_decref(soon);
    json_decref(after);
}

TEST(what_was_only_passed_on_counts_for_its_finder)
{
    json_t *rows = help_of(LAMP "trials: 14000\nevents: [{at: 11000, retire: finder}]\ntasks:\n"
                                "- {name: finder, formula: lit}\n"
                                "- {name: relay, formula: lit, starts_at: 8000}\n"
                                "- {name: last, formula: lit ^ f, starts_at: 11000}\n"
                                "- {name: stranger, formula: i & j}",
                           "");
    assert_true(saved_by(rows, "finder", "last") > 0.6);
    assert_true(fabs(saved_by(rows, "relay", "last")) < 0.1);
    assert_near(saved_by(rows, "stranger", "last"), 0, 0.01);
    json_decref(rows);
}

TEST(two_sources_of_two_parts_share_the_credit)
{
    json_t *rows = help_of("trials: 10000\ntasks:\n- {name: left, formula: D0 ^ D1 ^ D2 ^ D3}\n"
                           "- {name: right, formula: D4 ^ D5 ^ D6 ^ D7}\n"
                           "- {name: both, formula: left & right, starts_at: 7000}",
                           "--set population=1000");
    assert_true(saved_by(rows, "left", "both") > 0.2 && saved_by(rows, "right", "both") > 0.2);
    json_decref(rows);
}

TEST(arrows_add_up_in_every_mode_and_harm_is_negative)
{
    static const char pair[] = LAMP "trials: 7000\ntasks:\n- {name: old, formula: g ^ h ^ i ^ j}\n"
                                    "- {name: new, formula: 'mux(a ^ b, c ^ d, e ^ f)', "
                                    "starts_at: 3000}";
    static const char *const flags[] = {"--transfer relatedness", "--transfer analogy",
                                        "--until-solved"};
    for (int i = 0; i < COUNT_OF(flags); i++)
        json_decref(help_of(pair, flags[i]));
    json_t *rows = help_of(pair, "--transfer probing --set p_probe=0.8");
    assert_true(saved_by(rows, "old", "new") < -0.2);
    json_decref(rows);
    rows = help_of("trials: 6000\nlearner: xcscfc\ntasks: [{name: small, problem: multiplexer, "
                   "bits: 3}, {name: large, problem: multiplexer, bits: 11}]",
                   "");
    assert_true(saved_by(rows, "small", "large") != 0);
    json_decref(rows);
}

TEST(hints_and_teachers_get_their_credit)
{
    fixture_write("old.yaml", LAMP "trials: 9000\ntasks: [{name: lamp, formula: lit}]");
    assert_int_equal(program_run("run old.yaml --save old.mxof").status, 0);
    json_t *rows = help_of(LAMP "trials: 3000\ntasks:\n- {name: taught, formula: lit & f}\n"
                                "- {name: told, formula: f ^ g ^ h ^ i ^ j, hints: [f^g^h^i^j]}",
                           "--teacher old.mxof");
    assert_true(saved_by(rows, "teacher lamp", "taught") > 0.4);
    assert_true(saved_by(rows, "hint", "told") > 0.4);
    json_decref(rows);
}

TEST(compare_gives_its_verdict_before_its_plots_and_report_repeats_it)
{
    program_run("compare stairs --trials 10000 --runs 2 --benefit 0 --format json > both.json");
    char *table = strdup(program_run("compare stairs --trials 10000 --runs 2 --benefit 0").out);
    assert_contains(table, "nobody: it took nothing");
    assert_true(strstr(table, "Who helped whom") < strstr(table, "verdict") &&
                strstr(table, "verdict") < strstr(table, "Mean accuracy"));
    assert_string_equal(program_run("report both.json").out, table);
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_exact_and_a_change_is_judged_afresh),
        cmocka_unit_test(a_change_is_counted_from_its_trial_through_rest_and_a_save),
        cmocka_unit_test(what_was_only_passed_on_counts_for_its_finder),
        cmocka_unit_test(two_sources_of_two_parts_share_the_credit),
        cmocka_unit_test(arrows_add_up_in_every_mode_and_harm_is_negative),
        cmocka_unit_test(hints_and_teachers_get_their_credit),
        cmocka_unit_test(compare_gives_its_verdict_before_its_plots_and_report_repeats_it),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
