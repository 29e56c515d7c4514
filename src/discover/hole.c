#include "discover/hole.h"

#include <string.h>

/* What it costs to rank a word, beside counting it, in passes over a batch. */
enum { RANKING_EFFORT = 6 };

static const ExampleSet nothing;

void hole_of_whole(Hole *hole, const Search *search)
{
    const ExampleSet *classes = search->examples->classes;
    hole->outer = NULL;
    hole->bits = 0;
    for (int b = 0; b < search->batches; b++) {
        hole->base.batches[b] = nothing.batches[b];
        hole->gate.batches[b] = batch_or(classes[0].batches[b], classes[1].batches[b]);
    }
}

void hole_within(Hole *hole, Search *search, const Hole *outer, Operator op,
                 const Literal *operands, int count, int index, bool negated)
{
    hole->outer = outer;
    hole->op = op;
    hole->operands = operands;
    hole->count = count;
    hole->index = index;
    hole->negated = negated;
    hole->bits = outer->bits;
    const BatchBits *columns[MAX_LEAVES];
    Literal signs[MAX_LEAVES];
    for (int i = 0; i < count; i++) {
        signs[i] = i == index ? ALWAYS_0 : operands[i];
        columns[i] = search_column(search, signs[i]);
        hole->bits += search_price(search, signs[i]);
    }
    search_apply(search, op, columns, signs, count, hole->base.batches);
    signs[index] = ALWAYS_1;
    search_apply(search, op, columns, signs, count, hole->gate.batches);
    for (int b = 0; b < search->batches; b++) {
        const BatchBits low = hole->base.batches[b];
        hole->gate.batches[b] =
            batch_and(outer->gate.batches[b], batch_xor(low, hole->gate.batches[b]));
        hole->base.batches[b] = batch_xor(
            outer->base.batches[b], batch_and(outer->gate.batches[b], batch_flip_if(low, negated)));
    }
    search->effort -= 2.0 * (count + 1) * search->batches;
}

/* The store has no OR, so the hole of one is negated, like its other operand and its value. */
void hole_beside(Hole *hole, Search *search, const Hole *outer, Operator op, Literal formula,
                 Literal room[2])
{
    room[0] = literal_flip_if(formula, op == OP_OR);
    hole_within(hole, search, outer, op == OP_XOR ? OP_XOR : OP_AND, room, 2, 1, op == OP_OR);
}

Literal hole_fill(Search *search, const Hole *hole, Literal filling)
{
    for (; hole->outer; hole = hole->outer) {
        Literal operands[MAX_LEAVES];
        memcpy(operands, hole->operands, (size_t)hole->count * sizeof *operands);
        operands[hole->index] = filling;
        filling = formula_flip_if(formula_of(&search->store, hole->op, operands, hole->count),
                                  hole->negated);
    }
    return filling;
}

double hole_label_bits(const Search *search, const Hole *hole, const ExampleSet *filling)
{
    ExampleSet whole;
    for (int b = 0; b < search->batches; b++)
        whole.batches[b] =
            batch_xor(hole->base.batches[b], batch_and(hole->gate.batches[b], filling->batches[b]));
    return bits_given(search->counts, search_count(search, &whole));
}

void hole_goal(Goal *goal, const Search *search, const Hole *hole)
{
    for (int b = 0; b < search->batches; b++) {
        const BatchBits wanted =
            batch_xor(search->examples->classes[1].batches[b], hole->base.batches[b]);
        goal->sides[1].batches[b] = batch_and(hole->gate.batches[b], wanted);
        goal->sides[0].batches[b] = batch_and(hole->gate.batches[b], batch_not(wanted));
    }
    for (int side = 0; side < 2; side++)
        goal->counts.of[side] =
            batches_in_both(goal->sides[side].batches, goal->sides[side].batches, search->batches);
}

Counts goal_count(const Search *search, const Goal *goal, const BatchBits *column)
{
    return (Counts){{batches_in_both(column, goal->sides[0].batches, search->batches),
                     batches_in_both(column, goal->sides[1].batches, search->batches)}};
}

Literal goal_best_word(Search *search, const Goal *goal, int words)
{
    if (!goal->counts.of[0] || !goal->counts.of[1])
        return NO_LITERAL;
    for (int side = 0; side < 2; side++)
        columns_count(search_words(search, 0, words), nothing.batches, goal->sides[side].batches,
                      search->batches, search->tallies + side * words);
    search->effort -= (double)words * (2 * search->batches + RANKING_EFFORT);
    Literal best = NO_LITERAL;
    double most = -(double)INFINITY;
    for (int i = 0; i < words; i++) {
        const Counts holding = {{search->tallies[i], search->tallies[words + i]}};
        const double saved = bits_saved_roughly(goal->counts, holding);
        if (saved <= most || saved == 0)
            continue;
        const double gain = saved - search_price(search, search->words[i].literal);
        if (gain > most) {
            most = gain;
            best = literal_flip_if(search->words[i].literal, leaning(goal->counts, holding) < 0);
        }
    }
    return best;
}
