/* On data, the screen shows what is scored, and credits what does the work. */
#include <stdio.h>

#include "report/experiment/results.h"
#include "support/tty.h"

static void write_coin(Text *out, int row, Random *random)
{
    (void)row;
    for (int i = 0; i < 4; i++)
        text_printf(out, "%.3f,", (double)random_unit(random));
    text_add(out, random_coin(random) ? "on" : "off");
}

static void expect_share(Tty *tty, const char *lead, const json_t *held_out, const char *key)
{
    Text text = {0};
    text_printf(&text, "%s %.1f%%", lead, 100 * json_number_at(held_out, key));
    tty_expect(tty, text_string(&text));
    text_free(&text);
}

TEST(the_figures_are_those_of_run_and_rows_learned_by_heart_are_not_solved)
{
    fixture_table("coins.csv", "a,b,c,d,y\n", 80, 1, write_coin);
    json_t *results = program_json("run coins.csv --target y --holdout 0.6 --trials 8000");
    const json_t *held_out = json_object_get(json_item(results_runs(results), 0), "held_out");
    assert_true(json_number_at(results_task(results, 0, 0), "balanced_accuracy") > 0.99);
    Tty tty = tty_start(100, 30, "", "coins.csv --target y --holdout 0.6 --trials 8000 --pace 0");
    tty_expect(&tty, "finished");
    expect_share(&tty, "bred rules", held_out, "rules_alone");
    expect_share(&tty, "without rules", held_out, "without_rules");
    expect_share(&tty, "with them:", held_out, "accuracy");
    tty_expect(&tty, "off   ");
    assert_lacks(tty_screen(&tty), "solved");
    assert_lacks(tty_screen(&tty), "off ✓");
    tty_quit(&tty);
    json_decref(results);
}

TEST(sites_show_their_effects_and_whom_they_draw_on)
{
    fixture_write("clinics.yaml", "{trials: 500, data: {shipped: clinics, target: outcome, "
                                  "tasks_by: clinic, holdout: 0.85}}");
    Tty tty = tty_start(100, 30, "", "clinics.yaml --pace 0");
    tty_expect(&tty, "4 Sites");
    tty_expect(&tty, "city draws most on ");
    tty_expect(&tty, "the odds of well");
    tty_expect(&tty, "the sites answer without rules");
    const char *line = strstr(tty_screen(&tty), "city draws most on ");
    char sources[200];
    snprintf(sources, sizeof sources, "%.*s", (int)strcspn(line, "\n;"), line);
    assert_contains(sources, "glen");
    assert_lacks(sources, "moor");
    tty_quit(&tty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_are_those_of_run_and_rows_learned_by_heart_are_not_solved),
        cmocka_unit_test(sites_show_their_effects_and_whom_they_draw_on),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
