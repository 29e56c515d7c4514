/* No figure flatters: nothing leaks across a split, alone means alone, and noise is not believed.
 */
#include <stdio.h>

#include "report/output/json.h"
#include "support/program.h"

static void write_noise(Text *out, int row, Random *random)
{
    (void)row;
    for (int i = 0; i < 4; i++)
        text_printf(out, "%.3f,", (double)random_unit(random));
    text_add(out, random_coin(random) ? "on" : "off");
}

static void write_noisy_bits(Text *out, int row, Random *random)
{
    (void)row;
    for (int i = 0; i < 12; i++)
        text_printf(out, "%d,", random_coin(random));
    text_add(out, random_coin(random) ? "on" : "off");
}

/* The figure at a path such as "accuracy.mean". */
static double figure(const char *arguments, const char *path)
{
    json_t *document = program_json(arguments);
    const json_t *at = document;
    char key[64];
    for (size_t length; *path; path += length + (path[length] == '.')) {
        snprintf(key, sizeof key, "%.*s", (int)(length = strcspn(path, ".")), path);
        at = json_is_array(at) ? json_item(at, key[0] - '0') : json_object_get(at, key);
    }
    require(json_is_number(at), "mxof %s has no such figure", arguments);
    const double value = json_number_value(at);
    json_decref(document);
    return value;
}

TEST(copies_stay_on_one_side_of_every_split)
{
    for (int bits = 0; bits < 2; bits++) {
        fixture_table("a.csv", bits ? "a,b,c,d,e,f,g,h,i,j,k,l,y\n" : "a,b,c,d,y\n", 150, 1,
                      bits ? write_noisy_bits : write_noise);
        const Ran ran = program_run("--version; cp a.csv b.csv; tail -n +2 a.csv | cat a.csv - "
                                    ">twice.csv; \"$MXOF\" check twice.csv --target y");
        assert_contains(ran.err, "copies stay on one side");
        fixture_write("two.yaml", "data: {file: a.csv, target: y}\ntasks: [{name: a, classes: "
                                  "['on']}, {name: b, file: b.csv, classes: ['on']}]");
        assert_near(figure("cv twice.csv --target y --folds 3 --trials 4000", "accuracy.mean"), 0.5,
                    0.11);
        assert_near(figure("cv twice.csv --target y --folds 3 --trials 4000", "log_loss"), 0.7,
                    0.03);
        assert_near(figure("cv two.yaml --folds 3 --trials 4000", "accuracy.mean"), 0.5, 0.11);
    }
    fixture_table("a.csv", "a,b,c,d,y\n", 100, 1, write_noise);
    fixture_table("more.csv", "a,b,c,d,y\n", 130, 1, write_noise);
    assert_near(
        figure("run a.csv --target y --test more.csv --trials 1000", "runs.0.held_out.rows"), 30,
        0);
}

static const char *id_prefix;

/* Four visits each, which differ a little and have one random label. */
static void write_visit(Text *out, int row, Random *random)
{
    Random own = random_stream(row / 4, "", "subject");
    text_printf(out, "%s%d,", id_prefix, 1000 + row / 4 * 7);
    for (int i = 0; i < 4; i++)
        text_printf(out, "%.4f,", (double)(random_unit(&own) + random_unit(random) / 100));
    text_add(out, random_coin(&own) ? "on" : "off");
}

