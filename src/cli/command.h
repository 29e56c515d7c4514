/* The commands. Each has a file of its own, and a row in `commands`. */
#ifndef MXOF_CLI_COMMAND_H
#define MXOF_CLI_COMMAND_H

#include "cli/options.h"
#include "report/experiment/run.h"
#include "scenario/load.h"
#include "scenario/model/model.h"
#include "scenario/model/save_file.h"

/* The flags that change a scenario. */
#define UNSPLIT_FLAGS                                                                              \
    "seed trials transfer concepts teacher readout recipe learner set target ignore group "        \
    "tasks-by data"
#define SCENARIO_FLAGS UNSPLIT_FLAGS " test holdout"

typedef struct {
    const char *name; /* "" for the screen */
    const char *operands;
    int least_operands, most_operands;
    const char *summary;
    const char *flags;
    bool (*run)(const Options *options, MxofError *error);
} Command;

extern const Command watch_command, new_command, list_command, check_command, run_command,
    compare_command, report_command, cv_command, predict_command, rules_command, aselm_command,
    record_command;

/* Ends with NULL. */
extern const Command *const commands[];

/* Loads a scenario, applies the flags to it, and checks the flags and the files. NULL on failure.
 */
Scenario *command_scenario(const char *name, const Options *options, MxofError *error);

/* The same, or with --resume the model, which `name` must fit unless it is NULL. Free it in any
 * case. */
bool command_model(const char *name, const Options *options, Model *model, MxofError *error);

/* Collects what the flags say about data. */
bool command_data(const Options *options, DataOverrides *overrides, Arena *arena, MxofError *error);

/* Writes a notice to standard error. */
void command_notify(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same for lines that text_add_line made. */
void command_notify_all(const char *lines);

/* Says so if half of the runs or more are "still_improving". */
void command_notify_improving(const json_t *runs, int trials);

/* Saves the model, and says so if it had to take another name. */
bool command_save(SaveFile *file, const Model *model, MxofError *error);

/* Writes the file unless `path` is NULL, and frees the text. */
bool command_export(const char *path, Text *text, MxofError *error);

/* Writes results to standard output, and frees the text. */
bool command_print(Text *text, MxofError *error);

/* The seeds and threads that the flags ask for. */
Plan command_plan(const Scenario *scenario, const Options *options, Monitor *monitor);

#endif
