/* Text files as people save them, turned into one form. */
#ifndef MXOF_BASE_DECODE_H
#define MXOF_BASE_DECODE_H

#include "base/error.h"
#include "base/text.h"

/*
 * Converts UTF-8, UTF-16 or Windows-1252, with or without a byte order mark and with any line
 * ends, to UTF-8 with line feeds. Refuses binary files. `path` is for the message.
 */
bool decode_text(Text *text, const char *path, MxofError *error);

/* Whether it starts as UTF-16 does, and so cannot be split into lines before it is decoded. */
bool decode_is_wide(const Text *text);

#endif
