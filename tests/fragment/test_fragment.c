#include "base/random.h"
#include "learner/fragment/evaluate.h"
#include "learner/fragment/formula.h"
#include "learner/fragment/print.h"
#include "learner/fragment/relation.h"
#include "learner/fragment/ternary.h"
#include "support/fixture.h"

enum { BITS = 6, SAMPLES = 1500 };

/* A CF beside its truth table, which is worked out without the store. */
typedef struct {
    Literal literal;
    uint64_t table;
} Sample;

static Sample attribute_sample(int attribute)
{
    Sample sample = {literal_of(attribute, false), 0};
    for (int row = 0; row < 1 << BITS; row++)
        sample.table |= (uint64_t)(row >> attribute & 1) << row;
    return sample;
}

static Sample grow(FragmentStore *store, Random *random, const int *attributes, int count)
{
    Sample sample = attribute_sample(attributes[0]);
    if (count > 1) {
        const int split = 1 + random_below(random, count - 1);
        const Sample a = grow(store, random, attributes, split);
        const Sample b = grow(store, random, attributes + split, count - split);
        const Operator op = (Operator)(OP_AND + random_below(random, 3));
        sample = (Sample){store_join(store, op, a.literal, b.literal),
                          op == OP_AND  ? a.table & b.table
                          : op == OP_OR ? a.table | b.table
                                        : a.table ^ b.table};
    }
    return random_coin(random) ? (Sample){literal_not(sample.literal), ~sample.table} : sample;
}

static Sample random_sample(FragmentStore *store, Random *random, bool may_repeat)
{
    int attributes[BITS] = {0};
    for (int i = 0; i < BITS; i++) {
        const int j = random_below(random, i + 1);
        attributes[i] = attributes[j];
        attributes[j] = may_repeat ? random_below(random, BITS) : i;
    }
    return grow(store, random, attributes, 1 + random_below(random, BITS));
}

TEST(one_entry_exactly_when_truth_tables_agree)
{
    static Sample samples[SAMPLES];
    FragmentStore store;
    Random random = {1};
    int linked = 0;
    assert_true(store_init(&store, BITS));
    for (int i = 0; i < SAMPLES; i++) {
        samples[i] = random_sample(&store, &random, false);
        for (int j = 0; j < i; j++) {
            assert_int_equal(samples[i].literal == samples[j].literal,
                             samples[i].table == samples[j].table);
            assert_int_equal(samples[i].literal == literal_not(samples[j].literal),
                             samples[i].table == ~samples[j].table);
            linked += samples[i].literal == samples[j].literal &&
                      store.fragments[literal_fragment(samples[i].literal)].leaves > 2;
        }
    }
    assert_true(linked > 20);
    store_free(&store);
}

TEST(print_then_parse_gives_the_same_cf)
{
    FragmentStore store;
    Random random = {2};
    Text text = {0};
    assert_true(store_init(&store, BITS));
    for (int i = 0; i < SAMPLES; i++) {
        const Literal literal = random_sample(&store, &random, i % 2).literal;
        text_clear(&text);
        literal_print(&text, (Notation){.store = &store}, literal);
        assert_int_equal(fixture_formula(&store, text_string(&text)), literal);
    }
    text_free(&text);
    store_free(&store);
}

TEST(both_evaluators_give_the_truth_table)
{
    static BatchBits values[8 * SAMPLES];
    FragmentStore store;
    Random random = {3};
    assert_true(store_init(&store, BITS));
    for (int a = 0; a < BITS; a++)
        values[a].words[2] = attribute_sample(a).table;
    for (int i = 0; i < SAMPLES; i++) {
        const int known = store.count;
        const Sample sample = random_sample(&store, &random, i % 2);
        store_evaluate(&store, values, known);
        assert_int_equal(literal_value(values, sample.literal).words[2], sample.table);
        const uint64_t row = (uint64_t)random_below(&random, 1 << BITS);
        assert_int_equal(literal_holds(&store, sample.literal, &row), sample.table >> row & 1);
    }
    store_free(&store);
}

