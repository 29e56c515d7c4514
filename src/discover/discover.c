#include "discover/discover.h"

#include "discover/cover.h"
#include "discover/moves.h"
#include "discover/plain.h"
#include "discover/shapes.h"
#include "discover/term_tests.h"
#include "discover/tidy.h"

/* New words open the way for others, but few formulas are more than this many finds deep. */
enum { MOST_ROUNDS = 6 };

/* Terms and large diagrams are not worked out 256 examples at a time, so they get more effort. */
enum { SLOW_WORK = 16 };

/* People seldom write a rule on numbers with more leaves than this. */
enum { PLAIN_LEAVES = 6 };

static Literal cheaper(Search *search, Literal a, Literal b)
{
    return search_cost(search, b) < search_cost(search, a) ? b : a;
}

static Literal improved(Search *search, Literal formula, double effort)
{
    search->effort = effort;
    return moves_improve(search, formula);
}

/* Each move must pay, so a formula can be stuck where a fresh start with the same words is not. */
static Literal with_fresh_start(Search *search, Literal formula, double effort)
{
    search_narrow(search, FIRST_BATCHES);
    const Literal fresh = improved(search, ALWAYS_0, effort);
    search_narrow(search, search->examples->batches);
    const Literal other = improved(search, fresh, effort);
    return other == formula || literal_is_constant(formula)
               ? other
               : cheaper(search, improved(search, formula, effort), other);
}

static void screen_mistakes(Search *search, Literal formula, double effort)
{
    Glance glance;
    glance_at_mistakes(&glance, search, formula);
    search->effort = effort;
    shapes_place(search, &glance, formula);
    search->effort = effort / 2;
    glance_for_pairs(search, &glance);
    if (literal_is_constant(formula))
        return;
    Glance beneath;
    glance_through(&beneath, search, &glance, formula);
    search->effort = effort / 2;
    glance_for_pairs(search, &beneath);
}

/* A flawless formula leaves no mistakes to screen, but it may still be a shape that is known. */
static void credit_shapes(Search *search, Literal formula, double effort)
{
    shapes_recognise(search, formula);
    if (search->spelling || search->shape_count == 0 || search_wrong(search, formula) > 0 ||
        search_price(search, formula) <= SMALL_INPUTS * search->leaf_bits)
        return;
    Glance glance;
    glance_at_mistakes(&glance, search, ALWAYS_0);
    search->effort = effort / 2;
    shapes_place(search, &glance, ALWAYS_0);
}

/* Plain tests have their chance to be joined, before a long term can pass for them all. */
Literal discover(Search *search, Quest quest)
{
    Literal best = with_fresh_start(search, search_wrap(search, quest.start), quest.effort);
    if (quest.rules && search_wrong(search, best) > 0) {
        search->effort = SLOW_WORK * quest.effort;
        const Literal cover = cover_of_rules(search, quest.rules, search_label_bits(search, best));
        if (!literal_is_constant(cover))
            best =
                cheaper(search, best, improved(search, search_wrap(search, cover), quest.effort));
    }
    Reach reach = REACH_KNOWN;
    bool changed = true;
    for (int round = 0; round < MOST_ROUNDS && (changed || (quest.builds && reach++ < REACH_ANY));
         round += changed) {
        const int pricing = search->pricing;
        const double cost = search_cost(search, best);
        search->effort = SLOW_WORK * quest.effort;
        term_tests_find(search, best, reach);
        if (changed && search_wrong(search, best) > 0)
            screen_mistakes(search, best, quest.effort);
        if (search->pricing != pricing)
            best = with_fresh_start(search, best, quest.effort);
        changed = search_cost(search, best) < cost;
        /* A formula that keeps growing may use up every round, so each gets less. */
        quest.effort /= search->effort > 0 ? 1 : 2;
    }
    credit_shapes(search, best, quest.effort);
    return search_wrap(search, formula_plain(search, best));
}

static Literal opened(void *context, int leaf)
{
    const Search *search = context;
    const SearchWord *word = search_word(search, literal_of(leaf, false));
    return word && word->from.kind == CANDIDATE_ANSWER && !leaf_is_test(&search->store, leaf)
               ? *store_operands(&search->store, leaf)
               : literal_of(leaf, false);
}

