/* What is drawn where inputs are numbers, boards or named values. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "learner/fragment/formula.h"
#include "support/program.h"

enum { BATCHES = 16, DRAWS = BATCHES * BATCH_SIZE };

#define WIDE "[{name: a, bits: 32}, {name: b, bits: 32}]"
#define SUM "[{name: a, bits: 16}, {name: b, bits: 16}]"
#define BOARD "[{name: c, shape: 9x9}]"
#define LIMITED                                                                                    \
    "[{name: t, range: [-40, 50]}, {name: hue, values: [red, green, blue]}, {name: n, range: [7, " \
    "8]}, {name: year, range: [1600, 2400]}, {name: p, range: [0, 999999999]}, {name: q, range: "  \
    "[0, 999999999]}]"

static Scenario *scenario_of(const char *inputs, const char *task)
{
    char yaml[1000];
    snprintf(yaml, sizeof yaml, "inputs: %s\ntasks: [{name: x, %s}]", inputs, task);
    return fixture_scenario(yaml);
}

static Scenario *scenario_of_formula(const char *inputs, const char *formula)
{
    char task[200];
    snprintf(task, sizeof task, "formula: '%s'", formula);
    return scenario_of(inputs, task);
}

/* In how many of the first task's examples a condition holds. */
static int times_drawn(const Scenario *scenario, const char *condition)
{
    Problem problem;
    FragmentStore store;
    MxofError error;
    assert_true(scenario_problem(&problem, scenario, 0, 3, &error));
    assert_true(store_init(&store, problem.formula_store.attributes));
    const Literal holds = formula_parse(&store, scenario->formula_names, condition, &error).literal;
    require(holds != NO_LITERAL, "%s", error.message);
    BatchBits *values = calloc((size_t)store.count, sizeof *values);
    assert_non_null(values);
    int times = 0;
    for (int i = 0; i < BATCHES; i++) {
        const Batch batch = problem_draw(&problem, i * BATCH_SIZE, 0);
        memcpy(values, batch.inputs, (size_t)store.attributes * sizeof *values);
        store_evaluate(&store, values, 0);
        times += batch_count(literal_value(values, holds));
    }
    free(values);
    store_free(&store);
    problem_free(&problem);
    return times;
}

