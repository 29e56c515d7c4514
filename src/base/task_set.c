#include "base/task_set.h"

enum { SET_WORDS = MAX_TASKS / WORD_BITS };

TaskSet task_set_of(int task)
{
    TaskSet set = {{0}};
    if (task != NO_TASK)
        task_set_add(&set, task);
    return set;
}

TaskSet task_set_below(int count)
{
    TaskSet set;
    for (int w = 0; w < SET_WORDS; w++)
        set.words[w] = word_first(count - w * WORD_BITS);
    return set;
}

TaskSet task_set_union(TaskSet a, TaskSet b)
{
    for (int w = 0; w < SET_WORDS; w++)
        a.words[w] |= b.words[w];
    return a;
}

TaskSet task_set_common(TaskSet a, TaskSet b)
{
    for (int w = 0; w < SET_WORDS; w++)
        a.words[w] &= b.words[w];
    return a;
}

TaskSet task_set_without(TaskSet a, TaskSet b)
{
    for (int w = 0; w < SET_WORDS; w++)
        a.words[w] &= ~b.words[w];
    return a;
}

bool task_set_equal(TaskSet a, TaskSet b)
{
    return task_set_is_empty(task_set_without(task_set_union(a, b), task_set_common(a, b)));
}

int task_set_count(TaskSet set)
{
    int count = 0;
    for (int w = 0; w < SET_WORDS; w++)
        count += word_count(set.words[w]);
    return count;
}

int task_set_after(TaskSet set, int task)
{
    for (int w = (task + 1) / WORD_BITS; w < SET_WORDS; w++) {
        const uint64_t left = set.words[w] & ~word_first(task + 1 - w * WORD_BITS);
        if (left)
            return w * WORD_BITS + word_lowest(left);
    }
    return NO_TASK;
}

void task_set_archive(TaskSet *set, Archive *archive)
{
    for (int w = 0; w < (archive->format >= 4 ? SET_WORDS : 1); w++)
        archive_u64(archive, &set->words[w]);
}

void source_archive(int *source, Archive *archive)
{
    archive_int(archive, source, 0, (archive->format >= 4 ? SOURCES : OLD_SOURCES) - 1);
    if (archive->format < 4)
        *source = source_from_old(*source);
}
