#include "data/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/decode.h"
#include "base/file.h"
#include "base/memory.h"

enum { CHUNK_BYTES = 1 << 16, LEAST_DROPPED = 1 << 22 };

static bool refuse_size(const Lines *lines)
{
    return error_input(lines->error, "%s: the file is larger than the limit of 2 GB", lines->path);
}

static bool read_all(Lines *lines, gzFile file)
{
    char chunk[CHUNK_BYTES];
    for (int got; !lines->text.failed && (got = gzread(file, chunk, sizeof chunk)) > 0;) {
        text_add_bytes(&lines->text, chunk, (size_t)got);
        if (lines->text.length >> 20 >= MAX_DATA_MB)
            return refuse_size(lines);
        if (strncmp(text_string(&lines->text), "PK\3\4", 4) == 0)
            return error_input(lines->error,
                               "%s: this is a spreadsheet or an archive; save it as CSV",
                               lines->path);
        /* No encoding has so many NULs in a row, so the rest need not be read to be refused. */
        if (got >= 8 && memcmp(chunk, (char[8]){0}, 8) == 0)
            return true;
    }
    int fault;
    gzerror(file, &fault);
    if (lines->text.failed || fault == Z_MEM_ERROR)
        return error_memory(lines->error);
    return fault == Z_OK ||
           error_input(lines->error, "%s: %s", lines->path,
                       fault == Z_ERRNO ? strerror(errno)
                                        : "the compressed file is damaged or cut short");
}

bool lines_load(Lines *lines)
{
    const int descriptor =
        strcmp(lines->path, "-") == 0 ? dup(STDIN_FILENO) : open(lines->path, O_RDONLY);
    if (descriptor < 0)
        return file_blame(lines->path, lines->error);
    struct stat status;
    const bool too_large = fstat(descriptor, &status) == 0 && status.st_size >> 20 >= MAX_DATA_MB;
    gzFile file = too_large ? NULL : gzdopen(descriptor, "rb");
    if (!file) {
        close(descriptor);
        return too_large ? refuse_size(lines) : error_memory(lines->error);
    }
    const bool ok = read_all(lines, file);
    gzclose(file);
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
