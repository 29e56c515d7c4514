/* From a name to a scenario that is ready to run. */
#include "scenario/read.h"
#include "scenario/shipped.h"

Scenario *mxof_scenario_load(const char *name, MxofError *error)
{
    Text source = {0};
    Scenario *scenario = shipped_or_file(shipped_scenarios, name, "scenario", &source, error)
                             ? scenario_parse(name, text_string(&source), error)
                             : NULL;
    text_free(&source);
    return scenario;
}
