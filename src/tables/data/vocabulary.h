/* The distinct words of a column. Ids count from 1, in the order in which the words came. */
#ifndef MXOF_TABLES_DATA_VOCABULARY_H
#define MXOF_TABLES_DATA_VOCABULARY_H

#include "base/base.h"

/* A cell's text, and where it was first seen. */
typedef struct {
    const char *path; /* NULL if it never was */
    int line;
    const char *text;
} LocatedText;

typedef struct {
    LocatedText first;
    uint64_t hash;
    int count;     /* of cells */
    bool declared; /* a value by a file's or a model's own word, whatever it looks like */
} Word;

typedef struct {
    bool folds;  /* words that words_equal takes for the same are one */
    Word *words; /* by id - 1 */
    int count;
    int *buckets;
    int bucket_count;
} Vocabulary;

/* 0 if it is not there. */
int vocabulary_find(const Vocabulary *vocabulary, const char *text);

/* Adds a word that is not there yet, without copying its text. 0 when memory runs out. */
int vocabulary_add(Vocabulary *vocabulary, Word word);

void vocabulary_free(Vocabulary *vocabulary);

static inline const char *vocabulary_text(const Vocabulary *vocabulary, int id)
{
    return vocabulary->words[id - 1].first.text;
}

#endif
