/*
 * XCSCFC's conditions, after Iqbal, Browne and Zhang: a fixed number of places, each a don't-care
 * or a random tree of depth at most 2. Its ObservedList is not an OL. It holds the leaves that a
 * smaller problem has handed up, once it is `renewed`.
 */
#include "learner/xof/breeder.h"

enum { DEPTH = 2, MOST_DRAWS = 64 };

/* A node is a leaf or one of the five functions, each as likely as the others. */
typedef enum { NODE_AND, NODE_OR, NODE_NAND, NODE_NOR, NODE_NOT, NODE_LEAF, NODE_KINDS } NodeKind;

static int places(const Breeding *breeding)
{
    return min_int(breeding->features->store.attributes, breeding->parameters->cover_slots);
}

static Literal draw_leaf(const Breeding *breeding)
{
    const ObservedList *handed_up = breeding->observed;
    const int fragment =
        handed_up->renewed && random_coin(breeding->random)
            ? handed_up->entries[random_below(breeding->random, handed_up->count)].fragment
            : random_below(breeding->random, breeding->features->store.attributes);
    return literal_of(fragment, false);
}

/* NO_LITERAL if the tree would pass the limit on leaves. */
static Literal draw_tree(const Breeding *breeding, int depth)
{
    const NodeKind kind = depth ? (NodeKind)random_below(breeding->random, NODE_KINDS) : NODE_LEAF;
    if (kind == NODE_LEAF)
        return draw_leaf(breeding);
    const Literal a = draw_tree(breeding, depth - 1);
    if (a == NO_LITERAL || kind == NODE_NOT)
        return literal_flip_if(a, a != NO_LITERAL);
    const Literal b = draw_tree(breeding, depth - 1);
    if (b == NO_LITERAL)
        return b;
    const bool negated_operands = kind == NODE_OR || kind == NODE_NOR;
    const int joined =
        features_join(breeding->features, OP_AND, literal_flip_if(a, negated_operands),
                      literal_flip_if(b, negated_operands),
                      (Origin){.kind = ORIGIN_BUILT, .trial = breeding->trial});
    return joined == NO_FRAGMENT ? NO_LITERAL
                                 : literal_of(joined, kind == NODE_OR || kind == NODE_NAND);
}

static void add_matching(const Breeding *breeding, Conjunction *condition)
{
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        const Literal tree = draw_tree(breeding, DEPTH);
        if (tree != NO_LITERAL &&
            tree == features_true_literal(breeding->features, literal_fragment(tree),
                                          breeding->instance)) {
            conjunction_add(condition, tree);
            return;
        }
    }
}

static void cover(const Breeding *breeding, Conjunction *condition)
{
    for (int place = 0; place < places(breeding); place++)
        if (!random_chance(breeding->random, breeding->parameters->p_dont_care))
            add_matching(breeding, condition);
}

/* Two-point crossover of whole CFs. A condition is a set, so each CF's place is drawn afresh. */
static void cross(const Breeding *breeding, const Conjunction parents[2], Conjunction children[2])
{
    const float first = random_unit(breeding->random);
    const float second = random_unit(breeding->random);
    for (int p = 0; p < 2; p++) {
        for (int i = 0; i < parents[p].length; i++) {
            const Literal literal = parents[p].literals[i];
            const float place = random_unit(breeding->random);
            const bool swapped = (place >= first) != (place >= second) &&
                                 conjunction_find(&parents[!p], literal) < 0;
            if (children[p != swapped].length < places(breeding))
                conjunction_add(&children[p != swapped], literal);
        }
    }
}

/* A CF becomes a don't-care, and a don't-care a matching CF. */
static Mutation mutate(const Breeding *breeding, Conjunction *condition)
{
    const int dont_cares = places(breeding) - condition->length;
    Mutation mutation = MUTATION_NONE;
    for (int i = condition->length - 1; i >= 0; i--) {
        if (!random_chance(breeding->random, breeding->parameters->mu))
            continue;
        conjunction_remove(condition, i);
        mutation = mutation_and(mutation, MUTATION_REMOVE);
    }
    for (int i = 0; i < dont_cares; i++) {
        if (!random_chance(breeding->random, breeding->parameters->mu))
            continue;
        add_matching(breeding, condition);
        mutation = mutation_and(mutation, MUTATION_ADD_BUILT);
    }
    return mutation;
}

const Breeder xcscfc_breeder = {cover, cross, mutate};
