/* The shared read-out, and the figures and lists that go with it. */
#include <stdio.h>

#include "report/experiment/metrics.h"
#include "support/program.h"
#include "tables/regression/least_squares.h"

enum { ROWS = 30, WIDTH = 4 };

/* The fit of the last row by the first so many. */
static float refitted(const float *features, const float *targets, const float *weights,
                      double ridge, int rows)
{
    float copy[ROWS * WIDTH];
    double trace = 0;
    for (int i = 0; i < rows * WIDTH; i++) {
        copy[i] = features[i];
        trace += (double)(weights[i / WIDTH] * copy[i] * copy[i]);
    }
    Fit fit = {0};
    assert_true(ridge_by_features(&fit, (Regression){rows, 1, targets, weights, NULL}, copy, WIDTH,
                                  (double[]){ridge * rows / trace, 0}));
    float value = 0;
    for (int f = 0; f < WIDTH; f++)
        value += fit.coefficients[f] * features[(ROWS - 1) * WIDTH + f];
    fit_free(&fit);
    return value;
}

/* The last rows, so many, are one unit. */
static void check_press(int together)
{
    int units[ROWS];
    for (int row = 0; row < ROWS; row++)
        units[row] = min_int(row, ROWS - together);
    Random random = {4};
    float features[ROWS * WIDTH];
    float kernel[ROWS * ROWS] = {0};
    float targets[ROWS];
    float weights[ROWS];
    double traces[2] = {0, 0};
    for (int i = 0; i < ROWS * WIDTH; i++) {
        features[i] = random_unit(&random) - 0.5F;
        targets[i / WIDTH] = features[i] + random_unit(&random);
        weights[i / WIDTH] = (float)(1 + i / WIDTH % 2);
        traces[0] += (double)(features[i] * features[i]);
        traces[1] += (double)(weights[i / WIDTH] * features[i] * features[i]);
    }
    for (int i = 0; i < ROWS * ROWS * WIDTH; i++)
        kernel[i / WIDTH] += features[i / WIDTH / ROWS * WIDTH + i % WIDTH] *
                             features[i / WIDTH % ROWS * WIDTH + i % WIDTH];
    const float expected = refitted(features, targets, weights, 0.5, ROWS - together);
    const Regression regression = {ROWS, 1, targets, weights, together > 1 ? units : NULL};
    Fit fits[2] = {{0}};
    assert_true(
        ridge_by_kernel(&fits[0], regression, kernel, (double[]){0.5 * ROWS / traces[0], 0}));
    assert_true(ridge_by_features(&fits[1], regression, features, WIDTH,
                                  (double[]){0.5 * ROWS / traces[1], 0}));
    for (int i = 0; i < 2; i++) {
        assert_near((double)fits[i].left_out[ROWS - 1], (double)expected, 1e-3);
        fit_free(&fits[i]);
    }
}

TEST(press_by_features_and_by_kernel_equals_leaving_the_row_out)
{
    check_press(1);
    check_press(5);
}

TEST(the_metrics_of_four_rows_are_those_worked_out_by_hand)
{
    json_t *document = json_pack("{s[{}]}", "classes");
    metrics_add(document, &(Forecasts){4, 1, false, (float[]){0.85F, 0.65F, 0.65F, 0.25F},
                                       (int8_t[]){1, 0, 1, 0}, (int[4]){0}});
    assert_near(json_number_at(document, "auc"), 0.875, 1e-5);
    assert_near(json_number_at(document, "average_precision"), (1 + 2.0 / 3) / 2, 1e-5);
    assert_near(json_number_at(document, "f1"), 0.8, 1e-5);
    assert_near(json_number_at(document, "balanced_accuracy"), 0.75, 1e-5);
    assert_near(json_number_at(document, "log_loss"), -log(0.85 * 0.35 * 0.65 * 0.75) / 4, 1e-5);
    assert_near(json_number_at(document, "calibration_error"), (0.15 + 0.3 + 0.25) / 4, 1e-5);
    assert_near(json_number_at(document, "majority_baseline"), 0.5, 1e-5);
    json_decref(document);
}

