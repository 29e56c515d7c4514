/* Answers: their simplification, their check, and the views that are built on a task's rules. */
#include <stdlib.h>

#include "discover/decompose.h"
#include "learner/multitask/extensions/answers.h"
#include "report/explain/diagnosis.h"
#include "report/explain/input_map.h"
#include "report/output/json.h"
#include "support/program.h"

enum { WIDEST = 12 };

typedef struct {
    Literal literal;
    int function;
} Planted;

/* A formula that reads each of the inputs once, and its diagram. */
static Planted plant(FragmentStore *store, Bdd *bdd, const int *inputs, int count, Random *random)
{
    const bool negated = random_coin(random);
    if (count == 1)
        return (Planted){literal_of(*inputs, negated),
                         bdd_flip_if(bdd, bdd_variable(bdd, *inputs), negated)};
    const int kind = random_below(random, count > 2 ? 4 : 2);
    const int arity = kind < 2 ? 2 : 3;
    Literal operands[3];
    int functions[3];
    for (int i = 0, left = count; i < arity; i++) {
        const int share = i == arity - 1 ? left : 1 + random_below(random, left - (arity - 1 - i));
        const Planted part = plant(store, bdd, inputs + count - left, share, random);
        operands[i] = part.literal;
        functions[i] = part.function;
        left -= share;
    }
    int room[4];
    const Operator op = (Operator[]){OP_AND, OP_XOR, OP_MUX, OP_MAJ}[kind];
    const int function = op == OP_AND   ? bdd_and(bdd, functions[0], functions[1])
                         : op == OP_XOR ? bdd_xor(bdd, functions[0], functions[1])
                         : op == OP_MUX ? bdd_choose(bdd, functions[0], functions[1], functions[2])
                                        : bdd_majority(bdd, functions, 3, room);
    const Literal literal = arity == 2 ? store_join(store, op, operands[0], operands[1])
                                       : store_apply(store, op, operands, 3);
    return (Planted){literal_flip_if(literal, negated), bdd_flip_if(bdd, function, negated)};
}

TEST(a_read_once_formula_comes_back_with_each_input_once)
{
    Random random = {12};
    for (int round = 0; round < 400; round++) {
        const int count = 1 + round % WIDEST;
        int inputs[WIDEST];
        Literal meanings[MAX_VARIABLES] = {0};
        for (int i = 0; i < count; i++) {
            const int other = random_below(&random, i + 1);
            inputs[i] = other == i ? i : inputs[other];
            inputs[other] = i;
            meanings[i] = literal_of(i, false);
        }
        FragmentStore store;
        Bdd bdd;
        assert_true(store_init(&store, count));
        bdd_init(&bdd, 10000000);
        const Planted planted = plant(&store, &bdd, inputs, count, &random);
        const Literal found = decompose(&bdd, planted.function, &store, meanings, MAX_LEAVES);
        assert_true(found != NO_LITERAL);
        assert_int_equal(store.fragments[literal_fragment(found)].leaves, count);
        for (uint64_t instance = 0; instance < UINT64_C(1) << count; instance++)
            assert_int_equal(literal_holds(&store, found, &instance),
                             literal_holds(&store, planted.literal, &instance));
        bdd_free(&bdd);
        store_free(&store);
    }
}

static const json_t *answer_of(const json_t *document, int task)
{
    return json_object_get(json_array_get(json_object_get(document, "tasks"), (size_t)task),
                           "answer");
}

