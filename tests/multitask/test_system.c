#include "support/fixture.h"

static const char eventful[] =
    "parameters: {population: 300, epoch: 300}\n"
    "tasks:\n"
    "  - {name: a, problem: hierarchical-multiplexer, bits: 9, noise: 0.02}\n"
    "  - {name: b, problem: even-parity, bits: 5}\n"
    "  - {name: c, formula: 'D0 ^ D1 ^ D11', starts_at: 777}\n"
    "events: [{at: 1000, transfer: probing}, {at: 1500, task: b, noise: 0.1}, {at: 2000, retire: "
    "a}]\n";

static System *round_trip(System *system)
{
    Text saved = {0};
    MxofError error;
    Archive archive = archive_writer(&saved);
    system_save(system, &archive);
    archive = archive_reader(saved.bytes, saved.length, ARCHIVE_FORMAT);
    System *restored = system_restore(&system->setup, &archive, &error);
    require(restored, "at trial %d: %s", system->trial, error.message);
    assert_int_equal(archive.left, 0);
    text_free(&saved);
    system_free(system);
    return restored;
}

TEST(stops_threads_and_archives_never_change_a_result)
{
    Scenario *scenario = fixture_scenario(eventful);
    Workers *workers = workers_new(3);
    for (Recipe recipe = 0; recipe_names[recipe]; recipe++) {
        scenario->recipe = recipe;
        System *straight = fixture_system(scenario, 5, 4000);
        System *broken = fixture_system(scenario, 5, 0);
        Random random = {1};
        while (broken->trial < 4000) {
            broken = round_trip(broken);
            broken->workers = workers;
            const int stride =
                random_coin(&random) ? 1 + random_below(&random, 200) : 300 - broken->trial % 300;
            fixture_advance(broken, min_int(stride, 4000 - broken->trial));
        }
        assert_same_state(straight, broken);
        system_free(straight);
        system_free(broken);
    }
    workers_free(workers);
    scenario_free(scenario);
}

TEST(tasks_join_at_their_trial_and_retire_at_an_epochs_end)
{
    Scenario *scenario = fixture_scenario(eventful);
    System *system = fixture_system(scenario, 1, 500);
    assert_int_equal(system_task_phase(system, 2), TASK_WAITING);
    assert_near(system_relatedness(system, 0, 2), 0, 0);
    fixture_advance(system, 2500);
    assert_int_equal(system->tasks[0]->score.trials, 2100);
    assert_int_equal(system->tasks[2]->score.trials, 3000 - 777);
    assert_int_equal(system->tasks[1]->inbox.source_count, 1);
    assert_non_null(system->tasks[1]->learner.breeding.importer.first);
    system_free(system);
    scenario_free(scenario);
}

TEST(without_transfer_a_task_learns_as_if_it_were_alone)
{
    Scenario *pair = fixture_scenario(
        "transfer: off\ntasks: [{problem: carry, bits: 6}, {problem: multiplexer, bits: 6}]");
    Scenario *lone = fixture_scenario("tasks: [{problem: multiplexer, bits: 6}]");
    System *together = fixture_system(pair, 3, 2000);
    System *alone = fixture_system(lone, 3, 2000);
    System *reseeded = fixture_system(lone, 4, 2000);
    assert_int_equal(together->tasks[1]->learner.random.state,
                     alone->tasks[0]->learner.random.state);
    assert_int_not_equal(reseeded->tasks[0]->learner.random.state,
                         alone->tasks[0]->learner.random.state);
    assert_int_equal(together->tasks[1]->inbox.received, 0);
    system_free(together);
    system_free(alone);
    system_free(reseeded);
    scenario_free(pair);
    scenario_free(lone);
}

TEST(the_hierarchical_tasks_find_the_parity_blocks)
{
    static const char *const blocks[] = {"D0 ^ D1 ^ D2", "D3 ^ D4 ^ D5", "D6 ^ D7 ^ D8"};
    Scenario *scenario = fixture_load("hierarchical");
    System *system = fixture_system(scenario, scenario->seed, scenario->trials);
    for (int task = 0; task < system->task_count; task++) {
        assert_true(system_solved_at(system, task) > 0);
        for (int i = 0; i < COUNT_OF(blocks); i++)
            assert_true(fixture_lists(system, task, blocks[i]));
    }
    /* The optimal rules match a quarter of the instances with six leaves. */
    assert_near(system->tasks[0]->learner.generality_rate, 1.0 / 24, 0.003);
    system_free(system);
    scenario_free(scenario);
}

TEST(always_answering_0_does_not_solve_a_rare_class)
{
    Score score;
    score_init(&score);
    for (int i = 0; i < 2000; i++)
        assert_true(score_record(&score, i == 500 ? OUTCOME_WRONG_1 : OUTCOME_RIGHT_0));
    assert_near(score.curve[0], 0.999, 1e-6);

    assert_int_equal(score.solved_at, 0);
    for (int i = 0; i < 1000; i++)
        assert_true(score_record(&score, i < 490   ? OUTCOME_RIGHT_1
                                         : i < 500 ? OUTCOME_WRONG_1
                                                   : OUTCOME_RIGHT_0));
    assert_int_equal(score.solved_at, 3000);
    score_free(&score);
}

TEST(early_accuracy_averages_real_trials_only)
{
    Score score;
    score_init(&score);
    for (int i = 0; i < 4; i++)
        assert_true(score_record(&score, i ? OUTCOME_RIGHT_0 : OUTCOME_WRONG_0));
    assert_near(score_accuracy(&score), 0.75, 0);
    score_free(&score);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stops_threads_and_archives_never_change_a_result),
        cmocka_unit_test(tasks_join_at_their_trial_and_retire_at_an_epochs_end),
        cmocka_unit_test(without_transfer_a_task_learns_as_if_it_were_alone),
        cmocka_unit_test(the_hierarchical_tasks_find_the_parity_blocks),
        cmocka_unit_test(always_answering_0_does_not_solve_a_rare_class),
        cmocka_unit_test(early_accuracy_averages_real_trials_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
