/* The files that are compiled into the program, by scripts/embed. */
#ifndef MXOF_SCENARIO_SHIPPED_H
#define MXOF_SCENARIO_SHIPPED_H

#include "base/error.h"
#include "base/text.h"

typedef struct {
    const char *name; /* without folder or extension */
    const char *content;
} ShippedFile;

/* Each list ends with a file without a name. */
extern const ShippedFile shipped_scenarios[], shipped_themes[], shipped_data[];

/* NULL if there is none. */
const ShippedFile *shipped_find(const ShippedFile *files, const char *name);

/* Adds a shipped file's content, or names the nearest that there is. */
bool shipped_read(const ShippedFile *files, const char *name, const char *noun, Text *source,
                  MxofError *error);

/* Reads a user's YAML file as UTF-8, or else a shipped one. `noun` is such as "theme". `notices`
 * may be NULL. */
bool shipped_or_file(const ShippedFile *files, const char *name, const char *noun, Text *source,
                     Text *notices, MxofError *error);

#endif
