#include "learner/xof/parameters.h"

const char *const recipe_names[] = {"fast", "classic", NULL};
const char *const learner_names[] = {"xof", "xcs", "xcscfc", NULL};

#define WHOLE(name, low, high, help)                                                               \
    {                                                                                              \
#name, FIELD_INT, offsetof(Parameters, name), low, high, NULL, help                        \
    }
#define REAL(name, low, high, help)                                                                \
    {                                                                                              \
#name, FIELD_FLOAT, offsetof(Parameters, name), low, high, NULL, help                      \
    }

#define SWITCH(name, help)                                                                         \
    {                                                                                              \
#name, FIELD_BOOL, offsetof(Parameters, name), 0, 0, NULL, help                            \
    }

const Field parameter_fields[] = {
    WHOLE(population, 10, MAX_POPULATION, "N, the most micro-classifiers that a task keeps"),
    WHOLE(epoch, 1, MAX_EPOCH, "trials between renewals of the OLs; one for all tasks"),
    SWITCH(mirrored,
           "keep rules for action 1 only, whose reward also tells action 0's; else explore both"),
    REAL(beta, 0.0001, 1, "the learning rate"),
    REAL(alpha, 0.0001, 1, "the fall in accuracy at epsilon_0"),
    REAL(epsilon_0, 0.01, 1000, "the error below which a rule is accurate"),
    WHOLE(nu, 1, 20, "the power by which accuracy falls with error"),
    REAL(initial_prediction, 0, 1000, "a covered rule's prediction"),
    REAL(initial_error, 0, 1000, "a covered rule's error"),
    REAL(initial_fitness, 0.000001, 1,
         "a covered rule's fitness, and an attribute's in the first OL"),
    WHOLE(theta_ga, 0, 1e6, "the mean age of an action set at which the GA runs"),
    WHOLE(theta_sub, 0, 1e9, "the experience above which a rule may subsume"),
    WHOLE(theta_del, 0, 1e9, "the experience above which low fitness invites deletion"),
    REAL(tournament, 0.01, 1, "the chance that a micro-classifier enters a tournament"),
    REAL(chi, 0, 1, "the chance of crossover"),
    REAL(mu, 0, 1, "the chance that a child mutates; in XCS and XCSCFC, that each place does"),
    REAL(child_fitness, 0.001, 1, "the share of fitness that a child inherits"),
    REAL(delta, 0, 1, "the share of the mean fitness that counts as low"),
    WHOLE(vote_refresh, 1, 10000, "trials between recounts of the deletion votes"),
    REAL(p_spec, 0, 1, "the chance that covering fills a slot"),
    WHOLE(cover_slots, 1, 20000,
          "covering has two slots per attribute, or in XCSCFC one, up to this many"),
    REAL(p_merge, 0, 1, "the chance that a mutation merges two CFs"),
    REAL(p_add, 0, 1, "the chance that any other mutation adds a CF; else it removes one"),
    REAL(p_build, 0, 1, "the chance that a request builds a new CF"),
    REAL(p_xor, 0, 1, "the chance that a new CF is an XOR; else it is an AND"),
    REAL(p_attribute, 0, 1, "the chance that a pick is a random attribute"),
    REAL(p_probe, 0, 1, "with probing, the chance that a pick goes to another task's OL"),
    WHOLE(build_tries, 1, 100, "tries at finding two picks that share no attribute"),
    WHOLE(theta_nominate, 0, 1e9, "the experience from which a rule may nominate its CFs"),
    WHOLE(observed_size, 1, MAX_OBSERVED, "the most CFs that a renewed OL holds"),
    REAL(nominate_share, 0, 1,
         "the share of the best fitness per complexity that nominates (Eq. 6)"),
    REAL(observed_decay, 0, 1,
         "the share of its fitness that an OL member keeps when not nominated"),
    REAL(observed_floor, 0, 1, "the share of the best nominee's fitness at which it is dropped"),
    REAL(min_relatedness, 0, 1, "the lowest threshold that Algorithm 1 draws"),
    REAL(imbalance, 0, 1000,
         "with classes of data, the most rows of other classes that a task learns from for each of "
         "its own; 0 is no limit"),
    REAL(p_dont_care, 0, 1, "in XCS and XCSCFC, the chance that covering leaves a place open"),
    REAL(p_flip_action, 0, 1, "the chance that a child takes the other action, unless mirrored"),
    SWITCH(roulette, "choose parents by roulette, and not by tournament"),
    SWITCH(set_subsumption,
           "let an action set's most general accurate rule absorb those that it covers"),
    WHOLE(rest, 0, 1000,
          "a solved task that stays 99.7% right has trials in only one epoch of so many; 0 is in "
          "all"),
    SWITCH(phrases, "build and test arithmetic on the inputs that are numbers and boards"),
    WHOLE(patience, 0, MAX_TRIALS,
          "the trials that the rules get by themselves, before an unsolved task builds arithmetic"),
    SWITCH(neurons,
           "give the shared read-out Gaussian neurons on the columns of numbers, beside the rules"),
    {0},
};

