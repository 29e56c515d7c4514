#include "discover/glance.h"

#include <stdlib.h>

/* The binary digits of a share to which a side is thinned. */
enum { SHARE_DIGITS = 10 };

/* Each bit is 1 with that chance. */
static uint64_t random_share(Random *random, double share)
{
    const int digits = (int)ceil(ldexp(share, SHARE_DIGITS));
    uint64_t word = 0;
    for (int d = 0; d < SHARE_DIGITS && digits >> SHARE_DIGITS == 0; d++)
        word = digits >> d & 1 ? word | random_bits(random) : word & random_bits(random);
    return digits >> SHARE_DIGITS ? UINT64_MAX : word;
}

static void count_sides(Glance *glance, const Search *search)
{
    for (int side = 0; side < 2; side++)
        glance->goal.counts.of[side] = batches_in_both(glance->goal.sides[side].batches,
                                                       glance->drawn.batches, search->batches);
}

void glance_at_mistakes(Glance *glance, Search *search, Literal formula)
{
    ExampleSet values;
    search_values(search, formula, &values);
    const Counts holding = search_count(search, &values);
    const Counts cells[2] = {counts_without(search->counts, holding), holding};
    for (int b = 0; b < search->batches; b++) {
        BatchBits kept[2][2];
        for (int i = 0; i < 4 * BATCH_WORDS; i++) {
            const Counts cell = cells[i % 2];
            const int side = i / 2 % 2;
            kept[side][i % 2].words[i / 4] = random_share(
                &search->random, min_double(1, (double)cell.of[!side] / max_int(1, cell.of[side])));
        }
        for (int side = 0; side < 2; side++)
            glance->goal.sides[side].batches[b] =
                batch_and(search->examples->classes[side].batches[b],
                          batch_choose(values.batches[b], kept[side][0], kept[side][1]));
        glance->drawn.batches[b] =
            batch_or(glance->goal.sides[0].batches[b], glance->goal.sides[1].batches[b]);
    }
    count_sides(glance, search);
}

void glance_through(Glance *glance, Search *search, const Glance *plain, Literal partner)
{
    const BatchBits *column = search_column(search, partner);
    for (int b = 0; b < search->batches; b++) {
        const BatchBits swapped = batch_and(plain->drawn.batches[b], column[b]);
        glance->drawn.batches[b] = plain->drawn.batches[b];
        for (int side = 0; side < 2; side++)
            glance->goal.sides[side].batches[b] =
                batch_xor(plain->goal.sides[side].batches[b], swapped);
    }
    count_sides(glance, search);
}

double glance_saved(Search *search, const Glance *glance, Literal formula)
{
    return bits_saved(glance->goal.counts,
                      goal_count(search, &glance->goal, search_column(search, formula)));
}

double glance_saved_anew(Search *search, const Glance *glance, Literal formula, double least)
{
    const Goal *goal = &glance->goal;
    const BatchBits *column = search_column(search, formula);
    const Counts holding = goal_count(search, goal, column);
    double saved = bits_saved(goal->counts, holding);
    for (int i = search->word_count - 1; i >= 0 && saved > least; i--) {
        const BatchBits *word = search_words(search, i, i + 1).first;
        ExampleSet both;
        for (int b = 0; b < search->batches; b++)
            both.batches[b] = batch_and(column[b], word[b]);
        const Counts within = goal_count(search, goal, word);
        const Counts common = goal_count(search, goal, both.batches);
        saved = min_double(saved, bits_saved(within, common) +
                                      bits_saved(counts_without(goal->counts, within),
                                                 counts_without(holding, common)));
        search->effort -= 5 * search->batches;
    }
    return saved;
}

typedef struct {
    int first, second;
    int lean;
} Pair;

static int by_falling_lean(const void *left, const void *right)
{
    const Pair *a = left;
    const Pair *b = right;
    return a->lean != b->lean ? b->lean - a->lean : a->first - b->first;
}

void glance_for_pairs(Search *search, const Glance *glance)
{
    const int words = search->word_count;
    const int batches = search_batches_for(search, search->effort, (double)words * words);
    const int drawn = batches_in_both(glance->drawn.batches, glance->drawn.batches, batches);
    Pair *pairs = arena_alloc(&search->arena, (size_t)words, sizeof *pairs);
    for (int first = 1; pairs && first < words; first++) {
        const BatchBits *word = search_words(search, first, first + 1).first;
        ExampleSet target;
        for (int b = 0; b < batches; b++)
            target.batches[b] = batch_xor(glance->goal.sides[1].batches[b],
                                          batch_and(glance->drawn.batches[b], word[b]));
        columns_count(search_words(search, 0, first), target.batches, glance->drawn.batches,
                      batches, search->tallies);
        for (int second = 0; second < first; second++)
            if (abs(2 * search->tallies[second] - drawn) > pairs[first].lean)
                pairs[first] = (Pair){first, second, abs(2 * search->tallies[second] - drawn)};
        search->effort -= (double)first * (batches + 1);
    }
    if (!pairs)
        return;
    qsort(pairs, (size_t)words, sizeof *pairs, by_falling_lean);
    for (const Pair *pair = pairs; pair < pairs + words && pair->lean > 0; pair++) {
        const Literal both =
            formula_of_two(&search->store, OP_XOR, search->words[pair->first].literal,
                           search->words[pair->second].literal);
        const double price = search_price(search, both);
        if (glance_saved(search, glance, both) <= 0)
            return;
        if (glance_saved_anew(search, glance, both, price) > price)
            search_own(search, both);
    }
}
