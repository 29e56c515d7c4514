#include "learner/xof/observed.h"

#include <float.h>
#include <stdlib.h>

static Observation observe(const FragmentStore *store, int id, float fitness)
{
    const Fragment *fragment = &store->fragments[id];
    const uint64_t rank = (uint64_t)fragment->leaves << 52 |
                          (uint64_t)store_leaves(store, id)[0] << 32 | fragment->hash >> 32;
    return (Observation){id, fitness, rank};
}

static void set_listed(const ObservedList *list, Features *features, bool listed)
{
    for (int i = 0; i < list->count; i++)
        features->notes[list->entries[i].fragment].listed = listed;
}

static void publish(ObservedList *list, Features *features)
{
    float total = 0;
    for (int i = 0; i < list->count; i++)
        list->totals[i] = total += list->entries[i].fitness;
    set_listed(list, features, true);
}

bool observed_init(ObservedList *list, Features *features, const Parameters *parameters)
{
    const int attributes = features->store.attributes;
    *list = (ObservedList){.capacity = max_int(attributes, parameters->observed_size)};
    if (!RESIZE(list->entries, 0, list->capacity) || !RESIZE(list->totals, 0, list->capacity))
        return false;
    for (; list->count < attributes; list->count++)
        list->entries[list->count] =
            observe(&features->store, list->count, parameters->initial_fitness);
    publish(list, features);
    return true;
}

void observed_free(ObservedList *list)
{
    free(list->entries);
    free(list->totals);
}

static bool outranks(Observation a, Observation b)
{
    return a.fitness > b.fitness || (a.fitness == b.fitness && a.rank < b.rank);
}

/* Inserts in order, keeping only the best `limit`. */
static void admit(ObservedList *list, Observation entry, int limit)
{
    if (list->count == limit && !outranks(entry, list->entries[limit - 1]))
        return;
    list->count = min_int(list->count + 1, limit);
    int at = list->count - 1;
    for (; at > 0 && outranks(entry, list->entries[at - 1]); at--)
        list->entries[at] = list->entries[at - 1];
    list->entries[at] = entry;
}

void observed_renew(ObservedList *list, Features *features, const Parameters *parameters)
{
    FeatureNotes *notes = features->notes;
    float best = 0;
    for (int id = 0; id < features->store.count; id++)
        best = notes[id].nominated > best ? notes[id].nominated : best;
    if (best == 0)
        return;

    for (int i = 0; i < list->count; i++) {
        const float faded = list->entries[i].fitness * parameters->observed_decay;
        float *fitness = &notes[list->entries[i].fragment].nominated;
        if (*fitness == 0 && faded > parameters->observed_floor * best)
            *fitness = faded;
    }
    set_listed(list, features, false);
    list->count = 0;
    for (int id = 0; id < features->store.count; id++) {
        if (notes[id].nominated > 0)
            admit(list, observe(&features->store, id, notes[id].nominated),
                  parameters->observed_size);
        notes[id].nominated = 0;
    }
    list->renewed = true;
    publish(list, features);
}

void observed_renumber(ObservedList *list, const int *new_ids)
{
    for (int i = 0; i < list->count; i++)
        list->entries[i].fragment = new_ids[list->entries[i].fragment];
}

void observed_archive(ObservedList *list, Features *features, Archive *archive)
{
    const bool reading = archive_reading(archive);
    if (reading)
        set_listed(list, features, false);
    archive_bool(archive, &list->renewed);
    archive_int(archive, &list->count, 1, list->capacity);
    for (int i = 0; i < list->count; i++) {
        Observation *entry = &list->entries[i];
        archive_int(archive, &entry->fragment, 0, features->store.count - 1);
        archive_float(archive, &entry->fitness, FLT_TRUE_MIN, 2);
        if (!reading)
            continue;
        *entry = observe(&features->store, entry->fragment, entry->fitness);
        archive_require(archive, !features->notes[entry->fragment].listed);
        features->notes[entry->fragment].listed = true;
    }
    if (reading)
        publish(list, features);
}
