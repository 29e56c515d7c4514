/* What a cell's text means. */
#ifndef MXOF_TABLES_DATA_VALUE_H
#define MXOF_TABLES_DATA_VALUE_H

#include <math.h>

#include "base/number.h"

typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

typedef struct {
    double number;    /* NaN unless it is a number */
    const char *word; /* NULL unless it is a word */
} Value;

/*
 * What a number shows of the decimal mark, where the user has not named it. The marks in 1.234 and
 * 1,234 may also group thousands; they are read as decimal for the time being.
 */
typedef enum {
    NOT_A_NUMBER,
    NUMBER_PLAIN,
    NUMBER_POINT,
    NUMBER_COMMA,
    NUMBER_DOUBTFUL_POINT,
    NUMBER_DOUBTFUL_COMMA,
    NUMBER_FORMS
} NumberForm;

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

/* The same for a label, which may also be -1, pos, neg, on, off and the like. */
int value_label(Value value);

/* Numbers come first, in order, and then words. Only the same number or spelling gives 0. */
int value_compare(Value a, Value b);

/* `room` holds the text of a number. */
const char *value_text(Value value, Numeral *room);

/* Makes no-break spaces and their like plain ones, in place. Returns the text's new end. */
char *value_plain_spaces(char *text, const char *end);

/* The same, and cuts spaces and tabs from both ends. */
char *value_trim(char *text, char *end);

#endif
