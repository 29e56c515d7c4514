#include "base/utf8.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

uint32_t utf8_next(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)*text;
    utf8proc_ssize_t readable = 1;
    while (readable < UTF8_MAX_BYTES && bytes[readable - 1])
        readable++;
    utf8proc_int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes, readable, &code);
    *text += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)code : UTF8_INVALID;
}

int utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES])
{
    return (int)utf8proc_encode_char((utf8proc_int32_t)code, (uint8_t *)bytes);
}

size_t utf8_valid_length(const char *text, size_t length)
{
    size_t at = 0;
    while (at < length) {
        uint64_t eight = UINT64_MAX;
        if (length - at >= sizeof eight)
            memcpy(&eight, text + at, sizeof eight);
        utf8proc_int32_t code;
        const utf8proc_ssize_t step = eight & UINT64_C(0x8080808080808080)
                                          ? utf8proc_iterate((const uint8_t *)text + at,
                                                             (utf8proc_ssize_t)(length - at), &code)
                                          : (utf8proc_ssize_t)sizeof eight;
        if (step < 0)
            break;
        at += (size_t)step;
    }
    return at;
}

bool utf8_is_control(uint32_t code)
{
    const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || reorders || code == 0xFFFE ||
           code == 0xFFFF;
}

int utf8_char_width(uint32_t code)
{
    const int width = code < 0x80 ? 1 : wcwidth((wchar_t)code);
    return width < 0 ? 1 : width;
}

/* What stands for one character of users' text. */
static int spell(uint32_t code, char spelling[12])
{
    if (!utf8_is_control(code))
        return utf8_encode(code, spelling);
    return snprintf(spelling, 12, code < 0x100 ? "\\x%02x" : "\\u%04x", (unsigned)code);
}

int utf8_width(const char *text)
{
    int width = 0;
    while (*text) {
        char spelling[12];
        const uint32_t code = utf8_next(&text);
        width += utf8_is_control(code) ? spell(code, spelling) : utf8_char_width(code);
    }
    return width;
}

void utf8_defuse(char *out, size_t size, const char *text)
{
    size_t used = 0;
    while (*text) {
        char spelling[12];
        const size_t length = (size_t)spell(utf8_next(&text), spelling);
        if (used + length >= size)
            break;
        memcpy(out + used, spelling, length);
        used += length;
    }
    out[used] = '\0';
}
