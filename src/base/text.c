#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

/* Where `length` more bytes and a terminator may be written, or NULL. */
static char *make_room(Text *text, size_t length)
{
    const size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        const size_t capacity = needed > 2 * text->capacity ? needed + 64 : 2 * text->capacity;
        char *bytes = realloc(text->bytes, capacity);
        if (!bytes) {
            text->failed = true;
            memory_note_refusal();
            return NULL;
        }
        text->bytes = bytes;
        text->capacity = capacity;
    }
    return text->bytes + text->length;
}

void text_add_bytes(Text *text, const void *bytes, size_t length)
{
    char *end = make_room(text, length);
    if (!end)
        return;
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, uint32_t code)
{
    char bytes[UTF8_MAX_BYTES];
    text_add_bytes(text, bytes, (size_t)utf8_encode(code, bytes));
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    char *end = length < 0 ? NULL : make_room(text, (size_t)length);
    if (end)
        text->length += (size_t)vsnprintf(end, (size_t)length + 1, format, again);
    va_end(again);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_add_defused(Text *text, const char *string)
{
    const size_t longest = 4 * strlen(string);
    char *end = make_room(text, longest);
    if (!end)
        return;
    utf8_defuse(end, longest + 1, string);
    text->length += strlen(end);
}

void text_add_line(Text *text, const char *format, ...)
{
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_add_defused(text, text_string(&line));
    text_add(text, "\n");
    text->failed |= line.failed;
    text_free(&line);
}

void text_append(Text *text, const Text *more)
{
    text_add_bytes(text, text_string(more), more->length);
    text->failed |= more->failed;
}

void text_add_padded(Text *text, const char *string, int width)
{
    const int padding = max_int(0, abs(width) - utf8_width(string));
    text_printf(text, "%*s", width < 0 ? padding : 0, "");
    text_add_defused(text, string);
    text_printf(text, "%*s", width < 0 ? 0 : padding, "");
}

const char *text_string(const Text *text)
{
    return text->length ? text->bytes : "";
}

void text_clear(Text *text)
{
    text->length = 0;
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return arena_take(arena, &text);
}

const char *arena_take(Arena *arena, Text *text)
{
    const char *copy = arena_text(arena, text_string(text));
    arena->failed |= text->failed;
    text_free(text);
    return copy;
}
