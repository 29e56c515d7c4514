#include "learner/fragment/store.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { FIRST_BUCKETS = 256, CONCEPT_LEAVES = 1 << 19 };

bool store_init(FragmentStore *store, int attributes)
{
    *store = (FragmentStore){.attributes = attributes, .bucket_count = FIRST_BUCKETS};
    store->failed = !RESERVE(store->fragments, store->capacity, attributes + 1) ||
                    !RESERVE(store->words, store->word_capacity, attributes + 1) ||
                    !RESIZE(store->buckets, 0, FIRST_BUCKETS);
    if (store->failed)
        return false;
    for (int a = 0; a < attributes; a++) {
        store->words[a] = (uint32_t)a;
        store->fragments[a] = (Fragment){.hash = hash_add(OP_ATTRIBUTE, (uint64_t)a),
                                         .summary = UINT64_C(1) << a % WORD_BITS,
                                         .offset = a,
                                         .leaves = 1,
                                         .reach = a + 1};
    }
    store->count = store->word_count = attributes;
    return true;
}

bool store_copy(FragmentStore *copy, const FragmentStore *store)
{
    *copy = (FragmentStore){.attributes = store->attributes,
                            .count = store->count,
                            .word_count = store->word_count,
                            .bucket_count = store->bucket_count,
                            .has_concepts = store->has_concepts};
    copy->failed = !RESERVE(copy->fragments, copy->capacity, store->count + 1) ||
                   !RESERVE(copy->words, copy->word_capacity, store->word_count + 1) ||
                   !RESIZE(copy->buckets, 0, store->bucket_count);
    if (copy->failed)
        return false;
    memcpy(copy->fragments, store->fragments, (size_t)store->count * sizeof *store->fragments);
    memcpy(copy->words, store->words, (size_t)store->word_count * sizeof *store->words);
    memcpy(copy->buckets, store->buckets, (size_t)store->bucket_count * sizeof *store->buckets);
    return true;
}

void store_free(FragmentStore *store)
{
    free(store->fragments);
    free(store->words);
    free(store->buckets);
    *store = (FragmentStore){0};
}

static int first_bucket(const FragmentStore *store, uint64_t hash)
{
    return (int)(hash & (uint64_t)(store->bucket_count - 1));
}

static int next_bucket(const FragmentStore *store, int bucket)
{
    return (bucket + 1) & (store->bucket_count - 1);
}

static void enter(FragmentStore *store, int fragment)
{
    int bucket = first_bucket(store, store->fragments[fragment].hash);
    while (store->buckets[bucket])
        bucket = next_bucket(store, bucket);
    store->buckets[bucket] = fragment;
}

static void enter_all(FragmentStore *store)
{
    memset(store->buckets, 0, (size_t)store->bucket_count * sizeof *store->buckets);
    for (int fragment = store->attributes; fragment < store->count; fragment++)
        enter(store, fragment);
}

void store_clear(FragmentStore *store)
{
    store->count = store->word_count = store->attributes;
    enter_all(store);
}

/* Makes room for one more fragment, and returns its words or NULL. */
static uint32_t *make_room(FragmentStore *store, int words)
{
    const bool crowded = 2 * (store->count - store->attributes) >= store->bucket_count;
    if (!RESERVE(store->fragments, store->capacity, store->count + 1) ||
        !RESERVE(store->words, store->word_capacity, store->word_count + words) ||
        (crowded && !RESIZE(store->buckets, store->bucket_count, 2 * store->bucket_count))) {
        store->failed = true;
        return NULL;
    }
    if (crowded) {
        store->bucket_count *= 2;
        enter_all(store);
    }
    return store->words + store->word_count;
}

/* Where the operands of a new fragment with that many leaves may be drafted, or NULL. */
static Literal *begin_draft(FragmentStore *store, int leaves)
{
    return leaves > MAX_LEAVES ? NULL : make_room(store, 2 * leaves);
}

