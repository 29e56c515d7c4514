#include "learner/xof/features.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/task_set.h"

#include "learner/fragment/relation.h"

enum { GARBAGE_ALLOWANCE = 256 };

static bool fit_store(Features *features)
{
    const int capacity = features->store.capacity;
    if (capacity <= features->capacity)
        return true;
    const bool ok = RESIZE(features->values, features->capacity, capacity) &&
                    RESIZE(features->notes, features->capacity, capacity) &&
                    RESIZE(features->new_ids, features->capacity, capacity);
    if (ok)
        features->capacity = capacity;
    else
        features->store.failed = true;
    return ok;
}

bool features_init(Features *features, int attributes)
{
    *features = (Features){.collect_above = attributes + GARBAGE_ALLOWANCE};
    return store_init(&features->store, attributes) && fit_store(features);
}

void features_free(Features *features)
{
    store_free(&features->store);
    free(features->values);
    free(features->notes);
    free(features->new_ids);
}

void features_load(Features *features, const BatchBits *inputs)
{
    memcpy(features->values, inputs, (size_t)features->store.attributes * sizeof *inputs);
    store_evaluate(&features->store, features->values, 0);
}

/* Prepares whatever the store has gained since it held `old_count` fragments. */
static int welcome(Features *features, int old_count, int fragment, Origin origin)
{
    if (features->store.failed || fragment == NO_FRAGMENT || !fit_store(features))
        return NO_FRAGMENT;
    for (int id = old_count; id < features->store.count; id++)
        features->notes[id] = (FeatureNotes){.origin = {ORIGIN_PART, origin.trial, 0, 0}};
    store_evaluate(&features->store, features->values, old_count);
    if (fragment >= features->store.attributes && !features_in_use(features, fragment))
        features->notes[fragment].origin = origin;
    return fragment;
}

int features_join(Features *features, Operator op, Literal a, Literal b, Origin origin)
{
    FragmentStore *store = &features->store;
    const int old_count = store->count;
    const Literal joined = store_join(store, op, a, b);
    if (joined == NO_LITERAL)
        return NO_FRAGMENT;
    const int id = literal_fragment(joined);
    for (int i = 0; i < min_int(store->fragments[id].arity, ORIGIN_OPERANDS); i++)
        origin.first_parent |=
            (uint32_t)fragment_spans(store, literal_fragment(a),
                                     literal_fragment(store_operands(store, id)[i]))
            << i;
    return welcome(features, old_count, id, origin);
}

int features_receive(Features *features, const FragmentStore *from, int fragment, Origin origin)
{
    const int old_count = features->store.count;
    return welcome(features, old_count, store_import(&features->store, from, fragment), origin);
}

bool features_collect(Features *features)
{
    const int old_count = features->store.count;
    if (old_count <= features->collect_above)
        return false;
    for (int id = 0; id < old_count; id++)
        features->new_ids[id] = features_in_use(features, id);
    store_compact(&features->store, features->new_ids);
    for (int id = 0; id < old_count; id++)
        if (features->new_ids[id] != NO_FRAGMENT)
            features->notes[features->new_ids[id]] = features->notes[id];
    features->collect_above = features->store.count + features->store.count / 2 + GARBAGE_ALLOWANCE;
    return true;
}

static void archive_notes(FeatureNotes *notes, Archive *archive)
{
    static const int kinds[] = {ORIGIN_ATTRIBUTE, ORIGIN_PART,     ORIGIN_BUILT,
                                ORIGIN_MERGED,    ORIGIN_RECEIVED, ORIGIN_FOUND};
    archive_float(archive, &notes->nominated, 0, 2);
    const int kind = archive_enum(archive, (int)notes->origin.kind, kinds, COUNT_OF(kinds));
    archive_int(archive, &notes->origin.trial, 0, INT_MAX / 2);
    source_archive(&notes->origin.source, archive);
    archive_u32(archive, &notes->origin.first_parent);
    if (archive_reading(archive))
        notes->origin.kind = (OriginKind)kind;
}

void features_archive(Features *features, Archive *archive)
{
    store_archive(&features->store, archive);
    archive_int(archive, &features->collect_above, 0, INT_MAX);
    if (!archive_allocated(archive, fit_store(features)))
        return;
    for (int id = 0; id < features->store.count; id++)
        archive_notes(&features->notes[id], archive);
}
