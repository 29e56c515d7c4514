/* cmocka, with the headers that it needs first and a few more assertions. */
#ifndef MXOF_TESTS_SUPPORT_CHECK_H
#define MXOF_TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* cmocka's failures do not return, but its header does not say so to the analyser. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(value, expected, tolerance)                                                    \
    require(fabs((double)(value) - (double)(expected)) <= (tolerance), "%s is %.9g, not %.9g",     \
            #value, (double)(value), (double)(expected))

#define assert_contains(text, part)                                                                \
    require(strstr(text, part), "expected \"%s\" in:\n%s", part, text)

#define assert_lacks(text, part)                                                                   \
    require(!strstr(text, part), "did not expect \"%s\" in:\n%s", part, text)

#endif
