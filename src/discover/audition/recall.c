#include "discover/audition/recall.h"

void recall_note(Recall *recall, const Learner *learner)
{
    const int instance = learner->position - 1;
    Mark mark = 0;
    if (bits_get(learner->batch.labelled.words, instance)) {
        const float *predictions = learner->last.predictions;
        const float sureness = (REWARD + predictions[1] - predictions[0]) / (2 * REWARD);
        mark = (Mark)(2 + 2 * clamp_int((int)(sureness * SURENESS_STEPS), 0, SURENESS_STEPS) +
                      bits_get(learner->batch.taught.words, instance));
    }
    recall->count =
        recall->end == learner->trials - 1 ? min_int(recall->count + 1, RECALL_TRIALS) : 1;
    recall->marks[(learner->trials - 1) % RECALL_TRIALS] = mark;
    recall->end = learner->trials;
}

static uint64_t *word_at(BatchBits *column, int word)
{
    return &column[word / BATCH_WORDS].words[word % BATCH_WORDS];
}

/* Adds the set bits of a batch to a column, moved by `shift`. They must all land within it. */
static void splice(BatchBits *column, BatchBits bits, int shift)
{
    const int offset = (shift + BATCH_SIZE) % WORD_BITS;
    const int first = (shift - offset) / WORD_BITS;
    for (int w = 0; w < BATCH_WORDS; w++) {
        const uint64_t low = bits.words[w] << offset;
        const uint64_t high = offset ? bits.words[w] >> (WORD_BITS - offset) : 0;
        if (low)
            *word_at(column, first + w) |= low;
        if (high)
            *word_at(column, first + w + 1) |= high;
    }
}

/* The task soon knows these by heart, so how sure it is says nothing. */
static void fetch_few(const FewExamples *few, BatchBits *inputs, Mark *marks)
{
    const int batches = few_batches(few);
    for (int i = 0; i < batches * few->attributes; i++)
        inputs[i % few->attributes * batches + i / few->attributes] = few->inputs[i];
    for (int i = 0; i < few->count; i++)
        marks[i] = (Mark)(2 + SURENESS_STEPS +
                          bits_get(few->labels[i / BATCH_SIZE].words, i % BATCH_SIZE));
}

void recall_fetch(const Recall *recall, Feed feed, int count, BatchBits *inputs, int batches,
                  Mark *marks)
{
    if (feed.problem->few.count) {
        fetch_few(&feed.problem->few, inputs, marks);
        return;
    }
    int end = feed.starts_at + recall->end;
    for (int fetched = 0; fetched < count;) {
        const int start = batch_start(end - 1, feed.starts_at, feed.epoch);
        const int length = min_int(end - start, count - fetched);
        const int skipped = end - start - length;
        const BatchBits wanted = batch_xor(batch_first(end - start), batch_first(skipped));
        const Batch batch = problem_draw(feed.problem, start, 0);
        for (int a = 0; a < feed.problem->attributes; a++)
            splice(&inputs[a * batches], batch_and(batch.inputs[a], wanted), fetched - skipped);
        for (int trial = end - length; trial < end; trial++)
            marks[fetched++] = recall->marks[(trial - feed.starts_at) % RECALL_TRIALS];
        end = start;
    }
}

void recall_archive(Recall *recall, Archive *archive)
{
    archive_int(archive, &recall->end, 0, MAX_TRIALS);
    archive_int(archive, &recall->count, 0, min_int(recall->end, RECALL_TRIALS));
    const int first = (recall->end - recall->count) % RECALL_TRIALS;
    const int before_wrap = min_int(recall->count, RECALL_TRIALS - first);
    archive_bytes(archive, recall->marks + first, (size_t)before_wrap);
    archive_bytes(archive, recall->marks, (size_t)(recall->count - before_wrap));
}
