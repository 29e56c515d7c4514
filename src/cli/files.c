#include "cli/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "scenario/model/model.h"

enum { HANDOUT_FILES = MAX_TOUR_STEPS + 1, MOST_OUTPUTS = 7 + HANDOUT_FILES };

typedef struct {
    const Options *options;
    WordList inputs;
    const char *outputs[MOST_OUTPUTS];
    int output_count;
    MxofError *error;
} Check;

WordList files_list_inputs(const char *paths[MAX_INPUT_FILES], const Options *options,
                           const Scenario *scenario)
{
    WordList inputs = scenario ? scenario_files(paths, scenario) : (WordList){paths, 0};
    if (options->operands.count)
        paths[inputs.count++] = options->operands.words[0];
    if (options->theme)
        paths[inputs.count++] = options->theme;
    return inputs;
}

/* A run's own model, and the file that --keep only adds to, need no --force. */
static bool check_output(Check *check, const char *path, bool own)
{
    const Options *options = check->options;
    const char *resumed = options->resume;
    for (int i = 0; i < check->output_count; i++)
        if (file_is_same_place(check->outputs[i], path) && (!file_exists(path) || file_stamp(path)))
            return error_input(check->error, "%s is named for two outputs", path);
    check->outputs[check->output_count++] = path;
    if (!file_check_not_among(path, check->inputs, check->error) ||
        !file_check_not_among(path, options->operands, check->error) ||
        !file_check_not_among(path, (WordList){&resumed, resumed && !own}, check->error) ||
        (path == options->save && !model_check_target(path, check->error)))
        return false;
    return own || options->force || !file_would_be_replaced(path) ||
           error_input(check->error, "%s exists; add --force to replace it", path);
}

static bool check_handout(Check *check, Arena *arena)
{
    const char *folder = check->options->handout;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return error_input(check->error, "cannot make the folder %s: %s", folder, strerror(errno));
    bool ok = true;
    for (int step = 0; ok && step < HANDOUT_FILES; step++) {
        const char *path =
            arena_printf(arena, step ? "%s/step-%02d.svg" : "%s/handout.md", folder, step);
        ok = check_output(check, path, false) && (step || file_check_writable(path, check->error));
    }
    return ok;
}

bool files_check(const Options *options, const Scenario *scenario, MxofError *error)
{
    const char *inputs[MAX_INPUT_FILES];
    Check check = {options, files_list_inputs(inputs, options, scenario), .error = error};
    Arena arena = {0};
    const char *const exports[] = {options->svg, options->dot, options->curves,
                                   options->predictions, options->cast};
    bool ok = (!options->handout || check_handout(&check, &arena)) &&
              (!options->keep || check_output(&check, options->keep, true)) &&
              (!options->save ||
               check_output(&check, options->save,
                            options->resume && file_is_same(options->resume, options->save)));
    for (int i = 0; ok && i < COUNT_OF(exports); i++)
        ok = !exports[i] ||
             (check_output(&check, exports[i], false) && file_check_writable(exports[i], error));
    arena_free(&arena);
    return ok;
}