TEST(examples_show_what_uniform_draws_never_would)
{
    static const struct {
        const char *inputs, *formula;
        const char *shown[6];
    } cases[] = {
        {WIDE,
         "a >= b",
         {"a == b", "a == b - 1", "a == b + 1", "a / 65536 == b / 65536 & a < b - 255"}},
        {WIDE, "a > b + 5", {"a - b == 4", "a - b == 5", "a - b == 6", "a - b == 7"}},
        {WIDE, "a == b + 1", {"a == b + 1", "a == b", "a == b + 2", "a == b + 1 & a % 65536 == 0"}},
        {WIDE, "a > b | a == 77", {"a == 77 & a < b", "a == b"}},
        {WIDE, "a % 1000003 == 0", {"a % 1000003 == 0 & a > 0"}},
        {SUM, "(a + b) / 32768 % 2", {"(a + b) % 32768 == 32767", "(a + b) % 32768 == 0"}},
        {BOARD,
         "count(c) >= 62",
         {"count(c) == 61", "count(c) == 62", "count(c) > 62", "count(c) > 61 & !c0",
          "count(c) > 61 & !c80"}},
        {"[{name: c, shape: 19x19}]", "count(c) < 9", {"count(c) == 8", "count(c) == 9"}},
        {LIMITED, "year % 400 == 0", {"year == 1600", "year == 2000", "year == 2400"}},
        {LIMITED,
         "p == q & hue != red & n == 8",
         {"p == q & hue == red", "p == q & n == 7", "p == q & hue == green",
          "p == q & hue == blue"}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario *scenario = scenario_of_formula(cases[i].inputs, cases[i].formula);
        for (const char *const *shown = cases[i].shown; *shown; shown++)
            require(times_drawn(scenario, *shown) >= 3, "%s hardly shows %s", cases[i].formula,
                    *shown);
        scenario_free(scenario);
    }
}

TEST(every_digit_of_a_wide_equality_is_missed_alone)
{
    Scenario *scenario = scenario_of_formula(WIDE, "a == b");
    for (int digit = 0; digit < 32; digit++) {
        char condition[100];
        snprintf(condition, sizeof condition, "abs(a - b) == %llu", 1ULL << digit);
        require(times_drawn(scenario, condition) > 0, "never %s", condition);
    }
    scenario_free(scenario);
}

TEST(a_rare_class_is_an_eighth_of_the_examples_and_varies)
{
    static const char *const formulas[] = {"a == b", "a != b + 1", "a == 3 * b",
                                           "a + b == 4000000000"};
    for (int i = 0; i < COUNT_OF(formulas); i++) {
        Scenario *scenario = scenario_of_formula(WIDE, formulas[i]);
        Problem problem;
        FewExamples distinct;
        assert_true(scenario_problem(&problem, scenario, 0, 1, &(MxofError){0}));
        assert_true(few_init(&distinct, problem.attributes, DRAWS));
        int rare = 0;
        for (int trial = 0; trial < 4 * DRAWS; trial += BATCH_SIZE) {
            const Batch batch = problem_draw(&problem, trial, 0);
            const BatchBits members = batch_flip_if(batch.truth, strchr(formulas[i], '!'));
            few_gather(&distinct, batch.inputs, batch.truth, members, DRAWS);
            rare += batch_count(members);
        }
        assert_in_range(rare, 4 * DRAWS / 9, 4 * DRAWS / 7);
        require(distinct.count > rare * 3 / 4, "%s repeats itself", formulas[i]);
        few_free(&distinct);
        problem_free(&problem);
        scenario_free(scenario);
    }
}

TEST(most_draws_and_all_unread_inputs_stay_uniform)
{
    Scenario *scenario = scenario_of_formula(LIMITED, "p >= q");
    assert_in_range(times_drawn(scenario, "abs(p - q) < 1000000"), DRAWS / 20, DRAWS / 7);
    scenario_free(scenario);
    scenario = scenario_of_formula(LIMITED, "p == 123456");
    assert_in_range(times_drawn(scenario, "p == 123456 & year < 2000"), DRAWS / 20, DRAWS / 13);
    scenario_free(scenario);
}

static uint64_t hash_of_batch(const Scenario *scenario, int task, int64_t seed, int trial)
{
    Problem problem;
    assert_true(scenario_problem(&problem, scenario, task, seed, &(MxofError){0}));
    const Batch batch = problem_draw(&problem, trial, 0);
    uint64_t hash = 0;
    for (int i = 0; i < problem.attributes * BATCH_WORDS; i++)
        hash = hash_add(hash, batch.inputs[i / BATCH_WORDS].words[i % BATCH_WORDS]);
    problem_free(&problem);
    return hash;
}

TEST(a_batch_depends_only_on_the_seed_the_name_and_the_trial)
{
    Scenario *alone = scenario_of_formula(WIDE, "a > b + 5");
    Scenario *among =
        fixture_scenario("inputs: " WIDE "\ntasks: [{formula: a == b}, {formula: a <= "
                         "b + 5}, {name: x, formula: a > b + 5}]");
    for (int task = 0; task < 2; task++)
        hash_of_batch(among, task, 9, 0);
    const uint64_t hash = hash_of_batch(alone, 0, 1, 512);
    assert_true(hash == hash_of_batch(among, 2, 1, 512));
    assert_true(hash != hash_of_batch(alone, 0, 2, 512) && hash != hash_of_batch(alone, 0, 1, 768));
    scenario_free(alone);
    scenario_free(among);
}

TEST(an_easy_formula_and_a_built_in_problem_are_drawn_as_with_plain_inputs)
{
    static const char *const tasks[] = {"formula: 'D0 & D1 | D16 ^ D31'",
                                        "problem: carry, bits: 32"};
    for (int i = 0; i < COUNT_OF(tasks); i++) {
        Scenario *numbers = scenario_of(SUM, tasks[i]);
        Scenario *plain = scenario_of("[]", tasks[i]);
        assert_true(hash_of_batch(numbers, 0, 1, 0) == hash_of_batch(plain, 0, 1, 0));
        scenario_free(numbers);
        scenario_free(plain);
    }
}

static int64_t value_at(const InputGroup *group, const BatchBits *inputs, int instance)
{
    int64_t value = 0;
    for (int d = group->count - 1; d >= 0; d--) {
        const int digit = bits_get(inputs[group->first + d].words, instance);
        value = 2 * value + (d == group->count - 1 && group->least < 0 ? -digit : digit);
    }
    return value;
}

static bool can_occur(const FormulaNames *names, int attributes, const BatchBits *inputs,
                      int instance)
{
    bool can = true;
    for (int g = 0; g < names->group_count && names->groups[g].first < attributes; g++) {
        const InputGroup *group = &names->groups[g];
        const int64_t value = value_at(group, inputs, instance);
        can &= group->kind == GROUP_VALUES
                   ? word_count((uint64_t)value) == 1
                   : (double)value >= group->least && (double)value <= group->most;
    }
    return can;
}

TEST(no_value_outside_a_range_or_a_list_is_ever_drawn)
{
    static const char *const tasks[] = {"formula: t < -39", "formula: 'p == q + t & hue == red'",
                                        "formula: year == 2400, examples: 90",
                                        "problem: even-parity, bits: 26",
                                        "problem: multiplexer, bits: 6"};
    for (int i = 0; i < COUNT_OF(tasks); i++) {
        Scenario *scenario = scenario_of(LIMITED, tasks[i]);
        Problem problem;
        assert_true(scenario_problem(&problem, scenario, 0, 1, &(MxofError){0}));
        for (int trial = 0; trial < DRAWS; trial++) {
            if (trial % BATCH_SIZE == 0)
                problem_draw(&problem, trial, 0);
            require(can_occur(scenario->formula_names, problem.attributes, problem.values,
                              trial % BATCH_SIZE),
                    "%s draws what cannot occur", tasks[i]);
        }
        problem_free(&problem);
        scenario_free(scenario);
    }
    Scenario *scenario = scenario_of_formula(LIMITED, "n == 7");
    assert_in_range(times_drawn(scenario, "hue == blue"), DRAWS * 30 / 100, DRAWS * 37 / 100);
    assert_in_range(times_drawn(scenario, "t == -40 | t == 50"), DRAWS / 65, DRAWS / 33);
    scenario_free(scenario);
}

TEST(the_domain_is_the_same_as_a_test_and_as_a_circuit)
{
    Scenario *scenario =
        scenario_of_formula("[{name: t, range: [-6, 2]}, {name: u, range: [-3, -2]}, {name: hue, "
                            "values: [a, b, c]}, {name: die, range: [1, 6]}]",
                            "t < 0");
    const FormulaNames *names = scenario->formula_names;
    const int attributes = names->inputs.count;
    FragmentStore store;
    assert_true(store_init(&store, attributes));
    const Literal allowed = domain_circuit(names, &store, &(InputSet){{UINT64_MAX}});
    BatchBits *values = calloc((size_t)store.count, sizeof *values);
    assert_non_null(values);
    Random random = {4};
    for (int round = 0; round < 100; round++) {
        domain_draw(NULL, attributes, values, &random);
        store_evaluate(&store, values, 0);
        const BatchBits holds = domain_holds(names, attributes, values);
        assert_int_equal(batch_count(batch_xor(holds, literal_value(values, allowed))), 0);
        for (int i = 0; i < BATCH_SIZE; i++)
            assert_int_equal(bits_get(holds.words, i), can_occur(names, attributes, values, i));
    }
    assert_true(domain_size(names, attributes, &(InputSet){{0}}) == 9 * 2 * 3 * 6);
    free(values);
    store_free(&store);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examples_show_what_uniform_draws_never_would),
        cmocka_unit_test(every_digit_of_a_wide_equality_is_missed_alone),
        cmocka_unit_test(a_rare_class_is_an_eighth_of_the_examples_and_varies),
        cmocka_unit_test(most_draws_and_all_unread_inputs_stay_uniform),
        cmocka_unit_test(a_batch_depends_only_on_the_seed_the_name_and_the_trial),
        cmocka_unit_test(an_easy_formula_and_a_built_in_problem_are_drawn_as_with_plain_inputs),
        cmocka_unit_test(no_value_outside_a_range_or_a_list_is_ever_drawn),
        cmocka_unit_test(the_domain_is_the_same_as_a_test_and_as_a_circuit),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
