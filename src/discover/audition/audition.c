#include "discover/audition/audition.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "discover/audition/search.h"
#include "learner/problem/kind.h"

/* In trials. Both grow while nothing passes, so strangers cost little and faint signs add up. */
enum { LEAST_GAP = 250, USUAL_GAP = 500, LONGEST_GAP = 8000, LEAST_WINDOW = 2048 };

/* Winners become partners, so one round may open the way for the next. */
enum { ROUNDS = 3 };

/* Passes over a batch that a trial of 2,000 rules earns, which is about a tenth of its own time. */
#define BUDGET_PER_TRIAL 200.0
#define STRONG_Z 16

bool audition_init(Audition *audition, int attributes)
{
    *audition = (Audition){.gap = LEAST_GAP, .window = LEAST_WINDOW};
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
    if (kept == 0 && audition->winner_count > 0) {
        store_clear(&audition->store);
        store_clear(&audition->originals);
    }
    audition->winner_count = kept;
}

bool audition_due(const Audition *audition, int trials, uint64_t news)
{
    return audition->recall.end == trials && audition->recall.count >= LEAST_GAP &&
           trials - audition->last_at >= (news == audition->heard ? audition->gap : LEAST_GAP);
}

/* Reclaims what building the winners left behind, and the winners that have gone. */
static bool tidy(Audition *audition)
{
    int *ids = calloc((size_t)audition->store.count, sizeof *ids);
    if (!ids)
        return false;
    for (int i = 0; i < audition->winner_count; i++)
        ids[audition->winners[i].fragment] = 1;
    store_compact(&audition->store, ids);
    for (int i = 0; i < audition->winner_count; i++)
        audition->winners[i].fragment = ids[audition->winners[i].fragment];
    free(ids);
    return true;
}

static void reschedule(Audition *audition, const Search *search, uint64_t news)
{
    const bool full = audition->recall.count >= audition->window;
    if (!search->passed && full)
        audition->window = min_int(2 * audition->window, RECALL_TRIALS);
    else if (search->strongest > STRONG_Z)
        audition->window = max_int(audition->window / 2, LEAST_WINDOW);
    audition->gap = search->passed || news != audition->heard
                        ? max_int(USUAL_GAP, audition->window / 8)
                        : min_int(2 * audition->gap, LONGEST_GAP);
    audition->last_at = search->hearing->learner->trials;
    audition->heard = news;
}

bool audition_hold(Audition *audition, const Hearing *hearing, uint64_t news)
{
    const Learner *learner = hearing->learner;
    const FewExamples *few = &hearing->feed.problem->few;
    Search *search =

        search_new(audition, hearing,
                   few->count ? few->count : min_int(audition->window, audition->recall.count));
    if (!search)
        return false;
    /* The same few examples must not count again at each audition. */
    if (few->count)
        memset(audition->evidence, 0, sizeof audition->evidence);
    const int waited = clamp_int(learner->trials - audition->last_at, USUAL_GAP, LONGEST_GAP);
    const double budget = BUDGET_PER_TRIAL * waited * learner->parameters.population / 2000;
    const bool explained = few->count && search_explain_all(search, few);
    for (int round = 0, before = -1; !explained && round < ROUNDS && search->passed > before;
         round++) {
        before = search->passed;
        search_screen(search, budget);
        search_judge(search);
    }
    reschedule(audition, search, news);
    const bool ok = !audition->store.failed && !audition->originals.failed &&
                    (!search->passed || tidy(audition));
    search_free(search);
    return ok;
}

static void archive_winner(Winner *winner, const Audition *audition, Archive *archive)
{
    int kind = (int)winner->reason.kind;
    archive_int(archive, &winner->fragment, 0, audition->store.count - 1);
    archive_int(archive, &winner->original, NO_FRAGMENT, audition->originals.count - 1);
    source_archive(&winner->source, archive);
    archive_int(archive, &winner->until, 0, MAX_TRIALS + RECALL_TRIALS);
    archive_int(archive, &kind, 0, CANDIDATE_KINDS - 1);
    archive_bool(archive, &winner->reason.paired);
    archive_float(archive, &winner->reason.share, 0, 1);
    archive_float(archive, &winner->reason.plain_share, 0, 1);
    if (archive_reading(archive))
        winner->reason.kind = (CandidateKind)kind;
}

/* Few sources have any, so since format 4 only those are listed. */
static void archive_evidence(float *evidence, Archive *archive)
{
    int count = 0;
    for (int source = 0; source < SOURCES; source++)
        count += evidence[source] > 0;
    if (archive->format >= 4)
        archive_int(archive, &count, 0, SOURCES);
    for (int old = 0; archive->format < 4 && old < OLD_SOURCES; old++)
        archive_float(archive, &evidence[source_from_old(old)], 0, 1);
    for (int source = 0; archive->format >= 4 && count > 0; count--) {
        while (!archive_reading(archive) && !(evidence[source] > 0))
            source++;
        source_archive(&source, archive);
        archive_float(archive, &evidence[source++], 0, 1);
    }
}

void audition_archive(Audition *audition, Archive *archive)
{
    archive_bool(archive, &audition->asking);
    archive_bool(archive, &audition->proven);
    bool used = audition->recall.end > 0;
    archive_bool(archive, &used);
    if (!used)
        return;
    recall_archive(&audition->recall, archive);
    archive_int(archive, &audition->last_at, 0, MAX_TRIALS);
    archive_int(archive, &audition->gap, LEAST_GAP, LONGEST_GAP);
    archive_int(archive, &audition->window, LEAST_WINDOW, RECALL_TRIALS);
    archive_u64(archive, &audition->heard);
    store_archive(&audition->store, archive);
    store_archive(&audition->originals, archive);
    archive_int(archive, &audition->winner_count, 0, MAX_WINNERS);
    for (int i = 0; i < audition->winner_count; i++)
        archive_winner(&audition->winners[i], audition, archive);
    archive_evidence(audition->evidence, archive);
}
