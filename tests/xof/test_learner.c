#include "support/fixture.h"

static const char two_widths[] =
    "recipe: classic\nparameters: {population: 300}\n"
    "tasks: [{problem: hierarchical-multiplexer, bits: 9}, {problem: multiplexer, bits: 70}]";

static void check_match_set(Learner *learner)
{
    uint64_t instance[2] = {0};
    for (int a = 0; a < learner->features.store.attributes; a++)
        if (bits_get(learner->batch.inputs[a].words, learner->position))
            bits_set(instance, a);
    const Rules *rules = &learner->rules;
    for (int action = 0; action < 2; action++) {
        RuleList *fast = &learner->sets[action];
        learner->kernels->list(rules, learner->position, action, fast);
        int found = 0;
        for (int slot = 0; slot < rules->count; slot++) {
            bool matches = rules->stats[slot].numerosity > 0 && rule_action(rules, slot) == action;
            for (int i = 0; matches && i < rules->bodies[slot].length; i++)
                matches = literal_holds(&learner->features.store,
                                        rule_condition(rules, slot).literals[i], instance);
            if (matches)
                assert_int_equal(fast->slots[found++], slot);
        }
        assert_int_equal(found, fast->count);
    }
}

TEST(fast_matching_equals_the_naive_evaluator)
{
    Scenario *scenario = fixture_scenario(two_widths);
    System *system = fixture_system(scenario, 1, 0);
    for (int trial = 0; trial < 1500; trial++) {
        for (int task = 0; task < 2; task++) {
            system_prepare_task(system, task);
            check_match_set(&system->tasks[task]->learner);
            assert_true(system->tasks[task]->learner.rules.numerosity <= 300);
        }
        fixture_advance(system, 1);
    }
    system_free(system);
    scenario_free(scenario);
}

TEST(vector_and_portable_kernels_give_the_same_bits)
{
    if (!avx2_kernels())
        skip();
    Scenario *scenario = fixture_scenario(two_widths);
    for (Recipe recipe = 0; recipe_names[recipe]; recipe++) {
        scenario->recipe = recipe;
        System *vector = fixture_system(scenario, 2, 6000);
        System *portable = fixture_system(scenario, 2, 0);
        for (int task = 0; task < 2; task++)
            portable->tasks[task]->learner.kernels = &portable_kernels;
        fixture_advance(portable, 6000);
        assert_ptr_equal(vector->tasks[0]->learner.kernels, avx2_kernels());
        assert_same_state(vector, portable);
        system_free(vector);
        system_free(portable);
    }
    scenario_free(scenario);
}

TEST(the_update_matches_values_worked_by_hand)
{
    const Parameters parameters = parameters_default(RECIPE_CLASSIC, LEARNER_XOF);
    RuleStats stats[] = {
        {.prediction = 1000,
         .fitness = 0.5F,
         .set_size = 10,
         .experience = 30,
         .numerosity = 3,
         .inverse_complexity = 0.5F,
         .ga_time = 90},
        {.prediction = 960,
         .error = 0,
         .fitness = 0.1F,
         .set_size = 2,
         .experience = 1,
         .numerosity = 1,
         .inverse_complexity = 1,
         .ga_time = 70},
    };
    int slots[] = {0, 1};
    float merits[2];
    float rates[2];
    const SetSummary summary = portable_kernels.update(
        stats, (RuleList){slots, 2}, &(Update){&parameters, 1000, 100, merits, rates});
    /* The young rule averages: its error is 40 / 2, so its accuracy is 0.1 * 2^-5 = 0.003125. */
    assert_near(stats[1].error, 20, 1e-4);
    assert_near(stats[1].prediction, 980, 1e-4);
    assert_near(stats[1].set_size, 3, 1e-6);
    assert_near(stats[0].set_size, 8.8, 1e-6);
    assert_near(stats[0].fitness, 0.4 + 0.2 * 3 / 3.003125, 1e-6);
    assert_near(stats[1].fitness, 0.08 + 0.2 * 0.003125 / 3.003125, 1e-6);
    assert_near(rates[0], stats[0].fitness / 2, 1e-7);
    assert_near(rates[1], 0, 0);
    assert_near(summary.total_age, 3 * 10 + 30, 0);
}

