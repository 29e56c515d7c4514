/* Plays each lesson as the screen would, and checks at each caption that what it says is so. */
#include <stdio.h>

#include "report/predict/assessment.h"
#include "report/predict/predictor.h"
#include "report/program/program.h"
#include "scenario/load.h"
#include "screen/live/player.h"
#include "support/fixture.h"
#include "tables/aselm/design.h"
#include "tables/readout/kinship.h"

static const char *const blocks[] = {"D0 ^ D1 ^ D2", "D3 ^ D4 ^ D5", "D6 ^ D7 ^ D8"};

static Scenario *lesson;
static Player player;

static void open_lesson(const char *name)
{
    MxofError error;
    lesson = fixture_load(name);
    Session *session = session_new(lesson, true, &error);
    require(session, "%s", error.message);
    player_init(&player, session, false, NULL);
    assert_true(player.playback.paused && session->tour.shown == 1);
}

/* Goes on to the next caption, and checks that it is the one meant. */
static const System *next(const char *words)
{
    const Tour *tour = &player.session->tour;
    const int shown = tour->shown;
    player_obey(&player, &(Order){.kind = ORDER_TOGGLE_PAUSE});
    while (tour->shown == shown && player_is_busy(&player))
        player_play(&player, MAX_EPOCH);
    assert_int_equal(tour->shown, shown + 1);
    assert_contains(text_string(&tour->captions[shown]), words);
    assert_lacks(text_string(&tour->captions[shown]), "not yet");
    return player.session->system;
}

/* Each lesson's second step is its question. */
static void begin_lesson(const char *name)
{
    open_lesson(name);
    next("?");
    assert_true(lesson->tour[1].answer > 0 && player.playback.paused);
}

static void close_lesson(void)
{
    next("Things to try");
    assert_int_equal(player.session->tour.shown, lesson->tour_count);
    session_free(player.session);
    scenario_free(lesson);
}

static void assert_lists_the_blocks(const System *system, int task)
{
    for (int i = 0; i < COUNT_OF(blocks); i++)
        assert_true(fixture_lists(system, task, blocks[i]));
}

static bool is_listed_at(const System *system, int task, int place, const char *formula)
{
    Text text = {0};
    fragment_print(&text, setup_notation(&system->setup, task, &system->pool.store),
                   system->pool.lists[task].entries[place].fragment);
    const bool same = strcmp(text_string(&text), formula) == 0;
    text_free(&text);
    return same;
}

static bool blocks_lead(const System *system)
{
    const SharedList *list = &system->pool.lists[0];
    int leading = 0;
    for (int i = 0; i < min_int(list->count, COUNT_OF(blocks)) * COUNT_OF(blocks); i++)
        leading += is_listed_at(system, 0, i / COUNT_OF(blocks), blocks[i % COUNT_OF(blocks)]);
    return leading == COUNT_OF(blocks);
}

static int built_cfs(const System *system, int task)
{
    int count = 0;
    for (int i = 0; i < system->pool.lists[task].count; i++)
        count += system->pool.lists[task].entries[i].fragment >= system->pool.store.attributes;
    return count;
}

static bool just_adopted(int task)
{
    const Journal *journal = &player.session->journal;
    for (int i = 0; i < journal->transfer_count; i++) {
        const Transfer *transfer = &journal->transfers[i];
        if (transfer->target == task && transfer->fate == FATE_ADOPTED && !transfer->own_work &&
            transfer->fragment >= journal->store.attributes &&
            transfer->fate_trial == session_trial(player.session))
            return true;
    }
    return false;
}

TEST(lesson_1_fragments)
{
    begin_lesson("lesson-1-fragments");
    assert_int_equal(built_cfs(player.session->system, 0), 0);
    assert_true(built_cfs(next("such a built CF"), 0) > 0);
    assert_true(fixture_lists(next("It has now listed"), 0, blocks[0]));
    const int size_when_solved = next("made of the three blocks")->pool.lists[0].count;
    const System *system = next("now lead the list");
    assert_true(system->pool.lists[0].count < size_when_solved && blocks_lead(system));
    int agreeing = 0;
    for (int seed = 2; seed < 12; seed++) {
        System *other = fixture_system(lesson, seed, lesson->trials);
        agreeing += system_solved_at(other, 0) && blocks_lead(other);
        system_free(other);
    }
    assert_in_range(agreeing, 8, 10);
    close_lesson();
}

