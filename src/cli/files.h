/* A command's inputs and outputs, checked together before its work begins. */
#ifndef MXOF_CLI_FILES_H
#define MXOF_CLI_FILES_H

#include "cli/options.h"
#include "scenario/scenario.h"

enum { MAX_INPUT_FILES = MAX_SCENARIO_FILES + 2 };

/* The scenario's files, the first operand and the theme. The scenario may be NULL. */
WordList files_list_inputs(const char *paths[MAX_INPUT_FILES], const Options *options,
                           const Scenario *scenario);

/*
 * Refuses an output that cannot be written, that is another output or an input, or that would
 * replace a file without --force. Only --save may name the resumed model.
 */
bool files_check(const Options *options, const Scenario *scenario, MxofError *error);

#endif
