/*
 * A formula with a hole in it. With x in the hole, its value is `base ^ (gate & x)`, so the hole
 * poses a small problem of its own, and one pass of popcounts tries every word on that.
 */
#ifndef MXOF_DISCOVER_HOLE_H
#define MXOF_DISCOVER_HOLE_H

#include "discover/search.h"

typedef struct Hole {
    const struct Hole *outer; /* NULL if the hole is the whole formula */
    Operator op;              /* of the node in `outer` that has this hole as an operand */
    const Literal *operands;
    int count, index;
    bool negated;
    double bits; /* that name the rest of the formula */
    ExampleSet base, gate;
} Hole;

/* The examples on which something should be false, and those on which it should be true. */
typedef struct {
    ExampleSet sides[2];
    Counts counts;
} Goal;

void hole_of_whole(Hole *hole, const Search *search);

/* Fills `outer` with a node, whose operand `index` is the new hole. It borrows the operands. */
void hole_within(Hole *hole, Search *search, const Hole *outer, Operator op,
                 const Literal *operands, int count, int index, bool negated);

/* The hole in `formula op x`, for an AND, an OR or an XOR. `room` is for the operands. */
void hole_beside(Hole *hole, Search *search, const Hole *outer, Operator op, Literal formula,
                 Literal room[2]);

/* The whole formula, with that in the hole; or NO_LITERAL. */
Literal hole_fill(Search *search, const Hole *hole, Literal filling);

/* The bits of the labels, given the whole formula with those values in the hole. */
double hole_label_bits(const Search *search, const Hole *hole, const ExampleSet *filling);

void hole_goal(Goal *goal, const Search *search, const Hole *hole);

/* The examples of each side on which the column holds. */
Counts goal_count(const Search *search, const Goal *goal, const BatchBits *column);

/* Among the first `words`, the one that says most about a goal for its price, with its sign; or
 * NO_LITERAL. */
Literal goal_best_word(Search *search, const Goal *goal, int words);

#endif