static bool has_digits(const Search *search, Literal formula)
{
    const int id = literal_fragment(formula);
    bool found = false;
    for (int i = 0; id < search->store.count && i < search->store.fragments[id].leaves; i++)
        found |= search_is_digit(search, (int)store_leaves(&search->store, id)[i]);
    return found;
}

static bool has_tests(const FragmentStore *store, int id)
{
    bool found = leaf_is_test(store, id);
    for (int i = 0; !store_is_leaf(store, id) && i < store->fragments[id].arity; i++)
        found |= has_tests(store, literal_fragment(store_operands(store, id)[i]));
    return found;
}

static double cost_to_read(Search *search, Literal formula)
{
    return search_cost(search, formula) +
           has_digits(search, formula) * search_price(search, formula);
}

bool discover_prefers(Search *search, Literal a, Literal b)
{
    return cost_to_read(search, a) < cost_to_read(search, b) - LEAST_GAIN;
}

bool discover_is_wordy(Search *search, Literal formula)
{
    return search->names && (has_digits(search, formula) ||
                             (search_price(search, formula) > PLAIN_LEAVES * search->leaf_bits &&
                              has_tests(&search->store, literal_fragment(formula))));
}

static bool is_digit_or_built(const Search *search, const SearchWord *word)
{
    return search_is_digit(search, literal_fragment(word->literal)) ||
           word->from.kind == CANDIDATE_BUILT;
}

static bool is_input(const Search *search, const SearchWord *word)
{
    return literal_fragment(word->literal) < search->store.attributes;
}

/* Some words lead the search astray by being nearly right, so it starts once more without them. */
static Literal afresh_without(Search *search, Literal formula, Quest quest,
                              bool (*is_left_out)(const Search *, const SearchWord *))
{
    const int words = search->word_count;
    SearchWord *before = arena_alloc(&search->arena, (size_t)words, sizeof *before);
    if (!before)
        return formula;
    for (int i = 0; i < words; i++) {
        before[i] = search->words[i];
        search->words[i].bits *= is_left_out(search, &before[i]) ? MAX_LEAVES : 1;
    }
    search->pricing++;
    const Literal other =
        quest.builds ? discover(search, quest) : with_fresh_start(search, ALWAYS_0, quest.effort);
    for (int i = 0; i < words; i++)
        if (search->words[i].literal == before[i].literal)
            search->words[i].bits = before[i].bits;
    search->pricing++;
    const bool as_right =
        search_label_bits(search, other) <= search_label_bits(search, formula) + search->leaf_bits;
    return as_right && discover_prefers(search, other, formula) ? other : formula;
}

/*
 * A formula can be exact and still be in disguise: behind another's answer, in inputs where others'
 * answers would do, or in logic on digits and on tests that only came near.
 */
Literal discover_answer(Search *search, Literal formula, Quest quest)
{
    const double effort = quest.effort;
    search_spell(search);
    const Literal written = search_unwrap(search, formula);
    if (written == NO_LITERAL)
        return NO_LITERAL;
    Literal best = improved(search, cheaper(search, written, formula), effort);
    search->effort = effort;
    const Literal plain =
        formula_tidy(search, formula_rewrite(&search->store, best, opened, search));
    if (plain != NO_LITERAL && plain != best &&
        search_price(search, plain) < 2 * search_price(search, best))
        best = cheaper(search, best, improved(search, plain, effort));
    if (search_price(search, best) > PLAIN_LEAVES * search->leaf_bits / 2)
        best = afresh_without(search, best, (Quest){.effort = effort / 4}, is_input);
    if (quest.builds && discover_is_wordy(search, best))
        best =
            afresh_without(search, best, (Quest){ALWAYS_0, NULL, true, effort}, is_digit_or_built);
    best = search_unwrap(search, best);
    search->effort = effort;
    best = best == NO_LITERAL ? written : cheaper(search, best, formula_tidy(search, best));
    return formula_plain(search, best);
}
