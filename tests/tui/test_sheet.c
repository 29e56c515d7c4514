/* The sheet, without a terminal or a learner's thread, so that each run of it is the same. */
#include <locale.h>

#include "base/utf8.h"
#include "scenario/load.h"
#include "screen/tui/theme_file.h"
#include "screen/tui/views.h"
#include "support/fixture.h"

/* Stand-ins for keys that are no characters. */
#define UP "\001"
#define DOWN "\002"
#define LEFT "\003"
#define RIGHT "\004"
#define ESC "\033"
#define CLEAR "\025"

static const char pair[] = "trials: 2000\nparameters: {population: 150}\n"
                           "inputs: [a, b, c, дождь, {name: die, range: [1, 6]}]\n"
                           "tasks:\n"
                           "  - {name: odd, formula: a ^ b ^ c}\n"
                           "  - {name: wet, formula: odd & дождь, starts_at: 500}\n";

typedef struct {
    Scenario *scenario;
    Session *session;
    Live *live;
    App *app;
    Text screen;
} Rig;

static Scenario *load(const char *path, const void *flags, MxofError *error)
{
    (void)flags;
    return scenario_load(path, NULL, error);
}

static const char *screen_of(Rig *rig)
{
    app_update(rig->app);
    Canvas picture = app_picture(rig->app);
    text_clear(&rig->screen);
    canvas_print(&rig->screen, &picture);
    canvas_free(&picture);
    return text_string(&rig->screen);
}

static void play(Rig *rig, int trials)
{
    live_crank(rig->live, trials);
    app_update(rig->app);
}

static void send(Rig *rig, const char *keys, Input how)
{
    static const uint32_t arrows[] = {0, PRESS_UP, PRESS_DOWN, PRESS_LEFT, PRESS_RIGHT};
    how.kind = INPUT_KEY;
    while (*keys) {
        how.key = utf8_next(&keys);
        how.key = how.key < COUNT_OF(arrows) && !how.pasted ? arrows[how.key] : how.key;
        app_input(rig->app, how);
        if (!how.hurried && !rig->app->prompt.submit)
            play(rig, 0);
    }
    play(rig, 0);
}

static void type(Rig *rig, const char *keys)
{
    send(rig, keys, (Input){0});
}

static void expect(Rig *rig, const char *keys, const char *text)
{
    type(rig, keys);
    assert_contains(screen_of(rig), text);
}

static Rig rig_on(const char *path)
{
    MxofError error;
    Theme theme;
    Rig rig = {fixture_load(path), .screen = {0}};
    rig.session = session_new(rig.scenario, true, &error);
    require(rig.session && theme_load(&theme, "default", &error), "%s", error.message);
    rig.live = live_start(
        rig.session, (LiveOptions){.jobs = 1, .wake_fd = -1, .loader = {load}, .by_hand = true},
        &error);
    rig.app = app_new(rig.live, &theme, overview_panels);
    app_fit(rig.app, &(Canvas){.width = 80, .height = 24});
    return rig;
}

static Rig rig_on_sheet(const char *yaml)
{
    fixture_write("s.yaml", yaml);
    Rig rig = rig_on("s.yaml");
    play(&rig, 1100);
    type(&rig, "w");
    return rig;
}

static void rig_free(Rig *rig)
{
    app_free(rig->app);
    live_stop(rig->live, NULL, &(ExitNote){""}, &(MxofError){0});
    session_free(rig->session);
    scenario_free(rig->scenario);
    text_free(&rig->screen);
}

static void assert_replays(Rig *rig)
{
    live_order(rig->live, (Order){.kind = ORDER_SAVE_SHEET, .text = "saved.yaml"});
    play(rig, 0);
    Scenario *saved = fixture_load("saved.yaml");
    System *system = fixture_system(saved, saved->seed, session_trial(rig->session));
    assert_same_state(rig->session->system, system);
    assert_int_equal(saved->trials, rig->session->scenario->trials);
    system_free(system);
    scenario_free(saved);
}

