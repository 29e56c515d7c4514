#include "fragment/relation.h"

/* How many of b's leaves read an attribute that a reads too. */
static int leaves_in_common(const FragmentStore *store, int a, int b)
{
    const uint32_t *x = store_leaves(store, a);
    const uint32_t *y = store_leaves(store, b);
    int common = 0;
    for (int i = 0, j = 0; i < store->fragments[a].leaves && j < store->fragments[b].leaves;) {
        if (x[i] < y[j])
            i++;
        else
            common += x[i] == y[j++];
    }
    return common;
}

static bool summaries_are_exact(const FragmentStore *store)
{
    return store->attributes <= WORD_BITS && !store->has_concepts;
}

bool fragment_disjoint(const FragmentStore *store, int a, int b)
{
    if (!(store->fragments[a].summary & store->fragments[b].summary))
        return true;
    return !summaries_are_exact(store) && leaves_in_common(store, a, b) == 0;
}

bool fragment_spans(const FragmentStore *store, int outer, int inner)
{
    if (store->fragments[inner].summary & ~store->fragments[outer].summary)
        return false;
    return summaries_are_exact(store) ||
           leaves_in_common(store, outer, inner) == store->fragments[inner].leaves;
}

static bool has_operands_of(const FragmentStore *store, int whole, int part)
{
    const int wanted = store->fragments[part].arity;
    int found = 0;
    for (int i = 0; i < store->fragments[whole].arity && found < wanted; i++)
        found += store_operands(store, whole)[i] == store_operands(store, part)[found];
    return found == wanted;
}

bool fragment_has_part(const FragmentStore *store, int whole, int part)
{
    if (whole == part)
        return true;
    const Fragment *outer = &store->fragments[whole];
    if (store_is_leaf(store, whole) || !fragment_spans(store, whole, part))
        return false;
    if (outer->op <= OP_XOR && outer->op == store->fragments[part].op &&
        has_operands_of(store, whole, part))
        return true;
    for (int i = 0; i < outer->arity; i++)
        if (fragment_has_part(store, literal_fragment(store_operands(store, whole)[i]), part))
            return true;
    return false;
}
