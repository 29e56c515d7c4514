#include "learner/fragment/relation.h"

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
