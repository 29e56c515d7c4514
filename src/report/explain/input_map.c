#include "report/explain/input_map.h"

#include <limits.h>
#include <string.h>

#include "base/must.h"

/* A problem keeps only the gates that its formula uses. */
static void mark_read_inputs(bool read[MAX_BITS], const Problem *problem)
{
    const FragmentStore *store = &problem->formula_store;
    if (literal_fragment(problem->formula) < store->attributes)
        read[literal_fragment(problem->formula)] = true;
    for (int id = store->attributes; id < store->count; id++) {
        for (int i = 0; i < store->fragments[id].arity; i++) {
            const int operand = literal_fragment(store_operands(store, id)[i]);
            if (operand < store->attributes)
                read[operand] = true;
        }
    }
}

const InputGroup *input_map_number(const FormulaNames *names, int input)
{
    const InputGroup *group = names_group_of(names, input);
    return group && group_is_number(group) ? group : NULL;
}

/* The inputs as they are written, which for a number is from its highest digit down. */
static int written_at(const FormulaNames *names, int place)
{
    const InputGroup *number = input_map_number(names, place);
    return number ? 2 * number->first + number->count - 1 - place : place;
}

/* A slice along inputs that a formula never reads would be blank. Numbers give a digit each in
 * turn, so that two of them get an axis each. */
static void lay_out_formula(InputMap *map, const ProblemSpec *spec, const Problem *problem)
{
    bool read[MAX_BITS] = {false};
    int turns[MAX_BITS];
    mark_read_inputs(read, problem);
    for (int place = 0, digits = 0; place < spec->bits; place++) {
        const int input = written_at(spec->names, place);
        const InputGroup *number = input_map_number(spec->names, input);
        digits = number && place > number->first ? digits : 0;
        turns[place] = read[input] ? digits++ : MAX_BITS + (number ? input - number->first : 0);
    }
    for (int chosen = 0; chosen < map->down + map->across; chosen++) {
        int next = 0;
        for (int place = 1; place < spec->bits; place++)
            next = turns[place] < turns[next] ? place : next;
        turns[next] = INT_MAX;
    }
    for (int place = 0, bit = 0; place < spec->bits; place++)
        if (turns[place] == INT_MAX)
            map->axes[bit++] = written_at(spec->names, place);
}

/* Of the inputs that decide, half go each way. Those inside blocks fill what is left. */
void input_map_init(InputMap *map, const ProblemSpec *spec, const Problem *problem, int down,
                    int across)
{
    const bool paired =
        input_map_number(spec->names, 0) || problem_top_level(spec->kind) == PROBLEM_CARRY;
    const int room = min_int(down + across, MAP_BITS);
    const int shown = spec->bits <= room ? spec->bits : room - (paired && room % 2);
    *map = (InputMap){.inputs = spec->bits, .blocks = problem_is_hierarchical(spec->kind)};
    map->down = clamp_int(shown / 2, shown - across, down);
    map->across = shown - map->down;
    const int stride = map->blocks ? BLOCK_BITS : 1;
    const int deciding = spec->bits / stride;
    const int used = min_int(deciding, shown);
    const int used_down = clamp_int(used / 2, used - map->across, map->down);
    const bool two_numbers = problem_top_level(spec->kind) == PROBLEM_CARRY;
    const int first_across =
        two_numbers ? clamp_int(deciding / 2, used_down, deciding - used + used_down) : used_down;
    for (int bit = 0, inner = 0; bit < shown; bit++) {
        if (bit < used_down) {
            map->axes[bit] = bit * stride;
        } else if (bit >= map->down && bit - map->down < used - used_down) {
            map->axes[bit] = (first_across + bit - map->down) * stride;
        } else {
            map->axes[bit] = inner % deciding * stride + 1 + inner / deciding;
            inner++;
        }
        /* An adder's last digits matter most. */
        if (spec->kind == PROBLEM_ADDER)
            map->axes[bit] = spec->bits - 1 - map->axes[bit];
    }
    if (spec->kind == PROBLEM_FORMULA && !spec->table)
        lay_out_formula(map, spec, problem);
}

/* From inputs to the map's coordinates, or back: the change is its own inverse. */
static void swap_parities(const InputMap *map, Instance *instance)
{
    for (int a = 0; map->blocks && a < map->inputs; a += BLOCK_BITS)
        if (bits_get(instance->bits, a + 1) != bits_get(instance->bits, a + 2))
            instance_flip(instance, a);
}

int input_map_find(const InputMap *map, const Instance *example)
{
    Instance place = *example;
    swap_parities(map, &place);
    int pixel = 0;
    for (int bit = 0; bit < map->down + map->across; bit++)
        pixel = 2 * pixel + bits_get(place.bits, map->axes[bit]);
    return pixel;
}

void input_map_move(const InputMap *map, int pixel, Instance *example)
{
    swap_parities(map, example);
    for (int bit = map->down + map->across - 1; bit >= 0; bit--, pixel /= 2)
        if (bits_get(example->bits, map->axes[bit]) != pixel % 2)
            instance_flip(example, map->axes[bit]);
    swap_parities(map, example);
}

static void fill_batch(const InputMap *map, BatchBits *inputs, const Instance *example, int first)
{
    Instance place = *example;
    swap_parities(map, &place);
    instance_spread(&place, map->inputs, inputs);
    const int shown = map->down + map->across;
    for (int bit = 0; bit < shown; bit++) {
        inputs[map->axes[bit]] = batch_first(0);
        for (int i = 0; i < BATCH_SIZE; i++)
            if ((first + i) >> (shown - 1 - bit) & 1)
                bits_set(inputs[map->axes[bit]].words, i);
    }
    for (int a = 0; map->blocks && a < map->inputs; a += BLOCK_BITS)
        inputs[a] = batch_xor(inputs[a], batch_xor(inputs[a + 1], inputs[a + 2]));
}

void input_map_paint(InputMap *map, Problem *problem, const Predictor *predictor, int task,
                     const Instance *example)
{
    const int pixels = input_map_pixels(map);
    for (int first = 0; first < pixels; first += BATCH_SIZE) {
        fill_batch(map, problem->values, example, first);
        const BatchBits truth = problem_labels(problem);
        Prediction prediction;
        must(!predictor ||
             predictor_ask(predictor, task,
                           (Instances){.count = BATCH_SIZE, .inputs = problem->values},
                           &prediction));
        for (int i = 0; i < min_int(BATCH_SIZE, pixels); i++) {
            const bool answer = predictor && prediction_says_yes(&prediction, task, i);
            if (bits_get(truth.words, i))
                bits_set(map->truth, first + i);
            if (answer)
                bits_set(map->answers, first + i);
            const bool wrong =
                answer != bits_get(truth.words, i) && bits_get(problem->specified.words, i);
            if (wrong)
                bits_set(map->errors, first + i);
            map->wrong += wrong;
        }
    }
}
