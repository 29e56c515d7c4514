#include "discover/bdd.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/random.h"

enum { FIRST_NODES = 1024, MOST_NODES = 1 << 20 };

/* A remembered result. Those of cofactors have a negative `b`. */
typedef struct BddMemo {
    int a, b, c, result;
} BddMemo;

static size_t hash_of(int a, int b, int c, int size)
{
    return (size_t)(((uint64_t)a * 12582917 + (uint64_t)b * 4256249 + (uint64_t)c) * RANDOM_STEP >>
                    32) &
           ((size_t)size - 1);
}

static int *find_bucket(const Bdd *bdd, BddNode node)
{
    size_t at = hash_of(node.variable, node.low, node.high, 2 * bdd->capacity);
    while (bdd->buckets[at] && memcmp(&bdd->nodes[bdd->buckets[at]], &node, sizeof node) != 0)
        at = (at + 1) & (2 * (size_t)bdd->capacity - 1);
    return &bdd->buckets[at];
}

static bool grow(Bdd *bdd)
{
    const int capacity = max_int(FIRST_NODES, 2 * bdd->capacity);
    bdd->out_of_memory =
        capacity <= MOST_NODES &&
        !(RESIZE(bdd->nodes, bdd->count, capacity) && RESIZE(bdd->marks, bdd->count, capacity) &&
          RESIZE(bdd->buckets, 0, 2 * capacity) && RESIZE(bdd->memos, 0, capacity));
    bdd->failed = capacity > MOST_NODES || bdd->out_of_memory;
    if (bdd->failed)
        return false;
    bdd->capacity = capacity;
    for (int id = BDD_TRUE + 1; id < bdd->count; id++)
        *find_bucket(bdd, bdd->nodes[id]) = id;
    return true;
}

void bdd_init(Bdd *bdd, int64_t most_steps)
{
    *bdd = (Bdd){.steps_left = most_steps};
    for (const bool grown = grow(bdd); grown && bdd->count <= BDD_TRUE; bdd->count++)
        bdd->nodes[bdd->count] = (BddNode){INT_MAX, bdd->count, bdd->count};
}

void bdd_free(Bdd *bdd)
{
    free(bdd->nodes);
    free(bdd->buckets);
    free(bdd->memos);
    free(bdd->marks);
}

static int make(Bdd *bdd, BddNode node)
{
    bdd->failed |= --bdd->steps_left < 0;
    if (bdd->failed || (bdd->count == bdd->capacity && !grow(bdd)))
        return BDD_FALSE;
    if (node.low == node.high)
        return node.low;
    int *bucket = find_bucket(bdd, node);
    if (!*bucket)
        bdd->nodes[ *bucket = bdd->count++] = node;
    return *bucket;
}

int bdd_variable(Bdd *bdd, int variable)
{
    return make(bdd, (BddNode){variable, BDD_FALSE, BDD_TRUE});
}

static bool recall(const Bdd *bdd, BddMemo *wanted)
{
    const BddMemo *memo = &bdd->memos[hash_of(wanted->a, wanted->b, wanted->c, bdd->capacity)];
    wanted->result = memo->result;
    return memo->a == wanted->a && memo->b == wanted->b && memo->c == wanted->c;
}

static int remember(Bdd *bdd, BddMemo memo, BddNode node)
{
    memo.result = make(bdd, node);
    if (!bdd->failed)
        bdd->memos[hash_of(memo.a, memo.b, memo.c, bdd->capacity)] = memo;
    return memo.result;
}

static int branch(const Bdd *bdd, int function, int variable, bool value)
{
    const BddNode node = bdd->nodes[function];
    return node.variable != variable ? function : value ? node.high : node.low;
}

int bdd_choose(Bdd *bdd, int condition, int low, int high)
{
    if (bdd->failed)
        return BDD_FALSE;
    if (condition <= BDD_TRUE || low == high)
        return condition ? high : low;
    BddMemo memo = {condition, low, high, 0};
    if (recall(bdd, &memo))
        return memo.result;
    const int top = min_int(bdd->nodes[condition].variable,
                            min_int(bdd->nodes[low].variable, bdd->nodes[high].variable));
    int halves[2];
    for (int value = 0; value < 2; value++)
        halves[value] = bdd_choose(bdd, branch(bdd, condition, top, value),
                                   branch(bdd, low, top, value), branch(bdd, high, top, value));
    return remember(bdd, memo, (BddNode){top, halves[0], halves[1]});
}

int bdd_cofactor(Bdd *bdd, int function, int variable, bool value)
{
    if (bdd->failed)
        return BDD_FALSE;
    const BddNode node = bdd->nodes[function];
    if (node.variable >= variable)
        return branch(bdd, function, variable, value);
    BddMemo memo = {function, -1 - variable, value, 0};
    if (recall(bdd, &memo))
        return memo.result;
    const int low = bdd_cofactor(bdd, node.low, variable, value);
    const int high = bdd_cofactor(bdd, node.high, variable, value);
    return remember(bdd, memo, (BddNode){node.variable, low, high});
}

static int collect(Bdd *bdd, int function, uint64_t *variables)
{
    if (function <= BDD_TRUE || bdd->marks[function] == bdd->mark)
        return 0;
    bdd->marks[function] = bdd->mark;
    bdd->steps_left--;
    const BddNode node = bdd->nodes[function];
    const int fresh = !bits_get(variables, node.variable);
    bits_set(variables, node.variable);
    const int below = collect(bdd, node.low, variables);
    return fresh + below + collect(bdd, node.high, variables);
}

int bdd_support(Bdd *bdd, int function, uint64_t *variables)
{
    bdd->mark++;
    return collect(bdd, function, variables);
}

int bdd_majority(Bdd *bdd, const int *functions, int count, int *room)
{
    /* room[k]: at least k of those so far hold. */
    const int needed = count / 2 + 1;
    for (int k = 0; k <= needed; k++)
        room[k] = k == 0;
    for (int i = count - 1; i >= 0; i--)
        for (int k = needed; k > 0; k--)
            room[k] = bdd_choose(bdd, functions[i], room[k], room[k - 1]);
    return room[needed];
}
