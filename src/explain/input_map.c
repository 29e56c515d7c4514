#include "explain/input_map.h"

#include <string.h>

#include "base/must.h"

/* A slice along inputs that a formula never reads would be blank. */
static void prefer_read_inputs(InputMap *map, const ProblemSpec *spec)
{
    Problem problem;
    must(problem_init(&problem, spec, (DataSource){0}, 0, &(MxofError){0}));
    const FragmentStore *store = &problem.formula_store;
    bool read[MAX_BITS] = {false};
    for (int id = 0; id < store->count; id++) {
        read[id % MAX_BITS] |= id < spec->bits && id == literal_fragment(problem.formula);
        for (int i = 0; i < store->fragments[id].arity; i++) {
            const int operand = literal_fragment(store_operands(store, id)[i]);
            read[operand % MAX_BITS] |= operand < spec->bits;
        }
    }
    problem_free(&problem);
    int chosen = 0;
    for (int i = 0; i < 2 * spec->bits && chosen < map->down + map->across; i++)
        if (read[i % spec->bits] == (i < spec->bits))
            map->axes[chosen++] = i % spec->bits;
}

/* Of the inputs that decide, half go each way. Those inside blocks fill what is left. */
void input_map_init(InputMap *map, const ProblemSpec *spec, int down, int across)
{
    const int shown = min_int(min_int(spec->bits, MAP_BITS), down + across);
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
    if (spec->kind == PROBLEM_FORMULA && !spec->table && shown < spec->bits)
        prefer_read_inputs(map, spec);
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