TEST(the_rows_of_an_id_that_repeats_stay_together)
{
    static const char *const cases[][3] = {{"K", "animal_id,a,b,c,d,y\n", ""},
                                           {"", "Subject No,a,b,c,d,y\n", " --ignore 1"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char command[100];
        id_prefix = cases[i][0];
        fixture_table("v.csv", cases[i][1], 400, 1, write_visit);
        assert_contains(program_run("check v.csv --target y").err, "an id that repeats");
        snprintf(command, sizeof command, "cv v.csv --target y --folds 3 --trials 3000%s",
                 cases[i][2]);
        assert_near(figure(command, "accuracy.mean"), 0.5, 0.13);
        assert_near(figure(command, "log_loss"), 0.7, 0.05);
    }
    assert_lacks(program_run("check v.csv --target y --data categories=1").err, "an id");
}

static void write_hidden_parity(Text *out, int row, Random *random)
{
    (void)row;
    bool odd = false;
    for (int i = 0; i < 16; i++) {
        const bool bit = random_coin(random);
        odd ^= bit && i < 5;
        text_printf(out, "%d,", bit);
    }
    text_add(out, odd ? "on" : "off");
}

TEST(the_rules_and_the_rest_of_the_read_out_each_get_their_own_credit)
{
    fixture_table("x.csv", "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,y\n", 900, 1, write_hidden_parity);
    json_t *results = program_json("cv x.csv --target y --folds 2");
    assert_true(json_number_at(results, "rules_alone") > 0.95);
    assert_true(json_number_at(results, "without_rules") < 0.65);
    json_decref(results);

    assert_near(figure("run iris --trials 2000", "runs.0.held_out.rules_alone"),
                figure("run iris --trials 2000 --readout vote", "runs.0.held_out.accuracy"), 0);
    const double without = figure("cv iris --folds 3 --trials 1", "without_rules");
    assert_true(without > 0.9 && figure("cv iris --folds 3 --trials 1", "rules_alone") < 0.7);
    assert_near(figure("cv iris --folds 3 --trials 2000", "without_rules"), without, 0);
    assert_contains(program_run("run iris --trials 100").out, "by the bred rules alone");
}

TEST(rows_learned_by_heart_are_not_solved)
{
    fixture_table("n.csv", "a,b,c,d,y\n", 40, 1, write_noise);
    json_t *results = program_json("run n.csv --target y");
    const json_t *run = json_item(json_object_get(results, "runs"), 0);
    const json_t *task = json_item(json_object_get(run, "tasks"), 0);
    assert_true(json_number_at(task, "balanced_accuracy") > 0.99);
    assert_true(json_is_null(json_object_get(task, "solved_at")));
    json_decref(results);
    assert_true(figure("run iris --trials 3000", "runs.0.tasks.0.solved_at") > 0);
}

TEST(a_list_says_which_labels_it_was_measured_on)
{
    fixture_write("noisy.yaml", "trials: 4000\ntasks: [{name: clean, formula: D0 | D1, bits: 4}, "
                                "{name: rough, formula: D2 & D3, noise: 0.1}]");
    const char *out = program_run("rules noisy.yaml").out;
    assert_contains(out, "measured on its training examples");
    assert_contains(out, "this list is 100.0% right\nrough");
    assert_contains(out, "% right on its noisy labels\n");
    assert_contains(out, "rough = D2 & D3\n    proved exact");
}

TEST(no_break_spaces_are_spaces)
{
    static const char *const spaces[] = {" ", "\u00A0", "\u202F"};
    char clean[4096] = "";
    for (int i = 0; i < COUNT_OF(spaces); i++) {
        Text text = {0};
        text_printf(&text, "soil type,depth%s,y\n", spaces[i]);
        for (int row = 0; row < 12; row++)
            text_printf(&text, "%s%sclay,\"%d\"%s,%s%s\n", row % 3 ? "red" : "blue",
                        spaces[i * (row < 4)], row * row, spaces[i], row % 3 ? "dry" : "wet",
                        spaces[i * (row % 2)]);
        fixture_write("s.csv", text_string(&text));
        text_free(&text);
        const Ran ran = program_run("check s.csv --target y 2>&1");
        if (i == 0)
            snprintf(clean, sizeof clean, "%s", ran.out);
        assert_contains(ran.out, "blue clay");
        assert_string_equal(ran.out, clean);
    }
}

TEST(chance_repeats_are_rows_of_their_own)
{
    assert_contains(program_run("check zoo").out, "Each counts by itself");
    const Ran ran = program_run("--version; cp '%s' all.csv; head -150 all.csv >some.csv",
                                fixture_path("data/monks.csv"));
    assert_int_equal(ran.status, 0);
    assert_near(figure("run some.csv --target 8 --ignore 7,9 --test all.csv --trials 1000",
                       "runs.0.held_out.rows"),
                432, 0);
}

TEST(random_labels_get_probabilities_near_the_base_rate)
{
    double loss = 0;
    for (int seed = 0; seed < 6; seed++) {
        fixture_table("n.csv", seed % 2 ? "a,b,c,d,e,f,g,h,i,j,k,l,y\n" : "a,b,c,d,y\n",
                      40 << seed / 2, seed, seed % 2 ? write_noisy_bits : write_noise);
        loss += figure("cv n.csv --target y --folds 4 --trials 5000", "log_loss") / 6;
    }
    require(loss <= 0.72, "the log loss is %.3f", loss);
}

static int known_rows;

static void write_labels(Text *out, int row, Random *random)
{
    const float u = random_unit(random);
    const float v = random_unit(random);
    text_printf(out, "%.3f,%.3f,%s,%d,", (double)u, (double)v,
                random_coin(random)   ? "red"
                : random_coin(random) ? "blue"
                                      : "",
                u > 0.5F);
    text_add(out, row >= known_rows ? "" : u + v > 1 ? "1" : "0");
}

TEST(a_label_is_fitted_on_the_rows_that_have_it)
{
    known_rows = 300;
    fixture_table("test.csv", "u,v,c,a,b\n", 300, 2, write_labels);
    known_rows = 80;
    fixture_table("few.csv", "u,v,c,a,b\n", 400, 1, write_labels);
    assert_true(figure("run few.csv --target a,b --test test.csv --trials 5000",
                       "runs.0.held_out.classes.1.accuracy") > 0.92);
}

TEST(with_transfer_off_a_task_is_as_if_it_were_the_only_one)
{
    known_rows = 70;
    fixture_table("one.csv", "u,v,c,a,b\n", 100, 1, write_labels);
    fixture_table("two.csv", "u,v,c,a,b\n", 60, 2, write_labels);
    fixture_table("new.csv", "u,v,c,a,b\n", 50, 3, write_labels);
    static const char *const tasks[] = {"{name: p, target: a, file: one.csv}",
                                        "{name: q, target: b, file: one.csv}",
                                        "{name: r, target: b, file: two.csv}"};
    char yaml[400];
    for (int readout = 0; readout < 2; readout++) {
        const char *learn = readout ? "run s.yaml --save m.mxof --force"
                                    : "run s.yaml --readout vote --save m.mxof --force";
        snprintf(yaml, sizeof yaml,
                 "trials: 2000\ndata: {ignore: [a, b], holdout: 0}\ntasks: [%s, %s, %s]", tasks[0],
                 tasks[1], tasks[2]);
        fixture_write("s.yaml", yaml);
        assert_int_equal(program_run("%s --transfer off", learn).status, 0);
        json_t *together = program_json("predict m.mxof new.csv --explain");
        assert_int_equal(program_run("rules m.mxof").status, 0);
        for (int task = 0; task < COUNT_OF(tasks); task++) {
            snprintf(yaml, sizeof yaml,
                     "trials: 2000\ndata: {ignore: [a, b], holdout: 0}\ntasks: [%s]", tasks[task]);
            fixture_write("s.yaml", yaml);
            assert_int_equal(program_run("%s", learn).status, 0);
            json_t *alone = program_json("predict m.mxof new.csv");
            const char name[] = {(char)('p' + task), '\0'};
            for (int row = 0; row < 50; row++)
                assert_near(
                    json_number_at(
                        json_object_get(json_item(json_object_get(together, "predictions"), row),
                                        "probabilities"),
                        name),
                    json_number_at(
                        json_object_get(json_item(json_object_get(alone, "predictions"), row),
                                        "probabilities"),
                        name),
                    1e-5);
            json_decref(alone);
        }
        json_decref(together);
    }
}

TEST(each_figure_counts_only_the_rows_that_it_is_about)
{
    fixture_table("a.csv", "a,b,c,d,y\n", 100, 1, write_noise);
    fixture_table("b.csv", "a,b,c,d,y\n", 100, 2, write_noise);
    fixture_table("t.csv", "a,b,c,d,y\n", 30, 3, write_noise);
    fixture_write("two.yaml",
                  "trials: 1000\ndata: {file: a.csv, test: t.csv, target: y}\ntasks: [{name: a, "
                  "classes: ['on']}, {name: b, file: b.csv, classes: ['on']}]");
    assert_near(figure("run two.yaml --save two.mxof", "runs.0.held_out.rows"), 30 + 20, 2);
    const double right = figure("run --resume two.mxof", "runs.0.held_out.classes.0.accuracy");
    assert_near(figure("predict two.mxof t.csv --score", "score.accuracy"), right, 1e-5);
    assert_string_equal(
        program_run(
            "cv two.yaml --folds 2 --predictions p.csv >/dev/null; wc -l <p.csv | tr -d ' '")
            .out,
        "201\n");

    fixture_write("own.yaml", "data: {test: t.csv, target: y}\ntasks: [{name: a, file: a.csv, "
                              "classes: ['on']}, {name: b, file: b.csv, classes: ['on']}]");
    assert_refused("run own.yaml", "could be those of any task");
    fixture_write("blank.csv", "a,b,c,d,y\n1,1,1,1,\n");
    assert_refused("predict two.mxof blank.csv --score", "no labelled row");

    fixture_write(
        "few.yaml",
        "trials: 1000\ndata: {shipped: iris, target: last, holdout: 0}\ntasks: [{classes: "
        "[setosa], examples: 5}, {classes: [versicolor]}, {classes: [virginica]}]");
    assert_near(figure("run few.yaml", "runs.0.training.rows"), 105, 1);
}

TEST(the_order_of_columns_changes_nothing)
{
    known_rows = 200;
    fixture_table("c.csv", "u,v,c,a,b\n", 200, 1, write_labels);
    const Ran ran =
        program_run("--version; awk -F, -v OFS=, '{print $5, $3, $2, $4, $1}' c.csv >d.csv; for f "
                    "in c d; do \"$MXOF\" cv $f.csv --target b --folds 2 --trials 2000 "
                    "--predictions $f.out || exit; done; cmp c.out d.out");
    require(ran.status == 0, "%s", ran.out);
}

enum { WIDE_COLUMNS = 4000 };

static void write_wide(Text *out, int row, Random *random)
{
    for (int column = 0; column < WIDE_COLUMNS; column++)
        text_add(out, (column == 1234 ? row % 2 : random_coin(random)) ? "a," : "b,");
    text_add(out, row % 2 ? "yes" : "no");
}

TEST(of_thousands_of_columns_only_the_likeliest_are_shuffled)
{
    Text header = {0};
    for (int column = 0; column < WIDE_COLUMNS; column++)
        text_printf(&header, "x%d,", column);
    text_add(&header, "y\n");
    fixture_table("wide.csv", text_string(&header), 200, 1, write_wide);
    json_t *rules = program_json("rules wide.csv --target y --trials 20000 --set population=300");
    const json_t *columns = json_object_get(rules, "columns");
    assert_int_equal(json_count(columns), 256);
    assert_string_equal(json_text_at(json_item(columns, 0), "name"), "x1234");
    json_decref(rules);
    text_free(&header);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_stay_on_one_side_of_every_split),
        cmocka_unit_test(the_rows_of_an_id_that_repeats_stay_together),
        cmocka_unit_test(the_rules_and_the_rest_of_the_read_out_each_get_their_own_credit),
        cmocka_unit_test(rows_learned_by_heart_are_not_solved),
        cmocka_unit_test(a_list_says_which_labels_it_was_measured_on),
        cmocka_unit_test(no_break_spaces_are_spaces),
        cmocka_unit_test(chance_repeats_are_rows_of_their_own),
        cmocka_unit_test(random_labels_get_probabilities_near_the_base_rate),
        cmocka_unit_test(a_label_is_fitted_on_the_rows_that_have_it),
        cmocka_unit_test(with_transfer_off_a_task_is_as_if_it_were_the_only_one),
        cmocka_unit_test(each_figure_counts_only_the_rows_that_it_is_about),
        cmocka_unit_test(the_order_of_columns_changes_nothing),
        cmocka_unit_test(of_thousands_of_columns_only_the_likeliest_are_shuffled),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
