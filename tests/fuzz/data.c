/* Reads a data file, encodes it and learns a little from its first column. */
#include <stdio.h>

#include "fuzz/fuzz.h"
#include "learner/multitask/system.h"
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
    DataOverrides overrides = {.values.target = {&target, 1}};
    field_set_add(&overrides.given, data_fields, field_named(data_fields, "target"));
    MxofError error;
    Scenario *scenario = scenario_load(path, &overrides, &error);
    System *system = scenario && scenario_set(scenario, "population=10", &error)
                         ? scenario_start(scenario, 1, &error)
                         : NULL;
    if (system)
        system_advance(system, 3, &error);
    system_free(system);
    scenario_free(scenario);
    fclose(file);
    return 0;
}
