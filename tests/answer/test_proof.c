/* Proofs and counterexamples, for answers that are written by hand. */
#include <stdio.h>

#include "learner/fragment/formula.h"
#include "learner/multitask/extensions/proof.h"
#include "report/explain/answer_text.h"
#include "report/output/json.h"
#include "support/program.h"

#define PROVED "proved exact on all inputs"

/* Of the scenario's first task. It is good until the next call. */
static const char *verdict_on(const char *yaml, const char *formula)
{
    static char verdict[2000];
    Scenario *scenario = fixture_scenario(yaml);
    const Setup setup = scenario_setup(scenario);
    Answer answer = {.formula = {.literal = NO_LITERAL}};
    AnswerCheck check;
    MxofError error;
    assert_true(store_init(&answer.store, scenario->tasks[0].bits));
    if (strlen(formula) > 1)
        answer.formula.literal =
            formula_parse(&answer.store, scenario->formula_names, formula, &error).literal;
    require(strlen(formula) == 1 || answer.formula.literal != NO_LITERAL, "%s", error.message);
    answer.formula.constant = *formula == '1';
    assert_true(answer_check(&check, &answer, (TaskMoment){&setup, 1, 0, 0}, &error));
    Text text = {0};
    answer_describe(&text, &answer, &check);
    snprintf(verdict, sizeof verdict, "%s", text_string(&text));
    assert_int_equal(check.proved, strncmp(verdict, "proved", 6) == 0);
    assert_int_equal(check.wrong > 0, strncmp(verdict, "wrong", 5) == 0);
    text_free(&text);
    answer_free(&answer);
    scenario_free(scenario);
    return verdict;
}

#define WIDE "[{name: a, bits: 32}, {name: b, bits: 32}]"
#define PRODUCT "[{name: x, bits: 16}, {name: y, bits: 16}, {name: z, bits: 32}]"
#define THINGS                                                                                     \
    "[{name: t, range: [-40, 50]}, {name: hue, values: [red, green, blue]}, wet, {name: c, "       \
    "shape: 3x2}]"

TEST(formulas_are_proved_or_refuted_in_the_users_terms)
{
    static const char *const cases[][4] = {
        {WIDE, "a == b", "0", "wrong at a = 0, b = 0"},
        {WIDE, "a >= b", "a > b | a == b & a != 4000000007",
         "wrong at a = 4000000007, b = 4000000007"},
        {WIDE, "a >= b", "a - b + 1 > 0", PROVED},
        {WIDE, "a > b + 5", "a - 6 >= b", PROVED},
        {WIDE, "a % 3 == 0", "(a + 3 * b) % 3 == 0", PROVED},
        {"[{name: n, bits: 100}]", "n != 4294967296 * 4294967296 * 10", "1",
         "wrong at n = 184467440737095516160"},
        {"[{name: c, shape: 9x9}]", "count(c) - c7 >= 41 - c7", "2 * count(c) > 81", PROVED},
        {PRODUCT, "x * y >= z", "x * y > z - 1", PROVED},
        {PRODUCT, "x * (y + 1) >= z", "x * y + x >= z",
         "could not be decided: right on 65,536 sampled inputs, but a proof is too hard"},
        {"[{name: x, bits: 10}, {name: y, bits: 10}]", "x * (y + 1) >= 300000",
         "x * y + x >= 300000", "proved exact on all 1,048,576 inputs"},
        {"[{name: year, range: [1600, 2400]}]", "year % 4 == 0 & year % 100 != 0 | year % 400 == 0",
         "year % 4 == 0", "wrong on 6 of 801 inputs, such as year = 1700"},
        {THINGS, "hue != red", "hue == green | hue == blue", "proved exact on all 34,944 inputs"},
        {THINGS, "t == -32 & hue == blue & wet", "0",
         "wrong on 64 of 34,944 inputs, such as t = -32, hue = blue, wet = 1"},
        {THINGS, "c0 & c5", "0", "wrong on 8,736 of 34,944 inputs, such as c = 100/001"},
        /* These differ only outside the range. */
        {"[{name: p, range: [5, 999999999]}, {name: b, bits: 32}]", "p > 5 & b0", "p != 5 & b0",
         PROVED},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char yaml[500];
        snprintf(yaml, sizeof yaml, "inputs: %s\ntasks: [{formula: '%s'}]", cases[i][0],
                 cases[i][1]);
        assert_string_equal(verdict_on(yaml, cases[i][2]), cases[i][3]);
    }
}

/* Wraps the text so far, as in "maj(D0, D1, " TEXT ")". */
static void wrap(Text *text, const char *before, const char *after)
{
    Text wrapped = {0};
    text_printf(&wrapped, "%s%s%s", before, text_string(text), after);
    text_free(text);
    *text = wrapped;
}

