/* Ten thousand random keys, clicks and resizes. The sanitizers are the judges of most of it. */
#include <signal.h>
#include <sys/wait.h>

#include "support/tty.h"

/* The menu leads away from the scenario in hand, so its key is the last, and may be left out. */
static void act_at_random(Tty *tty, Random *random, bool with_menu)
{
    static const char letters[] =
        " ..+-rR\t\t12345shjkljjl\r\r\r\r\r\177\177\177zzffgG[[]]{}pcbonvwwaxeTtudi?\014\025m";
    /* A slash is typed only where it is erased again, so no export leaves the scratch folder. */
    static const char *const others[] = {UP,
                                         DOWN,
                                         LEFT,
                                         RIGHT,
                                         HOME,
                                         END,
                                         "\033[5~",
                                         "\033[6~",
                                         "\033[Z",
                                         "\033[3~",
                                         "\025i/D1\025\r",
                                         "\025D0^D7\r",
                                         "\0250.1\r",
                                         "é日",
                                         "\033"};
    const int kind = random_below(random, 100);
    if (kind < 2) {
        const bool small = random_coin(random);
        tty_resize(tty, 1 + random_below(random, small ? 60 : 200),
                   1 + random_below(random, small ? 16 : 60));
    } else if (kind < 20) {
        tty_mouse(tty,
                  kind < 14    ? 0
                  : kind == 14 ? 2
                               : 64 + kind % 2,
                  random_below(random, tty->width), random_below(random, tty->height));
    } else if (kind < 40) {
        tty_send(tty, others[random_below(random, COUNT_OF(others))]);
    } else {
        tty_send(tty,
                 (char[]){letters[random_below(random, COUNT_OF(letters) - 2 + with_menu)], 0});
    }
}

static void press_at_random(Tty *tty, Random *random, int count, bool with_menu)
{
    for (int i = 0; i < count; i++) {
        act_at_random(tty, random, with_menu);
        if (i % 10 == 0)
            tty_drain(tty);
        text_clear(&tty->output);
    }
}

TEST(ten_thousand_random_inputs_leave_it_answering)
{
    fixture_write("small.yaml",
                  "trials: 3000\npace: 5000\ntransfer: probing\nparameters: {population: 80}\n"
                  "tasks: [{problem: even-parity, bits: 4}, {name: 日本, problem: carry, bits: 6}, "
                  "{formula: D0 ^ D1, starts_at: 600}, {formula: D2, learner: xcscfc}]\n"
                  "tour: [{say: 'At {trial}', highlight: lists}, {when: adopted, say: "
                  "'{best-cf:parity4}', pause: true}]");
    Random random = {2026};
    Tty tty = tty_start(100, 30, "", "small.yaml");
    tty_expect(&tty, "q quit");
    press_at_random(&tty, &random, 10000, false);
    tty_resize(&tty, 100, 30);
    tty_do(&tty, "i\033i\033i1?", "This view");
    tty_quit(&tty);
}

/* It may end up anywhere, so it is ended by a signal, which must still be its first trouble. */
TEST(random_inputs_through_the_menu_leave_it_alive)
{
    Tty tty = tty_start(100, 30, "", "life");
    tty_expect(&tty, "q quit");
    tty_do(&tty, "m", "Enter watch");
    press_at_random(&tty, &(Random){7}, 800, true);
    tty_drain(&tty);
    kill(tty.pid, SIGTERM);
    const int status = tty_wait(&tty);
    require(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM), "wait status %d",
            status);
    tty_free(&tty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_random_inputs_leave_it_answering),
        cmocka_unit_test(random_inputs_through_the_menu_leave_it_alive),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
