/* Answering with a read-out, and saving one. fit.c makes it. */
#include "readout/readout.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

Readout *readout_new(const Split *split)
{
    Readout *readout = calloc(1, sizeof *readout);
    if (!readout)
        return NULL;
    readout->split = split;
    readout->tasks = split->train.tasks;
    if (store_init(&readout->hidden.store, split->encoding.count))
        return readout;
    readout_free(readout);
    return NULL;
}

void readout_free(Readout *readout)
{
    if (!readout)
        return;
    rulebook_free(&readout->hidden);
    neurons_free(&readout->neurons);
    free(readout->rule_weights);
    free(readout->neuron_weights);
    free(readout);
}

BatchBits *readout_evaluate(const Readout *readout, const EncodedRows *encoded, const int *rows,
                            int count)
{
    BatchBits *values = malloc(((size_t)readout->hidden.store.count + WORD_BITS) * sizeof *values);
    if (values) {
        encoded_gather(encoded, rows, count, values);
        store_evaluate(&readout->hidden.store, values, 0);
    }
    return values;
}

static void add_rules(const Readout *readout, const BatchBits *values, int count, float *scores)
{
    const RuleBook *hidden = &readout->hidden;
    const int tasks = readout->tasks;
    for (int r = 0; r < hidden->count; r++) {
        const BatchBits matched =
            conjunction_value(values, rulebook_literals(hidden, &hidden->rules[r]),
                              hidden->rules[r].length, batch_first(count));
        const float *weights = readout->rule_weights + (size_t)r * (size_t)tasks;
        for (int w = 0; w < BATCH_WORDS; w++)
            for (uint64_t left = matched.words[w]; left; left &= left - 1)
                for (int task = 0, at = (w * WORD_BITS + word_lowest(left)) * tasks; task < tasks;
                     task++)
                    scores[at + task] += weights[task];
    }
}

static bool add_neurons(const Readout *readout, const EncodedRows *encoded, const int *rows,
                        int count, float *scores)
{
    const int neurons = readout->neurons.count;
    float *fired = malloc((size_t)count * (size_t)neurons * sizeof *fired);
    const bool ok = fired && neurons_fire(&readout->neurons, neurons, encoded, rows, count, fired);
    if (ok)
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, count, readout->tasks, neurons, 1,
                    fired, neurons, readout->neuron_weights, readout->tasks, 1, scores,
                    readout->tasks);
    free(fired);
    return ok;
}

void readout_calibrate(const Readout *readout, float *scores)
{
    const bool multiclass = readout->split->multiclass;
    float top = -FLT_MAX;
    float total = 0;
    for (int task = 0; task < readout->tasks; task++) {
        scores[task] = readout->slopes[task] * scores[task] + readout->shifts[task];
        top = bits_get(&readout->answering, task) ? larger(top, scores[task]) : top;
    }
    for (int task = 0; task < readout->tasks; task++) {
        const float chance = multiclass ? expf(scores[task] - top) : 1 / (1 + expf(-scores[task]));
        total += scores[task] = bits_get(&readout->answering, task) && !isnan(chance) ? chance : 0;
    }
    for (int task = 0; multiclass && total > 0 && task < readout->tasks; task++)
        scores[task] /= total;
}

bool readout_answer(const Readout *readout, const EncodedRows *encoded, const int *rows, int count,
                    float *chances)
{
    const int tasks = readout->tasks;
    BatchBits *values = readout_evaluate(readout, encoded, rows, count);
    if (!values)
        return false;
    for (int task = 0; task < tasks; task++) {
        int firsts[BATCH_SIZE];
        terms_first_holding(readout->lists[task].terms, readout->lists[task].count, values, firsts);
        for (int i = 0; i < count; i++)
            chances[i * tasks + task] =
                readout->offsets[task] +
                readout->list_weights[task] * readout->lists[task].chances[firsts[i]];
    }
    add_rules(readout, values, count, chances);
    free(values);
    if (readout->neurons.count && !add_neurons(readout, encoded, rows, count, chances))
        return false;
    for (int i = 0; i < count; i++)
        readout_calibrate(readout, chances + i * tasks);
    return true;
}

static void archive_term(Term *term, const FragmentStore *store, Archive *archive)
{
    archive_int(archive, &term->length, 0, LONGEST_TERM);
    for (int i = 0; i < term->length; i++) {
        archive_u32(archive, &term->literals[i]);
        archive_require(archive, term->literals[i] < literal_of(store->count, false));
    }
}

static void archive_hidden(Readout *readout, Archive *archive)
{
    RuleBook *hidden = &readout->hidden;
    int count = hidden->count;
    store_archive(&hidden->store, archive);
    archive_count(archive, &count, MAX_POPULATION);
    for (int r = 0; r < count && !archive->failed; r++) {
        Term term = {.length = archive_reading(archive) ? 0 : hidden->rules[r].length};
        int task = archive_reading(archive) ? 0 : hidden->rules[r].action;
        for (int i = 0; i < term.length; i++)
            term.literals[i] = rulebook_literals(hidden, &hidden->rules[r])[i];
        archive_term(&term, &hidden->store, archive);
        archive_int(archive, &task, 0, readout->tasks - 1);
        if (archive_reading(archive))
            archive_allocated(
                archive, rulebook_add_condition(hidden, term.literals, term.length, task) >= 0);
    }
}

static void archive_weights(float **weights, int count, Archive *archive)
{
    if (!archive->failed &&
        (!archive_reading(archive) || archive_allocated(archive, RESIZE(*weights, 0, count + 1))))
        archive_floats(archive, *weights, (size_t)count);
}

void readout_archive(Readout *readout, Archive *archive)
{
    const size_t tasks = (size_t)readout->tasks;
    archive_u64(archive, &readout->answering);
    archive_hidden(readout, archive);
    neurons_archive(&readout->neurons, readout->split, archive);
    archive_weights(&readout->rule_weights, readout->hidden.count * readout->tasks, archive);
    archive_weights(&readout->neuron_weights, readout->neurons.count * readout->tasks, archive);
    float *const by_task[] = {readout->list_weights, readout->offsets, readout->slopes,
                              readout->shifts};
    for (int i = 0; i < COUNT_OF(by_task); i++)
        archive_floats(archive, by_task[i], tasks);
    for (size_t task = 0; task < tasks; task++) {
        ShortList *list = &readout->lists[task];
        archive_floats(archive, readout->draws[task], tasks);
        archive_int(archive, &list->count, 0, LONGEST_SHORT_LIST);
        archive_floats(archive, list->chances, (size_t)list->count + 1);
        for (int t = 0; t < list->count; t++)
            archive_term(&list->terms[t], &readout->hidden.store, archive);
    }
}
