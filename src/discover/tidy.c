#include "discover/tidy.h"

#include <stdlib.h>

#include "discover/decompose.h"

/* A step in a diagram misses the cache, and takes as long as this many passes over a batch. */
enum { STEP_EFFORT = 16 };

typedef struct {
    const FragmentStore *store;
    Bdd bdd;
    Literal meanings[MAX_VARIABLES];
    int count;
    int *uses;      /* by leaf */
    int *variables; /* by leaf: 1 + its variable, or 0 */
} Diagram;

/* Returns the most uses of any leaf. */
static int count_uses(Diagram *diagram, int fragment)
{
    if (store_is_leaf(diagram->store, fragment))
        return ++diagram->uses[fragment];
    int most = 0;
    for (int i = 0; i < diagram->store->fragments[fragment].arity; i++)
        most = max_int(most, count_uses(diagram, literal_fragment(
                                                     store_operands(diagram->store, fragment)[i])));
    return most;
}

static void number_leaves(Diagram *diagram, int fragment, int least_uses)
{
    const bool leaf = store_is_leaf(diagram->store, fragment);
    for (int i = 0; !leaf && i < diagram->store->fragments[fragment].arity; i++)
        number_leaves(diagram, literal_fragment(store_operands(diagram->store, fragment)[i]),
                      least_uses);
    if (!leaf || diagram->variables[fragment] || diagram->uses[fragment] < least_uses)
        return;
    diagram->bdd.failed |= diagram->count == MAX_VARIABLES;
    if (diagram->bdd.failed)
        return;
    diagram->meanings[diagram->count] = literal_of(fragment, false);
    diagram->variables[fragment] = ++diagram->count;
}

static int function_of(Diagram *diagram, Literal literal)
{
    Bdd *bdd = &diagram->bdd;
    const int id = literal_fragment(literal);
    const Fragment *fragment = &diagram->store->fragments[id];
    int operands[MAX_VARIABLES] = {0};
    int room[MAX_VARIABLES + 1];
    bdd->failed |= fragment->arity > MAX_VARIABLES;
    if (bdd->failed)
        return BDD_FALSE;
    if (store_is_leaf(diagram->store, id))
        return bdd_flip_if(bdd, bdd_variable(bdd, diagram->variables[id] - 1),
                           literal_negated(literal));
    for (int i = 0; i < fragment->arity; i++)
        operands[i] = function_of(diagram, store_operands(diagram->store, id)[i]);
    int function = fragment->op == OP_AND;
    for (int i = fragment->arity - 1; i >= 0 && fragment->op <= OP_XOR; i--)
        function = (fragment->op == OP_AND ? bdd_and : bdd_xor)(bdd, operands[i], function);
    if (fragment->op == OP_MAJ)
        function = bdd_majority(bdd, operands, fragment->arity, room);
    const int selectors = fragment->op == OP_MUX ? multiplexer_address_bits(fragment->arity) : 0;
    for (int s = selectors - 1, *choices = operands + selectors; s >= 0; s--)
        for (int i = 0; i < 1 << s; i++)
            function = choices[i] =
                bdd_choose(bdd, operands[s], choices[2 * i], choices[2 * i + 1]);
    return bdd_flip_if(bdd, function, literal_negated(literal));
}

static Literal as_it_is(void *context, int leaf)
{
    (void)context;
    return literal_of(leaf, false);
}

/* A diagram stays small if the leaves that are read most come first, and neighbours together. */
static Literal decomposed(Search *search, Diagram *diagram, Literal formula, int most_uses)
{
    const int leaves = search->store.fragments[literal_fragment(formula)].leaves;
    const int64_t steps = (int64_t)(search->effort / STEP_EFFORT);
    bdd_init(&diagram->bdd, steps);
    for (int least = (most_uses + 1) / 2; least > 0; least = least > 1 ? max_int(1, least / 4) : 0)
        number_leaves(diagram, literal_fragment(formula), least);
    const int function = function_of(diagram, formula);
    const Literal found =
        decompose(&diagram->bdd, function, &search->store, diagram->meanings, 2 * leaves);
    search->effort -= STEP_EFFORT * (double)(steps - diagram->bdd.steps_left);
    search->arena.failed |= diagram->bdd.out_of_memory;
    bdd_free(&diagram->bdd);
    return formula_rewrite(&search->store, found, as_it_is, NULL);
}

Literal formula_tidy(Search *search, Literal formula)
{
    if (literal_fragment(formula) >= search->store.count)
        return formula;
    int *room = calloc(2 * (size_t)search->store.count, sizeof *room);
    search->arena.failed |= !room;
    if (!room)
        return formula;
    Diagram diagram = {&search->store, .uses = room, .variables = room + search->store.count};
    const int most_uses = count_uses(&diagram, literal_fragment(formula));
    const Literal found =
        most_uses > 1 ? decomposed(search, &diagram, formula, most_uses) : NO_LITERAL;
    free(room);
    return found == NO_LITERAL ? formula : found;
}
