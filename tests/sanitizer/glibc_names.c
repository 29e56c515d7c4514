/* What Debian's libraries ask of glibc and musl lacks, so that check-portability can load them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAMED(symbol, type, name, parameters)                                                      \
    type name parameters __asm__(symbol);                                                          \
    type name parameters

NAMED("__memcpy_chk", void *, copy_bytes, (void *to, const void *from, size_t size))
{
    return memcpy(to, from, size);
}

NAMED("__strcpy_chk", char *, copy_text, (char *to, const char *from))
{
    return memcpy(to, from, strlen(from) + 1);
}

NAMED("__strncpy_chk", char *, copy_some_text, (char *to, const char *from, size_t size))
{
    return strncpy(to, from, size);
}

NAMED("__longjmp_chk", void, jump, (jmp_buf place, int value))
{
    longjmp(place, value);
}

NAMED("__vsnprintf_chk", int, format_list,
      (char *to, size_t size, int flag, size_t room, const char *format, va_list list))
{
    (void)flag;
    return vsnprintf(to, size < room ? size : room, format, list);
}

NAMED("__snprintf_chk", int, format_some,
      (char *to, size_t size, int flag, size_t room, const char *format, ...))
{
    va_list list;
    va_start(list, format);
    const int length = format_list(to, size, flag, room, format, list);
    va_end(list);
    return length;
}

NAMED("__vfprintf_chk", int, print_list, (FILE * file, int flag, const char *format, va_list list))
{
    (void)flag;
    return vfprintf(file, format, list);
}

NAMED("__fprintf_chk", int, print_to, (FILE * file, int flag, const char *format, ...))
{
    va_list list;
    va_start(list, format);
    const int length = print_list(file, flag, format, list);
    va_end(list);
    return length;
}

NAMED("__printf_chk", int, print, (int flag, const char *format, ...))
{
    va_list list;
    va_start(list, format);
    const int length = print_list(stdout, flag, format, list);
    va_end(list);
    return length;
}

/* libquadmath registers its number formats as it loads, and can do without. */
#define DECLINED(name)                                                                             \
    NAMED(#name, int, declined##name, (void))                                                      \
    {                                                                                              \
        return -1;                                                                                 \
    }
DECLINED(register_printf_modifier)
DECLINED(register_printf_specifier)
DECLINED(register_printf_type)

/* libgcc has these only under versions, which musl's loader does not look up. */
DECLINED(__cpu_indicator_init)
int processor_model[4] __asm__("__cpu_model");

/* The engine's tests reach none of these. */
#define UNREACHED(name)                                                                            \
    NAMED(#name, void, unreached##name, (void))                                                    \
    {                                                                                              \
        abort();                                                                                   \
    }

UNREACHED(__sprintf_chk)
UNREACHED(__issignaling)
UNREACHED(__issignalingf)
UNREACHED(__issignalingf128)
UNREACHED(__issignalingl)
UNREACHED(_dl_find_object)
UNREACHED(jnl)
UNREACHED(ynl)
