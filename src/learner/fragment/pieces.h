/* The operands of one & or | or ^, as text, put in the order and the form that people write. */
#ifndef MXOF_LEARNER_FRAGMENT_PIECES_H
#define MXOF_LEARNER_FRAGMENT_PIECES_H

#include "base/text.h"

typedef struct {
    Text text;
    int rank;    /* the lowest comes first */
    bool chains; /* it is one comparison, among the operands of an & */
} Piece;

/* The sign that a comparison's text has outside all brackets and backticks, or NULL. */
const char *comparison_sign(const char *text);

/* Writes `a < b & b < c` as `a < b < c`, and frees the pieces' texts. */
void pieces_join(Text *out, Piece *pieces, int count, const char *sign);

#endif
