/* Files as people save them, through the commands that read data. */
#include "report/experiment/results.h"
#include "support/program.h"

/* Writes the head, and then the rows so many times. */
static void write_repeated(const char *path, const char *head, const char *rows, int times)
{
    Text text = {0};
    text_add(&text, head);
    for (int i = 0; i < times; i++)
        text_add(&text, rows);
    fixture_write(path, text_string(&text));
    text_free(&text);
}

static Ran check(const char *head, const char *rows, const char *flags)
{
    write_repeated("d.dat", head, rows, 4);
    const Ran ran = program_run("check d.dat --holdout 0 %s", flags);
    require(ran.status == 0, "%s in:\n%s%s", ran.err, head, rows);
    return ran;
}

TEST(stray_quotes_swallow_no_rows)
{
    fixture_write("d.csv", "item,n,y\nlp,1,a\n\"Low,2,b\nlp,3,a\ncd,4,b\n7\",5,a\ncd,9,b\n");
    assert_refused("check d.csv --target y",
                   "d.csv:3: a quote here makes one cell of all up to line 6");
    assert_contains(program_run("check d.csv --target y --data quotes=no").out, "6 rows");
    assert_contains(program_run("check d.csv --target y --data quotes=yes").out, "3 rows");
    assert_contains(check("note,n,y\n", "\"one,\ntwo\",1,a\n7\" disc,3,b\n", "--target y").out,
                    "8 rows");
}

TEST(a_declaration_wins_over_a_guess)
{
    const Ran ran = check("@relation r\n@attribute g {AA,Aa,NA}\n@attribute G "
                          "{1,01,'?'}\n@attribute y {null,nan}\n@data\n",
                          "AA,1,null\nAa,01,nan\nNA,'?',null\n?,1,nan\n", "--target y");
    assert_contains(ran.out, "g       category        4  = AA, Aa, NA");
    assert_contains(ran.out, "G       category        0  = 1, 01, ?");
    assert_contains(ran.out, "null    8   8");
    assert_string_equal(ran.err, "");
    assert_contains(
        check("@attribute a {x,y}\n@attribute y {p,q}\n@data\n", "x,p\nz,q\n", "--target y").err,
        "d.dat:5: 'z' is not among the values declared for 'a'");
}

TEST(missing_marks_among_words_get_a_notice_and_a_key)
{
    const char *rows = "1,NA\n-9,EU\n3.5,AS\n";
    assert_contains(check("x,y\n", rows, "--target y").err,
                    "'NA' is read as missing in 4 rows of 'y'");
    const Ran ran = check("x,y\n", rows, "--target y --data missing=-9");
    assert_contains(ran.out, "NA      4   8");
    assert_contains(ran.out, "number         4");
    assert_string_equal(check("x,y\n", "1,a\nNA,b\n3.5,b\n", "--target y").err, "");
    program_run("run d.dat --target y --trials 9 --data missing= --data categories=x --save m.mxof "
                "--force");
    assert_string_equal(program_run("predict m.mxof d.dat").err, "");
}

TEST(spellings_are_never_merged_in_silence)
{
    Ran ran = check("g,y\n", "BB,a\nBb,b\nbb,b\n", "--target y");
    assert_contains(ran.out, "= BB, Bb, bb");
    assert_contains(ran.err, "kept apart");
    program_run(
        "run d.dat --target y --trials 2000 --holdout 0 --readout vote --save m.mxof --force");
    fixture_write("new.csv", "g\nbb\nBB\n");
    assert_contains(program_run("predict m.mxof new.csv --format csv").out, "1,b,1.000\n2,a,1.000");
    ran = check("c,y\n", "Red,a\nred,b\nblue,b\n", "--target y");
    assert_contains(ran.err, "'red' is read as 'Red' in 'c'");
    assert_contains(program_run("check d.dat --target y --data exact=c").out, "= blue, Red, red");
    assert_contains(check("a,A,y\n", "1,5,p\n2,3,q\n", "--target y").out, "2  A ");
}

TEST(a_test_file_may_end_its_rows_with_a_stop)
{
    fixture_write("t.csv", "x,y\n1,low.\n9,high.\n5,mid\n");
    const Ran ran = check("x,y\n", "1,low\n9,high\n", "--target y --test t.csv");
    assert_contains(ran.out, "3 tasks");
    assert_contains(ran.err, "the class 'mid' has no training rows");
}

