#include "scenario/model/model.h"
#include "scenario/write.h"
#include "screen/live/player.h"
#include "support/fixture.h"

static const char trio[] = "trials: 9000\nrecipe: classic\nparameters: {population: 300}\n"
                           "tasks: [{problem: hierarchical-multiplexer, bits: 9}, {problem: "
                           "even-parity, bits: 6}, {formula: D0 ^ D1 ^ D2, starts_at: 1100}]";

static Player start(const Scenario *scenario)
{
    MxofError error;
    Player player;
    Session *session = session_new(scenario, true, &error);
    require(session, "%s", error.message);
    player_init(&player, session, true, NULL);
    return player;
}

static void order(Player *player, Order order)
{
    player_obey(player, &order);
    while (player_is_seeking(player))
        player_play(player, 111);
}

static void play_to(Player *player, int trial)
{
    player->playback.paused = false;
    while (player_is_busy(player) && session_trial(player->session) < trial)
        player_play(player, trial - session_trial(player->session));
}

static void assert_equals_headless_run(const Session *session, const Scenario *scenario)
{
    Scenario *alone = scenario_borrow(scenario);
    scenario_fix_transfer(alone, TRANSFER_OFF);
    for (int twin = 0; twin <= session->twinned; twin++) {
        System *system =
            fixture_system(twin ? alone : scenario, scenario->seed, session_trial(session));
        assert_same_state(twin ? session->twin : session->system, system);
        system_free(system);
    }
    scenario_free(alone);
}

TEST(looking_pausing_and_moving_in_time_never_change_a_result)
{
    static const OrderKind kinds[] = {ORDER_STEP,  ORDER_SEEK,  ORDER_SKIP,        ORDER_JUMP,
                                      ORDER_TRACE, ORDER_TRACE, ORDER_TOGGLE_PAUSE};
    Scenario *scenario = fixture_scenario(trio);
    Player player = start(scenario);
    Random random = {1};
    for (int i = 0; i < 40; i++) {
        play_to(&player, session_trial(player.session) + random_below(&random, 1200));
        const OrderKind kind = kinds[i % COUNT_OF(kinds)];
        const int values[] = {[ORDER_SEEK] = random_below(&random, 20000),
                              [ORDER_SKIP] = -500,
                              [ORDER_JUMP] = i % 16 < 8 ? -1 : 1,
                              [ORDER_TRACE] = i % 3};
        order(&player, (Order){.kind = kind, .value = values[kind]});
        snapshot_free(snapshot_take(player.session, &player.playback, task_set_below(MAX_TASKS)));
    }

    play_to(&player, MAX_TRIALS);
    assert_true(player.session->twinned && session_trial(player.session) == 9000);
    assert_equals_headless_run(player.session, scenario);
    session_free(player.session);
    scenario_free(scenario);
}

TEST(the_past_is_shown_as_it_was)
{
    Scenario *scenario = fixture_scenario(trio);
    Player player = start(scenario);
    play_to(&player, 5250);
    Snapshot *then = snapshot_take(player.session, &player.playback, task_set_below(0));
    play_to(&player, 9000);
    order(&player, (Order){.kind = ORDER_SEEK, .value = 5250});
    Snapshot *again = snapshot_take(player.session, &player.playback, task_set_below(0));
    assert_equals_headless_run(player.session, scenario);
    assert_true(then->journal.transfer_count > 0 && again->present == 9000);
    assert_int_equal(again->journal.transfer_count, then->journal.transfer_count);
    assert_int_equal(again->journal.listing_count, then->journal.listing_count);
    for (int i = 0; i < then->journal.transfer_count; i++)
        assert_true(again->journal.transfers[i].serial == then->journal.transfers[i].serial &&
                    again->journal.transfers[i].fate == then->journal.transfers[i].fate);
    int64_t received = 0;
    for (int source = 0; source < 3; source++)
        received += journal_flow(&again->journal, source, 0).received;
    assert_int_equal(received, again->tasks[0].received);
    snapshot_free(then);
    snapshot_free(again);
    session_free(player.session);
    scenario_free(scenario);
}

TEST(a_transfer_is_followed_when_its_target_renumbers_its_cfs)
{
    Scenario *scenario = fixture_scenario(
        "trials: 15000\nrecipe: classic\ntasks: [{problem: hierarchical-multiplexer, bits: 18}, "
        "{problem: hierarchical-carry, bits: 18}]");
    Player player = start(scenario);
    const Journal *journal = &player.session->journal;
    const System *system = player.session->system;
    int renumbered = 0;
    while (system->trial < scenario->trials) {
        play_to(&player, system->trial + system->epoch);
        for (int i = 0; i < journal->transfer_count; i++) {
            const Transfer *transfer = &journal->transfers[i];
            if (transfer->fate_trial != system->trial)
                continue;
            const Features *features = &system->tasks[transfer->target]->learner.features;
            const int id = store_find(&features->store, &journal->store, transfer->fragment);
            assert_int_equal(transfer->rules, id == NO_FRAGMENT ? 0 : features->notes[id].uses);
            renumbered += transfer->rules > 0 && id != transfer->arrival.received;
        }
    }
    assert_true(renumbered > 0);
    session_free(player.session);
    scenario_free(scenario);
}

