/* Whole files in and out. */
#ifndef MXOF_BASE_FILE_H
#define MXOF_BASE_FILE_H

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"

bool file_exists(const char *path);

/* Whether both are there, and are one file. */
bool file_is_same(const char *a, const char *b);

/* Whether they are one file, or would be once it is written. */
bool file_is_same_place(const char *a, const char *b);

/* A number that changes when the file is replaced or edited. 0 if there is nothing to lose. */
uint64_t file_stamp(const char *path);

/* Refuses a path at which writing would replace one of those files. */
bool file_check_not_among(const char *path, WordList inputs, MxofError *error);

/* Whether the path ends so, in any case. */
bool file_has_extension(const char *path, const char *extension);

/* The part after the last slash. */
const char *file_base_name(const char *path);

/* Reports errno for a file that could not be read, and returns false. */
bool file_blame(const char *path, MxofError *error);

/* Reads the bytes, refusing more than `limit_mb` megabytes. The caller frees `out` either way. */
bool file_read(const char *path, int limit_mb, Text *out, MxofError *error);

/* The same, but it stops early if the file does not start with `magic`. */
bool file_read_marked(const char *path, const char *magic, int limit_mb, Text *out,
                      MxofError *error);

/* Whether writing there would lose a file, which it would not at /dev/stdout or a pipe. */
bool file_would_be_replaced(const char *path);

/* Checks before long work that file_write could put a file there. */
bool file_check_writable(const char *path, MxofError *error);

/* Replaces the file atomically, keeping its mode: after any failure it is either the old or the
 * new. */
bool file_write(const char *path, const Text *content, MxofError *error);

#endif
