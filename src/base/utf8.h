/* UTF-8 text: decoding, display width, and making users' text harmless to a terminal. */
#ifndef MXOF_BASE_UTF8_H
#define MXOF_BASE_UTF8_H

#include "base/base.h"

enum { UTF8_MAX_BYTES = 4, UTF8_INVALID = 0xFFFD };

/* Decodes one character and steps over it. A malformed byte gives UTF8_INVALID. */
uint32_t utf8_next(const char **text);

/* Writes one character without a terminator, and returns its length. */
int utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES]);

/* The number of bytes before the first that is malformed. */
size_t utf8_valid_length(const char *text, size_t length);

/* Whether a terminal would act on the character instead of showing it. */
bool utf8_is_control(uint32_t code);

int utf8_char_width(uint32_t code);

/* Columns on a terminal. */
int utf8_width(const char *text);

/* Copies as many whole characters as fit, spelling control characters as \x1b or \u202e. */
void utf8_defuse(char *out, size_t size, const char *text);

#endif
