/* The main views against stored screens. `make screens` renews those; read the diff afterwards. */
#include <stdio.h>

#include "support/tty.h"

typedef struct {
    const char *name;
    const char *keys;   /* from the overview */
    const char *awaits; /* text that shows only once the view is complete */
} Shot;

static const Shot boolean_shots[] = {
    {"overview", "", "4 Transfers"},
    {"task", "\r", "proved exact"},
    {"answers", "5", "proved exact"},
    {"pair", "2\r", "Why related?"},
    {"fragment", "3\r", "Code fragment"},
    {"transfer", "4\r", "Why transferred?"},
    {"charts", "c", "Charts"},
    {"rules", "b", "It expects"},
    {"network", "n", "Knowledge network"},

    {"sheet", "w", "add a task"},
    {"help", "?", "This view"},
    {0},
};

static const Shot data_shots[] = {{"data", "", "4 Transfers"},
                                  {"data-task", "\r", "training examples"},
                                  {"confusion", "x", "held-out rows"},
                                  {0}};

static void compare(Tty *tty, const Shot *shot)
{
    char name[100];
    snprintf(name, sizeof name, "tests/tui/screens/%s-%dx%d.txt", shot->name, tty->width,
             tty->height);
    tty_do(tty, shot->keys, shot->awaits);
    if (getenv("MXOF_RENEW")) {
        while (tty_pump(tty, 400))
            continue;
        fixture_write(fixture_path(name), tty_screen(tty));
    }
    const char *stored = fixture_read(fixture_path(name));
    while (strcmp(tty_screen(tty), stored) != 0 && tty_pump(tty, 5000))
        continue;
    require(strcmp(tty_screen(tty), stored) == 0, "%s is now:\n%s", name, tty_screen(tty));
    tty_do(tty, BACK "1", "4 Transfers");
}

static void compare_all(const char *arguments, const Shot *shots)
{
    for (int large = 0; large < 2; large++) {
        Tty tty = tty_start(large ? 120 : 80, large ? 40 : 24, "NO_COLOR=1", arguments);
        tty_expect(&tty, "finished");
        if (shots == boolean_shots)
            tty_expect(&tty, "/8 seeds");
        for (const Shot *shot = shots; shot->name; shot++)
            compare(&tty, shot);
        tty_quit(&tty);
    }
}

TEST(the_views_of_boolean_tasks_look_as_stored)
{
    compare_all("hierarchical --trials 7000 --pace 0", boolean_shots);
}

TEST(the_views_of_data_look_as_stored)
{
    compare_all("iris --trials 2000 --pace 0 --set population=200", data_shots);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_views_of_boolean_tasks_look_as_stored),
        cmocka_unit_test(the_views_of_data_look_as_stored),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
