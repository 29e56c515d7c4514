#include "learner/multitask/concept.h"

#include <math.h>

/* Reviews grow rarer while they change nothing. */
enum { SOONEST_REVIEW = 500, LATEST_REVIEW = 16000 };

enum { REVIEWED_BATCHES = 16 };

#define PROMISING_ACCURACY 0.97
#define FAILING_ACCURACY 0.9
#define MOST_SLIPS 0.004

bool concept_init(Concept *concept, int attributes)
{
    *concept = (Concept){.id = NO_FRAGMENT, .patience = SOONEST_REVIEW};
    return store_init(&concept->store, attributes);
}

void concept_free(Concept *concept)
{
    store_free(&concept->store);
}

/* How many of so many examples a right answer may miss. */
static double allowance(TaskMoment moment, int examples)
{
    const double flipped = examples * (double)task_state(moment).noise;
    return MOST_SLIPS * examples + flipped + 2 * sqrt(flipped);
}

bool concept_define(Concept *concept, TaskMoment moment, const FragmentStore *from, Literal formula)
{
    store_clear(&concept->store);
    const Literal own = store_import_literal(&concept->store, from, formula);
    concept->id = own == NO_LITERAL ? NO_FRAGMENT
                                    : store_define(&concept->store,
                                                   setup_task_name(moment.setup, moment.task), own);
    if (!concept->first_at)
        concept->first_at = moment.setup->tasks[moment.task].starts_at + moment.trials;
    concept->patience = SOONEST_REVIEW;
    return !concept->store.failed;
}

static bool distil(Concept *concept, const Learner *learner, TaskMoment moment,
                   const Examples *examples, int wrong)
{
    RuleBook book;
    Answer answer = {0};
    rulebook_of(&book, learner);
    bool ok = !book.failed &&
              answer_distil_briefly(&answer, &book, examples,
                                    (int)allowance(moment, examples->batches * BATCH_SIZE));
    const Literal formula = answer.formula.literal;
    if (ok && formula != NO_LITERAL && answer.formula.wrong < wrong &&
        answer.formula.wrong <= allowance(moment, answer.examples))
        ok = concept_define(concept, moment, &answer.store, formula);
    answer_free(&answer);
    rulebook_free(&book);
    return ok;
}

bool concept_review(Concept *concept, const Learner *learner, const Score *score, TaskMoment moment)
{
    const bool promising =
        score->trials >= SCORE_WINDOW && score_balanced(score) >= PROMISING_ACCURACY;
    if (score_balanced(score) < FAILING_ACCURACY)
        concept->id = NO_FRAGMENT;
    if (!promising) {
        concept->next_review = 0;
        concept->patience = SOONEST_REVIEW;
    }
    if (!promising || moment.trials < concept->next_review)
        return true;
    Examples examples;
    ExampleSet ones;
    MxofError error;
    bool ok =
        task_examples(&examples, moment, REVIEWED_BATCHES, &error) &&
        (concept->id == NO_FRAGMENT ||
         examples_evaluate(&examples, &concept->store, literal_of(concept->id, false), &ones));
    const int wrong =
        ok && concept->id != NO_FRAGMENT ? examples_wrong(&examples, &ones) : INT32_MAX;
    if (ok && wrong > 2 * allowance(moment, examples.batches * BATCH_SIZE))
        concept->id = NO_FRAGMENT;
    concept->next_review = moment.trials + concept->patience;
    concept->patience = min_int(2 * concept->patience, LATEST_REVIEW);
    concept->revisited = wrong > 0;
    ok = ok && (wrong == 0 || distil(concept, learner, moment, &examples, wrong));
    free(examples.inputs);
    return ok;
}

void concept_archive(Concept *concept, Archive *archive)
{
    store_archive(&concept->store, archive);
    archive_int(archive, &concept->id, NO_FRAGMENT, concept->store.count - 1);
    archive_int(archive, &concept->first_at, 0, MAX_TRIALS);
    archive_int(archive, &concept->next_review, 0, MAX_TRIALS + LATEST_REVIEW);
    archive_int(archive, &concept->patience, SOONEST_REVIEW, LATEST_REVIEW);
    archive_require(archive, concept->id == NO_FRAGMENT ||
                                 concept->store.fragments[concept->id].op == OP_CONCEPT);
}
