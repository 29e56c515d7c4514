/* From a name to a scenario that is ready to run, with its data read, split and encoded. */
#ifndef MXOF_SCENARIO_LOAD_H
#define MXOF_SCENARIO_LOAD_H

#include "scenario/scenario.h"

/* What flags say about the data. They win over the scenario. */
typedef struct {
    DataSpec values;
    FieldSet given;
    bool tables_are_problems; /* a data file that is a truth table becomes a Boolean problem */
} DataOverrides;

/* `name` is a YAML file, a shipped scenario or a data file. NULL on failure. */
Scenario *scenario_load(const char *name, const DataOverrides *overrides, MxofError *error);

/* The same from YAML text. `overrides` may be NULL in both. */
Scenario *scenario_load_text(const char *path, const char *source, const DataOverrides *overrides,
                             MxofError *error);

/* Makes the scenario learn from a split. */
void scenario_use_split(Scenario *scenario, Split *split);

/* Reads its data afresh. `shipped_text` stands for a shipped set. NULL on failure. */
Dataset *scenario_read_dataset(const Scenario *scenario, const char *shipped_text,
                               MxofError *error);

/* The same from a data file, or from `rows` under that name unless they are NULL. */
Scenario *scenario_load_data(const char *path, const MxofRows *rows, const DataOverrides *overrides,
                             MxofError *error);

/* Holds out the scenario's share of its data set, as a seed decides. NULL on failure. */
Split *scenario_split(const Scenario *scenario, int64_t seed, MxofError *error);

/* The same with the rows that `testing` marks. */
Split *scenario_split_at(const Scenario *scenario, const bool *testing, MxofError *error);

/* After its settings have changed: checks them, and prepares the data as they need it. */
bool scenario_settle(Scenario *scenario, MxofError *error);

#endif
