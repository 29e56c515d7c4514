/* What the overview says of help, in the real program at 80x24. */
#include "base/number.h"
#include "report/experiment/results.h"
#include "support/tty.h"

static Tty watch(const char *yaml, const char *arguments)
{
    fixture_write("case.yaml", yaml);
    Tty tty = tty_start(80, 24, "NO_COLOR=1", arguments);
    tty_expect(&tty, "finished");
    return tty;
}

static double mistakes_in(const json_t *comparison, int arm, int task)
{
    return json_number_at(results_task(arm_of(comparison, arm), 0, task), "mistakes");
}

TEST(the_arrow_is_what_compare_finds_and_a_useless_hint_says_so)
{
    Tty tty = watch("trials: 9000\ninputs: [a, b, c, d, e, f, g, h]\ntasks:\n"
                    "- {name: odd, formula: a ^ b ^ c ^ d}\n"
                    "- {name: gate, formula: odd & e, starts_at: 6000, hints: [f & g & h]}",
                    "case.yaml --pace 0");
    json_t *both = program_json("compare case.yaml --runs 1 --benefit 0");
    Text text = {0};
    text_printf(&text, "odd ━━▶ gate  saved %.0f%%",
                100 * (1 - mistakes_in(both, 1, 1) / mistakes_in(both, 0, 1)));
    tty_expect(&tty, text_string(&text));
    text_clear(&text);
    text_printf(&text, "%s mistakes; alone, %s", numeral_grouped((int)mistakes_in(both, 1, 1)).text,
                numeral_grouped((int)mistakes_in(both, 0, 1)).text);
    tty_expect(&tty, text_string(&text));
    tty_expect(&tty, "helps in 8/8 seeds");
    tty_expect(&tty, "hint ··▶ gate");
    tty_expect(&tty, "tested, not taken");
    tty_do(&tty, "4\r", "Why transferred?");
    tty_quit(&tty);
    text_free(&text);
    json_decref(both);
}

TEST(harm_is_a_cost)
{
    Tty tty = watch("trials: 8000\ntransfer: probing\nparameters: {p_probe: 0.9}\ntasks:\n"
                    "- {name: old, formula: 'mux(D6, D7, D8) & D9'}\n"
                    "- {name: new, formula: 'mux(D0^D1, D2^D3, D4^D5)', bits: 10, starts_at: 3000}",
                    "case.yaml --pace 0");
    tty_expect(&tty, "old ━━▶ new");
    tty_expect(&tty, "% more");
    tty_quit(&tty);
}

TEST(a_change_is_marked_and_the_task_is_solved_afresh)
{
    static const char yaml[] = "tasks: [{name: t, formula: D0 & D1, bits: 6}]\n"
                               "events: [{at: 4000, task: t, formula: D2 ^ D3}]";
    Tty tty = watch(yaml, "case.yaml --pace 0 --trials 4750");
    tty_expect(&tty, "since the change");
    assert_lacks(tty_screen(&tty), "solved");
    tty_quit(&tty);
    tty = watch(yaml, "case.yaml --pace 0 --trials 9000");
    tty_expect(&tty, "solved again in");
    tty_quit(&tty);
}

TEST(what_a_task_builds_by_itself_is_no_loan)
{
    Tty tty = watch("trials: 6000\ninputs: [{name: x, bits: 5}, {name: y, bits: 5}, u, v]\n"
                    "tasks: [{name: sum, formula: x + y >= 27}, {name: both, formula: u & v}]",
                    "case.yaml --pace 0");
    tty_expect(&tty, "● sum built by itself");
    tty_expect(&tty, "x + y >= 27, at ");
    tty_expect(&tty, "● built by itself");
    assert_lacks(tty_screen(&tty), "━▶");
    tty_quit(&tty);
}

TEST(two_hundred_tasks_are_summed_up_and_the_helped_one_shows)
{
    Text yaml = {0};
    text_add(&yaml, "trials: 5000\nparameters: {population: 60}\ntasks:\n");
    for (int task = 0; task < 199; task++)
        text_printf(&yaml, "- {name: t%d, formula: D%d, bits: 4, silent: true}\n", task, task % 4);
    text_add(&yaml, "- {name: told, problem: even-parity, bits: 7, hints: [D0^D1^D2^D3^D4^D5^D6]}");
    Tty tty = watch(text_string(&yaml), "case.yaml --pace 0");
    tty_expect(&tty, "200 of 200 tasks solved; alone, 199.");
    tty_expect(&tty, "1 helped, 0 harmed, 199 much as if alone.");
    tty_expect(&tty, "↓197 more");
    tty_expect(&tty, "▸told");
    tty_expect(&tty, "hint ━━▶ told  saved 9");
    tty_quit(&tty);
    text_free(&yaml);
}

TEST(the_arrows_into_the_selected_task_add_up)
{
    Tty tty = watch("trials: 10000\ninputs: [a, b, c, d, e, f, g, h, i]\ntasks:\n"
                    "- {name: one, formula: a ^ b ^ c ^ d}\n- {name: two, formula: e ^ f ^ g}\n"
                    "- {name: both, formula: 'mux(i, one, two)', starts_at: 6000}",
                    "case.yaml --pace 0");
    tty_expect(&tty, "in all, from 2 sources");
    tty_expect(&tty, "not help");
    long rest = strtol(strstr(tty_screen(&tty), "both saved ") + strlen("both saved "), NULL, 10);
    assert_true(rest > 10);
    for (const char *at = tty_screen(&tty); (at = strstr(at, "both  saved ")); at++)
        rest -= strtol(at + strlen("both  saved "), NULL, 10);
    assert_int_equal(rest, 0);
    tty_quit(&tty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arrow_is_what_compare_finds_and_a_useless_hint_says_so),
        cmocka_unit_test(the_arrows_into_the_selected_task_add_up),
        cmocka_unit_test(harm_is_a_cost),
        cmocka_unit_test(a_change_is_marked_and_the_task_is_solved_afresh),
        cmocka_unit_test(what_a_task_builds_by_itself_is_no_loan),
        cmocka_unit_test(two_hundred_tasks_are_summed_up_and_the_helped_one_shows),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
