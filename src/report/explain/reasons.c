#include "report/explain/reasons.h"

#include <stdlib.h>
#include <string.h>

#include "base/must.h"

static const char *text_of(Reasons *reasons, const Encoding *encoding, bool answer, int index)
{
    const char **kept = &reasons->texts[answer][index];
    if (!*kept) {
        const Grounds *grounds = &reasons->grounds[answer];
        Text text = {0};
        encoding_print_condition(&text, encoding, grounds->store, grounds->items[index].condition);
        *kept = arena_take(&reasons->arena, &text);
    }
    return *kept;
}

/* Two rules read alike if they differ in their action, or in tests that go without saying. */
static void add_distinct(const char *found[MOST_REASONS], const char *condition)
{
    int at = 0;
    while (found[at] && strcmp(found[at], condition) != 0)
        at++;
    found[at] = condition;
}

static void find_conditions(Reasons *reasons, const Encoding *encoding, bool answer,
                            const BatchBits *values, BatchBits wanting)
{
    const Grounds *grounds = &reasons->grounds[answer];
    for (int i = 0; i < grounds->count && batch_count(wanting) > 0; i++) {
        const BatchBits matched = conjunction_value(values, grounds->items[i].condition, wanting);
        for (int w = 0; w < BATCH_WORDS; w++) {
            for (uint64_t left = matched.words[w]; left; left &= left - 1) {
                const int row = w * WORD_BITS + word_lowest(left);
                add_distinct(reasons->conditions[row], text_of(reasons, encoding, answer, i));
                if (reasons->conditions[row][MOST_REASONS - 1])
                    bits_clear(wanting.words, row);
            }
        }
    }
}

const Neurons *reasons_neurons(const Predictor *predictor, int task)
{
    const NeuronLayer *layer =
        predictor->readout ? readout_layer(readout_of_task(predictor->readout, task), task) : NULL;
    return layer ? &layer->neurons : NULL;
}

static void find_like_rows(Reasons *reasons, const Neurons *neurons, const EncodedRows *train,
                           Instances instances)
{
    float *all = must_alloc((size_t)instances.count * (size_t)neurons->count, sizeof *all);
    must(neurons_fire(neurons, neurons->count, instances.encoded, instances.rows, instances.count,
                      all));
    for (int i = 0; i < instances.count * MOST_REASONS; i++) {
        float *fired = all + (size_t)(i / MOST_REASONS) * (size_t)neurons->count;
        int nearest = 0;
        for (int n = 0; n < neurons->count; n++)
            nearest = fired[n] > fired[nearest] ? n : nearest;
        reasons->like_rows[i / MOST_REASONS][i % MOST_REASONS] =
            fired[nearest] > 0 ? 1 + train->origins[neurons->rows[nearest]] : 0;
        fired[nearest] = 0;
    }
    free(all);
}

void reasons_find(Reasons *reasons, const Predictor *predictor, int task, const Encoding *encoding,
                  Instances instances, const Prediction *prediction)
{
    const Setup *setup = predictor->setup;
    BatchBits answered[2] = {{{0}}, {{0}}};
    for (int i = 0; i < instances.count; i++)
        if (prediction->classes[i] == NO_TASK || prediction->classes[i] == task)
            bits_set(answered[prediction_says_yes(prediction, task, i)].words, i);
    for (int answer = 0; answer < 2 && !reasons->texts[1]; answer++) {
        must(predictor_explain(predictor, task, answer, &reasons->grounds[answer]));
        reasons->texts[answer] = must_alloc((size_t)reasons->grounds[answer].count, sizeof(char *));
    }
    EncodedRows own;
    must(instances_for_task(&instances, setup, task, &own));
    BatchBits *values = instances_evaluate(instances, reasons->grounds[0].store);
    must(values != NULL);
    memset(reasons->conditions, 0, sizeof reasons->conditions);
    for (int answer = 0; answer < 2; answer++)
        find_conditions(reasons, setup->apart ? &setup_task_split(setup, task)->encoding : encoding,
                        answer, values, answered[answer]);
    /* A row is given with those of its first task. */
    const Neurons *neurons = task == 0 ? reasons_neurons(predictor, task) : NULL;
    if (neurons)
        find_like_rows(reasons, neurons, &setup_task_split(setup, task)->train, instances);
    free(values);
    encoded_rows_free(&own);
}

void reasons_free(Reasons *reasons)
{
    for (int answer = 0; answer < 2; answer++) {
        grounds_free(&reasons->grounds[answer]);
        free(reasons->texts[answer]);
    }
    arena_free(&reasons->arena);
}
