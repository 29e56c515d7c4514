#include "tables/distil/examples.h"

#include <string.h>

bool examples_of_rows(Examples *examples, const EncodedRows *encoded, int attributes,
                      const int *rows, int count)
{
    *examples = (Examples){attributes, (count + BATCH_SIZE - 1) / BATCH_SIZE, .inputs = NULL};
    if (!RESIZE(examples->inputs, 0, examples->batches * attributes + WORD_BITS))
        return false;
    for (int b = 0; b < examples->batches; b++)
        encoded_gather(encoded, rows + b * BATCH_SIZE, min_int(BATCH_SIZE, count - b * BATCH_SIZE),
                       examples->inputs + b * attributes);
    return true;
}

void examples_label(Examples *examples, const EncodedRows *encoded, const int *rows, int count,
                    int task)
{
    memset(examples->classes, 0, sizeof examples->classes);
    for (int i = 0; i < count; i++) {
        const int8_t label = encoded_labels(encoded, rows[i])[task];
        if (label != NO_LABEL)
            bits_set(examples->classes[label].batches[i / BATCH_SIZE].words, i % BATCH_SIZE);
    }
}

int examples_in_both(const Examples *examples, const ExampleSet *a, const ExampleSet *b)
{
    return batches_in_both(a->batches, b->batches, examples->batches);
}
