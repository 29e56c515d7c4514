#include "cli/command.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "cli/files.h"
#include "cli/flag_rules.h"
#include "learner/multitask/extensions/plateau.h"
#include "report/experiment/results.h"
#include "scenario/model/teachers.h"
#include "scenario/schema.h"

enum { MOST_NOTICES = 12 };

const Command *const commands[] = {
    &watch_command,   &new_command,    &list_command, &check_command,   &run_command,
    &compare_command, &report_command, &cv_command,   &predict_command, &rules_command,
    &aselm_command,   &record_command, NULL};

bool command_data(const Options *options, DataOverrides *overrides, Arena *arena, MxofError *error)
{
    *overrides = (DataOverrides){.values = options->data_flags};
    for (const Field *flag = option_fields; flag->name; flag++)
        if (option_listed(flag, "target ignore test holdout group tasks-by") &&
            options_given(options, flag->name))
            field_set_add(&overrides->given, data_fields,
                          field_find(data_fields, flag->name, "key", error));
    const Field *field = NULL;
    for (int i = 0; i < options->data.count; i++) {
        /* Commas have split the words, so one without a key goes on with the last list. */
        const char *word = options->data.words[i];
        const bool continues = field && field->type == FIELD_WORDS && !strchr(word, '=');
        if (continues
                ? !field_parse(field, &overrides->values, word, arena, error)
                : !field_assign(data_fields, "key", &overrides->values, word, arena, &field, error))
            return error_within(error, "--data");
        field_set_add(&overrides->given, data_fields, field);
    }
    return true;
}

static bool apply_flags(Scenario *scenario, const Options *options, MxofError *error)
{
    scenario->overridden = (options_given(options, "seed") && options->seed != scenario->seed) ||
                           options_given(options, "transfer") || options_given(options, "recipe") ||
                           options_given(options, "set") || options_given(options, "learner") ||
                           options_given(options, "twin") || options->concepts ||
                           options->teachers.count;
    scenario->concepts |= options->concepts;
    if (options_given(options, "learner"))
        scenario_fix_learner(scenario, options->learner);
    if (options_given(options, "readout"))
        scenario->readout = options->readout;
    if (options_given(options, "twin"))
        scenario->twin = options->twin;
    if (options_given(options, "seed"))
        scenario->seed = options->seed;
    if (options_given(options, "trials"))
        scenario->trials = options->trials;
    if (options_given(options, "pace"))
        scenario->pace = options->pace;
    if (options_given(options, "recipe"))
        scenario->recipe = options->recipe;
    if (options_given(options, "transfer"))
        scenario_fix_transfer(scenario, options->transfer);
    for (int i = 0; i < options->set.count; i++)
        if (!scenario_set(scenario, options->set.words[i], error))
            return error_within(error, "--set");
    return scenario_settle(scenario, error);
}

static void print_notices(const char *lines, int most)
{
    int count = 0;
    for (size_t length; *lines; lines += length + (lines[length] != '\0')) {
        length = strcspn(lines, "\n");
        if (count++ < most)
            fprintf(stderr, "mxof: note: %.*s\n", (int)length, lines);
    }
    if (count > most)
        fprintf(stderr, "mxof: note: and %d more, which 'mxof check' shows\n", count - most);
}

void command_notify(const char *format, ...)
{
    Text raw = {0};
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_defused(&line, text_string(&raw));
    command_notify_all(text_string(&line));
    text_free(&raw);
    text_free(&line);
}

void command_notify_all(const char *lines)
{
    print_notices(lines, INT_MAX);
}

Scenario *command_scenario(const char *name, const Options *options, MxofError *error)
{
    DataOverrides overrides;
    Arena arena = {0};
    const bool understood = command_data(options, &overrides, &arena, error);
    overrides.tables_are_problems = !options->needs_rows && !options_given(options, "readout");
    Scenario *scenario = understood ? scenario_load(name, &overrides, error) : NULL;
    if (!scenario) {
        arena_free(&arena);
        return NULL;
    }
    arena_adopt(&scenario->arena, &arena);
    if (!options->no_notices)
        print_notices(scenario->notices, options->all_notices ? INT_MAX : MOST_NOTICES);
    if (options->teachers.count)
        scenario->teachers = options->teachers;
    if (apply_flags(scenario, options, error) && flags_check(options, scenario, error) &&
        teachers_load(scenario, error) && files_check(options, scenario, error))
        return scenario;
    scenario_free(scenario);
    return NULL;
}

void command_notify_improving(const json_t *runs, int trials)
{
    int improving = 0;
    for (int i = 0; i < json_count(runs); i++)
        improving += json_is_true(json_object_get(json_item(runs, i), "still_improving"));
    if (improving && 2 * improving >= json_count(runs))
        command_notify(PLATEAU_ADVICE, plateau_advised_trials(trials));
}

/* Of the model's own scenario, only the length and the pace may change. */
static bool check_resumable(const char *name, const Options *options, Model *model,
                            MxofError *error)
{
    Scenario *saved = model->scenario;
    Scenario *wanted = name ? command_scenario(name, options, error) : scenario_borrow(saved);
    if (!wanted)
        return !name && error_memory(error);
    bool ok = name || apply_flags(wanted, options, error);
    saved->trials = max_int(wanted->trials, model->system->trial);
    saved->pace = wanted->pace;
    if (wanted->readout == READOUT_AUTO)
        wanted->readout = saved->readout;
    wanted->trials = saved->trials;
    json_t *settings[] = {results_settings(saved), results_settings(wanted)};
    Text difference = {0};
    if (options_given(options, "seed") && options->seed != saved->seed)
        text_add(&difference, "seed");
    else
        json_find_difference(&difference, settings[0], settings[1]);
    if (ok && difference.length)
        ok = error_input(error,
                         "%s was saved with other settings: they differ in %s. To go on with its "
                         "own, give only --resume and --trials",
                         options->resume, text_string(&difference));
    text_free(&difference);
    json_decref(settings[0]);
    json_decref(settings[1]);
    scenario_free(wanted);
    return ok;
}

bool command_model(const char *name, const Options *options, Model *model, MxofError *error)
{
    *model = (Model){0};

    if (options->resume)
        return model_load(model, options->resume, error) &&
               check_resumable(name, options, model, error) &&
               flags_check(options, model->scenario, error) &&
               files_check(options, model->scenario, error);
    model->scenario = name ? command_scenario(name, options, error) : NULL;
    return name ? model->scenario != NULL : files_check(options, NULL, error);
}

bool command_save(SaveFile *file, const Model *model, MxofError *error)
{
    const double began = clock_now();
    if (save_file_make_way(file))
        command_notify("another program has written the file of --save, so this run goes to %s",
                       file->path);
    const bool ok = model_save(model, file->path, error);
    save_file_note_save(file, began);
    return ok;
}

bool command_export(const char *path, Text *text, MxofError *error)
{
    const bool ok =
        !path || (memory_was_refused() ? error_memory(error) : file_write(path, text, error));
    text_free(text);
    return ok;
}

bool command_print(Text *text, MxofError *error)
{
    bool ok = !memory_was_refused() || error_memory(error);
    if (ok &&
        (fwrite(text_string(text), 1, text->length, stdout) != text->length || fflush(stdout) != 0))
        ok = error_failure(error, "cannot write the results: %s", strerror(errno));
    text_free(text);
    return ok;
}

Plan command_plan(const Scenario *scenario, const Options *options, Monitor *monitor)
{
    return (Plan){scenario,      scenario->seed,    options->runs, options->until_solved,
                  options->jobs, .monitor = monitor};
}
