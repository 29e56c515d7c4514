/* The commands. Each has a file of its own, and a row in `commands`. */
#ifndef MXOF_CLI_COMMAND_H
#define MXOF_CLI_COMMAND_H

#include "cli/options.h"

/* The flags that change a scenario. */
#define SCENARIO_FLAGS "seed trials transfer recipe set"

typedef struct {
    const char *name; /* "" for the screen */
    const char *operands;
    int least_operands, most_operands;
    const char *summary;
    const char *flags;
    bool (*run)(const Options *options, MxofError *error);
} Command;

extern const Command watch_command, list_command, check_command, run_command;

/* Ends with NULL. */
extern const Command *const commands[];

/* Loads a scenario and applies the flags to it. NULL on failure. */
Scenario *command_scenario(const char *name, const Options *options, MxofError *error);

/* Writes results to standard output, and frees the text. */
bool command_print(Text *text, MxofError *error);

#endif
