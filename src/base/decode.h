/* Text files as people save them, turned into one form. */
#ifndef MXOF_BASE_DECODE_H
#define MXOF_BASE_DECODE_H

#include "base/error.h"
#include "base/text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/*
 * Converts to UTF-8 with line feeds and no byte order mark. `encoding` goes to iconv; if it is
 * NULL, the text is taken for UTF-16, UTF-8 or else Windows-1252, and `notices`, unless NULL, gets
 * a line on any but UTF-8. Refuses binary files. `path` is for messages.
 */
bool decode_text(Text *text, const char *path, const char *encoding, Text *notices,
                 MxofError *error);

#endif