TEST(lesson_2_transfer)
{
    begin_lesson("lesson-2-transfer");
    assert_true(system_relatedness(next("Relatedness is"), 0, 2) > 0.3);
    next("just adopted a CF");
    assert_true(just_adopted(2));
    assert_true(system_solved_at(next("hmux9 is solved"), 0) > 0);
    assert_true(fixture_lists(next("needs a fourth block"), 2, "D9 ^ D10 ^ D11"));
    close_lesson();
}

TEST(lesson_3_unrelated)
{
    begin_lesson("lesson-3-unrelated");
    assert_near(system_relatedness(player.session->system, 0, 1), 1, 1e-6);
    next("So they trade");
    const Flow flow = journal_flow(&player.session->journal, 1, 0);
    assert_true(flow.received > 20 && flow.adopted > 0);
    const System *system = next("one large XOR");
    assert_true(fixture_lists(system, 1, "D0^D1^D2^D3^D4^D5^D6^D7^D8^D9^D10") &&
                system_relatedness(system, 1, 0) < 0.1);
    system = next("ordinary luck");
    for (int task = 0; task < 2; task++)
        assert_near(log(system_solved_at(system, task)),
                    log(system_solved_at(player.session->twin, task)), log(1.25));
    close_lesson();
}

TEST(lesson_4_late_joiner)
{
    begin_lesson("lesson-4-late-joiner");
    const System *system = next("nothing but its 9 raw bits");
    assert_int_equal(system->trial, 12000);
    assert_lists_the_blocks(system, 0);
    assert_lists_the_blocks(system, 1);
    next("has adopted a CF");
    assert_true(just_adopted(2));
    next("The newcomer is solved");
    assert_true(system_accuracy(player.session->twin, 2) < 0.95);
    close_lesson();
}

TEST(lesson_5_parity_ladder)
{
    begin_lesson("lesson-5-parity-ladder");
    next("its best CF is D0 ^ D1 ^ D2 ^ D3 ^ D4 ^ D5 ^ D6 ^ D7.");
    const System *system = next("parity8 to parity20 is 0.00");
    assert_true(system_accuracy(system, 5) < 0.56);
    const Setup setup = scenario_setup(lesson);
    assert_int_equal(setup_transfer_at(&setup, next("switch on probing")->trial), TRANSFER_PROBING);
    system = next("a coin toss");
    assert_true(system_accuracy(system, 5) > 0.95);

    while (session_trial(player.session) < lesson->trials - 250)
        player_play(&player, MAX_EPOCH);
    assert_true(system_accuracy(player.session->twin, 5) < 0.56 &&
                !system_solved_at(player.session->twin, 5));
    close_lesson();
}

TEST(lesson_6_zoo)
{
    enum { BIRD = 1, MAMMAL = 5, REPTILE = 6 };
    begin_lesson("lesson-6-zoo");
    assert_int_equal(lesson->split->test.count, 20);
    next("led by feathers, and the mammal task's by milk.");
    const System *system = next("from mammal to reptile is");
    for (int task = 0; task < REPTILE; task++)
        assert_true(system_relatedness(system, task, REPTILE) > 0.5);
    for (int task = 0; task < BIRD + 1; task++)
        assert_true(system->pool.lists[REPTILE].count > system->pool.lists[task].count);
    int marked = 0;
    int wanting = 0;
    for (int seed = 1; seed <= 10; seed++) {
        System *other = fixture_system(lesson, seed, 10000);
        marked +=
            is_listed_at(other, BIRD, 0, "feathers") && is_listed_at(other, MAMMAL, 0, "milk");
        wanting += other->pool.lists[REPTILE].count >
                       max_int(other->pool.lists[MAMMAL].count, other->pool.lists[BIRD].count) &&
                   system_relatedness(other, MAMMAL, REPTILE) > 0.5;
        system_free(other);
    }
    assert_in_range(marked, 8, 10);
    assert_in_range(wanting, 8, 10);
    close_lesson();
}

