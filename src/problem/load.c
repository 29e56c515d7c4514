#include "problem/load.h"

#include <stdlib.h>

#include "base/file.h"
#include "problem/split.h"
#include "scenario/read.h"
#include "scenario/schema.h"
#include "scenario/shipped.h"

static void release_data(Scenario *scenario)
{
    dataset_free(scenario->dataset);
    corpus_free(scenario->corpus);
}

void scenario_use_corpus(Scenario *scenario, Corpus *corpus)
{
    scenario->corpus = corpus;
    scenario->attribute_names = corpus ? corpus->encoding.names : NULL;
}

void scenario_own_corpus(Scenario *scenario, Corpus *corpus)
{
    scenario->release = release_data;
    scenario_use_corpus(scenario, corpus);
}

static void apply_overrides(Scenario *scenario, const DataOverrides *overrides)
{
    for (const Field *field = data_fields; overrides && field->name; field++)
        if (overrides->given & field_bit(data_fields, field))
            field_copy(field, &scenario->data, &overrides->values);
}

static bool load_data(Scenario *scenario, const void *overrides, MxofError *error)
{
    const DataSpec *spec = &scenario->data;
    apply_overrides(scenario, overrides);
    scenario->release = release_data;
    scenario->dataset = dataset_load(scenario, error);
    if (!scenario->dataset)
        return false;
    bool *testing = calloc((size_t)scenario->dataset->sheet.rows, sizeof *testing);
    if (testing && split_holdout(scenario->dataset, spec->holdout,
                                 random_stream(spec->split_seed, "", "holdout"), testing))
        scenario_own_corpus(scenario,
                            corpus_new(scenario->dataset, testing, spec->thresholds, error));
    else
        error_memory(error);
    free(testing);
    return scenario->corpus != NULL;
}

Scenario *scenario_load_text(const char *path, const char *source, const DataOverrides *overrides,
                             MxofError *error)
{
    Scenario *scenario = scenario_parse(path, source, (DataLoader){load_data, overrides}, error);
    if (!scenario || scenario->corpus || !overrides || !overrides->given)
        return scenario;
    error_input(error, "%s has no data set for --target, --ignore or the like to apply to", path);
    mxof_scenario_free(scenario);
    return NULL;
}

static bool is_data_file(const char *name, const DataOverrides *overrides)
{
    static const char *const extensions[] = {".csv", ".tsv", ".arff", ".data", ".tab", ".xlsx"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (file_has_extension(name, extensions[i]))
            return true;
    const bool yaml = file_has_extension(name, ".yaml") || file_has_extension(name, ".yml");
    return !yaml && overrides && overrides->values.target.count > 0 &&
           (file_exists(name) || !shipped_find(shipped_scenarios, name));
}

static Scenario *load_data_file(const char *path, const DataOverrides *overrides, MxofError *error)
{
    Scenario *scenario = scenario_new(path);
    if (!scenario) {
        error_memory(error);
        return NULL;
    }
    scenario->data.file = scenario->path;
    if (load_data(scenario, overrides, error))
        return scenario;
    mxof_scenario_free(scenario);
    return NULL;
}

Scenario *scenario_load(const char *name, const DataOverrides *overrides, MxofError *error)
{
    if (is_data_file(name, overrides))
        return load_data_file(name, overrides, error);
    Text source = {0};
    Scenario *scenario = shipped_or_file(shipped_scenarios, name, "scenario", &source, error)
                             ? scenario_load_text(name, text_string(&source), overrides, error)
                             : NULL;
    text_free(&source);
    return scenario;
}

Scenario *mxof_scenario_load(const char *name, MxofError *error)
{
    return scenario_load(name, NULL, error);
}
