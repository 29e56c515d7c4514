/* The one search: its normal form, what it believes, its arithmetic, and the shared parts. */
#include "discover/discover.h"
#include "discover/library.h"
#include "discover/term.h"
#include "learner/fragment/formula.h"
#include "support/program.h"

enum { INPUTS = 12 };

static bool value_of(const FragmentStore *store, Literal formula, uint64_t instance)
{
    return literal_is_constant(formula) ? formula == ALWAYS_1
                                        : literal_holds(store, formula, &instance);
}

TEST(constants_and_signs_fold_away_without_changing_the_function)
{
    static const int arities[][2] = {{OP_AND, 4}, {OP_XOR, 4}, {OP_MUX, 3},
                                     {OP_MUX, 6}, {OP_MAJ, 3}, {OP_MAJ, 5}};
    Random random = {3};
    FragmentStore store;
    assert_true(store_init(&store, 4));
    for (int round = 0; round < 3000; round++) {
        const Operator op = (Operator)arities[round % COUNT_OF(arities)][0];
        const int count = arities[round % COUNT_OF(arities)][1];
        int constants = 0;
        Literal given[6];
        Literal operands[6];
        for (int i = 0; i < count; i++) {
            const int drawn = random_below(&random, 10);
            constants += drawn >= 8;
            operands[i] = given[i] = drawn < 8 ? (Literal)drawn : literal_of_constant(drawn % 2);
        }
        const Literal built = formula_of(&store, op, operands, count);
        assert_true(built != NO_LITERAL || (count == 5 && constants > 1));
        for (uint64_t instance = 0; instance < 16 && built != NO_LITERAL; instance++) {
            int ones = 0;
            bool bits[6] = {false};
            for (int i = 0; i < count; i++)
                ones += bits[i] = value_of(&store, given[i], instance);
            const bool chosen = count == 3 ? bits[1 + bits[0]] : bits[2 + 2 * bits[0] + bits[1]];
            assert_int_equal(value_of(&store, built, instance), op == OP_AND   ? ones == count
                                                                : op == OP_XOR ? ones % 2
                                                                : op == OP_MUX ? chosen
                                                                               : 2 * ones > count);
        }
    }
    store_free(&store);
}

typedef struct {
    BatchBits inputs[FIRST_BATCHES * INPUTS];
    Examples examples;
    Search search;
} Trial;

/* So many examples of a formula, with that share of their labels flipped. */
static Literal open_trial(Trial *trial, const char *formula, int count, float noise, uint64_t seed)
{
    Random random = {seed};
    FragmentStore store;
    assert_true(store_init(&store, INPUTS));
    const Literal truth = fixture_formula(&store, formula);
    *trial = (Trial){.examples = {INPUTS, (count + BATCH_SIZE - 1) / BATCH_SIZE, trial->inputs}};
    for (int i = 0; i < count; i++) {
        const uint64_t instance = random_bits(&random);
        for (int a = 0; a < INPUTS; a++)
            if (instance >> a & 1)
                bits_set(trial->inputs[i / BATCH_SIZE * INPUTS + a].words, i % BATCH_SIZE);
        const bool label = value_of(&store, truth, instance) != random_chance(&random, noise);
        bits_set(trial->examples.classes[label].batches[i / BATCH_SIZE].words, i % BATCH_SIZE);
    }
    assert_true(search_init(&trial->search, &trial->examples, NULL, random));
    const Literal own = search_import(&trial->search, &store, truth);
    store_free(&store);
    return own;
}

static bool finds(Trial *trial, Literal truth)
{
    Search *search = &trial->search;
    const Literal found = discover(search, (Quest){ALWAYS_0, .effort = 1e6});
    bool same = true;
    for (uint64_t instance = 0; instance < 1 << INPUTS; instance++)
        same &=
            value_of(&search->store, found, instance) == value_of(&search->store, truth, instance);
    search_free(search);
    return same;
}