TEST(changes_replay_from_the_saved_scenario_and_discard_the_future)
{
    Scenario *scenario = fixture_scenario(trio);
    Player player = start(scenario);
    play_to(&player, 1234);
    order(&player, (Order){ORDER_EDIT, .cell.kind = EDIT_TRANSFER, .text = "probing"});
    play_to(&player, 4500);
    order(&player, (Order){ORDER_EDIT, .cell = {.kind = EDIT_HINT, .index = 1}, .text = "D4 & D5"});
    play_to(&player, 8200);
    order(&player, (Order){.kind = ORDER_SEEK, .value = 4100});
    order(&player, (Order){ORDER_EDIT, .cell.kind = EDIT_ADD, .text = "mine = D0 ^ D14"});
    assert_int_equal(player.session->present, 4250);
    order(&player, (Order){ORDER_EDIT, .cell = {.kind = EDIT_NOISE, .index = 3}, .text = "0.1"});
    play_to(&player, 6001);
    order(&player, (Order){ORDER_EDIT, .cell = {.kind = EDIT_RETIRE, .index = 1}});
    play_to(&player, MAX_TRIALS);
    order(&player, (Order){.kind = ORDER_SEEK, .value = 4001});
    play_to(&player, MAX_TRIALS);

    Text yaml = {0};
    scenario_write(&yaml, player.session->scenario);
    assert_contains(text_string(&yaml), "{at: 1250, transfer: probing}");
    assert_lacks(text_string(&yaml), "hint");
    Scenario *saved = fixture_scenario(text_string(&yaml));
    assert_int_equal(saved->trials, 9000);
    assert_equals_headless_run(player.session, saved);
    text_free(&yaml);
    session_free(player.session);
    scenario_free(saved);
    scenario_free(scenario);
}

TEST(history_stays_bounded_and_its_past_never_changes)
{
    Scenario *scenario = fixture_scenario("trials: 300000\nparameters: {population: 20, theta_ga: "
                                          "200}\ntasks: [{problem: even-parity, bits: 8}]");
    Player player = start(scenario);

    const Series *series = &player.session->series;
    play_to(&player, 5000);
    const float early = series->tasks[0].values[0][METRIC_ACCURACY][4000 / series->stride];
    play_to(&player, MAX_TRIALS);
    assert_int_equal(series->stride, 1000);
    assert_near(series->tasks[0].values[0][METRIC_ACCURACY][4], early, 0);
    assert_in_range(player.session->checkpoints.count, MAX_CHECKPOINTS / 2, MAX_CHECKPOINTS);
    session_free(player.session);
    scenario_free(scenario);
}

TEST(a_trace_tells_what_the_trial_did)
{
    Scenario *scenario = fixture_scenario(trio);
    Player player = start(scenario);
    int bred = 0;
    for (int i = 0; i < 400; i++) {
        order(&player, (Order){.kind = ORDER_TRACE});
        const Trace *trace = &player.session->trace;
        Support support[2] = {{0, 0}, {0, 0}};
        for (int r = 0; r < trace->matched; r++) {
            const Rule *rule = &trace->book.rules[r];
            for (int j = 0; j < rule->condition.length; j++)
                assert_true(literal_holds(&trace->book.store, rule->condition.literals[j],
                                          trace->instance));
            assert_int_equal(rule[trace->matched].stats.experience,
                             rule->stats.experience + (rule->action == trace->notes.action));
            support[rule->action].weighted_prediction +=
                rule->stats.prediction * rule->stats.fitness;
            support[rule->action].fitness += rule->stats.fitness;
        }
        assert_near(trace->notes.predictions[1],
                    support[1].weighted_prediction / support[1].fitness, 0.01);
        bred += trace->notes.bred;
    }
    assert_true(bred > 10);
    session_free(player.session);
    scenario_free(scenario);
}

TEST(stepping_through_a_costly_run_needs_no_replay)
{
    Scenario *scenario =
        fixture_scenario("trials: 10100\nparameters: {population: 200000}\ntasks: [{formula: D0}]");
    Player player = start(scenario);
    play_to(&player, MAX_TRIALS);
    static const int stops[][2] = {{-250, 8000}, {-250, 4000}, {-250, 0},
                                   {250, 250},   {2000, 4000}, {10100, 10100}};
    for (int i = 0; i < COUNT_OF(stops); i++) {
        player_obey(&player, &(Order){.kind = ORDER_SKIP, .value = stops[i][0]});
        assert_int_equal(player_is_seeking(&player) ? player.playback.seeking
                                                    : session_trial(player.session),
                         stops[i][1]);
        assert_int_equal(player_is_seeking(&player), stops[i][1] == 250);
    }
    assert_equals_headless_run(player.session, scenario);
    order(&player, (Order){.kind = ORDER_SEEK, .value = 0});
    player_obey(&player, &(Order){.kind = ORDER_SEEK, .value = 3000});
    player_play(&player, 100);
    player_stop_seeking(&player, false);
    assert_true(!player_is_busy(&player) && session_trial(player.session) == 100);
    session_free(player.session);
    scenario_free(scenario);
}

