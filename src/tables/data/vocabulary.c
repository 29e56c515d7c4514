#include "tables/data/vocabulary.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/words.h"

enum { BUCKETS_PER_WORD = 4, FIRST_BUCKETS = 64 };

static uint64_t hash_of(const Vocabulary *vocabulary, const char *text)
{
    if (vocabulary->folds)
        return words_hash(text);
    uint64_t hash = 0;
    while (*text)
        hash = 33 * hash + (unsigned char)*text++;
    return hash * RANDOM_STEP >> 24;
}

/* Words are short, so a call of strcmp would cost more than the comparison. */
static inline bool is_spelled(const char *a, const char *b)
{
    for (; *a == *b; a++, b++)
        if (!*a)
            return true;
    return false;
}

static inline bool is_word(const Vocabulary *vocabulary, int id, const char *text, uint64_t hash)
{
    const Word *word = &vocabulary->words[id - 1];
    return word->hash == hash && (vocabulary->folds ? words_equal(word->first.text, text)
                                                    : is_spelled(word->first.text, text));
}

static inline int *find_bucket(const Vocabulary *vocabulary, const char *text, uint64_t hash)
{
    const int mask = vocabulary->bucket_count - 1;
    int bucket = (int)(hash & (uint64_t)mask);
    while (vocabulary->buckets[bucket] &&
           !is_word(vocabulary, vocabulary->buckets[bucket], text, hash))
        bucket = (bucket + 1) & mask;
    return &vocabulary->buckets[bucket];
}

int vocabulary_find(const Vocabulary *vocabulary, const char *text)
{
    return vocabulary->count ? *find_bucket(vocabulary, text, hash_of(vocabulary, text)) : 0;
}

int vocabulary_add(Vocabulary *vocabulary, Word word)
{
    if (BUCKETS_PER_WORD * vocabulary->count >= vocabulary->bucket_count) {
        const int count = max_int(FIRST_BUCKETS, 2 * vocabulary->bucket_count);
        if (!RESIZE(vocabulary->words, vocabulary->count, count / BUCKETS_PER_WORD) ||
            !RESIZE(vocabulary->buckets, 0, count))
            return 0;
        vocabulary->bucket_count = count;
        for (int id = 1; id <= vocabulary->count; id++)
            *find_bucket(vocabulary, vocabulary_text(vocabulary, id),
                         vocabulary->words[id - 1].hash) = id;
    }
    word.hash = hash_of(vocabulary, word.first.text);
    int *bucket = find_bucket(vocabulary, word.first.text, word.hash);
    vocabulary->words[vocabulary->count] = word;
    return *bucket = ++vocabulary->count;
}

void vocabulary_free(Vocabulary *vocabulary)
{
    free(vocabulary->words);
    free(vocabulary->buckets);
    *vocabulary = (Vocabulary){0};
}