_Static_assert(COUNT_OF(parameter_fields) <= MAX_FIELDS, "a FieldSet has a bit for each");

static const Parameters classic = {
    .population = 2000,
    .epoch = 250,
    .beta = 0.2F,
    .alpha = 0.1F,
    .epsilon_0 = 10,
    .nu = 5,
    .initial_prediction = 10,
    .initial_error = 0,
    .initial_fitness = 0.01F,
    .theta_ga = 12,
    .theta_sub = 50,
    .theta_del = 20,
    .tournament = 0.6F,
    .chi = 0.2F,
    .mu = 0.9F,
    .child_fitness = 0.1F,
    .delta = 0.1F,
    .vote_refresh = 32,
    .p_spec = 0.25F,
    .cover_slots = 80,
    .p_merge = 0.1F,
    .p_add = 0.65F,
    .p_build = 0.05F,
    .p_xor = 0.7F,
    .p_attribute = 0.3F,
    .p_probe = 0.1F,
    .build_tries = 4,
    .theta_nominate = 20,
    .observed_size = 32,
    .nominate_share = 0.8F,
    .observed_decay = 0.5F,
    .observed_floor = 0.05F,
    .min_relatedness = 0.1F,
    .p_dont_care = 0.33F,
};

static Parameters fast(void)
{
    Parameters parameters = classic;
    parameters.mirrored = true;
    parameters.initial_prediction = 500;
    parameters.theta_ga = 3;
    parameters.p_merge = 0.07F;
    parameters.theta_nominate = 40;
    parameters.beta = 0.17F;
    parameters.nu = 7;
    parameters.theta_sub = 200;
    parameters.tournament = 0.45F;
    parameters.chi = 0.9F;
    parameters.p_spec = 0.17F;
    parameters.cover_slots = 36;
    parameters.p_add = 0.72F;
    parameters.p_xor = 0.8F;
    parameters.p_attribute = 0.4F;
    parameters.observed_size = 24;
    parameters.imbalance = 3;
    parameters.patience = 2000;
    parameters.neurons = parameters.phrases = true;
    return parameters;
}

/* Butz and Wilson's usual values, with the tournaments of Butz's later work. */
static Parameters baseline(LearnerKind learner)
{
    Parameters parameters = classic;
    parameters.theta_ga = 25;
    parameters.theta_sub = 20;
    parameters.tournament = 0.4F;
    parameters.chi = 0.8F;
    parameters.mu = parameters.p_flip_action = 0.04F;
    parameters.set_subsumption = learner == LEARNER_XCS;
    parameters.observed_size = MAX_OBSERVED;
    parameters.observed_decay = 0;
    return parameters;
}

Parameters parameters_default(Recipe recipe, LearnerKind learner)
{
    if (learner != LEARNER_XOF)
        return baseline(learner);
    return recipe == RECIPE_CLASSIC ? classic : fast();
}

Overrides parameters_difference(Parameters parameters, const Parameters *base)
{
    Overrides overrides = {.values = parameters};
    for (const Field *field = parameter_fields; field->name; field++)
        if (!field_equal(field, &parameters, base))
            field_set_add(&overrides.given, parameter_fields, field);
    return overrides;
}

void parameters_override(Parameters *parameters, const Overrides *overrides)
{
    for (const Field *field = parameter_fields; field->name; field++)
        if (field_set_has(overrides->given, parameter_fields, field))
            field_copy(field, parameters, &overrides->values);
}
