#include <stdio.h>

#include "scenario/load.h"
#include "scenario/schema.h"
#include "support/fixture.h"

static const char clean[] =
    "size,wet,colour,kind\n1.5,1,red,very low\n2.25,0,blue,high\n,1,red,high\n4,0,green,very "
    "low\n5.5,,blue,high\n6.5,1,red,very low\n";

static Scenario *try_load(const char *target, MxofError *error)
{
    DataOverrides overrides = {0};
    field_set_add(&overrides.given, data_fields, field_named(data_fields, "target"));
    field_set_add(&overrides.given, data_fields, field_named(data_fields, "holdout"));
    overrides.values.target = (WordList){&target, 1};
    return scenario_load("d.csv", &overrides, error);
}

static Scenario *load(const char *content, const char *target)
{
    MxofError error;
    if (content)
        fixture_write("d.csv", content);
    Scenario *scenario = try_load(target, &error);
    require(scenario, "%s in:\n%s", error.message, content ? content : "");
    return scenario;
}

static uint64_t hash_of(const char *content, const char *target)
{
    Scenario *scenario = load(content, target);
    const uint64_t hash = scenario->split->hash;
    scenario_free(scenario);
    return hash;
}

static void assert_rejected(const char *content, const char *words)
{
    MxofError error;
    if (content)
        fixture_write("d.csv", content);
    require(!try_load("kind", &error), "accepted: %.200s", content ? content : "");
    assert_contains(error.message, words);
    assert_int_equal(error.status, MXOF_BAD_INPUT);
}

TEST(ordinary_files_mean_the_same_as_the_clean_one)
{
    static const char *const variants[] = {
        "size;wet;colour;kind\r\n1,5;yes;red;Very "
        "Low\r\n2,25;no;blue;high\r\nNA;Yes;RED;high\r\n4;NO;green;very_low\r\n5,5;?;blue;"
        "HIGH\r\n6,5;y;red;very low",
        "\xEF\xBB\xBFMy survey\t\t\t\t\r\t\t\t\t\rsize\twet\tcolour\tkind\t\r 1.5 "
        "\tTRUE\tred\tvery "
        "low\t\r2.25\tFALSE\tblue\thigh\t\r\tTRUE\tred\thigh\t\r\r4\tFALSE\tgreen\tvery "
        "low\t\r5.5\t\tblue\thigh\t\r6.5\tTRUE\tred\tvery low\t\r",
        " size  wet colour kind\n 1.5   1 red \"very low\"\n2.25 0 blue high\n? 1 red high\n4 0 "
        "green \"very low\"\n5.5 ? blue high\n6.5 1\tred \"very low\"\n",
        "id,\"size\",,wet,colour,kind\n1,\"1,5\",,1,red,very "
        "low\n2,\"2,25\",,0,blue,high\n3,,,1,red,high\n4,4,,0,green,very "
        "low\n5,\"5,5\",,,blue,high\n6,\"6,5\",,1,red,very low\n",
        "name,size,wet,colour,kind\nZo\xEB,1.5,1,red,very low\nAl,2.25,0,blue,high\n\"B, "
        "\"\"x\"\"\nc\",,1,red,high\nCy,4,0,green,very low\nDi,5.5,,blue,high\nEd,6.5,1,red,very "
        "low\n",
        "% c\n@RELATION r\n@attribute size\treal\n@attribute wet {0,1}\n@attribute 'colour' {red, "
        "blue, green}\n@attribute kind{'very low',high}\n@data\n1.5,1,red,'very low'\n2.25, 0, "
        "blue, high\n{0 ?, 1 1, 3 high}\n{0 4,2 green}\n5.5,?,blue,high % c\n6.5,1,red,\"very "
        "low\",{1}\n",
    };
    const uint64_t expected = hash_of(clean, "kind");
    for (int i = 0; i < COUNT_OF(variants); i++)
        require(hash_of(variants[i], "kind") == expected, "misread:\n%s", variants[i]);
    assert_int_equal(hash_of(strchr(clean, '\n') + 1, "4"), expected);

    char wide[2 * sizeof clean] = {'\xFF', '\xFE'};
    for (size_t i = 0; clean[i]; i++)
        wide[2 + 2 * i] = clean[i];
    fixture_write_bytes("d.csv", wide, sizeof wide);
    assert_int_equal(hash_of(NULL, "4"), expected);
    assert_int_not_equal(hash_of("size,kind\n1,a\n3,b\n", "kind"),
                         hash_of("size,kind\n1,a\n4,b\n", "kind"));
}

