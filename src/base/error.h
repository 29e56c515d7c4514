/* Filling in an MxofError. Each call returns false, so that a caller can `return error_...`. */
#ifndef MXOF_BASE_ERROR_H
#define MXOF_BASE_ERROR_H

#include "base/base.h"
#include "mxof/mxof.h"

/* The arguments may include the error's own message. */
void error_set(MxofError *error, MxofStatus status, const char *format, ...) PRINTF_LIKE(3, 4);
void error_prefix(MxofError *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* The result is spelled out here, where compilers and analysers can see it. */
static inline bool error_result(void)
{
    return false;
}

/* The user's call or file is at fault. */
#define error_input(error, ...) (error_set(error, MXOF_BAD_INPUT, __VA_ARGS__), error_result())

/* Something failed at run time. */
#define error_failure(error, ...) (error_set(error, MXOF_FAILURE, __VA_ARGS__), error_result())

/* Puts where it happened before the message, and keeps the status. */
#define error_within(error, ...) (error_prefix(error, __VA_ARGS__), error_result())

static inline void error_clear(MxofError *error)
{
    *error = (MxofError){MXOF_OK, ""};
}

static inline bool error_memory(MxofError *error)
{
    return error_failure(error, "out of memory");
}

#endif
