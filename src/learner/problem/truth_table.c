#include "learner/problem/truth_table.h"

#include <string.h>

#include "base/number.h"

/* The lowest inputs choose a bit of a plane's word, and the others choose the word. */
enum { WORD_INPUTS = 6, PLANES = CELL_SILENT };

static int most_rows(const TruthTable *table)
{
    return table->inputs <= MAX_NARROW_INPUTS ? MAX_NARROW_ROWS : MAX_WIDE_ROWS;
}

static size_t plane_words(const TruthTable *table)
{
    return (size_t)1 << max_int(0, table->inputs - WORD_INPUTS);
}

static uint64_t *planes_at(const TruthTable *table, int output, uint64_t word)
{
    return table->planes + ((size_t)output * plane_words(table) + word) * PLANES;
}

bool truth_table_init(TruthTable *table, int inputs, int outputs, size_t rows, Arena *arena,
                      MxofError *error)
{
    *table = (TruthTable){.inputs = inputs, .outputs = outputs};
    /* One more than the limit, for the row that a PLA file only implies. */
    table->capacity = rows > (size_t)most_rows(table) ? most_rows(table) + 1 : (int)rows;
    table->cubes = arena_alloc(arena, (size_t)table->capacity, sizeof *table->cubes);
    table->cells = arena_alloc(arena, (size_t)table->capacity, (size_t)outputs);
    if (inputs <= MAX_NARROW_INPUTS)
        table->planes = arena_alloc(arena, (size_t)outputs * plane_words(table) * PLANES,
                                    sizeof *table->planes);
    return !arena->failed || error_memory(error);
}

/* Goes through the words that hold a cube's inputs, in each of which they are the same bits. */
typedef struct {
    uint64_t bits, word, open;
    bool done;
} CubeWalk;

static CubeWalk walk_begin(const TruthTable *table, Cube cube)
{
    static const uint64_t ones[WORD_INPUTS] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                               0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                               0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    CubeWalk walk = {UINT64_MAX, cube.values >> WORD_INPUTS,
                     .open = (~cube.fixed >> WORD_INPUTS) & (plane_words(table) - 1)};
    for (int i = 0; i < WORD_INPUTS; i++)
        if (bits_get(&cube.fixed, i))
            walk.bits &= bits_get(&cube.values, i) ? ones[i] : ~ones[i];
    return walk;
}

static void walk_on(CubeWalk *walk)
{
    const uint64_t choice = ((walk->word & walk->open) - walk->open) & walk->open;
    walk->word = (walk->word & ~walk->open) | choice;
    walk->done = choice == 0;
}

bool truth_table_add(TruthTable *table, Cube cube, const uint8_t *cells, MxofError *error)
{
    if (table->count == table->capacity)
        return error_input(error, "more rows than the limit of %s for a table of %d inputs",
                           numeral_grouped(most_rows(table)).text, table->inputs);
    memcpy(table->cells + (size_t)table->count * (size_t)table->outputs, cells,
           (size_t)table->outputs);
    table->cubes[table->count++] = cube;
    const CubeWalk start = table->planes ? walk_begin(table, cube) : (CubeWalk){.done = true};
    for (int output = 0; output < table->outputs; output++) {
        const TableCell cell = cells[output];
        table->covered |= !cube.fixed && (cell == CELL_OFF || cell == CELL_OTHERWISE_ON);
        for (CubeWalk walk = start; cell != CELL_SILENT && !walk.done; walk_on(&walk))
            planes_at(table, output, walk.word)[cell] |= walk.bits;
    }
    return true;
}

static bool takes_a_side(TableCell cell)
{
    return cell == CELL_ON || cell == CELL_OFF;
}

int truth_table_dispute(const TruthTable *table, Cube cube, const uint8_t *cells)
{
    const CubeWalk start = table->planes ? walk_begin(table, cube) : (CubeWalk){.done = true};
    for (int output = 0; output < table->outputs; output++)
        for (CubeWalk walk = start; takes_a_side(cells[output]) && !walk.done; walk_on(&walk))
            if (planes_at(table, output, walk.word)[CELL_ON + CELL_OFF - cells[output]] & walk.bits)
                return output;
    for (int row = 0; !table->planes && row < table->count; row++) {
        if ((cube.values ^ table->cubes[row].values) & cube.fixed & table->cubes[row].fixed)
            continue;
        for (int output = 0; output < table->outputs; output++) {
            const TableCell cell = truth_table_cell(table, row, output);
            if (takes_a_side(cell) && takes_a_side(cells[output]) && cell != cells[output])
                return output;
        }
    }
    return NO_TASK;
}

Cube cube_parse(const char *letters, int inputs)
{
    Cube cube = {0};
    for (int i = 0; i < inputs; i++) {
        cube.fixed |= (uint64_t)(letters[i] != '-') << i;
        cube.values |= (uint64_t)(letters[i] == '1') << i;
    }
    return cube;
}

