/*
 * The file in which a run keeps its model. The run replaces only what it found there at the start,
 * with leave to do so, or has itself written.
 */
#ifndef MXOF_SCENARIO_MODEL_SAVE_FILE_H
#define MXOF_SCENARIO_MODEL_SAVE_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* All zeros is none. */
typedef struct {
    char path[PATH_MAX];
    uint64_t stamp; /* of what may be replaced */
    double period, due;
} SaveFile;

/* `path` may be NULL. It is due every so many seconds. */
SaveFile save_file_claim(const char *path, double period);

/* Takes the first name that is free among m.mxof, m-2.mxof and so on. */
void save_file_step_aside(SaveFile *file);

/* Before each save: steps aside if another program has written there. Returns whether it did. */
bool save_file_make_way(SaveFile *file);

/* After a save that began at that time, whether or not it worked. */
void save_file_note_save(SaveFile *file, double began);

#endif