TEST(after_any_what_ifs_the_model_opens)
{
    static const Order orders[] = {{ORDER_EDIT, .cell.kind = EDIT_ADD, .text = "parity 4"},
                                   {ORDER_EDIT, .cell.kind = EDIT_ADD, .text = "wide = D11 & D0"},
                                   {ORDER_EDIT, .cell.kind = EDIT_RETIRE},
                                   {ORDER_EDIT, .cell.kind = EDIT_REMOVE},
                                   {ORDER_EDIT, .cell.kind = EDIT_NOISE, .text = "0.2"},
                                   {ORDER_EDIT, .cell.kind = EDIT_HINT, .text = "D0 ^ D1"},
                                   {ORDER_EDIT, .cell.kind = EDIT_FORMULA, .text = "D0 & D2"},
                                   {ORDER_EDIT, .cell.kind = EDIT_TRANSFER, .text = "analogy"},
                                   {ORDER_UNDO, .value = 0},
                                   {ORDER_SEEK, .value = 300},
                                   {ORDER_SEEK, .value = 1200},
                                   {ORDER_RESTART, .value = 1}};
    Scenario *scenario = fixture_scenario(trio);
    for (int seed = 0; seed < 8; seed++) {
        Random random = {(uint64_t)seed};
        Player player = start(scenario);
        for (int step = 0; step < 12; step++) {
            Order next = orders[random_below(&random, COUNT_OF(orders))];
            next.cell.index = random_below(&random, 5);
            play_to(&player, session_trial(player.session) + random_below(&random, 400));
            order(&player, next);
            order(&player, (Order){ORDER_SAVE, random_coin(&random), .text = "any.mxof"});
            Model model;
            MxofError error;
            require(model_load(&model, "any.mxof", &error), "seed %d, step %d: %s", seed, step,
                    error.message);
            assert_int_equal(model.system->trial, player.saver.saved_trial);
            model_free(&model);
        }
        session_free(player.session);
    }
    scenario_free(scenario);
}

TEST(a_change_in_the_past_asks_before_it_drops_a_long_run)
{
    Scenario *scenario = fixture_scenario(
        "trials: 300000\nparameters: {population: 10, rest: 1000}\ntasks: [{formula: D0}]");
    Player player = start(scenario);
    Order change = {ORDER_EDIT, .cell.kind = EDIT_NOISE, .text = "10%"};
    play_to(&player, 280000);
    order(&player, (Order){ORDER_SEEK, .value = 1000});
    order(&player, change);
    assert_int_equal(player.playback.question, QUESTION_DISCARD);
    assert_int_equal(player.session->present, 280000);
    change.reply = REPLY_YES;
    order(&player, change);
    assert_int_equal(player.session->present, 1000);
    session_free(player.session);
    scenario_free(scenario);
}

TEST(a_live_change_reaches_the_tasks_that_name_it_and_a_cycle_is_refused)
{
    Scenario *scenario = fixture_scenario(
        "trials: 4000\ntasks: [{name: p, formula: D0 ^ D1, bits: 4}, {name: q, formula: p & D2}]");
    Player player = start(scenario);
    Session *session = player.session;
    play_to(&player, 1000);
    order(&player, (Order){ORDER_EDIT, .cell.kind = EDIT_FORMULA, .text = "!q"});
    assert_contains(player.playback.notice, "is defined by itself");
    assert_int_equal(session->scenario->event_count, 0);
    order(&player, (Order){ORDER_EDIT, .cell.kind = EDIT_FORMULA, .text = "D3"});
    play_to(&player, 1500);
    Problem *problem = &session->system->tasks[1]->problem;
    const Batch batch = problem_draw(problem, 0, 0);
    assert_int_equal(
        batch_count(batch_xor(batch.truth, batch_and(batch.inputs[2], batch.inputs[3]))), 0);
    session_free(session);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_live_change_reaches_the_tasks_that_name_it_and_a_cycle_is_refused),
        cmocka_unit_test(looking_pausing_and_moving_in_time_never_change_a_result),
        cmocka_unit_test(the_past_is_shown_as_it_was),
        cmocka_unit_test(a_transfer_is_followed_when_its_target_renumbers_its_cfs),
        cmocka_unit_test(changes_replay_from_the_saved_scenario_and_discard_the_future),
        cmocka_unit_test(history_stays_bounded_and_its_past_never_changes),
        cmocka_unit_test(a_trace_tells_what_the_trial_did),
        cmocka_unit_test(stepping_through_a_costly_run_needs_no_replay),
        cmocka_unit_test(after_any_what_ifs_the_model_opens),
        cmocka_unit_test(a_change_in_the_past_asks_before_it_drops_a_long_run),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
