/* What is said about sites is true: nothing is found in noise, and nothing is read backwards. */
#include "report/experiment/metrics.h"
#include "support/program.h"

#define SITES " --target y --tasks-by site --trials 500"
#define HEADER "site,u,v,y\n"

static int sites;
static double slope; /* of the log-odds on u */

static void write_row(Text *out, int row, Random *random)
{
    const double u = 4 * (double)random_unit(random) - 2;
    const double v = (double)random_unit(random);
    const bool lost = (double)random_unit(random) * (1 + exp(-slope * u)) < 1;
    text_printf(out, "w%d,%.4f,%.4f,%s", row % sites, u, v, lost ? "lost" : "won");
}

static void write_study(int site_count, int rows, double effect, int seed)
{
    sites = site_count;
    slope = effect;
    fixture_table("t.csv", HEADER, sites * rows, seed, write_row);
}

static void add_rows(const char *rows)
{
    Text text = {0};
    text_printf(&text, "%s%s", fixture_read("t.csv"), rows);
    fixture_write("t.csv", text_string(&text));
    text_free(&text);
}

static const json_t *part_of(const json_t *results, const char *key)
{
    return json_object_get(json_object_get(results, "held_out"), key);
}

TEST(an_auc_is_of_pairs_within_a_fold)
{
    /* The second fold's model says more for every row. Of five pairs, one is wrong and one tied. */
    float chances[] = {0.3F, 0.2F, 0.1F, 0.7F, 0.8F, 0.7F, 0.6F};
    int8_t labels[] = {1, 0, 0, 1, 0, 0, 0};
    int folds[] = {1, 1, 1, 2, 2, 2, 2};
    assert_near(metrics_rank(&(Forecasts){7, 1, false, chances, labels, folds}, 0).auc, 0.7, 1e-12);
    int each_alone[] = {1, 2, 3, 4, 5, 6, 7};
    assert_true(isnan(metrics_rank(&(Forecasts){7, 1, false, chances, labels, each_alone}, 0).auc));
}

TEST(random_labels_give_an_even_auc_and_no_gain)
{
    enum { FILES = 6 };
    double alone = 0;
    int gains = 0;
    for (int seed = 0; seed < FILES; seed++) {
        write_study(8, 17, 0, seed);
        json_t *results = program_json("cv t.csv --folds 5" SITES);
        const json_t *baseline = json_object_get(part_of(results, "site_means"), "alone");
        const json_t *gain = json_object_get(json_object_get(baseline, "gain"), "auc");
        alone += json_number_at(baseline, "auc") / FILES;
        assert_int_equal(json_count(gain), 2);
        gains += json_number_value(json_item(gain, 0)) > 0;
        json_decref(results);
    }
    assert_near(alone, 0.5, 0.06);
    assert_true(gains <= 1);
}

TEST(identical_sites_are_not_told_apart)
{
    for (int seed = 0; seed < 3; seed++) {
        write_study(16, 25, 0.7, seed);
        const char *out = program_run("rules t.csv" SITES).out;
        assert_contains(out, "no evidence that the sites differ");
        assert_contains(out, "everywhere");
        assert_lacks(out, "no rule helps");
        assert_lacks(out, "faint");
    }
}

static void write_rebel(Text *out, int row, Random *random)
{
    slope = row % sites == 3 ? -2 : 2;
    write_row(out, row, random);
}

TEST(one_site_that_does_differ_is_named)
{
    sites = 8;
    fixture_table("t.csv", HEADER, 8 * 50, 1, write_rebel);
    const char *out = program_run("rules t.csv" SITES).out;
    assert_contains(out, "Unlike the rest: w3.");
    assert_contains(out, "at most sites; reversed at w3\n");
}

TEST(the_class_of_every_probability_is_named_and_can_be_chosen)
{
    write_study(3, 60, 2, 1);
    assert_contains(program_run("check t.csv" SITES).out, "site  won  lost");
    const char *out = program_run("rules t.csv" SITES).out;
    assert_contains(out, "odds of won, against otherwise  where\nu <= ");
    assert_int_equal(program_run("run t.csv --save m.mxof --data positive=Lost" SITES).status, 0);
    assert_contains(program_run("rules m.mxof").out,
                    "odds of lost, against otherwise  where\nu > ");
    assert_contains(program_run("rules m.mxof --format json").out, "\"positive\": \"lost\"");
    assert_contains(program_run("run --resume m.mxof").out, "the probability of 'lost'");
    json_t *results = program_json("cv t.csv --folds 2 --predictions p.csv" SITES);
    assert_string_equal(
        json_text_at(json_object_get(json_object_get(results, "settings"), "data"), "positive"),
        "won");
    json_decref(results);
    assert_contains(fixture_read("p.csv"), "probability,positive\n");
    assert_contains(fixture_read("p.csv"), ",won\n");
    assert_refused("check t.csv --data positive=lots" SITES, "did you mean 'lost'");
    assert_refused("check t.csv --target y --data positive=lost", "--tasks-by");
}

