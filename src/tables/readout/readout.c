/* Answering with a read-out, and saving one. fit.c makes it. */
#include "tables/readout/readout.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

#include "base/blas.h"

Readout *readout_new(const Split *split)
{
    Readout *readout = calloc(1, sizeof *readout);
    if (!readout)
        return NULL;
    readout->split = split;
    readout->tasks = split->train.tasks;
    if (RESIZE(readout->layers, 0, readout->tasks) && RESIZE(readout->lists, 0, readout->tasks) &&
        RESIZE(readout->draws, 0, readout->tasks * readout->tasks) &&
        store_init(&readout->hidden.store, split->encoding.count))
        return readout;
    readout_free(readout);
    return NULL;
}

void layer_free(NeuronLayer *layer)
{
    if (!layer->borrowed) {
        neurons_free(&layer->neurons);
        fit_free(&layer->fit);
    }
    free(layer->weights);
    *layer = (NeuronLayer){0};
}

void readout_free(Readout *readout)
{
    if (!readout)
        return;
    rulebook_free(&readout->hidden);
    for (int i = 0; readout->lists && i < readout->tasks; i++) {
        readout_free(readout->lone[i]);
        layer_free(&readout->layers[i]);
        arena_free(&readout->lists[i].arena);
    }
    free(readout->layers);
    free(readout->lists);
    free(readout->rule_weights);
    free(readout->draws);
    free(readout->agreement);
    free(readout->pulls);
    free(readout);
}

static void add_rules(const Readout *readout, const BatchBits *values, int count, float *scores)
{
    const RuleBook *hidden = &readout->hidden;
    const int tasks = readout->tasks;
    for (int r = 0; r < hidden->count; r++) {
        const BatchBits matched =
            conjunction_value(values, hidden->rules[r].condition, batch_first(count));
        const float *weights = readout->rule_weights + (size_t)r * (size_t)tasks;
        for (int w = 0; w < BATCH_WORDS; w++)
            for (uint64_t left = matched.words[w]; left; left &= left - 1)
                for (int task = 0, at = (w * WORD_BITS + word_lowest(left)) * tasks; task < tasks;
                     task++)
                    scores[at + task] += weights[task];
    }
}

bool readout_ignores_rules(const Readout *readout)
{
    for (int task = 0; task < readout->tasks; task++)
        if (readout->list_weights[task] > 0)
            return false;
    return readout->agreement != NULL;
}

const NeuronLayer *readout_layer(const Readout *readout, int task)
{
    for (int i = 0; i < readout->layer_count; i++)
        if (task_set_has(readout->layers[i].tasks, task))
            return &readout->layers[i];
    return NULL;
}

static bool add_neurons(const NeuronLayer *layer, int tasks, const EncodedRows *encoded,
                        const int *rows, int count, float *scores)
{
    const int neurons = layer->neurons.count;
    float *fired = malloc((size_t)count * (size_t)neurons * sizeof *fired);
    const bool ok = fired && neurons_fire(&layer->neurons, neurons, encoded, rows, count, fired) &&
                    blas_enter();
    if (ok) {
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, count, tasks, neurons, 1, fired,
                    neurons, layer->weights, tasks, 1, scores, tasks);
        blas_leave();
    }
    free(fired);
    return ok;
}

static void calibrate(const Readout *readout, float *scores)
{
    const bool multiclass = readout->split->multiclass;
    float top = -FLT_MAX;
    float total = 0;
    for (int task = 0; task < readout->tasks; task++) {
        scores[task] = readout->slopes[task] * scores[task] + readout->shifts[task];
        top = task_set_has(readout->answering, task) ? larger(top, scores[task]) : top;
    }
    for (int task = 0; task < readout->tasks; task++) {
        const float chance = multiclass ? expf(scores[task] - top) : 1 / (1 + expf(-scores[task]));
        total += scores[task] =
            task_set_has(readout->answering, task) && !isnan(chance) ? chance : 0;
    }
    for (int task = 0; multiclass && total > 0 && task < readout->tasks; task++)
        scores[task] /= total;
}

/* With a layer for each site, trying them all on every row would take the square of the time. */
static bool add_neurons_where_labelled(const NeuronLayer *layer, int tasks,
                                       const EncodedRows *encoded, const int *rows, int count,
                                       float *scores)
{
    int own[BATCH_SIZE];
    int places[BATCH_SIZE];
    int found = 0;
    for (int i = 0; i < count; i++) {
        own[found] = rows[i];
        places[found] = i;
        found += encoded_labels(encoded, rows[i])[task_set_first(layer->tasks)] != NO_LABEL;
    }
    float *added = calloc((size_t)(found * tasks) + 1, sizeof *added);
    const bool ok = added && (!found || add_neurons(layer, tasks, encoded, own, found, added));
    for (int i = 0; ok && i < found * tasks; i++)
        scores[places[i / tasks] * tasks + i % tasks] += added[i];
    free(added);
    return ok;
}

