/*
 * Reading UTF-8 as people compare it: case is folded in every script, and an accent comes apart
 * from its letter, since some systems save the two as one character and some as two.
 */
#ifndef MXOF_BASE_LETTERS_H
#define MXOF_BASE_LETTERS_H

#include "base/base.h"

enum { MOST_LETTER_PARTS = 8 };

/* Start with {.rest = text}. A copy goes on from the same place. */
typedef struct {
    const char *rest;
    int32_t parts[MOST_LETTER_PARTS]; /* of the character before `rest` */
    int part_count, parts_read;
} Letters;

/* Whether it is a space of any width, such as the no-break space of a web page. */
bool letters_is_space(uint32_t code);

/* Steps over a character beyond ASCII, and leaves its parts to be read. */
void letters_take_apart(Letters *letters);

/* The next code, or 0 at the end. */
static inline int32_t letters_next(Letters *letters)
{
    if (letters->parts_read == letters->part_count) {
        const unsigned char byte = (unsigned char)*letters->rest;
        if (byte < 0x80) {
            letters->rest += byte != 0;
            return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
        }
        letters_take_apart(letters);
    }
    return letters->parts[letters->parts_read++];
}

#endif
