/* A data file's lines in UTF-8. The file may be compressed by gzip, and "-" is standard input. */
#ifndef MXOF_TABLES_DATA_LINES_H
#define MXOF_TABLES_DATA_LINES_H

#include "base/error.h"
#include "base/text.h"

enum { MAX_DATA_MB = 2048, MAX_LINE_BYTES = 1 << 20 };

typedef struct {
    const char *path;
    Text text;
    size_t at;
    bool replaying; /* nothing is dropped from the text, so that it can be read again */
    int number;
    bool failed;
    MxofError *error;
} Lines;

/* Adds the file's bytes to the text. */
bool lines_load(Lines *lines);

/* The next line, which ends at a line feed or at the end of the text. NULL after the last. */
const char *lines_next(Lines *lines, size_t *length);

/* Goes back to the first line. After the `last` time, lines are dropped once they are read. */
void lines_rewind(Lines *lines, bool last);

/* Puts the path and the line before the error that is set, and returns false. */
bool lines_blame(Lines *lines);

#endif
