/* Cells that could be taken for something else keep the meaning that they were written with. */
#include <zlib.h>

#include "report/output/json.h"
#include "support/program.h"

static const char *const *spellings;

/* The cell decides the class: the first half of the spellings are low. */
static void write_spelled(Text *out, int row, Random *random)
{
    int count = 1;
    while (spellings[count])
        count++;
    text_printf(out, "%s;%.3f;%s", spellings[row % count], (double)random_unit(random),
                2 * (row % count) < count ? "low" : "high");
}

static void train_on(const char *header, const char *const *cells, const char *flags)
{
    spellings = cells;
    fixture_table("t.csv", header, 120, 1, write_spelled);
    const Ran ran =
        program_run("run t.csv --target y --trials 2000 --save m.mxof --force %s", flags);
    require(ran.status == 0, "%s", ran.err);
}

static const char *classes_of(const char *rows)
{
    fixture_write("new.csv", rows);
    const Ran ran =
        program_run("predict m.mxof new.csv --format csv | cut -d, -f1,2 | tr '\\n' ' '");
    return ran.out + strlen("row,class ");
}

TEST(codes_are_text_as_written)
{
    train_on("code;x;y\n", (const char *[]){"038", "250.1", "38", "250.10", NULL}, "");
    assert_string_equal(classes_of("code;x\n38;0\n038;0\n250.10;0\n250.1;0\n"),
                        "1,high 2,low 3,high 4,low ");
    assert_string_equal(classes_of("code;x\n38;0\n"), "1,high ");
    assert_contains(program_run("check t.csv --target y").err, "'code' is read as codes");
    assert_contains(program_run("check t.csv --target y --data numbers=code").out,
                    "code    number");

    train_on("version;x;y\n", (const char *[]){"3.1", "3.10", "3.2", NULL}, "");
    assert_contains(program_run("check t.csv --target version").out, "3 tasks");
    assert_int_equal(program_run("run t.csv --target version --trials 2000 --save v.mxof").status,
                     0);
    fixture_write("new.csv", "version;x;y\n3.2;0;high\n3.10;0;high\n");
    assert_contains(program_run("predict v.mxof new.csv --score").err, "50.0% of the classes");

    train_on("change;x;y\n", (const char *[]){"-0.0", "0.0", "+2", "2", NULL}, "");
    assert_lacks(program_run("check t.csv --target y").err, "codes");
}

TEST(ids_and_groups_are_text_as_written)
{
    train_on("id;x;y\n",
             (const char *[]){"000123", "12E3", "12000", "9007199254740993123",
                              "9007199254740993124", NULL},
             "--ignore id");
    assert_contains(
        program_run("predict m.mxof t.csv --id id --format csv | cut -d, -f2 | tr '\\n' ' '").out,
        "id 000123 12E3 12000 9007199254740993123 9007199254740993124 ");
    assert_contains(program_run("cv t.csv --target y --group id --folds 6").err, "there are 5");
}

TEST(a_model_remembers_units_marks_and_the_order_of_dates)
{
    train_on("mass;x;y\n", (const char *[]){"100 g", "200 g", "800 g", "900 g", NULL},
             "--data numbers=mass --ignore x");
    assert_string_equal(classes_of("mass\n850 g\n150 g\n"), "1,high 2,low ");
    fixture_write("new.csv", "mass\n0.9 kg\n0.8 kg\n");
    assert_refused("predict m.mxof new.csv 2>&1 | tail -1 >&2; exit 2",
                   "in kg, but the model learned it in g");

    train_on("n;x;y\n", (const char *[]){"1,5", "2,5", "800", "900,25", NULL}, "--ignore x");

    assert_int_equal(program_run("--version; cut -d';' -f1,3 t.csv >u.csv; \"$MXOF\" run u.csv "
                                 "--target y --trials 2000 --save m.mxof --force")
                         .status,
                     0);
    assert_string_equal(classes_of("n;z\n1.200;a\n1,200;b\n"), "1,high 2,low ");

    train_on("day;x;y\n",
             (const char *[]){"13/01/2024", "02/02/2024", "01/06/2024", "03/07/2024", NULL},
             "--data numbers=day");
    assert_string_equal(classes_of("day;x\n07/01/2024;0\n01/07/2024;0\n"), "1,low 2,high ");
}

static void write_dates(Text *out, int row, Random *random)
{
    text_printf(out, "%02d/%02d/2024,%.3f,%s", 1 + row % 12, 1 + row / 12,
                (double)random_unit(random), row < 36 ? "early" : "late");
}

