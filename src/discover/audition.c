#include "discover/audition.h"

#include <stdlib.h>
#include <string.h>

#include "discover/examples.h"
#include "learner/fragment/arithmetic.h"
#include "learner/problem/kind.h"

bool audition_init(Audition *audition, int attributes)
{
    *audition = (Audition){.draft = ALWAYS_0, .gap = LEAST_GAP, .batches = FIRST_BATCHES};
    return store_init(&audition->store, attributes) && store_init(&audition->originals, MAX_BITS);
}

void audition_free(Audition *audition)
{
    store_free(&audition->store);
    store_free(&audition->originals);
}

void audition_expire(Audition *audition, int trials)
{
    int kept = 0;
    for (int i = 0; i < audition->winner_count; i++)
        if (audition->winners[i].until > trials)
            audition->winners[kept++] = audition->winners[i];
    audition->winner_count = kept;
}

void audition_start_afresh(Audition *audition, int trials)
{
    audition->last_at = trials;
    audition->gap = LEAST_GAP;
    audition->batches = FIRST_BATCHES;
    audition->built = audition->ripe = false;
}

bool audition_due(const Audition *audition, int trials, bool news)
{
    return trials - audition->last_at >=
           (news ? max_int(LEAST_GAP, audition->gap / 4) : audition->gap);
}

void audition_reschedule(Audition *audition, int trials, bool gained, bool news)
{
    if (!gained && trials >= audition->batches * BATCH_SIZE)
        audition->batches = min_int(2 * audition->batches, EXAMPLE_BATCHES);
    audition->gap = gained || news ? max_int(USUAL_GAP, audition->batches * BATCH_SIZE / 8)
                                   : min_int(2 * audition->gap, LONGEST_GAP);
    audition->last_at = trials;
}

bool audition_keep(Audition *audition, const FragmentStore *from, Literal draft)
{
    FragmentStore *store = &audition->store;
    const bool constant = literal_is_constant(draft);
    draft = constant ? draft : store_import_literal(store, from, draft);
    int *ids = store->failed ? NULL : calloc((size_t)store->count, sizeof *ids);
    if (!ids)
        return false;
    ids[constant ? 0 : literal_fragment(draft)] = 1;
    for (int i = 0; i < audition->winner_count; i++)
        ids[audition->winners[i].fragment] = 1;
    store_compact(store, ids);
    audition->draft =
        constant ? draft : literal_of(ids[literal_fragment(draft)], literal_negated(draft));
    for (int i = 0; i < audition->winner_count; i++)
        audition->winners[i].fragment = ids[audition->winners[i].fragment];
    if (audition->winner_count == 0)
        store_clear(&audition->originals);
    free(ids);
    return !audition->originals.failed;
}

static void archive_winner(Winner *winner, const Audition *audition, Archive *archive)
{
    int kind = (int)winner->reason.kind;
    archive_int(archive, &winner->fragment, 0, audition->store.count - 1);
    archive_int(archive, &winner->original, NO_FRAGMENT, audition->originals.count - 1);
    source_archive(&winner->source, archive);
    archive_int(archive, &winner->until, 0, 2 * MAX_TRIALS);
    archive_int(archive, &kind, 0, CANDIDATE_KINDS - 1);
    archive_bool(archive, &winner->reason.paired);
    archive_float(archive, &winner->reason.share, 0, 1);
    archive_float(archive, &winner->reason.plain_share, 0, 1);
    if (archive_reading(archive))
        winner->reason.kind = (CandidateKind)kind;
}

static void archive_winners(Audition *audition, Archive *archive)
{
    store_archive(&audition->store, archive);
    store_archive(&audition->originals, archive);
    archive_int(archive, &audition->winner_count, 0, MAX_WINNERS);
    for (int i = 0; i < audition->winner_count; i++)
        archive_winner(&audition->winners[i], audition, archive);
}

/* Format 3 also had a byte for each of the latest trials, which is now worked out afresh. */
static void read_format_3(Audition *audition, Archive *archive)
{
    enum { MOST_MARKS = 32768 };
    bool used = false;
    int marks = 0;
    archive_bool(archive, &(bool){false});
    archive_bool(archive, &audition->proven);
    archive_bool(archive, &used);
    if (!used)
        return;
    archive_int(archive, &(int){0}, 0, MAX_TRIALS);
    archive_int(archive, &marks, 0, MOST_MARKS);
    archive_bytes(archive, (char[MOST_MARKS]){0}, (size_t)marks);
    archive_int(archive, &audition->last_at, 0, MAX_TRIALS);
    archive_int(archive, &audition->gap, LEAST_GAP, LONGEST_GAP);
    archive_int(archive, &(int){0}, 0, MOST_MARKS);
    archive_u64(archive, &audition->heard);
    archive_winners(audition, archive);
    for (int old = 0; old < OLD_SOURCES; old++) {
        archive_float(archive, &audition->evidence[source_from_old(old)], 0, 1);
        if (audition->evidence[source_from_old(old)] > 0)
            bits_set(audition->tested, source_from_old(old));
    }
}

void audition_archive(Audition *audition, Archive *archive)
{
    if (archive->format < 4) {
        read_format_3(audition, archive);
        return;
    }
    archive_bool(archive, &audition->proven);
    archive_int(archive, &audition->last_at, 0, MAX_TRIALS);
    archive_int(archive, &audition->gap, LEAST_GAP, LONGEST_GAP);
    archive_int(archive, &audition->batches, FIRST_BATCHES, EXAMPLE_BATCHES);
    archive_u64(archive, &audition->heard);
    archive_bool(archive, &audition->built);
    archive_bool(archive, &audition->ripe);
    archive_winners(audition, archive);
    archive_u32(archive, &audition->draft);
    if (!archive_require(archive, literal_is_constant(audition->draft) ||
                                      literal_fragment(audition->draft) < audition->store.count))
        audition->draft = ALWAYS_0;
    for (int i = 0; i < COUNT_OF(audition->tested); i++)
        archive_u64(archive, &audition->tested[i]);
    for (int source = 0; source < SOURCES; source++)
        if (bits_get(audition->tested, source))
            archive_float(archive, &audition->evidence[source], 0, 1);
}
