#include "base/decode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "base/utf8.h"

static const char *wide_encoding(const Text *text)
{
    if (text->length < 2)
        return NULL;
    const unsigned char first = (unsigned char)text->bytes[0];
    const unsigned char second = (unsigned char)text->bytes[1];
    if ((first == 0xFF && second == 0xFE) || (first && !second))
        return "UTF-16LE";
    if ((first == 0xFE && second == 0xFF) || (!first && second))
        return "UTF-16BE";
    return NULL;
}

bool decode_is_wide(const Text *text)
{
    return wide_encoding(text) != NULL;
}

static bool convert(Text *text, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    Text converted = {0};
    char *in = text->bytes;
    bool ok = true;
    for (size_t left = text->length; ok && left > 0;) {
        char chunk[1 << 14];
        char *out = chunk;
        size_t room = sizeof chunk;
        ok = iconv(converter, &in, &left, &out, &room) != (size_t)-1 || errno == E2BIG;
        text_add_bytes(&converted, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    text_free(text);
    *text = converted;
    return ok && !converted.failed;
}

/* Drops byte order marks and the end-of-file mark of DOS, and unifies line ends. */
static void normalise(Text *text)
{
    const char *in = text->bytes;
    while (strncmp(in, "\xEF\xBB\xBF", 3) == 0)
        in += 3;
    char *out = text->bytes;
    while (*in) {
        const size_t plain = strcspn(in, "\r");
        memmove(out, in, plain);
        out += plain;
        in += plain;
        if (!*in)
            break;
        const size_t returns = strspn(in, "\r");
        in += in[returns] == '\n' ? returns + 1 : 1;
        *out++ = '\n';
    }
    out -= out > text->bytes && out[-1] == '\x1A';
    *out = '\0';
    text->length = (size_t)(out - text->bytes);
}

bool decode_text(Text *text, const char *path, MxofError *error)
{
    const char *wide = wide_encoding(text);
    bool ok = !wide || convert(text, wide);
    ok = ok && strlen(text_string(text)) == text->length;
    ok = ok && (utf8_valid(text_string(text)) || convert(text, "WINDOWS-1252"));
    if (!ok)
        return error_input(
            error, "%s: this is not a text file; expected UTF-8, UTF-16 or Windows-1252", path);
    if (text->length)
        normalise(text);
    return true;
}
