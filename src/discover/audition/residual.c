#include "discover/audition/residual.h"

#include <math.h>

/* A task changes as it learns, so its sureness is calibrated afresh for each stretch. */
enum { STRETCH = 1024 };

/* What is left of the labels after a straight-line fit to `predictor`. */
static void subtract_line(float *values, const float *predictor, const bool *known, int count)
{
    double n = 0;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    for (int i = 0; i < count; i++) {
        const double x = known[i] ? (double)predictor[i] : 0;
        n += known[i];
        sum_x += x;
        sum_y += (double)values[i];
        sum_xx += x * x;
        sum_xy += x * (double)values[i];
    }
    const double spread = n * sum_xx - sum_x * sum_x;
    const float slope = spread > 1e-3 ? (float)((n * sum_xy - sum_x * sum_y) / spread) : 0;
    const float level = n > 0 ? (float)((sum_y - (double)slope * sum_x) / n) : 0;
    for (int i = 0; i < count; i++)
        values[i] -= known[i] ? level + slope * predictor[i] : 0;
}

/* From -top to top, in 256ths of a level. */
static int fixed_point(float value, int top)
{
    return clamp_int((int)(value * 256), -256 * top, 256 * top);
}

/*
 * Rounds up or down by chance, so that even a change far smaller than a level shows on average.
 * The dither is a fixed sequence, and the examples come in no order.
 */
static int dithered(int fixed, int example)
{
    const int dither = (int)((uint32_t)example * UINT32_C(0x9E3779B9) >> 24);
    return (fixed + dither + 256 * TOP_LEVEL) / 256 - TOP_LEVEL;
}

static void round_word(Residual *residual, int word, float fine, float coarse)
{
    uint64_t levels[LEVELS] = {0};
    uint64_t drawn = 0;
    uint64_t positive = 0;
    for (int bit = 0; bit < WORD_BITS; bit++) {
        const int i = word * WORD_BITS + bit;
        const int sign = dithered(fixed_point(residual->values[i] * coarse, 1), i);
        levels[TOP_LEVEL + dithered(fixed_point(residual->values[i] * fine, TOP_LEVEL), i)] |=
            (uint64_t)residual->known[i] << bit;
        drawn |= (uint64_t)(sign != 0) << bit;
        positive |= (uint64_t)(sign > 0) << bit;
    }
    for (int level = 0; level < LEVELS; level++)
        residual->levels[level][word / BATCH_WORDS].words[word % BATCH_WORDS] = levels[level];
    residual->drawn[word / BATCH_WORDS].words[word % BATCH_WORDS] = drawn;
    residual->positive[word / BATCH_WORDS].words[word % BATCH_WORDS] = positive;
}

static void round_values(Residual *residual)
{
    float largest = 1e-3F;
    float squares = 1e-6F;
    float cubes = 1e-9F;
    for (int i = 0; i < residual->batches * BATCH_SIZE; i++) {
        const float size = fabsf(residual->values[i]);
        largest = size > largest ? size : largest;
        squares += size * size;
        cubes += size * size * size;
    }
    /* Cubes over squares is the size of the mistakes that matter, however few they are. */
    for (int word = 0; word < residual->batches * BATCH_WORDS; word++)
        round_word(residual, word, TOP_LEVEL / largest, squares / cubes);
    for (int level = 0; level < LEVELS; level++)
        residual->level_sizes[level] =
            batches_in_both(residual->levels[level], residual->levels[level], residual->batches);
    residual->drawn_within[0] = 0;
    for (int b = 0; b < residual->batches; b++)
        residual->drawn_within[b + 1] = residual->drawn_within[b] + batch_count(residual->drawn[b]);
}

void residual_init(Residual *residual, const Mark *marks, int batches)
{
    residual->batches = batches;
    for (int first = 0; first < batches * BATCH_SIZE; first += STRETCH) {
        const int count = min_int(STRETCH, batches * BATCH_SIZE - first);
        float sureness[STRETCH];
        for (int i = 0; i < count; i++) {
            residual->known[first + i] = marks[first + i] != 0;
            residual->values[first + i] = mark_label(marks[first + i]);
            sureness[i] = mark_sureness(marks[first + i]);
        }
        subtract_line(residual->values + first, sureness, residual->known + first, count);
    }
    round_values(residual);
}

/* Sums over some examples of 1, the level, and its square. */
typedef struct {
    double count, sum, squares;
} Moments;

static Moments moments_of(const int *sizes)
{
    Moments moments = {0};
    for (int level = -TOP_LEVEL; level <= TOP_LEVEL; level++) {
        moments.count += sizes[TOP_LEVEL + level];
        moments.sum += level * sizes[TOP_LEVEL + level];
        moments.squares += level * level * sizes[TOP_LEVEL + level];
    }
    return moments;
}

Explained residual_fit(const Residual *residual, const BatchBits *column)
{
    static const BatchBits nothing[RECALL_BATCHES];
    int sizes[LEVELS];
    columns_count((Columns){residual->levels[0], LEVELS, RECALL_BATCHES}, nothing, column,
                  residual->batches, sizes);
    const Moments ones = moments_of(sizes);
    const Moments all = moments_of(residual->level_sizes);
    if (ones.count == 0 || ones.count == all.count || all.squares == 0)
        return (Explained){0};
    const double mean = ones.count / all.count;
    const double covariance = ones.sum - mean * all.sum;
    const double plain_variance = all.squares * mean * (1 - mean);
    /* A rare column that happens to meet a few large mistakes proves little. */
    const double robust_variance = (1 - 2 * mean) * ones.squares + mean * mean * all.squares;
    return (Explained){
        (float)(fabs(covariance) / sqrt(max_double(plain_variance, robust_variance))),
        (float)min_double(1, covariance * covariance / (plain_variance * all.count))};
}

void residual_remove(Residual *residual, const BatchBits *column)
{
    float sums[2] = {0};
    int counts[2] = {0};
    const int examples = residual->batches * BATCH_SIZE;
    for (int i = 0; i < examples; i++) {
        const bool side = bits_get(column[i / BATCH_SIZE].words, i % BATCH_SIZE);
        sums[side] += residual->values[i];
        counts[side] += residual->known[i];
    }
    const float means[2] = {sums[0] / (float)max_int(1, counts[0]),
                            sums[1] / (float)max_int(1, counts[1])};
    for (int i = 0; i < examples; i++)
        residual->values[i] -= (float)residual->known[i] *
                               means[bits_get(column[i / BATCH_SIZE].words, i % BATCH_SIZE)];
    round_values(residual);
}
