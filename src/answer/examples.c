#include "answer/examples.h"

#include <string.h>

int examples_in_both(const Examples *examples, const ExampleSet *a, const ExampleSet *b)
{
    return batches_in_both(a->batches, b->batches, examples->batches);
}

int examples_wrong(const Examples *examples, const ExampleSet *ones)
{
    int count = 0;
    for (int i = 0; i < examples->batches; i++)
        count += batch_count(batch_choose(ones->batches[i], examples->classes[1].batches[i],
                                          examples->classes[0].batches[i]));
    return count;
}

bool examples_evaluate(const Examples *examples, const FragmentStore *store, Literal formula,
                       ExampleSet *ones)
{
    BatchBits *values = malloc((size_t)store->count * sizeof *values);
    for (int i = 0; values && i < examples->batches; i++) {
        memcpy(values, examples_inputs(examples, i), (size_t)examples->attributes * sizeof *values);
        store_evaluate(store, values, 0);
        ones->batches[i] = literal_value(values, formula);
    }
    const bool ok = values != NULL;
    free(values);
    return ok;
}
