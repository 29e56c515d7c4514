#include "learner/fragment/conjunction.h"

#include "base/random.h"

int conjunction_leaves(const FragmentStore *store, Conjunction condition)
{
    int leaves = 0;
    for (int i = 0; i < condition.length; i++)
        leaves += store->fragments[literal_fragment(condition.literals[i])].leaves;
    return leaves;
}

uint64_t conjunction_hash(const FragmentStore *store, Conjunction condition)
{
    uint64_t hash = 0;
    for (int i = 0; i < condition.length; i++)
        hash += hash_add(store->fragments[literal_fragment(condition.literals[i])].hash,
                         literal_negated(condition.literals[i]));
    return hash;
}

Conjunction conjunction_keep(Arena *arena, Conjunction condition, int limit)
{
    Conjunction copy = {arena_alloc(arena, (size_t)limit, sizeof(Literal)), 0, limit};
    if (!copy.literals)
        return (Conjunction){0};
    conjunction_copy(&copy, condition);
    return copy;
}

Conjunction conjunction_import(Arena *arena, FragmentStore *store, const FragmentStore *from,
                               Conjunction condition)
{
    const Conjunction copy = conjunction_keep(arena, condition, condition.length);
    for (int i = 0; i < copy.length; i++)
        copy.literals[i] = store_import_literal(store, from, copy.literals[i]);
    return store->failed ? (Conjunction){0} : copy;
}

void conjunction_archive(Conjunction *condition, const FragmentStore *store, Arena *arena,
                         Archive *archive)
{
    int length = condition->length;
    archive_count(archive, &length, MAX_LEAVES);
    if (archive_reading(archive)) {
        *condition = conjunction_keep(arena, (Conjunction){0}, length);
        condition->length = archive_allocated(archive, !arena->failed) ? length : 0;
    }
    for (int i = 0; i < condition->length; i++) {
        archive_u32(archive, &condition->literals[i]);
        archive_require(archive, condition->literals[i] < literal_of(store->count, false));
    }
}
