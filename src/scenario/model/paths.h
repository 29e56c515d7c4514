/*
 * The paths of data files in a model. A model needs none of them, since it holds its rows; they are
 * kept so that its run can be saved as a scenario. They are stored as seen from the model's folder.
 */
#ifndef MXOF_SCENARIO_MODEL_PATHS_H
#define MXOF_SCENARIO_MODEL_PATHS_H

#include "scenario/scenario.h"

/* Before saving. A file that shares no folder with the model keeps only its name. */
void model_paths_store(Scenario *scenario, const char *model_path);

/* After loading: makes them lead from the current folder. */
void model_paths_restore(Scenario *scenario, const char *model_path, int format);

/* The files that a model was made from, besides its data, so that no output replaces them. */
void model_paths_save_origins(Archive *out, const Scenario *scenario, const char *model_path);
void model_paths_load_origins(Archive *in, Scenario *scenario, const char *model_path);

#endif
