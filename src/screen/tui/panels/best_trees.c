#include "screen/tui/panels/best_trees.h"

#include "screen/draw/tree.h"
#include "screen/tui/story.h"
#include "screen/tui/widgets.h"

enum { TREE_GAP = 3, MOST_TREES = 12, MOST_LEAVES = 40 };

typedef struct {
    const Snapshot *snapshot;
    const FragmentStore *store;
    int task;
    TaskSet *lenders; /* the tasks that a drawn part came from */
} Borrowing;

/*
 * The task that found a CF which this one has borrowed, or NO_TASK. An answer may be written in
 * terms of another's that it never borrowed. In what was built around another's answer, only that
 * answer is borrowed.
 */
static int lender_of(const Snapshot *snapshot, const FragmentStore *store, int task, int fragment)
{
    const Help *help = &snapshot->journal.help;
    const bool concept = store->fragments[fragment].op == OP_CONCEPT;
    if (fragment < store->attributes || task >= help->task_count ||
        (!concept && store_reads_concepts(store, fragment)))
        return NO_TASK;
    const uint32_t leaf = *store_leaves(store, fragment);
    for (int i = 0; i < help->accounts[task].loan_count * MOST_FINDERS; i++) {
        const Loan *loan = &help->accounts[task].loans[i / MOST_FINDERS];
        const Find find = loan->finders[i % MOST_FINDERS];
        if (find.share == 0 || find.source >= snapshot->task_count ||
            loan->gained + loan->lost == 0)
            continue;
        int spelled = loan->fragment;
        while (help->store.fragments[spelled].op == OP_CONCEPT)
            spelled = literal_fragment(*store_operands(&help->store, spelled));
        if (concept ? snapshot->pool.lists[find.source].leaf == leaf &&
                          store_has_leaf(&help->store, loan->fragment, leaf)
                    : help->store.fragments[spelled].hash == store->fragments[fragment].hash)
            return find.source;
    }
    return NO_TASK;
}

static Role role_of(int fragment, const void *context)
{
    const Borrowing *borrowing = context;
    const int lender = lender_of(borrowing->snapshot, borrowing->store, borrowing->task, fragment);
    if (lender == NO_TASK)
        return ROLE_TEXT;
    task_set_add(borrowing->lenders, lender);
    return task_role(lender);
}

static Rect size_of(const Pen *pen, Notation notation, Literal literal)
{
    if (notation.store->fragments[literal_fragment(literal)].leaves > MOST_LEAVES)
        return (Rect){.width = pen->width + 1};
    Pen hidden = pen_within(pen, (Rect){0});
    tree_draw_diagram(&hidden, notation, literal);
    return (Rect){0, 0, hidden.right, hidden.bottom};
}

/* Trees set like words on lines. */
typedef struct {
    Literal literals[MOST_TREES];
    Rect places[MOST_TREES];
    int count;
    int right, bottom;
} Grove;

static bool plant(Grove *grove, const Pen *pen, Notation notation, Literal literal)
{
    Rect place = size_of(pen, notation, literal);
    const Rect *last = &grove->places[max_int(0, grove->count - 1)];
    const int x = grove->count ? last->x + last->width + TREE_GAP : 0;
    const bool beside = x + place.width <= pen->width;
    place.x = beside ? x : 0;
    place.y = beside ? last->y : grove->bottom + 1;
    if (place.width > pen->width || place.y + place.height > pen->height - 1)
        return false;
    grove->literals[grove->count] = literal;
    grove->places[grove->count++] = place;
    grove->right = max_int(grove->right, place.x + place.width);
    grove->bottom = max_int(grove->bottom, place.y + place.height);
    return true;
}

/* An answer that is just another task's name would pass for a loan, so it is spelled out. */
static Literal answer_of(const Snapshot *snapshot, const Program *program, int task)
{
    const FragmentStore *store = &program->store;
    Literal answer = program->tasks[task].literal;
    while (program_line_of(program, literal_fragment(answer)) &&
           lender_of(snapshot, store, task, literal_fragment(answer)) == NO_TASK)
        answer = literal_flip_if(*store_operands(store, literal_fragment(answer)),
                                 literal_negated(answer));
    return answer;
}

static bool names_a_task(const ProgramLine *line)
{
    for (int i = 0; i < line->read_count; i++)
        if (line->reads[i]->task != NO_TASK)
            return true;
    return false;
}

bool best_trees_draw(const App *app, const Pane *pane, int task, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const Pool *pool = &snapshot->pool;
    const SharedList *list = &pool->lists[task];
    Notation notation = without_parts(app_task_notation(app, task, &pool->store));
    Grove grove = {.count = 0};
    const Program *program = app->shown.program;
    const FragmentStore *store = program ? &program->store : NULL;
    const Literal answer = list->concept != NO_FRAGMENT && program ? program->tasks[task].literal
                           : story_is_solved(&snapshot->tasks[task])
                               ? app_answer_shown(app, task, &store)
                               : NO_LITERAL;
    notation.store = store;
    const bool answered =
        answer != NO_LITERAL && !literal_is_constant(answer) &&
        plant(&grove, pen, notation,
              program && store == &program->store ? answer_of(snapshot, program, task) : answer);
    notation.store = answered ? store : &pool->store;
    for (int i = 0; !answered && i < min_int(list->count, MOST_TREES); i++)
        plant(&grove, pen, notation, fragment_readable(&pool->store, list->entries[i].fragment));
    if (grove.count == 0 || snapshot->tasks[task].raw_list)
        return false;
    pane_retitle(pen, pane, answered ? "Answer" : "Best features");
    pen->x = 1;
    draw_task(pen, snapshot, task);
    pen_text(pen, plain(ROLE_MUTED), answered ? "'s answer" : "'s best features");
    TaskSet lenders = {{0}};
    const Borrowing borrowing = {snapshot, notation.store, task, &lenders};
    for (int i = 0; i < grove.count; i++) {
        Rect place = grove.places[i];
        place.x += (pen->width - grove.right) / 2;
        place.y += 1 + (pen->height - 1 - grove.bottom) / 2;
        Pen tree = pen_within(pen, place);
        tree_draw_inked(&tree, notation, grove.literals[i],
                        (TreeInk){role_of, &borrowing, ROLE_TEXT});
    }
    if (!task_set_is_empty(lenders) &&
        !(task_set_count(lenders) == 1 &&
          pane_footnote(pen, pane, "in colour: from %s",
                        task_name(snapshot, task_set_first(lenders)))))
        pane_footnote(pen, pane, "in colour: borrowed");
    else if (task_set_is_empty(lenders) && answered && program &&
             names_a_task(&program->tasks[task]) &&
             store_reads_concepts(notation.store, literal_fragment(grove.literals[0])))
        pane_footnote(pen, pane, "these names were not borrowed");
    return true;
}
