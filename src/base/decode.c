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

static int line_at(const Text *text, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text->bytes[i] == '\n' || (text->bytes[i] == '\r' && text->bytes[i + 1] != '\n');
    return line;
}

static bool convert(Text *text, const char *path, const char *encoding, MxofError *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return errno == ENOMEM
                   ? error_memory(error)
                   : error_input(error, "unknown encoding '%.60s'; 'iconv -l' lists them",
                                 encoding);
    Text converted = {0};
    char *in = text->bytes;
    bool ok = true;
    /* A last call without input gives up a letter that was held back in case an accent followed. */
    for (size_t left = text->length, calls_left = 1; ok && calls_left > 0;) {
        char chunk[1 << 14];
        char *out = chunk;
        size_t room = sizeof chunk;
        calls_left -= left == 0;
        ok =
            iconv(converter, left ? &in : NULL, &left, &out, &room) != (size_t)-1 || errno == E2BIG;
        text_add_bytes(&converted, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    text_free(text);
    *text = converted;
    if (text->failed)
        return error_memory(error);
    return ok ||
           error_input(error,
                       "%s:%d: this line is not text in %s. Correct it, or save the file as UTF-8",
                       path, line_at(text, text->length), encoding);
}

/* Drops byte order marks and the end-of-file mark of DOS, and unifies line ends. */
static void normalise(Text *text)
{
    const char *in = text->bytes;
    while (strncmp(in, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        in += strlen(BYTE_ORDER_MARK);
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

/* The one place that decides among the three encodings that need no naming. NULL for UTF-8. */
static const char *usual_encoding(const Text *text, const char *path, Text *notices)
{
    const char *wide = wide_encoding(text);
    const size_t valid = wide ? 0 : utf8_valid_length(text_string(text), text->length);
    if (wide && notices)
        text_add_line(notices, "%s is read as %s", path, wide);
    if (wide || valid == text->length || memchr(text->bytes, 0, text->length))
        return wide;
    if (strncmp(text->bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        return "UTF-8";
    if (notices)
        text_add_line(notices,
                      "%s is read as Windows-1252, since line %d is not UTF-8. If its letters look "
                      "wrong, correct that line, or name a data file's encoding, as in --data "
                      "encoding=windows-1251",
                      path, line_at(text, valid));
    return "WINDOWS-1252";
}

bool decode_text(Text *text, const char *path, const char *encoding, Text *notices,
                 MxofError *error)
{
    encoding = encoding ? encoding : usual_encoding(text, path, notices);
    if (encoding && !convert(text, path, encoding, error))
        return false;
    if (strlen(text_string(text)) != text->length)
        return error_input(error, "%s: this is not a text file", path);
    if (text->length)
        normalise(text);
    return true;
}