TEST(noise_needs_no_branch_and_random_labels_give_a_constant)
{
    static Trial trial;
    int exact = 0;
    int fooled = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        exact += finds(&trial,
                       open_trial(&trial, "mux(D3, D0 ^ D7, maj(D1, D5, D9))", 2000, 0.15F, seed));
        open_trial(&trial, "D0", 2000, 0.5F, seed);
        fooled += !literal_is_constant(discover(&trial.search, (Quest){ALWAYS_0, .effort = 1e6}));
        search_free(&trial.search);
    }
    assert_in_range(exact, 18, 20);
    assert_in_range(fooled, 0, 1);
}

TEST(from_few_examples_a_formula_is_believed_only_if_a_lent_word_makes_it_short)
{
    static const char part[] = "D0 ^ D2 ^ D4 ^ D6 ^ (D8 & D10)";
    static Trial trial;
    int exact[2] = {0, 0};
    for (int turn = 0; turn < 40; turn++) {
        const Literal truth =
            open_trial(&trial, "(D0 ^ D2 ^ D4 ^ D6 ^ (D8 & D10)) & D1", 48, 0, (uint64_t)turn / 2);
        FragmentStore *store = &trial.search.store;
        const int lent = literal_fragment(fixture_formula(store, part));
        if (turn % 2)
            search_hear(&trial.search, (Candidate){store, lent, 0, CANDIDATE_HINT});
        exact[turn % 2] += finds(&trial, truth);
    }
    assert_int_equal(exact[0], 0);
    assert_in_range(exact[1], 17, 20);
}

TEST(a_test_is_written_as_a_person_would_write_it)
{
    static const struct {
        const char *term;
        bool equal;
        int constant;
        const char *written;
    } cases[] = {
        {"a - b", false, 3, "a > b + 2"},
        {"b - a", false, 1, "a >= b"}, /* the opposite, which is the same CF */
        {"a - b", false, -2, "a + 2 >= b"},
        {"b + a + b - 4", true, 6, "a + 2 * b == 10"},
        {"abs(b - a)", false, 2, "abs(a - b) >= 2"},
        {"max(b, max(a, c2))", true, 1, "max(a, c2, b) == 1"},
        {"c3 + a + c0", false, 4, "a + count(c0, c3) >= 4"},
        {"4 * a - 6 * b", false, 3, "2 * a > 3 * b + 1"},
        {"4 * a - 6 * b", false, -3, "2 * a + 1 >= 3 * b"},
        {"2 * a + 4 * b", true, 10, "a + 2 * b == 5"},
        {"2 * a + 4 * b", true, 9, "2 * a + 4 * b == 9"},
        {"(b + a) % 4", true, 0, "(a + b) % 4 == 0"},
    };
    Scenario *scenario = fixture_scenario("inputs: [{name: a, bits: 4}, {name: b, bits: 4}, {name: "
                                          "c, shape: 2x2}]\ntasks: [{name: t, formula: a > b}]");
    const FormulaNames *names = scenario->formula_names;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Text raw = {0};
        Text tidy = {0};
        MxofError error;
        term_write_test(&raw, names,
                        expression_parse(&arena, names, cases[i].term, &(int){0}, &error),
                        cases[i].equal, cases[i].constant);
        expression_print(&tidy, names,
                         expression_parse(&arena, names, text_string(&raw), &(int){0}, &error));
        assert_string_equal(text_string(&tidy), cases[i].written);
        text_free(&raw);
        text_free(&tidy);
        arena_free(&arena);
    }
    scenario_free(scenario);
}

TEST(everyday_rules_come_back_in_their_own_words)
{
    static const char *const lines[] = {"long = width + depth >= 23",
                                        "near = abs(width - depth) < 3", "weekly = day % 7 == 3",
                                        "busy = count(seat) >= 21"};
    fixture_write("rooms.yaml",
                  "trials: 5000\ninputs: [{name: width, range: [2, 20]}, {name: depth, "
                  "range: [2, 20]}, {name: day, range: [1, 365]}, {name: seat, shape: 6x7}]\n"
                  "tasks: [{name: long, formula: width + depth >= 23}, {name: near, formula: "
                  "abs(width - depth) < 3}, {name: weekly, formula: day % 7 == 3}, {name: "
                  "busy, formula: count(seat) >= 21}]");
    const char *out = program_run("rules rooms.yaml --transfer off").out;
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_contains(out, lines[i]);
    assert_lacks(program_run("rules rooms.yaml --trials 2500 --set phrases=false").out, ">=");
}