typedef enum { BY_CHANCE, BY_RANGE, BY_PAIR, BY_STEPS, BY_THREE_LOTS } Labelling;

static const char *label_of(const float *x, Labelling labelling, Random *random)
{
    static const char *const steps[] = {"low", "middle", "high"};
    if (labelling == BY_THREE_LOTS || (labelling == BY_STEPS && random_chance(random, 0.1F)))
        return steps[random_below(random, 3)];
    if (labelling == BY_STEPS)
        return steps[x[0] <= 0.3F ? 0 : x[1] <= 0.5F ? 1 : 2];
    const bool label = labelling == BY_CHANCE  ? random_coin(random)
                       : labelling == BY_RANGE ? x[0] > 0.3F && x[0] <= 0.7F
                                               : (x[1] > 0.5F) != (x[3] > 0.5F);
    return label != random_chance(random, 0.1F) ? "in" : "out";
}

/* Five columns of numbers, and a tenth of the labels flipped. */
static void write_table(const char *path, Labelling labelling)
{
    Random random = {9};
    Text text = {0};
    text_add(&text, "id,a,b,c,d,e,y\n");
    for (int row = 0; row < 600; row++) {
        float x[5];
        text_printf(&text, "r%d,", row);
        for (int i = 0; i < 5; i++)
            text_printf(&text, "%.3f,", (double)(x[i] = random_unit(&random)));
        text_printf(&text, "%s\n", label_of(x, labelling, &random));
    }
    fixture_write(path, text_string(&text));
    text_free(&text);
}

TEST(rules_are_short_and_noise_gets_none)
{
    write_table("range.csv", BY_RANGE);
    write_table("chance.csv", BY_CHANCE);
    json_t *document = program_json("rules range.csv --target y --trials 6000");
    assert_int_equal(json_number_at(json_object_get(document, "held_out"), "tests"), 2);
    assert_true(json_number_at(json_object_get(document, "held_out"), "list_accuracy") > 0.8);
    json_decref(document);
    assert_contains(program_run("rules chance.csv --target y --trials 6000").out, "these 0 tests");
    assert_lacks(program_run("compare chance.csv --target y --trials 3000 --runs 10").out,
                 "helped");
}

TEST(two_columns_that_matter_only_together_are_ranked_first)
{
    write_table("pair.csv", BY_PAIR);
    json_t *document = program_json("rules pair.csv --target y --trials 6000");
    const json_t *columns = json_object_get(document, "columns");
    for (int i = 0; i < json_count(columns); i++) {
        const json_t *column = json_item(columns, i);
        assert_int_equal(strpbrk(json_text_at(column, "name"), "bd") != NULL, i < 2);
        assert_int_equal(
            json_number_at(column, "importance") > 2 * json_number_at(column, "margin"), i < 2);
    }
    assert_int_equal(json_count(columns), 5);
    json_decref(document);
}

TEST(probabilities_on_noisy_labels_are_calibrated)
{
    write_table("range.csv", BY_RANGE);
    json_t *document =
        program_json("cv range.csv --target y --trials 6000 --folds 3 --predictions folds.csv");
    assert_true(json_number_at(document, "calibration_error") < 0.06);
    assert_contains(fixture_read("folds.csv"), "repeat,fold,row,truth,in,out\n1,");
    json_decref(document);
}

TEST(a_saved_read_out_scores_names_and_explains_rows)
{
    write_table("range.csv", BY_RANGE);
    json_t *run =
        program_json("run range.csv --target y --trials 4000 --holdout 0 --save range.mxof");
    json_t *answers = program_json("predict range.mxof range.csv --score --id id --explain");
    assert_near(
        json_number_at(json_object_get(answers, "score"), "accuracy"),
        json_number_at(json_object_get(json_item(json_object_get(run, "runs"), 0), "training"),
                       "accuracy"),
        1e-5);
    const json_t *seventh = json_item(json_object_get(answers, "predictions"), 6);
    assert_string_equal(json_text_at(seventh, "id"), "r6");
    assert_int_equal(json_integer_value(json_item(json_object_get(seventh, "resembles"), 0)), 7);
    assert_contains(
        program_run("predict range.mxof range.csv --probabilities --id 1 --format csv").out,
        "row,id,class,probability,in,out\n1,r0,");
    assert_refused("predict range.mxof range.csv --id name", "no column 'name'");
    json_decref(run);
    json_decref(answers);
}

