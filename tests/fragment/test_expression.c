/* The language of formulas: its trees, its printer and its circuits. */
#include <stdlib.h>

#include "learner/fragment/evaluate.h"
#include "learner/fragment/formula.h"
#include "scenario/write.h"
#include "support/program.h"

static const char declarations[] =
    "inputs: [{name: a, bits: 4}, {name: t, range: [-9, 5]}, {name: die, range: [1, 6]}, {name: "
    "low, range: [-7, -2]}, {name: year, range: [1600, 2400]}, p, q, {name: colour, values: [red, "
    "dark blue, green]}, {name: lid, values: [green, red]}, {name: c, shape: 9x9}]\n"
    "parts: {total: a + die, big: total > 9}\ntasks: [{formula: p}]";

enum { NUMBERS = 5 };

static long long floor_divided(long long a, long long b)
{
    return b ? a / b - (a % b != 0 && (a < 0) != (b < 0)) : 0;
}

/* What the tree means, in C's own arithmetic. */
static long long interpret(const Expression *node, const long long *numbers, const uint64_t *bits)
{
    long long x[8] = {0};
    for (int i = 0; i < node->count; i++)
        x[i] = interpret(node->operands[i], numbers, bits);
    const long long last = x[max_int(0, node->count - 1)];
    switch (node->kind) {
    case EXPRESSION_CONSTANT: return (long long)node->value;
    case EXPRESSION_INPUT: return bits_get(bits, node->index);
    case EXPRESSION_GROUP: return numbers[node->index];
    case EXPRESSION_NOT: return !x[0];
    case EXPRESSION_NEGATE: return -x[0];
    case EXPRESSION_OR: return x[0] | x[1];
    case EXPRESSION_XOR: return x[0] ^ x[1];
    case EXPRESSION_AND: return x[0] & x[1];
    case EXPRESSION_EQUAL: return x[0] == x[1];
    case EXPRESSION_UNEQUAL: return x[0] != x[1];
    case EXPRESSION_AT_MOST: return x[0] <= x[1];
    case EXPRESSION_AT_LEAST: return x[0] >= x[1];
    case EXPRESSION_LESS: return x[0] < x[1];
    case EXPRESSION_GREATER: return x[0] > x[1];
    case EXPRESSION_ADD: return x[0] + x[1];
    case EXPRESSION_SUBTRACT: return x[0] - x[1];
    case EXPRESSION_MULTIPLY: return x[0] * x[1];
    case EXPRESSION_DIVIDE: return floor_divided(x[0], x[1]);
    case EXPRESSION_REMAINDER: return x[0] - floor_divided(x[0], x[1]) * x[1];
    case EXPRESSION_ABS: return llabs(x[0]);
    case EXPRESSION_MIN: return x[0] < x[1] && x[0] < last ? x[0] : x[1] < last ? x[1] : last;
    case EXPRESSION_MAX: return x[0] > x[1] && x[0] > last ? x[0] : x[1] > last ? x[1] : last;
    case EXPRESSION_MUX: return node->count == 3 ? x[1 + x[0]] : x[2 + 2 * x[0] + x[1]];
    case EXPRESSION_COUNT: return x[0] + x[1] + x[2] + x[3];
    default: return x[0];
    }
}

/* N stands for a number and B for a bit. */
static void write_random(Text *out, Random *random, bool bit, int depth)
{
    static const char *const forms[2][2][16] = {
        {{"a", "t", "die", "low", "year", "total", "p", "0", "1", "3", "8", "12", "-5", "400"},
         {"(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % N)", "N / N", "N % N", "N - N",
          "abs(N)", "-(N)", "min(N, N)", "max(N, N, N)", "mux(B, N, N)", "mux(B, B, N, N, N, N)",
          "count(B, B, B, B)"}},
        {{"p", "q", "big", "colour == red", "colour != `dark blue`", "colour == lid"},
         {"N < N", "N == N", "N >= N", "N != N", "N <= N < N", "N > N", "B & B", "B | B", "B ^ B",
          "B & (B)", "!(B)"}}};
    const char *const *choices = forms[bit][depth > 0 && random_below(random, 5) > 0];
    int count = 0;
    while (choices[count])
        count++;
    for (const char *at = choices[random_below(random, count)]; *at; at++)
        if (*at == 'N' || *at == 'B')
            write_random(out, random, *at == 'B', depth - 1);
        else
            text_add_bytes(out, at, 1);
}

typedef struct {
    long long numbers[BATCH_SIZE][NUMBERS];
    uint64_t bits[BATCH_SIZE][2];
} Drawn;

