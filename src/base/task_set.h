/* Sets of tasks, and the numbers that say where a task got something from. */
#ifndef MXOF_BASE_TASK_SET_H
#define MXOF_BASE_TASK_SET_H

#include "base/archive.h"
#include "base/bits.h"
#include "base/limits.h"

/* All zeros is the empty set. */
typedef struct {
    uint64_t words[MAX_TASKS / WORD_BITS];
} TaskSet;

static inline bool task_set_has(TaskSet set, int task)
{
    return bits_get(set.words, task);
}

static inline void task_set_add(TaskSet *set, int task)
{
    bits_set(set->words, task);
}

static inline void task_set_remove(TaskSet *set, int task)
{
    bits_clear(set->words, task);
}

/* Empty for NO_TASK. */
TaskSet task_set_of(int task);

/* The tasks from 0 to `count` - 1. */
TaskSet task_set_below(int count);

TaskSet task_set_union(TaskSet a, TaskSet b);
TaskSet task_set_common(TaskSet a, TaskSet b);
TaskSet task_set_without(TaskSet a, TaskSet b);
bool task_set_equal(TaskSet a, TaskSet b);
int task_set_count(TaskSet set);

/* The lowest member above `task`, or NO_TASK. */
int task_set_after(TaskSet set, int task);

static inline int task_set_first(TaskSet set)
{
    return task_set_after(set, NO_TASK);
}

static inline bool task_set_is_empty(TaskSet set)
{
    return task_set_first(set) == NO_TASK;
}

void task_set_archive(TaskSet *set, Archive *archive);

/* A source is a task, a teacher, or a person with a hint. */
enum { FIRST_TEACHER = MAX_TASKS, SOURCE_HINT = FIRST_TEACHER + MAX_TASKS, SOURCES };

/* Before format 4, there was room for this many tasks, and as many teachers. */
enum { OLD_MAX_TASKS = 64, OLD_SOURCES = 2 * OLD_MAX_TASKS + 1 };

/* Today's number for what those formats called `old`. */
static inline int source_from_old(int old)
{
    return old / OLD_MAX_TASKS * MAX_TASKS + old % OLD_MAX_TASKS;
}

void source_archive(int *source, Archive *archive);

#endif
