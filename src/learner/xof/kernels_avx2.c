/* The kernels of kernels_portable.c, on eight rules at a time. */
#include "learner/xof/kernels.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#include "learner/xof/matching.h"

#define VECTOR __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define KERNEL VECTOR __attribute__((flatten))

/* Four neighbouring members of eight rules, one vector per member. */
typedef struct {
    __m256 a, b, c, d;
} Quad;

/* Where each Quad starts: (error, ga_time, inverse_complexity, prediction), and the rest. */
enum { FIRST_HALF = 0, PREDICTION = 3, SECOND_HALF = 4 };

_Static_assert(sizeof(RuleStats) == sizeof(__m256) &&
                   offsetof(RuleStats, prediction) == PREDICTION * sizeof(float) &&
                   offsetof(RuleStats, fitness) == SECOND_HALF * sizeof(float),
               "the kernels rely on this layout");

VECTOR static inline __m256 all(float value)
{
    return _mm256_set1_ps(value);
}

VECTOR static inline __m256i as_ints(__m256 bits)
{
    return _mm256_castps_si256(bits);
}

VECTOR static inline __m256 to_floats(__m256 ints)
{
    return _mm256_cvtepi32_ps(as_ints(ints));
}

VECTOR static inline float total(__m256 sums)
{
    float lanes[LANES];
    _mm256_storeu_ps(lanes, sums);
    return lanes_total(lanes);
}

/* The largest lane, in every lane. */
VECTOR static inline __m256 spread_largest(__m256 values)
{
    values = _mm256_max_ps(values, _mm256_permute2f128_ps(values, values, 1));
    values = _mm256_max_ps(values, _mm256_permute_ps(values, 0x4E));
    return _mm256_max_ps(values, _mm256_permute_ps(values, 0xB1));
}

VECTOR static inline Quad transpose(Quad in)
{
    const __m256 ab_low = _mm256_unpacklo_ps(in.a, in.b);
    const __m256 ab_high = _mm256_unpackhi_ps(in.a, in.b);
    const __m256 cd_low = _mm256_unpacklo_ps(in.c, in.d);
    const __m256 cd_high = _mm256_unpackhi_ps(in.c, in.d);
    return (Quad){_mm256_shuffle_ps(ab_low, cd_low, 0x44), _mm256_shuffle_ps(ab_low, cd_low, 0xEE),
                  _mm256_shuffle_ps(ab_high, cd_high, 0x44),
                  _mm256_shuffle_ps(ab_high, cd_high, 0xEE)};
}

VECTOR static inline __m256 load_pair(const RuleStats *stats, const int *slots, int member)
{
    return _mm256_loadu2_m128((const float *)&stats[slots[4]] + member,
                              (const float *)&stats[slots[0]] + member);
}

VECTOR static inline void store_pair(RuleStats *stats, const int *slots, int member, __m256 pair)
{
    _mm256_storeu2_m128((float *)&stats[slots[4]] + member, (float *)&stats[slots[0]] + member,
                        pair);
}

VECTOR static inline Quad load(const RuleStats *stats, const int *slots, int member)
{
    return transpose((Quad){load_pair(stats, slots, member), load_pair(stats, slots + 1, member),
                            load_pair(stats, slots + 2, member),
                            load_pair(stats, slots + 3, member)});
}

VECTOR static inline void store(RuleStats *stats, const int *slots, int member, Quad quad)
{
    quad = transpose(quad);
    store_pair(stats, slots, member, quad.a);
    store_pair(stats, slots + 1, member, quad.b);
    store_pair(stats, slots + 2, member, quad.c);
    store_pair(stats, slots + 3, member, quad.d);
}

KERNEL static void index_batch(Rules *rules, const BatchBits *values, BatchBits counted)
{
    matching_index(rules, values, counted);
}

KERNEL static void list_matches(const Rules *rules, int instance, int action, RuleList *list)
{
    matching_list(rules, instance, action, list);
}

KERNEL static Support support(const RuleStats *stats, RuleList list)
{
    __m256 weighted = all(0);
    __m256 fitness = all(0);
    for (int i = 0; i < list.count; i += LANES) {
        const Quad rules = load(stats, list.slots + i, PREDICTION);
        weighted += rules.a * rules.b;
        fitness += rules.b;
    }
    return (Support){total(weighted), total(fitness)};
}

VECTOR static inline __m256 approach(__m256 value, __m256 target, __m256 rate)
{
    return value + rate * (target - value);
}

VECTOR static inline __m256 flushed(__m256 value)
{
    return _mm256_and_ps(value, _mm256_cmp_ps(value, all(NEGLIGIBLE), _CMP_GE_OQ));
}

VECTOR static inline __m256 accuracy(__m256 error, const Parameters *parameters)
{
    const __m256 epsilon = all(parameters->epsilon_0);
    const __m256 ratio = epsilon / _mm256_max_ps(error, epsilon);
    __m256 result = all(parameters->alpha);
    for (int i = 0; i < parameters->nu; i++)
        result = _mm256_max_ps(result * ratio, all(LEAST_FITNESS));
    return _mm256_blendv_ps(result, all(1), _mm256_cmp_ps(error, epsilon, _CMP_LT_OQ));
}