bool readout_answer(const Readout *readout, const EncodedRows *encoded, const int *rows, int count,
                    bool labelled_only, float *chances)
{
    const int tasks = readout->tasks;
    BatchBits *values = encoded_evaluate(encoded, rows, count, &readout->hidden.store);
    if (!values)
        return false;
    for (int task = 0; task < tasks; task++) {
        int firsts[BATCH_SIZE];
        list_decide(&readout->lists[task], values, firsts);
        for (int i = 0; i < count; i++)
            chances[i * tasks + task] =
                readout->offsets[task] +
                readout->list_weights[task] * list_chance_of_yes(&readout->lists[task], firsts[i]);
    }
    add_rules(readout, values, count, chances);
    free(values);
    for (int i = 0; i < readout->layer_count; i++)
        if (!(labelled_only && readout->agreement && task_set_count(readout->layers[i].tasks) == 1
                  ? add_neurons_where_labelled
                  : add_neurons)(&readout->layers[i], tasks, encoded, rows, count, chances))
            return false;
    for (int i = 0; i < count; i++)
        calibrate(readout, chances + i * tasks);
    return true;
}

static void archive_hidden(Readout *readout, Archive *archive)
{
    RuleBook *hidden = &readout->hidden;
    int count = hidden->count;
    store_archive(&hidden->store, archive);
    archive_count(archive, &count, MAX_POPULATION);
    for (int r = 0; r < count && !archive->failed; r++) {
        Rule rule = archive_reading(archive) ? (Rule){0} : hidden->rules[r];
        conjunction_archive(&rule.condition, &hidden->store, &hidden->arena, archive);
        archive_int(archive, &rule.action, 0, readout->tasks - 1);
        if (archive_reading(archive))
            archive_allocated(archive,
                              rulebook_add_condition(hidden, rule.condition, rule.action) >= 0);
    }
}

static void archive_weights(float **weights, int count, Archive *archive)
{
    if (!archive->failed &&
        (!archive_reading(archive) || archive_allocated(archive, RESIZE(*weights, 0, count + 1))))
        archive_floats(archive, *weights, (size_t)count);
}

/* Format 2 has one layer for all tasks, which may be empty, and the rules' weights before its own.
 */
static void archive_layers(Readout *readout, Archive *archive)
{
    const bool one = archive->format < 3;
    if (one)
        readout->layer_count = 1;
    else
        archive_int(archive, &readout->layer_count, 0, readout->tasks);
    for (int i = 0; i < readout->layer_count; i++)
        neurons_archive(&readout->layers[i].neurons, readout->split, archive);
    archive_weights(&readout->rule_weights, readout->hidden.count * readout->tasks, archive);
    for (NeuronLayer *layer = readout->layers; layer < readout->layers + readout->layer_count;
         layer++) {
        archive_weights(&layer->weights, layer->neurons.count * readout->tasks, archive);
        if (one)
            layer->tasks = task_set_below(readout->tasks);
        else if (archive_require(archive, layer->neurons.count > 0))
            task_set_archive(&layer->tasks, archive);
    }
    if (one)
        readout->layer_count = readout->layers[0].neurons.count > 0;
}

static void archive_list(DecisionList *list, const FragmentStore *store, Archive *archive)
{
    archive_int(archive, &list->count, 0, LONGEST_SHORT_LIST);
    for (int place = 0; place <= list->count; place++) {
        float chance = list_chance_of_yes(list, place);
        archive_float(archive, &chance, 0, 1);
        if (archive_reading(archive))
            list->rules[place] = (ListRule){.class = 1, .chance = chance};
    }
    for (int place = 0; place < list->count; place++)
        conjunction_archive(&list->rules[place].condition, store, &list->arena, archive);
}

static void archive_own(Readout *readout, Archive *archive)
{
    const size_t tasks = (size_t)readout->tasks;
    task_set_archive(&readout->answering, archive);
    archive_hidden(readout, archive);
    archive_layers(readout, archive);
    float *const by_task[] = {readout->list_weights, readout->offsets, readout->slopes,
                              readout->shifts};
    for (int i = 0; i < COUNT_OF(by_task); i++)
        archive_floats(archive, by_task[i], tasks);
    for (size_t task = 0; task < tasks; task++) {
        archive_floats(archive, readout->draws + task * tasks, tasks);
        archive_list(&readout->lists[task], &readout->hidden.store, archive);
    }
    bool has_agreement = readout->agreement != NULL;
    if (archive->format >= 3)
        archive_bool(archive, &has_agreement);
    if (has_agreement)
        archive_weights(&readout->agreement, readout->tasks * readout->tasks, archive);
}

void readout_archive(Readout *readout, bool apart, Archive *archive)
{
    if (!apart)
        archive_own(readout, archive);
    for (int task = 0; apart && task < readout->tasks && !archive->failed; task++) {
        if (archive_reading(archive))
            readout->lone[task] = readout_new(readout->split->lone[task]);
        if (readout->lone[task])
            archive_own(readout->lone[task], archive);
        else
            archive_allocated(archive, false);
    }
}