/* Whether it keeps the two neurons of the caption. It must select sec2 alone. */
static bool design_is_as_told(int64_t seed)
{
    enum { SEC2_INPUT = 8 };
    MxofError error;
    NumericRows samples;
    assert_true(numeric_rows_of(&samples, lesson, (Sampling){0, seed, 0, 2}, &error));
    Design *design =
        design_of_all(&samples, (DesignRules){MAX_INPUTS, STOP_AUTO, NEURON_TANH}, NULL, &error);
    require(design, "%s", error.message);
    assert_int_equal(design->selected.words[0] >> design->features,
                     1 << (SEC2_INPUT - design->features));
    const bool same = design->ranking.pool == 1023 && design->ranking.kept == 2 &&
                      design->ranking.order[0] + 1 == 194 && design->ranking.order[1] + 1 == 768;
    free(design);
    numeric_rows_free(&samples);
    return same;
}

TEST(lesson_7_aselm)
{
    begin_lesson("lesson-7-aselm");
    next("two, 194 and 768, and it selects sec2 alone");
    assert_true(design_is_as_told(lesson->seed));
    int agreeing = 0;
    for (int seed = 2; seed < 8; seed++)
        agreeing += design_is_as_told(seed);
    assert_in_range(agreeing, 4, 6);
    assert_true(system_all_solved(next("RelSS to main is")));
    close_lesson();
}

TEST(the_welcome_leaves_the_twin_guessing)
{
    begin_lesson("welcome");
    assert_true(system_solved_at(player.session->system, 0));

    assert_true(system_evidence(next("That is transfer"), 0, 1) > 0.5);
    assert_true(score_balanced(&player.session->twin->tasks[1]->score) < 0.6);
    assert_int_equal(next("it took nothing")->tasks[2]->inbox.received, 0);
    close_lesson();
}

static double recall_of_nines(System *system)
{
    const Assessment assessment = fixture_assess(system, true);
    return assessment_recall(&assessment, 9);
}

TEST(lesson_10_new_digit)
{
    begin_lesson("lesson-10-new-digit");
    next("never heard of a 9");
    assert_true(recall_of_nines(player.session->system) == 0);
    next("counts the held-out 9s");
    assert_true(recall_of_nines(player.session->system) >
                recall_of_nines(player.session->twin) + 0.1);
    close_lesson();
}

static double saving_of(const System *system, const System *twin, int task)
{
    return 1 - (double)score_mistakes(&system->tasks[task]->score) /
                   score_mistakes(&twin->tasks[task]->score);
}

/* On how many of ten other seeds a claim about the lesson's end holds. */
static int seeds_bearing_out(bool (*claim)(const System *system, const System *twin))
{
    const Setup alone = scenario_twin_setup(lesson);
    int count = 0;
    for (int seed = 2; seed < 12; seed++) {
        System *system = fixture_system(lesson, seed, lesson->trials);
        System *twin = system_new(&alone, seed, &(MxofError){0});
        fixture_advance(twin, lesson->trials);
        count += claim(system, twin);
        system_free(system);
        system_free(twin);
    }
    return count;
}

static bool only_trust_does_harm(const System *system, const System *twin)
{
    return saving_of(system, twin, 1) < -0.1 && system->tasks[2]->inbox.received == 0;
}

TEST(lesson_11_failure_holds_on_most_seeds)
{
    begin_lesson("lesson-11-failure");
    assert_true(saving_of(next("crowded out"), player.session->twin, 1) < -0.3);
    assert_true(only_trust_does_harm(next("did it no harm"), player.session->twin));
    assert_in_range(seeds_bearing_out(only_trust_does_harm), 8, 10);
    close_lesson();
}

/* How many of the six blocks stand whole in the best CF of hmux18. */
static int blocks_in_best_cf(const System *system)
{
    Text text = {0};
    fragment_print(&text, setup_notation(&system->setup, 1, &system->pool.store),
                   system->pool.lists[1].entries[0].fragment);
    int count = 0;
    for (int first = 0; first < 18; first += 3) {
        char block[50];
        snprintf(block, sizeof block, "D%d ^ D%d ^ D%d", first, first + 1, first + 2);
        count += strstr(text_string(&text), block) != NULL;
    }
    text_free(&text);
    return count;
}

static bool one_shape_serves_six_times(const System *system, const System *twin)
{
    return system_solved_at(system, 1) && blocks_in_best_cf(system) == 6 &&
           system_accuracy(twin, 1) < 0.6;
}

TEST(lesson_8_analogy_holds_on_most_seeds)
{
    begin_lesson("lesson-8-analogy");
    next("this one formula");
    assert_true(just_adopted(1));
    assert_true(one_shape_serves_six_times(next("in six places"), player.session->twin));
    assert_in_range(seeds_bearing_out(one_shape_serves_six_times), 8, 10);
    close_lesson();
}

