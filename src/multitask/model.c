#include "multitask/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "problem/load.h"
#include "scenario/read.h"
#include "scenario/write.h"

static const char magic[] = "MXOFMODL";

enum { MAGIC_BYTES = sizeof magic - 1, CHECKSUM_BYTES = sizeof(uint64_t) };

/* FNV-1a, which any change of one byte changes. */
static uint64_t checksum(const char *bytes, size_t length)
{
    uint64_t sum = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < length; i++)
        sum = (sum ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001B3);
    return sum;
}

void model_seal(Text *bytes)
{
    Archive archive = archive_writer(bytes);
    uint64_t sum = checksum(text_string(bytes), bytes->length);
    archive_u64(&archive, &sum);
}

/* Every parameter is written out, so that a model outlives changes to its recipe. */
static void write_resolved(Text *yaml, const System *system)
{
    Scenario *scenario = scenario_borrow(system->scenario);
    yaml->failed |= !scenario;
    if (!scenario)
        return;
    scenario->seed = system->seed;
    const Parameters common = scenario_parameters(scenario, NO_TASK);
    for (int task = 0; task < scenario->task_count; task++)
        scenario->tasks[task].parameters =
            parameters_difference(scenario_parameters(scenario, task), &common);
    scenario->parameters = (Overrides){common, ~(FieldSet)0};
    scenario_write(yaml, scenario);
    mxof_scenario_free(scenario);
}

void model_encode(Text *out, System *system)
{
    Text yaml = {0};
    Archive archive = archive_writer(out);
    uint32_t format = MODEL_FORMAT;
    bool has_data = system->scenario->corpus != NULL;
    write_resolved(&yaml, system);
    const char *source = text_string(&yaml);
    text_add(out, magic);
    archive_u32(&archive, &format);
    archive_text(&archive, &source, NULL);
    archive_bool(&archive, &has_data);
    if (has_data)
        corpus_archive(system->scenario->corpus, &archive);
    system_save(system, &archive);
    model_seal(out);
    out->failed |= yaml.failed;
    text_free(&yaml);
}

bool model_check_target(const char *path, MxofError *error)
{
    char start[MAGIC_BYTES];
    FILE *file = file_exists(path) ? fopen(path, "rb") : NULL;
    const size_t got = file ? fread(start, 1, sizeof start, file) : 0;
    if (file)
        fclose(file);
    if (got > 0 && memcmp(start, magic, got) != 0)
        return error_input(error, "%s exists and is not a model, so it will not be replaced", path);
    return file_check_writable(path, error);
}

bool model_save(System *system, const char *path, MxofError *error)
{
    Text bytes = {0};
    model_encode(&bytes, system);
    const bool ok = file_write(path, &bytes, error);
    text_free(&bytes);
    return ok;
}

static bool check_envelope(const Text *bytes, const char *path, MxofError *error)
{
    if (bytes->length < MAGIC_BYTES || memcmp(bytes->bytes, magic, MAGIC_BYTES) != 0)
        return error_input(error, "%s: this is not an mxof model; 'mxof run --save' writes one",
                           path);
    Archive archive = archive_reader(bytes->bytes + MAGIC_BYTES, bytes->length - MAGIC_BYTES);
    uint32_t format = 0;
    archive_u32(&archive, &format);
    if (format > MODEL_FORMAT)
        return error_input(error,
                           "%s: this model has format %u, and needs a newer mxof than this one, "
                           "which reads format %d",
                           path, (unsigned)format, MODEL_FORMAT);
    uint64_t sum = 0;
    if (archive.left >= CHECKSUM_BYTES) {
        archive = archive_reader(bytes->bytes + bytes->length - CHECKSUM_BYTES, CHECKSUM_BYTES);
        archive_u64(&archive, &sum);
    }
    return (format > 0 && sum == checksum(bytes->bytes, bytes->length - CHECKSUM_BYTES)) ||
           error_input(error, "%s: the model is damaged or cut short: its checksum is wrong", path);
}

static bool read_corpus(Scenario *scenario, Archive *archive)
{
    bool has_data = false;
    archive_bool(archive, &has_data);
    if (has_data != (scenario->tasks[0].problem == PROBLEM_DATA))
        return false;
    if (!has_data)
        return true;
    Corpus *corpus = calloc(1, sizeof *corpus);
    if (corpus)
        corpus_archive(corpus, archive);
    scenario_own_corpus(scenario, corpus);
    return corpus && !archive->failed && corpus->train.tasks == scenario->task_count;
}

bool model_decode(Model *model, const Text *bytes, const char *path, MxofError *error)
{
    *model = (Model){0};
    if (!check_envelope(bytes, path, error))
        return false;
    const size_t header = MAGIC_BYTES + sizeof(uint32_t);
    Archive archive =
        archive_reader(bytes->bytes + header, bytes->length - header - CHECKSUM_BYTES);
    Arena arena = {0};
    const char *source = "";
    archive_text(&archive, &source, &arena);
    model->scenario = scenario_parse(path, source, (DataLoader){0}, error);
    arena_free(&arena);
    if (model->scenario && model->scenario->task_count > 0 &&
        read_corpus(model->scenario, &archive))
        model->system = system_restore(model->scenario, &archive, error);
    return (model->scenario && model->system && archive.left == 0 &&
            model->system->seed == model->scenario->seed) ||
           error_input(error, "%s: the model is damaged: its parts do not agree", path);
}

bool model_load(Model *model, const char *path, MxofError *error)
{
    Text bytes = {0};
    *model = (Model){0};
    const bool ok =
        file_read(path, MAX_MODEL_MB, &bytes, error) && model_decode(model, &bytes, path, error);
    text_free(&bytes);
    return ok;
}

void model_free(Model *model)
{
    mxof_system_free(model->system);
    mxof_scenario_free(model->scenario);
    *model = (Model){0};
}
