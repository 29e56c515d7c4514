#include "data/lines.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/decode.h"
#include "base/utf8.h"
#include "data/sheet.h"

enum { CHUNK_BYTES = 1 << 16, MAX_LINE_BYTES = 1 << 20 };

static bool fail(Lines *lines, const char *cause)
{
    lines->failed = true;
    return error_input(lines->error, "%s: %s", lines->path, cause);
}

static bool refuse_size(Lines *lines)
{
    return fail(lines, "the file is larger than the limit of 2 GB");
}

/* False at the end of the file. */
static bool fill(Lines *lines)
{
    if (!lines->file || lines->failed)
        return false;
    if (!lines->replaying && lines->at > 0) {
        lines->buffer.length -= lines->at;
        memmove(lines->buffer.bytes, lines->buffer.bytes + lines->at, lines->buffer.length + 1);
        lines->at = 0;
    }
    char chunk[CHUNK_BYTES];
    const size_t got = fread(chunk, 1, sizeof chunk, lines->file);
    text_add_bytes(&lines->buffer, chunk, got);
    lines->total += got;
    if (ferror(lines->file) || lines->buffer.failed)
        return fail(lines, strerror(errno));
    return lines->total >> 20 < MAX_DATA_MB ? got > 0 : refuse_size(lines);
}

bool lines_open(Lines *lines, const char *path, const char *content, MxofError *error)
{
    *lines = (Lines){.path = path, .error = error, .replaying = true};
    if (content) {
        text_add(&lines->buffer, content);
        return !lines->buffer.failed || error_memory(error);
    }
    lines->file = fopen(path, "rb");
    struct stat status;
    if (!lines->file)
        return fail(lines, strerror(errno));
    if (fstat(fileno(lines->file), &status) == 0 && status.st_size >> 20 >= MAX_DATA_MB)
        return refuse_size(lines);
    fill(lines);
    if (strncmp(text_string(&lines->buffer), "PK\3\4", 4) == 0)
        return fail(lines, "this is a spreadsheet or an archive; save it as CSV");
    if (decode_is_wide(&lines->buffer)) {
        while (fill(lines))
            continue;
        lines->failed = lines->failed || !decode_text(&lines->buffer, path, error);
    }
    return !lines->failed;
}

void lines_close(Lines *lines)
{
    if (lines->file)
        fclose(lines->file);
    text_free(&lines->buffer);
    text_free(&lines->line);
}

/* Reads on until the buffer holds a whole line and a byte more, and returns its length. */
static size_t measure_line(Lines *lines)
{
    for (size_t length = 0;;) {
        length += strcspn(text_string(&lines->buffer) + lines->at + length, "\r\n");
        if (length > MAX_LINE_BYTES)
            return fail(lines, "a line is longer than the limit of 1 MB");
        if (lines->at + length + 2 < lines->buffer.length || !fill(lines))
            return length;
    }
}

char *lines_next(Lines *lines)
{
    const size_t length = measure_line(lines);
    if (lines->failed || lines->at >= lines->buffer.length)
        return NULL;
    const char *start = lines->buffer.bytes + lines->at;
    const char *end = start + length;
    if (!*end && lines->at + length < lines->buffer.length) {
        fail(lines, "this is not a text file; expected CSV, TSV or ARFF");
        return NULL;
    }
    lines->at += length + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    lines->number++;
    text_clear(&lines->line);
    text_add_bytes(&lines->line, start, length);
    const bool plain =
        utf8_valid(text_string(&lines->line)) && *start != '\xEF' && *start != '\x1A';
    lines->failed = lines->line.failed
                        ? !error_memory(lines->error)
                        : !plain && !decode_text(&lines->line, lines->path, lines->error);
    return lines->failed ? NULL : lines->line.bytes;
}

void lines_rewind(Lines *lines, bool last)
{
    lines->at = 0;
    lines->number = 0;
    lines->replaying = !last;
}

bool lines_blame(Lines *lines)
{
    lines->failed = true;
    return lines->error->status != MXOF_FAILURE &&
           error_input(lines->error, "%s:%d: %s", lines->path, lines->number,
                       lines->error->message);
}

char *trim_span(char *text, char *end)
{
    while (*text == ' ' || *text == '\t' || (text[0] == '\xC2' && text[1] == '\xA0'))
        text += 1 + (*text == '\xC2');
    while (end > text && (end[-1] == ' ' || end[-1] == '\t' ||
                          (end - text > 1 && end[-2] == '\xC2' && end[-1] == '\xA0')))
        end -= 1 + (end[-1] == '\xA0');
    *end = '\0';
    return text;
}

char *trim(char *text)
{
    return trim_span(text, text + strlen(text));
}
