#include "screen/live/tour.h"

#include "base/must.h"
#include "base/number.h"
#include "learner/fragment/formula.h"
#include "report/program/program.h"
#include "scenario/caption.h"

typedef struct {
    const System *system, *twin;
} Subjects;

static void add_solved(Text *out, const System *system, int task)
{
    const int trials = system_solved_at(system, task);
    text_add(out, trials ? numeral_grouped(trials).text : "(not yet)");
}

static void add_solved_count(Text *out, const System *system)
{
    int count = 0;
    for (int task = 0; task < system->task_count; task++)
        count += system_solved_at(system, task) > 0;
    text_printf(out, "%d", count);
}

static void fill_blank(Text *out, Blank blank, const void *context)
{
    const Subjects *subjects = context;
    const bool of_twin = blank.kind == BLANK_TWIN_ACCURACY || blank.kind == BLANK_TWIN_SOLVED ||
                         blank.kind == BLANK_TWIN_MISTAKES || blank.kind == BLANK_TWIN_SOLVED_COUNT;
    const System *system = of_twin ? subjects->twin : subjects->system;
    if (!system) {
        text_add(out, "(the twin is off)");
        return;
    }
    const int task = blank.tasks[0];
    const SharedList *list = &system->pool.lists[task];
    switch (blank.kind) {
    case BLANK_TRIAL: text_add(out, numeral_grouped(system->trial).text); break;
    case BLANK_ACCURACY:
    case BLANK_TWIN_ACCURACY:
        text_printf(out, "%.1f%%", 100 * system_accuracy(system, task));
        break;
    case BLANK_SOLVED:
    case BLANK_TWIN_SOLVED: add_solved(out, system, task); break;
    case BLANK_RELSS:
        text_printf(out, "%.2f", system_relatedness(system, task, blank.tasks[1]));
        break;
    case BLANK_LIST_SIZE: text_printf(out, "%d", list->count); break;
    case BLANK_RECEIVED:
        text_add(out, numeral_grouped(system->tasks[task]->inbox.received).text);
        break;
    case BLANK_MISTAKES:
    case BLANK_TWIN_MISTAKES:
        text_add(out, numeral_grouped(score_mistakes(&system->tasks[task]->score)).text);
        break;
    case BLANK_SOLVED_COUNT:
    case BLANK_TWIN_SOLVED_COUNT: add_solved_count(out, system); break;
    case BLANK_BEST_CF:
        if (list->count)
            program_print_cf(out, &system->setup, &system->pool,
                             setup_notation(&system->setup, task, &system->pool.store),
                             list->entries[0].fragment);
        break;
    }
}

int tour_step_cf(const TourStep *step, const Scenario *scenario, const FragmentStore *in)
{
    FragmentStore store;
    MxofError error;
    must(store_init(&store, MAX_BITS));
    const Literal literal =
        step->cf ? formula_parse(&store, scenario->formula_names, step->cf, &error).literal
                 : NO_LITERAL;
    const int id =
        literal == NO_LITERAL ? NO_FRAGMENT : store_find(in, &store, literal_fragment(literal));
    store_free(&store);
    return id;
}

/* Whether the task's OL holds the step's CF, or any built one, having got it as the cue says. */
static bool lists_cf(const TourStep *step, const Scenario *scenario, const Learner *learner)
{
    const FragmentStore *own = &learner->features.store;
    const int wanted = tour_step_cf(step, scenario, own);
    for (int i = 0; i < learner->observed.count; i++) {
        const int id = learner->observed.entries[i].fragment;
        if ((step->cf ? id == wanted : id >= own->attributes) &&
            (step->when == CUE_LISTED ||
             learner->features.notes[id].origin.kind == ORIGIN_RECEIVED))
            return true;
    }
    return false;
}

static bool has_happened_to(const TourStep *step, const Scenario *scenario, const System *system,
                            int task)
{
    switch (step->when) {
    case CUE_TRIAL: return true;
    case CUE_END: return system->trial >= scenario->trials;
    case CUE_SOLVED: return system_solved_at(system, task) > 0;
    case CUE_JOINED:
        return system_task_phase(system, task) != TASK_WAITING &&
               (step->task == task || system->setup.tasks[task].starts_at > 0);
    case CUE_LISTED:
    case CUE_ADOPTED: return lists_cf(step, scenario, &system->tasks[task]->learner);
    }
    return false;
}

static bool has_happened(const TourStep *step, const Scenario *scenario, const System *system)
{
    for (int task = 0; system->trial >= step->at && task < system->task_count; task++)
        if ((step->task == NO_TASK || step->task == task) &&
            has_happened_to(step, scenario, system, task))
            return true;
    return false;
}

/* Under another seed a CF may never come, and then must not hold up the steps after it. */
static bool is_passed_over(const Scenario *scenario, int index, const System *system)
{
    const TourStep *step = &scenario->tour[index];
    const bool awaits_cf = step->when == CUE_LISTED || step->when == CUE_ADOPTED;
    const bool overtaken = awaits_cf && index + 1 < scenario->tour_count &&
                           step[1].when == CUE_SOLVED && has_happened(step + 1, scenario, system);
    return (overtaken || system->trial >= scenario->trials) &&
           !has_happened(step, scenario, system);
}

const TourStep *tour_advance(Tour *tour, const Scenario *scenario, const System *system,
                             const System *twin)
{
    while (tour->shown < scenario->tour_count && is_passed_over(scenario, tour->shown, system))
        tour->trials[tour->shown++] = system->trial;
    if (tour->shown == scenario->tour_count ||
        !has_happened(&scenario->tour[tour->shown], scenario, system))
        return NULL;
    const TourStep *step = &scenario->tour[tour->shown];
    MxofError error;
    caption_expand(&tour->captions[tour->shown], scenario, step->say, fill_blank,
                   &(Subjects){system, twin}, &error);
    tour->trials[tour->shown++] = system->trial;
    tour->reached = tour->shown;
    return step;
}

int tour_step_at(const Tour *tour, int trial)
{
    int step = tour->shown - 1;
    while (step >= 0 && (tour->trials[step] > trial || tour->captions[step].length == 0))
        step--;
    return step;
}

void tour_truncate(Tour *tour, int trial)
{
    while (tour->shown > 0 && tour->trials[tour->shown - 1] > trial)
        text_free(&tour->captions[--tour->shown]);
    tour->reached = min_int(tour->reached, tour_step_at(tour, MAX_TRIALS) + 1);
}

int tour_neighbour(const Tour *tour, int direction)
{
    int step = tour->reached - 1 + direction;
    while (step >= 0 && step < tour->shown && tour->captions[step].length == 0)
        step += direction;
    return step < tour->shown ? max_int(step, -1) : -1;
}
