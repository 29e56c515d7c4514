#include "discover/factor.h"

#include <stdlib.h>
#include <string.h>

/* Where a fragment, or a set of operands, stands in the lines. */
typedef struct {
    int uses;
    int oldest;
    bool shared; /* among lines */
} Usage;

/* An operand of an AND or an XOR. */
typedef struct {
    uint64_t key;
    int node;
} Membership;

typedef struct {
    FragmentStore *store;
    const Literal *lines;
    int line_count;
    Usage *usages; /* by fragment */
    int *tallies;  /* by literal */
    Membership *members;
    int member_count, member_capacity;
    Factor best;
    int saving;
} Census;

int formula_length(const FragmentStore *store, Literal formula)
{
    const int id = literal_fragment(formula);
    int length = store_is_leaf(store, id) ? leaf_size(store, id) : 0;
    for (int i = 0; !store_is_leaf(store, id) && i < store->fragments[id].arity; i++)
        length += formula_length(store, store_operands(store, id)[i]);
    return length;
}

static void add_usage(Usage *usage, Usage more)
{
    usage->shared |= more.shared || (usage->uses > 0 && usage->oldest != more.oldest);
    usage->oldest = usage->uses > 0 ? min_int(usage->oldest, more.oldest) : more.oldest;
    usage->uses += more.uses;
}

static void count_uses(Census *census, int id, int line)
{
    const Fragment *fragment = &census->store->fragments[id];
    const bool fresh = census->usages[id].uses == 0;
    add_usage(&census->usages[id], (Usage){1, line, false});
    for (int i = 0; !store_is_leaf(census->store, id) && i < fragment->arity; i++) {
        const Literal operand = store_operands(census->store, id)[i];
        count_uses(census, literal_fragment(operand), line);
        census->store->failed |=
            !RESERVE(census->members, census->member_capacity, census->member_count + 1);
        if (fresh && fragment->op <= OP_XOR && !census->store->failed)
            census->members[census->member_count++] =
                (Membership){(uint64_t)fragment->op << 32 | operand, id};
    }
}

static void consider(Census *census, int piece, Usage usage)
{
    if (!usage.shared)
        return;
    const int length = formula_length(census->store, literal_of(piece, false));
    if ((usage.uses - 1) * (length - 1) <= census->saving)
        return;
    int owner = 0;
    while (owner < census->line_count && literal_fragment(census->lines[owner]) != piece)
        owner++;
    const bool owned = owner < census->line_count;
    const int saving = owned ? (usage.uses - 1) * (length - 1) : factor_saving(length, usage.uses);
    if (saving <= census->saving)
        return;
    census->saving = saving;
    census->best = (Factor){piece, usage.oldest, owned ? owner : -1};
}

/* The operands that all nodes with one certain operand have in common. */
static void consider_common(Census *census, const Membership *members, int count)
{
    FragmentStore *store = census->store;
    Usage usage = {0};
    for (int m = 0; m < count; m++) {
        add_usage(&usage, census->usages[members[m].node]);
        for (int i = 0; i < store->fragments[members[m].node].arity; i++) {
            int *tally = &census->tallies[store_operands(store, members[m].node)[i]];
            *tally = m == 0 || *tally == m ? m + 1 : *tally;
        }
    }
    Literal common[MAX_LEAVES];
    int found = 0;
    for (int i = 0; i < store->fragments[members->node].arity; i++) {
        const Literal operand = store_operands(store, members->node)[i];
        if (census->tallies[operand] == count)
            common[found++] = operand;
        census->tallies[operand] = 0;
    }
    const Literal piece = found > 1 && usage.shared
                              ? formula_of(store, store->fragments[members->node].op, common, found)
                              : NO_LITERAL;
    if (literal_fragment(piece) < store->count)
        consider(census, literal_fragment(piece), usage);
}

static int by_key(const void *left, const void *right)
{
    const Membership *a = left;
    const Membership *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->node - b->node;
}

Factor factor_find(FragmentStore *store, const Literal *lines, int count)
{
    const int known = store->count;
    Census census = {store,
                     lines,
                     count,
                     calloc((size_t)known, sizeof(Usage)),
                     calloc(2 * (size_t)known, sizeof(int)),
                     .best.fragment = NO_FRAGMENT};
    store->failed |= !census.usages || !census.tallies;
    for (int line = 0; line < count && !store->failed; line++)
        count_uses(&census, literal_fragment(lines[line]), line);
    if (census.member_count > 0)
        qsort(census.members, (size_t)census.member_count, sizeof(Membership), by_key);
    for (int first = 0, end = 1; first < census.member_count && !store->failed; first = end++) {
        while (end < census.member_count && census.members[end].key == census.members[first].key)
            end++;
        if (end - first > 1)
            consider_common(&census, census.members + first, end - first);
    }
    for (int id = store->attributes; id < known && !store->failed; id++)
        consider(&census, id, census.usages[id]);
    free(census.usages);
    free(census.tallies);
    free(census.members);
    return store->failed ? (Factor){.fragment = NO_FRAGMENT} : census.best;
}

/* Takes the piece's operands out of a node's, if it has them all. Returns how many are left. */
static int take_out(const FragmentStore *store, Literal *operands, int count, int piece)
{
    const Literal *wanted = store_operands(store, piece);
    const int arity = store->fragments[piece].arity;
    int found = 0;
    for (int i = 0; i < count && found < arity; i++)
        found += operands[i] == wanted[found];
    if (found < arity)
        return count;
    int kept = 0;
    for (int i = 0, taken = 0; i < count; i++) {
        const bool its = taken < arity && operands[i] == wanted[taken];
        operands[kept] = operands[i];
        kept += !its;
        taken += its;
    }
    return kept;
}

Literal factor_out(FragmentStore *store, Literal formula, int piece, Literal leaf)
{
    const int id = literal_fragment(formula);
    if (id == piece)
        return literal_flip_if(leaf, literal_negated(formula));
    const Fragment fragment = store->fragments[id];
    if (store_is_leaf(store, id) || (store->fragments[piece].summary & ~fragment.summary))
        return formula;
    Literal operands[MAX_LEAVES];
    memcpy(operands, store_operands(store, id), (size_t)fragment.arity * sizeof *operands);
    int count = fragment.op <= OP_XOR && fragment.op == store->fragments[piece].op
                    ? take_out(store, operands, fragment.arity, piece)
                    : fragment.arity;
    for (int i = 0; i < count; i++)
        operands[i] = factor_out(store, operands[i], piece, leaf);
    if (count < fragment.arity)
        operands[count++] = leaf;
    return formula_flip_if(formula_of(store, fragment.op, operands, count),
                           literal_negated(formula));
}
