/* Formulas that name tasks, and names with one meaning. */
#include "learner/fragment/evaluate.h"
#include "learner/fragment/formula.h"
#include "scenario/definitions.h"
#include "scenario/model/model.h"
#include "scenario/read.h"
#include "scenario/write.h"
#include "support/program.h"

/* The task at that trial must be the formula, which names no task. */
static void assert_means(const Scenario *scenario, const char *name, int trial, const char *formula)
{
    MxofError error;
    const Setup setup = scenario_setup(scenario);
    ProblemSpec spec =
        setup_task_at(&setup, scenario_find_task(scenario, name, &error), trial).problem;
    Problem problems[2];
    require(problem_init(&problems[0], &spec, (DataSource){0}, 1, &error), "%s", error.message);
    spec.kind = PROBLEM_FORMULA;
    spec.formula = formula;
    spec.output = 0;
    require(problem_init(&problems[1], &spec, (DataSource){0}, 1, &error), "%s", error.message);
    for (int batch = 0; batch < 8; batch++) {
        const Batch drawn = problem_draw(&problems[0], batch, 0);
        for (int a = 0; a < spec.bits; a++)
            problems[1].values[a] = drawn.inputs[a];
        require(!batch_count(batch_xor(drawn.truth, problem_labels(&problems[1]))),
                "%s is not %s at trial %d", name, formula, trial);
    }
    problem_free(&problems[0]);
    problem_free(&problems[1]);
}

static int changed_at(const Scenario *scenario, const char *name, int trial)
{
    const Setup setup = scenario_setup(scenario);
    return setup_task_at(&setup, scenario_find_task(scenario, name, &(MxofError){0}), trial)
        .changed_at;
}

TEST(a_name_follows_its_task_through_parts_and_events_in_any_order)
{
    Scenario *first = fixture_scenario(
        "parameters: {epoch: 100}\ninputs: [{name: a, bits: 3}, {name: b, bits: 3}, x, y]\n"
        "parts: {gated: late & y, total: a + b + base}\n"
        "tasks:\n- {name: top, formula: gated ^ sum2, hints: [base & x]}\n"
        "- {name: sum, formula: total}\n- {name: base, formula: x ^ y}\n"
        "- {name: apart, formula: a > b}\n- {name: 'two words', formula: '!apart'}\n"
        "events:\n- {at: 550, task: base, formula: '`two words`'}\n"
        "- {at: 300, add: {name: late, formula: base | x}}\n"
        "- {at: 900, task: apart, formula: x}");
    Text text = {0};
    scenario_write(&text, first);
    Scenario *again = fixture_scenario(text.bytes);
    for (int i = 0; i < 2; i++) {
        const Scenario *scenario = i ? again : first;
        assert_means(scenario, "top", 0, "y ^ (a + b + (x ^ y)) / 4 % 2");
        assert_means(scenario, "top", 600, "(a <= b | x) & y ^ (a + b + (a <= b)) / 4 % 2");
        assert_means(scenario, "sum0", 900, "a0 ^ b0 ^ !x");
        assert_int_equal(changed_at(scenario, "top", 500), 0);
        assert_int_equal(changed_at(scenario, "top", 600), 600);
        assert_int_equal(changed_at(scenario, "top", 2000), 900);
        assert_int_equal(changed_at(scenario, "apart", 800), 0);
    }
    system_free(fixture_system(first, 1, 1200));
    text_free(&text);
    scenario_free(first);
    scenario_free(again);
}

TEST(a_built_in_problem_can_be_named)
{
    for (ProblemKind kind = 0; problem_names[kind]; kind++) {
        for (int bits = 1; bits <= 18; bits++) {
            if (!problem_check_bits(kind, bits, &(MxofError){0}))
                continue;
            Text text = {0};
            text_printf(&text, "tasks: [{name: p, problem: %s, bits: %d}]", problem_names[kind],
                        bits);
            Scenario *scenario = fixture_scenario(text.bytes);
            assert_means(scenario, "p", 0, "p");
            scenario_free(scenario);
            text_free(&text);
        }
    }
}

