/* CFs drawn as trees. */
#ifndef MXOF_SCREEN_DRAW_TREE_H
#define MXOF_SCREEN_DRAW_TREE_H

#include "learner/fragment/print.h"
#include "screen/draw/pen.h"

/* The root's operator, or the attribute's name, in at most `width` columns. */
void tree_draw_root(Pen *pen, Notation notation, Literal literal, int width, bool selected);

/* The lines of branches under the root. When `compact`, attributes side by side share a line. */
int tree_branch_count(const FragmentStore *store, Literal literal, bool compact);

/* Draws the branches from the pen down, in at most `most` lines. */
void tree_draw_branches(Pen *pen, Notation notation, Literal literal, bool compact, int most);

/* Writes at the end of a node's line. */
typedef struct {
    void (*draw)(Pen *pen, int fragment, const void *context);
    const void *context;
} TreeNotes;

/* Draws the root and its compact branches in at most `most` lines. */
void tree_draw_noted(Pen *pen, Notation notation, Literal literal, int most, TreeNotes notes);

/* Draws the whole tree with its root at the top and its leaves spread below. A test is drawn as its
 * arithmetic, unless the notation is without parts. */
void tree_draw_diagram(Pen *pen, Notation notation, Literal literal);

/* Gives a sub-tree a colour of its own, or ROLE_TEXT for none. */
typedef struct {
    Role (*role_of)(int fragment, const void *context);
    const void *context;
    Role role; /* of the sub-tree in hand */
} TreeInk;

void tree_draw_inked(Pen *pen, Notation notation, Literal literal, TreeInk ink);

/* Drops the spaces around XORs, for a formula that does not fit. */
void formula_squeeze(Text *formula);

/* The formula, with its operators in their colour, in at most `width` columns. */
void formula_draw(Pen *pen, const char *formula, int width, bool selected);
void fragment_draw(Pen *pen, Notation notation, int fragment, int width, bool selected);

/* The tree in Graphviz's DOT. */
void tree_to_dot(Text *out, Notation notation, Literal literal);

/* Adds users' text as a quoted string of DOT. */
void dot_add_text(Text *out, const char *text);

#endif