TEST(a_saved_sheet_is_tidy_and_replays_to_the_same_result)
{
    Rig rig = rig_on_sheet(pair);
    expect(&rig, "ahigh = od\t & die > 4\n", "At trial 1,250, high joins");
    play(&rig, 600);
    expect(&rig, "g" DOWN DOWN "\n | die == 1\n", "odd becomes a ^ b ^ c | die == 1");
    expect(&rig, DOWN RIGHT "\n" RIGHT RIGHT RIGHT "\n", "noise of wet becomes 0.05");
    play(&rig, MAX_TRIALS);
    expect(&rig, "s" CLEAR "mine.yaml\n", "Saved mine.yaml");
    assert_string_equal(fixture_read("mine.yaml"),
                        "# An mxof scenario; see mxof(5).\n"
                        "trials: 3000\n"
                        "parameters: {population: 150}\n"
                        "inputs:\n  - a\n  - b\n  - c\n  - дождь\n  - {name: die, range: [1, 6]}\n"
                        "tasks:\n"
                        "  - {name: odd, formula: a ^ b ^ c}\n"
                        "  - {name: wet, formula: odd & дождь, starts_at: 500}\n"
                        "  - {name: high, formula: odd & die > 4, starts_at: 1250}\n"
                        "events:\n"
                        "  - {at: 2000, task: odd, formula: a ^ b ^ c | die == 1}\n"
                        "  - {at: 2000, task: wet, noise: 0.05}\n");
    assert_replays(&rig);

    expect(&rig, "r", "as it stands");
    assert_true(rig.app->ghost && rig.app->ghost->trial == 3000 && rig.app->snapshot->trial <= 500);
    play(&rig, 0);
    assert_int_equal(rig.app->snapshot->trial, 500);
    play(&rig, 1000);
    assert_replays(&rig);
    assert_contains(fixture_read("saved.yaml"), "odd & дождь, noise: 0.05, starts_at: 500}");
    assert_lacks(fixture_read("saved.yaml"), "events");
    rig_free(&rig);
}

TEST(a_hint_does_not_reach_back_into_the_epoch_before_it)
{
    Rig rig = rig_on_sheet("tasks: [{name: hard, problem: even-parity, bits: 9}]");
    expect(&rig, "iD0 ^ D1 ^ D2 ^ D3 ^ D4 ^ D5 ^ D6 ^ D7 ^ D8\n", "hard gets the hint");
    assert_replays(&rig);
    play(&rig, 1000);
    assert_true(rig.app->snapshot->tasks[0].received > 0);
    assert_replays(&rig);
    rig_free(&rig);
}

TEST(a_second_task_joins_a_lone_one_as_it_will_in_the_replay)
{
    Rig rig = rig_on_sheet("trials: 1100\ntasks: [{name: first, formula: D0 ^ D1}]");
    expect(&rig, "afirst & D2\n", "trial 1,250");
    play(&rig, MAX_TRIALS);
    assert_int_equal(rig.app->snapshot->tasks[1].trials, 550);
    assert_replays(&rig);
    rig_free(&rig);
}

TEST(undoing_every_change_gives_the_first_run_back)
{
    static const char *const changes[] = {"anew = a & b\n",
                                          UP "\n" CLEAR "b ^ c\n",
                                          "ia & b\n",
                                          RIGHT "20\n",
                                          RIGHT "10\n",
                                          "d",
                                          "g" DOWN RIGHT,
                                          "g\n, e\n",
                                          "R"};
    Rig rig = rig_on_sheet(pair);
    for (int i = 0; i < COUNT_OF(changes); i++) {
        const int before = rig.session->revision;
        type(&rig, changes[i]);
        require(rig.session->revision != before, "change %d:\n%s", i, screen_of(&rig));
        play(&rig, 300);
    }
    for (int i = 0; i < COUNT_OF(changes); i++) {
        expect(&rig, "u", "Undone");
        play(&rig, 100);
        assert_replays(&rig);
    }
    expect(&rig, "u", "nothing to undo");
    play(&rig, MAX_TRIALS);
    System *first = fixture_system(rig.scenario, 1, 2000);
    assert_same_state(rig.session->system, first);
    assert_int_equal(timeline_find(&rig.session->timeline, 1250, 0) != NULL &&
                         timeline_find(&rig.session->timeline, 1250, 0)->kind == TIMELINE_CHANGE,
                     false);
    system_free(first);
    rig_free(&rig);
}

