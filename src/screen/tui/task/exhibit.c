/* A task's rules put to one example: its CFs' values, the rules that match, and their vote. */
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "screen/draw/tree.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/widgets.h"

enum { SHOWN_CFS = 6, SHOWN_RULES = 6 };

BatchBits *exhibit_values(const Exhibit *exhibit)
{
    const FragmentStore *store = &exhibit->book->store;
    BatchBits *values = must_alloc((size_t)store->count, sizeof *values);
    instance_spread(exhibit->example, store->attributes, values);
    store_evaluate(store, values, 0);
    return values;
}

bool exhibit_open(Exhibit *exhibit, const App *app, int task, const Instance *example)
{
    const Snapshot *snapshot = app->snapshot;
    const RuleBook *book = &snapshot->tasks[task].book;
    const TaskSetup *setup = &snapshot->setup.tasks[task];
    if (book->store.attributes == 0)
        return false;
    *exhibit = (Exhibit){app,
                         task,
                         example,
                         book,
                         {&vote_method, &snapshot->setup, .readout = NULL},
                         .defined = setup->problem.kind <= PROBLEM_FORMULA,
                         .truth = -1};
    const TaskMoment moment = {&snapshot->setup, 0, task, snapshot->tasks[task].trials};
    exhibit->spec = task_state(moment).problem;
    exhibit->vote.books[task] = book;
    BatchBits *values = exhibit_values(exhibit);
    Prediction prediction;
    must(predictor_ask(&exhibit->vote, task, (Instances){.count = 1, .inputs = values},
                       &prediction));
    exhibit->chance = book->count ? prediction.chances[task][0] : 0.5F;
    free(values);
    if (!exhibit->defined)
        return true;
    MxofError error;
    must(task_problem(&exhibit->problem, moment, &error));
    instance_spread(example, setup->problem.bits, exhibit->problem.values);
    exhibit->truth = bits_get(problem_labels(&exhibit->problem).words, 0);
    return true;
}

void exhibit_close(Exhibit *exhibit)
{

    problem_free(&exhibit->problem);
}

void draw_verdict(const Exhibit *exhibit, Pen *pen)
{
    const double chance = exhibit->chance;
    if (chance == 0.5) {
        pen_text(pen, plain(ROLE_MUTED), "The rules cannot tell.");
        return;
    }
    const bool answer = chance > 0.5;
    pen_printf(pen, plain(ROLE_TEXT), "The rules say %s (%.0f%%) ",
               answer_name(exhibit->app->snapshot, answer), 100 * (answer ? chance : 1 - chance));
    if (exhibit->truth >= 0)
        pen_text(pen, bold(answer == exhibit->truth ? ROLE_GOOD : ROLE_BAD),
                 answer == exhibit->truth ? "✓" : "× wrong");
}

static void draw_values(const Exhibit *exhibit, const BatchBits *values, Pen *pen)
{
    const Pool *pool = &exhibit->app->snapshot->pool;
    const SharedList *list = &pool->lists[exhibit->task];
    const FragmentStore *store = &exhibit->book->store;
    if (list->count)
        pen_heading(pen, "Its best CFs on the example");
    for (int i = 0; i < min_int(list->count, SHOWN_CFS); i++) {
        const int id = store_find(store, &pool->store, list->entries[i].fragment);
        if (id == NO_FRAGMENT)
            continue;
        const Literal literal = fragment_readable(store, id);
        const bool value = bits_get(literal_value(values, literal).words, 0);
        Text text = {0};
        literal_print(&text, app_notation(exhibit->app, store), literal);
        pen_printf(pen, value ? bold(ROLE_TEXT) : plain(ROLE_MUTED), " %d  ", value);
        formula_draw(pen, text_string(&text), pen_room(pen), false);
        text_free(&text);
        pen_newline(pen);
    }
}

void draw_vote(const Exhibit *exhibit, Pen *pen)
{
    const RuleBook *book = exhibit->book;
    const Rule **matching = must_alloc((size_t)book->count + 1, sizeof(Rule *));
    int count = 0;
    double sums[2] = {0, 0};
    BatchBits *values = exhibit_values(exhibit);
    for (const Rule *rule = book->rules; rule < book->rules + book->count; rule++) {
        if (!conjunction_value(values, rule->condition, batch_first(1)).words[0])
            continue;
        matching[count++] = rule;
        for (int answer = 0; answer < 2; answer++)
            sums[answer] +=
                (double)(rule_support(rule,
                                      exhibit->vote.setup->tasks[exhibit->task].parameters.mirrored,
                                      answer) /
                         REWARD);
    }
    draw_values(exhibit, values, pen);
    free(values);
    pen_heading(pen, "The vote on the example");
    pen_wrapf(pen, plain(ROLE_TEXT), "%s rule%s match: %.2f for %s, and %.2f for %s.",
              numeral_grouped(count).text, plural(count), sums[0],
              answer_name(exhibit->app->snapshot, false), sums[1],
              answer_name(exhibit->app->snapshot, true));
    const int shown = rulebook_pick_fittest(book, matching, count, SHOWN_RULES);
    for (int i = 0; i < shown; i++, pen_newline(pen)) {
        pen_printf(pen, plain(ROLE_MUTED), " %.2f for %s if ", (double)matching[i]->stats.fitness,
                   answer_name(exhibit->app->snapshot, rule_class(matching[i])));
        draw_condition(exhibit->app, pen, book, matching[i], pen_room(pen), false);
    }
    free(matching);
}
