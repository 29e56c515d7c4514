#include "discover/shapes.h"

#include <stdlib.h>
#include <string.h>

#include "discover/board.h"
#include "discover/pattern.h"
#include "learner/fragment/shape.h"

/* In standard errors, a glance that earns a close look. Luck gives one guess in 400 that. */
#define NOTABLE 3.0

enum {
    SHORTLIST = 32,     /* a multiplexer may have 16 blocks to find at once */
    MOST_PARTNERS = 32, /* beyond which some are drawn, so that many tasks cost no more */
    TURNS = 4,          /* among which the effort on small patterns is shared */
    SPLIT_EFFORT = 12,  /* of readying a slot, beside that of trying each input in it */
};

enum { NO_MOVE = -1 };

/* A pattern on some inputs, alone or under an XOR with a partner. */
typedef struct {
    const Pattern *pattern;
    int move; /* as a whole; or else these places: */
    int places[SMALL_INPUTS];
    Literal partner;
    double merit; /* in standard errors at a glance, and then in bits */
    Literal placed;
} Guess;

typedef struct {
    Search *search;
    const Glance *glance;
    Literal partners[MOST_PARTNERS]; /* the first is ALWAYS_0, for none */
    int partner_count;
    Guess shortlist[SHORTLIST];
    int listed;
    double guesses; /* so far, among which a winner must be named */

    /* The glance through one partner, on the newest examples. */
    ExampleSet target;
    int batches, drawn;
} ShapeScreen;

static void look_through(ShapeScreen *screen, Literal partner, int batches)
{
    const BatchBits *drawn = screen->glance->drawn.batches;
    const BatchBits *column = search_column(screen->search, partner);
    screen->batches = batches;
    screen->drawn = batches_in_both(drawn, drawn, batches);
    for (int b = 0; b < batches; b++)
        screen->target.batches[b] =
            batch_xor(screen->glance->goal.sides[1].batches[b], batch_and(drawn[b], column[b]));
}

static double z_of(const ShapeScreen *screen, int count)
{
    return abs(2 * count - screen->drawn) / sqrt(screen->drawn + 1);
}

static void shortlist(ShapeScreen *screen, Guess guess)
{
    if (guess.merit < NOTABLE)
        return;
    Guess *weakest = screen->shortlist;
    for (Guess *other = weakest; other < screen->shortlist + screen->listed; other++)
        weakest = other->merit < weakest->merit ? other : weakest;
    if (screen->listed < SHORTLIST)
        screen->shortlist[screen->listed++] = guess;
    else if (weakest->merit < guess.merit)
        *weakest = guess;
}

/* On its board, or else along the inputs. */
static bool move_pattern(const Search *search, const Pattern *pattern, int move, int *places)
{
    const InputGroup *board = board_of(search->names, pattern->spots, pattern->inputs);
    for (int i = 0; !board && i < pattern->inputs; i++)
        places[i] = pattern->spots[i] - pattern->spots[0] + move;
    bool fits = !board || board_move(board, move, pattern->spots, pattern->inputs, places);
    for (int i = 0; fits && i < pattern->inputs; i++)
        fits = places[i] < search->store.attributes;
    return fits;
}

static int count_moves(const Search *search, const Pattern *pattern)
{
    const InputGroup *board = board_of(search->names, pattern->spots, pattern->inputs);
    const int span = pattern->spots[pattern->inputs - 1] - pattern->spots[0];
    return board                                             ? board_moves(board)
           : pattern->hard || pattern->inputs > SMALL_INPUTS ? search->store.attributes - span
                                                             : 0;
}

static void screen_moves(ShapeScreen *screen, const Pattern *pattern, double effort)
{
    Search *search = screen->search;
    const int moves = count_moves(search, pattern);
    const double each = (double)moves * (2 * pattern->leaves + screen->partner_count);
    if (moves <= 0 || !random_chance(&search->random, (float)(TURNS * effort / each)))
        return;
    const int batches = search_batches_for(search, effort, each);
    BatchBits *moved =
        calloc((size_t)(moves + pattern->store.count) * (size_t)batches, sizeof *moved);
    int *counts = calloc((size_t)moves, sizeof *counts);
    search->arena.failed |= !moved || !counts;
    for (int move = 0, places[PATTERN_LEAVES]; move < moves && !search_failed(search); move++)
        if (move_pattern(search, pattern, move, places))
            memcpy(moved + move * batches,
                   pattern_values(pattern, search_words(search, 0, search->store.attributes),
                                  places, batches, moved + moves * batches),
                   (size_t)batches * sizeof *moved);
    for (int i = 0; i < screen->partner_count && !search_failed(search); i++) {
        look_through(screen, screen->partners[i], batches);
        columns_count((Columns){moved, moves, batches}, screen->target.batches,
                      screen->glance->drawn.batches, batches, counts);
        for (int move = 0; move < moves; move++)
            shortlist(screen, (Guess){pattern, move, .partner = screen->partners[i],
                                      z_of(screen, counts[move])});
    }
    screen->guesses += moves * screen->partner_count;
    search->effort -= each * batches;
    free(moved);
    free(counts);
}