TEST(a_task_of_few_examples_hides_its_other_rows_from_all)
{
    Scenario *scenario =
        fixture_scenario("data: {shipped: iris, target: species, holdout: 0}\ntasks: [{classes: "
                         "setosa}, {classes: versicolor}, {classes: virginica, examples: 5}]");
    System *system = fixture_system(scenario, 1, 0);
    for (int task = 0; task < 3; task++)
        assert_int_equal(system->tasks[task]->problem.sampler.count, 105);
    system_free(system);
    scenario_free(scenario);
}

TEST(a_run_that_ends_while_it_is_improving_says_so)
{
    static const char *const commands[] = {"run", "cv --folds 2", "rules", "compare --runs 1"};
    for (int i = 0; i < COUNT_OF(commands); i++)
        assert_contains(
            program_run("%s digits --seed 2 --trials 8000 --readout vote", commands[i]).err,
            "still improving at the end; try --trials 80000");
    /* Here the mistakes fall too, but only as the noise is learned by heart. */
    write_table("chance.csv", BY_CHANCE);
    assert_lacks(program_run("run chance.csv --target y --trials 8000").err, "improving");
}

/* Apart, the three classes would take five tests. */
TEST(several_classes_share_one_list_in_which_no_test_is_spent_twice)
{
    write_table("steps.csv", BY_STEPS);
    write_table("lots.csv", BY_THREE_LOTS);
    json_t *document = program_json("rules steps.csv --target y --trials 6000");
    const json_t *held_out = json_object_get(document, "held_out");
    assert_int_equal(json_number_at(held_out, "tests"), 2);
    assert_true(json_number_at(held_out, "list_accuracy") > 0.8);
    json_decref(document);
    const char *csv = program_run("rules steps.csv --target y --trials 6000 --format csv").out;
    const char *first = strstr(csv, ",a <= 0.30");
    assert_true(first && strstr(first, ",b > 0.50"));
    assert_string_equal(strrchr(csv, ','), ",otherwise\n");
    const char *table = program_run("rules lots.csv --target y --trials 6000").out;
    assert_contains(table, "these 0 tests");
    assert_lacks(table, "otherwise");
}

TEST(each_label_has_a_list_whose_rules_all_do_more_good_than_harm)
{
    json_t *document = program_json("rules monks --trials 8000");
    const json_t *tasks = json_object_get(document, "tasks");
    for (int task = 0; task < 3; task++) {
        const json_t *rules = json_object_get(json_item(tasks, task), "rules");
        assert_true(json_count(rules) > 0);
        for (int i = 0; i < json_count(rules); i++)
            assert_true(json_number_at(json_item(rules, i), "precision") > 0.5);
    }
    assert_near(json_number_at(json_item(tasks, 2), "accuracy"), 1, 0);
    json_decref(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(press_by_features_and_by_kernel_equals_leaving_the_row_out),
        cmocka_unit_test(the_metrics_of_four_rows_are_those_worked_out_by_hand),
        cmocka_unit_test(rules_are_short_and_noise_gets_none),
        cmocka_unit_test(two_columns_that_matter_only_together_are_ranked_first),
        cmocka_unit_test(probabilities_on_noisy_labels_are_calibrated),
        cmocka_unit_test(a_saved_read_out_scores_names_and_explains_rows),
        cmocka_unit_test(a_task_of_few_examples_hides_its_other_rows_from_all),
        cmocka_unit_test(a_run_that_ends_while_it_is_improving_says_so),
        cmocka_unit_test(several_classes_share_one_list_in_which_no_test_is_spent_twice),
        cmocka_unit_test(each_label_has_a_list_whose_rules_all_do_more_good_than_harm),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
