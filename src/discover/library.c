#include "discover/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/task_set.h"
#include "discover/factor.h"
#include "learner/fragment/evaluate.h"
#include "learner/fragment/print.h"

/* More than anyone would read, and few enough that finding them stays cheap. */
enum { MOST_PARTS = 64, MOST_LINES = MAX_TASKS + MOST_PARTS };

#define PART_NAME "part"

typedef struct {
    const char *name; /* NULL for a part that is to be spelled out */
    int leaf;         /* that stands for it in the formulas, or NO_FRAGMENT */
    int task;         /* whose line it is, or who found it */
    Literal made;     /* what is to stand for it from now on */
    enum { LINE_WAITING, LINE_OPEN, LINE_DONE } state;
} Line;

/* The tasks' lines, the oldest first, and then the parts'. */
typedef struct {
    FragmentStore *store;
    const FragmentStore *taught;
    Line lines[MOST_LINES];
    Literal formulas[MOST_LINES];
    int count, tasks;
    Literal *spelled; /* by fragment: 1 + the spelling of a name that is not a line's, or 0 */
    char names[MOST_PARTS][sizeof PART_NAME + 12];
} Listing;

static Literal remake(Listing *listing, int index);

/* A line that is still open would make a cycle, so it too is spelled out. */
static Literal follow(void *context, int leaf)
{
    Listing *listing = context;
    FragmentStore *store = listing->store;
    if (leaf < store->attributes || leaf_is_test(store, leaf))
        return literal_of(leaf, false);
    for (int line = 0; line < listing->count; line++)
        if (listing->lines[line].leaf == leaf && listing->lines[line].state != LINE_OPEN)
            return remake(listing, line);
    if (listing->taught && store_find(listing->taught, store, leaf) != NO_FRAGMENT)
        return literal_of(leaf, false);
    if (!listing->spelled[leaf]) {
        const Literal inner = formula_rewrite(store, *store_operands(store, leaf), follow, listing);
        listing->spelled[leaf] = 1 + (inner == NO_LITERAL ? literal_of(leaf, false) : inner);
    }
    return listing->spelled[leaf] - 1;
}

static Literal remake(Listing *listing, int index)
{
    Line *line = &listing->lines[index];
    if (line->state == LINE_DONE)
        return line->made;
    line->state = LINE_OPEN;
    const Literal formula =
        formula_rewrite(listing->store, listing->formulas[index], follow, listing);
    if (literal_fragment(formula) < listing->store->count)
        listing->formulas[index] = formula;
    line->made = listing->formulas[index];
    const int leaf =
        line->name ? store_define(listing->store, line->name, line->made) : NO_FRAGMENT;
    line->made = leaf == NO_FRAGMENT ? line->made : literal_of(leaf, false);
    line->state = LINE_DONE;
    return line->made;
}

static void remake_all(Listing *listing)
{
    listing->spelled = calloc((size_t)listing->store->count, sizeof *listing->spelled);
    listing->store->failed |= !listing->spelled;
    for (int line = 0; line < listing->count && !listing->store->failed; line++)
        remake(listing, line);
    for (Line *line = listing->lines; line < listing->lines + listing->count; line++) {
        line->leaf = literal_fragment(line->made);
        line->state = LINE_WAITING;
    }
    free(listing->spelled);
}

static void find_parts(Listing *listing)
{
    FragmentStore *store = listing->store;
    for (Factor factor; listing->count < listing->tasks + MOST_PARTS &&
                        (factor = factor_find(store, listing->formulas, listing->count)).fragment !=
                            NO_FRAGMENT;) {
        if (factor.owner < 0) {
            factor.owner = listing->count++;
            listing->formulas[factor.owner] = fragment_readable(store, factor.fragment);
            listing->lines[factor.owner] =
                (Line){PART_NAME, store_define(store, PART_NAME, listing->formulas[factor.owner]),
                       listing->lines[factor.oldest].task, 0, LINE_WAITING};
        }
        const Literal leaf = literal_of(listing->lines[factor.owner].leaf,
                                        literal_negated(listing->formulas[factor.owner]));
        for (int line = 0; line < listing->count && !store->failed; line++)
            if (line != factor.owner)
                listing->formulas[line] =
                    factor_out(store, listing->formulas[line], factor.fragment, leaf);
    }
}

static int count_leaf(const FragmentStore *store, Literal formula, int leaf)
{
    const int id = literal_fragment(formula);
    int uses = id == leaf;
    for (int i = 0; !store_is_leaf(store, id) && i < store->fragments[id].arity; i++)
        uses += count_leaf(store, store_operands(store, id)[i], leaf);
    return uses;
}

