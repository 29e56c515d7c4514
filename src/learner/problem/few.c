#include "learner/problem/few.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool few_init(FewExamples *few, int attributes, int most)
{
    *few = (FewExamples){.attributes = attributes};
    return RESIZE(few->inputs, 0, attributes * (most / BATCH_SIZE + 1)) &&
           RESIZE(few->hashes, 0, most);
}

void few_free(FewExamples *few)
{
    free(few->inputs);
    free(few->hashes);
}

static uint64_t hash_of(const FewExamples *few, const BatchBits *inputs, int instance)
{
    uint64_t hash = 0;
    uint64_t word = 0;
    for (int a = 0; a < few->attributes; a++) {
        word = word << 1 | bits_get(inputs[a].words, instance);
        hash = a % WORD_BITS == WORD_BITS - 1 ? hash_add(hash, word) : hash;
    }
    return hash_add(hash, word);
}

static int first_at_least(const FewExamples *few, uint64_t hash)
{
    int low = 0;
    for (int high = few->count; low < high;) {
        const int middle = (low + high) / 2;
        if (few->hashes[middle] < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_known(const FewExamples *few, uint64_t hash)
{
    const int at = first_at_least(few, hash);
    return at < few->count && few->hashes[at] == hash;
}

static void copy_bit(BatchBits *to, int place, const BatchBits *from, int index)
{
    (bits_get(from->words, index) ? bits_set : bits_clear)(to->words, place);
}

void few_gather(FewExamples *few, const BatchBits *inputs, BatchBits labels, BatchBits wanted,
                int most)
{
    for (int i = 0; i < BATCH_SIZE && few->count < most; i++) {
        const uint64_t hash = hash_of(few, inputs, i);
        if (!bits_get(wanted.words, i) || is_known(few, hash))
            continue;
        uint64_t *place = few->hashes + first_at_least(few, hash);
        memmove(place + 1, place, (size_t)(few->hashes + few->count - place) * sizeof *place);
        *place = hash;
        const int batch = few->count / BATCH_SIZE;
        for (int a = 0; a < few->attributes; a++)
            copy_bit(&few->inputs[batch * few->attributes + a], few->count % BATCH_SIZE, &inputs[a],
                     i);
        copy_bit(&few->labels[batch], few->count++ % BATCH_SIZE, &labels, i);
    }
}

BatchBits few_recognise(const FewExamples *few, const BatchBits *inputs)
{
    BatchBits known = {{0}};
    for (int i = 0; i < BATCH_SIZE; i++)
        if (is_known(few, hash_of(few, inputs, i)))
            bits_set(known.words, i);
    return known;
}

BatchBits few_deal(const FewExamples *few, BatchBits places, BatchBits *inputs, Random *random)
{
    BatchBits labels = {{0}};
    for (int i = 0; i < BATCH_SIZE; i++) {
        if (!bits_get(places.words, i))
            continue;
        const int example = random_below(random, few->count);
        const int batch = example / BATCH_SIZE;
        for (int a = 0; a < few->attributes; a++)
            copy_bit(&inputs[a], i, &few->inputs[batch * few->attributes + a],
                     example % BATCH_SIZE);
        copy_bit(&labels, i, &few->labels[batch], example % BATCH_SIZE);
    }
    return labels;
}
