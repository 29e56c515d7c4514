/* What a user may say about how a data file is written. All zeros leaves everything to be guessed.
 */
#ifndef MXOF_TABLES_DATA_FORMAT_H
#define MXOF_TABLES_DATA_FORMAT_H

#include "base/words.h"
#include "tables/data/value.h"

typedef enum { CHOICE_AUTO, CHOICE_YES, CHOICE_NO } YesNoAuto;

typedef enum {
    SEPARATOR_AUTO,
    SEPARATOR_COMMA,
    SEPARATOR_SEMICOLON,
    SEPARATOR_TAB,
    SEPARATOR_BAR,
    SEPARATOR_SPACE
} Separator;

typedef enum { DATES_AUTO, DATES_DAY_FIRST, DATES_MONTH_FIRST } DateOrder;

extern const char *const yes_no_auto_names[], *const separator_names[],
                                                  *const decimal_names[], *const date_order_names[];

typedef struct {
    YesNoAuto header, quotes;
    Separator separator;
    DecimalMark decimal;
    DateOrder dates;
    const char *encoding;
    WordList missing;
} TableFormat;

#endif
