/*
 * A Boolean task's inputs as the pixels of a picture. Where there are more inputs than pixels, it
 * is a slice: the other bits are those of an example. In a hierarchical problem the blocks'
 * parities choose the region, since that is the order in which the pattern can be seen. An
 * input with a range or with named values runs from its first value, and leaves pixels over.
 */
#ifndef MXOF_REPORT_EXPLAIN_INPUT_MAP_H
#define MXOF_REPORT_EXPLAIN_INPUT_MAP_H

#include "report/explain/instance.h"
#include "report/predict/predictor.h"

enum { MAP_BITS = 14, MAP_WORDS = (1 << MAP_BITS) / WORD_BITS };

typedef struct {
    const FormulaNames *names; /* may be NULL */
    int inputs;
    bool whole;         /* it is not a slice */
    bool blocks;        /* the first input of each block stands for the block's parity */
    int down, across;   /* the bits of a row's number, and of a column's */
    int axes[MAP_BITS]; /* the input for each bit of a pixel's number, most significant first */
    uint64_t truth[MAP_WORDS], answers[MAP_WORDS], errors[MAP_WORDS];
    uint64_t absent[MAP_WORDS]; /* the pixels that are left over */
    int wrong, present;
} InputMap;

/* Lays out a map with at most so many bits down and across. Only a formula needs its `problem`. */
void input_map_init(InputMap *map, const ProblemSpec *spec, const Problem *problem, int down,
                    int across);

/* The number or the list of values that an input belongs to, or NULL. So may `names` be. */
const InputGroup *input_map_number(const FormulaNames *names, int input);

static inline int input_map_pixels(const InputMap *map)
{
    return 1 << (map->down + map->across);
}

/* Without a predictor, it has only the truth. */
void input_map_paint(InputMap *map, Problem *problem, const Predictor *predictor, int task,
                     const Instance *example);

/* The pixel of an example, and the other way round, which is false if it is left over. */
int input_map_find(const InputMap *map, const Instance *example);
bool input_map_move(const InputMap *map, int pixel, Instance *example);

#endif