TEST(equation_3_and_the_renewal_of_the_list)
{
    Parameters parameters = parameters_default(RECIPE_CLASSIC, LEARNER_XOF);
    Features features;
    ObservedList list;
    assert_true(features_init(&features, 4) && observed_init(&list, &features, &parameters));
    const int block =
        features_join(&features, OP_XOR, literal_of(0, false), literal_of(1, false), (Origin){0});
    const Literal both[] = {literal_of(2, true), literal_of(block, false)};
    observed_nominate(&features, both, 2, 0.6F / 3);
    observed_nominate(&features, both + 1, 1, 0.5F / 2);
    observed_nominate(&features, both, 1, 0.1F / 1);
    observed_renew(&list, &features, &parameters);
    /* The other attributes fade from 0.01 to 0.005, which is under 5% of 0.25. */
    assert_int_equal(list.count, 2);
    assert_int_equal(list.entries[0].fragment, block);
    assert_near(list.entries[0].fitness, 0.25, 1e-7);
    assert_near(list.entries[1].fitness, 0.2, 1e-7);

    observed_nominate(&features, both, 1, 0.15F);
    observed_renew(&list, &features, &parameters);
    assert_int_equal(list.entries[0].fragment, 2);
    assert_near(list.entries[1].fitness, 0.125, 1e-7);
    observed_free(&list);
    features_free(&features);
}

TEST(deletion_follows_the_votes)
{
    const Parameters parameters = parameters_default(RECIPE_CLASSIC, LEARNER_XOF);
    Rules rules;
    Wheel wheel;
    Random random = {1};
    assert_true(rules_init(&rules, 1000) && wheel_init(&wheel, rules.capacity));
    rules.count = 900;
    wheel.mean_fitness = 0.2F;
    rules.stats[3] =
        (RuleStats){.set_size = 10, .numerosity = 3, .fitness = 0.9F, .experience = 99};
    rules.stats[70] =
        (RuleStats){.set_size = 20, .numerosity = 1, .fitness = 0.001F, .experience = 5};
    rules.stats[899] =
        (RuleStats){.set_size = 2.5F, .numerosity = 1, .fitness = 0.01F, .experience = 99};
    wheel_recount(&wheel, &rules, &parameters, &portable_kernels);
    static int picks[900];
    for (int i = 0; i < 20000; i++)
        picks[wheel_spin(&wheel, &random)]++;
    /* 10 * 3, 20 * 1, and 2.5 * 0.2 / 0.01 for the one that is both experienced and weak. */
    assert_near(picks[3] / 20000.0, 0.3, 0.015);
    assert_near(picks[70] / 20000.0, 0.2, 0.015);
    assert_int_equal(picks[3] + picks[70] + picks[899], 20000);
    wheel_free(&wheel);
    rules_free(&rules);
}

TEST(unused_cfs_are_reclaimed)
{
    Scenario *scenario = fixture_scenario("recipe: classic\nparameters: {population: 100, p_build: "
                                          "0.9}\ntasks: [{problem: even-parity, bits: 30}]");
    System *system = fixture_system(scenario, 1, 30000);
    const Learner *learner = &system->tasks[0]->learner;
    assert_in_range(learner->features.store.count, 100, 4000);
    assert_true(learner->rules.literal_count < 10000);
    system_free(system);
    scenario_free(scenario);
}

TEST(votes_are_recounted_as_seldom_as_asked)
{
    Scenario *scenario = fixture_scenario("parameters: {population: 100, vote_refresh: "
                                          "700}\ntasks: [{problem: multiplexer, bits: 11}]");
    System *system = fixture_system(scenario, 1, 701);
    const Learner *learner = &system->tasks[0]->learner;
    const float mean_fitness = learner->wheel.mean_fitness;
    fixture_advance(system, 699);
    assert_near(learner->wheel.mean_fitness, mean_fitness, 0);
    uint64_t total = 0;
    for (int slot = 0; slot < learner->rules.capacity; slot++) {
        assert_int_equal(learner->wheel.votes[slot] > 0, learner->rules.stats[slot].numerosity > 0);
        total += learner->wheel.votes[slot];
    }
    assert_int_equal(learner->wheel.sums[learner->wheel.levels - 1][0], total);
    fixture_advance(system, 1);
    assert_true(learner->wheel.mean_fitness != mean_fitness);
    system_free(system);
    scenario_free(scenario);
}

TEST(the_environment_can_choose_the_portable_kernels)
{
    Scenario *scenario = fixture_scenario(two_widths);
    setenv("MXOF_KERNELS", "portable", 1);
    System *system = fixture_system(scenario, 1, 1);
    unsetenv("MXOF_KERNELS");
    assert_ptr_equal(system->tasks[0]->learner.kernels, &portable_kernels);
    system_free(system);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_matching_equals_the_naive_evaluator),
        cmocka_unit_test(vector_and_portable_kernels_give_the_same_bits),
        cmocka_unit_test(the_update_matches_values_worked_by_hand),
        cmocka_unit_test(equation_3_and_the_renewal_of_the_list),
        cmocka_unit_test(deletion_follows_the_votes),
        cmocka_unit_test(unused_cfs_are_reclaimed),
        cmocka_unit_test(votes_are_recounted_as_seldom_as_asked),
        cmocka_unit_test(the_environment_can_choose_the_portable_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
