/* What a cell's text means. */
#ifndef MXOF_DATA_VALUE_H
#define MXOF_DATA_VALUE_H

#include <math.h>

#include "base/number.h"
#include "data/sheet.h"

/* Which decimal mark a number used, where the user has not said. 1,234 is doubtful. */
typedef enum { NOT_A_NUMBER, NUMBER_PLAIN, NUMBER_POINT, NUMBER_COMMA, NUMBER_DOUBTFUL } NumberForm;

NumberForm value_read_number(const char *text, DecimalMark decimal, double *number);

/* Empty, ?, NA and the like. */
bool value_text_is_missing(const char *text);

Value value_of_text(const char *text);

static inline bool value_is_missing(Value value)
{
    return !value.word && isnan(value.number);
}

/* 1 for 1, yes, true, y and t; 0 for their opposites; else -1. */
int value_truth(Value value);

/* Numbers come first, in order, and then words. Equal values give 0. */
int value_compare(Value a, Value b);

/* `room` holds the text of a number. */
const char *value_text(Value value, Numeral *room);

#endif