TEST(a_site_that_is_left_out_gets_what_predict_would_give_it)
{
    write_study(3, 60, 2, 2);
    const Ran ran = program_run(
        "cv t.csv --group site --folds 3 --predictions out.csv" SITES " >/dev/null && grep -v ^w0 "
        "t.csv >rest.csv && \"$MXOF\" run rest.csv --holdout 0 --save rest.mxof" SITES
        " >/dev/null "
        "&& \"$MXOF\" predict rest.mxof t.csv --probabilities --format csv | paste -d, - out.csv | "
        "awk -F, '$10 == \"w0\" {n++; d += ($6 - $12) ^ 2} END {print n, d / n < 0.001}'");
    assert_string_equal(ran.out, "60 1\n");
    json_t *apart = program_json("cv t.csv --group site --folds 3 --transfer off" SITES);
    assert_true(json_number_at(apart, "auc") > 0.8);
    json_decref(apart);
}

TEST(a_site_of_one_row_costs_little_and_its_notice_is_true)
{
    write_study(3, 40, 2, 3);
    add_rows("tiny,-1.5,0.5,won\nglum,1,0.5,lost\nglum,1.2,0.4,lost\n");
    json_t *results = program_json("cv t.csv --folds 3" SITES);
    assert_true(json_number_at(part_of(results, "site_means"), "log_loss") < 0.6);
    json_decref(results);
    const char *notices = program_run("check t.csv" SITES).err;
    assert_contains(notices, "the site 'glum' has training rows of only one class");
    assert_lacks(notices, "no training rows");
}

TEST(the_column_of_sites_gets_the_notices_of_any_other)
{
    write_study(2, 20, 1, 4);
    add_rows("W1,1,0.5,won\nNA,0.3,0.1,won\nNA,0.2,0.7,lost\n");
    const Ran ran = program_run("check t.csv" SITES);
    assert_contains(ran.out, "1  site    site ");
    assert_contains(ran.err, "'W1' is read as 'w1' in 'site'");
    assert_contains(ran.err, "'NA' is read as missing in 2 rows of 'site'");
    assert_contains(ran.err, "2 rows have no site");
    assert_contains(program_run("check t.csv --data missing=? " SITES).out, "\nNA ");
    fixture_write("t.csv", HEADER "EU,1,2,won\nEU,2,1,lost\nNA,3,1,won\nNA,4,2,lost\n");
    assert_refused("check t.csv" SITES, "'NA' is read as missing");
}

static void write_copy(Text *out, int row, Random *random)
{
    *random = random_stream(row / 6, "", "record");
    text_printf(out, "w%d,", row % 6);
    for (int i = 0; i < 5; i++)
        text_printf(out, "%.4f,", (double)random_unit(random));
    text_add(out, random_coin(random) ? "won" : "lost");
}

TEST(records_that_all_sites_have_are_not_believed_six_times)
{
    fixture_table("t.csv", "site,a,b,c,d,e,y\n", 6 * 80, 1, write_copy);
    json_t *results = program_json("cv t.csv --folds 4" SITES);
    assert_near(json_number_at(results, "log_loss"), 0.7, 0.04);
    const json_t *alone = json_object_get(part_of(results, "site_means"), "alone");
    assert_true(json_is_null(json_object_get(json_object_get(alone, "gain"), "auc")));
    json_decref(results);
}

static void write_parity(Text *out, int row, Random *random)
{
    bool odd = false;
    text_printf(out, "w%d,", row % 2);
    for (int i = 0; i < 14; i++) {
        const bool bit = random_coin(random);
        odd ^= bit && i < 3;
        text_printf(out, "%d,", bit);
    }
    text_add(out, odd ? "won" : "lost");
}

TEST(cv_breeds_rules_only_for_sites_that_need_them)
{
    write_study(4, 40, 2, 5);
    json_t *results = program_json("cv t.csv --folds 2" SITES);
    assert_true(json_is_null(json_object_get(results, "rules_alone")));
    assert_near(json_number_at(results, "without_rules"),
                json_number_at(json_object_get(results, "accuracy"), "mean"), 0);
    json_decref(results);
    fixture_table("t.csv", "site,a,b,c,d,e,f,g,h,i,j,k,l,m,n,y\n", 800, 1, write_parity);
    results = program_json("cv t.csv --folds 2 --target y --tasks-by site");
    assert_true(json_number_at(results, "rules_alone") > 0.95);
    assert_true(json_number_at(json_object_get(results, "accuracy"), "mean") > 0.95);
    json_decref(results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_auc_is_of_pairs_within_a_fold),
        cmocka_unit_test(random_labels_give_an_even_auc_and_no_gain),
        cmocka_unit_test(identical_sites_are_not_told_apart),
        cmocka_unit_test(one_site_that_does_differ_is_named),
        cmocka_unit_test(the_class_of_every_probability_is_named_and_can_be_chosen),
        cmocka_unit_test(a_site_that_is_left_out_gets_what_predict_would_give_it),
        cmocka_unit_test(a_site_of_one_row_costs_little_and_its_notice_is_true),
        cmocka_unit_test(the_column_of_sites_gets_the_notices_of_any_other),
        cmocka_unit_test(records_that_all_sites_have_are_not_believed_six_times),
        cmocka_unit_test(cv_breeds_rules_only_for_sites_that_need_them),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
