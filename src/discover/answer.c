#include "discover/answer.h"

#include <limits.h>

#include "discover/discover.h"

/* For each step. A long formula gets more turns, while each of them mends some mistakes. */
enum { MOST_TURNS = 6 };
#define EFFORT 4e6

/*
 * Others may be built on what the task has told them, so that gives way only to something better.
 * A draft may have been cheap to believe for a lent word that is now spelled out, so one that makes
 * no mistake does not give way to one that does.
 */
static Literal find(Search *search, const RuleBook *book)
{
    const Literal told =
        book->concept > 0
            ? search_import(search, &book->store, *store_operands(&book->store, book->concept))
            : ALWAYS_0;
    const bool flawless = search_wrong(search, told) == 0;
    if (flawless && book->concept > 0 && !leaf_is_wrapper(&book->store, book->concept))
        return told;
    search_spell(search);
    search_recall(search, told, true);
    Quest quest = {told, book, true, EFFORT};
    for (int turn = 0, before = INT_MAX;
         turn < MOST_TURNS && search_wrong(search, quest.start) < before; turn++) {
        before = search_wrong(search, quest.start);
        quest.start = discover(search, quest);
        quest.rules = NULL;
    }
    const Literal found = discover_answer(search, quest.start, quest);
    return found != NO_LITERAL && discover_prefers(search, found, told) &&
                   !(flawless && search_wrong(search, found) > 0)
               ? found
               : told;
}

bool answer_find(Answer *answer, const RuleBook *book, const Examples *examples,
                 const FormulaNames *names)
{
    *answer = (Answer){.formula.literal = NO_LITERAL};
    Search search;
    bool ok = search_init(&search, examples, names, (Random){0}) &&
              store_init(&answer->store, examples->attributes);
    if (ok) {
        const Literal found = find(&search, book);
        Formula *formula = &answer->formula;
        answer->examples = search.counts.of[0] + search.counts.of[1];
        formula->wrong = search_wrong(&search, found);
        formula->constant = found == ALWAYS_1;
        if (!literal_is_constant(found)) {
            formula->literal = store_import_literal(&answer->store, &search.store, found);
            formula->leaves = search.store.fragments[literal_fragment(found)].leaves;
        }
    }
    ok = ok && !search_failed(&search) && !answer->store.failed;
    search_free(&search);
    return ok;
}

void answer_free(Answer *answer)
{
    store_free(&answer->store);
}

void answer_print(Text *out, const Answer *answer, Notation notation)
{
    notation.store = &answer->store;
    if (answer->formula.literal == NO_LITERAL)
        text_add(out, answer->formula.constant ? "1" : "0");
    else
        literal_print(out, notation, answer->formula.literal);
}

BatchBits answer_evaluate(const Answer *answer, BatchBits *values)
{
    if (answer->formula.literal == NO_LITERAL)
        return batch_first(answer->formula.constant ? BATCH_SIZE : 0);
    store_evaluate(&answer->store, values, 0);
    return literal_value(values, answer->formula.literal);
}
