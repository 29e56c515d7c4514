/* Whole files in and out. */
#ifndef MXOF_BASE_FILE_H
#define MXOF_BASE_FILE_H

#include "base/error.h"
#include "base/text.h"

bool file_exists(const char *path);

/* Whether the path ends so, in any case. */
bool file_has_extension(const char *path, const char *extension);

/* The part after the last slash. */
const char *file_base_name(const char *path);

/* Reads the bytes, refusing more than `limit_mb` megabytes. The caller frees `out` either way. */
bool file_read(const char *path, int limit_mb, Text *out, MxofError *error);

/* Checks before long work that file_write could put a file there. */
bool file_check_writable(const char *path, MxofError *error);

/* Replaces the file atomically: after any failure or crash it is either the old or the new. */
bool file_write(const char *path, const Text *content, MxofError *error);

#endif
