/*
 * What one search works with: a task's examples, a vocabulary of words, and the formulas that it
 * builds from them. A word is an input, one of the task's own CFs, or something lent to it. What
 * is lent becomes one leaf, and so takes few bits to name. That is all that transfer is, here.
 *
 * A failure of memory is sticky, and ends the search as if its effort were spent.
 */
#ifndef MXOF_DISCOVER_SEARCH_H
#define MXOF_DISCOVER_SEARCH_H

#include "base/random.h"
#include "discover/candidate.h"
#include "discover/examples.h"
#include "discover/pattern.h"
#include "discover/rewrite.h"
#include "discover/score.h"
#include "learner/fragment/names.h"

/* A piece of another's knowledge has no name yet, and the two tasks share the cost of giving it
 * one. */
#define LEAVES_PER_PIECE 1.5

typedef struct {
    Literal literal;
    double bits;     /* to name it */
    bool lent;       /* the task's rules could not have had it by themselves */
    bool lasting;    /* it is written only once among all tasks' answers */
    Candidate from;  /* if it is lent */
    double saved;    /* the bits that a screen saw it save, or 0 */
    uint64_t values; /* a hash of them, whatever its sign */
} SearchWord;

typedef struct {
    const BatchBits *column; /* its values, or NULL until they are needed */
    int word;                /* 1 + its place in the vocabulary, or 0 */
    double bits;             /* to name it, while `priced` is the search's */
    int priced;
} FragmentNote;

typedef struct {
    const FormulaNames *names; /* NULL for no arithmetic */
    const Examples *examples;
    int batches; /* that count for now: the newest ones */
    Counts counts;
    Random random;
    double effort; /* that is left, in passes over one batch */

    FragmentStore store;
    FragmentNote *notes;
    int note_capacity;
    Arena arena;

    SearchWord *words;
    BatchBits *columns; /* all of the examples' batches, for each word */
    int *tallies;       /* room for two numbers for each word */
    int word_count, word_capacity;
    double leaf_bits;
    int pricing; /* goes up when the prices change */
    bool spelling;

    Candidate builder; /* the task itself, as the source of what it builds */
    Candidate *shapes;
    int shape_count, shape_capacity;
    Patterns *patterns; /* made of those; may be NULL */
} Search;

/* Starts with the inputs as words. It is to be freed even after a failure. */
bool search_init(Search *search, const Examples *examples, const FormulaNames *names,
                 Random random);
void search_free(Search *search);

static inline bool search_failed(const Search *search)
{
    return search->store.failed || search->arena.failed;
}

/* How many batches an effort pays for, at so much for each. At least one. */
static inline int search_batches_for(const Search *search, double effort, double each)
{
    return (int)max_double(1, min_double(search->batches, effort / each));
}

static inline bool search_goes_on(const Search *search)
{
    return search->effort > 0 && !search_failed(search);
}

/* From now on only lasting words are cheap, as in an answer that is written out. */
static inline void search_spell(Search *search)
{
    search->spelling = true;
    search->pricing++;
}

/* Judges by only so many of the newest batches. */
void search_narrow(Search *search, int batches);

/* A formula of another store, or a constant. */
Literal search_import(Search *search, const FragmentStore *from, Literal formula);

/*
 * Adding words. Each returns the word with those values, which may be an older one, or NULL. The
 * pointer is good until the next is added.
 */
SearchWord *search_own(Search *search, Literal formula);
SearchWord *search_lend(Search *search, Literal formula, Candidate from, double leaves);

/* A candidate as a word or as a shape, by its kind. */
void search_hear(Search *search, Candidate candidate);

/* The tests within a formula of the task's own, and if `lasting`, its other named leaves. */
void search_recall(Search *search, Literal formula, bool lasting);

/* Whether it is one binary digit of a number. */
bool search_is_digit(const Search *search, int fragment);

/* The word that a formula is, or NULL. */
const SearchWord *search_word(const Search *search, Literal formula);

static inline Columns search_words(const Search *search, int first, int end)
{
    const int stride = search->examples->batches;
    return (Columns){search->columns + (size_t)first * (size_t)stride, end - first, stride};
}

void search_values(Search *search, Literal formula, ExampleSet *values);

/* Of an operator, given its operands' columns and signs. */
void search_apply(const Search *search, Operator op, const BatchBits *const *columns,
                  const Literal *operands, int count, BatchBits *values);

/* The values of a literal's fragment, or those of ALWAYS_0 for a constant. */
const BatchBits *search_column(Search *search, Literal literal);

/* The examples of each class that are in a set. */
Counts search_count(const Search *search, const ExampleSet *set);

/* The bits that name a formula, those of the labels given it, and both together. */
double search_price(Search *search, Literal formula);
double search_label_bits(Search *search, Literal formula);
double search_cost(Search *search, Literal formula);

int search_wrong(Search *search, Literal formula);

/* With a lent word in place of each piece of it that has a word's values. */
Literal search_wrap(Search *search, Literal formula);

/* Spells out what the search has made one leaf, and any name that is neither a test nor a lasting
 * word. NO_LITERAL if that is too large. */
Literal search_unwrap(Search *search, Literal formula);

/* Whether it is a leaf that the search has made. */
bool leaf_is_wrapper(const FragmentStore *store, int fragment);

#endif