TEST(undoing_a_change_past_the_end_gives_the_old_end_back)
{
    Rig rig = rig_on_sheet("trials: 1100\ntasks: [{formula: D0 & D1}]");
    expect(&rig, "\n | D0\n", "At trial 1,250");
    type(&rig, "u");
    assert_int_equal(rig.session->present, 1100);
    expect(&rig, "[]]", "finished");
    assert_replays(&rig);
    rig_free(&rig);
}

TEST(a_line_is_checked_and_pictured_before_enter)
{
    Rig rig = rig_on_sheet(pair);
    expect(&rig, "ax = a & b", "lit: yes, for about 25%");
    expect(&rig, " & d", "Tab: die");
    expect(&rig, "\t == 9", "yes, for under 1%");
    expect(&rig, " & rian ", "no input, part or task is named 'rian'");
    assert_contains(screen_of(&rig), "\n│                        ^ ");
    expect(&rig, "\n", "x = a & b & die == 9 & rian");
    expect(&rig, CLEAR "x = two of a, b, c ", "is named 'two'");
    assert_contains(screen_of(&rig), "count(a, b, c) >= 2");
    expect(&rig, ESC "g" DOWN DOWN "\n & wet ", "defined by itself");
    expect(&rig, ESC RIGHT RIGHT "999\n", "at most");
    assert_int_equal(rig.session->revision, 0);
    rig_free(&rig);
}

TEST(inputs_and_names_can_change_and_formulas_follow)
{
    Rig rig = rig_on_sheet(pair);
    expect(&rig, LEFT "\n" CLEAR "parity\n", "parity & дождь");
    expect(&rig, "g\n" CLEAR "a b c rain die 1..6\n", "parity & rain");
    expect(&rig, "\n" CLEAR "a b c\n", "wet uses rain");
    expect(&rig, CLEAR "t -5..5, sky red/`light blue`, cell 3x2, n 4 bits, ok\n", "placeholder");
    assert_contains(screen_of(&rig), "t -5..5, sky red/`light blue`, cell 3x2, n 4 bits, ok");
    expect(&rig, "acount(cell) > n & sky == lig\t\n", "count(cell) > n & sky");
    assert_contains(rig.app->snapshot->scenario->tasks[0].formula, "sky == `light blue`");
    assert_contains(screen_of(&rig), "At trial 0, task1 joins");
    assert_int_equal(rig.app->snapshot->task_count, 1);
    expect(&rig, "g\n, bad 3..\n", "expected a range");
    type(&rig, ESC);
    play(&rig, 500);
    assert_replays(&rig);
    rig_free(&rig);
}

TEST(unsaved_work_is_asked_about)
{
    Rig rig = rig_on_sheet(pair);
    expect(&rig, "ax = a\nq", "not saved. Save them");
    expect(&rig, ESC "uq", "Sheet");
    assert_true(rig.app->quit);
    rig_free(&rig);

    rig = rig_on_sheet(pair);
    expect(&rig, "ax = a\nqy\n", "s.yaml exists");
    assert_false(rig.app->quit);
    type(&rig, "\n");
    assert_true(rig.app->quit);
    assert_contains(fixture_read("s.yaml"), "{name: x, formula: a, starts_at: 1250}");
    rig_free(&rig);
}

TEST(r_reads_a_changed_file_and_a_broken_one_leaves_the_run_alone)
{
    Rig rig = rig_on_sheet(pair);
    fixture_write("s.yaml", "tasks: [{formula: D0 &}]");
    expect(&rig, "r", "s.yaml:1:");
    assert_int_equal(rig.app->snapshot->trial, 1100);
    expect(&rig, DOWN, "s.yaml has changed");
    fixture_write("s.yaml", "data: {shipped: iris, target: species}\ntrials: 500\n");
    expect(&rig, "ax = a\nr", "not saved. Save them");
    expect(&rig, "n", "setosa");
    play(&rig, 500);
    expect(&rig, "u", "odd & дождь");
    assert_int_equal(rig.app->snapshot->task_count, 3);
    rig_free(&rig);
}

