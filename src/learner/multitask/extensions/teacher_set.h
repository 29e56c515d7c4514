/* Teachers, our extension: the tasks of earlier runs, frozen, as sources of CFs and concepts. */
#ifndef MXOF_LEARNER_MULTITASK_EXTENSIONS_TEACHER_SET_H
#define MXOF_LEARNER_MULTITASK_EXTENSIONS_TEACHER_SET_H

#include "learner/multitask/pool.h"

typedef struct {
    char name[MAX_NAME + sizeof "teacher "];
    SharedCf entries[MAX_OBSERVED];

    int count;
    int concept; /* or NO_FRAGMENT */
} Teacher;

typedef struct {
    FragmentStore store; /* of MAX_BITS attributes */
    Teacher teachers[MAX_TASKS];
    int count;
} TeacherSet;

/* NULL when memory runs out. */
TeacherSet *teacher_set_new(void);

/* Accepts NULL. */
void teacher_set_free(TeacherSet *teacher_set);

/* Adds a task of a pool, for which there must be room. False when memory runs out. */
bool teacher_set_add(TeacherSet *teacher_set, const char *name, const Pool *pool, int task);

/* Of all that it can teach. */
uint64_t teacher_set_hash(const TeacherSet *teacher_set);

void teacher_set_archive(TeacherSet *teacher_set, Archive *archive);

#endif
