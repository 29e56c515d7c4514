#include "discover/board.h"

#include <limits.h>

const InputGroup *board_of(const FormulaNames *names, const int *cells, int count)
{
    const InputGroup *board = count ? names_group_of(names, cells[0]) : NULL;
    for (int i = 0; board && i < count; i++)
        if (board->kind != GROUP_BOARD || names_group_of(names, cells[i]) != board)
            return NULL;
    return board;
}

typedef struct {
    int row, column;
} Square;

static Square turned(const InputGroup *board, int cell, int symmetry)
{
    const int row = (cell - board->first) / board->columns * (symmetry & 1 ? -1 : 1);
    const int column = (cell - board->first) % board->columns * (symmetry & 2 ? -1 : 1);
    return symmetry & 4 ? (Square){column, row} : (Square){row, column};
}

/* A move is a symmetry, and the square for the top left corner of what comes of it. */
bool board_move(const InputGroup *board, int move, const int *cells, int count, int *moved)
{
    const int symmetry = move % BOARD_SYMMETRIES;
    const int corner = move / BOARD_SYMMETRIES;
    Square least = {INT_MAX, INT_MAX};
    for (int i = 0; i < count; i++) {
        const Square square = turned(board, cells[i], symmetry);
        least = (Square){min_int(least.row, square.row), min_int(least.column, square.column)};
    }
    for (int i = 0; i < count; i++) {
        const Square square = turned(board, cells[i], symmetry);
        const int row = square.row - least.row + corner / board->columns;
        const int column = square.column - least.column + corner % board->columns;
        if (column >= board->columns || row >= board->count / board->columns)
            return false;
        moved[i] = board->first + row * board->columns + column;
    }
    return true;
}
