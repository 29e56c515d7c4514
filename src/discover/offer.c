#include "discover/offer.h"

#include <string.h>

#include "discover/hole.h"

/* Rules take about this long to try a CF in every niche. */
enum { OFFERED_TRIALS = 2000 };

typedef struct {
    Audition *audition;
    Search *search;
    Literal formula;
    int until;
    uint64_t refused;
    Offered offered;
} Offering;

static Winner *room_for(Offering *offering, int fragment)
{
    Audition *audition = offering->audition;
    Winner *oldest = audition->winners;
    for (Winner *winner = oldest; winner < audition->winners + audition->winner_count; winner++) {
        if (winner->fragment == fragment)
            return winner;
        oldest = winner->until < oldest->until ? winner : oldest;
    }
    if (audition->winner_count < MAX_WINNERS)
        oldest = &audition->winners[audition->winner_count++];
    oldest->fragment = NO_FRAGMENT;
    return oldest;
}

static void offer(Offering *offering, Literal piece, Candidate from, Reason reason)
{
    Audition *audition = offering->audition;
    Search *search = offering->search;
    const int id = literal_fragment(search_unwrap(search, piece));
    if (id < search->store.attributes || id >= search->store.count ||
        search->store.fragments[id].hash == offering->refused)
        return;
    const int fragment = store_import(&audition->store, &search->store, id);
    if (fragment == NO_FRAGMENT)
        return;
    reason.kind = from.kind;
    bits_set(audition->tested, from.source);
    if (from.kind != CANDIDATE_BUILT && reason.share > audition->evidence[from.source])
        audition->evidence[from.source] = reason.share;
    const int original = from.kind == CANDIDATE_SHAPE || from.kind == CANDIDATE_TERM
                             ? store_import(&audition->originals, from.store, from.fragment)
                             : NO_FRAGMENT;
    Winner *winner = room_for(offering, fragment);
    offering->offered.fresh |=
        from.kind == CANDIDATE_SHAPE && !reason.paired && winner->fragment != fragment;
    *winner = (Winner){fragment, original, from.source, offering->until, reason};
    offering->offered.whole |= literal_fragment(piece) == literal_fragment(offering->formula);
}

static float share_of(double saved, double bits)
{
    return (float)max_double(0, min_double(1, saved / bits));
}

/* How the formula does with a piece in its hole, against how it does with nothing there. */
static Reason reason_for(Search *search, const Hole *hole, Literal piece)
{
    Goal goal;
    ExampleSet values;
    hole_goal(&goal, search, hole);
    const Literal input = goal_best_word(search, &goal, search->store.attributes);
    const Literal fillings[] = {ALWAYS_0, ALWAYS_1, piece, input == NO_LITERAL ? ALWAYS_0 : input};
    double bits[COUNT_OF(fillings)];
    for (int i = 0; i < COUNT_OF(fillings); i++) {
        search_values(search, fillings[i], &values);
        bits[i] = hole_label_bits(search, hole, &values);
    }
    const double without = min_double(bits[0], bits[1]);
    return (Reason){.share = share_of(without - bits[2], without),
                    .plain_share = share_of(without - bits[3], without)};
}

/* A piece of the formula, in leaves when it is spelled out. */
typedef struct {
    int size, lent;
    const SearchWord *main; /* the lent word that it needs most */
    double weight;          /* of that word */
} Piece;

/* Another's word is owed more than a test that the task has built beside it. */
static Piece offer_word(Offering *offering, const Hole *hole, Literal leaf)
{
    Search *search = offering->search;
    const SearchWord *word = search_word(search, leaf);
    const int size = formula_size(&search->store, literal_fragment(leaf));
    const Reason reason = word && word->lent ? reason_for(search, hole, leaf) : (Reason){0};
    if (!word || reason.share == 0)
        return (Piece){.size = size};
    offer(offering, leaf, word->from, reason);
    return (Piece){size, size, word, (double)reason.share + (word->from.kind != CANDIDATE_BUILT)};
}

/*
 * Rules are slow to join words, so a piece is offered whole too, but only if it is mostly lent.
 * The rest would be the search's own work, which the twin does not get.
 */
static Piece offer_pieces(Offering *offering, const Hole *hole, Literal node, Piece *largest,
                          Literal *whole, Reason *reason)
{
    Search *search = offering->search;
    const int id = literal_fragment(node);
    const Fragment fragment = search->store.fragments[id];
    if (store_is_leaf(&search->store, id))
        return offer_word(offering, hole, node);
    Literal operands[MAX_LEAVES];
    memcpy(operands, store_operands(&search->store, id), (size_t)fragment.arity * sizeof *operands);
    Piece piece = {0};
    for (int i = 0; i < fragment.arity; i++) {
        Hole inner;
        hole_within(&inner, search, hole, fragment.op, operands, fragment.arity, i,
                    literal_negated(node));
        const Piece part = offer_pieces(offering, &inner, operands[i], largest, whole, reason);
        piece.size += part.size;
        piece.lent += part.lent;
        piece.main = part.weight > piece.weight ? part.main : piece.main;
        piece.weight = max_double(piece.weight, part.weight);
    }
    if (2 * piece.lent >= piece.size && piece.size > largest->size) {
        *largest = piece;
        *whole = node;
        *reason = reason_for(search, hole, node);
        reason->paired = true;
    }
    return piece;
}

Offered audition_offer(Audition *audition, Search *search, Literal formula, int trials,
                       uint64_t refused, bool builds)
{
    Offering offering = {audition, search,
                         formula,  trials + max_int(OFFERED_TRIALS, 2 * audition->gap),
                         refused,  {false, false}};
    Hole hole;
    Piece largest = {0};
    Literal whole = NO_LITERAL;
    Reason reason = {0};
    hole_of_whole(&hole, search);
    if (!literal_is_constant(formula))
        offer_pieces(&offering, &hole, formula, &largest, &whole, &reason);
    if (largest.main && reason.share > 0)
        offer(&offering, whole, largest.main->from, reason);
    if (builds && !offering.offered.whole && !literal_is_constant(formula)) {
        reason = reason_for(search, &hole, formula);
        reason.paired = true;
        offer(&offering, formula, search->builder, reason);
    }
    /* A block of a wide multiplexer may be sure, although the search cannot yet say where it goes.
     */
    const double bits = search_label_bits(search, formula);
    for (int i = 0; search_wrong(search, formula) > 0 && i < search->word_count; i++)
        if (search->words[i].saved > 0 && search->words[i].lent)
            offer(&offering, search->words[i].literal, search->words[i].from,
                  (Reason){.share = share_of(search->words[i].saved, bits)});
    return offering.offered;
}

void audition_recall(const Audition *audition, Search *search)
{
    for (const Winner *winner = audition->winners;
         winner < audition->winners + audition->winner_count; winner++) {
        const bool placed = winner->original != NO_FRAGMENT;
        const Candidate from = {placed ? &audition->originals : &audition->store,
                                placed ? winner->original : winner->fragment, winner->source,
                                winner->reason.kind};
        if (from.kind >= CANDIDATE_SHAPE && from.kind != CANDIDATE_BUILT && !winner->reason.paired)
            search_lend(
                search,
                search_import(search, &audition->store, literal_of(winner->fragment, false)), from,
                LEAVES_PER_PIECE);
    }
}
