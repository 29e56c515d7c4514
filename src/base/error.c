#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/utf8.h"

void error_set(MxofError *error, MxofStatus status, const char *format, ...)
{
    char raw[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    utf8_defuse(error->message, sizeof error->message, raw);
    error->status = status;
}

void error_prefix(MxofError *error, const char *format, ...)
{
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    error_set(error, error->status == MXOF_BAD_INPUT ? MXOF_BAD_INPUT : MXOF_FAILURE, "%s: %s",
              place, error->message);
}
