/* One fold of the paper's Table 2: the three networks, chosen from its training rows alone. */
#ifndef MXOF_ASELM_CONTEST_H
#define MXOF_ASELM_CONTEST_H

#include "aselm/perceptron.h"

typedef enum { NETWORK_STL, NETWORK_MTL, NETWORK_DESIGNED, NETWORK_KINDS } NetworkKind;
extern const char *const network_names[NETWORK_KINDS];

typedef struct {
    Samples train, test;
    Design *design;
    int hidden[NETWORK_KINDS];
} Contest;

/* The units of progress that one contest_prepare makes. */
enum { CONTEST_UNITS = DESIGN_UNITS + 24 };

/* To be freed even after a failure. */
bool contest_prepare(Contest *contest, const Samples *all, int fold, DesignRules rules,
                     Random random, Monitor *monitor, MxofError *error);
void contest_free(Contest *contest);

/* Untrained. */
Perceptron contest_network(const Contest *contest, NetworkKind kind, Random random);

#endif
