/* One histogram of a term against a goal gives all of its tests at once. */
#ifndef MXOF_DISCOVER_HISTOGRAM_H
#define MXOF_DISCOVER_HISTOGRAM_H

#include "discover/term.h"

typedef struct {
    double told;  /* the bits that its value saves, whatever the test */
    double saved; /* by its best test, which is `== constant` or `>= constant` */
    bool equal;
    int64_t constant;
    bool negative; /* somewhere */
    uint64_t span; /* from its least value to its greatest */
} Appraisal;

Appraisal histogram_appraise(const Sample *sample, const int64_t *values);

/* The k under which the rarer side's values crowd together most, or 0 if none does. */
int histogram_modulus(const Sample *sample, const int64_t *values, Appraisal appraisal);

#endif
