/* A user's own problem: numbers and boards, few examples, truth tables, and circuits. */
#include <stdlib.h>

#include "learner/fragment/formula.h"
#include "support/program.h"

TEST(arithmetic_is_exact_and_never_wraps)
{
    static const char *const formulas[] = {
        "a + b + 7",          "a - b",      "(a - 300) * (b - a)", "-a * b * b",
        "a * b >= 9 * a + 5", "a - b < -3", "a != b & a <= b",     "count(a, cell, cell0) > 7",
        "total - a == b"};
    Scenario *scenario =
        fixture_scenario("inputs: [{name: a, bits: 9}, {name: b, bits: 9}, {name: cell, shape: "
                         "2x2}]\nparts: {total: a + b}\ntasks: [{formula: a0}]");
    FragmentStore store;
    Number numbers[COUNT_OF(formulas)];
    assert_true(store_init(&store, 22));
    for (int i = 0; i < COUNT_OF(formulas); i++)
        numbers[i] = formula_parse_number(&store, scenario->formula_names, formulas[i], &(int){0},
                                          &(MxofError){0});
    BatchBits *values = calloc((size_t)store.count, sizeof *values);
    assert_non_null(values);
    Random random = {1};
    for (int i = 0; i < 22 * BATCH_WORDS; i++)
        values[i / BATCH_WORDS].words[i % BATCH_WORDS] = random_bits(&random);
    store_evaluate(&store, values, 0);
    for (int instance = 0; instance < BATCH_SIZE; instance++) {
        uint64_t bits = 0;
        for (int i = 0; i < 22; i++)
            bits |= (uint64_t)bits_get(values[i].words, instance) << i;
        const long long a = (long long)(bits & 511);
        const long long b = (long long)(bits >> 9 & 511);
        const long long expected[] = {
            a + b + 7,
            a - b,
            (a - 300) * (b - a),
            -a * b * b,
            a * b >= 9 * a + 5,
            a - b < -3,
            a<b, word_count((uint64_t)a) + word_count(bits >> 18) + bits_get(&bits, 18)> 7,
            1};
        for (int i = 0; i < COUNT_OF(formulas); i++)
            require(number_value(&numbers[i], values, instance) == expected[i], "%s is wrong",
                    formulas[i]);
    }
    free(values);
    store_free(&store);
    scenario_free(scenario);
}

