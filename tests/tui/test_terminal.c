/* The ways in which terminals differ, and the ways out of the program. */
#include <signal.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "support/tty.h"

static const char leave_screen[] = "\033[?1049l";
static const char mouse_on[] = "1000h";

static Tty open_in(const char *environment, const char *arguments)
{
    Tty tty = tty_start(80, 24, environment, arguments);
    tty_expect(&tty, "q quit");
    return tty;
}

static void assert_restored(Tty *tty)
{
    struct termios modes;
    const char *tail = text_string(&tty->output);
    for (const char *on; (on = strstr(tail, mouse_on)) != NULL;)
        tail = on + 1;
    assert_contains(tail, leave_screen);
    assert_contains(tail, "1000l");
    assert_contains(tail, "\033[?25h");
    assert_int_equal(tcgetattr(tty->master, &modes), 0);
    assert_true((modes.c_lflag & ICANON) && (modes.c_lflag & ECHO));
}

TEST(every_way_out_restores_the_terminal)
{
    static const int signals[] = {0, SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGABRT};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        Tty tty = open_in("ASAN_OPTIONS=handle_segv=0 TSAN_OPTIONS=handle_segv=0",
                          "hierarchical --paused");
        assert_contains(text_string(&tty.output), mouse_on);
        /* A feigned crash in mid-frame may land inside TSan's own locks, and hang there. */
        if (signals[i] == SIGSEGV || signals[i] == SIGABRT)
            tty_await_frame(&tty);
        if (signals[i])
            kill(tty.pid, signals[i]);
        else
            tty_send(&tty, "q");
        const int status = tty_wait(&tty);
        assert_int_equal(WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status), signals[i]);
        assert_restored(&tty);
        tty_free(&tty);
    }
}

TEST(it_exits_when_the_terminal_goes_away_without_a_signal)
{
    Tty tty = tty_start_detached("hierarchical");
    tty_expect(&tty, "running");
    close(tty.master);
    tty.master = -1;
    assert_int_equal(tty_wait(&tty), 0);
    tty_free(&tty);
}

TEST(it_repaints_after_ctrl_z_and_on_ctrl_l)
{
    Tty tty = open_in("", "hierarchical --paused");
    for (const char *key = "\032\014"; *key; key++) {
        vterm_screen_reset(vterm_obtain_screen(tty.vterm), 1);
        tty_do(&tty, (char[]){*key, 0}, "q quit");
        kill(tty.pid, SIGCONT);
        tty_expect(&tty, "1 Accuracy");
    }
    assert_contains(text_string(&tty.output), leave_screen);
    tty_do(&tty, ".", "trial 250 ");
    tty_quit(&tty);
}

TEST(any_size_works_while_data_streams)
{
    static const struct {
        int width, height;
        const char *text;
    } sizes[] = {
        {20, 5, "Too small"},   {250, 70, "4 Transfers"},     {1, 1, ""},
        {40, 10, "1 Accuracy"}, {60, 20, "3 Observed Lists"}, {80, 24, "2 In common"},
    };
    Tty tty = open_in("", "parity-ladder --pace 0 --trials 1e8");
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        tty_resize(&tty, sizes[i].width, sizes[i].height);
        tty_send(&tty, "j");
        tty_drain(&tty);
        tty_expect(&tty, sizes[i].text);
    }
    tty_quit(&tty);
}

