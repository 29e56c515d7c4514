/* The expected values are SciPy 1.10's. */
#include "report/experiment/significance.h"
#include "support/check.h"

TEST(wilcoxon_is_exact_on_darwins_plants)
{
    static const double differences[] = {6,  8,   14, 16, 23, 24,  28, 29,
                                         41, -48, 49, 56, 60, -67, 75};
    const SignedRanks test = wilcoxon_test(differences, COUNT_OF(differences));
    assert_near(test.below, 24, 0);
    assert_near(test.above, 96, 0);
    assert_near(test.p, 0.041259765625, 1e-12);
}

/* Against permutation_test over all 4,096 signs of the mid-ranks. */
TEST(wilcoxon_is_exact_with_ties_and_zeros)
{
    static const double differences[] = {1, 1, -1, 2, 2, 3, 0, 3, -3, 4, 5, 0, 5, 6};
    const SignedRanks test = wilcoxon_test(differences, COUNT_OF(differences));
    assert_int_equal(test.pairs, 12);
    assert_near(test.below, 9, 0);
    assert_near(test.p, 0.017578125, 1e-12);
    assert_near(wilcoxon_test((double[]){0, 0}, 2).p, 1, 0);
}

TEST(wilcoxon_is_normal_for_many_pairs)
{
    double differences[300];
    for (int i = 0; i < COUNT_OF(differences); i++)
        differences[i] = i * 37 % 23 - 10;
    const SignedRanks test = wilcoxon_test(differences, COUNT_OF(differences));
    assert_near(test.below, 17219.5, 0);
    assert_near(test.p, 0.014283222211112957, 1e-12);
}

/* The lower rank is binom.ppf(0.025, n, 0.5). */
TEST(the_median_interval_takes_the_binomial_ranks)
{
    static const int cases[][2] = {{6, 1}, {9, 2}, {30, 10}, {1000, 469}};
    double ranks[1000];
    for (int i = 0; i < COUNT_OF(ranks); i++)
        ranks[i] = i + 1;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_near(median_interval(ranks, cases[i][0]).low, cases[i][1], 0);
        assert_near(median_interval(ranks, cases[i][0]).high, cases[i][0] + 1 - cases[i][1], 0);
    }
    assert_true(isnan(median_interval(ranks, 5).low));
}

TEST(holm_matches_values_worked_on_paper)
{
    double p[] = {0.04, 0.01, 0.03, 0.6, 0.01};
    static const double expected[] = {0.09, 0.05, 0.09, 0.6, 0.05};
    holm_adjust(p, COUNT_OF(p));
    for (int i = 0; i < COUNT_OF(p); i++)
        assert_near(p[i], expected[i], 1e-12);
}

TEST(the_interval_of_a_mean_has_students_width)
{
    static const double values[] = {1, 2, 3, 4, 5, 6};
    assert_near(mean_interval(values, 6).high, 3.5 + 2.5706 * sqrt(3.5 / 6), 0.003);
    assert_true(isnan(mean_interval(values, 5).low));
}

TEST(students_p_matches_the_tables)
{
    static const double cases[][3] = {
        {12.7062, 1, 0.05}, {4.30265, 2, 0.05}, {-4.03214, 5, 0.01}, {1.69726, 30, 0.1}, {0, 7, 1}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_near(student_p(cases[i][0], (int)cases[i][1]), cases[i][2], 1e-5);
    assert_near(student_p(INFINITY, 9), 0, 1e-12);
}

TEST(rounding_neither_breaks_a_tie_nor_makes_a_difference)
{
    const double rounded[] = {0.3 - 0.2, 0.1 - 0.2, 0.8 - 0.7, 0.1 + 0.2 - 0.3, 0.5};
    const SignedRanks test = wilcoxon_test(rounded, COUNT_OF(rounded));
    assert_int_equal(test.pairs, 4);
    assert_near(test.below, 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilcoxon_is_exact_on_darwins_plants),
        cmocka_unit_test(wilcoxon_is_exact_with_ties_and_zeros),
        cmocka_unit_test(wilcoxon_is_normal_for_many_pairs),
        cmocka_unit_test(the_median_interval_takes_the_binomial_ranks),
        cmocka_unit_test(holm_matches_values_worked_on_paper),
        cmocka_unit_test(the_interval_of_a_mean_has_students_width),
        cmocka_unit_test(students_p_matches_the_tables),
        cmocka_unit_test(rounding_neither_breaks_a_tie_nor_makes_a_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