TEST(a_number_makes_a_task_for_each_bit_and_errors_point_at_the_place)
{
    fixture_write("sum.yaml", "inputs: [{name: a, bits: 4}, {name: b, bits: 4}, count]\ntasks: "
                              "[{name: sum, formula: a + b}, {formula: count & a0}]");
    assert_contains(program_run("check sum.yaml").out, "sum4");
    assert_lacks(program_run("check sum.yaml").out, "sum5");
    fixture_write(
        "sum.yaml",
        "inputs: [{name: a, bits: 63}, {name: b, bits: 63}]\ntasks: [{name: sum, formula: a + b}]");
    assert_contains(program_run("check sum.yaml").out, "sum63");
    static const char *const cases[][2] = {
        {"a0 & a + b", "2:24: this is a number of 41 bits"},
        {"a * 9223372036854775808 * 9223372036854775808 * 9223372036854775808 * 1073741824",
         "more tasks than the limit"},
        {"a = b", "'==' to compare"},
        {"cell > 2", "is a board"},
        {"a * a * a * a * a * a * a > b", "past the limit"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_printf(&text,
                    "inputs: [{name: a, bits: 40}, {name: b, bits: 40}, {name: cell, shape: "
                    "3x3}]\ntasks: [{formula: %s}]",
                    cases[i][0]);
        fixture_write("bad.yaml", text_string(&text));
        assert_refused("check bad.yaml", cases[i][1]);
        text_free(&text);
    }
}

TEST(answers_count_and_compare_with_or_without_transfer_and_after_saving)
{
    json_t *life = program_json("rules life --transfer off");
    const json_t *alive =
        json_object_get(json_array_get(json_object_get(life, "tasks"), 1), "answer");
    assert_contains(json_string_value(json_object_get(alive, "formula")), "count(cell) == 3");
    assert_int_equal(json_integer_value(json_object_get(alive, "leaves")), 3);
    assert_int_equal(json_integer_value(json_object_get(alive, "wrong")), 0);
    json_decref(life);
    assert_int_equal(program_run("run comparator --trials 1100 --save numbers.mxof").status, 0);
    const char *out = program_run("rules --resume numbers.mxof --trials 10000").out;
    assert_contains(out, "same = a == b");
    assert_contains(out, "larger = a > b");
    assert_lacks(out, "wrong on");
}

TEST(few_examples_are_all_that_is_taught_and_are_never_scored)
{
    Scenario *scenario = fixture_scenario(
        "parts: {light: D0 ^ D3 ^ D5}\ntasks: [{formula: light, bits: 10}, {formula: 'mux(D1, D2, "
        "light)', bits: 10, examples: 50, starts_at: 5000}]");
    Problem problem;
    assert_true(scenario_problem(&problem, scenario, 1, 1, &(MxofError){0}));
    assert_int_equal(problem.few.count, 50);
    for (int trial = 0; trial < 20; trial++) {
        const Batch batch = problem_draw(&problem, trial, 0);
        const BatchBits seen = few_recognise(&problem.few, batch.inputs);
        assert_int_equal(batch_count(batch_and(batch_not(batch.passed_over), batch_not(seen))), 0);
        assert_int_equal(
            batch_count(batch_and(batch_and(batch.labelled, batch_not(batch.unscored)), seen)), 0);
    }
    problem_free(&problem);
    System *system = fixture_system(scenario, 1, 12000);
    assert_true(system_accuracy(system, 1) > 0.98);
    system_free(system);
    scenario->transfer = TRANSFER_OFF;
    system = fixture_system(scenario, 1, 12000);
    assert_true(system_accuracy(system, 1) < 0.9);
    system_free(system);
    scenario_free(scenario);
}

static void assert_proven_equal(const char *source, const char *pla)
{
    Text text = {0};
    text_printf(&text, "rules %s --format verilog", source);
    fixture_write("learned.v", program_run("%s", text_string(&text)).out);
    text_clear(&text);
    text_printf(&text, "berkeley-abc -c 'cec learned.v %s' | grep -q 'are equivalent'", pla);
    assert_int_equal(system(text_string(&text)), 0); /* NOLINT(cert-env33-c) */
    text_free(&text);
}

TEST(a_pla_file_and_a_complete_table_give_circuits_that_abc_proves_equal)
{
    Text pla = {0};
    Text plain = {0};
    Text csv = {0};

    text_add(&pla, ".i 5\n.o 3\n.ilb x[0] reg w9 p q\n.ob odd most two\n");
    text_add(&plain, text_string(&pla));
    text_add(&csv, "x[0],reg,w9,p,q,odd,most,two\r\n");
    for (unsigned row = 0; row < 32; row++) {
        const int ones = word_count(row);
        for (int i = 0; i < 5; i++) {
            text_printf(&pla, "%u", row >> i & 1);
            text_printf(&plain, "%u", row >> i & 1);
            text_printf(&csv, "%u,", row >> i & 1);
        }
        text_printf(&pla, " | %d%d %d # a comment\n", ones % 2, ones > 2, ones == 2);
        text_printf(&plain, " %d%d%d\n", ones % 2, ones > 2, ones == 2);
        text_printf(&csv, "%d,%d,%d\r\n", ones % 2, ones > 2, ones == 2);
    }
    fixture_write("counts.pla", text_string(&pla));
    fixture_write("counts.csv", text_string(&csv));
    fixture_write("plain.pla", text_string(&plain));
    text_free(&plain);
    assert_proven_equal("counts.pla", "plain.pla");
    assert_proven_equal("counts.csv --target 6-8", "plain.pla");
    assert_int_equal(program_run("run counts.pla --save counts.mxof").status, 0);
    assert_proven_equal("counts.mxof", "plain.pla");
    assert_contains(program_run("rules counts.pla --trials 10 --format verilog").err,
                    "odd is not proven exact");
    text_free(&pla);
    text_free(&csv);
}

TEST(free_rows_are_not_checked_and_bad_tables_are_refused)
{
    assert_contains(program_run("check seven-segments").out, "output 7 of the table");
    assert_contains(program_run("rules seven-segments").out, "exact on all 10 inputs");
    static const char *const cases[][2] = {
        {".i 2\n.o 1\n.type fr\n1- 1\n-1 0\n", "bad.pla:5: this row and an earlier one"},
        {"01 1\n", "expected .i and .o"},
        {".i 2\n.o 1\n011 1\n", "more than the 2 inputs"},
        {".i 2\n.o 1\n0x 1\n", "column 2"},
        {".i 65\n", "limit of 64"},
        {".i 2\n.o 1\n01\n", "cut short"},
        {".mv 3 2 4\n", "not supported"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_write("bad.pla", cases[i][0]);
        assert_refused("check bad.pla", cases[i][1]);
    }
    assert_refused("rules iris --format verilog", "for Boolean problems");
    assert_refused("run life --format verilog", "only for mxof rules");
}

TEST(each_bit_of_a_wide_sum_is_restated_by_the_bit_below)
{
    fixture_write(
        "wide.yaml",
        "inputs: [{name: a, bits: 12}, {name: b, bits: 12}]\ntasks: [{name: sum, formula: a + b}]");
    assert_int_equal(program_run("run wide.yaml --trials 9100 --save wide.mxof").status, 0);
    const char *out = program_run("rules --resume wide.mxof --trials 25000").out;
    assert_contains(out, "sum11 = maj(a10, b10, !sum10) ^ a11 ^ b11\n    exact on all");
    assert_lacks(out, "wrong on");
    assert_lacks(program_run("rules wide.yaml --trials 9000 --transfer off --concepts").out,
                 "!sum");
}

TEST(a_table_with_most_of_its_rows_is_learned_whole_and_a_sample_is_not)
{
    static const char rows[] = "a,b,c,y\n0,0,0,0\n0,0,1,1\n0,1,0,1\n0,1,1,0\n1,0,0,1\n1,1,0,0\n";
    fixture_write("most.csv", rows);
    assert_contains(program_run("rules most.csv --target y").out, "exact on all 6 inputs");
    Text sample = {0};
    text_printf(&sample, "%s0,1,0,1\n", rows);
    fixture_write("sample.csv", text_string(&sample));
    assert_refused("rules sample.csv --target y --format verilog", "--holdout 0");
    text_free(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_exact_and_never_wraps),
        cmocka_unit_test(a_number_makes_a_task_for_each_bit_and_errors_point_at_the_place),
        cmocka_unit_test(answers_count_and_compare_with_or_without_transfer_and_after_saving),
        cmocka_unit_test(few_examples_are_all_that_is_taught_and_are_never_scored),
        cmocka_unit_test(a_pla_file_and_a_complete_table_give_circuits_that_abc_proves_equal),
        cmocka_unit_test(free_rows_are_not_checked_and_bad_tables_are_refused),
        cmocka_unit_test(each_bit_of_a_wide_sum_is_restated_by_the_bit_below),
        cmocka_unit_test(a_table_with_most_of_its_rows_is_learned_whole_and_a_sample_is_not),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
