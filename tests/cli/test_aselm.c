/* mxof aselm, and its page of the screen. */
#include "report/experiment/results.h"
#include "support/tty.h"

static void assert_member(const json_t *document, const char *key, const char *expected)
{
    json_t *value = json_loads(expected, JSON_DECODE_ANY, NULL);
    require(json_equal(json_object_get(document, key), value), "%s is not %s", key, expected);
    json_decref(value);
}

TEST(the_logic_domain_gives_the_papers_network)
{
    json_t *design = program_json("aselm logic-domain --main main --svg n.svg --dot n.dot");
    assert_member(design, "pool", "1023");
    assert_member(design, "neurons", "[194, 768]");
    assert_member(design, "selected_tasks", "[\"sec2\"]");
    assert_member(design, "selected_features", "[\"x1\", \"x2\", \"x3\", \"x4\"]");
    json_decref(design);
    assert_contains(fixture_read("n.svg"), ">sec2<");
    assert_contains(fixture_read("n.dot"), "label=\"sec2\"];\n  h0 -> t1;\n}");
}

TEST(the_design_depends_on_the_data_alone)
{
    json_t *first = program_json("aselm iris --main virginica");
    json_t *second = program_json("aselm iris --main virginica --seed 9 --jobs 1");
    assert_true(json_equal(json_object_get(first, "ranking"), json_object_get(second, "ranking")));
    assert_member(first, "given_away", "true");
    assert_member(first, "pool", "15");
    assert_member(first, "selected_tasks", "[\"setosa\", \"versicolor\"]");
    json_decref(first);
    json_decref(second);
}

TEST(boolean_tasks_are_sampled_on_one_sensor)
{
    fixture_write("bits.yaml",
                  "tasks: [{name: m, formula: D0 | D2}, {name: far, formula: D3 & D4}]");
    const Ran ran = program_run("aselm bits.yaml --main m --ascii");
    assert_contains(ran.out, "Features: D0, D2\nSecondary tasks: none\n");
    assert_contains(ran.out, "D0 ---*----*\nD2 ---*----|----*\n");
}

TEST(folds_compare_the_networks_alike_for_any_jobs)
{
    json_t *first =
        program_json("aselm iris --main setosa --folds 2 --runs 1 --ignore 1,2 --jobs 1");
    json_t *second =
        program_json("aselm iris --main setosa --folds 2 --runs 1 --ignore 1,2 --jobs 3");
    const json_t *networks = json_object_get(json_object_get(first, "comparison"), "networks");
    assert_true(json_equal(first, second));
    assert_int_equal(json_count(networks), 5);
    for (int i = 0; i < json_count(networks); i++)
        assert_true(json_number_at(json_object_get(json_item(networks, i), "accuracy"), "mean") >
                    0.95);
    json_decref(first);
    json_decref(second);
}

TEST(degenerate_data_gives_a_result_or_a_reason)
{
    fixture_write("flat.csv", "same,a,copy,huge,y\n1,0,0,1e308,n\n1,0,0,?,n\n1,1,1,-1e308,y\n1,1,1,"
                              "0,y\n1,0,0,1e308,n\n1,1,1,5,y\n");
    const Ran ran = program_run("aselm flat.csv --target y --stop minimum --format csv");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "0.0000,yes,copy\n");
    assert_lacks(ran.out, "nan");
    fixture_write("blank.csv", "a,y\n0,n\n0,y\n1,n\n1,y\n");
    assert_refused("aselm blank.csv --target y --holdout 0", "does not take --holdout");
    assert_refused("aselm blank.csv --target y --data holdout=0", "no neuron of the pool");
    fixture_write("never.yaml", "tasks: [{name: m, formula: D0 & !D0}]");
    assert_refused("aselm never.yaml", "both classes");
    assert_refused("aselm zoo --main bird",
                   "4,194,303 neurons, which on 101 samples would need 3,590 MB");
    assert_refused("aselm zoo --main brid", "did you mean 'bird'");
    assert_refused("aselm zoo", "say which task");
    assert_contains(program_run("aselm zoo --main bird --connections 2").out,
                    "Features: feathers\n");
}

TEST(the_screen_goes_from_the_pool_to_the_agreement)
{
    fixture_write("three.yaml", "{trials: 500, pace: 0, tasks: [{name: m, formula: (D0 | D1) & "
                                "D2}, {name: near, formula: D0 | D1}, {name: far, formula: D3}]}");
    Tty tty = tty_start(80, 24, "NO_COLOR=1", "three.yaml --ascii");
    tty_expect(&tty, "finished");
    tty_do(&tty, "a", "63 in all");
    tty_do(&tty, "j", "Pick 2 of");
    tty_do(&tty, "l", "PRESS  change reads");
    tty_do(&tty, "l", "Of 63 neurons");
    tty_do(&tty, "l", "Selected: near.");
    tty_do(&tty, "l", "MTL-ASELM (");
    tty_do(&tty, "l", "that ASELM selects");
    tty_do(&tty, "\t", "main task: near");
    tty_do(&tty, "fhhhhh", "Gaussians of various centres");
    assert_lacks(text_string(&tty.output), "??");
    tty_quit(&tty);
}

TEST(the_default_goes_on_where_few_neurons_explain_too_little)
{
    assert_contains(program_run("aselm monks --main monk1 --stop gain").out, "1 is kept");
    assert_contains(program_run("aselm monks --main monk1").out, "13 are kept");
}

/* One Gaussian encloses a disc, which takes at least three tanh neurons. */
TEST(gaussian_neurons_find_a_disc_and_leave_an_idle_column_out)
{
    Text rows = {0};
    Random random = {7};
    text_add(&rows, "x,y,idle,inside\n");
    for (int row = 0; row < 300; row++) {
        const double x = random_fine_unit(&random);
        const double y = random_fine_unit(&random);
        text_printf(&rows, "%.3f,%.3f,%.3f,%d\n", x, y, random_fine_unit(&random),
                    hypot(x - 0.5, y - 0.5) < 0.35);
    }
    fixture_write("disc.csv", text_string(&rows));
    text_free(&rows);
    json_t *design = program_json(
        "aselm disc.csv --target inside --neurons gaussian --stop gain --folds 3 --runs 1");
    const json_t *first = json_item(json_object_get(design, "ranking"), 0);
    const json_t *designed =
        json_item(json_object_get(json_object_get(design, "comparison"), "networks"), 2);
    assert_member(design, "neuron_kind", "\"gaussian\"");
    assert_member(design, "selected_features", "[\"x\", \"y\"]");
    assert_in_range(json_number_at(first, "centre"), 1, 300);
    assert_true(json_number_at(json_object_get(designed, "accuracy"), "mean") > 0.95);
    assert_true(json_number_at(designed, "neurons") < 3);
    json_decref(design);
    assert_refused("aselm disc.csv --target inside --neurons gausian", "did you mean 'gaussian'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_logic_domain_gives_the_papers_network),
        cmocka_unit_test(the_design_depends_on_the_data_alone),
        cmocka_unit_test(boolean_tasks_are_sampled_on_one_sensor),
        cmocka_unit_test(folds_compare_the_networks_alike_for_any_jobs),
        cmocka_unit_test(degenerate_data_gives_a_result_or_a_reason),
        cmocka_unit_test(the_screen_goes_from_the_pool_to_the_agreement),
        cmocka_unit_test(the_default_goes_on_where_few_neurons_explain_too_little),
        cmocka_unit_test(gaussian_neurons_find_a_disc_and_leave_an_idle_column_out),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
