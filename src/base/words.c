#include "base/words.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"

enum { COMPARED_BYTES = 48 };

static int fold(char c)
{
    if (c == ' ' || c == '_')
        return '-';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

static int leading_digits(const char *text)
{
    return (int)strspn(text, "0123456789");
}

static size_t common_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && fold(a[length]) == fold(b[length]))
        length++;
    return length;
}

int words_compare(const char *a, const char *b)
{
    const size_t same = common_length(a, b);
    const int digits[] = {leading_digits(a + same), leading_digits(b + same)};
    const bool in_number = (digits[0] && digits[1]) || (same && leading_digits(a + same - 1));
    return in_number && digits[0] != digits[1] ? digits[0] - digits[1]
                                               : fold(a[same]) - fold(b[same]);
}

bool words_equal(const char *a, const char *b)
{
    const size_t same = common_length(a, b);
    return !a[same] && !b[same];
}

uint64_t words_hash(const char *word)
{
    uint64_t hash = 0;
    for (; *word; word++)
        hash = hash * 257 + (uint64_t)fold(*word);
    return hash_scramble(hash);
}

int words_find(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (words_equal(words[i], word))
            return i;
    return -1;
}

static bool are_swapped(const char *a, const char *b)
{
    return fold(a[0]) == fold(b[1]) && fold(a[1]) == fold(b[0]);
}

/* The edits from one to the other, a swap being one. A word that holds the other whole is close. */
static int distance(const char *a, const char *b)
{
    const int rows = (int)strnlen(a, COMPARED_BYTES);
    const int columns = (int)strnlen(b, COMPARED_BYTES);
    int edits[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (int j = 0; j <= columns; j++)
        edits[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        edits[i][0] = i;
        for (int j = 1; j <= columns; j++) {
            const int replaced = edits[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            edits[i][j] = min_int(replaced, 1 + min_int(edits[i - 1][j], edits[i][j - 1]));
            if (i > 1 && j > 1 && are_swapped(a + i - 2, b + j - 2))
                edits[i][j] = min_int(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    const bool nested = min_int(rows, columns) >= 3 && (strstr(a, b) || strstr(b, a));
    return nested ? min_int(edits[rows][columns], 2) : edits[rows][columns];
}

void suggestion_consider(Suggestion *suggestion, const char *valid)
{
    const int away = distance(suggestion->typed, valid);
    if (!suggestion->nearest || away < suggestion->distance) {
        suggestion->nearest = valid;
        suggestion->distance = away;
    }
    const size_t used = strlen(suggestion->listed);
    const size_t room = sizeof suggestion->listed - used;
    if (suggestion->unlisted || strlen(valid) + sizeof ", " > room)
        suggestion->unlisted++;
    else
        snprintf(suggestion->listed + used, room, "%s%s", suggestion->count++ ? ", " : "", valid);
}

void suggestion_consider_all(Suggestion *suggestion, const char *const *words)
{
    for (; *words; words++)
        suggestion_consider(suggestion, *words);
}

const char *suggestion_advice(Suggestion *suggestion)
{
    if (!suggestion->nearest)
        return "there are none";
    const bool close = suggestion->distance <= max_int(2, (int)strlen(suggestion->nearest) / 2);
    char more[24] = "";
    if (suggestion->unlisted)
        snprintf(more, sizeof more, ", and %d more", suggestion->unlisted);
    snprintf(suggestion->advice, sizeof suggestion->advice,
             close ? "did you mean '%.80s'? Expected one of: %s%s"
                   : "the nearest is '%.80s'. Expected one of: %s%s",
             suggestion->nearest, suggestion->listed, more);
    return suggestion->advice;
}
