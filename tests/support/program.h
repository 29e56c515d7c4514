/* Running the real program, which $MXOF names, without a terminal. */
#ifndef MXOF_TESTS_SUPPORT_PROGRAM_H
#define MXOF_TESTS_SUPPORT_PROGRAM_H

#include <jansson.h>

#include "support/fixture.h"

/* The texts are good until the next run. */
typedef struct {
    int status;
    const char *out, *err;
} Ran;

/* The arguments go through the shell. */
Ran program_run(const char *format, ...) PRINTF_LIKE(1, 2);

/* Runs it with --format json, and parses what it prints. */
json_t *program_json(const char *arguments);

/* Fails unless it exits with status 2, and says the words in one line. */
void assert_refused(const char *arguments, const char *words);

/* In a child process: runs a shell command in its place. */
_Noreturn void program_become(const char *command);

#endif
