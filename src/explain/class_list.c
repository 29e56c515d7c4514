#include "explain/class_list.h"

#include <math.h>
#include <string.h>

#include "base/must.h"
#include "readout/term_search.h"

/* These bound the time. The cells are rows times attributes. */
enum { MOST_CELLS = 4000000, MOST_ROUNDS = 20, MOST_SHAKES = 30, SHAKING_EFFORT = 8000000 };

/* A test must put right more than one training row, and more than this share of them. Where labels
 * are noisy some test would by chance, so the bar also grows with the root of the expected
 * mistakes. */
#define LEAST_ROWS 1.01
#define LEAST_SHARE 0.001
#define CHANCE_GAIN 0.4

#define SHAKEN_SHARE 0.3F

typedef struct {
    Term term;
    int class;
} ClassRule;

typedef struct {
    ClassRule rules[LONGEST_CLASS_LIST];
    int count, otherwise;
} Ordering;

/* The training rows that the lists are made from. */
typedef struct {
    const Readout *readout;
    int rows[EXAMPLE_BATCHES * BATCH_SIZE];
    int count;
    Examples examples;
    ExampleSet *values; /* by CF */
} Sample;

typedef struct {
    Ordering list;
    int task; /* or NO_TASK */
    int class_count, rows;
    const Examples *examples;
    ExampleSet classes[MAX_TASKS];
    ExampleSet matched[LONGEST_CLASS_LIST];
    /* By place in the list: the rows that get so far, and those that the rest of it gets right. */
    ExampleSet reaching[LONGEST_CLASS_LIST + 1], right[LONGEST_CLASS_LIST + 1];
    TermSearch search;
    double price;
} Draft;

static int choose_rows(const Readout *readout, const bool *withheld, int *rows)
{
    const EncodedRows *train = &readout->split->train;
    const int most = min_int(EXAMPLE_BATCHES * BATCH_SIZE,
                             max_int(BATCH_SIZE, MOST_CELLS / readout->split->encoding.count));
    const int spread = min_int(most, train->count);
    int count = 0;
    for (int i = 0; i < spread; i++) {
        rows[count] = spread_index(i, spread, train->count);
        count += !withheld[rows[count]];
    }
    return count;
}

/* How often the read-out expects to be wrong, judged by a spread of the rows. */
static double expected_error(const Readout *readout, const int *rows, int all, int task)
{
    float chances[BATCH_SIZE * MAX_TASKS];
    double error = 0;
    int spread[BATCH_SIZE] = {0};
    const int count = min_int(all, BATCH_SIZE);
    for (int i = 0; i < count; i++)
        spread[i] = rows[spread_index(i, count, all)];
    must(readout_answer(readout, &readout->split->train, spread, count, chances));
    for (int i = 0; i < count; i++) {
        const float *own = chances + i * readout->tasks;
        float most = task == NO_TASK ? 0 : fmaxf(own[task], 1 - own[task]);
        for (int class = 0; task == NO_TASK && class < readout->tasks; class ++)
            most = fmaxf(most, own[class]);
        error += (double)(1 - most) / count;
    }
    return error;
}

static void gather(Sample *sample, const Readout *readout, const bool *withheld)
{
    const FragmentStore *store = &readout->hidden.store;
    sample->readout = readout;
    sample->count = choose_rows(readout, withheld, sample->rows);
    must(examples_of_rows(&sample->examples, readout->split, sample->rows, sample->count));
    sample->values = must_alloc((size_t)store->count, sizeof *sample->values);
    for (int b = 0; b < sample->examples.batches; b++) {
        BatchBits *batch =
            readout_evaluate(readout, &readout->split->train, sample->rows + b * BATCH_SIZE,
                             min_int(BATCH_SIZE, sample->count - b * BATCH_SIZE));
        must(batch != NULL);
        for (int id = 0; id < store->count; id++)
            sample->values[id].batches[b] = batch[id];
        free(batch);
    }
}

/* The caller frees it. */
static Draft *draft_new(Sample *sample, int task)
{
    const Readout *readout = sample->readout;
    Draft *draft = must_alloc(1, sizeof *draft);
    draft->task = task;
    draft->class_count = task == NO_TASK ? readout->tasks : 2;
    draft->rows = sample->count;
    draft->examples = &sample->examples;
    draft->search =
        (TermSearch){draft->examples, &readout->hidden.store, sample->values, .price = 0};
    const double mistakes = draft->rows * expected_error(readout, sample->rows, draft->rows, task);
    draft->price = fmax(fmax(LEAST_ROWS, LEAST_SHARE * draft->rows), CHANCE_GAIN * sqrt(mistakes));
    for (int class = 0; class < draft->class_count; class ++) {
        const int labelled = task == NO_TASK ? class : task;
        examples_label(&sample->examples, readout->split, sample->rows,
                       bits_get(&readout->answering, labelled) ? draft->rows : 0, labelled);
        draft->classes[class] = sample->examples.classes[task == NO_TASK ? 1 : class];
        for (int b = 0; b < sample->examples.batches; b++)
            draft->reaching[0].batches[b] =
                batch_or(draft->reaching[0].batches[b], draft->classes[class].batches[b]);
    }
    return draft;
}

