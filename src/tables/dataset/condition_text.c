/* Leaving out of a printed condition what goes without saying, as x <= 5 does beside x <= 2, and
 * writing ranges. */

#include "tables/dataset/encoding.h"

/* Whether a literal on a bare attribute can hold only where another does. */
static bool implies(const Encoding *encoding, Literal premise, Literal conclusion)
{
    if (max_int(literal_fragment(premise), literal_fragment(conclusion)) >= encoding->count)
        return false;
    const Test *known = &encoding->tests[literal_fragment(premise)];
    const Test *other = &encoding->tests[literal_fragment(conclusion)];
    if (known == other || known->column != other->column)
        return false;
    const bool denied = literal_negated(conclusion);
    if (known->kind != TEST_AT_MOST)
        return known->kind == TEST_EQUAL && !literal_negated(premise) &&
               test_holds(other, known->operand) != denied;
    if (other->kind == TEST_MISSING)
        return denied && !literal_negated(premise);
    const bool other_is_within = test_holds(known, other->operand);
    if (literal_negated(premise))
        return denied && other_is_within;
    return !other_is_within && denied == (other->kind == TEST_EQUAL);
}

/* The literals of a condition that are yet to be printed. */
typedef struct {
    const Encoding *encoding;
    const FragmentStore *store;
    Literal literals[2 * MAX_ATTRIBUTES];
    int count;
    int printed; /* phrases */
} Phrasing;

/* NULL unless it is a bare test of that kind and sign. */
static const Test *test_of(const Encoding *encoding, Literal literal, TestKind kind, bool negated)
{
    const Test *test = literal_fragment(literal) < encoding->count
                           ? &encoding->tests[literal_fragment(literal)]
                           : NULL;
    return test && test->kind == kind && literal_negated(literal) == negated ? test : NULL;
}

/* Whether a CF is the XOR of two cuts of one column, and so holds between them. */
static bool is_band(const Phrasing *condition, int fragment, Literal *above, Literal *within)
{
    const Fragment *shape = &condition->store->fragments[fragment];
    if (shape->op != OP_XOR || shape->arity != 2)
        return false;
    const Literal *operands = store_operands(condition->store, fragment);
    const Test *first = test_of(condition->encoding, operands[0], TEST_AT_MOST, false);
    const Test *second = test_of(condition->encoding, operands[1], TEST_AT_MOST, false);
    if (!first || !second || first->column != second->column)
        return false;
    const bool rising = test_holds(second, first->operand);
    *above = literal_of(literal_fragment(operands[!rising]), true);
    *within = operands[rising];
    return true;
}

/* Takes ANDs and bands apart, so that their tests meet those of the rest. */
static void add_literal(Phrasing *condition, Literal literal)
{
    const int fragment = literal_fragment(literal);
    const Fragment *shape = &condition->store->fragments[fragment];
    Literal bounds[2];
    if (!literal_negated(literal) && shape->op == OP_AND) {
        for (int i = 0; i < shape->arity; i++)
            add_literal(condition, store_operands(condition->store, fragment)[i]);
        return;
    }
    if (!literal_negated(literal) && is_band(condition, fragment, &bounds[0], &bounds[1])) {
        add_literal(condition, bounds[0]);
        add_literal(condition, bounds[1]);
        return;
    }
    for (int i = 0; i < condition->count; i++)
        if (condition->literals[i] == literal ||
            implies(condition->encoding, condition->literals[i], literal))
            return;
    int kept = 0;
    for (int i = 0; i < condition->count; i++)
        if (!implies(condition->encoding, literal, condition->literals[i]))
            condition->literals[kept++] = condition->literals[i];
    condition->count = min_int(kept + 1, COUNT_OF(condition->literals));
    condition->literals[condition->count - 1] = literal;
}

static void print_range(Text *out, const Encoding *encoding, Literal above, Literal within)
{
    Numeral room;
    text_printf(out, "%s < %s",
                encoding_operand_text(encoding, &encoding->tests[literal_fragment(above)], &room),
                encoding->names[literal_fragment(within)].holds);
}

static void begin_phrase(Text *out, Phrasing *condition)
{
    text_add(out, condition->printed++ ? " & " : "");
}

/* Prints a lower bound together with an upper one, or with a test that the value is there. */
static bool print_pair(Text *out, Phrasing *condition, Literal first, Literal second)
{
    const Encoding *encoding = condition->encoding;
    const Test *low = test_of(encoding, first, TEST_AT_MOST, true);
    const Test *high = test_of(encoding, second, TEST_AT_MOST, false);
    const Test *other = high ? high : test_of(encoding, second, TEST_MISSING, true);
    if (!low || !other || low->column != other->column)
        return false;
    Numeral room;
    begin_phrase(out, condition);
    if (high)
        print_range(out, encoding, first, second);
    else
        text_printf(out, "%s > %s", encoding->columns[low->column].shown,
                    encoding_operand_text(encoding, low, &room));
    return true;
}

static bool print_outside(Text *out, Phrasing *condition, Literal literal)
{
    Literal bounds[2];
    if (!is_band(condition, literal_fragment(literal), &bounds[0], &bounds[1]))
        return false;
    begin_phrase(out, condition);
    text_add(out, "!(");
    print_range(out, condition->encoding, bounds[0], bounds[1]);
    text_add(out, ")");
    return true;
}

/* Takes out the literals that it prints. */
static void print_ranges(Text *out, Phrasing *condition)
{
    Literal *literals = condition->literals;
    for (int i = 0; i < condition->count; i++) {
        for (int j = 0; j < condition->count && literals[i] != NO_LITERAL; j++)
            if (literals[j] != NO_LITERAL && print_pair(out, condition, literals[i], literals[j]))
                literals[i] = literals[j] = NO_LITERAL;
        if (literals[i] != NO_LITERAL && print_outside(out, condition, literals[i]))
            literals[i] = NO_LITERAL;
    }
    int kept = 0;
    for (int i = 0; i < condition->count; i++)
        if (literals[i] != NO_LITERAL)
            literals[kept++] = literals[i];
    condition->count = kept;
}

void encoding_print_condition(Text *out, const Encoding *encoding, const FragmentStore *store,
                              Conjunction printed)
{
    Phrasing condition;
    condition.encoding = encoding;
    condition.store = store;
    condition.count = condition.printed = 0;
    for (int i = 0; i < printed.length; i++)
        add_literal(&condition, printed.literals[i]);
    print_ranges(out, &condition);
    if (condition.count == 0 && condition.printed)
        return;
    /* A lone XOR or OR has no brackets of its own. */
    const bool bracketed = condition.printed && condition.count == 1 &&
                           !store_is_leaf(store, literal_fragment(condition.literals[0]));
    begin_phrase(out, &condition);
    text_add(out, bracketed ? "(" : "");
    conjunction_print(out, (Notation){store, .names = encoding->names},
                      (Conjunction){condition.literals, condition.count, 0});
    text_add(out, bracketed ? ")" : "");
}
