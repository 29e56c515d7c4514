/* The command line. One table of flags drives parsing, --help, the manual and completion. */
#ifndef MXOF_CLI_OPTIONS_H
#define MXOF_CLI_OPTIONS_H

#include "report/experiment/summary.h"
#include "tables/aselm/design.h"

typedef struct {
    int64_t seed;
    int runs, trials, folds, jobs, pace;
    int samples, connections;
    int benefit;
    float save_every;
    TransferMode transfer;
    Recipe recipe;
    LearnerKind learner;
    TwinKind twin;
    ReadoutKind readout;
    StopRule stop;
    NeuronKind neurons;
    Format format;
    const char *main, *theme;
    const char *save, *resume, *keep, *svg, *dot, *curves, *predictions, *id, *cast, *handout;
    WordList set, vary, data, teachers;
    bool concepts;
    DataSpec data_flags;
    bool probabilities, score;
    bool until_solved, explain, force, quiet;
    bool paused, ascii, no_mouse, no_twin;
    bool help, version;
    bool needs_rows;  /* the command treats even a truth table as data */
    bool no_notices;  /* not a flag: the screen is open, and shows them itself */
    bool all_notices; /* not a flag: check sets it */

    FieldSet given;
    WordList operands;
    Arena arena;
} Options;

/* A flag's help starts with the name of its value and a colon, if it takes one. */
extern const Field option_fields[];

/* `accepted` lists the flags' names, separated by spaces. Free the arena in any case. */
bool options_parse(Options *options, const char *accepted, int count, char **arguments,
                   MxofError *error);

bool options_given(const Options *options, const char *name);

/* Whether --vary names that key. */
bool options_varies(const Options *options, const char *key);

/* Whether the flag is in a list such as `accepted`. */
bool option_listed(const Field *flag, const char *list);

/* Adds such as "--seed S", and returns the flag's help. */
const char *option_synopsis(Text *out, const Field *flag);

#endif