/* Renews `reaching` and `right`, and on request the class for the rows that are left. */
static void trace(Draft *draft, bool renew_otherwise)
{
    Ordering *list = &draft->list;
    const Examples *examples = draft->examples;
    for (int place = 0; place < list->count; place++)
        for (int b = 0; b < examples->batches; b++)
            draft->reaching[place + 1].batches[b] = batch_and(
                draft->reaching[place].batches[b], batch_not(draft->matched[place].batches[b]));
    for (int class = 0, most = 0; renew_otherwise && class < draft->class_count; class ++) {
        const int left =
            examples_in_both(examples, &draft->reaching[list->count], &draft->classes[class]);
        list->otherwise = left > most ? class : list->otherwise;
        most = max_int(most, left);
    }
    draft->right[list->count] = draft->classes[list->otherwise];
    for (int place = list->count - 1; place >= 0; place--)
        for (int b = 0; b < examples->batches; b++)
            draft->right[place].batches[b] =
                batch_choose(draft->matched[place].batches[b], draft->right[place + 1].batches[b],
                             draft->classes[list->rules[place].class].batches[b]);
}

/* Sets the search on the rows that a new rule at that place would spoil, and would put right. */
static const TermSearch *aim(Draft *draft, int place, int class, Currency currency)
{
    TermSearch *search = &draft->search;
    for (int b = 0; b < draft->examples->batches; b++) {
        const BatchBits own = draft->classes[class].batches[b];
        const BatchBits at_stake = batch_and(draft->reaching[place].batches[b],
                                             batch_xor(own, draft->right[place].batches[b]));
        search->sides[0].batches[b] = batch_and(at_stake, batch_not(own));
        search->sides[1].batches[b] = batch_and(at_stake, own);
    }
    term_search_count(search);
    search->currency = currency;
    search->price = currency == IN_ROWS ? draft->price : term_usual_price(draft->examples);
    return search;
}

static void insert(Draft *draft, int place, ClassRule rule)
{
    Ordering *list = &draft->list;
    const size_t later = (size_t)(list->count++ - place);
    memmove(&list->rules[place + 1], &list->rules[place], later * sizeof *list->rules);
    memmove(&draft->matched[place + 1], &draft->matched[place], later * sizeof *draft->matched);
    list->rules[place] = rule;
    ExampleSet within[2];
    int counts[2];
    draft->search.sides[1] = draft->reaching[0];
    term_narrow(&draft->search, &rule.term, within, counts);
    draft->matched[place] = within[1];
    trace(draft, draft->task == NO_TASK);
}

static ClassRule take_out(Draft *draft, int place)
{
    Ordering *list = &draft->list;
    const ClassRule rule = list->rules[place];
    const size_t later = (size_t)(--list->count - place);
    memmove(&list->rules[place], &list->rules[place + 1], later * sizeof *list->rules);
    memmove(&draft->matched[place], &draft->matched[place + 1], later * sizeof *draft->matched);
    trace(draft, false);
    return rule;
}

/* Puts one of a CF's operands in its place, wherever that is worth more. */
static void unwrap(const TermSearch *search, Term *term)
{
    for (int i = 0; i < term->length; i++) {
        const int fragment = literal_fragment(term->literals[i]);
        const int arity =
            store_is_leaf(search->store, fragment) ? 0 : search->store->fragments[fragment].arity;
        for (int choice = 0; choice < 2 * arity; choice++) {
            Term simpler = *term;
            simpler.literals[i] = literal_of(
                literal_fragment(store_operands(search->store, fragment)[choice / 2]), choice % 2);
            if (term_worth(search, &simpler) > term_worth(search, term))
                *term = simpler;
        }
    }
}

/* Moves a rule from `*place` to where it is worth most, polishes it there, and returns its worth.
 */
static double settle(Draft *draft, ClassRule *rule, int *place)
{
    double most = term_polish(aim(draft, *place, rule->class, IN_ROWS), &rule->term);
    for (int other = 0; other <= draft->list.count; other++) {
        const double worth = term_worth(aim(draft, other, rule->class, IN_ROWS), &rule->term);
        *place = worth > most ? other : *place;
        most = fmax(most, worth);
    }
    unwrap(aim(draft, *place, rule->class, IN_ROWS), &rule->term);
    return term_polish(&draft->search, &rule->term);
}

static void revise(Draft *draft)
{
    for (int i = draft->list.count - 1; i >= 0; i--) {
        int place = i;
        ClassRule rule = take_out(draft, i);
        if (settle(draft, &rule, &place) > 0)
            insert(draft, place, rule);
    }
}

