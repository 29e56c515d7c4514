#include "learner/multitask/extensions/review.h"

#include <stdlib.h>

#include "discover/discover.h"
#include "discover/offer.h"

/* From this accuracy, a task's CFs are better than guesses. */
#define PROVEN_ACCURACY 0.6

/* The passes over a batch that each step of a search earns for a trial that it has waited,
 * up to a few usual waits, so that a task that is stuck spends less and less. */
#define EFFORT_PER_TRIAL 1000.0

typedef struct {
    Task *task;
    Outlook outlook;
    Search search;
    bool solved;    /* and so it is offered nothing */
    bool promising; /* its rules are good enough to draw an answer from */
    bool told;      /* it has a concept */
    bool answering; /* its answer is wanted */
    bool may_build, builds;
    uint64_t heard; /* what is on offer now */
    bool news;      /* that, or whether it may build, has changed since the last search */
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
static void mark_proposed(Review *review, Literal old, Literal answer)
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
    if (review->solved)
        search_spell(search);
    gather(search, review->outlook, task->audition.tested);
    audition_recall(&task->audition, search);
    search_recall(search, start, false);
    add_own_list(search, &task->learner);
    RuleBook book = {0};
    const bool from_rules = review->promising && !review->told && search_wrong(search, start) > 0;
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
    const TaskMoment moment = review->outlook.moment;
    const double effort =
        EFFORT_PER_TRIAL *
        (review->solved ? USUAL_GAP : clamp_int(audition->gap, USUAL_GAP, 4 * USUAL_GAP));
    Literal found = start;
    if (!find_formula(review, start, effort, &found))
        return false;
    const Offered offered =
        review->solved ? (Offered){false, false}
                       : audition_offer(audition, search, found, moment.trials,
                                        moment.setup->tasks[moment.task].refused, review->builds);
    const bool told = review->told;
    const bool settled = review->answering && (told || review->promising ||
                                               (offered.whole && search_wrong(search, found) == 0));
    Literal draft = settled ? discover_answer(search, found,
                                              (Quest){.builds = review->builds, .effort = effort})
                            : search_unwrap(search, found);
    if (draft == NO_LITERAL || (told && !discover_prefers(search, draft, start)))
        draft = start;
    if (settled && !literal_is_constant(draft))
        mark_proposed(review, start, draft);
    /* A long formula can always be made a little better, which is no reason to hurry. */
    *gained = offered.fresh || 2 * search_wrong(search, draft) < search_wrong(search, start);
    return audition_keep(audition, &search->store, draft);
}

/*
 * Once a task has a sound answer, a search can only shorten it, which can wait for its turn.
 * Building is dear, so it is then done only once, unless the answer is still wordy.
 */
static bool is_worth_searching(Review *review, Literal start)
{
    const Audition *audition = &review->task->audition;
    const bool wrong = search_wrong(&review->search, start) > 0;
    review->builds = review->may_build;
    if (!review->told || (wrong && !review->solved))
        return wrong || review->news || (review->answering && review->promising) ||
               audition->winner_count > 0;
    const bool wordy = discover_is_wordy(&review->search, start);
    review->builds &= !audition->built || (wordy && review->solved);
    return (wrong || review->news || review->builds) &&
           audition_due(audition, review->outlook.moment.trials, false);
}

static bool hold(Review *review)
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
        audition->heard = review->heard;
        audition->built = review->may_build;
    }
    if (searching || audition_due(audition, moment.trials, false))
        audition_reschedule(audition, moment.trials, gained,
                            review->news && !review->solved && !review->told);
    audition->ripe = review->promising || review->told;
    ok = ok && !search_failed(search);
    search_free(search);
    free(examples.inputs);
    return ok;
}

/* Returns the trials that it has had of its present problem. */
static int note_any_change(Task *task, TaskMoment moment)
{
    const int start = moment.setup->tasks[moment.task].starts_at;
    const int age = start + moment.trials - max_int(task->problem_since, start);
    task->concept.withdrawn = task->problem_since > start && age <= moment.setup->epoch;
    if (task->concept.withdrawn) {
        task->concept.id = NO_FRAGMENT;
        audition_start_afresh(&task->audition, moment.trials - age);
    }
    return age;
}

bool task_review(Task *task, Outlook outlook, bool sharing)
{
    Audition *audition = &task->audition;
    const int age = note_any_change(task, outlook.moment);
    const bool numbers = task_arithmetic(outlook.moment) != NULL;
    const bool few = task->problem.few.count > 0;
    audition->proven = !few && score_balanced(&task->score) >= PROVEN_ACCURACY;

    Review review = {task,
                     outlook,
                     .solved = task_is_content(task),
                     .promising = task_is_promising(task),
                     .told = task->concept.id != NO_FRAGMENT,
                     .answering = (sharing || numbers) && !few,
                     .heard = gather_news(outlook)};
    review.may_build = numbers && (review.promising || age >= task->learner.parameters.patience);
    review.news = review.heard != audition->heard || review.may_build != audition->built;
    /* It searches for what its rules lack, or for its answer, and sooner if either is new. */
    const bool has_terms = numbers && !literal_is_constant(audition->draft);
    const bool asking = !review.solved && (review.heard || review.may_build || has_terms);
    const bool ripe = review.answering && (review.promising || review.told);
    const bool urgent = (ripe && !audition->ripe) || (asking && review.news && !review.told);
    return !(asking || ripe) || !audition_due(audition, outlook.moment.trials, urgent) ||
           hold(&review);
}