/* A part may no longer pay, once it is itself made of parts. */
static bool pays(const Listing *listing, int part)
{
    int uses = 0;
    for (int line = 0; line < listing->count; line++)
        uses += count_leaf(listing->store, listing->formulas[line], listing->lines[part].leaf);
    return factor_saving(formula_length(listing->store, listing->formulas[part]), uses) > 0;
}

static bool is_free(const Listing *listing, const Definition *tasks, int count,
                    const FormulaNames *names, const char *name)
{
    bool free = !names || names_check_unused(names, name, &(MxofError){0});
    for (int i = 0; i < count; i++)
        free &= !words_equal(tasks[i].name, name);
    for (int i = listing->tasks; i < listing->count; i++)
        free &= !listing->lines[i].name || strcmp(listing->lines[i].name, name) != 0;
    return free;
}

/* By the values on some fixed inputs. What is too rare to show there goes by its spelling. */
static void sign_parts(const Listing *listing, uint64_t *signatures)
{
    const FragmentStore *store = listing->store;
    BatchBits *values = calloc((size_t)store->count, sizeof *values);
    listing->store->failed |= !values;
    for (int i = 0; values && i < store->attributes * BATCH_WORDS; i++)
        values[i / BATCH_WORDS].words[i % BATCH_WORDS] = hash_add(0, (uint64_t)i);
    if (values)
        store_evaluate(store, values, 0);
    for (int line = listing->tasks; values && line < listing->count; line++) {
        const int leaf = listing->lines[line].leaf;
        signatures[line] = batch_count(values[leaf]) % BATCH_SIZE ? 0 : store->fragments[leaf].hash;
        for (int w = 0; w < BATCH_WORDS; w++)
            signatures[line] = hash_add(signatures[line], values[leaf].words[w]);
    }
    free(values);
}

static void name_parts(Listing *listing, Library *library, const Definition *tasks, int count,
                       const FormulaNames *names)
{
    uint64_t signatures[MOST_LINES] = {0};
    if (listing->count > listing->tasks && !listing->store->failed)
        sign_parts(listing, signatures);
    for (int index = listing->tasks; index < listing->count && !listing->store->failed; index++) {
        Line *line = &listing->lines[index];
        char *name = listing->names[index - listing->tasks];
        line->name = NULL;
        for (int entry = 0, wanted = pays(listing, index); wanted && !line->name; entry++) {
            listing->store->failed |= !RESERVE(library->entries, library->capacity, entry + 1);
            if (listing->store->failed)
                return;
            if (entry == library->count)
                library->entries[library->count++] = (LibraryEntry){signatures[index], line->task};
            snprintf(name, sizeof *listing->names, PART_NAME "%d", entry + 1);
            if (library->entries[entry].signature == signatures[index] &&
                is_free(listing, tasks, count, names, name))
                line->name = name;
        }
    }
}

static void add_task(Listing *listing, const Definition *tasks, int task)
{
    int at = listing->count++;
    for (; at > 0 && tasks[listing->lines[at - 1].task].age > tasks[task].age; at--) {
        listing->lines[at] = listing->lines[at - 1];
        listing->formulas[at] = listing->formulas[at - 1];
    }
    listing->lines[at] = (Line){tasks[task].name, tasks[task].leaf, task, 0, LINE_WAITING};
    listing->formulas[at] = tasks[task].formula;
    listing->tasks++;
}

bool library_compile(Library *library, FragmentStore *store, Definition *tasks, int count,
                     const FormulaNames *names, const FragmentStore *taught)
{
    Listing listing = {store, taught, .count = 0};
    for (int task = 0; task < count; task++)
        if (tasks[task].formula != NO_LITERAL)
            add_task(&listing, tasks, task);
    remake_all(&listing);
    if (!store->failed)
        find_parts(&listing);
    name_parts(&listing, library, tasks, count, names);
    remake_all(&listing);
    for (const Line *line = listing.lines; line < listing.lines + listing.tasks; line++)
        tasks[line->task].leaf = line->leaf;
    return !store->failed;
}

const LibraryEntry *library_find(const Library *library, const char *name)
{
    char *end = NULL;
    const long number = strncmp(name, PART_NAME, strlen(PART_NAME))
                            ? 0
                            : strtol(name + strlen(PART_NAME), &end, 10);
    return number > 0 && number <= library->count && !*end ? &library->entries[number - 1] : NULL;
}

void library_free(Library *library)
{
    free(library->entries);
}

void library_archive(Library *library, Archive *archive)
{
    int count = library->count;
    archive_count(archive, &count, MAX_TRIALS);
    if (!archive_allocated(archive, RESERVE(library->entries, library->capacity, count)))
        return;
    for (int i = 0; i < count; i++) {
        archive_u64(archive, &library->entries[i].signature);
        archive_int(archive, &library->entries[i].finder, 0, MAX_TASKS - 1);
    }
    if (archive_reading(archive))
        library->count = count;
}
