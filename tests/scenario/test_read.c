#include "scenario/catalogue.h"
#include "scenario/load.h"
#include "scenario/task_line.h"
#include "scenario/write.h"
#include "screen/draw/theme.h"
#include "screen/tui/theme_file.h"
#include "support/fixture.h"

#define ONE_TASK "tasks: [{problem: carry, bits: 4}]\n"

static void assert_same_scenario(Scenario *a, Scenario *b)
{
    Text first = {0};
    Text second = {0};
    scenario_write(&first, a);
    scenario_write(&second, b);
    assert_string_equal(text_string(&first), text_string(&second));
    text_free(&first);
    text_free(&second);
    scenario_free(a);
    scenario_free(b);
}

static void assert_rejected(const char *yaml, const char *words)
{
    MxofError error;
    require(!scenario_load_text("s.yaml", yaml, NULL, &error), "accepted: %.200s", yaml);
    assert_contains(error.message, words);
    assert_int_equal(error.status, MXOF_BAD_INPUT);
}

TEST(errors_give_the_place_the_cause_and_the_nearest_word)
{
    static const char *const cases[][2] = {
        {"trails: 5\n" ONE_TASK, "s.yaml:1:1: unknown key 'trails': did you mean 'trials'?"},
        {"tasks:\n  - {problem: multiplexor, bits: 6}",
         "2:15: unknown problem 'multiplexor': did you mean 'multiplexer'?"},
        {"tasks: [{problem: multiplexer, bits: 10}]",
         "1:38: multiplexer cannot have 10 bits: the nearest sizes are 6 and 11"},
        {"seed: 1\nseed: 2\n", "2:1: the key 'seed' is given twice; it is also on line 1"},
        {"tasks:\n\t- {problem: carry, bits: 4}", "2:1: this line is indented with a tab"},
        {"tasks:\n  - formula: !D0 & D1\n", "needs quotes"},
        {"tasks:\n  - formula: ! D0\n", "2:14: a value that starts with '!' needs quotes"},
        {"tasks:\n  - formula: !(D0 ^ D1)\n", "needs quotes"},
        {"tasks:\n  - formula: \"D0 & & D1\"\n", "2:20: expected an attribute"},
        {"tasks: [{noise: null, noise: 0.1}]", "the key 'noise' is given twice"},
        {"tasks: [{formula: D3 ^ maj(D0, D1,D2) , bits: 4}]",
         "1:19: a formula or text that holds a comma needs quotes here, as in \"D3 ^ maj(D0, "
         "D1,D2)\""},
        {"tasks: [{formula: D0, hints: [maj(D0, D1, D2), D1]}]", "as in \"maj(D0, D1, D2)\""},
        {ONE_TASK "tour: [{say: Look, now, here, at: 5}]", "as in \"Look, now, here\""},
        {"seed:\u00A01\n" ONE_TASK, "1:1: this line has a no-break space"},
        {"```yaml\n" ONE_TASK, "1:1: this line is Markdown"},
        {"tasks: [{formula: D9, bits: 4}]", "there is no D9"},
        {"trials: 1.5\n" ONE_TASK,
         "1:9: trials must be a whole number from 1 to 1,000,000,000, not '1.5'"},
        {"tasks: [{problem: carry, bits: 4, noise: '0,1'}]", "use a decimal point"},
        {"tasks: [{problem: carry, bits: 4000}]", "from 1 to 1,024"},
        {"parameters: {population: 1e9}\n" ONE_TASK, "from 10 to 200,000"},
        {"tasks: [{name: a, formula: D0}, {name: a, formula: D1}]", "two tasks are named 'a'"},
        {"tasks: [{formula: D0, parameters: {epoch: 9}}]", "the epoch is one for all tasks"},
        {ONE_TASK "events: [{at: 5, retire: cary4}]",
         "2:26: there is no task 'cary4': did you mean 'carry4'?"},
        {ONE_TASK "events: [{at: 5}]", "exactly one of"},
        {ONE_TASK "tour: [{say: '{solvd:carry4}'}]", "did you mean 'solved'?"},
        {"tasks: &loop [*loop]", "1:15: the alias *loop needs a complete anchor"},
        {"", "1:1: the file is empty"},
        {"title: x", "needs 'tasks'"},
        {"- 1", "expected a scenario as 'key: value' pairs"},
        {ONE_TASK "---\nseed: 2", "expected one document"},
        {"\"\\e[2J\": 1", "unknown key '\\x1b[2J'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_rejected(cases[i][0], cases[i][1]);
}

TEST(oversized_files_are_refused_at_their_limits)
{
    Text deep = {0};
    Text bomb = {0};
    Text crowd = {0};
    for (int i = 0; i < 100000; i++)
        text_add(&deep, "[");
    text_add(&bomb, "x-0: &a0 [1, 1]\n");
    for (int i = 1; i < 60; i++)
        text_printf(&bomb, "x-%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    for (int i = 0; i <= MAX_TASKS; i++)
        text_add(&crowd, i ? "  - formula: D0\n" : "tasks:\n  - formula: D0\n");
    assert_rejected(text_string(&deep), "deeper than the limit of 32");
    assert_rejected(text_string(&bomb), "limit of 50000 values");
    assert_rejected(text_string(&crowd), "257 items, more than the limit of 256");
    text_free(&deep);
    text_free(&bomb);
    text_free(&crowd);
}

TEST(other_spellings_mean_the_same)
{
    static const char clean[] =
        "trials: 30000\ntransfer: off\ntasks: [{name: 'no', problem: even-parity, bits: 4}, {name: "
        "'1e3', problem: even-parity, bits: 5}]";
    static const char *const spellings[] = {
        "trials: 30_000\ntransfer: false\ntasks: [{name: no, problem: Even Parity, bits: 4}, "
        "{name: 1e3, problem: even_parity, bits: '5'}]",
        "---\nTrials: 3e4\ntransfer: OFF\nevents:\ntasks: [&a {name: no, problem: even-parity, "
        "bits: 4}, {bits: 5.0, <<: *a, name: 1e3}]\n---\n",
        "x-base: &b {problem: even-parity}\ntrials: \"30000\"\ntransfer: no\ntasks: [{<<: [*b, "
        "{bits: 4}], name: no}, {<<: *b, name: 1e3, bits: 5}]",
        "x-base: &b {problem: even-parity, noise: 0.2}\ntrials: 30000\ntransfer: off\ntasks: [{<<: "
        "*b, name: no, bits: 4, noise: null}, {<<: [{noise: ~}, *b], name: 1e3, bits: 5}]",
    };
    for (int i = 0; i < COUNT_OF(spellings); i++)
        assert_same_scenario(fixture_scenario(clean), fixture_scenario(spellings[i]));
}

TEST(encodings_and_line_ends_do_not_matter)
{
    static const char windows[] = "title: caf\xE9\r\ntasks:\r\n  - formula: D0\r\n";
    static const char clean[] = "title: café\ntasks:\n  - formula: D0\n";
    fixture_write("1.yaml", windows);
    fixture_write("2.yaml", "\xEF\xBB\xBFtitle: café\rtasks:\r  - formula: D0\r");
    for (int big = 0; big < 2; big++) {
        char wide[2 * sizeof windows] = {big ? '\xFE' : '\xFF', big ? '\xFF' : '\xFE'};
        for (size_t i = 0; windows[i]; i++)
            wide[2 + 2 * i + (size_t)big] = windows[i];
        fixture_write_bytes(big ? "4.yaml" : "3.yaml", wide, sizeof wide);
    }
    for (char name[] = "1.yaml"; name[0] <= '4'; name[0]++)
        assert_same_scenario(fixture_scenario(clean), fixture_load(name));
}

TEST(a_written_scenario_reads_back_whole)
{
    Scenario *scenario = fixture_scenario(
        "title: \"a \\\"b\\\" \\e: #\"\nparameters: {beta: 0.123}\n"
        "tasks: [{name: '!x', formula: '!D0', noise: 0.1, starts_at: 7, parameters: {population: "
        "99}}]\n"
        "events: [{at: 9, add: {name: y, problem: carry, bits: 4}}, {at: 10, task: y, noise: 0.5}, "
        "{at: 11, retire: '!x'}, {at: 3, transfer: probing}]\n"
        "tour: [{when: listed, task: y, cf: D0 ^ D1, say: '{trial}', pause: yes}]");
    Text text = {0};
    scenario_write(&text, scenario);
    Scenario *again = fixture_scenario(text_string(&text));
    assert_string_equal(again->title, "a \"b\" \033: #");
    assert_int_equal(scenario_parameters(again, 0).population, 99);
    assert_near(scenario_parameters(again, 1).beta, 0.123F, 0);
    assert_int_equal(again->tasks[1].starts_at, 9);
    const Setup setup = scenario_setup(again);
    assert_near(setup_task_at(&setup, 1, 10).noise, 0.5, 0);
    assert_true(setup_task_at(&setup, 0, 11).retired && again->tour[0].pause);
    assert_same_scenario(scenario, again);
    text_free(&text);
}

TEST(shipped_scenarios_are_valid_and_paced_for_a_demonstration)
{
    Catalogue catalogue;
    MxofError error;
    require(catalogue_load(&catalogue, &error), "%s", error.message);
    assert_string_equal(catalogue.scenarios[0]->path, "welcome");
    for (int i = 0; i < catalogue.count; i++) {
        const Scenario *scenario = catalogue.scenarios[i];
        /* The starting sheet is no demonstration: it must answer a change within seconds. */
        const bool sheet = strcmp(scenario->path, "new") == 0;
        assert_in_range(scenario->trials / scenario->pace, sheet ? 3 : 25, sheet ? 8 : 90);
    }
    catalogue_free(&catalogue);
}

TEST(themes_fall_back_to_the_default_and_name_unquoted_colours)
{
    Theme theme;
    MxofError error;
    assert_true(theme_parse(&theme, "t", "accent: '#0c0'\nheat: [black, white]\ntasks: [red, blue]",
                            &error));
    assert_int_equal(theme.colours[ROLE_ACCENT], 0x00CC00);
    assert_int_equal(theme.colours[heat_role(0.5F)], 0x7F7F7F);
    assert_int_equal(theme.colours[task_role(2)], theme.colours[task_role(0)]);
    assert_int_equal(theme.colours[ROLE_BACKGROUND], COLOUR_DEFAULT);
    static const char *const unquoted[] = {"good: #00cc00\n", "heat:\n  - #000000\n  - #ffffff\n",
                                           "heat: [#000000, #ffffff]\ngood: red\n"};
    for (int i = 0; i < COUNT_OF(unquoted); i++) {
        assert_false(theme_parse(&theme, "t", unquoted[i], &error));
        assert_contains(error.message, "needs quotes");
    }
}

TEST(a_task_can_be_typed_on_one_line)
{
    TaskLine line;
    MxofError error;
    assert_true(task_line_parse(&line, NULL, " big one = hmux18", &error));
    assert_string_equal(line.task.name, "big one");
    assert_true(line.task.problem == PROBLEM_HIERARCHICAL_MULTIPLEXER && line.task.bits == 18);
    assert_true(task_line_parse(&line, NULL, "!D7 and D2", &error));
    assert_int_equal(line.task.bits, 8);
    assert_false(task_line_parse(&line, NULL, "carry 7", &error));
    assert_int_equal(line.stopped_at, 6);
}

TEST(the_tags_that_tools_write_are_accepted)
{
    assert_same_scenario(
        fixture_scenario("x-d: &d {problem: carry}\ntasks:\n  - !!merge <<: *d\n    bits: !!int 6"),
        fixture_scenario("tasks: [{problem: carry, bits: 6}]"));
    assert_rejected("tasks:\n  - formula: !!D0 x", "needs quotes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_give_the_place_the_cause_and_the_nearest_word),
        cmocka_unit_test(oversized_files_are_refused_at_their_limits),
        cmocka_unit_test(other_spellings_mean_the_same),
        cmocka_unit_test(encodings_and_line_ends_do_not_matter),
        cmocka_unit_test(a_written_scenario_reads_back_whole),
        cmocka_unit_test(shipped_scenarios_are_valid_and_paced_for_a_demonstration),
        cmocka_unit_test(themes_fall_back_to_the_default_and_name_unquoted_colours),
        cmocka_unit_test(a_task_can_be_typed_on_one_line),
        cmocka_unit_test(the_tags_that_tools_write_are_accepted),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
