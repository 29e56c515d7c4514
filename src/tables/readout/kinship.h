/* Which sites belong together, by how well they agree. Groups are parted only on evidence. */
#ifndef MXOF_TABLES_READOUT_KINSHIP_H
#define MXOF_TABLES_READOUT_KINSHIP_H

#include "tables/readout/readout.h"

typedef struct {
    int order[MAX_TASKS];  /* the sites, with those that agree side by side */
    int groups[MAX_TASKS]; /* by site, numbered from 0 along that order */
    int group_count;
    bool differ; /* beyond chance, though perhaps too little to make groups */
} Kinship;

/* False when memory runs out. */
bool kinship_find(Kinship *kinship, const Readout *readout);

#endif
