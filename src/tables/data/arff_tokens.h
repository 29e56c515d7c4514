/* A line of ARFF as Weka splits it: words, quoted or bare, and braces, up to a comment. */
#ifndef MXOF_TABLES_DATA_ARFF_TOKENS_H
#define MXOF_TABLES_DATA_ARFF_TOKENS_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *text;
    bool quoted;
} Token;

typedef struct {
    Token *items;
    int count, capacity;
    char *bytes;
    int byte_capacity;
} Tokens;

/*
 * For Weka, commas and spaces both separate words. People also leave cells empty and write words
 * with spaces unquoted, which `by_commas` allows. False when memory runs out.
 */
bool tokens_split(Tokens *tokens, const char *line, size_t length, bool by_commas);

void tokens_free(Tokens *tokens);

/* "" past the last. */
static inline const char *token_text(const Tokens *tokens, int index)
{
    return index >= 0 && index < tokens->count ? tokens->items[index].text : "";
}

/* Whether a token is that one character, unquoted. */
static inline bool token_is(const Tokens *tokens, int index, char sign)
{
    const char *text = token_text(tokens, index);
    return text[0] == sign && !text[1] && !tokens->items[index].quoted;
}

#endif
