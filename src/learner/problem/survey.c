#include "learner/problem/survey.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "learner/fragment/evaluate.h"
#include "learner/problem/sat.h"

enum {
    RARE = 16,   /* a class is rare below one draw in so many */
    SELDOM = 32, /* and an input seldom decides if flipping it changes fewer classes than one in */
    PAIRS = BORDER_BLOCKS * BLOCK_PAIRS,
    SURVEYED_BATCHES = 16,
    MIXING_WALKS = 32,
    GATE_TRIES = 3,
    /* Efforts are in the solver's propagations, each of which takes as long as so many gates. */
    GATES_PER_STEP = 16,
    SEARCH_OVERHEAD = 2000,
    PAIR_EFFORT = 20000,
    SURVEY_EFFORT = 500000,
    WITNESS_EFFORT = 3000000,
};

/* A kind of pair that is wanted: its sides differ only in some inputs, and perhaps at a gate. */
typedef struct {
    int first, count;
    int gate;   /* among the border's rare ones, or -1 */
    int seen;   /* in uniform draws */
    int weight; /* pairs in each round */
    int tries;  /* that may yet fail */
} PairKind;

typedef struct {
    Border *border;
    const FragmentStore *store;
    Random random;
    Sat *sat;
    BatchBits *sides[2]; /* a uniform batch, and its neighbours */
    int *circuits[2];    /* the rarer side, and its partner */
    int *changes;        /* by attribute, the signal that the two differ there */
    PairKind *goals;
    int goal_count, batches, pair_count;
    int64_t effort;
} Survey;

static void evaluate(Survey *survey, BatchBits *values)
{
    store_evaluate(survey->store, values, 0);
    survey->effort -= 1 + survey->store->count / GATES_PER_STEP;
}

/* Each instance gets its own share of 1s among a board's cells, so that every count comes up. */
static void skew(Survey *survey, const InputGroup *board)
{
    enum { SHARE_DIGITS = 8 };
    BatchBits shares[SHARE_DIGITS];
    domain_draw(NULL, SHARE_DIGITS, shares, &survey->random);
    for (int a = board->first; a < board->first + board->count; a++) {
        BatchBits coins[SHARE_DIGITS];
        domain_draw(NULL, SHARE_DIGITS, coins, &survey->random);
        for (int d = 0; d < SHARE_DIGITS; d++)
            survey->sides[0][a] = batch_choose(coins[d], survey->sides[0][a], shares[d]);
    }
}

/* Uniform, but for one board if that is not NULL. */
static void draw(Survey *survey, const InputGroup *skewed)
{
    domain_draw(survey->border->names, survey->store->attributes, survey->sides[0],
                &survey->random);
    if (skewed)
        skew(survey, skewed);
    evaluate(survey, survey->sides[0]);
}

/* Flips the goal's input, or draws its several anew. Returns where that changes the class. */
static BatchBits try_neighbours(Survey *survey, const PairKind *goal)
{
    const Border *border = survey->border;
    const BatchBits *drawn = survey->sides[0];
    BatchBits *near = survey->sides[1];
    if (goal->count > 1)
        domain_draw(border->names, survey->store->attributes, near, &survey->random);
    else
        near[goal->first] = batch_not(drawn[goal->first]);
    for (int a = 0; a < survey->store->attributes; a++)
        if (a < goal->first || a >= goal->first + goal->count)
            near[a] = drawn[a];
    evaluate(survey, near);
    const BatchBits crossed =
        batch_xor(literal_value(drawn, border->rarer), literal_value(near, border->rarer));
    return border->allowed == NO_LITERAL ? crossed
                                         : batch_and(crossed, literal_value(near, border->allowed));
}

