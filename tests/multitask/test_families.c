/* A few seeds of bench/families.c, with bounds that leave room for luck but not for a lost skill.
 */
#include "support/family.h"

static const Seeds three = {501, 3};
static const Seeds one = {501, 1};

TEST(related_tasks_are_solved_in_few_trials)
{
    static const struct {
        const char *family;
        int most;
    } cases[] = {{"stairwell:timer", 4000},   {"parity-blocks-18", 8000},
                 {"parity-blocks-33", 18000}, {"majority-blocks-33", 18000},
                 {"comparators", 8000},       {"logic-unit", 16000}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const double trials = family_solve(cases[i].family, three, false).trials;
        require(trials <= cases[i].most, "%s takes %g trials", cases[i].family, trials);
    }
}

TEST(strangers_take_no_more_trials_than_alone)
{
    const Solving alone = family_solve("strangers", three, true);
    assert_int_equal(alone.solved, alone.tasks);
    assert_true(family_solve("strangers", three, false).trials <= 1.2 * alone.trials);
}

TEST(planted_parts_are_found_through_noise)
{
    assert_true(family_answer("planted@0.05", one).exact >= 8);
}

TEST(nothing_is_exact_where_the_labels_are_random)
{
    const Answering answering = family_answer("strangers@0.5", one);
    assert_int_equal(answering.answers, 3);
    assert_int_equal(answering.exact, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(related_tasks_are_solved_in_few_trials),
        cmocka_unit_test(strangers_take_no_more_trials_than_alone),
        cmocka_unit_test(planted_parts_are_found_through_noise),
        cmocka_unit_test(nothing_is_exact_where_the_labels_are_random),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