/* Merges the operand's leaves into the fragment's, from the back so that no copy is needed. */
static void add_leaves(FragmentStore *store, Fragment *fragment, int operand)
{
    uint32_t *leaves = store->words + fragment->offset + fragment->arity;
    const uint32_t *added = store_leaves(store, operand);
    int old = fragment->leaves;
    int left = store->fragments[operand].leaves;
    fragment->leaves += left;
    fragment->reach = max_int(fragment->reach, store->fragments[operand].reach);
    fragment->summary |= store->fragments[operand].summary;
    for (int at = fragment->leaves - 1; left > 0; at--)
        leaves[at] = old > 0 && leaves[old - 1] > added[left - 1] ? leaves[--old] : added[--left];
}

/* The id of the drafted fragment: an old one if it is already known. */
static int finish_draft(FragmentStore *store, Operator op, int arity)
{
    const Literal *operands = store->words + store->word_count;
    Fragment fragment = {.hash = op, .offset = store->word_count, .arity = arity, .op = op};
    for (int i = 0; i < arity; i++)
        fragment.hash =
            hash_add(fragment.hash, store->fragments[literal_fragment(operands[i])].hash +
                                        literal_negated(operands[i]));

    int bucket = first_bucket(store, fragment.hash);
    for (int id; (id = store->buckets[bucket]) != 0; bucket = next_bucket(store, bucket)) {
        const Fragment *known = &store->fragments[id];
        if (known->hash == fragment.hash && known->op == op && known->arity == arity &&
            memcmp(store_operands(store, id), operands, (size_t)arity * sizeof *operands) == 0)
            return id;
    }
    for (int i = 0; i < arity; i++)
        add_leaves(store, &fragment, literal_fragment(operands[i]));
    store->word_count += arity + fragment.leaves;
    store->fragments[store->count] = fragment;
    store->buckets[bucket] = store->count;
    return store->count++;
}

/* The operands that a literal brings to a fragment of type `op`: its own, if it is flattened. */
static int flatten(const FragmentStore *store, Operator op, const Literal **literal)
{
    const int id = literal_fragment(**literal);
    if (store->fragments[id].op != op || literal_negated(**literal))
        return 1;
    *literal = store_operands(store, id);
    return store->fragments[id].arity;
}

int fragment_compare(const FragmentStore *store, int a, int b)
{
    const uint32_t first_a = store_leaves(store, a)[0];
    const uint32_t first_b = store_leaves(store, b)[0];
    if (first_a != first_b)
        return first_a < first_b ? -1 : 1;
    const Fragment *x = &store->fragments[a];
    const Fragment *y = &store->fragments[b];
    if (x->leaves != y->leaves)
        return x->leaves < y->leaves ? -1 : 1;
    return (x->hash > y->hash) - (x->hash < y->hash);
}

static bool precedes(const FragmentStore *store, Literal a, Literal b)
{
    const int order = fragment_compare(store, literal_fragment(a), literal_fragment(b));
    return order ? order < 0 : literal_negated(a) <= literal_negated(b);
}

static Literal join_flat(FragmentStore *store, Operator op, Literal a, Literal b, bool negated)
{
    Literal *draft = begin_draft(store, store->fragments[literal_fragment(a)].leaves +
                                            store->fragments[literal_fragment(b)].leaves);
    if (!draft)
        return NO_LITERAL;
    const Literal *left = &a;
    const Literal *right = &b;
    const int left_count = flatten(store, op, &left);
    const int right_count = flatten(store, op, &right);
    for (int i = 0, j = 0; i < left_count || j < right_count;) {
        const bool from_left =
            j == right_count || (i < left_count && precedes(store, left[i], right[j]));
        *draft++ = from_left ? left[i++] : right[j++];
    }
    return literal_of(finish_draft(store, op, left_count + right_count), negated);
}

Literal store_join(FragmentStore *store, Operator op, Literal a, Literal b)
{
    if (op == OP_AND)
        return join_flat(store, OP_AND, a, b, false);
    if (op == OP_OR)
        return join_flat(store, OP_AND, literal_not(a), literal_not(b), true);
    return join_flat(store, OP_XOR, literal_of(literal_fragment(a), false),
                     literal_of(literal_fragment(b), false),
                     literal_negated(a) != literal_negated(b));
}

