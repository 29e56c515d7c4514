/* Seeded random streams: SplitMix64, whose whole state is one word. */
#ifndef MXOF_BASE_RANDOM_H
#define MXOF_BASE_RANDOM_H

#include "base/base.h"

typedef struct {
    uint64_t state;
} Random;

#define RANDOM_STEP UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t hash_scramble(uint64_t x)
{
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    return hash_scramble(hash * RANDOM_STEP + value + 1);
}

static inline uint64_t hash_add_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001B3);
    return hash_add(hash, 0);
}

/* The stream that a seed gives to one purpose of one owner, independent of all others. */
static inline Random random_stream(int64_t seed, const char *owner, const char *purpose)
{
    return (Random){hash_add_text(hash_add_text(hash_add(0, (uint64_t)seed), owner), purpose)};
}

/* A numbered stream under another, which lets a reader start anywhere. */
static inline Random random_branch(Random random, uint64_t number)
{
    return (Random){hash_add(random.state, number)};
}

static inline uint64_t random_bits(Random *random)
{
    return hash_scramble(random->state += RANDOM_STEP);
}

/* Uniform on [0, 1). */
static inline float random_unit(Random *random)
{
    return (float)(int32_t)(random_bits(random) >> 40) * 0x1p-24F;
}

static inline double random_fine_unit(Random *random)
{
    return (double)(int64_t)(random_bits(random) >> 11) * 0x1p-53;
}

static inline bool random_chance(Random *random, float probability)
{
    return random_unit(random) < probability;
}

static inline bool random_coin(Random *random)
{
    return random_bits(random) >> 63;
}

/* Uniform on 0 to bound - 1. */
static inline int random_below(Random *random, int bound)
{
    return (int)((random_bits(random) >> 32) * (uint64_t)bound >> 32);
}

/* One of `total` items from the i-th of `count` equal stretches. A fixed step could fall in with a
 * period of the data. */
static inline int spread_index(int i, int count, int total)
{
    const int first = (int)((int64_t)i * total / count);
    const int end = (int)((int64_t)(i + 1) * total / count);
    return first + random_below(&(Random){hash_add(0, (uint64_t)i)}, end - first);
}

/* Roulette: the first of `count` running totals that exceeds `point`, or else the last. */
static inline int roulette_find(const float *totals, int count, float point)
{
    int first = 0;
    for (int left = count; left > 1; left -= left / 2)
        first += totals[first + left / 2 - 1] <= point ? left / 2 : 0;
    return first;
}

/* A place among running sums of weights, by its weight. */
static inline int roulette_spin(const float *totals, int count, Random *random)
{
    return roulette_find(totals, count, random_unit(random) * totals[count - 1]);
}

#endif
