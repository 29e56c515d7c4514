#include "tables/data/lines.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/decode.h"
#include "base/file.h"
#include "base/memory.h"

enum { CHUNK_BYTES = 1 << 16, LEAST_DROPPED = 1 << 22, GZIP_ONLY = 16 };

static bool refuse_size(const Lines *lines)
{
    return error_input(lines->error, "%s: the file is larger than the limit of 2 GB", lines->path);
}

/* `*more` becomes false once the rest need not be read for the file to be refused. */
static bool take(Lines *lines, const unsigned char *bytes, size_t length, bool *more)
{
    text_add_bytes(&lines->text, bytes, length);
    if (lines->text.failed)
        return error_memory(lines->error);
    if (lines->text.length >> 20 >= MAX_DATA_MB)
        return refuse_size(lines);
    /* No encoding has so many NULs in a row. */
    *more = length < 8 || memcmp(bytes, (char[8]){0}, 8) != 0;
    return strncmp(text_string(&lines->text), "PK\3\4", 4) != 0 ||
           error_input(lines->error, "%s: this is a spreadsheet or an archive; save it as CSV",
                       lines->path);
}

static bool refill(z_stream *stream, unsigned char chunk[CHUNK_BYTES], FILE *file)
{
    if (stream->avail_in == 0) {
        stream->next_in = chunk;
        stream->avail_in = (uInt)fread(chunk, 1, CHUNK_BYTES, file);
    }
    return stream->avail_in > 0;
}

/* zlib's gzread would pass over whatever follows a stream, unless that is a sound second one. */
static bool unpack(Lines *lines, z_stream *stream, unsigned char chunk[CHUNK_BYTES], FILE *file)
{
    int status = inflateInit2(stream, MAX_WBITS + GZIP_ONLY);
    int ended = 0;
    bool ok = true;
    for (bool more = true;
         ok && more && status >= Z_OK && (refill(stream, chunk, file) || status == Z_OK);) {
        if (status == Z_STREAM_END && *stream->next_in == 0) { /* tapes pad with zeros */
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        if (status == Z_STREAM_END)
            inflateReset(stream);
        unsigned char plain[CHUNK_BYTES];
        stream->next_out = plain;
        stream->avail_out = sizeof plain;
        status = inflate(stream, Z_NO_FLUSH);
        ended += status == Z_STREAM_END;
        ok = take(lines, plain, sizeof plain - stream->avail_out, &more);
    }
    inflateEnd(stream);
    if (!ok || status == Z_MEM_ERROR)
        return ok && error_memory(lines->error);
    return status == Z_OK || status == Z_STREAM_END ||
           error_input(lines->error, "%s: the compressed file is damaged or cut short%s",
                       lines->path, ended ? ": there is data after the gzip stream" : "");
}

static bool read_all(Lines *lines, FILE *file)
{
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size >> 20 >= MAX_DATA_MB)
        return refuse_size(lines);
    unsigned char chunk[CHUNK_BYTES];
    z_stream stream = {0};
    refill(&stream, chunk, file);
    const bool packed = stream.avail_in >= 2 && memcmp(chunk, "\x1F\x8B", 2) == 0;
    bool ok = !packed || unpack(lines, &stream, chunk, file);
    for (bool more = !packed; ok && more && refill(&stream, chunk, file); stream.avail_in = 0)
        ok = take(lines, chunk, stream.avail_in, &more);
    return ferror(file) ? file_blame(lines->path, lines->error) : ok;
}

bool lines_load(Lines *lines)
{
    FILE *file =
        strcmp(lines->path, "-") == 0 ? fdopen(dup(STDIN_FILENO), "rb") : fopen(lines->path, "rb");
    if (!file)
        return file_blame(lines->path, lines->error);
    const bool ok = read_all(lines, file);
    fclose(file);
    return ok;
}

/* The text shrinks as the table grows, so that a large file is not held twice. */
static void drop_read_lines(Lines *lines)
{
    Text *text = &lines->text;
    if (lines->replaying || lines->at < LEAST_DROPPED || lines->at < text->length / 2)
        return;
    text->length -= lines->at;
    memmove(text->bytes, text->bytes + lines->at, text->length + 1);
    lines->at = 0;
    if (RESIZE(text->bytes, text->length + 1, text->length + 1))
        text->capacity = text->length + 1;
}

const char *lines_next(Lines *lines, size_t *length)
{
    if (lines->failed || lines->at >= lines->text.length)
        return NULL;
    drop_read_lines(lines);
    /* Files that were joined keep their marks. */
    if (strncmp(lines->text.bytes + lines->at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        lines->at += strlen(BYTE_ORDER_MARK);
    const char *line = lines->text.bytes + lines->at;
    *length = strcspn(line, "\n");
    lines->at += *length + 1;
    lines->number++;
    if (*length <= MAX_LINE_BYTES)
        return line;
    error_input(lines->error, "a line is longer than the limit of 1 MB");
    lines_blame(lines);
    return NULL;
}

void lines_rewind(Lines *lines, bool last)
{
    lines->at = 0;
    lines->number = 0;
    lines->replaying = !last;
}

bool lines_blame(Lines *lines)
{
    if (!lines->failed && lines->error->status == MXOF_BAD_INPUT)
        error_within(lines->error, "%s:%d", lines->path, lines->number);
    lines->failed = true;
    return false;
}
