/* The learner's parameters, and the recipes that give them their defaults. */
#ifndef MXOF_LEARNER_XOF_PARAMETERS_H
#define MXOF_LEARNER_XOF_PARAMETERS_H

#include "base/field.h"
#include "base/limits.h"

enum { MAX_POPULATION = 200000, MAX_EPOCH = 10000, MAX_OBSERVED = 256 };

typedef enum { RECIPE_FAST, RECIPE_CLASSIC } Recipe;
extern const char *const recipe_names[];

/* Only XOF has an OL, and so relatedness. The others are the paper's baselines. */
typedef enum { LEARNER_XOF, LEARNER_XCS, LEARNER_XCSCFC } LearnerKind;
extern const char *const learner_names[];

/* parameter_fields explains each. Older models give a new one 0, so that must mean "as before". */
typedef struct {
    int population;
    int epoch;

    bool mirrored;
    float beta, alpha, epsilon_0;
    int nu;
    float initial_prediction, initial_error, initial_fitness;

    int theta_ga, theta_sub, theta_del;
    float tournament, chi, mu, child_fitness, delta;
    int vote_refresh;

    float p_spec;
    int cover_slots;
    float p_merge, p_add, p_build, p_xor, p_attribute, p_probe;
    int build_tries;
    int theta_nominate, observed_size;
    float nominate_share, observed_decay, observed_floor;
    float min_relatedness;
    float imbalance;
    float p_dont_care, p_flip_action;
    int rest, patience;
    bool neurons, phrases, roulette, set_subsumption;
} Parameters;

extern const Field parameter_fields[];

/* The parameters that a scenario, a task or a flag has set. */
typedef struct {
    Parameters values;
    FieldSet given;
} Overrides;

/* The baselines have defaults of their own, whatever the recipe. */
Parameters parameters_default(Recipe recipe, LearnerKind learner);

/* What turns `base` into `parameters`. */
Overrides parameters_difference(Parameters parameters, const Parameters *base);
void parameters_override(Parameters *parameters, const Overrides *overrides);

#endif
