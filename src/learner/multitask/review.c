#include "learner/multitask/review.h"

#include <stdlib.h>

#include "discover/discover.h"
#include "discover/offer.h"

/* From this accuracy, a task's CFs are better than guesses. */
#define PROVEN_ACCURACY 0.6

/* The passes over a batch that each step of a search earns for a trial that it has waited. */
#define EFFORT_PER_TRIAL 1000.0

typedef struct {
    Task *task;
    Outlook outlook;
    Search search;
    bool content, promising;
    bool answering; /* its answer is wanted */
    bool builds;
    bool news; /* from the others */
} Review;

bool task_is_promising(const Task *task)
{
    return !task->problem.few.count &&
           task->score.trials - task->score.changed_at >= SCORE_WINDOW &&
           score_balanced(&task->score) >= STILL_SOLVED_ACCURACY;
}

/* What the task has thought of too is not owed to anybody. */
static void add_own_list(Search *search, const Learner *learner)
{
    for (int i = 0; i < learner->observed.count; i++) {
        const int id = learner->observed.entries[i].fragment;
        const OriginKind origin = learner->features.notes[id].origin.kind;
        SearchWord *word = search_own(
            search, search_import(search, &learner->features.store, literal_of(id, false)));
        if (word && origin != ORIGIN_RECEIVED &&
            !store_reads_concepts(&learner->features.store, id))
            word->lent = false;
    }
}

static Literal draft_of(Search *search, const Task *task)
{
    const Concept *concept = &task->concept;
    return concept->id == NO_FRAGMENT
               ? search_import(search, &task->audition.store, task->audition.draft)
               : search_import(search, &concept->store,
                               *store_operands(&concept->store, concept->id));
}

/* Others' answers follow a correction of this one, but not a change of its mind. */
static void propose(Review *review, Literal old, Literal answer)
{
    Search *search = &review->search;
    Concept *concept = &review->task->concept;
    ExampleSet differing;
    search_values(search, formula_of_two(&search->store, OP_XOR, old, answer), &differing);
    const Counts changed = search_count(search, &differing);
    concept->proposed = concept->id == NO_FRAGMENT || answer != old;
    concept->followed = changed.of[0] + changed.of[1] <=
                        (1 - STILL_SOLVED_ACCURACY) * (search->counts.of[0] + search->counts.of[1]);
}

static bool find_formula(Review *review, Literal start, double effort, Literal *found)
{
    Search *search = &review->search;
    Task *task = review->task;
    if (review->content)
        search_spell(search);
    gather(search, review->outlook, task->audition.tested);
    audition_recall(&task->audition, search);
    search_recall(search, start, false);
    add_own_list(search, &task->learner);
    RuleBook book = {0};
    const bool from_rules = review->promising && search_wrong(search, start) > 0;
    if (from_rules)
        rulebook_of(&book, &task->learner);
    const bool ok = !book.failed;
    if (ok)
        *found =
            discover(search, (Quest){start, from_rules ? &book : NULL, review->builds, effort});
    rulebook_free(&book);
    return ok;
}

/* An answer is told once the rules have it, or are being handed it whole. */
static bool search_and_offer(Review *review, Literal start, bool *gained)
{
    Search *search = &review->search;
    Task *task = review->task;
    Audition *audition = &task->audition;
    const int trials = task->learner.trials;
    const double effort = EFFORT_PER_TRIAL * (review->content ? 500 : max_int(500, audition->gap));
    Literal found = start;
    if (!find_formula(review, start, effort, &found))
        return false;
    const Offered offered =
        review->content
            ? (Offered){false, false}
            : audition_offer(
                  audition, search, found, trials,
                  review->outlook.moment.setup->tasks[review->outlook.moment.task].refused,
                  review->builds);
    const bool told = task->concept.id != NO_FRAGMENT;
    const bool settled = review->answering && (told || review->promising ||
                                               (offered.whole && search_wrong(search, found) == 0));
    Literal draft = settled ? discover_answer(search, found,
                                              (Quest){.builds = review->builds, .effort = effort})
                            : search_unwrap(search, found);
    if (draft == NO_LITERAL || (told && !discover_prefers(search, draft, start)))
        draft = start;
    if (settled && !literal_is_constant(draft))
        propose(review, start, draft);
    *gained = offered.fresh || (task->concept.proposed && search_wrong(search, draft) > 0 &&
                                search_wrong(search, draft) < search_wrong(search, start));
    return audition_keep(audition, &search->store, draft);
}

