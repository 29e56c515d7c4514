/* Saved models. docs/models.md describes the format. */
#ifndef MXOF_SCENARIO_MODEL_MODEL_H
#define MXOF_SCENARIO_MODEL_MODEL_H

#include "learner/multitask/system.h"
#include "scenario/scenario.h"
#include "tables/readout/readout.h"

enum { MAX_MODEL_MB = 4000 };

typedef struct {
    Scenario *scenario;
    System *system;
    Readout
        *readout; /* the last that was fitted, or NULL; it is saved only if it is of this trial */
} Model;

/* Whether a path names a model and not a scenario. A pipe, which cannot be read twice, is taken for
 * one. */
bool model_is_meant(const char *path);

/* Checks before a run that it can be saved there, and would replace nothing but a model. */
bool model_check_target(const char *path, MxofError *error);

/* Atomically. */
bool model_save(const Model *model, const char *path, MxofError *error);

/* The same from the bytes of system_save, for a system with the scenario's seed. */
bool model_save_state(const Scenario *scenario, const Text *state, const char *path,
                      MxofError *error);

/* The model is to be freed even after a failure. */
bool model_decode(Model *model, const Text *bytes, const char *path, MxofError *error);
bool model_load(Model *model, const char *path, MxofError *error);

/* The same, and tasks that a callback fed take that of their namesake in `feeder`, unless it is
 * NULL. */
bool model_load_fed(Model *model, const char *path, const Scenario *feeder, MxofError *error);

void model_free(Model *model);

/* Appends the checksum of what is there. */
void model_seal(Text *bytes);

#endif