TEST(content_survives_import_and_compaction)
{
    FragmentStore first;
    FragmentStore second;
    Random random = {4};
    assert_true(store_init(&first, BITS) && store_init(&second, 100));
    const int kept = literal_fragment(fixture_formula(&second, "(D0 ^ D4) & (D1 | D2)"));
    for (int i = 0; i < 300; i++)
        random_sample(&first, &random, false);
    const int imported = store_import(&first, &second, kept);
    int *ids = calloc((size_t)first.count, sizeof *ids);
    require(ids, "no memory");
    ids[imported] = 1;
    store_compact(&first, ids);
    assert_int_equal(first.count, BITS + 3);
    assert_int_equal(store_find(&first, &second, kept), ids[imported]);
    assert_int_equal(store_find(&second, &first, ids[imported]), kept);
    free(ids);
    store_free(&first);
    store_free(&second);
}

TEST(printing_saves_negations)
{
    static const char *const cases[][2] = {
        {"not (not d0 AND not d1)", "D0 | D1"},
        {"D2 xor (D1 ^ !D0) ^ !D3", "D0 ^ D1 ^ D2 ^ D3"},
        {"D0 | D1 & D2 ^ D3", "D0 | ((D1 & D2) ^ D3)"},
        {"!(D0 & !D1)", "!D0 | D1"},
        {"!D0 ^ D1", "D0 ^ D1"},
    };
    FragmentStore store;
    assert_true(store_init(&store, BITS));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        const Literal literal = fixture_formula(&store, cases[i][0]);
        if (i == 4)
            fragment_print(&text, (Notation){.store = &store}, literal_fragment(literal));
        else
            literal_print(&text, (Notation){.store = &store}, literal);
        assert_string_equal(text_string(&text), cases[i][1]);
        text_free(&text);
    }
    store_free(&store);
}

TEST(attribute_sets_are_exact_past_one_word)
{
    FragmentStore store;
    assert_true(store_init(&store, 300));
    const int pair = literal_fragment(fixture_formula(&store, "D1 ^ D200"));
    const int whole = literal_fragment(fixture_formula(&store, "(D1 ^ D7 ^ D200) & D9"));
    assert_true(fragment_disjoint(&store, pair, 65));
    assert_false(fragment_disjoint(&store, pair, 200));
    assert_false(fragment_spans(&store, pair, 65));
    assert_true(fragment_spans(&store, whole, pair));

    store_free(&store);
}

TEST(ternary_counts_match_figure_6_and_hand_expansion)
{
    static const struct {
        const char *first, *second;
        double count;
    } cases[] = {
        {"D0 ^ D1 ^ D2", "(D3 ^ D4 ^ D5) | (D6 ^ D7 ^ D8)", 32},
        {"D0 ^ D1 ^ D2", "D0", 2},
        {"D0 | D1", "D0 | D2", 2},
        {"D0 ^ D1", "D0 & D1", 0},
    };
    FragmentStore store;
    assert_true(store_init(&store, 9));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Literal literals[] = {fixture_formula(&store, cases[i].first),
                                    fixture_formula(&store, cases[i].second)};
        const TernaryCount count = conjunction_ternary_count(&store, literals, 2);
        assert_true(count.exact);
        assert_near(count.count, cases[i].count, 0);
    }
    store_free(&store);
}

TEST(formula_errors_say_where)
{
    static const struct {
        const char *formula;
        int at;
        const char *words;
    } cases[] = {
        {"D0 &", 4, "the formula ends"},
        {"D0 D1", 3, "expected an operator"},
        {"(D0 | D1", 8, "')'"},
        {"D0 ^ D9", 5, "the bits are D0 to D5"},
        {"D0 + D1", 0, "a number of 2 bits"},
        {"D1x", 0, "'D1x'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        MxofError error;
        int at;
        assert_int_equal(formula_check(NULL, cases[i].formula, BITS, &at, &error), 0);
        assert_int_equal(at, cases[i].at);
        assert_contains(error.message, cases[i].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_entry_exactly_when_truth_tables_agree),
        cmocka_unit_test(print_then_parse_gives_the_same_cf),
        cmocka_unit_test(both_evaluators_give_the_truth_table),
        cmocka_unit_test(content_survives_import_and_compaction),
        cmocka_unit_test(printing_saves_negations),
        cmocka_unit_test(attribute_sets_are_exact_past_one_word),
        cmocka_unit_test(ternary_counts_match_figure_6_and_hand_expansion),
        cmocka_unit_test(formula_errors_say_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
