#include "base/utf8.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

static int sequence_length(unsigned char lead)
{
    if (lead < 0x80)
        return 1;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    return 2 + (lead >= 0xE0) + (lead >= 0xF0);
}

uint32_t utf8_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    const int length = sequence_length(bytes[0]);
    ++*text;
    if (length <= 1)
        return length ? bytes[0] : UTF8_INVALID;

    uint32_t code = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UTF8_INVALID;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < smallest[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return UTF8_INVALID;
    *text += length - 1;
    return code;
}

int utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES])
{
    static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const int length = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(leads[length] | code);
    return length;
}

bool utf8_valid(const char *text)
{
    while (*text) {
        const char *start = text;
        if ((unsigned char)*text < 0x80)
            text++;
        else if (utf8_next(&text) == UTF8_INVALID && text == start + 1)
            return false;
    }
    return true;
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
