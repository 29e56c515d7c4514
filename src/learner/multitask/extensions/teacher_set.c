#include "learner/multitask/extensions/teacher_set.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "learner/problem/kind.h"

TeacherSet *teacher_set_new(void)
{
    TeacherSet *teacher_set = calloc(1, sizeof *teacher_set);
    if (!teacher_set || store_init(&teacher_set->store, MAX_BITS))
        return teacher_set;
    teacher_set_free(teacher_set);
    return NULL;
}

void teacher_set_free(TeacherSet *teacher_set)
{
    if (teacher_set)
        store_free(&teacher_set->store);
    free(teacher_set);
}

bool teacher_set_add(TeacherSet *teacher_set, const char *name, const Pool *pool, int task)
{
    Teacher *teacher = &teacher_set->teachers[teacher_set->count++];
    const SharedList *list = &pool->lists[task];
    snprintf(teacher->name, sizeof teacher->name, "teacher %s", name);
    teacher->count = min_int(list->count, MAX_OBSERVED);
    for (int i = 0; i < teacher->count; i++)
        teacher->entries[i] =
            (SharedCf){store_import(&teacher_set->store, &pool->store, list->entries[i].fragment),
                       list->entries[i].fitness};

    teacher->concept = list->concept == NO_FRAGMENT
                           ? NO_FRAGMENT
                           : store_import(&teacher_set->store, &pool->store, list->concept);
    return !teacher_set->store.failed;
}

uint64_t teacher_set_hash(const TeacherSet *teacher_set)
{
    uint64_t hash = 0;
    for (int id = teacher_set->store.attributes; id < teacher_set->store.count; id++)
        hash = hash_add(hash, teacher_set->store.fragments[id].hash);
    for (const Teacher *teacher = teacher_set->teachers;
         teacher < teacher_set->teachers + teacher_set->count; teacher++)
        for (int i = 0; i < teacher->count; i++)
            hash = hash_add(hash_add(hash, (uint64_t)teacher->entries[i].fragment),
                            (uint64_t)(teacher->entries[i].fitness * 1e9F));
    return hash;
}

void teacher_set_archive(TeacherSet *teacher_set, Archive *archive)
{
    store_archive(&teacher_set->store, archive);
    archive_int(archive, &teacher_set->count, 0, MAX_TASKS);
    for (Teacher *teacher = teacher_set->teachers;
         teacher < teacher_set->teachers + teacher_set->count; teacher++) {
        archive_bytes(archive, teacher->name, sizeof teacher->name - 1);
        archive_int(archive, &teacher->concept, NO_FRAGMENT, teacher_set->store.count - 1);
        archive_int(archive, &teacher->count, 1, MAX_OBSERVED);
        for (int i = 0; i < teacher->count; i++) {
            archive_int(archive, &teacher->entries[i].fragment, 0, teacher_set->store.count - 1);
            archive_float(archive, &teacher->entries[i].fitness, FLT_TRUE_MIN, 2);
        }
    }
}