/* Counting rows cannot lead a search from no tests, nor tell a rule from chance. Likelihood does
 * both. The first rule must also show that there is anything to find. */
static void try_new_rule(Draft *draft, int class, int place)
{
    ClassRule rule = {.class = class};
    const double bar = draft->list.count ? 0 : log(draft->rows);
    if (draft->list.count < LONGEST_CLASS_LIST &&
        term_polish(aim(draft, place, class, IN_LOG_LIKELIHOOD), &rule.term) > bar &&
        settle(draft, &rule, &place) > 0)
        insert(draft, place, rule);
}

/* The surest first. */
static void start_from_short_lists(Draft *draft, const Readout *readout)
{
    int taken[MAX_TASKS] = {0};
    while (draft->list.count < LONGEST_CLASS_LIST) {
        int best = NO_TASK;
        for (int task = 0; task < readout->tasks; task++)
            if ((draft->task == NO_TASK || task == draft->task) &&
                taken[task] < readout->lists[task].count &&
                (best == NO_TASK || readout->lists[task].chances[taken[task]] >
                                        readout->lists[best].chances[taken[best]]))
                best = task;
        if (best == NO_TASK)
            return;
        insert(draft, draft->list.count,
               (ClassRule){readout->lists[best].terms[taken[best]++],
                           draft->task == NO_TASK ? best : 1});
    }
}

/* The rows that it gets right, less the price of its tests. */
static double worth_of_list(const Draft *draft)
{
    double worth = examples_in_both(draft->examples, &draft->right[0], &draft->reaching[0]);
    for (int place = 0; place < draft->list.count; place++)
        worth -= draft->price * term_tests(draft->search.store, &draft->list.rules[place].term);
    return worth;
}

static bool beats_commonest(const Draft *draft)
{
    int most = 0;
    for (int class = 0; class < draft->class_count; class ++)
        most = max_int(most, examples_in_both(draft->examples, &draft->classes[class],
                                              &draft->classes[class]));
    return worth_of_list(draft) > most;
}

static void improve(Draft *draft)
{
    double before = -(double)INFINITY;
    for (int round = 0; round < MOST_ROUNDS && worth_of_list(draft) > before; round++) {
        before = worth_of_list(draft);
        for (int class = draft->task != NO_TASK; class < draft->class_count; class ++) {
            try_new_rule(draft, class, draft->list.count);
            try_new_rule(draft, class, 0);
        }
        revise(draft);
    }
}

/* No change of one rule helps any more, so some are dropped and their rows are covered anew. */
static void shake(Draft *draft, Random *random)
{
    const Ordering kept = draft->list;
    const double before = worth_of_list(draft);
    for (int place = draft->list.count - 1; place >= 0; place--)
        if (random_chance(random, SHAKEN_SHARE))
            take_out(draft, place);
    improve(draft);
    if (worth_of_list(draft) < before) {
        draft->list.count = 0;
        for (int place = 0; place < kept.count; place++)
            insert(draft, place, kept.rules[place]);
    }
}

static void shake_within_effort(Draft *draft, int lists)
{
    Random random = random_stream(0, "", "class list");
    const int64_t effort = (int64_t)lists * draft->examples->attributes *
                           (draft->examples->batches + 4) *
                           (draft->class_count + draft->list.count);
    for (int shakes = 0; shakes < MOST_SHAKES && (shakes + 1) * effort <= SHAKING_EFFORT; shakes++)
        shake(draft, &random);
}

static void find_list(ClassList *list, Sample *sample, int task)
{
    Draft *draft = draft_new(sample, task);
    trace(draft, task == NO_TASK);
    start_from_short_lists(draft, sample->readout);
    revise(draft);
    improve(draft);
    shake_within_effort(draft, class_lists_count(sample->readout));
    draft->list.count = beats_commonest(draft) ? draft->list.count : 0;
    trace(draft, task == NO_TASK || draft->list.count == 0);
    list->count = draft->list.count;
    for (int place = 0; place < list->count; place++) {
        list->terms[place] = draft->list.rules[place].term;
        list->classes[place] = draft->list.rules[place].class;
    }
    list->classes[list->count] = draft->list.otherwise;
    free(draft);
}

ClassList *class_lists_find(const Readout *readout, const bool *withheld)
{
    ClassList *lists = must_alloc((size_t)class_lists_count(readout), sizeof *lists);
    Sample *sample = must_alloc(1, sizeof *sample);
    gather(sample, readout, withheld);
    for (int i = 0; i < class_lists_count(readout); i++)
        find_list(&lists[i], sample, readout->split->multiclass ? NO_TASK : i);
    free(sample->values);
    free(sample->examples.inputs);
    free(sample);
    return lists;
}
