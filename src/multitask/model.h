/* Saved models. docs/models.md describes the format. */
#ifndef MXOF_MULTITASK_MODEL_H
#define MXOF_MULTITASK_MODEL_H

#include "multitask/system.h"

enum { MODEL_FORMAT = 1, MAX_MODEL_MB = 4000 };

typedef struct {
    Scenario *scenario;
    System *system;
} Model;

/* Adds the model's bytes to `out`. */
void model_encode(Text *out, System *system);

/* Checks before a run that it can be saved there, and would replace nothing but a model. */
bool model_check_target(const char *path, MxofError *error);

/* Atomically. */
bool model_save(System *system, const char *path, MxofError *error);

/* The model is to be freed even after a failure. `path` is for messages in model_decode. */
bool model_decode(Model *model, const Text *bytes, const char *path, MxofError *error);
bool model_load(Model *model, const char *path, MxofError *error);
void model_free(Model *model);

/* Appends the checksum of what is there. */
void model_seal(Text *bytes);

#endif