static bool is_taken(const Guess *guess, int end, int slot, int input)
{
    for (int i = 0; i < end; i++)
        if (i != slot && guess->places[i] == input)
            return true;
    return false;
}

/* Puts the best input from `first` on in one slot, with the other slots as they are. */
static void fill_slot(ShapeScreen *screen, Guess *guess, int slot, int first)
{
    Search *search = screen->search;
    const BatchBits *drawn = screen->glance->drawn.batches;
    const int inputs = search->store.attributes;
    ExampleSet base;
    ExampleSet gate;
    pattern_split(guess->pattern, search_words(search, 0, inputs), guess->places, slot,
                  screen->batches, base.batches, gate.batches);
    for (int b = 0; b < screen->batches; b++) {
        base.batches[b] =
            batch_xor(screen->target.batches[b], batch_and(base.batches[b], drawn[b]));
        gate.batches[b] = batch_and(gate.batches[b], drawn[b]);
    }
    columns_count(search_words(search, first, inputs), base.batches, gate.batches, screen->batches,
                  search->tallies);
    int most = 0;
    for (int i = 0; i < inputs - first; i++) {
        const int lean = abs(2 * search->tallies[i] - screen->drawn);
        if (lean > most && !is_taken(guess, guess->pattern->inputs, slot, first + i)) {
            most = lean;
            guess->places[slot] = first + i;
        }
    }
    guess->merit = most / sqrt(screen->drawn + 1);
    screen->guesses += inputs - first;
    search->effort -= (double)(inputs - first + SPLIT_EFFORT) * (screen->batches + 1);
}

/* Tries that share of all placings, from one slot on. */
static void try_placings(ShapeScreen *screen, Guess guess, int slot, float share)
{
    const int above = guess.pattern->above[slot];
    const int first = above < 0 ? 0 : guess.places[above] + 1;
    const int inputs = screen->search->store.attributes;
    if (slot >= min_int(guess.pattern->inputs, SMALL_INPUTS) - 1) {
        fill_slot(screen, &guess, slot, first);
        shortlist(screen, guess);
        return;
    }
    /* The share is spread over the slots, so that passing over placings takes little time. */
    const float chance = powf(share, 1.0F / (float)(guess.pattern->inputs - 1));
    for (int input = first; input < inputs; input++) {
        guess.places[slot] = input;
        if (!is_taken(&guess, slot, slot, input) && random_chance(&screen->search->random, chance))
            try_placings(screen, guess, slot + 1, share);
    }
}

/* About how many passes over a batch it takes to try every placing. */
static double effort_of_all(const Pattern *pattern, int inputs)
{
    double placings = 1;
    int alike[SMALL_INPUTS] = {0};
    for (int slot = 0; slot < pattern->inputs; slot++) {
        alike[slot] = pattern->above[slot] < 0 ? 1 : alike[pattern->above[slot]] + 1;
        placings *= (inputs - slot + (slot == pattern->inputs - 1 ? SPLIT_EFFORT * 2 : 0)) /
                    (double)alike[slot];
    }
    return placings;
}

/* What is faint needs a long glance, and what is rare needs many. Each has its turns. */
static void screen_placings(ShapeScreen *screen, const Pattern *pattern, Literal partner,
                            double effort)
{
    Search *search = screen->search;
    const double each = effort_of_all(pattern, search->store.attributes);
    const int least = random_coin(&search->random) ? 1 : search->batches / 2;
    const int batches = max_int(least, search_batches_for(search, effort, each));
    look_through(screen, partner, batches);
    try_placings(screen, (Guess){pattern, NO_MOVE, .partner = partner}, 0,
                 (float)(effort / (each * (batches + 1))));
}

/* Builds it, on all examples, after moving one input at a time for as long as that helps. */
static void look_closely(ShapeScreen *screen, Guess *guess)
{
    Search *search = screen->search;
    const Pattern *pattern = guess->pattern;
    int places[PATTERN_LEAVES];
    look_through(screen, guess->partner, search->batches);
    for (int slot = 0; guess->move == NO_MOVE && slot < pattern->inputs; slot++)
        fill_slot(screen, guess, slot, 0);
    memcpy(places, guess->places, sizeof guess->places);
    guess->merit = 0;
    if (guess->move != NO_MOVE && !move_pattern(search, pattern, guess->move, places))
        return;
    guess->placed = shape_place(&search->store, &pattern->store, pattern_literal(pattern), places);
    Glance glance;
    glance_through(&glance, search, screen->glance, guess->partner);
    /* A shape must save more than its inputs do apart, or any majority of good hints would pass. */
    double apart = 0;
    for (int i = 0; i < pattern->inputs; i++)
        apart += max_double(0, glance_saved(search, &glance, literal_of(places[i], false)));
    const double saved = glance_saved(search, &glance, guess->placed);
    guess->merit = saved > apart ? saved : 0;
}