static Program program_of(const System *system)
{
    Program program;
    assert_true(program_start(&program, &system->setup, &system->pool) && program_write(&program));
    return program;
}

static bool the_last_digit_stands_on_carries(const System *system, const System *twin)
{
    Program program = program_of(system);
    int carries = 0;
    for (int i = 0; i < program.part_count; i++)
        carries += strstr(program.parts[i]->formula, "maj(") != NULL;
    const bool brief = program.tasks[7].read_count > 0 && program.tasks[7].leaves < 10;
    program_free(&program);
    return brief && carries > 1 && system_all_solved(system) && !system_solved_at(twin, 7);
}

TEST(lesson_9_concepts_holds_on_most_seeds)
{
    begin_lesson("lesson-9-concepts");
    assert_true(next("are now concepts")->tasks[2]->concept.id != NO_FRAGMENT);
    assert_true(the_last_digit_stands_on_carries(next("8 tasks are solved"), player.session->twin));
    assert_in_range(seeds_bearing_out(the_last_digit_stands_on_carries), 8, 10);
    close_lesson();
}

static bool the_parts_are_the_four_ideas(const System *system, const System *twin)
{
    static const char *const ideas[] = {"maj(door, sofa, phone)", "up ^ down ^ hall",
                                        "(rain & wind) | (snow & frost)",
                                        "mux(night, sun, battery)"};
    (void)twin;
    Program program = program_of(system);
    int found = 0;
    for (int i = 0; i < program.part_count * COUNT_OF(ideas); i++)
        found += !strcmp(program.parts[i / COUNT_OF(ideas)]->formula, ideas[i % COUNT_OF(ideas)]);
    const bool exactly = found == COUNT_OF(ideas) && program.part_count == found;
    program_free(&program);
    return exactly && system_all_solved(system);
}

TEST(lesson_14_parts_holds_on_most_seeds)
{
    begin_lesson("lesson-14-parts");
    Program early = program_of(next("Watch it grow"));
    assert_in_range(early.part_count, 1, 3);
    program_free(&early);
    assert_true(the_parts_are_the_four_ideas(next("these four"), NULL));
    assert_in_range(seeds_bearing_out(the_parts_are_the_four_ideas), 8, 10);
    close_lesson();
}

static bool the_sum_is_found_once_and_lent(const System *system, const System *twin)
{
    Program program = program_of(system);
    const bool shared =
        program.part_count == 1 && !strcmp(program.parts[0]->formula, "exam + homework");
    program_free(&program);
    return shared && system->tasks[0]->inbox.received == 0 && system_solved_at(system, 0) > 2000 &&
           saving_of(system, twin, 1) > 0.5 && saving_of(system, twin, 2) > 0.5;
}

TEST(lesson_15_arithmetic_holds_on_most_seeds)
{
    begin_lesson("lesson-15-arithmetic");
    const System *system = next("only creeps on");
    assert_int_equal(system->tasks[0]->learner.parameters.patience, 2000);
    assert_near(system_accuracy(system, 0), 0.85, 0.1);
    assert_in_range(next("Nobody lent it")->trial, 2000, 3000);
    assert_true(the_sum_is_found_once_and_lent(next("the known sum"), player.session->twin));
    assert_in_range(seeds_bearing_out(the_sum_is_found_once_and_lent), 8, 10);
    close_lesson();
}

static void turn_page(int direction)
{
    player_obey(&player, &(Order){.kind = ORDER_TURN_PAGE, .value = direction});
    while (player_is_busy(&player))
        player_play(&player, MAX_EPOCH);
}

TEST(steps_go_both_ways_and_a_replay_pauses_at_them)
{
    begin_lesson("lesson-1-fragments");
    const Tour *tour = &player.session->tour;
    turn_page(1);
    turn_page(1);
    for (int step = 2; step >= 0; step--) {
        turn_page(-1);
        assert_true(tour->reached == step + 1 &&
                    session_trial(player.session) == tour->trials[step]);
    }
    for (int step = 1; step <= 5; step++) {
        player_obey(&player, &(Order){.kind = ORDER_TOGGLE_PAUSE});
        while (player_is_busy(&player))
            player_play(&player, MAX_EPOCH);
        assert_true(tour->reached == step + 1 &&
                    session_trial(player.session) == tour->trials[step]);
    }
    close_lesson();
}

