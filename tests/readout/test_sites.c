/* One question at many sites: who shares with whom, and the figures for each. */
#include "report/output/json.h"
#include "support/program.h"

enum { SITES = 6, COLUMNS = 6 };

/* Even sites have one rule and odd ones its opposite. The first two are large. */
static void write_sites(const char *path, int small_rows, uint64_t seed)
{
    Random random = {seed};
    Text text = {0};
    text_add(&text, "site,a,b,c,d,e,f,outcome\n");
    for (int site = 0; site < SITES; site++) {
        for (int row = 0; row < (site < 2 ? 200 : small_rows); row++) {
            float sum = random_unit(&random) - 0.5F;
            text_printf(&text, "0%d", site);
            for (int c = 0; c < COLUMNS; c++) {
                const float value = random_unit(&random) - 0.5F;
                sum += value;
                text_printf(&text, ",%.3f", (double)value);
            }
            text_add(&text, (sum > 0) == site % 2 ? ",ill\n" : ",well\n");
        }
    }
    fixture_write(path, text_string(&text));
    text_free(&text);
}

#define SITES_FLAGS " --target outcome --tasks-by site --trials 1000"

TEST(small_sites_gain_and_opposites_are_found)
{
    write_sites("train.csv", 16, 1);
    write_sites("test.csv", 200, 2);
    json_t *results = program_json("run train.csv --test test.csv" SITES_FLAGS);
    const json_t *run = json_item(json_object_get(results, "runs"), 0);
    const json_t *held_out = json_object_get(run, "held_out");
    const json_t *means = json_object_get(held_out, "site_means");
    assert_true(json_number_at(means, "auc") >
                json_number_at(json_object_get(means, "alone"), "auc") + 0.02);
    assert_true(json_number_at(json_object_get(means, "pooled"), "auc") < 0.65);
    const json_t *last = json_item(json_object_get(held_out, "sites"), SITES - 1);
    assert_string_equal(json_text_at(last, "name"), "05");
    assert_near(json_number_at(last, "rows"), 200, 0);
    assert_true(json_number_value(json_item(json_item(json_object_get(run, "agreement"), 0), 1)) <
                -0.8);
    json_decref(results);
}

TEST(a_saved_model_answers_by_site_and_says_when_it_does_not_know_one)
{
    write_sites("train.csv", 30, 3);
    assert_int_equal(program_run("run train.csv --save sites.mxof" SITES_FLAGS).status, 0);
    fixture_write("new.csv", "a,b,c,d,e,f,site\n.4,.4,.4,.4,.4,.4,00\n.4,.4,.4,.4,.4,.4,03\n.4,.4,."
                             "4,.4,.4,.4,elsewhere\n");
    const Ran ran = program_run("predict sites.mxof new.csv --format csv");
    assert_contains(ran.out, "1,00,well,");
    assert_contains(ran.out, "2,03,ill,");
    assert_contains(ran.out, "3,(unknown),");
    assert_contains(ran.err, "1 row of no known site");
    fixture_write("new.csv", "a,b,c,d,e,f\n.4,.4,.4,.4,.4,.4\n");
    assert_contains(program_run("predict sites.mxof new.csv").err, "has no column 'site'");
}

TEST(tiny_and_one_sided_sites_work_and_cv_names_each_rows_site)
{
    write_sites("train.csv", 20, 4);
    Text text = {0};
    text_printf(&text, "%slone,0,0,0,0,0,.1,ill\nkind,.1,0,0,0,0,0,well\nkind,0,.1,0,0,0,0,well\n",
                fixture_read("train.csv"));
    fixture_write("odd.csv", text_string(&text));
    text_free(&text);
    assert_contains(program_run("cv odd.csv --folds 3 --predictions p.csv" SITES_FLAGS).out,
                    "AUC pooled");
    assert_contains(fixture_read("p.csv"), ",lone,ill,");
    assert_int_equal(program_run("run odd.csv --transfer off" SITES_FLAGS).status, 0);
    assert_int_equal(program_run("rules odd.csv" SITES_FLAGS).status, 0);
    assert_refused("run odd.csv --target outcome --tasks-by a",
                   "more values than the limit of 256");
    assert_refused("run odd.csv --target site --tasks-by outcome", "with two classes");
}