TEST(factors_divisors_and_products_are_found_whole)
{
    static const struct {
        const char *inputs, *formula;
    } cases[] = {
        {"{name: c, range: [0, 50]}, {name: f, range: [0, 90]}", "9 * c >= 5 * f"},
        {"{name: h, range: [1, 20]}, {name: w, range: [1, 80]}", "h * h >= 5 * w"},
        {"{name: d, range: [0, 90]}, {name: e, range: [0, 90]}", "d / 7 == e / 7"},
        {"{name: p, bits: 4}, {name: q, bits: 4}, {name: r, bits: 4}, {name: s, bits: 4}",
         "p * s > q * r"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_printf(&text, "trials: 6000\ninputs: [%s]\ntasks: [{name: rule, formula: %s}]",
                    cases[i].inputs, cases[i].formula);
        fixture_write("fitted.yaml", text_string(&text));
        text_clear(&text);
        text_printf(&text, "rule = %s\n", cases[i].formula);
        for (int seed = 1; seed <= 2; seed++)
            assert_contains(program_run("rules fitted.yaml --seed %d", seed).out,
                            text_string(&text));
        text_free(&text);
    }
}

TEST(tests_that_exclude_each_other_are_joined_by_or)
{
    fixture_write("fair.yaml",
                  "trials: 8000\ninputs: [{name: age, range: [0, 99]}, {name: day, values: [mon, "
                  "tue, wed, thu, fri, sat, sun]}]\ntasks: [{name: weekend, formula: day == sat | "
                  "day == sun}, {name: cheap, formula: (age < 12 | age >= 65) & !weekend, "
                  "starts_at: 4000}]");
    for (int seed = 1; seed <= 4; seed++) {
        const char *out = program_run("rules fair.yaml --seed %d", seed).out;
        assert_contains(out, "weekend = day == sat | day == sun\n");
        assert_contains(out, "cheap = !weekend & (age >= 65 | age < 12)\n");
    }
}

static int mistakes_of(Scenario *scenario, TransferMode mode, int task)
{
    scenario->transfer = mode;
    int mistakes = 0;
    for (int seed = 1; seed <= 3; seed++) {
        System *system = fixture_system(scenario, seed, scenario->trials);
        mistakes += score_mistakes(&system->tasks[task]->score);
        system_free(system);
    }
    return mistakes;
}

TEST(a_term_serves_another_threshold_other_numbers_and_a_turned_board)
{
    static const char *const pairs[][2] = {
        {"a + b >= 30", "a + b >= 37"},
        {"abs(a - b) >= 9", "abs(b - c) >= 12"},
        {"count(m0, m1, m2, m3, m4) == 2", "count(m3, m8, m13, m18, m23) == 3"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Text yaml = {0};
        text_printf(
            &yaml,
            "trials: 6500\nparameters: {population: 600}\ninputs: [{name: a, bits: 5}, {name: "
            "b, bits: 5}, {name: c, bits: 5}, {name: m, shape: 5x5}]\ntasks: [{name: p, formula: "
            "'%s'}, {name: q, formula: '%s', starts_at: 3500}]",
            pairs[i][0], pairs[i][1]);
        Scenario *scenario = fixture_scenario(text_string(&yaml));
        assert_true(2 * mistakes_of(scenario, TRANSFER_AUTO, 1) <
                    mistakes_of(scenario, TRANSFER_OFF, 1));
        scenario_free(scenario);
        text_free(&yaml);
    }
}

static void assert_compiles(Library *library, const char *const formulas[3], const char *expected)
{
    static const char *const names[] = {"p", "q", "r"};
    FragmentStore store;
    Definition tasks[3];
    Text text = {0};
    assert_true(store_init(&store, INPUTS));
    for (int i = 0; i < 3; i++)
        tasks[i] = (Definition){names[i], fixture_formula(&store, formulas[i]), NO_FRAGMENT, i};
    assert_true(library_compile(library, &store, tasks, 3, NULL, NULL));
    for (int i = 0; i < 3; i++) {
        literal_print(&text, (Notation){.store = &store}, *store_operands(&store, tasks[i].leaf));
        text_add(&text, "; ");
        for (uint64_t instance = 0; instance < 1 << INPUTS; instance += 7)
            assert_int_equal(value_of(&store, literal_of(tasks[i].leaf, false), instance),
                             value_of(&store, tasks[i].formula, instance));
    }
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
    store_free(&store);
}

TEST(a_part_is_what_lines_share_and_keeps_its_name)
{
    Library library = {0};
    assert_compiles(&library, (const char *[]){"D0 & D1 | D2", "D3 ^ D4 ^ D5", "maj(D6, D7, D8)"},
                    "(D0 & D1) | D2; D3 ^ D4 ^ D5; maj(D6, D7, D8); ");
    assert_int_equal(library.count, 0);
    assert_compiles(&library, (const char *[]){"D9", "(D3 ^ D4 ^ D5) & D0", "D1 ^ D3 ^ D4 ^ D5"},
                    "D9; D0 & part1; D1 ^ part1; ");
    assert_int_equal(library_find(&library, "part1")->finder, 1);
    assert_compiles(&library,
                    (const char *[]){"maj(D6, D7, D8) & D1", "maj(!D6, !D7, !D8) ^ D2", "D9"},
                    "D1 & part2; !(D2 ^ part2); D9; ");
    assert_compiles(
        &library,
        (const char *[]){"D3 ^ D4 ^ D5 | D9", "D0 ^ D3 ^ D4 ^ D5", "D0 & (D3 ^ D4 ^ D5 | D9)"},
        "D9 | part1; D0 ^ part1; D0 & p; ");
    library_free(&library);
}

TEST(relss_sees_a_task_that_is_built_on_another_but_only_under_auto)
{
    Scenario *scenario = fixture_scenario(
        "tasks: [{name: odd, formula: D0 ^ D1 ^ D2 ^ D3, bits: 10}, {name: gated, formula: odd & "
        "D4 "
        "& D5, bits: 10, starts_at: 4000}, {name: apart, formula: D6 & D7 | D8 & D9}]");
    System *system = fixture_system(scenario, 1, 8000);
    assert_true(system_relatedness(system, 0, 1) >= 0.5);
    assert_near(system_relatedness(system, 0, 2) + system_relatedness(system, 2, 1), 0, 0);
    system_free(system);
    scenario->transfer = TRANSFER_RELATEDNESS;
    system = fixture_system(scenario, 1, 8000);
    assert_int_equal(system->pool.lists[1].nominee_count, 0);
    system_free(system);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_and_signs_fold_away_without_changing_the_function),
        cmocka_unit_test(noise_needs_no_branch_and_random_labels_give_a_constant),
        cmocka_unit_test(
            from_few_examples_a_formula_is_believed_only_if_a_lent_word_makes_it_short),
        cmocka_unit_test(a_test_is_written_as_a_person_would_write_it),
        cmocka_unit_test(everyday_rules_come_back_in_their_own_words),
        cmocka_unit_test(factors_divisors_and_products_are_found_whole),
        cmocka_unit_test(tests_that_exclude_each_other_are_joined_by_or),
        cmocka_unit_test(a_term_serves_another_threshold_other_numbers_and_a_turned_board),
        cmocka_unit_test(a_part_is_what_lines_share_and_keeps_its_name),
        cmocka_unit_test(relss_sees_a_task_that_is_built_on_another_but_only_under_auto),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
