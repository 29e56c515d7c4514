/* Small definitions that every layer uses. */
#ifndef MXOF_BASE_BASE_H
#define MXOF_BASE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#ifdef __GNUC__
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

static inline bool is_digit(int32_t code)
{
    return code >= '0' && code <= '9';
}

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

/* For loops, where GCC 12 for aarch64 crashes on fmax and fmin. They pass over a NaN in `b`. */
static inline double max_double(double a, double b)
{
    return b > a ? b : a;
}

static inline double min_double(double a, double b)
{
    return b < a ? b : a;
}

/* When the range is empty, `low` wins. */
static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

static inline int round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* -1, 0 or 1, for qsort. */
static inline int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

/* The ending of a counted noun. */
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
