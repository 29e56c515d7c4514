/* Captions quote the run through blanks such as {solved:hmux9} and {relss:hmux9,hcarry12}. */
#ifndef MXOF_SCENARIO_CAPTION_H
#define MXOF_SCENARIO_CAPTION_H

#include "scenario/scenario.h"

typedef enum {
    BLANK_TRIAL,
    BLANK_ACCURACY,
    BLANK_TWIN_ACCURACY,
    BLANK_SOLVED,
    BLANK_TWIN_SOLVED,
    BLANK_RELSS,
    BLANK_LIST_SIZE,
    BLANK_BEST_CF,
    BLANK_RECEIVED,
    BLANK_MISTAKES,
    BLANK_TWIN_MISTAKES,
    BLANK_SOLVED_COUNT,
    BLANK_TWIN_SOLVED_COUNT
} BlankKind;

typedef struct {
    BlankKind kind;
    int tasks[2];
} Blank;

typedef void BlankFiller(Text *out, Blank blank, const void *context);

/* Adds the caption with its blanks filled in. Without a filler, it only checks them. */
bool caption_expand(Text *out, const Scenario *scenario, const char *caption, BlankFiller *fill,
                    const void *context, MxofError *error);

#endif
