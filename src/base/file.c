#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TEMPORARY_NAMES = 100 };

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_read(const char *path, int limit_mb, Text *out, MxofError *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_input(error, "%s: %s", path, strerror(errno));
    const size_t limit = (size_t)limit_mb << 20;
    struct stat status;
    bool too_large = fstat(fileno(file), &status) == 0 && (uintmax_t)status.st_size > limit;
    char chunk[1 << 16];
    for (size_t got; !too_large && (got = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        text_add_bytes(out, chunk, got);
        too_large = out->length > limit;
    }
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        return error_input(error, "%s: %s", path, strerror(cause));
    if (too_large)
        return error_input(error, "%s: the file is larger than the limit of %d MB", path, limit_mb);
    return !out->failed || error_memory(error);
}

/* Creates a file beside `path`, where a rename is atomic. -1 with errno on failure. */
static int open_temporary(const char *path, Text *name)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return -1;
    }
    int file = -1;
    for (int attempt = 0; attempt < TEMPORARY_NAMES; attempt++) {
        text_clear(name);
        text_printf(name, "%s.%ld-%d.tmp", path, (long)getpid(), attempt);
        file = open(text_string(name), O_WRONLY | O_CREAT | O_EXCL,
                    exists ? status.st_mode & 0777 : 0666);
        if (file >= 0 || errno != EEXIST)
            break;
    }
    return file;
}

bool file_check_writable(const char *path, MxofError *error)
{
    Text name = {0};
    const int file = open_temporary(path, &name);
    if (file < 0) {
        error_input(error, "cannot write %s: %s", path, strerror(errno));
    } else {
        close(file);
        unlink(text_string(&name));
    }
    text_free(&name);
    return file >= 0;
}

static bool write_and_close(int file, const Text *content)
{
    bool ok = true;
    for (size_t done = 0; ok && done < content->length;) {
        const ssize_t written = write(file, content->bytes + done, content->length - done);
        ok = written >= 0 || errno == EINTR;
        done += written > 0 ? (size_t)written : 0;
    }
    ok = ok && fsync(file) == 0;
    return close(file) == 0 && ok;
}

bool file_write(const char *path, const Text *content, MxofError *error)
{
    if (content->failed)
        return error_memory(error);
    char *behind_link = realpath(path, NULL);
    const char *target = behind_link ? behind_link : path;
    Text name = {0};
    const int file = open_temporary(target, &name);
    const bool ok =
        file >= 0 && write_and_close(file, content) && rename(text_string(&name), target) == 0;
    if (!ok) {
        error_failure(error, "cannot write %s: %s", path, strerror(errno));
        if (file >= 0)
            unlink(text_string(&name));
    }
    text_free(&name);
    free(behind_link);
    return ok;
}