/* A flip may leave a range or a list of values, so those also change as a whole. */
static void list_goals(Survey *survey)
{
    const Border *border = survey->border;
    for (int a = 0; a < survey->store->attributes; a++) {
        if (!bits_get(border->read.bits, a))
            continue;
        const InputGroup *group = names_group_of(border->names, a);
        const bool first = group && group->first == a;
        /* To be off by one is the nearest miss. */
        const int weight = first && group_is_number(group) ? max_int(1, group->count / 4) : 1;
        if (!group || group->columns || group_is_number(group))
            survey->goals[survey->goal_count++] = (PairKind){a, 1, -1, 0, weight, 1};
        if (first && group_is_limited(group))
            survey->goals[survey->goal_count++] = (PairKind){a, group->count, -1, 0, 1, 1};
    }
}

/* Sees what uniform draws show, and keeps the goals that they neglect. Returns how many of the
 * draws were of the rarer class. */
static int choose_goals(Survey *survey)
{
    Border *border = survey->border;
    const int root = literal_fragment(border->rarer);
    int *ones = sat_alloc(survey->sat, root + 1, sizeof *ones);
    for (int batch = 0; batch < survey->batches; batch++) {
        draw(survey, NULL);
        for (int id = 0; id <= root; id++)
            ones[id] += batch_count(survey->sides[0][id]);
        for (PairKind *goal = survey->goals; goal < survey->goals + survey->goal_count; goal++)
            goal->seen += batch_count(try_neighbours(survey, goal));
    }
    const int draws = survey->batches * BATCH_SIZE;
    const int rarer = min_int(ones[root], draws - ones[root]);
    border->rarer = literal_of(root, ones[root] > rarer);
    const bool rare = rarer * RARE < draws;
    border->halvings = rare ? 2 : 3;
    for (PairKind *goal = survey->goals; goal < survey->goals + survey->goal_count; goal++)
        goal->tries = rare || goal->seen * SELDOM < draws;
    for (int id = root - 1;
         id >= survey->store->attributes && border->rare_gate_count < MOST_RARE_GATES; id--) {
        if (ones[id] % draws || store_is_leaf(survey->store, id))
            continue;
        survey->goals[survey->goal_count++] =
            (PairKind){0, 1, border->rare_gate_count, 0, 1, GATE_TRIES};
        border->rare_gates[border->rare_gate_count++] = id;
    }
    return rarer;
}

static void note_bit(Survey *survey, int side, int attribute, bool value)
{
    const int block = survey->pair_count % BORDER_BLOCKS;
    if (value)
        bits_set(survey->border->pairs[block * survey->store->attributes + attribute].words,
                 side * BLOCK_PAIRS + survey->pair_count / BORDER_BLOCKS);
}

static bool draw_pair(Survey *survey, const PairKind *goal)
{
    const InputGroup *group = names_group_of(survey->border->names, goal->first);
    const bool on_board = goal->gate < 0 && group && group->kind == GROUP_BOARD;
    for (int batch = 0; (goal->seen || on_board) && batch < SURVEYED_BATCHES; batch++) {
        draw(survey, goal->seen ? NULL : group);
        const BatchBits crossed = try_neighbours(survey, goal);
        for (int i = 0; i < BATCH_SIZE; i++) {
            if (!bits_get(crossed.words, i))
                continue;
            const bool swap =
                !bits_get(literal_value(survey->sides[0], survey->border->rarer).words, i);
            for (int a = 0; a < survey->store->attributes; a++)
                for (int side = 0; side < 2; side++)
                    note_bit(survey, side, a, bits_get(survey->sides[side ^ swap][a].words, i));
            return true;
        }
    }
    return false;
}

static void pose_pairs(Survey *survey)
{
    Sat *sat = survey->sat;
    const Border *border = survey->border;
    for (int side = 0; side < 2; side++) {
        const int *circuit = survey->circuits[side] = sat_circuit(sat, survey->store);
        sat_require(sat, sat_signal(sat, circuit, literal_flip_if(border->rarer, side)));
        if (border->allowed != NO_LITERAL)
            sat_require(sat, sat_signal(sat, circuit, border->allowed));
    }
    survey->changes = sat_alloc(sat, survey->store->attributes, sizeof *survey->changes);
    for (int a = 0; a < survey->store->attributes; a++) {
        survey->changes[a] = sat_xor(sat, survey->circuits[0][a], survey->circuits[1][a]);
        sat_prefer(sat, -survey->changes[a]);
    }
}

