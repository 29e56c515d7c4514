/*
 * A population of code fragments (CFs) that links equivalent ones.
 *
 * A fragment is an attribute, or the AND or XOR of two or more operands. A Literal is a fragment
 * with a sign, so a CF and its negation are one entry, and OR is a negated AND of negations.
 * Nested XORs and unnegated ANDs are flattened, an XOR's operands carry no signs, and operands are
 * sorted by content. For fragments that read no attribute twice this form is unique: two of them
 * have one id exactly when their truth tables agree, up to negation. The store also holds general
 * expressions, such as typed formulas, but links those only when they are spelled alike.
 *
 * Attribute a has id a, and operands have lower ids than the fragments that use them. Ids belong
 * to one store; store_import and store_find translate them.
 */
#ifndef MXOF_LEARNER_FRAGMENT_STORE_H
#define MXOF_LEARNER_FRAGMENT_STORE_H

#include "base/archive.h"
#include "base/bits.h"

typedef uint32_t Literal;

#define NO_LITERAL UINT32_MAX
enum { NO_FRAGMENT = -1, MAX_LEAVES = 2048, MAX_ATTRIBUTES = 8192 };

static inline Literal literal_of(int fragment, bool negated)
{
    return (Literal)fragment << 1 | negated;
}

static inline int literal_fragment(Literal literal)
{
    return (int)(literal >> 1);
}

static inline bool literal_negated(Literal literal)
{
    return literal & 1;
}

static inline Literal literal_flip_if(Literal literal, bool flip)
{
    return literal ^ flip;
}

static inline Literal literal_not(Literal literal)
{
    return literal ^ 1;
}

/*
 * OR exists only in what is typed and printed. No learner builds the last three, which come from
 * formulas and answers. A MUX has k selectors, the most significant first, and then 2^k choices. A
 * MAJ holds if more than half of its operands do. A CONCEPT is its one operand under a name. It
 * counts as a single leaf, and carries its definition with it from store to store.
 */
typedef enum { OP_ATTRIBUTE, OP_AND, OP_XOR, OP_OR, OP_MUX, OP_MAJ, OP_CONCEPT } Operator;

/* The k of a multiplexer of at least k + 2^k inputs. */
static inline int multiplexer_address_bits(int inputs)
{
    int k = 1;
    while (k + (1 << k) < inputs)
        k++;
    return k;
}

typedef struct {
    uint64_t hash;    /* of the content, so the same in every store */
    uint64_t summary; /* bit a % 64 for each attribute a that it reads */
    int offset;       /* in `words`: the operands, the leaves in order, and a concept's name */
    int arity;
    int leaves; /* the paper's complexity */
    int reach;  /* 1 + the last attribute that it reads, within concepts too */
    Operator op;
} Fragment;

typedef struct {
    int attributes;
    Fragment *fragments;
    int count, capacity;
    uint32_t *words;
    int word_count, word_capacity;
    int *buckets; /* open addressing by hash; 0 is empty, as attributes are never entered */
    int bucket_count;
    bool has_concepts;
    bool failed; /* memory ran out */
} FragmentStore;

bool store_init(FragmentStore *store, int attributes);
void store_free(FragmentStore *store);

/* Starts `copy` as an equal store, with the same ids. */
bool store_copy(FragmentStore *copy, const FragmentStore *store);

/* Forgets all but the attributes. */
void store_clear(FragmentStore *store);

/* The canonical form of `a op b`. NO_LITERAL past MAX_LEAVES or when memory runs out. */
Literal store_join(FragmentStore *store, Operator op, Literal a, Literal b);

/* The same for a MUX or a MAJ, whose operands must not lie in the store itself. */
Literal store_apply(FragmentStore *store, Operator op, const Literal *operands, int count);

/* A name for a literal, which must not lie in the store itself. NO_FRAGMENT when memory runs out.
 */
int store_define(FragmentStore *store, const char *name, Literal definition);

/* The leaf that stands for all concepts of one name. It is MAX_ATTRIBUTES or more. */
uint32_t concept_leaf(const char *name);

/* The id here of another store's fragment, or NO_FRAGMENT. */
int store_find(const FragmentStore *store, const FragmentStore *from, int fragment);

/*
 * The same, for asking each epoch. An equal 64-bit hash at `last_id`, which may be NO_FRAGMENT, is
 * taken for a match, since walking the two trees is most of the cost.
 */
int store_find_again(const FragmentStore *store, const FragmentStore *from, int fragment,
                     int last_id);

/* The same, adding it if need be. The store must have all the attributes that it reads. */
int store_import(FragmentStore *store, const FragmentStore *from, int fragment);

/* NO_LITERAL if memory runs out. */
static inline Literal store_import_literal(FragmentStore *store, const FragmentStore *from,
                                           Literal literal)
{
    const int id = store_import(store, from, literal_fragment(literal));
    return id == NO_FRAGMENT ? NO_LITERAL : literal_of(id, literal_negated(literal));
}

/*
 * Reclaims fragments. On entry, `ids` is nonzero for those to keep, whose operands are kept too.
 * On return it holds each fragment's new id or NO_FRAGMENT. The order of ids is preserved.
 */
void store_compact(FragmentStore *store, int *ids);

/* An order that depends on content alone: by first attribute, then size, then hash. */
int fragment_compare(const FragmentStore *store, int a, int b);

void store_archive(FragmentStore *store, Archive *archive);

static inline const Literal *store_operands(const FragmentStore *store, int fragment)
{
    return store->words + store->fragments[fragment].offset;
}

/* The attribute of each leaf, or its concept_leaf, in ascending order. */
static inline const uint32_t *store_leaves(const FragmentStore *store, int fragment)
{
    return store_operands(store, fragment) + store->fragments[fragment].arity;
}

static inline int store_last_attribute(const FragmentStore *store, int fragment)
{
    return store->fragments[fragment].reach - 1;
}

static inline const char *store_concept_name(const FragmentStore *store, int concept)
{
    return (const char *)(store_leaves(store, concept) + 1);
}

/* An attribute or a concept. */
static inline bool store_is_leaf(const FragmentStore *store, int fragment)
{
    return store->fragments[fragment].op == OP_ATTRIBUTE ||
           store->fragments[fragment].op == OP_CONCEPT;
}

static inline bool store_has_leaf(const FragmentStore *store, int fragment, uint32_t leaf)
{
    for (int i = 0; i < store->fragments[fragment].leaves; i++)
        if (store_leaves(store, fragment)[i] == leaf)
            return true;
    return false;
}

static inline bool store_reads_concepts(const FragmentStore *store, int fragment)
{
    return store_leaves(store, fragment)[store->fragments[fragment].leaves - 1] >= MAX_ATTRIBUTES;
}

#endif
