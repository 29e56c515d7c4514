#include "scenario/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "scenario/load.h"
#include "scenario/shipped.h"

const char *catalogue_topic(const Scenario *scenario)
{
    return scenario->tour_count ? "Lessons" : scenario->topic ? scenario->topic : "More";
}

static int shelf(const Scenario *scenario)
{
    static const char *const topics[] = {"Lessons",
                                         "Type your own",
                                         "The paper's transfer",
                                         "Beyond the paper",
                                         "Your own problem",
                                         "Real data",
                                         NULL};
    const int found = words_find(topics, catalogue_topic(scenario));
    return found < 0 ? COUNT_OF(topics) : found;
}

/* That at the end of a name, or after "lesson-"; 0 if there is none. */
static long number_in(const Scenario *scenario)
{
    return strtol(scenario->path + strcspn(scenario->path, "0123456789"), NULL, 10);
}

static int by_shelf(const void *left, const void *right)
{
    const Scenario *a = *(const Scenario *const *)left;
    const Scenario *b = *(const Scenario *const *)right;
    const size_t stem =
        (size_t)min_int((int)strcspn(a->path, "0123456789"), (int)strcspn(b->path, "0123456789"));
    const int by_name = a->tour_count ? 0 : strncmp(a->path, b->path, stem);
    if (shelf(a) != shelf(b))
        return shelf(a) - shelf(b);
    return by_name ? by_name : (int)(number_in(a) - number_in(b));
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
