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
    assert_contains(json_string_value(json_object_get(alive, "formula")), "count(cell)");
    assert_in_range(json_integer_value(json_object_get(alive, "leaves")), 1, 3);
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

TEST(each_bit_of_a_wide_sum_is_a_digit_of_one_term)
{
    fixture_write(
        "wide.yaml",
        "inputs: [{name: a, bits: 12}, {name: b, bits: 12}]\ntasks: [{name: sum, formula: a + b}]");
    assert_int_equal(program_run("run wide.yaml --trials 9100 --save wide.mxof").status, 0);
    const char *out = program_run("rules --resume wide.mxof --trials 25000").out;
    assert_contains(out, "sum11 = (a + b) % 4096 >= 2048\n    proved exact on all");
    assert_lacks(out, "wrong on");
    assert_lacks(program_run("rules wide.yaml --trials 3000 --set phrases=false").out, "a + b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_exact_and_never_wraps),
        cmocka_unit_test(a_number_makes_a_task_for_each_bit_and_errors_point_at_the_place),
        cmocka_unit_test(answers_count_and_compare_with_or_without_transfer_and_after_saving),
        cmocka_unit_test(few_examples_are_all_that_is_taught_and_are_never_scored),
        cmocka_unit_test(each_bit_of_a_wide_sum_is_a_digit_of_one_term),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
