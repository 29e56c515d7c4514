#include "discover/discover.h"

#include "discover/cover.h"
#include "discover/moves.h"
#include "discover/shapes.h"
#include "discover/tests.h"
#include "discover/tidy.h"

/* New words open the way for others, but few formulas are more than this many finds deep. */
enum { MOST_ROUNDS = 6 };

/* A fresh start is mostly over in a few moves, which so many batches are enough to choose. */
enum { FRESH_BATCHES = 8 };

/* A term is worked out one example at a time, so its search gets this many times the effort. */
enum { TERMS_EFFORT = 16 };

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
    search_narrow(search, FRESH_BATCHES);
    const Literal fresh = improved(search, ALWAYS_0, effort);
    search_narrow(search, search->examples->batches);
    return improved(search, cheaper(search, formula, fresh), effort);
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

/* Plain tests have their chance to be joined, before a long term can pass for them all. */
Literal discover(Search *search, Quest quest)
{
    Literal best = with_fresh_start(search, search_wrap(search, quest.start), quest.effort);
    if (quest.rules && search_wrong(search, best) > 0) {
        search->effort = quest.effort;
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
        search->effort = TERMS_EFFORT * quest.effort;
        tests_find(search, best, reach);
        if (changed && search_wrong(search, best) > 0)
            screen_mistakes(search, best, quest.effort);
        if (search->pricing != pricing)
            best = with_fresh_start(search, best, quest.effort);
        changed = search_cost(search, best) < cost;
    }
    shapes_recognise(search, best);
    return search_wrap(search, best);
}

static Literal opened(void *context, int leaf)
{
    const Search *search = context;
    const SearchWord *word = search_word(search, literal_of(leaf, false));
    return word && word->from.kind == CANDIDATE_ANSWER && !leaf_is_test(&search->store, leaf)
               ? *store_operands(&search->store, leaf)
               : literal_of(leaf, false);
}

/* A stray digit or two, as in `!n0`, is a test in disguise. More are arithmetic on digits. */
static Literal without_digits(Search *search, Literal formula, double effort)
{
    const int id = literal_fragment(formula);
    int digits = 0;
    for (int i = 0; id < search->store.count && i < search->store.fragments[id].leaves; i++)
        digits += search_is_digit(search, (int)store_leaves(&search->store, id)[i]);
    if (digits == 0 || digits > 2)
        return formula;
    for (int a = 0; a < search->store.attributes; a++)
        search->words[a].bits *= search_is_digit(search, a) ? 2 : 1;
    search->pricing++;
    search->effort = effort;
    tests_find(search, formula, REACH_NEAR);
    return improved(search, formula, effort);
}

/* Another's answer may disguise a plainer formula, which shows when that answer is opened. */
Literal discover_answer(Search *search, Literal formula, double effort)
{
    search_spell(search);
    const Literal written = search_unwrap(search, formula);
    if (written == NO_LITERAL)
        return ALWAYS_0;
    Literal best = improved(search, cheaper(search, written, formula), effort);
    search->effort = effort;
    const Literal plain =
        formula_tidy(search, formula_rewrite(&search->store, best, opened, search));
    if (plain != NO_LITERAL && plain != best &&
        search_price(search, plain) < 2 * search_price(search, best))
        best = cheaper(search, best, improved(search, plain, effort));
    best = search_unwrap(search, without_digits(search, best, effort));
    search->effort = effort;
    return best == NO_LITERAL ? written : cheaper(search, best, formula_tidy(search, best));
}
