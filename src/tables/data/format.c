#include "tables/data/format.h"

const char *const yes_no_auto_names[] = {"auto", "yes", "no", NULL};
const char *const separator_names[] = {"auto", "comma", "semicolon", "tab", "bar", "space", NULL};
const char *const decimal_names[] = {"auto", "point", "comma", NULL};
const char *const date_order_names[] = {"auto", "day-first", "month-first", NULL};