bool truth_table_parse_row(TruthTable *table, const char *text, size_t rows, Arena *arena,
                           MxofError *error)
{
    static const char letters[] = CELL_LETTERS;
    const int inputs = (int)strspn(text, "01-");
    const char *rest = text + inputs + strspn(text + inputs, " \t");
    const int outputs = (int)strspn(rest, letters);
    const char *end = rest + outputs + strspn(rest + outputs, " \t");
    if (!inputs || !outputs || (*end && *end != '\n') || inputs > MAX_TABLE_INPUTS ||
        outputs > MAX_TASKS)
        return error_input(error,
                           "a row has up to %d inputs of 0, 1 or -, a space, and up to %d outputs "
                           "of 0, 1, -, + or ~",
                           MAX_TABLE_INPUTS, MAX_TASKS);
    if (!table->inputs && !truth_table_init(table, inputs, outputs, rows, arena, error))
        return false;
    if (inputs != table->inputs || outputs != table->outputs)
        return error_input(error,
                           "the first row has %d inputs and %d outputs, but this has %d and %d",
                           table->inputs, table->outputs, inputs, outputs);
    uint8_t cells[MAX_TASKS];
    for (int i = 0; i < outputs; i++)
        cells[i] = (uint8_t)(strchr(letters, rest[i]) - letters);
    return truth_table_add(table, cube_parse(text, inputs), cells, error);
}

void truth_table_print_row(Text *out, const TruthTable *table, int row)
{
    char letters[MAX_TABLE_INPUTS + 1 + MAX_TASKS];
    char *at = letters;
    const Cube *cube = &table->cubes[row];
    for (int i = 0; i < table->inputs; i++)
        *at++ = "-01"[bits_get(&cube->fixed, i) + bits_get(&cube->values, i)];
    *at++ = ' ';
    for (int output = 0; output < table->outputs; output++)
        *at++ = CELL_LETTERS[truth_table_cell(table, row, output)];
    text_add_bytes(out, letters, (size_t)(at - letters));
}

/* Files of kept runs know their table by this, so it must stay as it is. */
uint64_t truth_table_hash(const TruthTable *table)
{
    uint64_t hash = 0;
    for (int row = 0; row < table->count; row++) {
        hash = hash_add(hash_add(hash, table->cubes[row].fixed), table->cubes[row].values);
        for (int first = 0; first < table->outputs; first += WORD_BITS) {
            uint64_t masks[CELL_SILENT + 1] = {0};
            for (int i = 0; i < min_int(WORD_BITS, table->outputs - first); i++)
                bits_set(&masks[truth_table_cell(table, row, first + i)], i);
            hash = hash_add(hash_add(hash_add(hash, masks[CELL_ON]), masks[CELL_OFF]),
                            masks[CELL_FREE] ^ hash_scramble(masks[CELL_OTHERWISE_ON]) ^
                                hash_scramble(0));
        }
    }
    return hash;
}

static void look_up(const TruthTable *table, int output, const BatchBits *inputs,
                    BatchBits said[PLANES])
{
    BatchBits places[WORD_BITS] = {{{0}}};
    memcpy(places, inputs, (size_t)table->inputs * sizeof *inputs);
    batch_transpose(places);
    for (int w = 0; w < BATCH_WORDS; w++) {
        for (int bit = 0; bit < WORD_BITS; bit++) {
            const uint64_t place = places[bit].words[w];
            const uint64_t *planes = planes_at(table, output, place / WORD_BITS);
            for (int cell = 0; cell < PLANES; cell++)
                said[cell].words[w] |= (planes[cell] >> place % WORD_BITS & 1) << bit;
        }
    }
}

static void search(const TruthTable *table, int output, const BatchBits *inputs,
                   BatchBits said[PLANES])
{
    for (int row = 0; row < table->count; row++) {
        const TableCell cell = truth_table_cell(table, row, output);
        if (cell == CELL_SILENT)
            continue;
        const Cube *cube = &table->cubes[row];
        BatchBits within = batch_first(BATCH_SIZE);
        for (uint64_t left = cube->fixed; left; left &= left - 1)
            within = batch_and(within, batch_flip_if(inputs[word_lowest(left)],
                                                     !bits_get(&cube->values, word_lowest(left))));
        said[cell] = batch_or(said[cell], within);
    }
}

BatchBits truth_table_labels(const TruthTable *table, int output, const BatchBits *inputs,
                             BatchBits *specified)
{
    BatchBits said[PLANES] = {{{0}}};
    (table->planes ? look_up : search)(table, output, inputs, said);
    const BatchBits ones =
        batch_or(said[CELL_ON], batch_and(said[CELL_OTHERWISE_ON], batch_not(said[CELL_OFF])));
    *specified = batch_and(batch_or(ones, said[CELL_OFF]), batch_not(said[CELL_FREE]));
    return batch_and(ones, *specified);
}

/* A run is too short to meet every input of a wider table, so it must be shown the borders. */
enum { FULLY_SEEN_INPUTS = 12 };

/* One of the set bits, or 0. */
static uint64_t one_of(uint64_t bits, Random *random)
{
    for (int skipped = random_below(random, word_count(bits)); skipped > 0; skipped--)
        bits &= bits - 1;
    return bits & -bits;
}

void truth_table_confine(const TruthTable *table, BatchBits *inputs, Random *random)
{
    for (int instance = 0; instance < BATCH_SIZE; instance += 1 + table->covered) {
        const Cube *cube = &table->cubes[random_below(random, table->count)];
        const int bit = instance % WORD_BITS;
        const bool beside =
            table->covered && table->inputs > FULLY_SEEN_INPUTS && instance % 4 == 0;
        const uint64_t values = cube->values ^ (beside ? one_of(cube->fixed, random) : 0);
        for (uint64_t left = cube->fixed; left; left &= left - 1) {
            uint64_t *word = &inputs[word_lowest(left)].words[instance / WORD_BITS];
            *word ^= ((*word >> bit ^ values >> word_lowest(left)) & 1) << bit;
        }
    }
}