TEST(the_papers_problems_get_their_textbook_formulas)
{
    fixture_write(
        "five.yaml",
        "transfer: relatedness\ntrials: 25000\ntasks: [{problem: hierarchical-multiplexer, bits: "
        "9}, {problem: hierarchical-majority-on, bits: 9},"
        "{problem: hierarchical-carry, bits: 12}, {problem: even-parity, "
        "bits: 11}, {problem: multiplexer, bits: 11}]");
    json_t *document = program_json("rules five.yaml");
    static const int leaves[] = {9, 9, 12, 11, 15};
    for (int task = 0; task < COUNT_OF(leaves); task++) {
        const json_t *answer = answer_of(document, task);
        assert_int_equal(json_integer_value(json_object_get(answer, "leaves")), leaves[task]);
        assert_int_equal(json_integer_value(json_object_get(answer, "wrong")), 0);
        assert_true(json_is_true(json_object_get(answer, "exhaustive")) &&
                    json_is_null(json_object_get(answer, "counterexample")));
    }
    assert_string_equal(json_string_value(json_object_get(answer_of(document, 1), "formula")),
                        "!maj(D0 ^ D1 ^ D2, D3 ^ D4 ^ D5, D6 ^ D7 ^ D8)");
    json_decref(document);
}

TEST(the_check_finds_what_training_missed_and_proves_a_wide_task)
{
    fixture_write("rare.yaml",
                  "trials: 2000\ntasks: [{formula: D0 ^ D1 ^ (D2 & D3 & D4 & D5 & D6 & D7 & D8 & "
                  "D9 & D10 & D11 & D12 & D13 & D14 & D15)}, {formula: D3 & D29}]");
    json_t *document = program_json("rules rare.yaml");
    assert_string_equal(json_string_value(json_object_get(answer_of(document, 0), "formula")),
                        "D0 ^ D1");
    assert_int_equal(json_integer_value(json_object_get(answer_of(document, 0), "wrong")), 4);
    assert_string_equal(
        json_string_value(json_object_get(answer_of(document, 0), "counterexample")),
        "0011111111111111");
    assert_string_equal(json_text_at(answer_of(document, 0), "verdict"),
                        "wrong on 4 of 65,536 inputs, such as D0..D15 = 0011111111111111");
    assert_true(json_is_false(json_object_get(answer_of(document, 0), "proved")));
    assert_true(json_is_true(json_object_get(answer_of(document, 1), "proved")));
    assert_int_equal(json_integer_value(json_object_get(answer_of(document, 1), "checked")),
                     1 << 30);
    json_decref(document);
}

TEST(names_of_inputs_and_parts_are_used_and_survive_saving)
{
    fixture_write(
        "rain.yaml",
        "trials: 3000\ninputs: [rain, umbrella, sprinkler]\nparts: {wet: rain & !umbrella}\n"
        "tasks: [{name: soaked, formula: wet | sprinkler}, {name: choice, formula: 'mux(rain, "
        "sprinkler, maj(rain, umbrella, 0))'}]");
    assert_int_equal(program_run("run rain.yaml --save rain.mxof").status, 0);
    const char *out = program_run("rules rain.mxof").out;
    assert_contains(out, "(rain & !umbrella) | sprinkler");
    assert_contains(out, "mux(rain, sprinkler, umbrella)");
    fixture_write("typo.yaml", "inputs: [rain]\ntasks: [{formula: rian}]");
    assert_refused("check typo.yaml", "rian");
}

TEST(a_maps_pixel_leads_to_an_input_that_lies_on_it)
{
    Random random = {5};
    for (int round = 0; round < 300; round++) {
        const ProblemKind kind = (ProblemKind)(round % PROBLEM_FORMULA);
        const ProblemSpec spec = {kind, .bits = (1 + random_below(&random, 12)) *
                                                (problem_is_hierarchical(kind) ? BLOCK_BITS : 1)};
        InputMap map;
        input_map_init(&map, &spec, NULL, 1 + random_below(&random, 6),
                       1 + random_below(&random, 7));
        Instance example = {{random_bits(&random)}};
        const int pixel = random_below(&random, input_map_pixels(&map));
        input_map_move(&map, pixel, &example);
        assert_int_equal(input_map_find(&map, &example), pixel);
        for (int bit = 0; bit < map.down + map.across; bit++)
            assert_in_range(map.axes[bit], 0, spec.bits - 1);
    }
}