TEST(arff_is_split_as_weka_splits_it)
{
    const Ran ran = check("@relation r\n@attribute a\n  {'p,1' 'q\\tr' qtr}\n@attribute y % the "
                          "class\n{n m}\n@data\n",
                          "'p,1' n\n'q\\011r',m\n{0 qtr 1 m}\n{}\n", "--target y");
    assert_contains(ran.out, "= p,1, q\\x09r, qtr");
    assert_contains(ran.out, "n       8   8");
    assert_string_equal(ran.err, "");
}

TEST(dates_are_ordered_and_shown_as_dates)
{
    assert_contains(check("@attribute t date \"dd MMM yyyy HH:mm\"\n@attribute y {a,b}\n@data\n",
                          "\"28 Feb 2024 10:00\",a\n\"01 Mar 2024 10:00\",b\n", "--target y")
                        .out,
                    "date           0  <= 2024-02-29\n");
    program_run("run d.dat --target y --trials 2000 --save m.mxof --force");
    fixture_write("new.csv", "t\n2025-01-01\n2024-02-29T00:30:00+01:00\n");
    assert_contains(program_run("predict m.mxof new.csv --format csv --explain").out,
                    "b if t > 2024-02-29");
    assert_contains(program_run("predict m.mxof new.csv --format csv").out, "\n2,a,");
}

TEST(weights_decide_how_often_a_row_is_drawn)
{
    check("@attribute t {red,blue}\n@attribute y {big,small}\n@data\n",
          "red,big,{30}\nred,small\nred,small\nblue,small,{30}\n", "--target y");
    program_run("run d.dat --target y --holdout 0 --trials 1000 --save m.mxof --force");
    program_run("run --resume m.mxof --trials 4000 --save m.mxof --force");
    assert_contains(program_run("predict m.mxof d.dat --format csv").out, "\n2,big,");
    fixture_write("d.dat", "@attribute t real\n@attribute y {a,b}\n@data\n1,a,{-1}\n");
    assert_refused("check d.dat --target y", "d.dat:4: a row's weight");
}

TEST(keel_meka_and_orange_name_their_own_targets)
{
    Ran ran = check("@relation k\n@attribute a real[0,9]\n@attribute y {p, q}\n@attribute z "
                    "integer [0, 5]\n@inputs a\n@outputs y\n@data\n",
                    "1, p, 0\n7, q, 5\n", "");
    assert_contains(ran.out, "y       target");
    assert_contains(ran.out, "z       ignored");
    ran = check(
        "@relation 'm: -C -2'\n@attribute a real\n@attribute s {0,1}\n@attribute t {0,1}\n@data\n",
        "{0 3,1 1}\n{2 1}\n", "");
    assert_contains(ran.out, "s       target         0\n3  t       target");
    ran = check("y\ta\tn\nd\td\tc\nclass\t\tmeta\n", "p\t1\t5\nq\t7\t6\n", "");
    assert_contains(ran.out, "8 rows");
    assert_contains(ran.out, "a       category");
    assert_contains(ran.out, "n       ignored");
    write_repeated("d.txt", "", "1 1:0.5 2:7\n-1 1:2 3:1\n", 3);
    assert_refused("check d.txt --target 1", "LIBSVM");
}

TEST(numbers_may_have_groups_and_units)
{
    assert_contains(check("a;b;y\n", "11.000;1,5;p\n950;2,5;q\n", "--target y").out, "<= 6000\n");
    assert_contains(check("a;y\n", "11.000;p\n950;q\n", "--target y").err, "--data decimal=comma");
    assert_contains(check("a,y\n", "11.000,p\n1.000,q\n", "--target y").out, "<= 6\n");
    assert_contains(check("a;y\n", "11\u00A0000;p\n\u22121\u202F000;q\n", "--target y").out,
                    "<= 5000\n");
    fixture_write("d.csv",
                  "a,b,y\n1 kg,$8,p\n2 kg,$7,p\n3 kg,$6.50,p\n7 kg,$3,q\n8kg,$2,q\n9 kg,$1,q\n");
    const Ran ran = program_run("check d.csv --target y --holdout 0");
    assert_contains(ran.out, "a       number         0  = 1, 2, 3, 7, 8, 9;");
    assert_contains(ran.out, "b       number         0  <= 4.8\n");
    assert_contains(ran.err, "'a' is read as numbers, without their unit 'kg'");
}

