#include "multitask/faculty.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "problem/kind.h"

Faculty *faculty_new(void)
{
    Faculty *faculty = calloc(1, sizeof *faculty);
    if (!faculty || store_init(&faculty->store, MAX_BITS))
        return faculty;
    faculty_free(faculty);
    return NULL;
}

void faculty_free(Faculty *faculty)
{
    if (faculty)
        store_free(&faculty->store);
    free(faculty);
}

static void add_up(Teacher *teacher)
{
    float total = 0;
    for (int i = 0; i < teacher->count; i++)
        teacher->totals[i] = total += teacher->entries[i].fitness;
}

bool faculty_add(Faculty *faculty, const char *name, const Pool *pool, int task)
{
    Teacher *teacher = &faculty->teachers[faculty->count++];
    const SharedList *list = &pool->lists[task];
    snprintf(teacher->name, sizeof teacher->name, "teacher %s", name);
    teacher->count = min_int(list->count, MAX_OBSERVED);
    for (int i = 0; i < teacher->count; i++)
        teacher->entries[i] =
            (SharedCf){store_import(&faculty->store, &pool->store, list->entries[i].fragment),
                       list->entries[i].fitness};
    add_up(teacher);
    teacher->concept = list->concept == NO_FRAGMENT
                           ? NO_FRAGMENT
                           : store_import(&faculty->store, &pool->store, list->concept);
    return !faculty->store.failed;
}

uint64_t faculty_hash(const Faculty *faculty)
{
    uint64_t hash = 0;
    for (int id = faculty->store.attributes; id < faculty->store.count; id++)
        hash = hash_add(hash, faculty->store.fragments[id].hash);
    for (const Teacher *teacher = faculty->teachers; teacher < faculty->teachers + faculty->count;
         teacher++)
        for (int i = 0; i < teacher->count; i++)
            hash = hash_add(hash_add(hash, (uint64_t)teacher->entries[i].fragment),
                            (uint64_t)(teacher->entries[i].fitness * 1e9F));
    return hash;
}

void faculty_archive(Faculty *faculty, Archive *archive)
{
    store_archive(&faculty->store, archive);
    archive_int(archive, &faculty->count, 0, MAX_TASKS);
    for (Teacher *teacher = faculty->teachers; teacher < faculty->teachers + faculty->count;
         teacher++) {
        archive_bytes(archive, teacher->name, sizeof teacher->name - 1);
        archive_int(archive, &teacher->concept, NO_FRAGMENT, faculty->store.count - 1);
        archive_int(archive, &teacher->count, 1, MAX_OBSERVED);
        for (int i = 0; i < teacher->count; i++) {
            archive_int(archive, &teacher->entries[i].fragment, 0, faculty->store.count - 1);
            archive_float(archive, &teacher->entries[i].fitness, FLT_TRUE_MIN, 2);
        }
        if (archive_reading(archive))
            add_up(teacher);
    }
}
