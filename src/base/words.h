/* Matching the words that people type against the words that are valid. */
#ifndef MXOF_BASE_WORDS_H
#define MXOF_BASE_WORDS_H

#include "base/text.h"

typedef struct {
    const char **words; /* NULL if no list was given, as opposed to an empty one */
    int count;
} WordList;

/* Equal but for case, how accents are saved, and the choice of space, hyphen or underscore. */
bool words_equal(const char *a, const char *b);

/* An order, in which c2 comes before c10, and a hash. Both agree with words_equal. */
int words_compare(const char *a, const char *b);
uint64_t words_hash(const char *word);

/* The word's index in a list that ends with NULL, or -1. */
int words_find(const char *const *words, const char *word);

/* Collects the valid words, then says which one was probably meant. Start with {.typed = ...}. */
typedef struct {
    const char *typed;
    const char *nearest;
    int distance;
    int count, unlisted;
    char listed[256];
    char advice[400];
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *valid);
void suggestion_consider_all(Suggestion *suggestion, const char *const *words);

/* Such as: did you mean 'trials'? Expected one of: title, seed, trials */
const char *suggestion_advice(Suggestion *suggestion);

#endif