/* One of the attributes under a gate. */
static int random_leaf(const FragmentStore *store, int id, Random *random)
{
    while (id >= store->attributes)
        id = literal_fragment(
            store_operands(store, id)[random_below(random, store->fragments[id].arity)]);
    return id;
}

/* The solver leans towards a uniform draw, which makes its pairs varied. */
static bool solve_pair(Survey *survey, PairKind goal, int64_t effort)
{
    Sat *sat = survey->sat;
    if (!survey->changes)
        pose_pairs(survey);
    int *const *circuits = survey->circuits;
    draw(survey, NULL);
    for (int id = 0; id < survey->store->count; id++)
        for (int side = 0; side < 2; side++)
            sat_prefer(sat, sat_signal(sat, circuits[side],
                                       literal_of(id, !bits_get(survey->sides[0][id].words, 0))));
    if (goal.gate >= 0) {
        const int id = survey->border->rare_gates[goal.gate];
        goal.first = random_leaf(survey->store, id, &survey->random);
        sat_assume(sat, sat_xor(sat, circuits[0][id], circuits[1][id]));
    }
    for (int a = 0; a < survey->store->attributes; a++)
        if (a < goal.first || a >= goal.first + goal.count)
            sat_assume(sat, -survey->changes[a]);
    survey->effort -= effort + SEARCH_OVERHEAD;
    const bool found = sat_search(sat, &effort) == SAT_FOUND;
    survey->effort += effort;
    for (int a = 0; found && a < survey->store->attributes; a++)
        for (int side = 0; side < 2; side++)
            note_bit(survey, side, a, sat_holds(sat, circuits[side][a]));
    return found;
}

/* Each goal has its turn, until there are enough pairs or the effort is spent. */
static void find_pairs(Survey *survey)
{
    for (int before = -1; before < survey->pair_count;) {
        before = survey->pair_count;
        for (PairKind *goal = survey->goals; goal < survey->goals + survey->goal_count; goal++) {
            for (int i = 0; i < goal->weight && goal->tries && survey->pair_count < PAIRS &&
                            survey->effort > (before ? 0 : -WITNESS_EFFORT);
                 i++) {
                if (!draw_pair(survey, goal) && !solve_pair(survey, *goal, PAIR_EFFORT)) {
                    goal->tries--;
                    continue;
                }
                if (goal->gate >= 0)
                    bits_set(survey->border->showing[survey->pair_count % BORDER_BLOCKS][goal->gate]
                                 .words,
                             survey->pair_count / BORDER_BLOCKS);
                survey->pair_count++;
            }
        }
    }
}

/* Fills the rest of the blocks with copies. */
static void repeat_pairs(Survey *survey)
{
    Border *border = survey->border;
    const int attributes = survey->store->attributes;
    for (int old = 0; survey->pair_count < PAIRS; old++, survey->pair_count++) {
        const int place = old / BORDER_BLOCKS;
        const BatchBits *block = border->pairs + old % BORDER_BLOCKS * attributes;
        for (int a = 0; a < attributes; a++)
            for (int side = 0; side < 2; side++)
                note_bit(survey, side, a, bits_get(block[a].words, side * BLOCK_PAIRS + place));
        for (int i = 0; i < border->rare_gate_count; i++)
            if (bits_get(border->showing[old % BORDER_BLOCKS][i].words, place))
                bits_set(border->showing[survey->pair_count % BORDER_BLOCKS][i].words,
                         survey->pair_count / BORDER_BLOCKS);
    }
}