TEST(cycles_and_clashes_are_refused)
{
    static const char *const cases[][2] = {
        {"tasks: [{name: p, formula: q & x}, {name: q, formula: y | p}]",
         "2:28: 'q' is defined by itself: q -> p -> q"},
        {"parts: {w: p ^ x}\ntasks: [{name: p, formula: w}]", "is defined by itself"},
        {"tasks: [{name: p, formula: x}, {name: q, formula: p}]\n"
         "events: [{at: 9, task: q, noise: 0.1}, {at: 700, task: p, formula: q & y}]",
         "3:40: from trial 700 on: 'q' is defined by itself"},
        {"tasks: [{name: p, formula: q}, {name: q, formula: x & z}]", "in 'q': no input"},
        {"tasks: [{name: x, formula: y}]", "'x' has the name of an input"},
        {"tasks: [{name: n, formula: n + 1}]", "'n0' has the name of an input"},
        {"parts: {w: x ^ y}\ntasks: [{name: w, formula: w & x}]", "has the name of a part"},
        {"tasks: [{name: p, formula: x, bits: 9}, {formula: p, bits: 5}]", "task's 5 bits"},
        {"table: ['0000 1']\ntasks: [{name: p, output: 1}, {formula: p}]", "cannot name 'p'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_printf(&text, "inputs: [x, y, {name: n, bits: 2}]\n%s", cases[i][0]);
        fixture_write("bad.yaml", text.bytes);
        assert_refused("check bad.yaml", cases[i][1]);
        text_free(&text);
    }
    Scenario *swapped = fixture_scenario("tasks: [{name: p, formula: D0 & D1}, {name: q, formula: "
                                         "'!p'}]\nevents: [{at: 500, task: p, "
                                         "formula: '!q'}, {at: 500, task: q, formula: D0 ^ D1}]");
    assert_means(swapped, "p", 500, "D0 == D1");
    MxofError error;
    assert_true(scenario_add_event(
        swapped, (Event){800, EVENT_PROBLEM, 1, .problem = PROBLEM_FORMULA, .formula = "p"},
        &error));
    assert_false(scenario_link(swapped, NULL, &error));
    scenario_free(swapped);
}

TEST(any_name_reads_back_as_it_is_printed)
{
    Scenario *scenario = fixture_scenario(
        "inputs: [a, A, 'A[0]', 'two words', 'a&A', or, '7', 'tick`', D0, 'é-é', max]\n"
        "table: ['00000000000 1']\ntasks: [{name: f, output: 1}]");
    FragmentStore store;
    assert_true(store_init(&store, 11));
    for (Literal input = 0; input < 22; input++) {
        Text text = {0};
        literal_print(&text, (Notation){&store, .names = scenario->attribute_names}, input);
        assert_int_equal(
            formula_parse(&store, scenario->formula_names, text.bytes, &(MxofError){0}).literal,
            input);
        text_free(&text);
    }
    assert_string_equal(scenario->attribute_names[2].holds, "A[0]");
    store_free(&store);
    scenario_free(scenario);
}

TEST(a_model_from_before_tasks_had_names_keeps_its_clashes_and_its_meaning)
{
    MxofError error;
    Scenario *old = scenario_parse(
        "",
        "inputs: [rain, wind, {name: a, bits: 2}]\ntasks: [{name: a1, formula: a1 ^ a0}, {name: "
        "Rain, formula: Rain ^ wind}]",
        (DataLoader){.old_names = true}, &error);
    assert_non_null(old);
    System *system = fixture_system(old, 1, 3000);
    assert_true(model_save(&(Model){old, system, NULL}, "old.mxof", &error));
    Model model;
    assert_true(model_load(&model, "old.mxof", &error));
    assert_means(model.scenario, "Rain", 0, "D0 ^ D1");
    assert_means(model.scenario, "a1", 0, "D2 ^ D3");
    model_free(&model);
    system_free(system);
    scenario_free(old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_follows_its_task_through_parts_and_events_in_any_order),
        cmocka_unit_test(a_built_in_problem_can_be_named),
        cmocka_unit_test(cycles_and_clashes_are_refused),
        cmocka_unit_test(any_name_reads_back_as_it_is_printed),
        cmocka_unit_test(a_model_from_before_tasks_had_names_keeps_its_clashes_and_its_meaning),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
