/* Teachers, our extension: the tasks of earlier runs, frozen, as sources of CFs and concepts. */
#ifndef MXOF_MULTITASK_FACULTY_H
#define MXOF_MULTITASK_FACULTY_H

#include "multitask/pool.h"

/* A source is a task, one of these teachers, or a person. */
enum { FIRST_TEACHER = MAX_TASKS, SOURCE_HINT = FIRST_TEACHER + MAX_TASKS, SOURCES };

typedef struct {
    char name[MAX_NAME + sizeof "teacher "];
    SharedCf entries[MAX_OBSERVED];
    float totals[MAX_OBSERVED]; /* running sums of fitness */
    int count;
    int concept; /* or NO_FRAGMENT */
} Teacher;

typedef struct {
    FragmentStore store; /* of MAX_BITS attributes */
    Teacher teachers[MAX_TASKS];
    int count;
} Faculty;

/* NULL when memory runs out. */
Faculty *faculty_new(void);

/* Accepts NULL. */
void faculty_free(Faculty *faculty);

/* Adds a task of a pool, for which there must be room. False when memory runs out. */
bool faculty_add(Faculty *faculty, const char *name, const Pool *pool, int task);

/* Of all that it can teach. */
uint64_t faculty_hash(const Faculty *faculty);

void faculty_archive(Faculty *faculty, Archive *archive);

#endif
