/* From a name to a scenario that is ready to run, with its data read, split and encoded. */
#ifndef MXOF_PROBLEM_LOAD_H
#define MXOF_PROBLEM_LOAD_H

#include "problem/corpus.h"

/* What flags say about the data. They win over the scenario. */
typedef struct {
    DataSpec values;
    FieldSet given;
} DataOverrides;

/* `name` is a YAML file, a shipped scenario or a data file. NULL on failure. */
Scenario *scenario_load(const char *name, const DataOverrides *overrides, MxofError *error);

/* The same from YAML text. `overrides` may be NULL in both. */
Scenario *scenario_load_text(const char *path, const char *source, const DataOverrides *overrides,
                             MxofError *error);

/* Makes the scenario learn from a corpus, which must outlive it. */
void scenario_use_corpus(Scenario *scenario, Corpus *corpus);

/* The same, and the scenario will free the corpus and its data set. */
void scenario_own_corpus(Scenario *scenario, Corpus *corpus);

#endif