static bool seems_noisy(const char *yaml)
{
    Scenario *scenario = fixture_scenario(yaml);
    System *system = fixture_system(scenario, 1, 8000);
    RuleBook book;
    Answer answer;
    MxofError error;
    rulebook_of(&book, &system->tasks[0]->learner);
    assert_true(task_answer(&answer, (TaskMoment){&system->setup, 1, 0, 8000}, &book, &error));
    Cause causes[MOST_CAUSES];
    const Symptoms symptoms = {&book, &system->setup.tasks[0].parameters,
                               .slips = (double)answer.formula.wrong / answer.examples};
    const bool noisy = diagnose(&symptoms, causes) > 0 && strstr(causes[0].evidence, "noisy");
    answer_free(&answer);
    rulebook_free(&book);
    system_free(system);
    scenario_free(scenario);
    return noisy;
}

TEST(noise_is_told_from_difficulty)
{
    assert_true(seems_noisy("tasks: [{problem: multiplexer, bits: 6, noise: 0.15}]"));
    assert_false(seems_noisy("tasks: [{problem: multiplexer, bits: 6}]"));
    assert_false(seems_noisy("tasks: [{problem: even-parity, bits: 40}]"));
    assert_false(seems_noisy("tasks: [{problem: carry, bits: 20}]"));
}

TEST(compare_measures_who_helps_whom)
{
    fixture_write("pair.yaml",
                  "trials: 12000\ntasks: [{problem: hierarchical-majority-on, bits: 9}, {problem: "
                  "hierarchical-multiplexer, bits: 9, starts_at: 6000}]");
    json_t *document = program_json("compare pair.yaml --runs 8 --transfer probing");
    const json_t *rows = json_object_get(document, "benefit");
    assert_string_equal(json_string_value(json_object_get(json_array_get(rows, 0), "verdict")),
                        "helped");
    assert_string_equal(json_string_value(json_object_get(json_array_get(rows, 1), "verdict")),
                        "no evidence");
    json_decref(document);
}

TEST(a_map_has_each_value_of_a_range_once_and_no_other)
{
    Scenario *scenario = fixture_scenario(
        "inputs: [{name: t, range: [-3, 7]}, spare, {name: k, values: [red, green, blue]}]\n"
        "tasks: [{formula: t > 4 & k != green}]");
    const FormulaNames *names = scenario->formula_names;
    const Setup setup = scenario_setup(scenario);
    Problem problem;
    InputMap map;
    assert_true(scenario_problem(&problem, scenario, 0, 1, &(MxofError){0}));
    Instance example = instance_confined(instance_at_random("any"), names);
    input_map_init(&map, &setup.tasks[0].problem, &problem, 5, 5);
    input_map_paint(&map, &problem, NULL, NO_TASK, &example);
    assert_int_equal(map.down, 4);
    assert_int_equal(map.present, 11 * 3);
    for (int pixel = 0; pixel < input_map_pixels(&map); pixel++) {
        const int t = pixel / 4 - 3;
        const bool exists = t <= 7 && pixel % 4 < 3;
        assert_int_equal(input_map_move(&map, pixel, &example), exists);
        assert_int_equal(bits_get(map.truth, pixel), exists && t > 4 && pixel % 4 != 1);
        assert_true(!exists || input_map_find(&map, &example) == pixel);
        instance_change(&example, names, pixel % problem.attributes);
        instance_spread(&example, problem.attributes, problem.values);
        assert_int_equal(batch_count(domain_holds(names, problem.attributes, problem.values)),
                         BATCH_SIZE);
    }
    problem_free(&problem);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_has_each_value_of_a_range_once_and_no_other),
        cmocka_unit_test(a_read_once_formula_comes_back_with_each_input_once),
        cmocka_unit_test(the_papers_problems_get_their_textbook_formulas),
        cmocka_unit_test(the_check_finds_what_training_missed_and_proves_a_wide_task),
        cmocka_unit_test(names_of_inputs_and_parts_are_used_and_survive_saving),
        cmocka_unit_test(a_maps_pixel_leads_to_an_input_that_lies_on_it),
        cmocka_unit_test(noise_is_told_from_difficulty),
        cmocka_unit_test(compare_measures_who_helps_whom),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