/* With no mistakes to mend, a search can only shorten the formula, or offer it anew. */
static bool is_worth_searching(Review *review, Literal start)
{
    const Task *task = review->task;
    const bool wrong = search_wrong(&review->search, start) > 0;
    if (task->concept.id == NO_FRAGMENT || (wrong && !review->content))
        return wrong || review->news || (review->answering && review->promising) ||
               task->audition.winner_count > 0;
    const bool wordy = review->builds && discover_is_wordy(&review->search, start);
    review->builds &= wordy || task->audition.heard % 2 == 0;
    return (wrong || review->news || wordy) &&
           audition_due(&task->audition, task->learner.trials, false);
}

static bool hold(Review *review, uint64_t heard)
{
    Task *task = review->task;
    Search *search = &review->search;
    Audition *audition = &task->audition;
    const TaskMoment moment = review->outlook.moment;
    const Random random =
        random_stream(moment.seed, setup_task_name(moment.setup, moment.task), "audition");
    Examples examples;
    bool gained = false;
    bool ok = problem_examples(&examples, &task->problem, moment, audition->batches) &&
              search_init(search, &examples, task_arithmetic(moment),
                          random_branch(random, (uint64_t)moment.trials));
    search->builder.source = moment.task;
    const Literal start = ok ? draft_of(search, task) : ALWAYS_0;
    const bool searching = ok && is_worth_searching(review, start);
    if (searching) {
        ok = search_and_offer(review, start, &gained);
        audition->heard = heard;
    }
    if (searching || audition_due(audition, moment.trials, false))
        audition_reschedule(audition, moment.trials, gained,
                            review->news && !review->content && task->concept.id == NO_FRAGMENT);
    ok = ok && !search_failed(search);
    search_free(search);
    free(examples.inputs);
    return ok;
}

bool task_review(Task *task, Outlook outlook, bool sharing)
{
    Audition *audition = &task->audition;
    const TaskMoment moment = outlook.moment;
    const bool numbers = task_arithmetic(moment) != NULL;
    const bool few = task->problem.few.count > 0;
    const int start = moment.setup->tasks[moment.task].starts_at;
    const int age = start + moment.trials - max_int(task->problem_since, start);
    task->concept.withdrawn = task->problem_since > start && age <= moment.setup->epoch;
    task->concept.id = task->concept.withdrawn ? NO_FRAGMENT : task->concept.id;
    audition->proven = !few && score_balanced(&task->score) >= PROVEN_ACCURACY;

    Review review = {task, outlook, .content = task_is_content(task), task_is_promising(task),
                     (sharing || numbers) && !few};
    const bool may_build =
        numbers && (review.promising || age >= task->learner.parameters.patience);
    review.builds = may_build;
    const bool told = task->concept.id != NO_FRAGMENT;
    const uint64_t heard = 2 * gather_news(outlook) + may_build;
    const uint64_t felt = 2 * (uint64_t)task->problem_since + (review.promising || told);
    const bool asking =
        !review.content && (heard || (numbers && !literal_is_constant(audition->draft)));
    review.news = heard != audition->heard;
    if (!(asking || (review.answering && (review.promising || told))) ||
        !audition_due(audition, moment.trials,
                      felt != audition->felt || (review.news && asking && !told)))
        return true;
    audition->felt = felt;
    return hold(&review, heard);
}
