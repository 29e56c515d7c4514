#include "learner/multitask/extensions/nominees.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "learner/fragment/print.h"

/* CFs are taken to be equal if they agree on 1,024 fixed inputs, and are not too rare to tell. */
enum { SAMPLED_BATCHES = 4, LEAST_SEEN = 4 };

typedef struct {
    uint64_t signature; /* of its values, whatever its sign */
    uint64_t inputs;    /* a bit for each that it reads, modulo 64 */
    int ones;
    int link;    /* the answer or part that it equals, or itself */
    bool shared; /* it is an answer or a part */
    int visitor; /* 1 + the task that has last nominated it */
} Likeness;

static void sign_all(const FragmentStore *store, Likeness *likenesses, BatchBits *values)
{
    for (int batch = 0; batch < SAMPLED_BATCHES; batch++) {
        for (int i = 0; i < store->attributes * BATCH_WORDS; i++)
            values[i / BATCH_WORDS].words[i % BATCH_WORDS] = hash_add((uint64_t)batch, (uint64_t)i);
        store_evaluate(store, values, 0);
        for (int id = store->attributes; id < store->count; id++) {
            const BatchBits upright = batch_flip_if(values[id], values[id].words[0] & 1);
            for (int w = 0; w < BATCH_WORDS; w++)
                likenesses[id].signature =
                    (likenesses[id].signature + upright.words[w]) * RANDOM_STEP;
            likenesses[id].ones += batches_in_both(&values[id], &values[id], 1);
        }
    }
}

static void mark_shared(const FragmentStore *store, Likeness *likenesses, int id, int *shared,
                        int *count)
{
    if (likenesses[id].shared || leaf_is_test(store, id))
        return;
    if (store->fragments[id].op == OP_CONCEPT)
        likenesses[shared[(*count)++] = id].shared = true;
    for (int i = 0; i < store->fragments[id].arity; i++)
        mark_shared(store, likenesses, literal_fragment(store_operands(store, id)[i]), shared,
                    count);
}

static int link_of(const FragmentStore *store, const Likeness *likenesses, int id,
                   const int *shared, int count)
{
    const int ones = likenesses[id].ones;
    const bool telling = min_int(ones, SAMPLED_BATCHES * BATCH_SIZE - ones) >= LEAST_SEEN;
    for (int i = 0; i < count; i++)
        if (telling ? likenesses[shared[i]].signature == likenesses[id].signature
                    : literal_fragment(*store_operands(store, shared[i])) == id)
            return shared[i];
    return id;
}

/* The fittest come first, so the first nomination of a CF is its best. */
static void nominate(Pool *pool, Likeness *likenesses, int task, SharedCf cf, bool listed)
{
    SharedList *list = &pool->lists[task];
    const int id = likenesses[cf.fragment].link;
    if (likenesses[id].visitor == task + 1 && (!listed || likenesses[id].shared))
        return;
    likenesses[id].visitor = task + 1;
    if (listed || likenesses[id].shared) {
        pool->failed |= !RESERVE(list->nominees, list->nominee_capacity, list->nominee_count + 1);
        if (!pool->failed)
            list->nominees[list->nominee_count++] = (SharedCf){id, cf.fitness};
    }
    /* A name's definition is linked with that name, so it is passed over. */
    const FragmentStore *store = &pool->store;
    const int inner = fragment_behind_names(store, id);
    for (int i = 0; !store_is_leaf(store, inner) && i < store->fragments[inner].arity; i++)
        nominate(pool, likenesses, task,
                 (SharedCf){literal_fragment(store_operands(store, inner)[i]), cf.fitness}, false);
}

static void nominate_list(Pool *pool, Likeness *likenesses, int task)
{
    const SharedList *list = &pool->lists[task];
    const bool answered = list->count > 0 && list->concept != NO_FRAGMENT;
    const uint64_t needless = answered ? ~likenesses[list->concept].inputs : 0;
    if (answered)
        nominate(pool, likenesses, task, (SharedCf){list->concept, list->entries[0].fitness}, true);
    for (int i = 0; i < list->count; i++)
        if (!(likenesses[list->entries[i].fragment].inputs & needless))
            nominate(pool, likenesses, task, list->entries[i], true);
}

bool pool_nominate_parts(Pool *pool)
{
    const FragmentStore *store = &pool->store;
    if (!store->has_concepts || store->failed || pool->failed)
        return true;
    Likeness *likenesses = calloc((size_t)store->count, sizeof *likenesses);
    BatchBits *values = malloc((size_t)store->count * sizeof *values);
    int *shared = malloc((size_t)store->count * sizeof *shared);
    const bool ok = likenesses && values && shared;
    int count = 0;
    for (int task = 0; ok && task < pool->tasks; task++)
        if (pool->lists[task].concept != NO_FRAGMENT)
            mark_shared(store, likenesses, pool->lists[task].concept, shared, &count);
    if (ok)
        sign_all(store, likenesses, values);
    for (int id = 0; ok && id < store->count; id++) {
        const bool input = id < store->attributes;
        likenesses[id].link = link_of(store, likenesses, id, shared, input ? 0 : count);
        likenesses[id].inputs = input ? store->fragments[id].summary : 0;
        for (int i = 0; i < store->fragments[id].arity; i++)
            likenesses[id].inputs |=
                likenesses[literal_fragment(store_operands(store, id)[i])].inputs;
    }
    for (int task = 0; ok && task < pool->tasks; task++)
        nominate_list(pool, likenesses, task);
    free(likenesses);
    free(values);
    free(shared);
    return ok;
}