static int by_falling_merit(const void *left, const void *right)
{
    const Guess *a = left;
    const Guess *b = right;
    return a->merit != b->merit ? compare_numbers(b->merit, a->merit)
                                : compare_numbers(a->placed, b->placed);
}

static void admit(ShapeScreen *screen)
{
    Search *search = screen->search;
    for (int i = 0; i < screen->listed; i++)
        look_closely(screen, &screen->shortlist[i]);
    qsort(screen->shortlist, (size_t)screen->listed, sizeof(Guess), by_falling_merit);
    const double price = log2(screen->guesses + 1);
    for (const Guess *guess = screen->shortlist;
         guess < screen->shortlist + screen->listed && guess->merit > price; guess++) {
        Glance glance;
        glance_through(&glance, search, screen->glance, guess->partner);
        const double saved = glance_saved_anew(search, &glance, guess->placed, price);
        SearchWord *word = saved > price ? search_lend(search, guess->placed, guess->pattern->from,
                                                       LEAVES_PER_PIECE)
                                         : NULL;
        if (!word)
            continue;
        word->saved = saved;
        search_own(search, formula_of_two(&search->store, OP_XOR, word->literal, guess->partner));
    }
    screen->listed = 0;
}

static void choose_partners(ShapeScreen *screen, Literal formula)
{
    Search *search = screen->search;
    screen->partners[screen->partner_count++] = ALWAYS_0;
    if (!literal_is_constant(formula))
        screen->partners[screen->partner_count++] = formula;
    const int fixed = screen->partner_count;
    for (int i = 0, seen = fixed; i < search->word_count; i++) {
        const SearchWord *word = &search->words[i];
        if (!word->lent || word->from.kind == CANDIDATE_LISTED)
            continue;
        const int at = seen < MOST_PARTNERS ? screen->partner_count++
                                            : fixed + random_below(&search->random, seen);
        seen++;
        if (at < MOST_PARTNERS)
            screen->partners[at] = word->literal;
    }
}

static void screen_patterns(ShapeScreen *screen, const Patterns *patterns, double effort)
{
    Search *search = screen->search;
    const Pattern *small[MAX_PATTERNS];
    int count = 0;
    for (const Pattern *pattern = patterns->items; pattern < patterns->items + patterns->count;
         pattern++) {
        screen_moves(screen, pattern, effort / TURNS / patterns->count);
        if (pattern->small && pattern->inputs <= search->store.attributes)
            small[count++] = pattern;
    }
    const int words = search->word_count;
    admit(screen);
    for (int turn = 0; turn < TURNS && count > 0 && search->word_count == words; turn++) {
        const Literal partner =
            screen->partners[turn % 2 ? random_below(&search->random, screen->partner_count) : 0];
        screen_placings(screen, small[random_below(&search->random, count)], partner,
                        effort / TURNS);
    }
    admit(screen);
}

/* They are worked out once for a search, if it comes to need them. NULL if there are none. */
static const Patterns *patterns_of(Search *search)
{
    if (search->patterns || search->shape_count == 0)
        return search->patterns;
    Patterns *patterns = search->patterns = malloc(sizeof *patterns);
    const bool ok = patterns && patterns_init(patterns);
    for (int i = 0; ok && i < search->shape_count; i++)
        patterns_add(patterns, search->shapes[i]);
    search->arena.failed |= !ok || patterns->failed || patterns->workbench.failed;
    return patterns;
}

void shapes_place(Search *search, const Glance *glance, Literal formula)
{
    const Patterns *patterns = patterns_of(search);
    ShapeScreen screen = {search, glance, .guesses = 0};
    if (!patterns || search_failed(search))
        return;
    choose_partners(&screen, formula);
    screen_patterns(&screen, patterns, search->effort);
}

void shapes_recognise(Search *search, Literal formula)
{
    const int id = literal_fragment(formula);
    if (id >= search->store.count || store_is_leaf(&search->store, id) ||
        search->store.fragments[id].leaves < 3 || !patterns_of(search) || search_failed(search))
        return;
    const Pattern *pattern = store_reads_concepts(&search->store, id)
                                 ? NULL
                                 : patterns_match(search->patterns, &search->store, id);
    if (pattern)
        search_lend(search, formula, pattern->from, LEAVES_PER_PIECE);
    for (int i = 0; !pattern && i < search->store.fragments[id].arity; i++)
        shapes_recognise(search, store_operands(&search->store, id)[i]);
}
