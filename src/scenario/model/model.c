#include "scenario/model/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "scenario/load.h"
#include "scenario/model/paths.h"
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
static void write_resolved(Text *yaml, const Scenario *original, int64_t seed, const char *path)
{
    Scenario *scenario = scenario_borrow(original);
    yaml->failed |= !scenario;
    if (!scenario)
        return;
    scenario->seed = seed;
    model_paths_store(scenario, path);
    if (scenario->split)
        scenario->readout = scenario_shares_readout(scenario) ? READOUT_SHARED : READOUT_VOTE;
    const Parameters common = scenario_parameters(scenario, NO_TASK);
    for (int task = 0; task < scenario->task_count; task++)
        scenario->tasks[task].parameters =
            parameters_difference(scenario_parameters(scenario, task), &common);
    scenario->parameters = (Overrides){common, field_set_all()};
    scenario_write(yaml, scenario);
    yaml->failed |= scenario->arena.failed;
    scenario_free(scenario);
}

/* Adds all that comes before the state. */
static void begin_model(Text *out, const Scenario *scenario, int64_t seed, const char *path)
{
    Text yaml = {0};
    Archive archive = archive_writer(out);
    uint32_t format = ARCHIVE_FORMAT;
    bool has_data = scenario->split != NULL;
    write_resolved(&yaml, scenario, seed, path);
    const char *source = text_string(&yaml);
    text_add(out, magic);
    archive_u32(&archive, &format);
    archive_text(&archive, &source, NULL);
    archive_bool(&archive, &(bool){scenario->old_names});
    model_paths_save_origins(&archive, scenario, path);
    archive_bool(&archive, &has_data);
    if (has_data)
        split_archive(scenario->split, &archive);
    if (scenario->teachers.count)
        teacher_set_archive(scenario->teacher_set, &archive);
    out->failed |= yaml.failed;
    text_free(&yaml);
}

static bool finish_model(Text *bytes, const char *path, MxofError *error)
{
    model_seal(bytes);
    const bool ok = file_write(path, bytes, error);
    text_free(bytes);
    return ok;
}

/* How many bytes the file starts with, up to the length of the magic. -1 if those are not the
 * magic's. */
static int magic_found(const char *path)
{
    char start[MAGIC_BYTES];
    FILE *file = file_would_be_replaced(path) ? fopen(path, "rb") : NULL;
    const size_t got = file ? fread(start, 1, sizeof start, file) : 0;
    if (file)
        fclose(file);
    return got == 0 || memcmp(start, magic, got) == 0 ? (int)got : -1;
}

bool model_is_meant(const char *path)
{
    return file_has_extension(path, ".mxof") || magic_found(path) == MAGIC_BYTES ||
           (file_exists(path) && !file_would_be_replaced(path));
}

bool model_check_target(const char *path, MxofError *error)
{
    if (magic_found(path) < 0)
        return error_input(error, "%s exists and is not a model, so it will not be replaced", path);
    return file_check_writable(path, error);
}

bool model_save(const Model *model, const char *path, MxofError *error)
{
    Text bytes = {0};
    Archive archive = archive_writer(&bytes);
    System *system = model->system;
    begin_model(&bytes, model->scenario, system->seed, path);
    system_save(system, &archive);
    if (model->readout && model->readout->trial == system->trial)
        readout_archive(model->readout, system->setup.apart, &archive);
    return finish_model(&bytes, path, error);
}

bool model_save_state(const Scenario *scenario, const Text *state, const char *path,
                      MxofError *error)
{
    Text bytes = {0};
    begin_model(&bytes, scenario, scenario->seed, path);
    text_append(&bytes, state);
    return finish_model(&bytes, path, error);
}

/* Opens an archive on what lies between the format and the checksum. */
static bool open_envelope(Archive *body, const Text *bytes, const char *path, MxofError *error)
{
    if (bytes->length < MAGIC_BYTES || memcmp(bytes->bytes, magic, MAGIC_BYTES) != 0)
        return error_input(error, "%s: this is not an mxof model; 'mxof run --save' writes one",
                           path);
    *body = archive_reader(bytes->bytes + MAGIC_BYTES, bytes->length - MAGIC_BYTES, 0);
    uint32_t format = 0;
    archive_u32(body, &format);
    if (format > ARCHIVE_FORMAT)
        return error_input(error,
                           "%s: this model has format %u, and needs a newer mxof than this one, "
                           "which reads format %d",
                           path, (unsigned)format, ARCHIVE_FORMAT);
    body->format = (int)format;
    uint64_t sum = 0;
    if (archive_require(body, format > 0 && body->left >= CHECKSUM_BYTES)) {
        body->left -= CHECKSUM_BYTES;
        Archive tail = archive_reader(body->in + body->left, CHECKSUM_BYTES, body->format);
        archive_u64(&tail, &sum);
    }
    return (!body->failed && sum == checksum(bytes->bytes, bytes->length - CHECKSUM_BYTES)) ||
           error_input(error, "%s: the model is damaged or cut short: its checksum is wrong", path);
}

