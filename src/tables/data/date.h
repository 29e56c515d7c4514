/* Dates as seconds since 1970, so that they are ordered like any numbers. */
#ifndef MXOF_TABLES_DATA_DATE_H
#define MXOF_TABLES_DATA_DATE_H

#include "base/number.h"
#include "base/text.h"
#include "tables/data/format.h"

enum { SECONDS_PER_DAY = 86400 };

/* Turns a pattern of Java's, as ARFF declares them, into one for date_parse. False if it cannot. */
bool date_format_of_java(Text *format, const char *pattern);

/* By a format of strptime's, or as ISO 8601 if that is NULL. A fraction and a zone may follow. */
bool date_parse(const char *text, const char *format, double *seconds);

/* As people write dates. Those that could have the day or the month first need an `order`. */
bool date_read(const char *text, DateOrder order, double *seconds);

/* 2020-01-31, with the time unless it is midnight. */
Numeral numeral_date(double seconds);

/* The roundest moment from `low` to just before `high`, near their middle. */
double date_between(double low, double high);

#endif
