#include "report/explain/input_map.h"

#include <limits.h>
#include <string.h>

#include "base/must.h"

/* A problem keeps only the gates that its formula uses. */
static void mark_read_inputs(bool read[MAX_BITS], const FormulaNames *names, const Problem *problem)
{
    const InputSet inputs = domain_inputs_read(NULL, &problem->formula_store, &problem->formula, 1);
    for (int a = 0; a < problem->formula_store.attributes; a++) {
        const InputGroup *group = names_group_of(names, a);
        /* A value's digit depends on the lower digits of its rank, and a named value on all. */
        const bool ranked = group && group_is_limited(group);
        const int last =
            ranked && group->kind == GROUP_VALUES ? group->first + group->count - 1 : a;
        for (int i = ranked ? group->first : a; bits_get(inputs.bits, a) && i <= last; i++)
            read[i] = true;
    }
}

const InputGroup *input_map_number(const FormulaNames *names, int input)
{
    const InputGroup *group = names_group_of(names, input);
    return group && group->kind != GROUP_BOARD ? group : NULL;
}

/* A rank may need fewer digits than its input has attributes. */
static bool is_digit_of_pixel(const FormulaNames *names, int input)
{
    const InputGroup *group = names_group_of(names, input);
    return !group || input - group->first < group_rank_bits(group);
}

/* The inputs as they are written, which for a number is from its highest digit down. */
static int written_at(const ProblemSpec *spec, int place)
{
    const InputGroup *number = input_map_number(spec->names, place);
    return number ? number->first + min_int(number->first + number->count, spec->bits) - 1 - place
                  : place;
}

static bool takes_remainders(const FragmentStore *store)
{
    for (int id = store->attributes; id < store->count; id++)
        if (leaf_is_test(store, id) && strchr(store_concept_name(store, id), '%'))
            return true;
    return false;
}

/* A slice along inputs that a formula never reads would be blank. Numbers give a digit each in
 * turn, so that two of them get an axis each. Their highest digits come first, unless the pattern
 * is one of remainders. */
static void lay_out_formula(InputMap *map, const ProblemSpec *spec, const Problem *problem,
                            const bool *read)
{
    int turns[MAX_BITS];
    const bool low_first = takes_remainders(&problem->formula_store);
    for (int place = 0, digits = 0; place < spec->bits; place++) {
        const int input = written_at(spec, place);
        const InputGroup *number = input_map_number(spec->names, input);
        const int digit = number ? input - number->first : 0;
        digits = number && place > number->first ? digits : 0;
        turns[place] = !read[input] ? MAX_BITS + digit : low_first ? digit : digits;
        if (is_digit_of_pixel(spec->names, input))
            digits += read[input];
        else
            turns[place] = INT_MAX - 1;
    }
    for (int chosen = 0; chosen < map->down + map->across; chosen++) {
        int next = 0;
        for (int place = 1; place < spec->bits; place++)
            next = turns[place] < turns[next] ? place : next;
        turns[next] = INT_MAX;
    }
    for (int place = 0, bit = 0; place < spec->bits; place++)
        if (turns[place] == INT_MAX)
            map->axes[bit++] = written_at(spec, place);
}

/* Where there is room, no number is shared between the two axes. */
static void part_between_numbers(InputMap *map, int most_down, int most_across)
{
    const int shown = map->down + map->across;
    for (int step = 0; step < 2 * shown; step++) {
        const int down = map->down + (step % 2 ? -1 : 1) * (step + 1) / 2;
        if (down < max_int(1, shown - most_across) || down > min_int(shown - 1, most_down))
            continue;
        const InputGroup *number = input_map_number(map->names, map->axes[down]);
        if (!number || number != input_map_number(map->names, map->axes[down - 1])) {
            map->down = down;
            map->across = shown - down;
            return;
        }
    }
}

/* Of the inputs that decide, half go each way. Those inside blocks fill what is left. */
void input_map_init(InputMap *map, const ProblemSpec *spec, const Problem *problem, int down,
                    int across)
{
    const bool paired = (input_map_number(spec->names, 0) && spec->names->group_count > 1) ||
                        problem_top_level(spec->kind) == PROBLEM_CARRY;
    const int room = min_int(down + across, MAP_BITS);
    const bool typed = spec->kind == PROBLEM_FORMULA && !spec->table;
    const FormulaNames *names = typed ? spec->names : NULL;
    bool read[MAX_BITS] = {false};
    if (typed)
        mark_read_inputs(read, names, problem);
    int digits = 0;
    int wanted = 0;
    for (int input = 0; input < spec->bits; input++) {
        digits += is_digit_of_pixel(names, input);
        wanted += is_digit_of_pixel(names, input) && read[input];
    }
    /* Inputs that make no difference would crowd the numbers' own values off the axes. */
    wanted = names && names->group_count && wanted >= 4 ? wanted : digits;
    const int shown = wanted <= room ? wanted : room - (paired && room % 2);
    *map = (InputMap){names, spec->bits, shown == digits,
                      .blocks = problem_is_hierarchical(spec->kind)};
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
    if (typed) {
        lay_out_formula(map, spec, problem, read);
        part_between_numbers(map, down, across);
    }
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
    instance_to_ranks(&place, map->names);
    int pixel = 0;
    for (int bit = 0; bit < map->down + map->across; bit++)
        pixel = 2 * pixel + bits_get(place.bits, map->axes[bit]);
    return pixel;
}

bool input_map_move(const InputMap *map, int pixel, Instance *example)
{
    swap_parities(map, example);
    instance_to_ranks(example, map->names);
    for (int bit = map->down + map->across - 1; bit >= 0; bit--, pixel /= 2)
        if (bits_get(example->bits, map->axes[bit]) != pixel % 2)
            instance_flip(example, map->axes[bit]);
    swap_parities(map, example);
    return instance_from_ranks(example, map->names);
}

static void fill_batch(InputMap *map, BatchBits *inputs, int attributes, const Instance *example,
                       int first)
{
    instance_spread(example, attributes, inputs);
    for (int i = 0; i < min_int(BATCH_SIZE, input_map_pixels(map)); i++) {
        Instance moved = *example;
        if (!input_map_move(map, first + i, &moved))
            bits_set(map->absent, first + i);
        for (int w = 0; w * WORD_BITS < attributes; w++)
            for (uint64_t changed = moved.bits[w] ^ example->bits[w]; changed;
                 changed &= changed - 1)
                if (w * WORD_BITS + word_lowest(changed) < attributes)
                    inputs[w * WORD_BITS + word_lowest(changed)].words[i / WORD_BITS] ^=
                        UINT64_C(1) << i % WORD_BITS;
    }
}

void input_map_paint(InputMap *map, Problem *problem, const Predictor *predictor, int task,
                     const Instance *example)
{
    const int pixels = input_map_pixels(map);
    for (int first = 0; first < pixels; first += BATCH_SIZE) {
        fill_batch(map, problem->values, domain_attributes(problem->names, map->inputs), example,
                   first);
        const BatchBits truth = problem_labels(problem);
        Prediction prediction;
        must(!predictor ||
             predictor_ask(predictor, task,
                           (Instances){.count = BATCH_SIZE, .inputs = problem->values},
                           &prediction));
        for (int i = 0; i < min_int(BATCH_SIZE, pixels); i++) {
            if (bits_get(map->absent, first + i))
                continue;
            map->present++;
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