static void draw_instances(Drawn *drawn, const FormulaNames *names, Random *random)
{
    for (int i = 0; i < BATCH_SIZE; i++) {
        drawn->bits[i][0] = random_bits(random) << names->groups[NUMBERS].first >> 2;
        drawn->bits[i][1] = random_bits(random);
        for (int g = 0; g < NUMBERS; g++) {
            const InputGroup *group = &names->groups[g];
            drawn->numbers[i][g] = (long long)group->least +
                                   random_below(random, (int)(group->most - group->least) + 1);
            drawn->bits[i][0] |= ((uint64_t)drawn->numbers[i][g] & ((1U << group->count) - 1))
                                 << group->first;
        }
    }
}

static BatchBits *evaluated(const FragmentStore *store, const Drawn *drawn)
{
    BatchBits *values = calloc((size_t)store->count, sizeof *values);
    assert_non_null(values);
    for (int a = 0; a < store->attributes; a++)
        for (int i = 0; i < BATCH_SIZE; i++)
            if (bits_get(drawn->bits[i], a))
                bits_set(values[a].words, i);
    store_evaluate(store, values, 0);
    return values;
}

TEST(circuits_and_printed_text_mean_what_the_tree_means)
{
    Scenario *scenario = fixture_scenario(declarations);
    const FormulaNames *names = scenario->formula_names;
    static Drawn drawn;
    Random random = {7};
    draw_instances(&drawn, names, &random);
    for (int round = 0; round < 600; round++) {
        Text typed = {0};
        Text printed = {0};
        Arena arena = {0};
        MxofError error;
        FragmentStore store;
        write_random(&typed, &random, round % 3 == 0, 1 + round % 5 / 2);
        const Expression *tree = expression_parse(&arena, names, typed.bytes, &(int){0}, &error);
        require(tree, "%s: %s", typed.bytes, error.message);
        assert_true(expression_spell_out(&printed, names, tree));
        assert_true(store_init(&store, names->inputs.count));
        const Number number = formula_parse_number(&store, names, printed.bytes, &(int){0}, &error);
        require(number.width, "%s: %s", printed.bytes, error.message);
        BatchBits *values = evaluated(&store, &drawn);
        for (int i = 0; i < BATCH_SIZE && number.width < 50; i++) {
            const long long value = interpret(tree, drawn.numbers[i], drawn.bits[i]);
            require(number_value(&number, values, i) == value && number.least <= (double)value &&
                        (double)value <= number.most,
                    "%s, printed as %s, is wrong", typed.bytes, printed.bytes);
        }
        free(values);
        store_free(&store);
        arena_free(&arena);
        text_free(&typed);
        text_free(&printed);
    }
    scenario_free(scenario);
}

TEST(a_comparison_is_a_small_leaf_that_is_named_over_the_inputs)
{
    static const struct {
        const char *typed, *name;
        int most_gates;
    } cases[] = {
        {"YEAR%400==0", "year % 400 == 0", 80},
        {"count( c )≥40", "count(c) >= 40", 280},
        {"year % 4 == 0", "year % 4 == 0", 2},
        {"2*total > (a - (t - 1))", "2 * (a + die) > a - (t - 1)", 100},
        {"count(big ^ p & q, !(colour == red)) == 1",
         "count((a + die > 9) ^ (p & q), colour != red) == 1", 50},
        {"abs(a - die) + abs(a - die) + abs(a - die) + abs(a - die) + abs(a - die) > 31", NULL,
         200},
    };
    Scenario *scenario = fixture_scenario(declarations);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        FragmentStore store;
        FragmentStore kept;
        const int inputs = scenario->formula_names->inputs.count;
        assert_true(store_init(&store, inputs) && store_init(&kept, inputs));
        const Literal leaf =
            formula_parse(&store, scenario->formula_names, cases[i].typed, &(MxofError){0}).literal;
        const int id = store_import(&kept, &store, literal_fragment(leaf));
        assert_int_equal(kept.fragments[id].op, OP_CONCEPT);
        assert_string_equal(store_concept_name(&kept, id),
                            cases[i].name ? cases[i].name : cases[i].typed);
        assert_in_range(kept.count - inputs, 1, cases[i].most_gates);
        store_free(&store);
        store_free(&kept);
    }
    scenario_free(scenario);
}

