/* Leaving out of a printed condition what goes without saying, as x <= 5 does beside x <= 2, and
 * writing ranges. */

#include "dataset/encoding.h"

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

static const Test *bound_of(const Encoding *encoding, Literal literal, bool lower)
{
    const Test *test = literal_fragment(literal) < encoding->count
                           ? &encoding->tests[literal_fragment(literal)]
                           : NULL;
    return test && test->kind == TEST_AT_MOST && literal_negated(literal) == lower ? test : NULL;
}

/* Prints each pair of bounds on one column as a range, and takes it out. Returns how many literals
 * are left. */
static int print_ranges(Text *out, const Encoding *encoding, Literal *literals, int count)
{
    const int all = count;
    for (int pair = 0; pair < count * count; pair++) {
        const int i = pair / count;
        const int j = pair % count;
        const Test *low = bound_of(encoding, literals[i], true);
        const Test *high = bound_of(encoding, literals[j], false);
        if (!low || !high || low->column != high->column)
            continue;
        Numeral room;
        text_printf(out, "%s%s < %s", count < all ? " & " : "",
                    encoding_operand_text(encoding, low, &room),
                    encoding->names[literal_fragment(literals[j])].holds);
        literals[max_int(i, j)] = literals[--count];
        literals[min_int(i, j)] = literals[--count];
        pair = -1;
    }
    return count;
}

void encoding_print_condition(Text *out, const Encoding *encoding, const FragmentStore *store,
                              const Literal *literals, int count)
{
    Literal needed[2 * MAX_ATTRIBUTES];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool implied = false;
        for (int j = 0; j < count; j++)
            implied |= implies(encoding, literals[j], literals[i]);
        if (!implied)
            needed[kept++] = literals[i];
    }
    const int others = print_ranges(out, encoding, needed, kept);
    text_add(out, others && others < kept ? " & " : "");
    if (others || !kept)
        conjunction_print(out, (Notation){store, encoding->names, NULL}, needed, others);
}