TEST(dates_that_could_be_read_two_ways_say_so)
{
    fixture_table("d.csv", "day,x,y\n", 72, 1, write_dates);
    assert_contains(program_run("check d.csv --target y").err, "day and month are ambiguous");
    assert_contains(program_run("rules d.csv --target y --data dates=day-first --trials 2000").out,
                    " 2024-03-2");
}

TEST(infinity_is_beyond_every_threshold)
{
    train_on("ratio;x;y\n", (const char *[]){"-inf", "0.5", "7.5", "inf", NULL}, "");
    assert_string_equal(classes_of("ratio;x\nInfinity;0\n-inf;0\n1e9;0\n"), "1,high 2,low 3,high ");
    train_on("ratio;x;y\n", (const char *[]){"-inf", "3", NULL}, "");
    assert_string_equal(classes_of("ratio;x\n3;0\n-inf;0\n"), "1,high 2,low ");
}

TEST(each_row_gets_one_row_of_output)
{
    train_on("n;x;y\n", (const char *[]){"1.5", "9.5", NULL}, "");
    assert_string_equal(classes_of("n,x\n9,0\n,\n1,0\n\n,\n9,0\n,\n"),
                        "1,high 2, 3,low 4, 5,high 6, ");
}

TEST(an_index_column_cannot_shift_the_others)
{
    train_on("", (const char *[]){"1.5", "9.5", NULL}, "--version");
    assert_int_equal(program_run("run t.csv --target 3 --trials 2000 --save m.mxof --force").status,
                     0);
    fixture_write("new.csv", "1;1.5;0.2\n2;9.5;0.7\n");
    assert_contains(program_run("predict m.mxof new.csv").err, "has the file a column too many?");
    assert_contains(program_run("predict m.mxof new.csv --score").err, "a column too many");
    assert_refused("run t.csv --target 3 --test new.csv", "do its columns match?");
    assert_string_equal(classes_of("9.5;0.2\n1.5;0.7\n"), "1,high 2,low ");
    assert_contains(program_run("predict m.mxof new.csv").err, "matched by position");
}

TEST(labels_may_be_signs)
{
    fixture_write("s.csv", "x,a,b\n0.1,-1,neg\n0.5,1,neg\n0.9,1,pos\n0.7,1,neg\n");
    const Ran ran = program_run("check s.csv --target a,b | tr -s ' '");
    assert_contains(ran.out, "a 3 1 0");
    assert_contains(ran.out, "b 1 3 0");
}

TEST(names_that_look_like_formulas_are_quoted)
{
    train_on("!a & b;x;y\n", (const char *[]){"0", "1", NULL}, "");
    assert_contains(program_run("rules m.mxof").out, "\"!a & b\"");
}

TEST(nothing_is_lost_at_the_end_of_a_file)
{
    fixture_write("v.csv", "x,y\n1,ba\n2,cao\n3,cao\n4,ba");
    assert_contains(program_run("check v.csv --target y --data encoding=windows-1258").out,
                    "2 tasks");
    for (int part = 0; part < 2; part++) {
        gzFile file = gzopen("z.csv.gz", part ? "ab" : "wb");
        gzputs(file, part ? "5,ba\n6,cao\n" : "x,y\n0.5,ba\n2,cao\n");
        gzclose(file);
    }
    assert_contains(program_run("check z.csv.gz --target y").out, "4 rows");
    assert_refused(
        "--version >/dev/null; echo '7,ba' >>z.csv.gz; \"$MXOF\" check z.csv.gz --target y",
        "data after the gzip stream");
}

TEST(a_null_in_yaml_is_a_key_that_was_not_given)
{
    fixture_write(
        "n.yaml",
        "title: NULL\nseed: Null\ntrials: ~\ntasks: [{problem: multiplexer, bits: 6, name: null}]");
    const Ran ran = program_run("check n.yaml");
    assert_contains(ran.out, "n.yaml\n1 task, 30,000 trials, seed 1");
    assert_contains(ran.out, "mux6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(codes_are_text_as_written),
        cmocka_unit_test(ids_and_groups_are_text_as_written),
        cmocka_unit_test(a_model_remembers_units_marks_and_the_order_of_dates),
        cmocka_unit_test(dates_that_could_be_read_two_ways_say_so),
        cmocka_unit_test(infinity_is_beyond_every_threshold),
        cmocka_unit_test(each_row_gets_one_row_of_output),
        cmocka_unit_test(an_index_column_cannot_shift_the_others),
        cmocka_unit_test(labels_may_be_signs),
        cmocka_unit_test(names_that_look_like_formulas_are_quoted),
        cmocka_unit_test(nothing_is_lost_at_the_end_of_a_file),
        cmocka_unit_test(a_null_in_yaml_is_a_key_that_was_not_given),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
