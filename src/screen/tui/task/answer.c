/* A task's answer with its check, where its parts came from, and why it may have stalled. */
#include <math.h>

#include "base/utf8.h"
#include "report/explain/answer_text.h"
#include "report/explain/diagnosis.h"
#include "screen/draw/tree.h"
#include "screen/tui/task/parts.h"
#include "screen/tui/widgets.h"

enum { TREE_LINES = 40, EARLIEST_STALL = 5000 };

#define LEAST_PROGRESS 0.02F

/* Such as "c & part1, where part1 = a ^ b". */
static void add_line(Text *out, const Program *program, int task)
{
    const char *joint = ", where ";
    text_add(out, program->tasks[task].formula);
    for (int i = program->part_count - 1; i >= 0; i--) {
        if (!task_set_has(program->parts[i]->used_by, task))
            continue;
        text_printf(out, "%s%s = %s", joint, program->parts[i]->name, program->parts[i]->formula);
        joint = "; ";
    }
}

void draw_answer(const App *app, int task, Pen *pen, int lines)
{
    const AnswerFinding *finding = app_answer(app, task);
    if (!finding) {
        pen_wrap(pen, plain(ROLE_MUTED),
                 app->snapshot->tasks[task].trials ? "…" : "No answer yet.");
        return;
    }
    Text text = {0};
    text_add(&text, finding->answer.formula.literal == NO_LITERAL ? "always " : "");
    if (app->shown.program && task_set_has(app->shown.answered, task))
        add_line(&text, app->shown.program, task);
    else
        answer_print(&text, &finding->answer, without_parts(app_notation(app, NULL)));
    if (utf8_width(text_string(&text)) > pen->width)
        formula_squeeze(&text);
    const int height = min_int(lines, wrapped_height(text_string(&text), pen->width));
    Pen formula = pen_within(pen, (Rect){0, pen->y, pen->width, height});
    if (height == 1)
        formula_draw(&formula, text_string(&text), pen->width, false);
    else
        pen_wrap(&formula, plain(ROLE_TEXT), text_string(&text));
    pen_move(&formula, pen->width - 1, height - 1);
    pen_text(&formula, plain(ROLE_MUTED), height > 1 && formula.bottom > height ? "…" : "");
    pen_move(pen, 0, pen->y + height);
    text_clear(&text);
    const AnswerCheck *check = &finding->check;
    text_add(&text, check->proved ? "✓ " : check->wrong ? "× " : "");
    answer_describe(&text, &finding->answer, check);
    pen_wrap(pen,
             check->proved  ? bold(ROLE_GOOD)
             : check->wrong ? bold(ROLE_WARNING)
                            : plain(ROLE_MUTED),
             text_string(&text));
    text_free(&text);
}

typedef struct {
    const Snapshot *snapshot;
    const FragmentStore *store;
    int task;
} Provenance;

/* Nested XORs and ANDs are flattened, so a received CF may be only some of a node's operands. */
static bool is_among_operands(const FragmentStore *store, int node, const FragmentStore *from,
                              int part)
{
    bool among = store->fragments[node].op == from->fragments[part].op;
    for (int i = 0; among && i < from->fragments[part].arity; i++) {
        const Literal wanted = store_operands(from, part)[i];
        const int id = store_find(store, from, literal_fragment(wanted));
        among = false;
        for (int j = 0; id != NO_FRAGMENT && j < store->fragments[node].arity; j++)
            among |= store_operands(store, node)[j] == literal_of(id, literal_negated(wanted));
    }
    return among;
}

static void note_source(Pen *pen, int fragment, const void *context)
{
    const Provenance *of = context;
    const Journal *journal = &of->snapshot->journal;
    const Listing *best = NULL;
    for (int i = 0; fragment >= of->store->attributes && i < journal->listing_count; i++) {
        const Listing *listing = &journal->listings[i];
        if (listing->task == of->task &&
            is_among_operands(of->store, fragment, &journal->store, listing->fragment) &&
            listing->origin.kind == ORIGIN_RECEIVED && listing->origin.source != of->task &&
            (!best || journal->store.fragments[listing->fragment].leaves >
                          journal->store.fragments[best->fragment].leaves))
            best = listing;
    }
    if (best)
        pen_printf(
            pen, plain(ROLE_WARNING), "  ← %sfrom %s at %s",
            journal->store.fragments[best->fragment].arity < of->store->fragments[fragment].arity ||
                    (store_reads_concepts(of->store, fragment) &&
                     !store_is_leaf(of->store, fragment))
                ? "partly "
                : "",
            task_name(of->snapshot, best->origin.source), numeral_grouped(best->origin.trial).text);
}

void draw_answer_tree(const App *app, int task, Pen *pen)
{
    const FragmentStore *store;
    const Literal formula = app_answer_shown(app, task, &store);
    if (formula == NO_LITERAL)
        return;
    pen_heading(pen, "The answer as a tree");
    const Provenance provenance = {app->snapshot, store, task};
    tree_draw_noted(pen, app_notation(app, store), formula, TREE_LINES,
                    (TreeNotes){note_source, &provenance});
}

/* The mean accuracy between two shares of the task's trials so far. */
static float accuracy_between(const Snapshot *snapshot, int task, double from, double to)
{
    const Series *series = &snapshot->series;
    const int start = snapshot->setup.tasks[task].starts_at;
    const int first = (int)(start + from * snapshot->tasks[task].trials) / series->stride;
    const int last = min_int((int)(start + to * snapshot->tasks[task].trials) / series->stride,
                             series->count - 1);
    float sum = 0;
    for (int point = first; point <= last; point++)
        sum += series->tasks[task].values[0][METRIC_ACCURACY][point];
    return sum / (float)max_int(1, last - first + 1);
}

static bool has_stalled(const Snapshot *snapshot, int task)
{
    const TaskView *view = &snapshot->tasks[task];
    return view->phase == TASK_LEARNING && view->trials >= EARLIEST_STALL &&
           view->balanced < (view->own.solved_at ? 0.95 : SOLVED_ACCURACY) &&
           accuracy_between(snapshot, task, 0.8, 1) - accuracy_between(snapshot, task, 0.5, 0.7) <
               LEAST_PROGRESS;
}

void draw_diagnosis(const App *app, int task, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const AnswerFinding *finding = app_answer(app, task);
    if (!finding || !has_stalled(snapshot, task))
        return;
    Symptoms symptoms = {&snapshot->tasks[task].book,
                         &snapshot->setup.tasks[task].parameters,
                         (double)finding->answer.formula.wrong /
                             max_int(1, finding->answer.examples),
                         snapshot->transfer,
                         .received = snapshot->tasks[task].received,
                         .examples = snapshot->setup.tasks[task].problem.examples};
    for (int source = 0; source < snapshot->task_count; source++) {
        if (source == task)
            continue;
        symptoms.sources++;
        symptoms.closest = larger(symptoms.closest, pool_relss(&snapshot->pool, source, task));
        symptoms.adopted += journal_flow(&snapshot->journal, source, task).adopted;
    }
    Cause causes[MOST_CAUSES];
    const int count = diagnose(&symptoms, causes);
    const bool exact = finding->check.proved;
    pen_heading(pen,
                exact ? "Why do its rules err, though its answer does not?" : "Why is it stuck?");
    for (int i = 0; i < count; i++) {
        pen_wrap(pen, plain(ROLE_TEXT), causes[i].evidence);
        pen->x = 2;
        pen_wrapf(pen, plain(ROLE_ACCENT), "Try %s.", causes[i].advice);
    }
}