static Scenario *read_scenario(Archive *archive, const char *path)
{
    Arena arena = {0};
    const char *source = "";
    MxofError error;
    DataLoader loader = {.old_names = true};
    archive_text(archive, &source, &arena);
    if (archive->format >= 4)
        archive_bool(archive, &loader.old_names);
    Scenario *scenario = archive->failed ? NULL : scenario_parse("", source, loader, &error);
    arena_free(&arena);
    if (!scenario) {
        archive_allocated(archive, archive->failed || error.status == MXOF_BAD_INPUT);
        archive->failed = true;
        return NULL;
    }
    /* A model names every parameter of its day. One that came later is 0, which means "as before".
     */
    for (const Field *field = parameter_fields; field->name; field++)
        archive_require(archive, field->low <= 0 || field_set_has(scenario->parameters.given,
                                                                  parameter_fields, field));
    scenario->parameters.given = field_set_all();
    if (archive->format < 2 && scenario->tasks[0].problem == PROBLEM_DATA)
        scenario->readout = READOUT_VOTE;
    scenario->path = arena_text(&scenario->arena, path);
    scenario->from_model = true;
    model_paths_restore(scenario, path, archive->format);
    if (archive->format >= 4)
        model_paths_load_origins(archive, scenario, path);
    archive_allocated(archive, !scenario->arena.failed);
    return scenario;
}

static bool read_split(Scenario *scenario, Archive *archive)
{
    bool has_data = false;
    archive_bool(archive, &has_data);
    if (!archive_require(archive, has_data == (scenario->tasks[0].problem == PROBLEM_DATA)) ||
        !has_data)
        return !archive->failed;
    Split *split = calloc(1, sizeof *split);
    if (!archive_allocated(archive, split != NULL)) {
        free(split);
        return false;
    }
    split_archive(split, archive);
    scenario_use_split(scenario, split);
    return archive_require(archive, split->train.tasks == scenario->task_count);
}

/* A model keeps what its teachers knew, and so does not need their files. */
static bool read_teacher_set(Scenario *scenario, Archive *archive)
{
    if (scenario->teachers.count == 0)
        return true;
    scenario->teacher_set = teacher_set_new();
    if (!scenario->teacher_set)
        return archive_allocated(archive, false);
    teacher_set_archive(scenario->teacher_set, archive);
    return archive_require(archive, scenario->teacher_set->count > 0 && !scenario->split);
}

/* A save in the middle of a run has none, and it is then fitted again when it is needed. */
static void read_readout(Model *model, Archive *archive)
{
    model->readout = readout_new(model->scenario->split);
    if (!model->readout) {
        archive_allocated(archive, false);
        return;
    }
    model->readout->trial = model->system->trial;
    readout_archive(model->readout, model->system->setup.apart, archive);
}

static void borrow_callbacks(Scenario *scenario, const Scenario *feeder)
{
    for (TaskSpec *task = scenario->tasks; task < scenario->tasks + scenario->task_count; task++) {
        MxofError ignored;
        const int found = task->fed ? scenario_find_task(feeder, task->name, &ignored) : NO_TASK;
        if (found == NO_TASK || feeder->tasks[found].bits != task->bits)
            continue;
        task->callback = feeder->tasks[found].callback;
        task->context = feeder->tasks[found].context;
    }
}

static bool decode(Model *model, const Text *bytes, const char *path, const Scenario *feeder,
                   MxofError *error)
{
    *model = (Model){0};
    Archive archive;
    if (!open_envelope(&archive, bytes, path, error))
        return false;
    model->scenario = read_scenario(&archive, path);
    if (model->scenario && read_split(model->scenario, &archive) &&
        read_teacher_set(model->scenario, &archive)) {
        if (feeder)
            borrow_callbacks(model->scenario, feeder);
        const Setup setup = scenario_setup(model->scenario);
        model->system = system_restore(&setup, &archive, error);
        archive_allocated(&archive, model->system || error->status == MXOF_BAD_INPUT);
        if (model->system && setup.shared_readout && archive.left > 0)
            read_readout(model, &archive);
    }
    if (archive.out_of_memory)
        return error_failure(error, "%s: out of memory", path);
    return (model->scenario && model->system && !archive.failed && archive.left == 0 &&
            model->system->seed == model->scenario->seed) ||
           error_input(error, "%s: the model is damaged: its parts do not agree", path);
}

bool model_decode(Model *model, const Text *bytes, const char *path, MxofError *error)
{
    return decode(model, bytes, path, NULL, error);
}

bool model_load_fed(Model *model, const char *path, const Scenario *feeder, MxofError *error)
{
    Text bytes = {0};
    *model = (Model){0};
    const bool ok = file_read_marked(path, magic, MAX_MODEL_MB, &bytes, error) &&
                    decode(model, &bytes, path, feeder, error);
    text_free(&bytes);
    return ok;
}

bool model_load(Model *model, const char *path, MxofError *error)
{
    return model_load_fed(model, path, NULL, error);
}

void model_free(Model *model)
{
    readout_free(model->readout);
    system_free(model->system);
    scenario_free(model->scenario);
    *model = (Model){0};
}
