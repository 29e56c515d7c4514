#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/utf8.h"

PRINTF_LIKE(3, 0)
static void set(MxofError *error, MxofStatus status, const char *format, va_list arguments)
{
    char raw[sizeof error->message];
    vsnprintf(raw, sizeof raw, format, arguments);
    utf8_defuse(error->message, sizeof error->message, raw);
    error->status = status;
}

bool error_input(MxofError *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set(error, MXOF_BAD_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool error_failure(MxofError *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set(error, MXOF_FAILURE, format, arguments);
    va_end(arguments);
    return false;
}

bool error_within(MxofError *error, const char *format, ...)
{
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return (error->status == MXOF_BAD_INPUT ? error_input : error_failure)(error, "%s: %s", place,
                                                                           error->message);
}

bool error_memory(MxofError *error)
{
    return error_failure(error, "out of memory");
}
