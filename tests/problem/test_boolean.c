#include "support/fixture.h"

#include <stdio.h>

/* The definitions, one instance at a time. */
static bool naive_label(ProblemKind kind, const bool *bits, int count)
{
    bool blocks[MAX_BITS] = {false};
    if (problem_is_hierarchical(kind)) {
        for (size_t i = 0; i < (size_t)count / 3; i++)
            blocks[i] = (bits[3 * i] + bits[3 * i + 1] + bits[3 * i + 2]) % 2 == 0;
        return naive_label(problem_top_level(kind), blocks, count / 3);
    }
    int ones = 0;
    int address = 0;
    int carried = 0;
    const int k = multiplexer_address_bits(count);
    for (int i = 0; i < count; i++)
        ones += bits[i];
    for (int i = 0; i < k; i++)
        address = 2 * address + bits[i];
    for (int i = count / 2 - 1; i >= 0; i--)
        carried = (bits[i] + bits[count / 2 + i] + carried) / 2;
    int sum = 0;
    for (int i = 0; kind == PROBLEM_ADDER && i < count; i += 2)
        sum = bits[i] + bits[i + 1] + sum / 2;
    return kind == PROBLEM_ADDER         ? sum % 2
           : kind == PROBLEM_MULTIPLEXER ? bits[k + address]
           : kind == PROBLEM_PARITY      ? ones % 2 == 0
           : kind == PROBLEM_MAJORITY    ? 2 * ones > count
                                         : carried;
}

static void check_size(ProblemKind kind, int count)
{
    char yaml[100];
    snprintf(yaml, sizeof yaml, "tasks: [{problem: %s, bits: %d}]", problem_names[kind], count);
    Scenario *scenario = fixture_scenario(yaml);
    Problem problem;
    MxofError error;
    assert_true(scenario_problem(&problem, scenario, 0, 7, &error));
    const Batch batch = problem_draw(&problem, 0, 0);
    for (int i = 0; i < BATCH_SIZE; i++) {
        bool bits[MAX_BITS] = {false};
        for (int a = 0; a < count; a++)
            bits[a] = bits_get(batch.inputs[a].words, i);
        require(bits_get(batch.truth.words, i) == naive_label(kind, bits, count), "%s", yaml);
    }
    problem_free(&problem);
    scenario_free(scenario);
}

TEST(every_problem_matches_its_definition_at_every_size)
{
    int sizes = 0;
    for (ProblemKind kind = 0; problem_names[kind]; kind++) {
        for (int bits = 1; bits <= MAX_BITS; bits++) {
            MxofError error;
            if (!problem_check_bits(kind, bits, &error) ||
                (bits > 70 && bits % 85 > 3 && problem_top_level(kind) != PROBLEM_MULTIPLEXER))
                continue;
            check_size(kind, bits);
            sizes++;
        }
    }
    assert_true(sizes > 300);
}

TEST(noise_flips_its_share_of_labels_and_leaves_the_instances)
{
    Scenario *scenario = fixture_scenario("tasks: [{formula: 'D0 & (D0 | D1)'}]");
    Problem problem;
    MxofError error;
    int flipped = 0;
    assert_true(scenario_problem(&problem, scenario, 0, 1, &error));
    for (int trial = 0; trial < 100 * BATCH_SIZE; trial += BATCH_SIZE) {
        const BatchBits clean = problem_draw(&problem, trial, 0).taught;
        const Batch noisy = problem_draw(&problem, trial, 0.1F);
        assert_memory_equal(&clean, &noisy.truth, sizeof clean);
        assert_memory_equal(&clean, &noisy.inputs[0], sizeof clean);
        flipped += batch_count(batch_xor(noisy.truth, noisy.taught));
    }
    assert_near(flipped / (100.0 * BATCH_SIZE), 0.1, 0.01);
    problem_free(&problem);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_problem_matches_its_definition_at_every_size),
        cmocka_unit_test(noise_flips_its_share_of_labels_and_leaves_the_instances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