/* Walks away the solver's habits, such as meeting a count with the last cells. */
static void mix_pairs(Survey *survey)
{
    Border *border = survey->border;
    const int attributes = survey->store->attributes;
    BatchBits *room = sat_alloc(survey->sat, border_room(border), sizeof *room);
    const int walks = clamp_int(SURVEY_EFFORT / survey->store->count, 1, MIXING_WALKS);
    for (int i = 0; i < walks * BORDER_BLOCKS; i++) {
        border_walk(border, i % BORDER_BLOCKS, room, &survey->random);
        memcpy(border->pairs + i % BORDER_BLOCKS * attributes, room,
               (size_t)attributes * sizeof *room);
    }
}

static void run_survey(Sat *sat, void *context)
{
    Border *border = context;
    const FragmentStore *store = &border->store;
    Survey survey = {border, store, .sat = sat};
    for (int side = 0; side < 2; side++)
        survey.sides[side] = sat_alloc(sat, store->count, sizeof(BatchBits));
    survey.goals =
        sat_alloc(sat, store->attributes + MAX_GROUPS + MOST_RARE_GATES, sizeof(PairKind));
    list_goals(&survey);
    survey.batches =
        clamp_int(SURVEY_EFFORT * GATES_PER_STEP / (survey.goal_count + 1) / store->count, 1,
                  SURVEYED_BATCHES);
    const int rarer = choose_goals(&survey);
    survey.effort = SURVEY_EFFORT;
    find_pairs(&survey);
    /* With no near pair to be found, a far one still shows the class. */
    if (!survey.pair_count && !rarer)
        survey.pair_count =
            solve_pair(&survey, (PairKind){0, store->attributes, .gate = -1}, WITNESS_EFFORT);
    if (!survey.pair_count) {
        border->halvings = 0;
        return;
    }
    repeat_pairs(&survey);
    mix_pairs(&survey);
}

static bool find_border(Border *border, const FragmentStore *from, Literal formula)
{
    FragmentStore *store = &border->store;
    if (!store_init(store, from->attributes) ||
        (border->rarer = store_import_literal(store, from, formula)) == NO_LITERAL)
        return false;
    border->read = domain_inputs_read(border->names, store, &border->rarer, 1);
    border->allowed = domain_circuit(border->names, store, &border->read);
    return !store->failed && RESIZE(border->pairs, 0, BORDER_BLOCKS * store->attributes) &&
           sat_run(run_survey, border);
}

typedef struct Surveyed {
    uint64_t key;
    Border border;
    struct Surveyed *next;
} Surveyed;

struct Surveys {
    const FormulaNames *names;
    pthread_mutex_t lock;
    Surveyed *newest;
};

Surveys *surveys_new(const FormulaNames *names)
{
    Surveys *surveys = calloc(1, sizeof *surveys);
    if (!surveys || pthread_mutex_init(&surveys->lock, NULL)) {
        free(surveys);
        return NULL;
    }
    surveys->names = names;
    return surveys;
}

static void drop_newest(Surveys *surveys)
{
    Surveyed *dropped = surveys->newest;
    surveys->newest = dropped->next;
    store_free(&dropped->border.store);
    free(dropped->border.pairs);
    free(dropped);
}

void surveys_free(Surveys *surveys)
{
    if (!surveys)
        return;
    while (surveys->newest)
        drop_newest(surveys);
    pthread_mutex_destroy(&surveys->lock);
    free(surveys);
}

const Border *surveys_border(Surveys *surveys, const FragmentStore *store, Literal formula)
{
    /* A formula and its negation have one border. */
    const int root = literal_fragment(formula);
    const uint64_t key = hash_add(store->fragments[root].hash, (uint64_t)store->attributes);
    pthread_mutex_lock(&surveys->lock);
    Surveyed *found = surveys->newest;
    while (found && found->key != key)
        found = found->next;
    if (!found && (found = malloc(sizeof *found))) {
        *found = (Surveyed){key, {.names = surveys->names}, surveys->newest};
        surveys->newest = found;
        if (!find_border(&found->border, store, literal_of(root, false))) {
            drop_newest(surveys);
            found = NULL;
        }
    }
    pthread_mutex_unlock(&surveys->lock);
    return found ? &found->border : NULL;
}
