/* The screen without a terminal or a learner's thread. */
#include <locale.h>

#include "screen/tui/theme_file.h"
#include "screen/tui/views.h"
#include "support/fixture.h"

typedef struct {
    Session *session;
    Live *live;
    App *app;
} Rig;

static void settle(const Rig *rig)
{
    do {
        live_crank(rig->live, 0);
        for (FindingId id = 0; id < FINDING_KINDS; id++)
            background_wait(&rig->app->finders[id].background);
        app_update(rig->app);
    } while (rig->app->waiting);
}

static Rig rig_finished(const Scenario *scenario)
{
    MxofError error;
    Theme theme;
    Rig rig = {.session = session_new(scenario, true, &error)};
    require(rig.session && theme_load(&theme, "default", &error), "%s", error.message);
    rig.live =
        live_start(rig.session, (LiveOptions){.jobs = 1, .wake_fd = -1, .by_hand = true}, &error);
    rig.app = app_new(rig.live, &theme, overview_panels);
    app_fit(rig.app, &(Canvas){.width = 80, .height = 24});
    while (!snapshot_finished(rig.app->snapshot)) {
        live_crank(rig.live, scenario->trials);
        settle(&rig);
    }
    return rig;
}

static void rig_free(Rig *rig)
{
    app_free(rig->app);
    live_stop(rig->live, NULL, &(ExitNote){""}, &(MxofError){0});
    session_free(rig->session);
}

static void add_screen(Text *out, const Rig *rig)
{
    Canvas picture = app_picture(rig->app);
    canvas_print(out, &picture);
    canvas_free(&picture);
}

TEST(keys_do_the_same_whether_or_not_frames_are_drawn_between_them)
{
    static const uint32_t keys[] = {'1', '2', '3', '4', '5', 'j', 'j', 'k', 'l',
                                    'h', 'G', 'g', 'z', 'b', 'c', 'n', '?', PRESS_ESCAPE};
    Scenario *scenario = fixture_scenario(
        "trials: 3000\nparameters: {population: 200}\n"
        "tasks: [{formula: D0 ^ D1 ^ D2}, {formula: (D0 ^ D1 ^ D2) & D3}, {formula: D1 | D4}]");
    Rig rigs[2] = {rig_finished(scenario), rig_finished(scenario)};
    Random random = {1};
    for (int round = 0; round < 40; round++) {
        Text screens[2] = {0};
        for (int i = 0; i < 8; i++) {
            const Input input = {INPUT_KEY, .key = keys[random_below(&random, COUNT_OF(keys))]};
            for (int each = 0; each < 2; each++) {
                app_input(rigs[each].app, input);
                settle(&rigs[each]);
            }
            text_clear(&screens[0]);
            add_screen(&screens[0], &rigs[0]);
        }
        add_screen(&screens[1], &rigs[1]);
        assert_string_equal(text_string(&screens[0]), text_string(&screens[1]));
        text_free(&screens[0]);
        text_free(&screens[1]);
    }
    rig_free(&rigs[0]);
    rig_free(&rigs[1]);
    scenario_free(scenario);
}

TEST(a_concept_that_its_task_has_outgrown_is_spelled_out_in_every_rule)
{
    Scenario *scenario = fixture_scenario(
        "trials: 8000\ninputs: [a, b, c, d, e, f, g]\ntasks: [{name: moved, formula: a ^ b ^ c ^ d "
        "^ e}, {name: z, formula: (a ^ b ^ c ^ d ^ e) & f, starts_at: 3500}]\n"
        "events: [{at: 6000, task: moved, formula: f & g}]");
    Rig rig = rig_finished(scenario);
    const Pool *pool = &rig.app->snapshot->pool;
    const int best = pool->lists[1].entries[0].fragment;
    Text texts[2] = {{0}};
    fragment_print(&texts[0], setup_notation(&rig.app->snapshot->setup, 1, &pool->store), best);
    fragment_print(&texts[1], app_notation(rig.app, &pool->store), best);
    assert_contains(text_string(&texts[0]), "moved");
    assert_contains(text_string(&texts[1]), "a ^ b ^ c ^ d ^ e");
    rig.app->subject.task = 1;
    app_input(rig.app, (Input){INPUT_KEY, .key = 'b'});
    settle(&rig);
    text_clear(&texts[1]);
    add_screen(&texts[1], &rig);
    assert_contains(text_string(&texts[1]), "(a");
    assert_lacks(text_string(&texts[1]), "& moved");
    assert_lacks(text_string(&texts[1]), "!moved");
    text_free(&texts[0]);
    text_free(&texts[1]);
    rig_free(&rig);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concept_that_its_task_has_outgrown_is_spelled_out_in_every_rule),
        cmocka_unit_test(keys_do_the_same_whether_or_not_frames_are_drawn_between_them),
    };
    setlocale(LC_CTYPE, "C.UTF-8");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
