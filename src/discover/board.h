/* Moving a set of cells about a board: shifted, turned and mirrored. */
#ifndef MXOF_DISCOVER_BOARD_H
#define MXOF_DISCOVER_BOARD_H

#include "learner/fragment/names.h"

enum { BOARD_SYMMETRIES = 8 };

static inline int board_moves(const InputGroup *board)
{
    return BOARD_SYMMETRIES * board->count;
}

/* The board that holds all of those attributes, or NULL. */
const InputGroup *board_of(const FormulaNames *names, const int *cells, int count);

/* Where one of the moves takes them. False if that is off the board. */
bool board_move(const InputGroup *board, int move, const int *cells, int count, int *moved);

#endif
