/* Filling in an MxofError. Each call returns false, so that a caller can `return error_...`. */
#ifndef MXOF_BASE_ERROR_H
#define MXOF_BASE_ERROR_H

#include "base/base.h"
#include "mxof/mxof.h"

/* The user's call or file is at fault. The arguments may include the error's own message. */
bool error_input(MxofError *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Something failed at run time. */
bool error_failure(MxofError *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts where it happened before the message, and keeps the status. */
bool error_within(MxofError *error, const char *format, ...) PRINTF_LIKE(2, 3);

bool error_memory(MxofError *error);

#endif
