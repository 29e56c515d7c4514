
#include "base/file.h"
#include "report/experiment/results.h"
#include "scenario/model/model.h"
#include "support/tty.h"

#define SMALL "--set population=200 --quiet"

static Text bytes_of(const char *path)
{
    Text bytes = {0};
    MxofError error;
    require(file_read(path, 100, &bytes, &error), "%s", error.message);
    return bytes;
}

static void assert_same_file(const char *a, const char *b)
{
    Text first = bytes_of(a);
    Text second = bytes_of(b);
    require(first.length == second.length && memcmp(first.bytes, second.bytes, first.length) == 0,
            "%s and %s differ", a, b);
    text_free(&first);
    text_free(&second);
}

TEST(a_resumed_run_equals_an_unbroken_one)
{
    static const char *const scenarios[] = {"late-joiner", "iris"};
    for (int i = 0; i < COUNT_OF(scenarios); i++) {
        program_run("run %s " SMALL
                    " --trials 6500 --format json --save whole.mxof --force >whole.json",
                    scenarios[i]);
        program_run("run %s " SMALL " --trials 1111 --save part.mxof --force", scenarios[i]);
        program_run("run %s " SMALL " --trials 3000 --resume part.mxof --save part.mxof",
                    scenarios[i]);
        assert_int_equal(
            program_run(
                "run --resume part.mxof --trials 6500 --format json --save part.mxof >parts.json")
                .status,
            0);
        assert_same_file("whole.json", "parts.json");
        assert_same_file("whole.mxof", "part.mxof");
    }
    assert_refused("run iris --resume part.mxof", "they differ in parameters.population");
    assert_refused("run --resume part.mxof --seed 9", "they differ in seed");
    assert_refused("run iris --save whole.json", "is not a model, so it will not be replaced");
    assert_refused("run iris --save nowhere/m.mxof", "cannot write");
}

TEST(damaged_and_newer_models_are_refused)
{
    Text bytes = bytes_of(fixture_path("tests/fixtures/format-1/classes.mxof"));
    fixture_write_bytes("short.mxof", bytes.bytes, bytes.length - 9);
    bytes.bytes[bytes.length / 2] ^= 1;
    fixture_write_bytes("flipped.mxof", bytes.bytes, bytes.length);
    bytes.bytes[8] = ARCHIVE_FORMAT + 1;
    fixture_write_bytes("newer.mxof", bytes.bytes, bytes.length);
    fixture_write("text.mxof", "a,b\n");
    assert_refused("rules short.mxof", "damaged or cut short");
    assert_refused("run --resume flipped.mxof", "damaged or cut short");
    assert_refused("predict newer.mxof text.mxof", "needs a newer mxof");
    assert_refused("--resume text.mxof", "not an mxof model");
    assert_refused("rules /dev/zero", "not an mxof model");
    text_free(&bytes);
}

TEST(predict_matches_columns_by_name_and_leaves_the_model_alone)
{
    fixture_write("pets.csv", "legs,coat,kind\n4,fur,=cat\n2,feathers,hen\n0,scales,eel\n4,fur,="
                              "cat\n2,feathers,hen\n0,scales,eel\n");
    fixture_write("new.csv", "note;Coat;legs\nx;feathers;2\ny;FUR;4\nz;slime;0\n");
    fixture_write("bare.csv", "0,scales\n");
    fixture_write("lacking.csv", "coat,kind\nfur,x\n");
    program_run("run pets.csv --target kind --holdout 0 --trials 2000 --save pets.mxof && cp "
                "pets.mxof before.mxof");
    const Ran ran = program_run("predict pets.mxof new.csv --format csv --explain");
    assert_contains(ran.out, "row,class,probability,rules,resembles\n1,hen,");
    assert_contains(ran.out, "\n2,'=cat,");
    assert_contains(ran.out, "hen if ");
    assert_contains(ran.err, "'slime' was not seen in the column 'Coat'");
    assert_contains(program_run("predict pets.mxof bare.csv").out, "1  eel");
    assert_refused("predict pets.mxof lacking.csv", "no column 'legs'");
    assert_contains(program_run("rules pets.mxof").out, "100%       100%  otherwise\n");
    assert_same_file("pets.mxof", "before.mxof");
}

TEST(cv_reports_classes_and_labels_for_any_jobs)
{
    json_t *classes = program_json("cv iris --folds 3 --runs 2 --trials 2000 --jobs 1 " SMALL);
    json_t *again = program_json("cv iris --folds 3 --runs 2 --trials 2000 --jobs 3 " SMALL);
    json_t *labels = program_json("cv monks --folds 2 --trials 2000 " SMALL);
    assert_true(json_equal(classes, again));
    double right = 0;
    for (int i = 0; i < 3; i++) {
        assert_near(json_number_at(json_item(json_object_get(classes, "classes"), i), "rows"), 100,
                    0);
        right +=
            json_number_value(json_item(json_item(json_object_get(classes, "confusion"), i), i));
    }
    assert_near(json_number_at(json_object_get(classes, "accuracy"), "mean"), right / 300, 1e-6);
    assert_true(right > 260);
    assert_near(json_number_at(json_object_get(labels, "hamming_loss"), "mean"), 0.12, 0.12);
    assert_refused("cv hierarchical", "no data set");
    assert_refused("cv iris --folds 200", "but there are 150");
    json_decref(classes);
    json_decref(again);
    json_decref(labels);
}

