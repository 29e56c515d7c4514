/* XCS and XCSCFC. */
#include "base/file.h"
#include "scenario/model/model.h"
#include "support/fixture.h"

static const char layers[] =
    "{learner: xcscfc, parameters: {population: 300}, tasks: [{problem: multiplexer, bits: 3}, "
    "{problem: multiplexer, bits: 6, starts_at: 4100}, {problem: multiplexer, bits: 6, learner: "
    "xcs}, {problem: carry, bits: 4, learner: xof}]}";

static int most_leaves(const Learner *learner)
{
    int most = 0;
    for (int id = 0; id < learner->features.store.count; id++)
        if (learner->features.notes[id].uses)
            most = max_int(most, learner->features.store.fragments[id].leaves);
    return most;
}

TEST(xcs_finds_the_sixteen_rules_of_the_6_bit_multiplexer)
{
    Scenario *scenario = fixture_scenario(
        "{learner: xcs, parameters: {population: 400}, tasks: [{problem: multiplexer, bits: 6}]}");
    for (int roulette = 0; roulette < 2; roulette++) {
        MxofError error;
        assert_true(scenario_set(scenario, roulette ? "roulette=true" : "roulette=false", &error));
        System *system = fixture_system(scenario, 1, 10000);
        const Learner *learner = &system->tasks[0]->learner;
        int optimal = 0;
        int total = 0;
        for (int slot = 0; slot < learner->rules.count; slot++) {
            const RuleStats *rule = &learner->rules.stats[slot];
            const Literal *literals = rule_condition(&learner->rules, slot).literals;
            total += rule->numerosity;
            optimal += rule->numerosity > 0 && rule_may_subsume(rule, &learner->parameters) &&
                       learner->rules.bodies[slot].length == 3 &&
                       literal_fragment(literals[1]) == 1 &&
                       literal_fragment(literals[2]) ==
                           2 + 2 * !literal_negated(literals[0]) + !literal_negated(literals[1]);
        }
        assert_int_equal(optimal, 16);
        assert_int_equal(total, 400);
        assert_int_equal(most_leaves(learner), 1);
        assert_int_equal(system->pool.lists[0].count, 0);
        system_free(system);
    }
    scenario_free(scenario);
}

TEST(xcscfc_outgrows_depth_2_only_by_layers)
{
    Scenario *scenario = fixture_scenario(layers);
    for (TransferMode mode = TRANSFER_OFF; mode <= TRANSFER_RELATEDNESS; mode++) {
        scenario->transfer = mode;
        System *system = fixture_system(scenario, 1, 5500);
        assert_in_range(system_solved_at(system, 0), 1, 4000);
        assert_in_range(most_leaves(&system->tasks[0]->learner), 1, 4);
        assert_int_equal(most_leaves(&system->tasks[1]->learner) > 4, mode != TRANSFER_OFF);
        assert_int_equal(system->tasks[1]->inbox.received > 0, mode != TRANSFER_OFF);
        assert_int_equal(system->tasks[2]->inbox.received + system->tasks[3]->inbox.received, 0);
        system_free(system);
    }
    scenario_free(scenario);
}

TEST(a_model_of_mixed_learners_goes_on_unbroken)
{
    static const int stops[] = {4000, 4110, 4250, 4600};
    Scenario *scenario = fixture_scenario(layers);
    System *straight = fixture_system(scenario, 1, 5000);
    System *system = fixture_system(scenario, 1, 0);
    for (int i = 0; i < COUNT_OF(stops); i++) {
        Text bytes = {0};
        Model model;
        MxofError error;
        fixture_advance(system, stops[i] - system->trial);
        assert_true(model_save(&(Model){scenario, system, NULL}, "m.mxof", &error) &&
                    file_read("m.mxof", 9, &bytes, &error));
        require(model_decode(&model, &bytes, "model", &error), "%s", error.message);
        fixture_advance(model.system, 5000 - stops[i]);
        assert_same_state(model.system, straight);
        model_free(&model);
        text_free(&bytes);
    }
    system_free(system);
    system_free(straight);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xcs_finds_the_sixteen_rules_of_the_6_bit_multiplexer),
        cmocka_unit_test(xcscfc_outgrows_depth_2_only_by_layers),
        cmocka_unit_test(a_model_of_mixed_learners_goes_on_unbroken),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