TEST(compare_draws_quality_against_the_rows_of_each_site)
{
    write_sites("train.csv", 100, 5);
    json_t *results = program_json("compare train.csv --vary examples=10,60 --runs 1" SITES_FLAGS);
    const json_t *first =
        json_item(json_object_get(json_item(json_object_get(results, "arms"), 0), "runs"), 0);
    assert_near(json_number_at(json_object_get(first, "training"), "rows"), 10 * SITES, 0);
    json_decref(results);
    assert_contains(program_run("compare train.csv --vary examples=10,60 --runs 1" SITES_FLAGS).out,
                    "sharing  alone  pooled");
}

TEST(rules_say_what_holds_everywhere_and_where_a_site_differs)
{
    const char *out = program_run("rules lesson-13-sites --holdout 0.5").out;
    assert_contains(out,
                    "These agree: city, ford, glen, lake.\nThese agree: hill, mill, moor, port.");
    json_t *rules = program_json("rules lesson-13-sites --holdout 0.5");
    const json_t *effects = json_object_get(json_object_get(rules, "sites"), "effects");
    assert_int_equal(json_count(effects), 4);
    for (int i = 0; i < json_count(effects); i++) {
        const json_t *effect = json_item(effects, i);
        const char *test = json_text_at(effect, "if");
        assert_int_equal(json_count(json_object_get(effect, "holds")),
                         strstr(test, "age <=") ? 8 : 4);
        assert_int_equal(json_count(json_object_get(effect, "reversed")),
                         strstr(test, "dose") ? 4 : 0);
    }
    json_decref(rules);
}

static void write_ring(Text *out, int row, Random *random)
{
    const double x = (double)random_unit(random) - 0.5;
    const double y = (double)random_unit(random) - 0.5;
    text_printf(out, "s%d,%.3f,%.3f,%s", row % SITES, x, y, x * x + y * y < 0.12 ? "ill" : "well");
}

TEST(sites_still_learn_a_border_that_is_not_straight)
{
    fixture_table("ring.csv", "site,x,y,outcome\n", 600, 1, write_ring);
    json_t *results = program_json("run ring.csv --holdout 0.7" SITES_FLAGS);
    const json_t *run = json_item(json_object_get(results, "runs"), 0);
    assert_true(json_number_at(json_object_get(json_object_get(run, "held_out"), "site_means"),
                               "auc") > 0.97);
    json_decref(results);
}

static void write_coin(Text *out, int row, Random *random)
{
    const double x = (double)random_unit(random);
    const double y = (double)random_unit(random);
    text_printf(out, "s%d,%.3f,%.3f,%s", row % 2, x, y, random_coin(random) ? "ill" : "well");
}

TEST(sites_with_random_labels_get_probabilities_near_the_base_rate)
{
    double loss = 0;
    for (int seed = 0; seed < 6; seed++) {
        fixture_table("coins.csv", "site,x,y,outcome\n", 40, seed, write_coin);
        json_t *results = program_json("cv coins.csv --folds 4" SITES_FLAGS);
        loss += json_number_at(results, "log_loss") / 6;
        json_decref(results);
    }
    require(loss > 0.6 && loss <= 0.72, "the log loss is %.3f", loss);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_sites_gain_and_opposites_are_found),
        cmocka_unit_test(a_saved_model_answers_by_site_and_says_when_it_does_not_know_one),
        cmocka_unit_test(tiny_and_one_sided_sites_work_and_cv_names_each_rows_site),
        cmocka_unit_test(compare_draws_quality_against_the_rows_of_each_site),
        cmocka_unit_test(rules_say_what_holds_everywhere_and_where_a_site_differs),
        cmocka_unit_test(sites_still_learn_a_border_that_is_not_straight),
        cmocka_unit_test(sites_with_random_labels_get_probabilities_near_the_base_rate),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
