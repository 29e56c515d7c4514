#include "base/words.h"

#include <stdio.h>
#include <string.h>

#include "base/letters.h"
#include "base/random.h"

enum { COMPARED_LETTERS = 48 };

static int32_t next_code(Letters *letters)
{
    const int32_t code = letters_next(letters);
    return code == ' ' || code == '_' ? '-' : code;
}

/* How many digits stand in a row, from the code just read. */
static int digits_from(int32_t code, const Letters *letters)
{
    return is_digit(code) ? 1 + (int)strspn(letters->rest, "0123456789") : 0;
}

int words_compare(const char *a, const char *b)
{
    Letters left = {.rest = a};
    Letters right = {.rest = b};
    int32_t shared = 0;
    int32_t codes[] = {next_code(&left), next_code(&right)};
    while (codes[0] && codes[0] == codes[1]) {
        shared = codes[0];
        codes[0] = next_code(&left);
        codes[1] = next_code(&right);
    }
    const int digits[] = {digits_from(codes[0], &left), digits_from(codes[1], &right)};
    const bool in_number = (digits[0] && digits[1]) || is_digit(shared);
    return in_number && digits[0] != digits[1] ? digits[0] - digits[1] : codes[0] - codes[1];
}

bool words_equal(const char *a, const char *b)
{
    return words_compare(a, b) == 0;
}

uint64_t words_hash(const char *word)
{
    Letters letters = {.rest = word};
    uint64_t hash = 0;
    for (int32_t code = next_code(&letters); code; code = next_code(&letters))
        hash = hash * 257 + (uint64_t)code;
    return hash_scramble(hash);
}

int words_find(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (words_equal(words[i], word))
            return i;
    return -1;
}

static int read_codes(const char *word, int32_t codes[COMPARED_LETTERS])
{
    Letters letters = {.rest = word};
    int count = 0;
    for (int32_t code = next_code(&letters); code && count < COMPARED_LETTERS;
         code = next_code(&letters))
        codes[count++] = code;
    return count;
}

/* The edits from one to the other, a swap being one. A word that holds the other whole is close. */
static int distance(const char *typed, const char *valid)
{
    int32_t a[COMPARED_LETTERS];
    int32_t b[COMPARED_LETTERS];
    const int rows = read_codes(typed, a);
    const int columns = read_codes(valid, b);
    int edits[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1] = {{0}};
    for (int j = 0; j <= columns; j++)
        edits[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        edits[i][0] = i;
        for (int j = 1; j <= columns; j++) {
            const int replaced = edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            edits[i][j] = min_int(replaced, 1 + min_int(edits[i - 1][j], edits[i][j - 1]));
            if (i > 1 && j > 1 && a[i - 2] == b[j - 1] && a[i - 1] == b[j - 2])
                edits[i][j] = min_int(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    const bool nested =
        min_int(rows, columns) >= 3 && (strstr(typed, valid) || strstr(valid, typed));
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
    const bool close = suggestion->distance <= max_int(2, (int)strlen(suggestion->nearest) / 2) &&
                       suggestion->distance < (int)strlen(suggestion->typed);
    char more[24] = "";
    if (suggestion->unlisted)
        snprintf(more, sizeof more, ", and %d more", suggestion->unlisted);
    snprintf(suggestion->advice, sizeof suggestion->advice,
             close ? "did you mean '%.80s'? Expected one of: %s%s"
                   : "the nearest is '%.80s'. Expected one of: %s%s",
             suggestion->nearest, suggestion->listed, more);
    return suggestion->advice;
}
