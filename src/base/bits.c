#include "base/bits.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

__attribute__((always_inline)) static inline int count_common(const BatchBits *a,
                                                              const BatchBits *b, int batches)
{
    int count = 0;
    for (int i = 0; i < batches; i++)
        for (int w = 0; w < BATCH_WORDS; w++)
            count += __builtin_popcountll(a[i].words[w] & b[i].words[w]);
    return count;
}

/* The first x86-64 processors had no instruction for it, so a default build calls a slow routine.
 */
#ifdef __x86_64__
__attribute__((target("popcnt"))) static int count_common_natively(const BatchBits *a,
                                                                   const BatchBits *b, int batches)
{
    return count_common(a, b, batches);
}
#endif

int batches_in_both(const BatchBits *a, const BatchBits *b, int batches)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt"))
        return count_common_natively(a, b, batches);
#endif
    return count_common(a, b, batches);
}

#ifdef __x86_64__
/* A byte of counts gains at most 8 from each batch. */
enum { BATCHES_PER_BYTE = 31 };

__attribute__((target("avx2"))) static inline __m256i load(const BatchBits *batch)
{
    return _mm256_loadu_si256((const void *)batch);
}

/* Looks up each half byte's count in a table of 16. */
__attribute__((target("avx2"))) static void count_with_avx2(Columns columns, const BatchBits *base,
                                                            const BatchBits *gate, int batches,
                                                            int *counts)
{
    const __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i low = _mm256_set1_epi8(0xF);
    for (int c = 0; c < columns.count; c++) {
        const BatchBits *column = columns_at(columns, c);
        __m256i sums = _mm256_setzero_si256();
        for (int b = 0; b < batches;) {
            __m256i bytes = _mm256_setzero_si256();
            for (const int end = min_int(batches, b + BATCHES_PER_BYTE); b < end; b++) {
                const __m256i bits = load(base + b) ^ (load(gate + b) & load(column + b));
                bytes = _mm256_add_epi8(
                    bytes,
                    _mm256_add_epi8(_mm256_shuffle_epi8(table, bits & low),
                                    _mm256_shuffle_epi8(table, _mm256_srli_epi16(bits, 4) & low)));
            }
            sums += _mm256_sad_epu8(bytes, _mm256_setzero_si256());
        }
        const __m128i halves = _mm256_castsi256_si128(sums) + _mm256_extracti128_si256(sums, 1);
        counts[c] = _mm_cvtsi128_si32(halves + _mm_unpackhi_epi64(halves, halves));
    }
}
#endif

void columns_count(Columns columns, const BatchBits *base, const BatchBits *gate, int batches,
                   int *counts)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        count_with_avx2(columns, base, gate, batches, counts);
        return;
    }
#endif
    for (int c = 0; c < columns.count; c++) {
        counts[c] = 0;
        for (int b = 0; b < batches; b++)
            counts[c] +=
                batch_count(batch_xor(base[b], batch_and(gate[b], columns_at(columns, c)[b])));
    }
}
