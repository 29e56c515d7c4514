/* Which sites belong together, by how well they agree. */
#ifndef MXOF_TABLES_READOUT_KINSHIP_H
#define MXOF_TABLES_READOUT_KINSHIP_H

#include "base/base.h"
#include "base/limits.h"

typedef struct {
    int order[MAX_TASKS];  /* the sites, with those that agree side by side */
    int groups[MAX_TASKS]; /* by site, numbered from 0 along that order */
    int group_count;
} Kinship;

Kinship kinship_of(const float agreement[MAX_TASKS][MAX_TASKS], int sites);

#endif