TEST(wide_built_in_problems_are_proved_however_the_answer_is_written)
{
    Text text = {0};
    /* With muxes for XORs, and in another order, so that the store cannot link the two. */
    for (int i = 0; i < 256; i += 2)
        text_printf(&text, "%smux(D%d, D%d, !D%d)", i ? " ^ " : "1 ^ ", i * 37 % 256,
                    (i + 1) * 37 % 256, (i + 1) * 37 % 256);
    const char *parity = "tasks: [{problem: even-parity, bits: 256}]";
    assert_string_equal(verdict_on(parity, text_string(&text)), PROVED);
    text_add(&text, " ^ (D0");
    for (int i = 1; i < 40; i++)
        text_printf(&text, " & D%d", i);
    text_add(&text, ")");
    assert_contains(verdict_on(parity, text_string(&text)),
                    "wrong at D0..D255 = 1111111111111111111111111111111111111111");
    text_clear(&text);
    for (int i = 0; i < 128; i++) {
        text_printf(&text, "%sD%d", i ? " | " : "", 7 + i);
        for (int bit = 0; bit < 7; bit++)
            text_printf(&text, " & %sD%d", i >> (6 - bit) & 1 ? "" : "!", bit);
    }
    assert_string_equal(
        verdict_on("tasks: [{problem: multiplexer, bits: 135}]", text_string(&text)), PROVED);
    text_clear(&text);
    text_add(&text, "D0 & D1");
    for (int i = 2; i < 62; i += 2) {
        char before[80];
        snprintf(before, sizeof before, "D%d & D%d | (D%d ^ D%d) & (", i, i + 1, i, i + 1);
        wrap(&text, before, ")");
    }
    wrap(&text, "D62 ^ D63 ^ (", ")");
    assert_string_equal(verdict_on("tasks: [{problem: adder, bits: 64}]", text_string(&text)),
                        PROVED);
    text_free(&text);
}

#define ANY "----------------------------"

TEST(a_wide_table_is_checked_where_its_rows_say_something)
{
    const char *table = "tasks: [{output: 1}]\ntable: ['11" ANY
                        " 1', '101111111111111111111111111111 -', '10" ANY " 0', "
                        "'000000000000000000000000000001 0', '0-" ANY " +']";
    assert_contains(verdict_on(table, "D1 | !D0"), "D29 = 000000000000000000000000000001");
    Text text = {0};
    text_add(&text, "count(D2");
    for (int i = 3; i < 29; i++)
        text_printf(&text, ", D%d", i);
    text_add(&text, ")");
    char formula[1000];
    snprintf(formula, sizeof formula, "D1 | !D0 & (!D29 | %s > 0) | D29 & %s == 27",
             text_string(&text), text_string(&text));
    assert_string_equal(verdict_on(table, formula), PROVED);
    /* No sample would hold this input. */
    snprintf(formula, sizeof formula, "D1 | !D0 & (!D29 | %s > 0) | %s == 27", text_string(&text),
             text_string(&text));
    assert_string_equal(verdict_on(table, formula),
                        "wrong at D0..D29 = 101111111111111111111111111110");
    text_free(&text);
}

enum { SMALL = 7 };

static Literal random_circuit(FragmentStore *store, Random *random, int depth)
{
    if (depth == 0)
        return literal_of(random_below(random, SMALL), random_coin(random));
    const Operator op =
        (Operator[]){OP_AND, OP_OR, OP_XOR, OP_MUX, OP_MAJ, OP_CONCEPT}[random_below(random, 6)];
    const int count = op == OP_MAJ   ? 1 + random_below(random, 9)
                      : op == OP_MUX ? 3 + 3 * random_coin(random)
                                     : 2;
    Literal operands[9];
    for (int i = 0; i < count; i++)
        operands[i] = random_circuit(store, random, random_below(random, depth));
    return op == OP_CONCEPT ? literal_of(store_define(store, "part", *operands), true)
           : op >= OP_MUX   ? store_apply(store, op, operands, count)
                            : store_join(store, op, operands[0], operands[1]);
}

static bool is_mistake(const Miter *miter, const uint64_t *input)
{
    return literal_holds(&miter->store, miter->allowed, input) &&
           literal_holds(&miter->store, miter->answer, input) !=
               literal_holds(&miter->store, miter->truth, input);
}

