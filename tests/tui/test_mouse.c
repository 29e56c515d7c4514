/* Mouse reports as they really arrive: several in one read, and from buttons that we do not use. */
#include <signal.h>
#include <sys/wait.h>

#include "support/tty.h"

#define CLICK_ON_ROW(row) "\033[<0;5;" #row "M\033[<0;5;" #row "m"

static Tty open_chooser(void)
{
    Tty tty = tty_start(80, 24, "", "--paused");
    tty_expect(&tty, "Choose a scenario");
    return tty;
}

TEST(enter_that_arrives_with_a_click_is_still_enter)
{
    Tty tty = open_chooser();
    tty_do(&tty, CLICK_ON_ROW(5) "\r", "Tour 1/7");
    tty_quit(&tty);
}

TEST(clicks_that_arrive_together_all_count_in_order)
{
    Tty tty = open_chooser();
    tty_do(&tty, CLICK_ON_ROW(7) CLICK_ON_ROW(5) CLICK_ON_ROW(5), "Tour 1/7");
    tty_quit(&tty);
}

TEST(no_button_leaves_it_waiting_for_more_input)
{
    /* Middle, right, right with Ctrl, the wheel both ways and sideways, and a side button. */
    static const int buttons[] = {1, 2, 18, 64, 65, 66, 67, 129};
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        Tty tty = open_chooser();
        tty_mouse(&tty, buttons[i], 50, 10);
        tty_drain(&tty);
        kill(tty.pid, SIGTERM);
        const int status = tty_wait(&tty);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
        tty_free(&tty);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enter_that_arrives_with_a_click_is_still_enter),
        cmocka_unit_test(clicks_that_arrive_together_all_count_in_order),
        cmocka_unit_test(no_button_leaves_it_waiting_for_more_input),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
