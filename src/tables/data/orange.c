#include "tables/data/orange.h"

#include <string.h>

/* Each has its letter first, and then its word. */
static const char *const types[] = {"c",        "continuous", "t",      "time", "d",
                                    "discrete", "s",          "string", NULL};
static const char *const uses[] = {"c", "class", "m", "meta", "i", "ignore", "w", "weight", NULL};

typedef struct {
    bool fits, has_word, has_gap;
} Evidence;

/* A type may also be a list of values, and a use may be a key=value of the user's. */
static Evidence examine(const Dialect *dialect, int row, const char *const *keywords,
                        char in_others)
{
    Evidence evidence = {.fits = row < dialect->count};
    for (int i = 0; i < dialect->width; i++) {
        const char *cell = dialect_cell(dialect, row, i);
        const int found = words_find(keywords, cell);
        evidence.fits &= found >= 0 || !*cell || strchr(cell, in_others);
        evidence.has_word |= found % 2 == 1;
        evidence.has_gap |= !*cell;
    }
    return evidence;
}

int orange_declare(Table *table, const int *columns, const Dialect *dialect)
{
    const int row = dialect->titles + 1;
    const Evidence typed = examine(dialect, row, types, ' ');
    const Evidence used = examine(dialect, row + 1, uses, '=');
    const bool has_uses = used.fits && (used.has_word || used.has_gap || typed.has_word);
    if (!dialect->headed || !typed.fits ||
        !(has_uses || (typed.has_word && dialect->separator == SEPARATOR_TAB)))
        return 0;
    static const ColumnType meant_types[] = {TYPE_NUMBER, TYPE_DATE, TYPE_CATEGORY, TYPE_TEXT};
    static const ColumnUse meant_uses[] = {USE_TARGET, USE_IGNORED, USE_IGNORED, USE_WEIGHT};
    for (int i = 0; i < dialect->width; i++) {
        Column *column = &table->columns[columns[i]];
        const int type = words_find(types, dialect_cell(dialect, row, i));
        const int use = has_uses ? words_find(uses, dialect_cell(dialect, row + 1, i)) : -1;
        if (*dialect_cell(dialect, row, i))
            column->type = type < 0 ? TYPE_CATEGORY : meant_types[type / 2];
        if (use >= 0)
            column->use = meant_uses[use / 2];
    }
    return 1 + has_uses;
}