TEST(the_screen_shows_data_and_saves_and_resumes)
{
    Tty tty = tty_start(80, 24, "NO_COLOR=1",
                        "iris --ascii --pace 0 --trials 1500 "
                        "--set population=200");
    tty_expect(&tty, "finished");
    tty_expect(&tty, "held-out rows");
    tty_expect(&tty, "petal_");
    tty_do(&tty, "x", "30 held-out rows");
    tty_do(&tty, "f", "120 training rows");
    tty_do(&tty, "cG", "Held-out accuracy");
    tty_do(&tty, "s\r", "Saved trial 1,500 as model.mxof");
    tty_quit(&tty);
    tty = tty_start(80, 24, "", "--resume model.mxof --trials 2500 --pace 0 --save later.mxof");
    tty_expect(&tty, "finished");
    tty_do(&tty, HOME, "trial 1,500");
    tty_quit(&tty);
    program_run(
        "run iris --trials 2500 " SMALL
        " --format json >whole.json; \"$MXOF\" run --resume later.mxof --format json >parts.json");
    assert_same_file("whole.json", "parts.json");
}

TEST(every_view_works_with_26_classes)
{
    Text text = {0};
    text_add(&text, "width,tone,letter\n");
    for (int row = 0; row < 26 * 6; row++)
        text_printf(&text, "%d.%d,t%d,%c\n", row % 26 / 2, row % 7, row % 2, 'a' + row % 26);
    fixture_write("letters.csv", text_string(&text));
    static const char *const views[][2] = {{"2jj\r", "Why related?"},  {"3G\r", "Its story"},
                                           {"x", "held-out rows"},     {"G", "   z    "},
                                           {"n", "Knowledge network"}, {"b", "rules by"},
                                           {"[o", "width <="},         {"c", "RelSS from"}};
    Tty tty = tty_start(80, 24, "",
                        "letters.csv --target letter --pace 0 --trials 750 --set population=100");
    tty_expect(&tty, "finished");
    for (int i = 0; i < COUNT_OF(views); i++)
        tty_do(&tty, views[i][0], views[i][1]);
    tty_quit(&tty);
    text_free(&text);
}

/* The bytes of a sound model, but for one entry among its parameters. */
static Text model_without(const char *parameter)
{
    program_run("run iris --trials 10 --save m.mxof --force");
    Text bytes = bytes_of("m.mxof");
    char *entry = strstr(bytes.bytes + 16, parameter);
    require(entry, "the model does not name its parameters");
    memset(entry, ' ', strlen(parameter));
    bytes.length -= sizeof(uint64_t);
    model_seal(&bytes);
    return bytes;
}

TEST(a_parameter_that_a_model_lacks_is_zero_and_not_its_new_default)
{
    Text bytes = model_without("imbalance: 3,");
    Model model;
    MxofError error;
    require(model_decode(&model, &bytes, "m.mxof", &error), "%s", error.message);
    assert_near(model.system->tasks[0]->learner.parameters.imbalance, 0, 0);
    model_free(&model);
    text_free(&bytes);
}

TEST(a_gap_where_training_had_none_gets_a_notice)
{
    fixture_write("gap.csv", "sepal_length,sepal_width,petal_length,petal_width\n5,3,,0.2\n");
    program_run("run iris --trials 1000 --save iris.mxof");
    const Ran ran = program_run("predict iris.mxof gap.csv");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "'petal_length' is missing in 1 row, but never was in training");
    assert_lacks(ran.err, "petal_width");
}

TEST(a_model_without_a_parameter_that_cannot_be_zero_is_damaged)
{
    Text bytes = model_without("epoch: 250,");
    Model model;
    MxofError error;
    assert_false(model_decode(&model, &bytes, "m.mxof", &error));
    assert_contains(error.message, "damaged");
    model_free(&model);
    text_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_run_equals_an_unbroken_one),
        cmocka_unit_test(damaged_and_newer_models_are_refused),
        cmocka_unit_test(predict_matches_columns_by_name_and_leaves_the_model_alone),
        cmocka_unit_test(cv_reports_classes_and_labels_for_any_jobs),
        cmocka_unit_test(the_screen_shows_data_and_saves_and_resumes),
        cmocka_unit_test(every_view_works_with_26_classes),
        cmocka_unit_test(a_parameter_that_a_model_lacks_is_zero_and_not_its_new_default),
        cmocka_unit_test(a_gap_where_training_had_none_gets_a_notice),
        cmocka_unit_test(a_model_without_a_parameter_that_cannot_be_zero_is_damaged),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