TEST(a_class_of_data_can_join_late_with_few_examples)
{
    Rig rig = rig_on_sheet("data: {shipped: iris, target: species}\ntrials: 2000\n");
    expect(&rig, RIGHT RIGHT "5\n" RIGHT "1000\n", "1,000");
    expect(&rig, "ax = D0\n", "come from the data");
    type(&rig, ESC);
    play(&rig, 1500);
    assert_replays(&rig);
    assert_contains(fixture_read("saved.yaml"), "examples: 5, starts_at: 1000");
    rig_free(&rig);
}

TEST(pasted_text_is_never_a_command)
{
    static const char lines[] = "größe = die >= 3\n\n日本 =\tgröße & a\nqnd\033[2Ju\u202e = (\n";
    Rig rig = rig_on_sheet(pair);
    send(&rig, lines, (Input){.pasted = true, .hurried = true});
    assert_int_equal(rig.app->snapshot->task_count, 4);
    assert_contains(screen_of(&rig), "größe & a");
    assert_contains(screen_of(&rig), "qnd[2Ju = (");
    type(&rig, ESC ESC);
    send(&rig, "qnRu", (Input){.pasted = true});
    assert_true(!rig.app->quit && rig.app->snapshot->task_count == 4);

    /* Unmarked, its letters are keys, but they cannot give up the sheet. */
    type(&rig, "q");
    send(&rig, "no quit now\nn", (Input){.hurried = true});
    assert_true(!rig.app->quit && rig.app->question == QUESTION_SHEET);
    rig_free(&rig);
}

TEST(only_a_change_that_a_tour_did_not_ask_for_is_warned_of)
{
    static const char warning[] = "written for another";
    fixture_write("t.yaml", "trials: 1000\ntasks: [{formula: D0 & D1}]\n"
                            "tour: [{say: First}, {at: 250, say: Change it, open: what-if},\n"
                            "       {at: 500, say: Third}, {when: end, say: Try R}]\n");
    Rig rig = rig_on("t.yaml");
    expect(&rig, "R", warning);
    type(&rig, "u");
    play(&rig, 250);
    expect(&rig, "\n | D0\n", "Change it");
    play(&rig, MAX_TRIALS);
    expect(&rig, "", "Try R");
    assert_lacks(screen_of(&rig), warning);
    type(&rig, "R");
    play(&rig, 600);
    assert_lacks(screen_of(&rig), "Tour");
    rig_free(&rig);
}

TEST(the_tutorial_can_be_followed)
{
    Rig rig = rig_on("new");
    play(&rig, MAX_TRIALS);
    type(&rig, "waalarm = lamp & hour >= 22\n");
    play(&rig, MAX_TRIALS);
    const TaskView helped = rig.app->snapshot->tasks[2];
    assert_true(helped.own.mistakes < helped.twin.mistakes / 2);
    expect(&rig, UP UP UP RIGHT "r", "dashes: last run");
    assert_int_equal(rig.app->snapshot->trial, 10000);
    play(&rig, 5000);
    assert_int_equal(rig.app->snapshot->tasks[2].own.mistakes, helped.twin.mistakes);

    char *yaml = strdup(strstr(fixture_read(fixture_path("docs/tutorial.md")), "trials:"));
    *strchr(yaml, '`') = '\0';
    type(&rig, "s" CLEAR "lesson.yaml\n");
    fixture_write("lesson.yaml", yaml);
    type(&rig, ESC "r");
    play(&rig, MAX_TRIALS);
    expect(&rig, "1 ", "Will alarm");
    play(&rig, MAX_TRIALS);
    expect(&rig, "", "You were right");
    assert_false(rig.app->snapshot->tasks[1].twin.solved_at);
    free(yaml);
    rig_free(&rig);
}

