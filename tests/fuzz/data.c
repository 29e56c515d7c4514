/* Reads a data file, encodes it and learns a little from its first column. */
#include <stdio.h>

#include "fuzz/fuzz.h"
#include "multitask/system.h"
#include "scenario/load.h"
#include "scenario/schema.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = tmpfile();
    if (!file || fwrite(data, 1, size, file) != size || fflush(file) != 0)
        abort();
    rewind(file);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    const char *target = "1";
    const DataOverrides overrides = {{.target = {&target, 1}},
                                     field_bit(data_fields, schema_field(data_fields, "target"))};
    MxofError error;
    Scenario *scenario = scenario_load(path, &overrides, &error);
    System *system = scenario && scenario_set(scenario, "population=10", &error)
                         ? mxof_system_new(scenario, 1, &error)
                         : NULL;
    if (system)
        mxof_system_advance(system, 3, &error);
    mxof_system_free(system);
    mxof_scenario_free(scenario);
    fclose(file);
    return 0;
}