TEST(case_and_the_saving_of_accents_make_no_new_word)
{
    Scenario *scenario = load("drink,Entrée\n"
                              "café,да\n"
                              "cafe\xCC\x81,ДА\n"
                              "ＣAFÉ,Да\n"
                              "cafe,нет\n"
                              "한,НЕТ\n"
                              "\xE1\x84\x92\xE1\x85\xA1\xE1\x86\xAB,нет\n",
                              "ENTRE\xCC\x81"
                              "E");
    static const int ids[][2] = {{1, 1}, {1, 1}, {1, 1}, {2, 2}, {3, 2}, {3, 2}};
    for (int row = 0; row < COUNT_OF(ids); row++)
        for (int column = 0; column < 2; column++)
            assert_int_equal(table_word_id(&scenario->dataset->table, column, row),
                             ids[row][column]);
    assert_string_equal(scenario->dataset->table.columns[0].vocabulary.words[0].first.text, "café");
    scenario_free(scenario);
}

TEST(columns_become_named_tests)
{
    static const char *const names[] = {
        "size <= 1.88", "size <= 3.1", "size <= 4.75",  "size <= 6",      "size = ?",
        "wet",          "wet = ?",     "colour = blue", "colour = green", "colour = red"};
    Scenario *scenario = load(clean, "kind");
    const Split *split = scenario->split;
    assert_int_equal(split->encoding.count, COUNT_OF(names));
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(split->encoding.names[i].holds, names[i]);
    assert_null(split->encoding.names[0].fails);
    /* The third row has no size, is wet and is red. */
    assert_int_equal(*encoded_row(&split->train, 2), 1 << 4 | 1 << 5 | 1 << 9);
    assert_true(split->multiclass);
    assert_string_equal(scenario->tasks[1].name, "very low");
    scenario_free(scenario);
}

TEST(faults_name_the_line_and_the_column)
{
    assert_rejected("a,b,kind\n1,2,x\n3,y\n4,5,y\n",
                    "d.csv:3: this row has 2 cells, not 3: it ends before column 3, 'kind'");
    assert_rejected("a,b,kind\n1,2,x\n3,4,y,z\n4,5,y\n", "d.csv:3: this row has 4 cells");
    assert_rejected("a,b,kind\n1,2,x\n3,tall,y\n4,5,y\n",
                    "d.csv:3: column 2, 'b', holds numbers, but here it has 'tall'");
    assert_rejected("a;kind\n1,234;x\n950;y\n",
                    "d.csv:2: column 'a': is the comma in '1,234' a decimal mark");
    assert_rejected("a,kind\n1,x\n2,\"y\n3,x\n", "d.csv:3: a quote opens");
    assert_rejected("a,a,kind\n1,2,x\n", "columns 1 and 2 are both named");
    assert_rejected("a,knid\n1,x\n2,y\n", "did you mean 'knid'?");
    assert_rejected("a,kind\n1,x\n2,x\n", "only one class");
    assert_rejected("@relation r\n@attribute kind {a,b}\n@data\n{3 a}\n",
                    "d.csv:4: expected an attribute's index");
}

TEST(limits_are_refused)
{
    Text classes = {0};
    Text columns = {0};
    for (int i = 0; i < 5000; i++) {
        text_printf(&classes, i ? "%d,c%d\n" : "a,kind\n", i % 7, i % 257);
        text_printf(&columns, "c%d,", i);
    }
    text_add(&columns, "kind\n");
    assert_rejected(text_string(&classes), "more classes than the limit of 256");
    assert_rejected(text_string(&columns), "more columns than the limit of 4,096");
    text_free(&classes);
    text_free(&columns);
}

TEST(a_large_file_is_read_across_its_chunks)
{
    Text text = {0};
    text_add(&text, "a,kind\r\n");
    for (int i = 0; i < 30000; i++)
        text_printf(&text, "%d.5,%s\r\n", i * 7 % 1000, i % 3 ? "é" : "e");
    Scenario *scenario = load(text_string(&text), "kind");
    assert_int_equal(scenario->dataset->table.rows, 30000);
    assert_near(scenario->dataset->table.columns[0].numbers[29999], 993.5, 0);
    assert_near(scenario->split->priors[0], 1.0 / 3, 1e-7);
    scenario_free(scenario);
    text_add(&text, "oops\r\n");
    assert_rejected(text_string(&text), "d.csv:30002:");
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_files_mean_the_same_as_the_clean_one),
        cmocka_unit_test(case_and_the_saving_of_accents_make_no_new_word),
        cmocka_unit_test(columns_become_named_tests),
        cmocka_unit_test(faults_name_the_line_and_the_column),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(a_large_file_is_read_across_its_chunks),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
