/* Turning the canonical form back into the one with the fewest negations, for people to read. */
#ifndef MXOF_LEARNER_FRAGMENT_PRINT_H
#define MXOF_LEARNER_FRAGMENT_PRINT_H

#include "base/text.h"
#include "learner/fragment/conjunction.h"
#include "learner/fragment/names.h"

typedef struct {
    const char *holds; /* legs = 4 */
    const char *fails; /* legs != 4, or NULL where only "not" says it */
} AttributeName;

/* Gives what to show for a named leaf, which may be a whole formula of another store. */
typedef struct {
    Literal (*resolve)(void *context, const FragmentStore **store, Literal leaf);
    void *context;
    int (*rank)(void *context, int fragment); /* orders operands, the lowest first; may be NULL */
} LeafNaming;

/* Fragments with the names of their attributes. Without names, those are D0, D1 and so on. */
typedef struct {
    const FragmentStore *store;
    const AttributeName *names;
    const FormulaNames *parts; /* may be NULL */
    LeafNaming leaves; /* without one, they are shown by the names that they were made with */
    bool terse;        /* comparisons beside a ^ get no brackets, as in the results of a run */
} Notation;

/* For other programs to read, and for showing what a name stands for. */
static inline Notation without_parts(Notation notation)
{
    notation.parts = NULL;
    return notation;
}

/* The top node of a literal as it is shown. */
typedef struct {
    Operator op;
    bool negated;
    int arity;
    int fragment;
    int flipped;   /* the operand of an XOR that takes over its negation, or -1 */
    bool inverted; /* the choices of a MUX, or the operands of a MAJ, are shown negated */
} Shape;

Shape shape_of(const FragmentStore *store, Literal literal);

/* The same for a tree, which has its negations at the leaves. A tie among voters cannot be. */
Shape shape_inward(const FragmentStore *store, Literal literal);
Literal shape_operand(const FragmentStore *store, Shape shape, int index);

/* Such as AND, NAND or MUX. */
const char *shape_label(Shape shape);

/* The more readable of a fragment and its negation. */
Literal fragment_readable(const FragmentStore *store, int fragment);

/* The scenario's name for a fragment, or NULL. `negated` says whether the literal is its opposite.
 */
const char *part_name(Notation notation, Literal literal, bool *negated);

/* Whether it is a leaf that is named as a comparison. */
bool leaf_is_test(const FragmentStore *store, int fragment);

/* What a name stands for, through any further names. A test stays, as does any other fragment. */
int fragment_behind_names(const FragmentStore *store, int fragment);

/* In the syntax of formulas. */
void literal_print(Text *out, Notation notation, Literal literal);
void fragment_print(Text *out, Notation notation, int fragment);

/* A rule's condition, by first attribute; "anything" if it is empty. */
void conjunction_print(Text *out, Notation notation, Conjunction condition);

#endif
