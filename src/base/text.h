/* A growing run of bytes that is always terminated. All zeros is an empty one. */
#ifndef MXOF_BASE_TEXT_H
#define MXOF_BASE_TEXT_H

#include <stdarg.h>

#include "base/memory.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed; /* memory ran out, so something is missing */
} Text;

void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, uint32_t code);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds users' text with its control characters spelled out. */
void text_add_defused(Text *text, const char *string);

/* The same, padded to a number of columns: on the right, or on the left if `width` is negative. */
void text_add_padded(Text *text, const char *string, int width);

/* Never NULL. */
const char *text_string(const Text *text);

void text_clear(Text *text);
void text_free(Text *text);

/* Adds a whole line that may quote users' text, whose control characters are spelled out. */
void text_add_line(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds another text, and its failure too. */
void text_append(Text *text, const Text *more);

/* Like arena_text. The second frees the text, whose failure becomes the arena's. */
const char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *arena_take(Arena *arena, Text *text);

#endif