/* The first pass of the update. It leaves the weights in `merits` and the rates in `rates`. */
VECTOR static inline SetSummary update_estimates(RuleStats *stats, RuleList list,
                                                 const Update *update, float *total_weight)
{
    const __m256 reward = all(update->reward);
    const __m256i now = _mm256_set1_epi32(update->now);
    __m256 weights = all(0);
    __m256 ages = all(0);
    __m256 numerosities = all(0); /* exact, being whole and below 2^24 */
    for (int i = 0; i < list.count; i += LANES) {
        Quad first = load(stats, list.slots + i, FIRST_HALF);
        const Quad second = load(stats, list.slots + i, SECOND_HALF);
        const __m256 experience =
            _mm256_cvtepi32_ps(_mm256_add_epi32(as_ints(second.c), _mm256_set1_epi32(1)));
        const __m256 numerosity = to_floats(second.d);
        const __m256 rate = _mm256_max_ps(all(1) / experience, all(update->parameters->beta));
        first.a =
            flushed(approach(first.a, _mm256_max_ps(reward - first.d, first.d - reward), rate));
        first.d = flushed(approach(first.d, reward, rate));
        store(stats, list.slots + i, FIRST_HALF, first);

        const __m256 weight = accuracy(first.a, update->parameters) * numerosity;
        _mm256_storeu_ps(update->merits + i, weight);
        _mm256_storeu_ps(update->rates + i, rate);
        weights += weight;
        ages += _mm256_cvtepi32_ps(_mm256_sub_epi32(now, as_ints(first.b))) * numerosity;
        numerosities += numerosity;
    }
    *total_weight = total(weights);
    return (SetSummary){(int)total(numerosities), total(ages), 0};
}

KERNEL static SetSummary update(RuleStats *stats, RuleList list, const Update *update)
{
    float total_weight;
    SetSummary summary = update_estimates(stats, list, update, &total_weight);
    const __m256 share = all(1 / total_weight);
    const __m256i nominating_age = _mm256_set1_epi32(update->parameters->theta_nominate);
    __m256 best_rates = all(0);
    for (int i = 0; i < list.count; i += LANES) {
        const __m256 inverse_complexity = load(stats, list.slots + i, FIRST_HALF).c;
        Quad second = load(stats, list.slots + i, SECOND_HALF);
        const __m256i experience = _mm256_add_epi32(as_ints(second.c), _mm256_set1_epi32(1));
        second.a = approach(second.a, _mm256_loadu_ps(update->merits + i) * share,
                            all(update->parameters->beta));
        second.b =
            approach(second.b, all((float)summary.numerosity), _mm256_loadu_ps(update->rates + i));
        second.c = _mm256_castsi256_ps(experience);
        store(stats, list.slots + i, SECOND_HALF, second);

        const __m256 too_young =
            _mm256_castsi256_ps(_mm256_cmpgt_epi32(nominating_age, experience));
        const __m256 rate = _mm256_andnot_ps(too_young, second.a * inverse_complexity);
        _mm256_storeu_ps(update->merits + i, second.a / _mm256_max_ps(to_floats(second.d), all(1)));
        _mm256_storeu_ps(update->rates + i, rate);
        best_rates = _mm256_max_ps(best_rates, rate);
    }
    stats[list.slots[list.count]] = (RuleStats){0}; /* the blank rule was updated with the rest */
    summary.best_rate = _mm256_cvtss_f32(spread_largest(best_rates));
    return summary;
}

VECTOR static inline uint64_t lanes_at_least(const float *values, __m256 least)
{
    return (uint64_t)_mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(values), least, _CMP_GE_OQ));
}

/* A bit for each of the next 64 values, or as many as are left. */
VECTOR static inline uint64_t word_at_least(const float *values, int left, __m256 least)
{
    uint64_t found = 0;
    for (int i = 0; i < min_int(left, WORD_BITS); i += LANES)
        found |= lanes_at_least(values + i, least) << i;
    return found;
}

KERNEL static int largest(const float *values, int count)
{
    __m256 best = all(0);
    for (int i = 0; i < count; i += LANES)
        best = _mm256_max_ps(best, _mm256_loadu_ps(values + i));
    best = spread_largest(best);
    for (int i = 0; i < count; i += WORD_BITS) {
        const uint64_t found = word_at_least(values + i, count - i, best);
        if (found)
            return i + word_lowest(found);
    }
    return 0;
}

KERNEL static int at_least(const float *values, int count, float least, int *positions)
{
    int found = 0;
    for (int i = 0; i < count; i += WORD_BITS)
        for (uint64_t left = word_at_least(values + i, count - i, all(least)); left;
             left &= left - 1)
            positions[found++] = i + word_lowest(left);
    return found;
}

KERNEL static float votes(const RuleStats *stats, int count, const Parameters *parameters,
                          float mean_fitness, uint32_t *votes)
{
    static const int in_order[LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const __m256i theta_del = _mm256_set1_epi32(parameters->theta_del);
    const __m256 low_fitness = all(parameters->delta * mean_fitness);
    __m256 fitness = all(0);
    for (int slot = 0; slot < count; slot += LANES) {
        const Quad rules = load(stats + slot, in_order, SECOND_HALF);
        const __m256 numerosity = to_floats(rules.d);
        const __m256 merit =
            _mm256_max_ps(rules.a, all(LEAST_FITNESS)) / _mm256_max_ps(numerosity, all(1));
        const __m256 weak =
            _mm256_and_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(as_ints(rules.c), theta_del)),
                          _mm256_cmp_ps(merit, low_fitness, _CMP_LT_OQ));
        const __m256 plain = _mm256_max_ps(rules.b, all(1)) * numerosity * all(VOTE_SCALE);
        const __m256 vote = _mm256_blendv_ps(plain, plain * (all(mean_fitness) / merit), weak);
        _mm256_storeu_si256((__m256i *)(votes + slot),
                            _mm256_cvttps_epi32(_mm256_min_ps(vote, all(MOST_VOTES))));
        fitness += rules.a;
    }
    return total(fitness);
}

const Kernels *avx2_kernels(void)
{
    static const Kernels kernels = {"avx2", index_batch, list_matches, support,
                                    update, largest,     at_least,     votes};
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &kernels : NULL;
}

#else

const Kernels *avx2_kernels(void)
{
    return NULL;
}

#endif
