#include "discover/distil/tiny.h"

enum { CELLS = 1 << TINY_LEAVES, MOST_FORMS = 128 };

#define MOST_TRIED 1e8

typedef struct {
    TinySearch *search;
    TinyForm forms[MOST_FORMS];
    int form_count;
} Fitting;

static unsigned apply(Operator op, unsigned a, unsigned b)
{
    return op == OP_AND ? a & b : a ^ b;
}

static unsigned table_of(TinyForm form)
{
    static const unsigned columns[TINY_LEAVES] = {0xAA, 0xCC, 0xF0};
    unsigned in[TINY_LEAVES] = {0};
    for (int i = 0; i < form.size; i++)
        in[i] = columns[(i + form.turn) % form.size] ^ (form.signs >> i & 1) * 0xFF;
    if (form.size < TINY_LEAVES)
        return form.size == 1 ? in[0] : apply(form.outer, in[0], in[1]);
    if (form.outer == OP_MUX)
        return (in[0] & in[2]) | (~in[0] & in[1]);
    if (form.outer == OP_MAJ)
        return (in[0] & in[1]) | (in[2] & (in[0] | in[1]));
    return apply(form.outer, in[0],
                 apply(form.inner, in[1], in[2]) ^ (form.signs >> TINY_LEAVES) * 0xFF);
}

/* Each function once, up to negation. Plain ANDs come first, and so win a tie. */
static void list_forms(Fitting *fitting, int size)
{
    static const Operator shapes[][2] = {{OP_AND, OP_AND}, {OP_MUX},         {OP_XOR, OP_XOR},
                                         {OP_MAJ},         {OP_AND, OP_XOR}, {OP_XOR, OP_AND}};
    bool known[1 << CELLS] = {false};
    fitting->form_count = 0;
    for (int i = 0; i < COUNT_OF(shapes) * size * 2 * CELLS; i++) {
        const Operator *ops = shapes[i / (size * 2 * CELLS)];
        TinyForm form = {size, ops[0], ops[1], i % size, (unsigned)(i / size % (2 * CELLS)), 0};
        form.table = table_of(form);
        if (known[form.table] || (size < TINY_LEAVES && form.outer > OP_XOR))
            continue;
        known[form.table] = known[form.table ^ 0xFF] = true;
        fitting->forms[fitting->form_count++] = form;
    }
}

static bool fits(Fitting *fitting, int size)
{
    TinySearch *search = fitting->search;
    unsigned seen[2] = {0, 0}; /* by class, a bit for each combination of the leaves' values */
    search->tried += 2 * fitting->form_count;
    for (int step = 0; step < search->batches << size; step++) {
        const int b = step >> size;
        const int cell = step & ((1 << size) - 1);
        BatchBits within = batch_not((BatchBits){{0}});
        for (int i = 0; i < size; i++)
            within =
                batch_and(within, batch_flip_if(columns_at(search->columns, search->chosen[i])[b],
                                                !(cell >> i & 1)));
        for (int class = 0; class < 2; class ++)
            seen[class] |= (unsigned)(batch_count(batch_and(within, search->classes[class][b])) > 0)
                           << cell;
        if (seen[0] & seen[1])
            return false;
    }
    for (int i = 0; i < fitting->form_count; i++) {
        const unsigned ones = fitting->forms[i].table & (seen[0] | seen[1]);
        search->form = fitting->forms[i];
        search->negated = ones != seen[1];
        if (ones == seen[0] || ones == seen[1])
            return true;
    }
    return false;
}

static bool fill_slots(Fitting *fitting, int slot, int size, int first, int end)
{
    if (slot == size || slot == TINY_LEAVES)
        return fits(fitting, size);
    for (int column = first; column < end && fitting->search->tried < MOST_TRIED; column++) {
        fitting->search->chosen[slot] = column;
        if (fill_slots(fitting, slot + 1, size, 0, column))
            return true;
    }
    return false;
}

bool tiny_find(TinySearch *search, int size, int first, int end)
{
    Fitting fitting = {.search = search};
    list_forms(&fitting, size);
    return fill_slots(&fitting, 0, size, first, end);
}

static Literal join(FragmentStore *store, Operator op, Literal a, Literal b)
{
    return a == NO_LITERAL || b == NO_LITERAL ? NO_LITERAL : store_join(store, op, a, b);
}

static Literal flip_if(Literal literal, bool flip)
{
    return literal_flip_if(literal, flip && literal != NO_LITERAL);
}

Literal tiny_build(const TinySearch *search, FragmentStore *store, const Literal *leaves)
{
    const TinyForm form = search->form;
    Literal in[TINY_LEAVES] = {0};
    for (int i = 0; i < form.size; i++)
        if ((in[i] = flip_if(leaves[(i + form.turn) % form.size], form.signs >> i & 1)) ==
            NO_LITERAL)
            return NO_LITERAL;
    if (form.size < TINY_LEAVES)
        return flip_if(form.size == 1 ? in[0] : join(store, form.outer, in[0], in[1]),
                       search->negated);
    if (form.outer > OP_XOR)
        return flip_if(store_apply(store, form.outer, in, TINY_LEAVES), search->negated);
    const Literal inner = flip_if(join(store, form.inner, in[1], in[2]), form.signs >> TINY_LEAVES);
    return flip_if(join(store, form.outer, in[0], inner), search->negated);
}
