#include "discover/moves.h"

#include <string.h>

#include "discover/decompose.h"
#include "discover/hole.h"
#include "discover/tidy.h"

/* One look at every node of a formula, for the best change. */
typedef struct {
    Search *search;
    bool far; /* it also tries changes that pay only after several words */
    Literal best;
    double cost;
} Sweep;

static void propose(Sweep *sweep, const Hole *hole, Literal filling)
{
    Search *search = sweep->search;
    ExampleSet values;
    search_values(search, filling, &values);
    const double labels = hole_label_bits(search, hole, &values);
    if (hole->bits + search_price(search, filling) + labels > sweep->cost - LEAST_GAIN)
        return;
    const Literal whole = hole_fill(search, hole, filling);
    const double cost = search_price(search, whole) + labels;
    if (cost > sweep->cost - LEAST_GAIN)
        return;
    sweep->best = whole;
    sweep->cost = cost;
}

/* Proposes the hole's best word and returns it, unless even a perfect one could not pay. */
static Literal try_words(Sweep *sweep, const Hole *hole)
{
    Search *search = sweep->search;
    Goal goal;
    hole_goal(&goal, search, hole);
    if (hole->bits + search->leaf_bits + hole_label_bits(search, hole, &goal.sides[1]) >=
        sweep->cost)
        return NO_LITERAL;
    const Literal word = goal_best_word(search, &goal, search->word_count);
    if (word != NO_LITERAL)
        propose(sweep, hole, word);
    return word;
}

/* Joins the best word again and again. A rule of several tests may be worthless until the last. */
static void grow(Sweep *sweep, const Hole *outer, Operator op, Literal word)
{
    Search *search = sweep->search;
    for (Literal grown = word; grown != NO_LITERAL && search_goes_on(search);) {
        Hole hole;
        Goal goal;
        Literal room[2];
        hole_beside(&hole, search, outer, op, grown, room);
        word = try_words(sweep, &hole);
        if (word == NO_LITERAL)
            return;
        ExampleSet values;
        search_values(search, word, &values);
        hole_goal(&goal, search, &hole);
        if (bits_saved(goal.counts, goal_count(search, &goal, values.batches)) <= 0)
            return;
        grown = formula_of_two(&search->store, op, grown, literal_flip_if(word, op == OP_OR));
    }
}

static Literal try_hole(Sweep *sweep, const Hole *hole)
{
    const Literal word = try_words(sweep, hole);
    if (sweep->far && word != NO_LITERAL) {
        grow(sweep, hole, OP_AND, word);
        grow(sweep, hole, OP_OR, word);
    }
    return word;
}

static void try_three(Sweep *sweep, const Hole *outer, Operator op, const Literal three[3],
                      int index)
{
    for (int i = 0; i < 3; i++)
        if (i != index && three[i] == NO_LITERAL)
            return;
    Hole hole;
    hole_within(&hole, sweep->search, outer, op, three, 3, index, false);
    try_words(sweep, &hole);
}

/* Puts a word beside the node, or two: one that it goes with, and then the best third. */
static void try_beside(Sweep *sweep, const Hole *outer, Literal node)
{
    static const Operator ops[] = {OP_AND, OP_OR, OP_XOR};
    Literal words[COUNT_OF(ops)];
    for (int i = 0; i < COUNT_OF(ops); i++) {
        Hole hole;
        Literal room[2];
        hole_beside(&hole, sweep->search, outer, ops[i], node, room);
        words[i] = formula_flip_if(try_hole(sweep, &hole), ops[i] == OP_OR);
    }
    for (int i = 0; i < 2 && (i == 0 || words[1] != words[0]); i++) {
        try_three(sweep, outer, OP_MAJ, (Literal[]){node, words[i], 0}, 2);
        try_three(sweep, outer, OP_MUX, (Literal[]){0, node, words[i]}, 0);
    }
    try_three(sweep, outer, OP_MUX, (Literal[]){words[2], node, 0}, 2);
}

/* A majority stays balanced only if it gains two voters at once. */
static void try_voters(Sweep *sweep, const Hole *outer, Literal node, Literal *voters, int count)
{
    Hole hole;
    voters[count] = ALWAYS_1;
    hole_within(&hole, sweep->search, outer, OP_MAJ, voters, count + 2, count + 1,
                literal_negated(node));
    if ((voters[count] = try_words(sweep, &hole)) == NO_LITERAL)
        return;
    hole_within(&hole, sweep->search, outer, OP_MAJ, voters, count + 2, count + 1,
                literal_negated(node));
    try_words(sweep, &hole);
}

static void visit(Sweep *sweep, const Hole *hole, Literal node);

static void visit_operands(Sweep *sweep, const Hole *outer, Literal node)
{
    Search *search = sweep->search;
    const int id = literal_fragment(node);
    const Fragment fragment = search->store.fragments[id];
    if (fragment.arity > MAX_VARIABLES)
        return;
    Literal operands[MAX_VARIABLES + 2];
    memcpy(operands, store_operands(&search->store, id), (size_t)fragment.arity * sizeof *operands);
    if (fragment.op == OP_MAJ)
        try_voters(sweep, outer, node, operands, fragment.arity);
    /* The effort may run out on the way, and then it should not always be at the same place. */
    const int first = random_below(&search->random, fragment.arity);
    for (int turn = 0; turn < fragment.arity && search_goes_on(search); turn++) {
        const int i = (first + turn) % fragment.arity;
        propose(sweep, outer, literal_flip_if(operands[i], literal_negated(node)));
        Hole hole;
        hole_within(&hole, search, outer, fragment.op, operands, fragment.arity, i,
                    literal_negated(node));
        visit(sweep, &hole, operands[i]);
    }
}

static void visit(Sweep *sweep, const Hole *hole, Literal node)
{
    const FragmentStore *store = &sweep->search->store;
    propose(sweep, hole, ALWAYS_0);
    propose(sweep, hole, ALWAYS_1);
    try_hole(sweep, hole);
    if (literal_is_constant(node))
        return;
    try_beside(sweep, hole, node);
    const int id = literal_fragment(node);
    if (!store_is_leaf(store, id) || (sweep->far && leaf_is_wrapper(store, id)))
        visit_operands(sweep, hole, node);
}

static Literal oriented(Search *search, Literal formula)
{
    if (literal_is_constant(formula))
        return literal_of_constant(search->counts.of[1] > search->counts.of[0]);
    ExampleSet values;
    search_values(search, formula, &values);
    return literal_flip_if(formula, leaning(search->counts, search_count(search, &values)) < 0);
}

Literal moves_improve(Search *search, Literal formula)
{
    Sweep sweep = {search, false, formula, search_cost(search, formula)};
    Hole whole;
    hole_of_whole(&whole, search);
    while (search_goes_on(search)) {
        const double before = sweep.cost;
        visit(&sweep, &whole, oriented(search, sweep.best));
        const bool stuck = sweep.cost == before;
        if (stuck == !sweep.far)
            propose(&sweep, &whole, formula_tidy(search, sweep.best));
        if (stuck && sweep.far)
            break;
        sweep.far = sweep.cost == before;
    }
    return oriented(search, sweep.best);
}
