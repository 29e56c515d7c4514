/* A data file's lines in UTF-8, one at a time, so that a large file is never held whole. */
#ifndef MXOF_DATA_LINES_H
#define MXOF_DATA_LINES_H

#include <stdio.h>

#include "base/error.h"
#include "base/text.h"

typedef struct {
    const char *path;
    FILE *file; /* NULL once all is in `buffer` */
    Text buffer;
    size_t at;
    size_t total;
    bool replaying; /* nothing is dropped from the buffer, so that it can be read again */
    Text line;
    int number;
    bool failed;
    MxofError *error;
} Lines;

/* Reads `content` in place of the file, unless that is NULL. To be closed even after a failure. */
bool lines_open(Lines *lines, const char *path, const char *content, MxofError *error);
void lines_close(Lines *lines);

/* The next line without its end, which the caller may change. NULL at the end or on failure. */
char *lines_next(Lines *lines);

/* Goes back to the first line. After the `last` time, lines are dropped once they are read. */
void lines_rewind(Lines *lines, bool last);

/* Puts the path and the line before the error that is set, and returns false. */
bool lines_blame(Lines *lines);

/* Cuts spaces, tabs and no-break spaces from both ends, in place. */
char *trim(char *text);

/* The same, where the text's terminator is known to be at `end`. */
char *trim_span(char *text, char *end);

#endif
