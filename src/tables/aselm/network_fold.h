/* One fold of the paper's Table 2: the three networks, chosen from its training rows alone. */
#ifndef MXOF_TABLES_ASELM_NETWORK_FOLD_H
#define MXOF_TABLES_ASELM_NETWORK_FOLD_H

#include "tables/aselm/perceptron.h"

typedef enum { NETWORK_STL, NETWORK_MTL, NETWORK_DESIGNED, NETWORK_KINDS } NetworkKind;
extern const char *const network_names[NETWORK_KINDS];

typedef struct {
    NumericRows train, test;
    Design *design;
    int hidden[NETWORK_KINDS];
} NetworkFold;

/* The units of progress that one network_fold_prepare makes. */
enum { NETWORK_FOLD_UNITS = DESIGN_UNITS + 24 };

/* To be freed even after a failure. */
bool network_fold_prepare(NetworkFold *prepared, const NumericRows *all, int fold,
                          DesignRules rules, Random random, Monitor *monitor, MxofError *error);
void network_fold_free(NetworkFold *prepared);

/* Untrained. */
Perceptron network_fold_network(const NetworkFold *prepared, NetworkKind kind, Random random);

#endif
