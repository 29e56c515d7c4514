#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"

enum { TEMPORARY_NAMES = 100 };

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && is_same(&first, &second);
}

bool file_is_same_place(const char *a, const char *b)
{
    char folders[2][PATH_MAX];
    snprintf(folders[0], PATH_MAX, "%.*s.", (int)(file_base_name(a) - a), a);
    snprintf(folders[1], PATH_MAX, "%.*s.", (int)(file_base_name(b) - b), b);
    return file_is_same(a, b) || (strcmp(file_base_name(a), file_base_name(b)) == 0 &&
                                  file_is_same(folders[0], folders[1]));
}

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (!file_would_be_replaced(path) || stat(path, &status) != 0)
        return 0;
    return hash_add(hash_add(hash_add(0, status.st_ino), (uint64_t)status.st_size),
                    (uint64_t)status.st_mtime);
}

bool file_check_not_among(const char *path, WordList inputs, MxofError *error)
{
    for (int i = 0; file_would_be_replaced(path) && i < inputs.count; i++)
        if (file_is_same(path, strcmp(inputs.words[i], "-") == 0 ? "/dev/stdin" : inputs.words[i]))
            return error_input(error, "%s is an input of this run, so it will not be replaced",
                               path);
    return true;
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

bool file_blame(const char *path, MxofError *error)
{
    return errno == ENOMEM ? error_memory(error)
                           : error_input(error, "%s: %s", path, strerror(errno));
}

bool file_read_marked(const char *path, const char *magic, int limit_mb, Text *out,
                      MxofError *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return file_blame(path, error);
    const size_t limit = (size_t)limit_mb << 20;
    struct stat status;
    bool too_large = fstat(fileno(file), &status) == 0 && (uintmax_t)status.st_size > limit;
    char chunk[1 << 16];
    for (size_t got;
         !too_large && !out->failed && (got = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        text_add_bytes(out, chunk, got);
        too_large = out->length > limit;
        if (strncmp(text_string(out), magic, strlen(magic)) != 0)
            break;
    }
    const bool ok = !ferror(file) || file_blame(path, error);
    fclose(file);
    if (too_large)
        return error_input(error, "%s: the file is larger than the limit of %d MB", path, limit_mb);
    return ok && (!out->failed || error_memory(error));
}

bool file_read(const char *path, int limit_mb, Text *out, MxofError *error)
{
    return file_read_marked(path, "", limit_mb, out, error);
}

/* The standard output or error, if the path leads to where that goes; else -1. */
static int standard_stream(const char *path)
{
    struct stat named;
    struct stat stream;
    for (int file = STDOUT_FILENO; file <= STDERR_FILENO; file++)
        if (stat(path, &named) == 0 && fstat(file, &stream) == 0 && is_same(&named, &stream))
            return file;
    return -1;
}

static bool is_stream(const char *path)
{
    struct stat status;
    return standard_stream(path) >= 0 ||
           (stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode)));
}

bool file_would_be_replaced(const char *path)
{
    return file_exists(path) && !is_stream(path);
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
        errno = ENOMEM;
        file = name->failed
                   ? -1
                   : open(text_string(name), O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
        if (file >= 0 || errno != EEXIST)
            break;
    }
    /* Where the group cannot be kept, its rights must not pass to another. */
    if (file >= 0 && exists) {
        const bool kept = fchown(file, status.st_uid, status.st_gid) == 0 ||
                          fchown(file, (uid_t)-1, status.st_gid) == 0;
        fchmod(file, status.st_mode & (kept ? 0777 : 0707));
    }
    return file;
}

bool file_check_writable(const char *path, MxofError *error)
{
    if (is_stream(path))
        return true;
    Text name = {0};
    const int file = open_temporary(path, &name);
    if (file < 0) {
        error_set(error, errno == ENOMEM ? MXOF_FAILURE : MXOF_BAD_INPUT, "cannot write %s: %s",
                  path, strerror(errno));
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
    ok = ok && (fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP);
    return close(file) == 0 && ok;
}

bool file_write(const char *path, const Text *content, MxofError *error)
{
    if (content->failed)
        return error_memory(error);
    if (is_stream(path)) {
        const int stream = standard_stream(path);
        const int file = stream < 0 ? open(path, O_WRONLY) : dup(stream);
        return (file >= 0 && write_and_close(file, content)) ||
               error_failure(error, "cannot write %s: %s", path, strerror(errno));
    }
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
