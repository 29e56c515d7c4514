/* Each view in the real program, at 80x24, in ASCII and without colour. */
#include <stdio.h>
#include <sys/wait.h>

#include "base/number.h"
#include "report/experiment/results.h"
#include "support/tty.h"

static Tty open_at_trial_6000(void)
{
    Tty tty = tty_start(80, 24, "NO_COLOR=1", "hierarchical --ascii --pace 0 --trials 6000");
    tty_expect(&tty, "finished");
    tty_expect(&tty, "? help");
    return tty;
}

/* Checks that nothing but ASCII was written, and that no colour was set. */
static void quit_plain(Tty *tty)
{
    const char *output = text_string(&tty->output);
    for (const char *at = output; *at; at++)
        require((unsigned char)*at < 0x80, "not ASCII: %.20s", at);
    assert_lacks(output, "38;5;");
    assert_lacks(output, "??");
    tty_quit(tty);
}

TEST(the_four_panels_show_the_run)
{
    json_t *results = program_json("run hierarchical --trials 6000");
    Text figures = {0};
    Tty tty = open_at_trial_6000();
    static const char *const parts[] = {"1 Accuracy",
                                        "2 In common",
                                        "3 Observed Lists",
                                        "4 Transfers",
                                        "solved in 5,000 trials; alone, 6,000",
                                        "XOR",
                                        "all 3",
                                        "received",
                                        "/8 seeds"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        tty_expect(&tty, parts[i]);
    json_t *alone = program_json("run hierarchical --trials 6000 --transfer off");
    text_printf(&figures, "%d%% %s mistakes; alone, %s",
                (int)(100 * json_number_at(results_task(results, 0, 2), "balanced_accuracy")),
                numeral_grouped((int)json_number_at(results_task(results, 0, 2), "mistakes")).text,
                numeral_grouped((int)json_number_at(results_task(alone, 0, 2), "mistakes")).text);
    json_decref(alone);
    tty_expect(&tty, text_string(&figures));
    tty_do(&tty, "2z", "RelSS: CFs in common");
    tty_do(&tty, "f", "benefit");
    tty_do(&tty, "4fff", "f shows: all");
    quit_plain(&tty);
    text_free(&figures);
    json_decref(results);
}

TEST(enter_asks_why_of_a_cell_a_cf_and_a_transfer)
{
    Tty tty = open_at_trial_6000();
    tty_do(&tty, "2\r", "RelSS(hmux9, hmajority9) = ");
    tty_expect(&tty, "RelSS(hmajority9, hmux9) = ");
    tty_do(&tty, "\r", "hmajority9 > hmux9");
    tty_do(&tty, "3\r", "reads 3 attributes");
    tty_expect(&tty, "built it");
    tty_do(&tty, "\033[6~", "Truth table");
    tty_do(&tty, "G", "fitness 0.");
    tty_do(&tty, "3" RIGHT RIGHT "G", "32 of 32");
    tty_do(&tty, "4\r", "Algorithm 1, as it ran");
    tty_expect(&tty, "Its fate");
    tty_do(&tty, "\r", "Code fragment");
    tty_do(&tty, "\033", "Why transferred?");
    quit_plain(&tty);
}

TEST(charts_rules_network_and_help)
{
    Tty tty = open_at_trial_6000();
    tty_do(&tty, "z", "hcarry12 alone");
    tty_do(&tty, LEFT, "cursor at trial 5,750");
    tty_do(&tty, "jj", "Generality rate");
    tty_do(&tty, "jj", "CFs in the OL");
    tty_do(&tty, "b", "rules by fitness");
    tty_expect(&tty, "stands for 16 of");
    tty_do(&tty, "f", "rules by numerosity");
    tty_do(&tty, "/d0^d1^D2\r", "with 'd0^d1^D2'");
    tty_expect(&tty, "D0 ^ D1 ^ D2");
    tty_do(&tty, "/\025D77\r", "No rule of this task has that");
    tty_do(&tty, "n", "listed by 3 tasks");
    tty_do(&tty, "?", "The knowledge network");
    tty_do(&tty, RIGHT, "step one epoch");
    tty_do(&tty, RIGHT, "action set");
    quit_plain(&tty);
}

TEST(the_search_for_rules_ignores_case_in_any_script)
{
    fixture_write("pets.csv", "Шерсть,kind\n1,cat\n0,hen\n1,cat\n0,hen\n1,cat\n0,hen\n");
    Tty tty = tty_start(80, 24, "", "pets.csv --target kind --pace 0 --trials 500");
    tty_expect(&tty, "finished");
    tty_do(&tty, "b", "rules by fitness");
    tty_do(&tty, "/перья\r", "No rule of this task has that");
    tty_do(&tty, "/\025шЕРСТЬ\r", "with 'шЕРСТЬ'");
    tty_expect(&tty, "Шерсть");
    tty_quit(&tty);
}

TEST(one_trial_goes_through_its_stages)
{
    static const char *const stages[] = {
        "The match set is",     "answer 1",          "it explores", "earns a reward",
        "moves its prediction", "genetic algorithm", "trial 2 "};
    Tty tty = tty_start(80, 24, "NO_COLOR=1", "hierarchical --ascii --paused");
    tty_expect(&tty, "paused");
    tty_expect(&tty, "says nothing yet");
    tty_do(&tty, "o", "D8:");
    for (int i = 0; i < COUNT_OF(stages); i++)
        tty_do(&tty, RIGHT, stages[i]);
    tty_do(&tty, BACK ".", "trial 250 ");
    tty_do(&tty, "+", "500/s");
    tty_do(&tty, "--", "100/s");
    tty_do(&tty, "R", "seed 2");
    tty_do(&tty, " ", "running");
    quit_plain(&tty);
}

TEST(time_moves_both_ways_and_pauses_at_events)
{
    Tty tty = open_at_trial_6000();
    tty_do(&tty, "[[", "trial 5,500");
    tty_expect(&tty, "past, paused");
    tty_do(&tty, "{", "trial 5,000");
    tty_do(&tty, HOME, "hmux9 9 CFs");
    tty_do(&tty, "p ", "hmajority9 is solved, after 4,000 trials");
    tty_expect(&tty, "trial 4,000");
    tty_do(&tty, END, "trial 6,000");
    tty_do(&tty, "[" END, "finished");
    quit_plain(&tty);
}

TEST(what_if_changes_are_saved_and_replay)
{
    Tty tty = open_at_trial_6000();
    tty_do(&tty, "[wgj" RIGHT, "5,750, transfer becomes probing");
    tty_do(&tty, "amine = D0 ^ & D1\r", "expected an attribute");
    tty_expect(&tty, "|             ^ ");
    tty_do(&tty, LEFT LEFT LEFT BACK "\r", "mine joins");
    tty_do(&tty, "gjjd", "hmux9 retires");
    tty_do(&tty, "j" RIGHT "20\r", "noise of hmajority9 becomes 0.2");
    tty_do(&tty, "s\025what-if.yaml\r", "Saved what-if.yaml");
    tty_do(&tty, BACK " ", "trial 8,750");
    json_t *results = program_json("run what-if.yaml");
    Text accuracy = {0};
    text_printf(&accuracy, " %d%%",
                (int)(100 * json_number_at(results_task(results, 0, 2), "balanced_accuracy")));
    tty_expect(&tty, text_string(&accuracy));
    assert_near(json_number_at(results_task(results, 0, 3), "trials"), 3000, 0);
    quit_plain(&tty);
    text_free(&accuracy);
    json_decref(results);
}

TEST(exports_are_written_and_never_replace_a_file_silently)
{
    static const char *const files[][2] = {
        {"screen.svg", ">1 Accuracy</text>"},   {"cf.dot", "label=\"XOR\""},

        {"curves.csv", "\n6000,hmux9,1,"},

        {"knowledge.dot", "digraph knowledge"}, {"knowledge.svg", "<rect"},
        {"chart.svg", ">hcarry12 alone</text>"}};
    Tty tty = open_at_trial_6000();
    for (int i = 0; i < COUNT_OF(files); i++) {
        fixture_write(files[i][0], "precious");
        tty_send(&tty, "e");
        for (int j = 0; j < i; j++)
            tty_send(&tty, "j");
        tty_do(&tty, "\r\r", "exists. Press Enter again");
        assert_string_equal(fixture_read(files[i][0]), "precious");
        tty_do(&tty, "\r", "Saved ");
        tty_expect_gone(&tty, "exists.");
        assert_contains(fixture_read(files[i][0]), files[i][1]);
    }
    quit_plain(&tty);
}

TEST(the_chooser_opens_a_lesson_whose_tour_pauses)
{
    Tty tty = tty_start(80, 24, "NO_COLOR=1", "--ascii --pace 0");
    tty_expect(&tty, "Welcome");
    tty_click_on(&tty, "lesson-1-");
    tty_expect(&tty, "What hmux9 must learn");
    tty_do(&tty, "\r", "Tour 1/7");
    tty_expect(&tty, "The truth");
    tty_do(&tty, " ", "just the 9 raw bits");
    tty_expect(&tty, "5 Answers");
    tty_do(&tty, "2 ", "Tour 3/7");
    tty_send(&tty, BACK);
    tty_expect_gone(&tty, "Tour 3/7");
    tty_do(&tty, " ", "Tour 4/7");
    tty_do(&tty, "\033[6~", "Tour 5/7");
    tty_do(&tty, "\033[5~", "Tour 4/7");
    tty_do(&tty, "\033[6~", "Tour 5/7");
    tty_do(&tty, "\033[6~", "You were right");
    tty_do(&tty, "\033[6~", "next lesson");
    tty_do(&tty, "\033[6~", "Lesson 2");
    tty_do(&tty, "m", ">lesson-3");
    quit_plain(&tty);
}

TEST(the_mouse_focuses_selects_and_scrolls)
{
    Tty tty = open_at_trial_6000();
    tty_click_on(&tty, "XOR");
    tty_expect(&tty, "hmux9 1 of ");
    tty_mouse(&tty, 65, 5, 13);
    tty_expect(&tty, "hmux9 2 of ");
    tty_click_on(&tty, ">XOR");
    tty_expect(&tty, "Code fragment");
    tty_do(&tty, "t", "Theme: colour-blind");
    quit_plain(&tty);
}

TEST(baselines_show_their_rules_and_can_be_the_twin)
{
    Tty tty = tty_start(80, 24, "NO_COLOR=1",
                        "hierarchical --ascii --pace 0 --trials 1000 --learner xcs --twin xcscfc");
    tty_expect(&tty, "finished");
    tty_expect(&tty, "no relatedness");
    tty_expect(&tty, "hmux9 xcs rules");
    tty_expect(&tty, " if ");
    tty_expect(&tty, "; xcscfc, ");
    tty_do(&tty, "3\r", "rules by fitness");
    tty_do(&tty, "[ollllll", "The genetic algorithm runs");
    quit_plain(&tty);
}

TEST(a_large_tree_scrolls_sideways)
{

    Tty tty =
        tty_start(30, 10, "NO_COLOR=1", "parity-ladder --ascii --pace 0 --no-twin --trials 14000");
    tty_expect(&tty, "finished");
    tty_do(&tty, "3ll\r", "more >");
    tty_do(&tty, "jjjjlllll", "< more");
    tty_expect(&tty, "D9  D10");
    quit_plain(&tty);
}

TEST(a_tasks_page_shows_a_counterexample_and_flips_its_bits)
{
    fixture_write("rare.yaml",
                  "trials: 2000\ntasks: [{name: rare, formula: D0 ^ D1 ^ (D2 & D3 & D4 & D5 & D6 & "
                  "D7 & D8 & D9 & D10 & D11 & D12 & D13 & D14 & D15)}]");
    Tty tty = tty_start(80, 24, "NO_COLOR=1", "rare.yaml --ascii --pace 0");
    tty_expect(&tty, "solved");
    tty_expect(&tty, "wrong on 4 of");
    tty_do(&tty, "\r", "Its answer  D0 ^ D1");
    tty_do(&tty, RIGHT "\r", "[1] [1] [1] [1] [1] [1] [1] [1] [1] [1] [1] [1] [1] [1]");
    tty_expect(&tty, "%) x wrong");
    tty_do(&tty, LEFT LEFT "\r", ">0<");
    tty_expect(&tty, "%) +");
    tty_do(&tty, "ej\r\025answer.dot\r", "Saved answer.dot");
    assert_contains(fixture_read("answer.dot"), "XOR");
    quit_plain(&tty);
}

TEST(an_experiment_gives_a_verdict_and_leaves_the_run_alone)
{
    Tty tty = open_at_trial_6000();
    tty_do(&tty, "\r\r", "It helped");
    tty_expect(&tty, "95% interval");
    tty_do(&tty, "4\r" RIGHT "\r", "of the mistakes");
    tty_do(&tty, "2fff", "measuring");
    tty_expect_gone(&tty, "measuring");
    tty_do(&tty, "1s\025seen.mxof\r", "Saved trial 6,000");
    quit_plain(&tty);
    program_run("run hierarchical --trials 6000 --save unseen.mxof");
    json_t *seen = program_json("rules seen.mxof");
    json_t *unseen = program_json("rules unseen.mxof");
    assert_true(json_equal(json_object_get(seen, "tasks"), json_object_get(unseen, "tasks")));
    json_decref(seen);
    json_decref(unseen);
}

TEST(a_stalled_task_says_what_to_try)
{
    fixture_write("stuck.yaml", "trials: 8000\nparameters: {population: 300}\ntasks: [{problem: "
                                "even-parity, bits: 40}, {problem: multiplexer, bits: 6, noise: "
                                "0.2, parameters: {population: 60}}]\ntransfer: off");
    Tty tty = tty_start(120, 60, "", "stuck.yaml --pace 0");
    tty_expect(&tty, "finished");
    tty_do(&tty, "\r", "Why is it stuck?");
    tty_expect(&tty, "Try --set population=1200");
    tty_expect(&tty, "since transfer is off");
    tty_quit(&tty);
    fixture_write("few.yaml",
                  "trials: 8000\ntasks: [{problem: even-parity, bits: 12, examples: 40}]");
    tty = tty_start(120, 60, "", "few.yaml --pace 0");
    tty_expect(&tty, "finished");
    tty_do(&tty, "\r", "It has seen only 40 examples");
    tty_quit(&tty);
}

TEST(the_adders_network_has_carries_that_unfold)
{
    Tty tty = tty_start(80, 24, "NO_COLOR=1", "adder-32 --ascii --pace 0 --trials 8000 --no-twin");
    tty_expect(&tty, "finished");
    tty_expect(&tty, "of 32 tasks solved");
    tty_do(&tty, "n", "had it first");
    tty_do(&tty, "\r", "MAJ");
    tty_do(&tty, BACK "G", ">sum31");
    tty_do(&tty, "\r", "exact on all");
    tty_do(&tty, RIGHT RIGHT "\r", "Enter unfolds it");
    char folded[60];
    snprintf(folded, sizeof folded, "%s", strstr(tty_screen(&tty), "\n| "));
    tty_send(&tty, "\r");
    tty_expect_gone(&tty, folded);
    tty_expect(&tty, "Code fragment");
    tty_do(&tty, "ejjj\r\025adder.dot\r", "Saved adder.dot");
    assert_contains(fixture_read("adder.dot"), "-> t31 [label=");
    assert_contains(fixture_read("adder.dot"), "[shape=ellipse, label=\"maj(");
    quit_plain(&tty);
}

TEST(the_network_wires_a_number_and_a_task_to_their_users)
{
    fixture_write("sums.yaml",
                  "trials: 6000\nparameters: {patience: 0}\nparts: {total: left + right}\n"
                  "inputs: [{name: left, bits: 5}, {name: right, bits: 5}, open, dry]\ntasks:\n"
                  "- {name: late, formula: total >= 40 & dry, starts_at: 3000}\n"
                  "- {name: early, formula: total >= 25}\n"
                  "- {name: gate, formula: early & open, starts_at: 3000}\n");
    Tty tty = tty_start(80, 24, "NO_COLOR=1", "sums.yaml --ascii --pace 0 --no-twin");
    tty_expect(&tty, "finished");
    tty_do(&tty, "n", "This is used by 3 tasks. early had it first.");
    tty_expect(&tty, "inputs left right open dry");
    tty_expect(&tty, "parts  +----->total = left + right");
    tty_expect(&tty, "tasks  *----- late  = total >= 40 & dry");
    tty_expect(&tty, "       #--+-- early = total >= 25");
    tty_expect(&tty, "          *-- gate  = early & open");
    tty_do(&tty, "\r", "Code fragment");
    tty_expect(&tty, "left  right");
    tty_do(&tty, BACK, "shared parts: 1");
    tty_click_on(&tty, "early =");
    tty_expect(&tty, "This is used by 1 task.");
    tty_do(&tty, HOME, "shared parts: 0");
    tty_expect(&tty, "early not solved");
    quit_plain(&tty);
}

TEST(a_typed_hint_is_followed_and_a_new_problem_is_saved)
{
    fixture_write("alone.yaml", "trials: 3000\ntasks: [{name: t, problem: even-parity, bits: 14}]");
    Tty tty = tty_start(80, 24, "", "alone.yaml --paused --pace 0");
    tty_do(&tty, ".", "trial 250 ");
    tty_do(&tty, "wiD0^D1^D2^D3^D4^D5^D6^D7^D8^D9^D10^D11^D12^D13\r", "t gets the hint");
    tty_do(&tty, "4 ", "hint ━━▶ t");
    tty_expect(&tty, "finished");
    tty_do(&tty, "w\r\025D0 & D1\r", "t becomes D0 & D1");
    tty_do(&tty, "s\025changed.yaml\r", "Saved changed.yaml");
    tty_quit(&tty);
    assert_contains(program_run("rules changed.yaml --trials 9000").out, "t = D0 & D1");
}

TEST(a_new_sheet_takes_pastes_and_follows_its_file)
{
    Tty tty = tty_start(80, 24, "", "new --pace 0");
    tty_expect(&tty, "add a task");
    assert_contains(text_string(&tty.output), "\033[?2004h");
    tty_do(&tty, "\033[200~quiet = lamp & away\rgröße = quiet | day\r\033[201~\r", "quiet | day");
    tty_expect_gone(&tty, "Esc cancel");
    tty_do(&tty, "a夜 = hour >= 22\r", "夜 joins");
    tty_do(&tty, "s\025fresh.yaml\r", "Saved fresh.yaml");
    assert_contains(fixture_read("fresh.yaml"), "{name: größe, formula: quiet | day, starts_at");
    fixture_write("fresh.yaml", "tasks: [{name: other, formula: D0 &}]");
    tty_do(&tty, "j", "fresh.yaml has changed");
    tty_do(&tty, "r", "fresh.yaml:1:");
    fixture_write("fresh.yaml", "trials: 500\ntasks: [{name: other, formula: D0 & D1}]");
    tty_do(&tty, "r", "D0 & D1");
    tty_send(&tty, "q");
    assert_int_equal(tty_wait(&tty), 0);
    assert_contains(text_string(&tty.output), "\033[?2004l");
    tty_free(&tty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_panels_show_the_run),
        cmocka_unit_test(enter_asks_why_of_a_cell_a_cf_and_a_transfer),
        cmocka_unit_test(charts_rules_network_and_help),
        cmocka_unit_test(the_search_for_rules_ignores_case_in_any_script),
        cmocka_unit_test(one_trial_goes_through_its_stages),
        cmocka_unit_test(time_moves_both_ways_and_pauses_at_events),
        cmocka_unit_test(what_if_changes_are_saved_and_replay),
        cmocka_unit_test(exports_are_written_and_never_replace_a_file_silently),
        cmocka_unit_test(the_chooser_opens_a_lesson_whose_tour_pauses),
        cmocka_unit_test(the_mouse_focuses_selects_and_scrolls),
        cmocka_unit_test(baselines_show_their_rules_and_can_be_the_twin),
        cmocka_unit_test(a_large_tree_scrolls_sideways),
        cmocka_unit_test(a_tasks_page_shows_a_counterexample_and_flips_its_bits),
        cmocka_unit_test(an_experiment_gives_a_verdict_and_leaves_the_run_alone),
        cmocka_unit_test(a_stalled_task_says_what_to_try),
        cmocka_unit_test(the_adders_network_has_carries_that_unfold),
        cmocka_unit_test(the_network_wires_a_number_and_a_task_to_their_users),
        cmocka_unit_test(a_typed_hint_is_followed_and_a_new_problem_is_saved),
        cmocka_unit_test(a_new_sheet_takes_pastes_and_follows_its_file),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