TEST(wide_numbers_divide_exactly)
{
    Scenario *scenario = fixture_scenario("inputs: [{name: a, bits: 62}, {name: b, bits: 58}]\n"
                                          "tasks: [{formula: a0}]");
    static Drawn drawn;
    Random random = {3};
    for (int i = 0; i < BATCH_SIZE; i++) {
        drawn.bits[i][0] = i % 4 ? random_bits(&random) : ~(uint64_t)(i / 4);
        drawn.bits[i][1] = i % 3 ? random_bits(&random) >> (i % 64) : UINT64_MAX;
    }
    static const char *const formulas[] = {"a / b", "a % b", "-a / 1000003",
                                           "a % 9007199254740993"};
    for (int f = 0; f < COUNT_OF(formulas); f++) {
        FragmentStore store;
        assert_true(store_init(&store, 120));
        const Number number = formula_parse_number(&store, scenario->formula_names, formulas[f],
                                                   &(int){0}, &(MxofError){0});
        assert_in_range(number.width, 1, 63);
        BatchBits *values = evaluated(&store, &drawn);
        for (int i = 0; i < BATCH_SIZE; i++) {
            const long long a = (long long)(drawn.bits[i][0] << 2 >> 2);
            const long long b =
                (long long)((drawn.bits[i][0] >> 62 | drawn.bits[i][1] << 2) << 6 >> 6);
            const long long expected[] = {b ? a / b : 0, b ? a % b : a, floor_divided(-a, 1000003),
                                          a % 9007199254740993};
            require(number_value(&number, values, i) == expected[f], "%s is wrong", formulas[f]);
        }
        free(values);
        store_free(&store);
    }
    scenario_free(scenario);
}

TEST(errors_point_at_the_place_and_say_what_would_work)
{
    static const struct {
        const char *formula;
        int at;
        const char *words;
    } cases[] = {
        {"p & colour == rde", 14, "did you mean 'red'"},
        {"p & colour", 4, "as in colour == red"},
        {"red == colour", 0, "write colour == red"},
        {"p | sqrt(a) > 2", 4, "abs, min, max"},
        {"a > 1.5", 4, "numbers are whole"},
        {"min(a) > 1", 5, "2 or more"},
        {"mux(a, p, q)", 4, "compare it"},
        {"p & (a % 3)", 4, "a number of 2 bits"},
        {"p & total", 4, "a number of 5 bits"},
        {"(a = 3)", 3, "'==' to compare"},
        {"p & `q", 6, "a closing '`'"},
        {"yaer > 3", 0, "did you mean 'year'"},
    };
    Scenario *scenario = fixture_scenario(declarations);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        MxofError error;
        int at;
        assert_false(formula_check(scenario->formula_names, cases[i].formula, 200, &at, &error));
        assert_contains(error.message, cases[i].words);
        assert_int_equal(at, cases[i].at);
    }
    scenario_free(scenario);
}

TEST(ranges_and_values_are_written_back_and_bad_ones_are_refused)
{
    Scenario *scenario = fixture_scenario(declarations);
    Text text = {0};
    scenario_write(&text, scenario);
    Scenario *again = fixture_scenario(text.bytes);
    const InputGroup *groups = again->formula_names->groups;
    assert_true(groups[1].kind == GROUP_RANGE && groups[1].count == 5);
    assert_near(groups[1].least, -9, 0);
    assert_near(groups[4].most, 2400, 0);
    assert_string_equal(again->attribute_names[groups[5].first + 1].fails, "colour != `dark blue`");
    static const char *const cases[][2] = {{"range: [6, 1]", "lowest value and a higher"},
                                           {"range: 6", "as in range: [1, 6]"},
                                           {"range: [0, 1.5]", "1:31"},
                                           {"range: [1, 6], bits: 3", "one more key"},
                                           {"values: [red]", "expected 2 to"},
                                           {"values: [red, red]", "'red' is given twice"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        text_clear(&text);
        text_printf(&text, "inputs: [{name: x, %s}]\ntasks: [{formula: D0}]", cases[i][0]);
        fixture_write("bad.yaml", text.bytes);
        assert_refused("check bad.yaml", cases[i][1]);
    }
    text_free(&text);
    scenario_free(scenario);
    scenario_free(again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circuits_and_printed_text_mean_what_the_tree_means),
        cmocka_unit_test(a_comparison_is_a_small_leaf_that_is_named_over_the_inputs),
        cmocka_unit_test(wide_numbers_divide_exactly),
        cmocka_unit_test(errors_point_at_the_place_and_say_what_would_work),
        cmocka_unit_test(ranges_and_values_are_written_back_and_bad_ones_are_refused),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