TEST(glyphs_and_colours_suit_the_terminal)
{
    static const struct {
        const char *environment, *shown, *never;
    } cases[] = {
        {"LANG=C", "+-", "\xE2"},         {"LANG=C LC_CTYPE=C.UTF-8", "╭─", "\033]4;"},
        {"TERM=linux", "┌─", "\xE2\xA0"}, {"TERM=xterm", "█", "38;5;"},
        {"TERM=vt100", "█", "38;5;"},     {"NO_COLOR=1", "▓", "38;5;"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tty tty = open_in(cases[i].environment, "hierarchical --pace 0 --trials 3000 --no-mouse");
        tty_expect(&tty, "finished");
        tty_expect(&tty, cases[i].shown);
        tty_do(&tty, "c", "RelSS from");
        assert_lacks(text_string(&tty.output), cases[i].never);
        assert_lacks(text_string(&tty.output), mouse_on);
        tty_quit(&tty);
    }
}

TEST(an_unfit_terminal_gets_one_line_that_points_to_run)
{
    static const char *const cases[][2] = {{"TERM=dumb", "cannot move its cursor"},
                                           {"TERM=nonesuch", "TERM=nonesuch is unknown"},
                                           {"TERM=", "TERM is not set"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tty tty = tty_start(200, 24, cases[i][0], "hierarchical");
        const int status = tty_wait(&tty);
        assert_int_equal(WEXITSTATUS(status), 1);
        assert_contains(text_string(&tty.output), cases[i][1]);
        assert_contains(text_string(&tty.output), "mxof run");
        assert_lacks(text_string(&tty.output), "\033");
        tty_free(&tty);
    }
    assert_contains(program_run("hierarchical").err,
                    "standard output is not a terminal; 'mxof run");
}

TEST(names_are_shown_as_text_and_keep_their_columns)
{
    fixture_write("names.yaml", "title: \"\\e]0;owned\\a\"\ntasks: [{name: \"\\e[2J\", formula: "
                                "D0}, {name: 日本語, formula: D1}]");
    fixture_write("mine.yaml", "accent: '#ff0000'");
    Tty tty = open_in("", "names.yaml --paused --theme mine.yaml");
    tty_expect(&tty, "\\x1b]0;owned\\x07");
    tty_expect(&tty, "▸\\x1b[2J ");
    tty_expect(&tty, " 日本語 ");
    assert_lacks(text_string(&tty.output), "\033]0;");
    assert_contains(text_string(&tty.output), "38;5;196m");
    tty_do(&tty, "\033[1;9q.", "trial 250 ");
    tty_quit(&tty);
}

TEST(the_keypad_and_other_terminals_home_and_end_work)
{
    Tty tty = open_in("", "hierarchical --paused --pace 100");
    tty_do(&tty, "\033Ok", "200/s");
    tty_do(&tty, "\033Om\033Om", " 50/s");
    tty_do(&tty, ".", "trial 250 ");
    tty_do(&tty, "\033[1~", "trial 0 ");
    tty_do(&tty, "\033[4~", "trial 250 ");
    tty_do(&tty, "\033Or\033OM", "Why related?");
    tty_quit(&tty);
}

TEST(combining_marks_stay_with_their_letters)
{
    fixture_write(
        "marks.yaml",
        "title: \"\u0E17\u0E35\u0E48 \u304B\u3099 \u1112\u1161\u11AB\"\ntasks: [{formula: D0}]");
    Tty tty = open_in("", "marks.yaml --paused");
    assert_contains(text_string(&tty.output), "\u0E17\u0E35\u0E48 \u304B\u3099 \u1112\u1161\u11AB");
    tty_quit(&tty);
}

/* The inner shell stands for make, which stops first, so that the terminal is taken back early. */
TEST(ctrl_z_and_fg_work_under_make)
{
    fixture_write("job.sh",
                  "set -m\nsh -c '\"$@\"; exit' sh \"$@\"\n"
                  "while read -r line && [ \"$line\" != go ]; do echo \"heard $line\"; done\nfg\n");
    Tty tty = open_in("sh job.sh", "hierarchical --paused");
    const pid_t job = tcgetpgrp(tty.master);
    require(job > 1 && job != tty.pid, "the shell has no job control");
    kill(job, SIGSTOP);
    while (tcgetpgrp(tty.master) == job)
        tty_pump(&tty, 10);
    kill(-job, SIGTSTP);
    while (!strstr(text_string(&tty.output), "\033[?1l") && tty_pump(&tty, 20000))
        continue;
    assert_contains(text_string(&tty.output), leave_screen);
    while (tty_pump(&tty, 200))
        continue;
    tty_do(&tty, "you\n", "heard you");
    vterm_screen_reset(vterm_obtain_screen(tty.vterm), 1);
    tty_do(&tty, "go\n", "q quit");
    tty_do(&tty, ".", "trial 250 ");
    tty_quit(&tty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_out_restores_the_terminal),
        cmocka_unit_test(it_exits_when_the_terminal_goes_away_without_a_signal),
        cmocka_unit_test(it_repaints_after_ctrl_z_and_on_ctrl_l),
        cmocka_unit_test(any_size_works_while_data_streams),
        cmocka_unit_test(glyphs_and_colours_suit_the_terminal),
        cmocka_unit_test(an_unfit_terminal_gets_one_line_that_points_to_run),
        cmocka_unit_test(names_are_shown_as_text_and_keep_their_columns),
        cmocka_unit_test(the_keypad_and_other_terminals_home_and_end_work),
        cmocka_unit_test(combining_marks_stay_with_their_letters),
        cmocka_unit_test(ctrl_z_and_fg_work_under_make),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