TEST(every_command_tells_what_was_left_out)
{
    static const char *const commands[] = {"check", "run --quiet", "cv --folds 2",
                                           "compare --runs 1"};
    fixture_write("d.csv",
                  "Sales\n番号ID,ticket,k,n,y\n7,A 1,c,2,p\n3,B 2,c,4,q\n9,771,c,2,p\n1,C 3,c,4,q\n"
                  "5,D 4,c,2,p\n8,E 5,c,4,q\n2,F 6,c,2,p\n4,502,c,4,\nTotal,,,24,\n");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const Ran ran = program_run("%s d.csv --target y --trials 10", commands[i]);
        assert_contains(ran.err, "1 title row is left out, from 'Sales' on");
        assert_contains(ran.err, "d.csv:11: this row is left out, since it holds the totals");
        assert_contains(ran.err, "'番号ID' is left out");
        assert_contains(ran.err, "'ticket' is left out");
        assert_contains(ran.err, "'k' is left out as constant");
        assert_contains(ran.err, "1 row has no label");
    }
}

TEST(any_encoding_but_utf8_is_named)
{
    assert_contains(check("c,y\n", "\xE4\xE0,p\n\xED\xE5\xF2,q\n", "--target y").err,
                    "read as Windows-1252, since line 2");
    const Ran named = program_run("check d.dat --target y --data encoding=windows-1251");
    assert_contains(named.out, "= да (or else нет)");
    assert_string_equal(named.err, "");
    assert_refused("check d.dat --target y --data encoding=utf-8",
                   "d.dat:2: this line is not text in utf-8");
    assert_refused("check d.dat --target y --data encoding=klingon", "unknown encoding");
    const Ran spoilt = check("c,n,y\ncafé,\xFF,p\n", "café,u,p\nthé,v,q\n", "--target y");
    assert_contains(spoilt.out, "(or else th");
    assert_contains(spoilt.err, "since line 2 is not UTF-8");
}

TEST(data_may_be_compressed_or_piped_and_targets_may_be_ranges)
{
    check("a,s,t,u\n", "1,0,1,1\n5,1,0,0\n", "--target 2-last");
    char *plain = strdup(program_run("run d.dat --target s,t,u --trials 300 --format json").out);
    assert_contains(plain, "held_out");
    assert_string_equal(program_run("--version >/dev/null; gzip <d.dat >d.gz; \"$MXOF\" run d.gz "
                                    "--target 2-4 --trials 300 --format json")
                            .out,
                        plain);
    assert_string_equal(program_run("run - --target 2-3,last --trials 300 --format json <d.gz").out,
                        plain);
    assert_refused("--version >/dev/null; head -c 30 d.gz | \"$MXOF\" check - --target 1",
                   "cut short");
    assert_refused("check d.dat --target 2-9", "expected a number from 1 to 4");
    assert_refused("check /dev/zero --target 1", "not a text file");
    free(plain);
}

TEST(predictions_keep_signs_and_list_no_rule_twice)
{
    check("a,b,y\n", "1,u,+\n2,v,+\n3.5,u,-\n4,v,-\n", "--target y");
    program_run("run d.dat --target y --recipe classic --trials 3000 --save m.mxof --force");
    assert_contains(program_run("predict m.mxof d.dat --format csv").out, "\n1,+,");
    json_t *document = program_json("predict m.mxof d.dat --explain");
    for (int row = 0; row < 4; row++) {
        const json_t *rules =
            json_object_get(json_item(json_object_get(document, "predictions"), row), "rules");
        assert_true(json_count(rules) > 1);
        for (int i = 0; i < json_count(rules); i++)
            assert_false(
                json_equal(json_item(rules, i), json_item(rules, (i + 1) % json_count(rules))));
    }
    json_decref(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stray_quotes_swallow_no_rows),
        cmocka_unit_test(a_declaration_wins_over_a_guess),
        cmocka_unit_test(missing_marks_among_words_get_a_notice_and_a_key),
        cmocka_unit_test(spellings_are_never_merged_in_silence),
        cmocka_unit_test(a_test_file_may_end_its_rows_with_a_stop),
        cmocka_unit_test(arff_is_split_as_weka_splits_it),
        cmocka_unit_test(dates_are_ordered_and_shown_as_dates),
        cmocka_unit_test(weights_decide_how_often_a_row_is_drawn),
        cmocka_unit_test(keel_meka_and_orange_name_their_own_targets),
        cmocka_unit_test(numbers_may_have_groups_and_units),
        cmocka_unit_test(every_command_tells_what_was_left_out),
        cmocka_unit_test(any_encoding_but_utf8_is_named),
        cmocka_unit_test(data_may_be_compressed_or_piped_and_targets_may_be_ranges),
        cmocka_unit_test(predictions_keep_signs_and_list_no_rule_twice),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