static void act_at_random(Rig *rig, Random *random)
{
    static const char *const singles[] = {"\n", "\n", "\t", "\177", "g", "G",   "a", "i",
                                          "d",  "u",  "u",  "r",    "R", "[",   "]", ".",
                                          " ",  "?",  "5",  "20\n", "`", " & ", "=", "é日\u0301"};
    static const char *const moves[] = {UP, DOWN, DOWN, LEFT, RIGHT, RIGHT, ESC, CLEAR};
    static const char *const edits[] = {("\n" RIGHT RIGHT),
                                        ("\n" LEFT),
                                        ("g" DOWN RIGHT),
                                        ("\n" CLEAR "a ^ die > 2\n"),
                                        ("\n" CLEAR "carry 4\n"),
                                        "ab & wet\n",
                                        "aodd ^ D11\n",
                                        "aeven-parity 4\n",
                                        "ia & c\n",
                                        "g\n, z 0..3\n"};
    const int kind = random_below(random, 100);
    const char *chosen = kind % 2   ? singles[random_below(random, COUNT_OF(singles))]
                         : kind % 4 ? moves[random_below(random, COUNT_OF(moves))]
                                    : edits[random_below(random, COUNT_OF(edits))];
    if (kind < 3)
        app_fit(rig->app, &(Canvas){.width = 1 + random_below(random, 130),
                                    .height = 1 + random_below(random, 45)});
    else if (kind < 8)
        app_input(rig->app, (Input){INPUT_CLICK, .x = random_below(random, 80),
                                    .y = random_below(random, 24)});
    else if (kind < 20)
        play(rig, random_below(random, 400));
    else if (!rig->app->prompt.submit && app_active(rig->app)->view != &sheet_page)
        type(rig, "w");
    else
        send(rig, chosen, (Input){.pasted = kind < 24, .hurried = kind < 40});
    screen_of(rig);
}

/* The sanitizers are the other judges. */
TEST(after_random_keys_the_sheet_still_replays)
{
    static const char *const others[] = {
        "trials: 1100\nparameters: {population: 60}\nparts: {odd: D0 ^ D1}\n"
        "tasks: [{problem: carry, bits: 4}, {formula: odd | D2}]\n"
        "events: [{at: 300, add: {name: wet, formula: D3}}, {at: 600, task: wet, noise: 0.1}]\n"
        "tour: [{say: 'At {trial}', task: wet, open: what-if}, {at: 500, say: '{solved:wet}'}]",
        "trials: 1000\nparameters: {population: 60}\nreadout: vote\ndata: {shipped: iris, target: "
        "species}"};
    const char *seeds = getenv("SHEET_SEEDS");
    for (int seed = 0; seed < (seeds ? strtol(seeds, NULL, 10) : 6); seed++) {
        Random random = {(uint64_t)seed};
        Rig rig = rig_on_sheet(seed % 2 ? others[seed / 2 % 2] : pair);
        for (int step = 1; step <= 300; step++) {
            act_at_random(&rig, &random);
            if (step % 100 == 0)
                assert_replays(&rig);
        }
        rig_free(&rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_sheet_is_tidy_and_replays_to_the_same_result),
        cmocka_unit_test(a_hint_does_not_reach_back_into_the_epoch_before_it),
        cmocka_unit_test(a_second_task_joins_a_lone_one_as_it_will_in_the_replay),
        cmocka_unit_test(undoing_every_change_gives_the_first_run_back),
        cmocka_unit_test(undoing_a_change_past_the_end_gives_the_old_end_back),
        cmocka_unit_test(a_line_is_checked_and_pictured_before_enter),
        cmocka_unit_test(inputs_and_names_can_change_and_formulas_follow),
        cmocka_unit_test(unsaved_work_is_asked_about),
        cmocka_unit_test(r_reads_a_changed_file_and_a_broken_one_leaves_the_run_alone),
        cmocka_unit_test(a_class_of_data_can_join_late_with_few_examples),
        cmocka_unit_test(pasted_text_is_never_a_command),
        cmocka_unit_test(only_a_change_that_a_tour_did_not_ask_for_is_warned_of),
        cmocka_unit_test(the_tutorial_can_be_followed),
        cmocka_unit_test(after_random_keys_the_sheet_still_replays),
    };
    setlocale(LC_CTYPE, "C.UTF-8");
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