Literal store_apply(FragmentStore *store, Operator op, const Literal *operands, int count)
{
    int leaves = 0;
    for (int i = 0; i < count; i++)
        leaves += store->fragments[literal_fragment(operands[i])].leaves;
    Literal *draft = begin_draft(store, leaves);
    if (!draft)
        return NO_LITERAL;
    for (int i = 0; i < count; i++) {
        int at = i;
        for (; op == OP_MAJ && at > 0 && !precedes(store, draft[at - 1], operands[i]); at--)
            draft[at] = draft[at - 1];
        draft[at] = operands[i];
    }
    return literal_of(finish_draft(store, op, count), false);
}

static uint64_t hash_of_name(const char *name)
{
    uint64_t hash = OP_CONCEPT;
    for (; *name; name++)
        hash = hash_add(hash, (unsigned char)*name);
    return hash;
}

uint32_t concept_leaf(const char *name)
{
    return MAX_ATTRIBUTES + (uint32_t)(hash_of_name(name) % CONCEPT_LEAVES);
}

static int name_words(const char *name)
{
    return (int)(strlen(name) / sizeof(uint32_t)) + 1;
}

int store_define(FragmentStore *store, const char *name, Literal definition)
{
    const int words = 2 + name_words(name);
    uint32_t *draft = make_room(store, words);
    if (!draft)
        return NO_FRAGMENT;
    const Fragment *inner = &store->fragments[literal_fragment(definition)];
    const uint64_t hash = hash_add(hash_of_name(name), inner->hash + literal_negated(definition));
    int bucket = first_bucket(store, hash);
    for (; store->buckets[bucket]; bucket = next_bucket(store, bucket))
        if (store->fragments[store->buckets[bucket]].hash == hash)
            return store->buckets[bucket];
    draft[0] = definition;
    draft[1] = concept_leaf(name);
    draft[words - 1] = 0;
    memcpy(draft + 2, name, strlen(name) + 1);
    store->fragments[store->count] = (Fragment){
        hash,      UINT64_C(1) << draft[1] % WORD_BITS, store->word_count, 1, 1, inner->reach,
        OP_CONCEPT};
    store->word_count += words;
    store->has_concepts = true;
    store->buckets[bucket] = store->count;
    return store->count++;
}

static bool same_content(const FragmentStore *store, int id, const FragmentStore *other,
                         int other_id)
{
    const Fragment *a = &store->fragments[id];
    const Fragment *b = &other->fragments[other_id];
    if (a->hash != b->hash || a->op != b->op || a->arity != b->arity)
        return false;
    /* Concepts share their parts, so walking through them could take exponential time. */
    for (int i = 0; i < a->arity && a->op != OP_CONCEPT; i++) {
        const Literal x = store_operands(store, id)[i];
        const Literal y = store_operands(other, other_id)[i];
        if (literal_negated(x) != literal_negated(y) ||
            !same_content(store, literal_fragment(x), other, literal_fragment(y)))
            return false;
    }
    return a->op != OP_ATTRIBUTE || id == other_id;
}

int store_find(const FragmentStore *store, const FragmentStore *from, int fragment)
{
    if (fragment < from->attributes)
        return fragment < store->attributes ? fragment : NO_FRAGMENT;
    int bucket = first_bucket(store, from->fragments[fragment].hash);
    for (int id; (id = store->buckets[bucket]) != 0; bucket = next_bucket(store, bucket))
        if (same_content(store, id, from, fragment))
            return id;
    return NO_FRAGMENT;
}

int store_find_again(const FragmentStore *store, const FragmentStore *from, int fragment,
                     int last_id)
{
    const bool unmoved = last_id != NO_FRAGMENT && last_id < store->count &&
                         store->fragments[last_id].hash == from->fragments[fragment].hash;
    return unmoved ? last_id : store_find(store, from, fragment);
}

int store_import(FragmentStore *store, const FragmentStore *from, int fragment)
{
    const int known = store_find(store, from, fragment);
    if (known != NO_FRAGMENT || fragment < from->attributes)
        return known;

    const Fragment *original = &from->fragments[fragment];
    const Literal *operands = store_operands(from, fragment);
    for (int i = 0; i < original->arity; i++)
        if (store_import(store, from, literal_fragment(operands[i])) == NO_FRAGMENT)
            return NO_FRAGMENT;
    if (original->op == OP_CONCEPT)
        return store_define(store, store_concept_name(from, fragment),
                            literal_of(store_find(store, from, literal_fragment(*operands)),
                                       literal_negated(*operands)));
    Literal *draft = begin_draft(store, original->leaves);
    if (!draft)
        return NO_FRAGMENT;
    for (int i = 0; i < original->arity; i++)
        draft[i] = literal_of(store_find(store, from, literal_fragment(operands[i])),
                              literal_negated(operands[i]));
    return finish_draft(store, original->op, original->arity);
}

