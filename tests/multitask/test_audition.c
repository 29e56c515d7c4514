/* Transfer by evidence: what passes an audition, what does not, and the sums beneath it. */
#include <math.h>

#include "discover/pattern.h"
#include "support/program.h"

static const char stairs[] =
    "parameters: {population: 1000}\n"
    "parts: {light: D0 ^ D3 ^ D5 ^ D8}\n"
    "tasks: [{name: bulb, formula: light, bits: 14},\n"
    "  {name: waste, formula: 'light & !D1 & !D2', bits: 14, starts_at: 12000},\n"
    "  {name: noisy, formula: 'mux(D4, D6, light)', bits: 14, starts_at: 12000, noise: 0.1},\n"
    "  {name: coat, formula: 'D10 & D11 | D12 & !D13', bits: 14, starts_at: 12000}]";

enum { BULB, WASTE, NOISY, COAT };

static System *twin_of(const Scenario *scenario, int64_t seed, int trials)
{
    const Setup setup = scenario_twin_setup(scenario);
    System *twin = system_new(&setup, seed, &(MxofError){0});
    assert_non_null(twin);
    fixture_advance(twin, trials);
    return twin;
}

static bool same_path(const System *a, const System *b, int task)
{
    return a->tasks[task]->learner.random.state == b->tasks[task]->learner.random.state;
}

TEST(evidence_points_from_the_teacher_and_a_stranger_is_its_twin)
{
    Scenario *scenario = fixture_scenario(stairs);
    System *system = fixture_system(scenario, 4, 19000);
    System *twin = twin_of(scenario, 4, 19000);
    assert_in_range(system_solved_at(system, WASTE), 1, 4000);
    assert_true(system_accuracy(system, NOISY) > 0.97);
    assert_true(system_evidence(system, BULB, WASTE) > 0.4 &&
                system_evidence(system, BULB, NOISY) > 0.4);
    for (int task = BULB; task < COAT; task++)
        assert_near(system_evidence(system, task, COAT) + system_evidence(system, COAT, task), 0,
                    0);
    assert_true(same_path(system, twin, COAT) && same_path(system, twin, BULB));
    assert_false(same_path(system, twin, WASTE));
    const int64_t received = system->tasks[WASTE]->inbox.received;
    fixture_advance(system, 3000);
    assert_int_equal(system->tasks[WASTE]->inbox.received, received);
    system_free(system);
    system_free(twin);
    scenario_free(scenario);
}

TEST(a_lone_task_is_its_twin_in_every_mode)
{
    Scenario *scenario = fixture_scenario("tasks: [{problem: hierarchical-multiplexer, bits: 9}]");
    System *twin = twin_of(scenario, 1, 5000);
    for (scenario->transfer = TRANSFER_OFF; scenario->transfer < TRANSFER_MODES;
         scenario->transfer++) {
        System *system = fixture_system(scenario, 1, 5000);
        assert_true(same_path(system, twin, 0));
        system_free(system);
    }
    system_free(twin);
    scenario_free(scenario);
}

TEST(a_shape_finds_shuffled_inputs_even_from_a_source_that_then_drifts)
{
    Scenario *scenario = fixture_scenario(
        "parameters: {population: 3000}\n"
        "tasks: [{name: small, formula: D0 ^ D1 ^ D2, bits: 3},\n"
        "  {formula: 'mux(D7^D12^D3, D0^D16^D9, D5^D14^D2, D11^D1^D17, D8^D4^D15, D13^D6^D10)'}]\n"
        "events: [{at: 4000, task: small, formula: D0 & D1}]");
    System *system = fixture_system(scenario, 1, 10000);
    assert_in_range(system_solved_at(system, 1), 1, 10000);
    assert_true(system_evidence(system, 0, 1) > 0.5);
    system_free(system);
    scenario_free(scenario);
}

TEST(the_default_follows_the_recipe_unless_it_is_given)
{
    fixture_write("two.yaml", "tasks: [{name: a, formula: D0}, {name: b, formula: D1}]");
    assert_contains(program_run("check two.yaml").out, "transfer auto");
    assert_contains(program_run("check two.yaml --recipe classic").out, "transfer relatedness");
    assert_contains(program_run("check two.yaml --recipe classic --transfer auto").out,
                    "transfer auto");
    assert_contains(program_run("check iris").out, "transfer relatedness");
}

TEST(a_reason_is_a_sentence)
{
    Text text = {0};
    reason_describe(&text, (Reason){CANDIDATE_ANSWER, false, 0.61F, 0.04F}, "bulb", "waste");
    assert_string_equal(text_string(&text), "bulb's answer explains 61% of what waste cannot "
                                            "without it; the best plain input explains 4.0%");
    text_free(&text);
}

enum { BATCHES = 40, INPUTS = 6 };

static void fill(BatchBits *batches, int count, Random *random)
{
    for (int i = 0; i < count * BATCH_WORDS; i++)
        batches[i / BATCH_WORDS].words[i % BATCH_WORDS] = random_bits(random);
}

TEST(a_split_pattern_counts_as_the_placed_one_does)
{
    static const char *const formulas[] = {"maj(D0, !D1, D2) ^ D3", "mux(D0, D1, D2)",
                                           "D0 ^ D1 ^ D2 ^ D3 ^ D4"};
    static BatchBits inputs[INPUTS * BATCHES];
    static BatchBits scratch[16 * BATCHES];
    static Patterns patterns;
    fill(inputs, INPUTS * BATCHES, &(Random){1});
    FragmentStore store;
    assert_true(store_init(&store, INPUTS) && patterns_init(&patterns));
    for (int i = 0; i < COUNT_OF(formulas); i++)
        patterns_add(&patterns, (Candidate){&store, .fragment = literal_fragment(
                                                        fixture_formula(&store, formulas[i]))});
    assert_int_equal(patterns.count, 5);
    const Columns columns = {inputs, INPUTS, BATCHES};
    const int places[] = {4, 0, 5, 2, 1};
    for (const Pattern *pattern = patterns.items; pattern < patterns.items + patterns.count;
         pattern++) {
        const BatchBits *values = pattern_values(pattern, columns, places, BATCHES, scratch);
        for (int slot = 0; slot < pattern->inputs; slot++) {
            BatchBits base[BATCHES];
            BatchBits gate[BATCHES];
            int counts[INPUTS];
            pattern_split(pattern, columns, places, slot, BATCHES, base, gate);
            columns_count(columns, base, gate, BATCHES, counts);
            assert_int_equal(counts[places[slot]], batches_in_both(values, values, BATCHES));
        }
    }
    patterns_free(&patterns);
    store_free(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evidence_points_from_the_teacher_and_a_stranger_is_its_twin),
        cmocka_unit_test(a_lone_task_is_its_twin_in_every_mode),
        cmocka_unit_test(a_shape_finds_shuffled_inputs_even_from_a_source_that_then_drifts),
        cmocka_unit_test(the_default_follows_the_recipe_unless_it_is_given),
        cmocka_unit_test(a_reason_is_a_sentence),
        cmocka_unit_test(a_split_pattern_counts_as_the_placed_one_does),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
