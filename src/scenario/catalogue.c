#include "scenario/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "scenario/load.h"
#include "scenario/shipped.h"

static int shelf(const Scenario *scenario)
{
    return scenario->tour_count
               ? 2
               : strncmp(scenario->path, "hierarchical", strlen("hierarchical")) != 0;
}

static int by_shelf(const void *left, const void *right)
{
    const Scenario *a = *(const Scenario *const *)left;
    const Scenario *b = *(const Scenario *const *)right;
    return shelf(a) != shelf(b) ? shelf(a) - shelf(b) : strcmp(a->path, b->path);
}

bool catalogue_load(Catalogue *catalogue, MxofError *error)
{
    *catalogue = (Catalogue){0};
    for (const ShippedFile *file = shipped_scenarios; file->name; file++) {
        if (!memory_reserve(&catalogue->scenarios, sizeof(Scenario *), &catalogue->capacity,
                            catalogue->count + 1))
            return error_memory(error);
        Scenario *scenario = scenario_load_text(file->name, file->content, NULL, error);
        if (!scenario)
            return false;
        catalogue->scenarios[catalogue->count++] = scenario;
    }
    if (catalogue->count)
        qsort(catalogue->scenarios, (size_t)catalogue->count, sizeof(Scenario *), by_shelf);
    return true;
}

void catalogue_free(Catalogue *catalogue)
{
    for (int i = 0; i < catalogue->count; i++)
        scenario_free(catalogue->scenarios[i]);
    free(catalogue->scenarios);
}
