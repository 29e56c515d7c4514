#include "discover/term.h"

#include <string.h>

/* A wider number loses its lowest bits, so that sums do not overflow. A test is judged whole. */
enum { WIDEST = 60 };

static void take_examples(Sample *sample, const ExampleSet *set, int side, int most)
{
    const int words = sample->search->batches * BATCH_WORDS;
    for (int w = 0; w < words; w++) {
        for (uint64_t left = set->batches[w / BATCH_WORDS].words[w % BATCH_WORDS];
             left && sample->counts.of[side] < most; left &= left - 1) {
            sample->examples[sample->count] = w * WORD_BITS + word_lowest(left);
            sample->sides[sample->count++] = side;
            sample->counts.of[side]++;
        }
    }
}

void sample_goal(Sample *sample, Search *search, const Goal *goal, Literal formula, int size)
{
    sample->search = search;
    sample->count = 0;
    sample->counts = (Counts){{0}};
    memset(sample->inputs, 0, sizeof sample->inputs);
    ExampleSet values;
    search_values(search, formula, &values);
    /* Where there are many mistakes, a sample has its share of them anyway. */
    const bool rare = search_wrong(search, formula) < size / 8;
    for (int side = 0; side < 2; side++) {
        ExampleSet wrong = {0};
        ExampleSet rest = {0};
        for (int b = 0; b < search->batches; b++) {
            const BatchBits missed =
                batch_xor(values.batches[b], search->examples->classes[1].batches[b]);
            wrong.batches[b] = batch_and(goal->sides[side].batches[b],
                                         batch_and(missed, batch_first(rare * BATCH_SIZE)));
            rest.batches[b] = batch_xor(goal->sides[side].batches[b], wrong.batches[b]);
        }
        const int most = size - min_int(size / 2, goal->counts.of[!side]);
        take_examples(sample, &wrong, side, most);
        take_examples(sample, &rest, side, most);
    }
}

static Expression *new_node(Search *search, ExpressionKind kind, int count)
{
    Expression *node = arena_alloc(&search->arena, 1, sizeof *node);
    const Expression **operands = arena_alloc(&search->arena, (size_t)count, sizeof(void *));
    if (!node || !operands)
        return NULL;
    *node = (Expression){kind, count, operands, .index = 0};
    return node;
}

const Expression *term_leaf(Search *search, ExpressionKind kind, int index)
{
    Expression *node = new_node(search, kind, 0);
    if (node)
        node->value = (uint64_t)(node->index = index);
    return node;
}

const Expression *term_join(Search *search, ExpressionKind kind, const Expression *a,
                            const Expression *b)
{
    const bool one = kind == EXPRESSION_ABS || kind == EXPRESSION_COUNT;
    Expression *node = a && (b || one) ? new_node(search, kind, one ? 1 : 2) : NULL;
    for (int i = 0; node && i < node->count; i++)
        node->operands[i] = i ? b : a;
    return node;
}

const Expression *term_moved(Search *search, const Expression *term, const int *groups,
                             const int *attributes)
{
    if (term->kind == EXPRESSION_GROUP || term->kind == EXPRESSION_INPUT)
        return term_leaf(search, term->kind,
                         (term->kind == EXPRESSION_GROUP ? groups : attributes)[term->index]);
    Expression *node = new_node(search, term->kind, term->count);
    for (int i = 0; node && i < term->count; i++)
        if (!(node->operands[i] = term_moved(search, term->operands[i], groups, attributes)))
            return NULL;
    if (node)
        node->value = term->value;
    return node;
}

