/* LARS, PRESS and back-propagation, each against an independent answer. */
#include "support/check.h"
#include "tables/aselm/perceptron.h"
#include "tables/regression/least_squares.h"

enum { ROWS = 20, COLUMNS = 8 };

static Matrix small_case(double target[ROWS], int extra_columns)
{
    const Matrix matrix = matrix_new(ROWS, COLUMNS + extra_columns);
    for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < COLUMNS; j++)
            matrix_column(matrix, j)[i] =
                (i * i * (j + 2) + i * (3 * j + 1) + j * j * j) % 17 + 0.3 * (i * 7 % 5);
        target[i] = (i * i * i + 3 * i) % 11 + 0.4 * matrix_column(matrix, 5)[i] -
                    0.3 * matrix_column(matrix, 2)[i];
    }
    return matrix;
}

/* From lars_path(method="lar") of scikit-learn 1.2, whose alphas are these levels over 20. */
TEST(lars_agrees_with_scikit_learn_and_skips_copies_and_constants)
{
    static const int order[COLUMNS] = {5, 2, 7, 0, 3, 4, 6, 1};
    static const double levels[COLUMNS] = {11.34337344, 6.90926988, 5.97623136, 3.41809636,
                                           2.70429391,  2.55745518, 1.45400166, 0.82724005};
    double target[ROWS];
    const Matrix matrix = small_case(target, 2);
    for (int i = 0; i < ROWS; i++) {
        matrix_column(matrix, COLUMNS)[i] = 7 - 3 * matrix_column(matrix, 2)[i];
        matrix_column(matrix, COLUMNS + 1)[i] = 0.1;
    }
    for (int j = 0; j < matrix.columns; j++)
        standardise(matrix_column(matrix, j), ROWS);
    Lars *lars = lars_new(matrix, target);
    for (int i = 0; i < COLUMNS; i++) {
        assert_true(lars_next(lars));
        assert_int_equal(lars->order[i], order[i]);
        assert_near(fabs(lars->correlations[order[i]]), levels[i], 1e-7);
    }
    assert_false(lars_next(lars));
    lars_free(lars);
    free(matrix.values);
}

static double error_left_out(Matrix matrix, const double *target, int columns, int left_out)
{
    const Matrix rest = matrix_new(ROWS - 1, columns + 1);
    double rest_target[ROWS - 1];
    double weights[COLUMNS + 1];
    for (int i = 0; i < rest.rows; i++) {
        rest_target[i] = target[i + (i >= left_out)];
        for (int j = 0; j <= columns; j++)
            matrix_column(rest, j)[i] =
                j < columns ? matrix_column(matrix, j)[i + (i >= left_out)] : 1;
    }
    assert_true(least_squares_shortest(weights, rest.values, rest.rows, rest.columns, rest_target));
    free(rest.values);
    double error = weights[columns] - target[left_out];
    for (int j = 0; j < columns; j++)
        error += weights[j] * matrix_column(matrix, j)[left_out];
    return error;
}

TEST(press_equals_leaving_each_row_out)
{
    double target[ROWS];
    double press[COLUMNS + 1];
    const Matrix matrix = small_case(target, 0);
    const Matrix ranked = matrix_new(ROWS, COLUMNS);
    for (int j = 0; j < COLUMNS; j++)
        standardise(matrix_column(matrix, j), ROWS);
    Lars *lars = lars_new(matrix, target);
    for (int j = 0; j < COLUMNS; j++) {
        assert_true(lars_next(lars));
        memcpy(matrix_column(ranked, j), matrix_column(matrix, lars->order[j]),
               ROWS * sizeof(double));
    }
    lars_press(lars, target, press);
    lars_free(lars);
    for (int columns = 0; columns <= COLUMNS; columns++) {
        double sum = 0;
        for (int row = 0; row < ROWS; row++)
            sum += pow(error_left_out(ranked, target, columns, row), 2);
        assert_near(press[columns], sum / ROWS, 1e-9);
    }
    free(ranked.values);
    free(matrix.values);
}

static void check_gradient(Perceptron network, const double *row)
{
    const double step = 1e-6;
    double expected[64] = {0};
    require(network.size <= COUNT_OF(expected), "too large");
    for (int i = 0; i < network.size; i++) {
        const double weight = network.weights[i];
        network.weights[i] = weight + step;
        const double above = perceptron_loss(&network, row);
        network.weights[i] = weight - step;
        expected[i] =
            weight - network.links[i] * (above - perceptron_loss(&network, row)) / (2 * step);
        network.weights[i] = weight;
    }
    perceptron_learn(&network, row, 1);
    for (int i = 0; i < network.size; i++)
        assert_near(network.weights[i], expected[i], 1e-7);
    perceptron_free(&network);
}

TEST(gradients_equal_finite_differences)
{
    static const double row[] = {0.2, 0.9, 0.6, 1, 0, 1};
    static const double partly_labelled[] = {0.7, 0.1, 0.4, 0, NAN, 1};
    static Design design = {.features = 3,
                            .inputs = 5,
                            .ranking.kept = 2,
                            .neurons = {{{0x0B}}, {{0x04}}},
                            .selected = {{0x0F}}};
    check_gradient(perceptron_full(3, 4, 3, (Random){1}), row);
    check_gradient(perceptron_full(3, 4, 3, (Random){2}), partly_labelled);
    Perceptron designed = perceptron_designed(&design, (Random){3});
    /* 3 links in and 2 biases; 2 links and a bias for main; 1 and 1 for the selected task. */
    assert_int_equal(perceptron_weight_count(&designed), 10);
    check_gradient(designed, row);
    design.kind = NEURON_GAUSSIAN;
    design.gaussians =
        (Gaussians){{0.5, 0.4, 0.3}, {2, 3, 1.5}, {{0, 0.5}, {1, 1.1}}, {{0.3, 1}, {0, 0, -0.2}}};
    check_gradient(perceptron_designed(&design, (Random){4}), row);
}

TEST(masks_come_in_the_order_of_their_numbers)
{
    Mask masks[64];
    Text numbers = {0};
    const int count = masks_list(masks, &(Mask){{0x0F}}, 4, 2);
    assert_near(masks_total(4, 2), count, 0);
    for (int i = 0; i < count; i++) {
        mask_print_number(&numbers, &masks[i], 4);
        text_add(&numbers, " ");
    }
    mask_print_number(&numbers, &(Mask){{1}}, 101);
    assert_string_equal(text_string(&numbers),
                        "1 2 3 4 5 6 8 9 10 12 1267650600228229401496703205376");
    text_free(&numbers);
}

TEST(a_gaussian_falls_with_the_standardised_distance_on_its_own_inputs)
{
    static Gaussians gaussians;
    double values[] = {0, 0, 10, 10, 1, 3, 1, 3, 9, -7, 2, 5};
    double out[4] = {0};
    const Matrix inputs = {4, 3, values};
    gaussians_standardise(&gaussians, inputs);
    gaussian_activate(out, inputs, &(Mask){{0x03}}, (Gaussian){1, 0.5});
    assert_near(out[0], exp(-1), 1e-6);
    assert_near(out[1], 1, 0);
    assert_near(out[2], exp(-2), 1e-6);
    assert_near(out[3], exp(-1), 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lars_agrees_with_scikit_learn_and_skips_copies_and_constants),
        cmocka_unit_test(press_equals_leaving_each_row_out),
        cmocka_unit_test(gradients_equal_finite_differences),
        cmocka_unit_test(masks_come_in_the_order_of_their_numbers),
        cmocka_unit_test(a_gaussian_falls_with_the_standardised_distance_on_its_own_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
