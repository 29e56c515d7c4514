/* How much each of a read-out's three parts counts, and how sure their sum may be. */
#ifndef MXOF_TABLES_READOUT_BLEND_H
#define MXOF_TABLES_READOUT_BLEND_H

#include "tables/readout/group.h"

/* Fills in the weights and the calibration of the group's tasks, whose neurons are `layer` or NULL.
 */
void blend_parts(Group *group, Readout *readout, const int *examples, NeuronLayer *layer);

#endif