/* Rounding down, as in a formula. Whatever overflows merely says nothing. */
static int64_t quotient_of(int64_t a, int64_t b)
{
    if (b == 0 || a == INT64_MIN)
        return 0;
    if ((uint64_t)(a | b) <= UINT32_MAX)
        return (uint32_t)a / (uint32_t)b;
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static inline uint64_t applied(ExpressionKind kind, int64_t a, int64_t b)
{
    switch (kind) {
    case EXPRESSION_SUBTRACT: return (uint64_t)a - (uint64_t)b;
    case EXPRESSION_MULTIPLY: return (uint64_t)a * (uint64_t)b;
    case EXPRESSION_DIVIDE: return (uint64_t)quotient_of(a, b);
    case EXPRESSION_REMAINDER: return (uint64_t)a - (uint64_t)quotient_of(a, b) * (uint64_t)b;
    case EXPRESSION_MIN: return (uint64_t)(a < b ? a : b);
    case EXPRESSION_MAX: return (uint64_t)(a > b ? a : b);
    case EXPRESSION_ABS: return a < 0 ? -(uint64_t)a : (uint64_t)a;
    case EXPRESSION_NEGATE: return -(uint64_t)a;
    default: return (uint64_t)a + (uint64_t)b;
    }
}

__attribute__((always_inline)) static inline void
apply_all(ExpressionKind kind, const int64_t *a, const int64_t *b, int count, int64_t *out)
{
    for (int i = 0; i < count; i++)
        out[i] = (int64_t)applied(kind, a[i], b[i]);
}

/* The commonest kinds get loops of their own. */
void term_apply(ExpressionKind kind, const int64_t *a, const int64_t *b, int count, int64_t *out)
{
    if (kind == EXPRESSION_ADD || kind == EXPRESSION_COUNT)
        apply_all(EXPRESSION_ADD, a, b, count, out);
    else if (kind == EXPRESSION_SUBTRACT)
        apply_all(EXPRESSION_SUBTRACT, a, b, count, out);
    else
        apply_all(kind, a, b, count, out);
}

static void add_attribute(const Sample *sample, int attribute, int64_t weight, int64_t *values)
{
    const BatchBits *column = search_column(sample->search, literal_of(attribute, false));
    for (int i = 0; i < sample->count; i++)
        values[i] += weight * bits_get(column[sample->examples[i] / BATCH_SIZE].words,
                                       sample->examples[i] % BATCH_SIZE);
}

/* A board's value is its count, and so is that of a bit. */
static bool input_values(Sample *sample, const Expression *input, int64_t *values)
{
    Search *search = sample->search;
    const bool bit = input->kind == EXPRESSION_INPUT;
    const InputGroup *group = bit ? &(InputGroup){.first = input->index, .count = 1}
                                  : &search->names->groups[input->index];
    if (group->kind == GROUP_VALUES || group->first + group->count > search->store.attributes)
        return false;
    const size_t size = (size_t)sample->count * sizeof *values;
    const int64_t **known = &sample->inputs[bit * MAX_GROUPS + input->index];
    int64_t *fresh = *known ? NULL : arena_alloc(&search->arena, 1, size);
    const int dropped = group_is_number(group) ? max_int(0, group->count - WIDEST) : 0;
    for (int i = dropped; fresh && i < group->count; i++) {
        const int64_t weight = group_is_number(group) ? INT64_C(1) << (i - dropped) : 1;
        const bool sign = group_is_number(group) && group->least < 0 && i == group->count - 1;
        add_attribute(sample, group->first + i, sign ? -weight : weight, fresh);
    }
    *known = fresh ? fresh : *known;
    return *known && memcpy(values, *known, size);
}

static bool is_countable(const FormulaNames *names, const Expression *operand)
{
    return operand->kind == EXPRESSION_INPUT ||
           (operand->kind == EXPRESSION_GROUP && !group_is_number(&names->groups[operand->index]));
}

bool term_values(Sample *sample, const Expression *term, int64_t *values)
{
    const ExpressionKind kind = term->kind;
    if (kind == EXPRESSION_GROUP || kind == EXPRESSION_INPUT)
        return input_values(sample, term, values);
    for (int i = 0; kind == EXPRESSION_CONSTANT && i < sample->count; i++)
        values[i] = (int64_t)term->value;
    const bool arithmetic = kind == EXPRESSION_NEGATE || kind == EXPRESSION_COUNT ||
                            (kind >= EXPRESSION_ADD && kind <= EXPRESSION_MAX);
    const bool one = kind == EXPRESSION_NEGATE || kind == EXPRESSION_ABS;
    for (int i = 0; arithmetic && i < term->count; i++) {
        int64_t operand[SAMPLE_SIZE];
        if ((kind == EXPRESSION_COUNT && !is_countable(sample->search->names, term->operands[i])) ||
            !term_values(sample, term->operands[i], i == 0 ? values : operand))
            return false;
        if (i > 0 || one)
            term_apply(kind, values, one ? values : operand, sample->count, values);
    }
    return arithmetic || kind == EXPRESSION_CONSTANT;
}
