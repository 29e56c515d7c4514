#include "explain/readout_reasons.h"

#include <string.h>

#include "base/must.h"

void reasons_take_batch(Reasons *reasons, const EncodedRows *encoded, const int *rows, int count)
{
    const Readout *readout = reasons->readout;
    if (!reasons->conditions) {
        reasons->conditions = must_alloc((size_t)readout->hidden.count + 1, sizeof(char *));
        reasons->fired = must_alloc((size_t)readout->neurons.count * BATCH_SIZE + 1, sizeof(float));
    }
    free(reasons->values);
    reasons->values = readout_evaluate(readout, encoded, rows, count);
    must(reasons->values &&
         (!readout->neurons.count || neurons_fire(&readout->neurons, readout->neurons.count,
                                                  encoded, rows, count, reasons->fired)));
}

void reasons_free(Reasons *reasons)
{
    free(reasons->conditions);
    free(reasons->values);
    free(reasons->fired);
    arena_free(&reasons->arena);
}

static const char *print(Reasons *reasons, const Literal *literals, int length)
{
    Text text = {0};
    encoding_print_condition(&text, &reasons->readout->split->encoding,
                             &reasons->readout->hidden.store, literals, length);
    const char *kept = arena_text(&reasons->arena, text_string(&text));
    must(!reasons->arena.failed);
    text_free(&text);
    return kept;
}

static bool holds(const Reasons *reasons, const Literal *literals, int length, int index)
{
    for (int i = 0; i < length; i++)
        if (bits_get(reasons->values[literal_fragment(literals[i])].words, index) ==
            literal_negated(literals[i]))
            return false;
    return true;
}

static void admit(const char *found[DECIDING_RULES], float weights[DECIDING_RULES],
                  const char *condition, float weight)
{
    for (int i = 0; i < DECIDING_RULES && found[i]; i++)
        if (strcmp(found[i], condition) == 0)
            return;
    int at = DECIDING_RULES - 1;
    for (; at > 0 && weights[at - 1] < weight; at--) {
        found[at] = found[at - 1];
        weights[at] = weights[at - 1];
    }
    found[at] = condition;
    weights[at] = weight;
}

void reasons_find_rules(Reasons *reasons, int index, int task, bool answer,
                        const char *found[DECIDING_RULES])
{
    const Readout *readout = reasons->readout;
    const RuleBook *hidden = &readout->hidden;
    const ShortList *list = &readout->lists[task];
    float weights[DECIDING_RULES] = {0};
    memset(found, 0, DECIDING_RULES * sizeof *found);
    int first = 0;
    while (first < list->count &&
           !holds(reasons, list->terms[first].literals, list->terms[first].length, index))
        first++;
    if (answer && first < list->count) {
        const char **text = &reasons->terms[task][first];
        *text =
            *text ? *text : print(reasons, list->terms[first].literals, list->terms[first].length);
        admit(found, weights, *text,
              readout->list_weights[task] * (list->chances[first] - list->chances[list->count]));
    }
    for (int r = 0; r < hidden->count; r++) {
        const Rule *rule = &hidden->rules[r];
        const float weight =
            readout->rule_weights[r * readout->tasks + task] * (answer ? 1.0F : -1.0F);
        if (weight <= weights[DECIDING_RULES - 1] ||
            !holds(reasons, rulebook_literals(hidden, rule), rule->length, index))
            continue;
        if (!reasons->conditions[r])
            reasons->conditions[r] = print(reasons, rulebook_literals(hidden, rule), rule->length);
        admit(found, weights, reasons->conditions[r], weight);
    }
}

int reasons_find_rows(const Reasons *reasons, int index, int rows[LIKE_ROWS])
{
    const Neurons *neurons = &reasons->readout->neurons;
    float *fired = reasons->fired + (size_t)index * (size_t)neurons->count;
    int count = 0;
    for (; count < min_int(LIKE_ROWS, neurons->count); count++) {
        int nearest = 0;
        for (int n = 0; n < neurons->count; n++)
            nearest = fired[n] > fired[nearest] ? n : nearest;
        if (fired[nearest] <= 0)
            break;
        fired[nearest] = 0;
        rows[count] = 1 + reasons->readout->split->train.origins[neurons->rows[nearest]];
    }
    return count;
}
