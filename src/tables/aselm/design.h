/*
 * MTL-ASELM: designing a multitask network in one deterministic step. The inputs are the features
 * and then the secondary tasks' labels, and the pool has a neuron for every choice of inputs. Those
 * that OP-ELM keeps are the hidden layer, and the secondary tasks that they read become outputs.
 * With one task this is plain ASELM.
 */
#ifndef MXOF_TABLES_ASELM_DESIGN_H
#define MXOF_TABLES_ASELM_DESIGN_H

#include "tables/aselm/gaussians.h"
#include "tables/aselm/ranking.h"

enum { MAX_POOL_MB = 1000 };

/* Only the first is the paper's. */
typedef enum { NEURON_TANH, NEURON_GAUSSIAN } NeuronKind;
extern const char *const neuron_kind_names[];

typedef struct {
    int cap; /* on a neuron's connections */
    StopRule rule;
    NeuronKind kind;
} DesignRules;

typedef struct {
    int features, inputs;
    const char *const *names; /* as in the samples, which must outlive it */
    Ranking ranking;
    Mask neurons[MAX_RANKED]; /* in the ranking's order */
    NeuronKind kind;
    Gaussians gaussians; /* if they are */
    StopRule stopped_by; /* never STOP_AUTO */

    /*
     * Whether the secondary labels gave the main one away, and so would have left the network
     * blind. The neurons are then chosen from the features alone, and all of them serve the
     * secondary tasks that the first choice had read.
     */
    bool given_away;
    Mask selected; /* the inputs that the network uses */
} Design;

/* The megabytes that a pool of one neuron for each mask would take. */
double design_pool_mb(const NumericRows *numeric, int cap);

/* The highest cap with which it takes no more than that; 0 if there is none. */
int design_fitting_cap(const NumericRows *numeric, double mb);

/* Refuses at once a pool past MAX_POOL_MB. */
bool design_check_size(const NumericRows *numeric, int cap, MxofError *error);

/* The features must be scaled. The caller frees it. NULL on failure, or if it was told to stop. */
Design *design_new(const NumericRows *numeric, DesignRules rules, Monitor *monitor,
                   MxofError *error);

/* The same from all rows, which it scales. */
Design *design_of_all(const NumericRows *numeric, DesignRules rules, Monitor *monitor,
                      MxofError *error);

/* The units of progress that one design makes. */
enum { DESIGN_UNITS = 100 };

static inline const char *design_input_name(const Design *design, int input)
{
    return design->names[input + (input >= design->features)];
}

static inline const char *design_main_name(const Design *design)
{
    return design->names[design->features];
}

/* Whether a kept neuron reads a feature, or serves a secondary task. */
static inline bool design_links(const Design *design, int neuron, int input)
{
    return mask_has(design->given_away && input >= design->features ? &design->selected
                                                                    : &design->neurons[neuron],
                    input);
}

/* The names of the mask's inputs from `first` up to `end`, with commas; "none" if it has none. */
void design_print_inputs(Text *out, const Design *design, const Mask *mask, int first, int end);

#endif
