#include "base/bits.h"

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