static void move_down(FragmentStore *store, int old_id, const int *ids)
{
    Fragment fragment = store->fragments[old_id];
    uint32_t *words = store->words + store->word_count;
    const int length =
        fragment.arity + fragment.leaves +
        (fragment.op == OP_CONCEPT ? name_words(store_concept_name(store, old_id)) : 0);
    memmove(words, store->words + fragment.offset, (size_t)length * sizeof *words);
    for (int i = 0; i < fragment.arity; i++)
        words[i] = literal_of(ids[literal_fragment(words[i])], literal_negated(words[i]));
    fragment.offset = store->word_count;
    store->word_count += length;
    store->fragments[store->count++] = fragment;
}

void store_compact(FragmentStore *store, int *ids)
{
    const int old_count = store->count;
    for (int id = old_count - 1; id >= store->attributes; id--)
        for (int i = 0; ids[id] && i < store->fragments[id].arity; i++)
            ids[literal_fragment(store_operands(store, id)[i])] = 1;

    store->count = store->word_count = store->attributes;
    for (int id = 0; id < store->attributes; id++)
        ids[id] = id;
    for (int id = store->attributes; id < old_count; id++) {
        ids[id] = ids[id] ? store->count : NO_FRAGMENT;
        if (ids[id] != NO_FRAGMENT)
            move_down(store, id, ids);
    }
    enter_all(store);
}

static void archive_concept(FragmentStore *store, int id, Archive *archive)
{
    const bool reading = archive_reading(archive);
    Arena arena = {0};
    const char *name = reading ? "" : store_concept_name(store, id);
    Literal definition = reading ? 0 : *store_operands(store, id);
    archive_text(archive, &name, &arena);
    archive_u32(archive, &definition);
    if (reading && archive_require(archive, literal_fragment(definition) < id)) {
        const int defined = store_define(store, name, definition);
        archive_allocated(archive, defined != NO_FRAGMENT);
        archive_require(archive, defined == id);
    }
    arena_free(&arena);
}

static void archive_fragment(FragmentStore *store, int id, Archive *archive)
{
    const bool reading = archive_reading(archive);
    static const int operators[] = {OP_ATTRIBUTE, OP_AND, OP_XOR, OP_MUX, OP_MAJ, OP_CONCEPT};
    int arity = reading ? 0 : store->fragments[id].arity;
    const int op = archive_enum(archive, reading ? 0 : (int)store->fragments[id].op, operators,
                                COUNT_OF(operators));
    if (op == OP_CONCEPT) {
        archive_concept(store, id, archive);
        return;
    }
    archive_int(archive, &arity, 2, MAX_LEAVES);
    const int selectors = multiplexer_address_bits(arity);
    archive_require(archive,
                    op != OP_ATTRIBUTE && (op != OP_MUX || arity == selectors + (1 << selectors)));

    Literal *operands =
        reading ? begin_draft(store, MAX_LEAVES) : store->words + store->fragments[id].offset;
    if (!archive_allocated(archive, operands != NULL))
        return;
    int leaves = 0;
    for (int i = 0; i < arity; i++) {
        archive_u32(archive, &operands[i]);
        if (!archive_require(archive, literal_fragment(operands[i]) < id))
            return;
        leaves += store->fragments[literal_fragment(operands[i])].leaves;
    }
    if (reading)
        archive_require(archive,
                        leaves <= MAX_LEAVES && finish_draft(store, (Operator)op, arity) == id);
}

void store_archive(FragmentStore *store, Archive *archive)
{
    if (archive_reading(archive))
        store_clear(store);
    int built = store->count - store->attributes;
    archive_count(archive, &built, INT_MAX / 4);
    for (int i = 0; i < built && !archive->failed; i++)
        archive_fragment(store, store->attributes + i, archive);
}
