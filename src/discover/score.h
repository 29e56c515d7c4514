/* Description length: the one rule for what to believe is the bits saved, less the bits to name. */
#ifndef MXOF_DISCOVER_SCORE_H
#define MXOF_DISCOVER_SCORE_H

#include <math.h>

/* Keeps rounding from passing for a gain. */
#define LEAST_GAIN 1e-6

/* Some examples, by their class. */
typedef struct {
    int of[2];
} Counts;

/*
 * The length of their labels in a code that learns the rate as it goes, like Krichevsky and
 * Trofimov's. Noise only makes it longer, and few examples can save only a few bits.
 */
static inline double bits_of_labels(Counts counts)
{
    const double all = counts.of[0] + counts.of[1];
    double bits = log2(all + 1) / 2;
    for (int side = 0; side < 2 && counts.of[0] && counts.of[1]; side++)
        bits += counts.of[side] * log2(all / counts.of[side]);
    return bits;
}

static inline Counts counts_without(Counts all, Counts some)
{
    return (Counts){{all.of[0] - some.of[0], all.of[1] - some.of[1]}};
}

/* The same for one who is told which of them a formula holds on. */
static inline double bits_given(Counts all, Counts holding)
{
    return bits_of_labels(holding) + bits_of_labels(counts_without(all, holding));
}

static inline double bits_saved(Counts all, Counts holding)
{
    return bits_of_labels(all) - bits_given(all, holding);
}

/* Positive if the formula goes with class 1, and negative if it goes with class 0. */
static inline double leaning(Counts all, Counts holding)
{
    return (double)holding.of[1] * all.of[0] - (double)holding.of[0] * all.of[1];
}

/* A quick estimate for ranking: a correlation of z standard errors saves z^2 / (2 ln 2) bits. */
static inline double bits_saved_roughly(Counts all, Counts holding)
{
    const double total = all.of[0] + all.of[1];
    const double within = holding.of[0] + holding.of[1];
    const double spread = (double)all.of[0] * all.of[1] * within * (total - within);
    return leaning(all, holding) * leaning(all, holding) * total / (2 * M_LN2 * spread + 1);
}

#endif