static bool only_the_hard_part_helps(const System *system, const System *twin)
{
    return saving_of(system, twin, 1) > 0.5 && saving_of(system, twin, 2) < 0.2 &&
           saving_of(system, twin, 3) < 0.2 && system_relatedness(system, 2, 3) > 0.3;
}

TEST(lesson_12_evidence_holds_on_most_seeds)
{
    begin_lesson("lesson-12-evidence");
    assert_true(system_relatedness(next("by itself"), 2, 3) > 0.5);
    assert_true(only_the_hard_part_helps(next("hard to find alone"), player.session->twin));
    assert_in_range(seeds_bearing_out(only_the_hard_part_helps), 8, 10);
    close_lesson();
}

TEST(lesson_13_sites_finds_the_strains_on_most_splits)
{
    static const int strains[] = {0, 0, 0, 1, 0, 1, 1, 1};
    begin_lesson("lesson-13-sites");
    next("The two blocks are the two strains");
    int agreeing = 0;
    for (int seed = 1; seed <= 8; seed++) {
        Setup setup = scenario_setup(lesson);
        Split *split = scenario_split(lesson, seed, &(MxofError){0});
        setup_use_split(&setup, split);
        System *system = system_new(&setup, seed, &(MxofError){0});
        fixture_advance(system, 500);
        Readout *readout = NULL;
        Kinship kinship;
        assert_true(predictor_fit_readout(&readout, system) && kinship_find(&kinship, readout));
        agreeing += memcmp(kinship.groups, strains, sizeof strains) == 0;
        readout_free(readout);
        system_free(system);
        split_free(split);
    }
    assert_in_range(agreeing, 7, 8);
    close_lesson();
}

TEST(the_worksheets_answers_hold_on_most_seeds)
{
    enum { ODD, GATE, BOTH, TRIALS = 12000 };
    char *yaml = strdup(strstr(fixture_read(fixture_path("docs/lesson-plan.md")), "inputs: [a,"));
    *strstr(yaml, "```") = '\0';
    Scenario *worksheet = fixture_scenario(yaml);
    int agreeing = 0;
    for (int seed = 1; seed <= 10; seed++) {
        worksheet->tasks[ODD].silent = false;
        System *helped = fixture_system(worksheet, seed, TRIALS);
        worksheet->tasks[ODD].silent = true;
        System *alone = fixture_system(worksheet, seed, TRIALS);
        agreeing +=
            system_evidence(helped, ODD, GATE) > 0.5 && helped->tasks[BOTH]->inbox.received == 0 &&
            system_relatedness(helped, ODD, GATE) > 0.8 && system_accuracy(helped, GATE) > 0.97 &&
            system_accuracy(alone, GATE) < 0.9 && alone->tasks[GATE]->inbox.received == 0;
        system_free(helped);
        system_free(alone);
    }
    assert_in_range(agreeing, 8, 10);
    scenario_free(worksheet);
    free(yaml);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lesson_1_fragments),
        cmocka_unit_test(lesson_2_transfer),
        cmocka_unit_test(lesson_3_unrelated),
        cmocka_unit_test(lesson_4_late_joiner),
        cmocka_unit_test(lesson_5_parity_ladder),
        cmocka_unit_test(lesson_6_zoo),
        cmocka_unit_test(lesson_7_aselm),
        cmocka_unit_test(the_welcome_leaves_the_twin_guessing),
        cmocka_unit_test(lesson_8_analogy_holds_on_most_seeds),
        cmocka_unit_test(lesson_9_concepts_holds_on_most_seeds),
        cmocka_unit_test(lesson_10_new_digit),
        cmocka_unit_test(lesson_11_failure_holds_on_most_seeds),
        cmocka_unit_test(steps_go_both_ways_and_a_replay_pauses_at_them),
        cmocka_unit_test(lesson_12_evidence_holds_on_most_seeds),
        cmocka_unit_test(lesson_13_sites_finds_the_strains_on_most_splits),
        cmocka_unit_test(lesson_14_parts_holds_on_most_seeds),
        cmocka_unit_test(lesson_15_arithmetic_holds_on_most_seeds),
        cmocka_unit_test(the_worksheets_answers_hold_on_most_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
