/* A BatchBits holds one Boolean for each instance of a batch, so one operation serves them all. */
#ifndef MXOF_BASE_BITS_H
#define MXOF_BASE_BITS_H

#include "base/base.h"

enum { WORD_BITS = 64, BATCH_WORDS = 4, BATCH_SIZE = WORD_BITS * BATCH_WORDS };

typedef struct {
    uint64_t words[BATCH_WORDS];
} BatchBits;

static inline int bits_words(int bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline bool bits_get(const uint64_t *words, int bit)
{
    return words[(unsigned)bit / WORD_BITS] >> ((unsigned)bit % WORD_BITS) & 1;
}

static inline void bits_set(uint64_t *words, int bit)
{
    words[(unsigned)bit / WORD_BITS] |= UINT64_C(1) << ((unsigned)bit % WORD_BITS);
}

static inline void bits_clear(uint64_t *words, int bit)
{
    words[(unsigned)bit / WORD_BITS] &= ~(UINT64_C(1) << ((unsigned)bit % WORD_BITS));
}

/* The word must not be 0. */
static inline int word_lowest(uint64_t word)
{
    return __builtin_ctzll(word);
}

static inline int word_count(uint64_t word)
{
    return __builtin_popcountll(word);
}

/* The lowest `count` bits, for any count. */
static inline uint64_t word_first(int count)
{
    return count >= WORD_BITS ? UINT64_MAX : (UINT64_C(1) << max_int(count, 0)) - 1;
}

static inline BatchBits batch_and(BatchBits a, BatchBits b)
{
    for (int w = 0; w < BATCH_WORDS; w++)
        a.words[w] &= b.words[w];
    return a;
}

static inline BatchBits batch_or(BatchBits a, BatchBits b)
{
    for (int w = 0; w < BATCH_WORDS; w++)
        a.words[w] |= b.words[w];
    return a;
}

static inline BatchBits batch_xor(BatchBits a, BatchBits b)
{
    for (int w = 0; w < BATCH_WORDS; w++)
        a.words[w] ^= b.words[w];
    return a;
}

static inline BatchBits batch_flip_if(BatchBits a, bool flip)
{
    for (int w = 0; w < BATCH_WORDS; w++)
        a.words[w] ^= -(uint64_t)flip;
    return a;
}

static inline BatchBits batch_not(BatchBits a)
{
    return batch_flip_if(a, true);
}

/* True for the first `count` instances. */
static inline BatchBits batch_first(int count)
{
    BatchBits column;
    for (int w = 0; w < BATCH_WORDS; w++)
        column.words[w] = word_first(count - w * WORD_BITS);
    return column;
}

static inline int batch_count(BatchBits a)
{
    int count = 0;
    for (int w = 0; w < BATCH_WORDS; w++)
        count += word_count(a.words[w]);
    return count;
}

/* How many instances are true in both runs of batches. */
int batches_in_both(const BatchBits *a, const BatchBits *b, int batches);

/* Runs of batches, one for each of several functions. */
typedef struct {
    const BatchBits *first;
    int count;
    int stride; /* in batches, from one to the next */
} Columns;

static inline const BatchBits *columns_at(Columns columns, int index)
{
    return columns.first + (size_t)index * (size_t)columns.stride;
}

/* For each column, how many bits of `base ^ (gate & column)` are set in the first `batches`. */
void columns_count(Columns columns, const BatchBits *base, const BatchBits *gate, int batches,
                   int *counts);

/* Afterwards, bit c of word w of column b is what bit b of word w of column c was. */
static inline void batch_transpose(BatchBits columns[WORD_BITS])
{
    uint64_t mask = UINT32_MAX;
    for (int span = WORD_BITS / 2; span > 0; span /= 2, mask ^= mask << span) {
        for (int c = 0; c < WORD_BITS; c = (c + span + 1) & ~span) {
            BatchBits low = columns[c];
            BatchBits high = columns[c + span];
            for (int w = 0; w < BATCH_WORDS; w++) {
                const uint64_t swapped = (low.words[w] >> span ^ high.words[w]) & mask;
                low.words[w] ^= swapped << span;
                high.words[w] ^= swapped;
            }
            columns[c] = low;
            columns[c + span] = high;
        }
    }
}

#endif
