/* Reading and writing numbers, whatever the locale. */
#ifndef MXOF_BASE_NUMBER_H
#define MXOF_BASE_NUMBER_H

#include "base/base.h"

/* Reads all of the text as a finite decimal number, such as -1.5, 30_000 or 3e4. */
bool number_parse(const char *text, char decimal_mark, double *value);

/* Returned by value, so that several can be arguments of one printf. */
typedef struct {
    char text[32];
} Numeral;

/* 30,000 */
Numeral numeral_grouped(int64_t value);

/* 750, 8.2k, 30k, 1.5M */
Numeral numeral_short(int64_t value);

/* The fewest digits that read back as the same float. */
Numeral numeral_exact(float value);

#endif
