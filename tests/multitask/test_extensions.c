/* Analogy, concepts, teachers, hints, changes of problem and rest. */
#include <stdio.h>

#include "learner/fragment/shape.h"
#include "scenario/model/model.h"
#include "support/program.h"

static const char everything[] =
    "parameters: {population: 400, rest: 3, epoch: 300}\n"
    "tasks: [{problem: adder, from: 2, bits: 8}, {name: late, formula: (D0 ^ D1) & D5, starts_at: "
    "700, hints: ['maj(D0, D1, D2)']}]\n"
    "events: [{at: 3000, task: sum1, formula: D0 | D3}, {at: 1000, task: sum3, hint: D6 ^ D7}, "
    "{at: 4000, retire: sum0}]";

static System *through_bytes(System *system)
{
    Text bytes = {0};
    Archive out = archive_writer(&bytes);
    system_save(system, &out);
    Archive in = archive_reader(bytes.bytes, bytes.length, ARCHIVE_FORMAT);
    MxofError error;
    System *copy = system_restore(&system->setup, &in, &error);
    require(copy != NULL, "%s", error.message);
    text_free(&bytes);
    system_free(system);
    return copy;
}

TEST(threads_and_saving_at_any_trial_change_nothing)
{
    Scenario *scenario = fixture_scenario(everything);
    System *straight = fixture_system(scenario, 3, 7000);
    System *broken = fixture_system(scenario, 3, 0);
    Workers *workers = workers_new(3);
    Random random = {7};
    while (broken->trial < 7000) {
        broken->workers = workers;
        fixture_advance(broken, min_int(7000 - broken->trial,
                                        random_coin(&random) ? 300 - broken->trial % 300
                                                             : 1 + random_below(&random, 400)));
        broken = through_bytes(broken);
    }
    assert_true(straight->tasks[2]->concept.first_at > 0);
    assert_same_state(straight, broken);
    workers_free(workers);
    system_free(straight);
    system_free(broken);
    scenario_free(scenario);
}

TEST(a_shape_keeps_its_function_on_other_inputs)
{
    FragmentStore store;
    assert_true(store_init(&store, 12));
    const Literal original = fixture_formula(&store, "(D0 ^ D1) & !maj(D2, D3, D4)");
    assert_int_equal(shape_place(&store, &store, original, (const int[]){9, 8, 5, 11, 2}),
                     fixture_formula(&store, "(D8 ^ D9) & !maj(D2, D5, D11)"));
    store_free(&store);
}

static int solved_at(const char *arguments, int task)
{
    json_t *results = program_json(arguments);
    const json_t *tasks =
        json_object_get(json_array_get(json_object_get(results, "runs"), 0), "tasks");
    const int trials =
        (int)json_integer_value(json_object_get(json_array_get(tasks, (size_t)task), "solved_at"));
    json_decref(results);
    return trials;
}

TEST(analogy_solves_what_a_task_alone_does_not)
{
    assert_in_range(solved_at("run analogy --trials 10000", 1), 1, 10000);
    assert_int_equal(solved_at("run analogy --trials 10000 --transfer off", 1), 0);
}

TEST(the_adders_answers_are_exact_and_built_on_shared_carries)
{
    const char *out = program_run("rules adder-8").out;
    assert_lacks(out, "wrong on");
    const char *last = strstr(out, "sum7 = ");
    assert_non_null(last);
    assert_in_range(strcspn(last, "\n"), 1, strlen("sum7 = maj(D12, D13, !part10) ^ D14 ^ D15"));
    assert_int_equal(solved_at("run adder-8 --transfer off", 7), 0);
}

TEST(concepts_form_no_cycle_and_one_that_fails_is_replaced)
{
    Scenario *scenario =
        fixture_scenario("transfer: probing\nconcepts: true\ntasks: [{name: a, formula: D0 ^ D1 ^ "
                         "D2, bits: 4}, {name: b, formula: (D0 ^ D1 ^ D2) & D3}]\n"
                         "events: [{at: 4000, task: a, formula: D0 & D3}]");
    System *system = fixture_system(scenario, 1, 4000);
    const Concept *concept = &system->tasks[0]->concept;
    assert_true(literal_holds(&concept->store, literal_of(concept->id, false), &(uint64_t){1}));
    fixture_advance(system, 2000);
    for (uint64_t instance = 0; instance < 16; instance++)
        assert_int_equal(literal_holds(&concept->store, literal_of(concept->id, false), &instance),
                         (instance & 9) == 9);
    const Pool *pool = &system->pool;
    assert_false(task_set_has(pool->builds_on[pool->lists[0].concept], 1) &&
                 task_set_has(pool->builds_on[pool->lists[1].concept], 0));
    system_free(system);
    scenario_free(scenario);
}

TEST(a_teacher_and_good_hints_help_and_a_model_outlives_its_teacher)
{
    fixture_write("small.yaml",
                  "trials: 10000\ntasks: [{problem: hierarchical-multiplexer, bits: 9}]");
    fixture_write("large.yaml", "trials: 12000\ntransfer: analogy\nparameters: {population: "
                                "5000}\ntasks: [{problem: hierarchical-multiplexer, bits: 18}]");
    fixture_write("hinted.yaml", "trials: 6000\ntasks: [{problem: even-parity, bits: 16, hints: "
                                 "[D0^D1^D2^D3^D4^D5^D6^D7, D8^D9^D10^D11^D12^D13^D14^D15]}]");
    assert_int_equal(program_run("run small.yaml --save small.mxof").status, 0);
    const int taught = solved_at("run large.yaml --teacher small.mxof", 0);
    assert_in_range(taught, 1, 9000);
    assert_int_equal(solved_at("run large.yaml", 0), 0);
    assert_int_equal(
        program_run("run large.yaml --teacher small.mxof --trials 1100 --save large.mxof").status,
        0);
    assert_int_equal(remove("small.mxof"), 0);
    assert_int_equal(solved_at("run --resume large.mxof --trials 12000", 0), taught);
    assert_refused("run large.yaml --teacher small.mxof", "small.mxof");
    assert_in_range(solved_at("run hinted.yaml", 0), 1, 6000);
    assert_int_equal(solved_at("run hinted.yaml --transfer off", 0), 0);
}

TEST(bad_hints_ladders_and_changes_are_refused)
{
    static const char *const cases[][2] = {
        {"tasks: [{formula: D0, hints: [D5]}]", "D5"},
        {"tasks: [{problem: adder, from: 8, bits: 4}]", "'from' needs"},
        {"tasks: [{problem: even-parity, from: 1, bits: 257}]", "more tasks than the limit"},
        {"tasks: [{name: t, formula: D0 & D1}]\nevents: [{at: 5, task: t, problem: multiplexer}]",
         "cannot have 2 bits"},
        {"tasks: [{name: t, formula: D0}]\nevents: [{at: 5, hint: D0}]", "go together"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_write("bad.yaml", cases[i][0]);
        assert_refused("check bad.yaml", cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_saving_at_any_trial_change_nothing),
        cmocka_unit_test(a_shape_keeps_its_function_on_other_inputs),
        cmocka_unit_test(analogy_solves_what_a_task_alone_does_not),
        cmocka_unit_test(the_adders_answers_are_exact_and_built_on_shared_carries),
        cmocka_unit_test(concepts_form_no_cycle_and_one_that_fails_is_replaced),
        cmocka_unit_test(a_teacher_and_good_hints_help_and_a_model_outlives_its_teacher),
        cmocka_unit_test(bad_hints_ladders_and_changes_are_refused),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
