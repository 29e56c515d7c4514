/* Leaving out of a printed condition what goes without saying, as x <= 5 does beside x <= 2. */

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
    conjunction_print(out, (Notation){store, encoding->names, NULL}, needed, kept);
}