TEST(diagrams_and_the_solver_agree_with_trying_every_input)
{
    Random random = {8};
    int proofs = 0;
    for (int round = 0; round < 1000; round++) {
        Miter miter = {.problem = &(Problem){.kind = PROBLEM_FORMULA}};
        assert_true(store_init(&miter.store, SMALL));
        miter.answer = random_circuit(&miter.store, &random, 3);
        miter.truth = random_circuit(&miter.store, &random, 3);
        miter.allowed = random_circuit(&miter.store, &random, 2);
        for (int i = 0; i < 4; i++)
            miter.allowed = store_join(&miter.store, OP_AND, miter.allowed,
                                       random_circuit(&miter.store, &random, 1));
        bool differ = false;
        for (uint64_t input = 0; input < 1 << SMALL; input++)
            differ |= is_mistake(&miter, &input);
        for (int method = 0; method < 2; method++) {
            InputSet found = {{0}};
            assert_int_equal((method ? proof_by_solver : proof_by_diagram)(&miter, &found),
                             differ ? SAT_FOUND : SAT_IMPOSSIBLE);
            assert_int_equal(is_mistake(&miter, found.bits), differ);
        }
        proofs += !differ;
        store_free(&miter.store);
    }
    assert_in_range(proofs, 100, 900);
}

TEST(each_export_says_what_is_proved)
{
    fixture_write(
        "two.yaml",
        "trials: 3000\ninputs: " WIDE
        "\ntasks: [{name: odd, formula: a0 ^ b0}, {name: hard, formula: a % 1001 > b % 997}]");
    json_t *document = program_json("rules two.yaml");
    for (int task = 0; task < 2; task++) {
        const json_t *answer =
            json_object_get(json_item(json_object_get(document, "tasks"), task), "answer");
        assert_int_equal(json_is_true(json_object_get(answer, "proved")), task == 0);
        assert_int_equal(strlen(json_text_at(answer, "counterexample")), task ? 64 : 0);
    }
    json_decref(document);
    assert_contains(program_run("rules two.yaml").out, "sampled inputs, such as a = ");
    const Ran ran = program_run("rules two.yaml --format verilog");
    assert_contains(ran.out, "// " PROVED "\n  assign odd");
    assert_contains(ran.out, "sampled inputs, such as a = ");
    assert_contains(ran.err, "hard is not proved exact");
    assert_lacks(ran.err, "odd");
}

TEST(only_a_class_that_cannot_occur_is_excused)
{
    static const struct {
        const char *yaml;
        bool solved;
    } cases[] = {
        {"inputs: " WIDE "\ntasks: [{name: x, formula: a > b + 5 & b > a}]", true},
        {"inputs: [{name: d, range: [1, 6]}]\ntasks: [{name: x, formula: d0 | d1 | d2}]", true},
        {"tasks: [{output: 1}]\ntable: ['0- 1', '11 1']", true},
        {"tasks: [{name: x, formula: D0 ^ D1}]\nevents: [{at: 1000, task: x, formula: D1 & !D1}]",
         true},
        {"tasks: [{name: x, formula: D1 & !D1}]\nevents: [{at: 1000, task: x, formula: D0 & !D0 | "
         "D1}]",
         true},
        {"tasks: [{formula: "
         "D0&D1&D2&D3&D4&D5&D6&D7&D8&D9&D10&D11&D12&D13&D14&D15&D16&D17&D18&D19&D20&D21&D22&D23&"
         "D24&D25}]",
         false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario *scenario = fixture_scenario(cases[i].yaml);
        System *system = fixture_system(scenario, 1, 6000);
        const Score *score = &system->tasks[0]->score;
        require(score_accuracy(score) > 0.99 && score_is_solved(score) == cases[i].solved, "%s",
                cases[i].yaml);
        assert_int_equal(score->one_class, i < 4);
        system_free(system);
        scenario_free(scenario);
    }
    fixture_write("gap.yaml", "trials: 4000\ninputs: [{name: a, bits: 2}]\ntasks: [{name: square, "
                              "formula: a * a}, {name: sure, formula: a < 4}]");
    const char *out = program_run("check gap.yaml").out;
    assert_contains(out, "square1 is constant: it is always 0.\nsure is constant: it is always 1.");
    assert_lacks(out, "square0 is");
    assert_lacks(program_run("run gap.yaml --save gap.mxof").out, "never");
    assert_contains(program_run("rules gap.mxof").out,
                    "square1 = 0\n    proved exact on all 4 inputs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_are_proved_or_refuted_in_the_users_terms),
        cmocka_unit_test(wide_built_in_problems_are_proved_however_the_answer_is_written),
        cmocka_unit_test(a_wide_table_is_checked_where_its_rows_say_something),
        cmocka_unit_test(diagrams_and_the_solver_agree_with_trying_every_input),
        cmocka_unit_test(each_export_says_what_is_proved),
        cmocka_unit_test(only_a_class_that_cannot_occur_is_excused),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
