#include "learner/fragment/formula.h"

#include <stdlib.h>

/* A name for more leaves than this stays one leaf, so that names upon names do not multiply. */
enum { MOST_SPELLED_LEAVES = 64 };

typedef struct {
    FragmentStore *store;
    const FormulaNames *names;
    MxofError *error;
    Arena arena;
    const Expression *root;
    Number *values; /* by id; the width is 0 until it is built */
    int stopped_at;
} Builder;

static const Number no_number = {.width = 0};

/* A store has no constants, but D0 ^ D0 is always 0. */
static Literal stored(FragmentStore *store, Literal bit)
{
    return literal_is_constant(bit)
               ? store_join(store, OP_XOR, literal_of(0, false), literal_of(0, bit == ALWAYS_1))
               : bit;
}

static const Number *operand(const Builder *builder, const Expression *node, int index)
{
    return &builder->values[node->operands[index]->id];
}

static Literal operand_bit(const Builder *builder, const Expression *node, int index)
{
    return stored(builder->store, operand(builder, node, index)->bits[0]);
}

static const InputGroup *board_of(const Builder *builder, const Expression *node)
{
    const InputGroup *group =
        node->kind == EXPRESSION_GROUP ? &builder->names->groups[node->index] : NULL;
    return group && group->kind == GROUP_BOARD ? group : NULL;
}

static Literal named(FragmentStore *store, const char *name, Literal definition)
{
    const int leaf = store_define(store, name, definition);
    return leaf == NO_FRAGMENT ? NO_LITERAL : literal_of(leaf, false);
}

static Number value_of_name(const Builder *builder, const Expression *node)
{
    const Number *value = operand(builder, node, 0);
    const Literal bit = value->bits[0];
    /* A task's bounds, and so the width of what is built on it, must outlast its changes. */
    if (node->index != NO_TASK && literal_is_constant(bit))
        return number_of_bit(bit);
    return number_is_bit(value) && !literal_is_constant(bit) &&
                   builder->store->fragments[literal_fragment(bit)].leaves > MOST_SPELLED_LEAVES
               ? number_of_bit(named(builder->store, node->name, bit))
               : *value;
}

static Literal compare(const Builder *builder, const Expression *node)
{
    Literal result =
        number_compare(builder->store, operand(builder, node, 0),
                       (Comparison)(node->kind - EXPRESSION_EQUAL), operand(builder, node, 1));
    Text text = {0};
    if (result != NO_LITERAL && !literal_is_constant(result) &&
        expression_spell_out(&text, builder->names, node))
        result = named(builder->store, text_string(&text), result);
    builder->store->failed |= text.failed;
    text_free(&text);
    return result;
}

static Literal join(const Builder *builder, const Expression *node, Operator op)
{
    const Literal a = operand_bit(builder, node, 0);
    const Literal b = operand_bit(builder, node, 1);
    return builder->store->failed ? NO_LITERAL : store_join(builder->store, op, a, b);
}

static Literal call(const Builder *builder, const Expression *node, Operator op)
{
    Literal operands[MAX_LEAVES];
    if (node->count > MAX_LEAVES)
        return NO_LITERAL;
    for (int i = 0; i < node->count; i++)
        operands[i] = operand_bit(builder, node, i);
    return builder->store->failed ? NO_LITERAL
                                  : store_apply(builder->store, op, operands, node->count);
}

/* Among the choices from `first` on, by the selectors from `selector` on. */
static Number choose(const Builder *builder, const Expression *node, int selector, int first)
{
    const int left = multiplexer_address_bits(node->count) - selector;
    if (left == 0)
        return *operand(builder, node, first);
    const Number low = choose(builder, node, selector + 1, first);
    const Number high = choose(builder, node, selector + 1, first + (1 << (left - 1)));
    return number_choose(builder->store, operand(builder, node, selector)->bits[0], &low, &high);
}

static Number multiplex(const Builder *builder, const Expression *node)
{
    for (int i = 0; i < node->count; i++)
        if (!number_is_bit(operand(builder, node, i)))
            return choose(builder, node, 0, multiplexer_address_bits(node->count));
    return number_of_bit(call(builder, node, OP_MUX));
}

static Number extreme(const Builder *builder, const Expression *node)
{
    Number best = *operand(builder, node, 0);
    for (int i = 1; i < node->count; i++)
        best = number_extreme(builder->store, &best, operand(builder, node, i),
                              node->kind == EXPRESSION_MAX);
    return best;
}

/* The ones in boards, numbers and bits. */
static Number count_ones(const Builder *builder, const Expression *node)
{
    Literal *bits = NULL;
    int count = 0;
    int capacity = 0;
    for (int i = 0; i < node->count && !builder->store->failed; i++) {
        const InputGroup *board = board_of(builder, node->operands[i]);
        const Number *number = operand(builder, node, i);
        const int more = board ? board->count : number->width;
        builder->store->failed = !RESERVE(bits, capacity, count + more);
        for (int j = 0; j < more && !builder->store->failed; j++)
            bits[count++] = board ? literal_of(board->first + j, false) : number->bits[j];
    }
    const Number total = number_count(builder->store, bits, count);
    free(bits);
    return total;
}

static Number value_of_leaf(const Builder *builder, const Expression *node)
{
    if (node->kind == EXPRESSION_CONSTANT)
        return number_of_constant(node->value);
    if (node->kind == EXPRESSION_INPUT)
        return number_of_bit(literal_of(node->index, false));
    const InputGroup *group = &builder->names->groups[node->index];
    return number_of_inputs(group->first, group->count, group->least, group->most);
}

/* Given the values of its operands. */
static Number value_of(const Builder *builder, const Expression *node)
{
    if (node->count == 0)
        return value_of_leaf(builder, node);
    FragmentStore *store = builder->store;
    const Number *a = operand(builder, node, 0);
    const Number *b = operand(builder, node, node->count - 1);
    switch (node->kind) {
    case EXPRESSION_NAME: return value_of_name(builder, node);
    case EXPRESSION_NOT: return number_of_bit(literal_not(a->bits[0]));
    case EXPRESSION_NEGATE: return number_negate(store, a);
    case EXPRESSION_OR: return number_of_bit(join(builder, node, OP_OR));
    case EXPRESSION_XOR: return number_of_bit(join(builder, node, OP_XOR));
    case EXPRESSION_AND: return number_of_bit(join(builder, node, OP_AND));
    case EXPRESSION_ADD: return number_add(store, a, b);
    case EXPRESSION_SUBTRACT: return number_subtract(store, a, b);
    case EXPRESSION_MULTIPLY: return number_multiply(store, a, b);
    case EXPRESSION_DIVIDE: return number_divide(store, a, b).quotient;
    case EXPRESSION_REMAINDER: return number_divide(store, a, b).remainder;
    case EXPRESSION_ABS: return number_absolute(store, a);
    case EXPRESSION_MIN:
    case EXPRESSION_MAX: return extreme(builder, node);
    case EXPRESSION_MUX: return multiplex(builder, node);
    case EXPRESSION_MAJ: return number_of_bit(call(builder, node, OP_MAJ));
    case EXPRESSION_COUNT: return count_ones(builder, node);
    default: return number_of_bit(compare(builder, node));
    }
}

/* Numbers are large, and must not be on the stack for each level of the tree. */
__attribute__((noinline)) static bool evaluate(Builder *builder, const Expression *node)
{
    builder->values[node->id] = value_of(builder, node);
    builder->stopped_at = node->start;
    if (builder->store->failed)
        return error_memory(builder->error);
    return builder->values[node->id].width ||
           error_input(builder->error,
                       "the formula is past the limit of %d operands, numbers of %d bits or %d "
                       "gates",
                       MAX_LEAVES, MAX_NUMBER_BITS, MAX_GATES);
}

static bool check_bit(Builder *builder, const Expression *node)
{
    builder->stopped_at = node->start;
    return number_is_bit(&builder->values[node->id]) ||
           error_input(builder->error,
                       "this is a number of %d bit%s, where yes or no is needed; compare it, as in "
                       "(...) > 0",
                       builder->values[node->id].width, plural(builder->values[node->id].width));
}

static bool check_reach(Builder *builder, const Expression *node)
{
    const int attributes = builder->store->attributes;
    if (node->reach <= attributes || (node->count && node->kind != EXPRESSION_NAME))
        return true;
    const bool numbered = node->kind == EXPRESSION_INPUT &&
                          (!builder->names || node->index >= builder->names->inputs.count);
    Text name = {0};
    expression_print(&name, builder->names, node);
    error_input(builder->error,
                numbered ? "there is no %s: the bits are D0 to D%d"
                         : "'%s' needs more than the task's %d bits",
                text_string(&name), attributes - numbered);
    text_free(&name);
    builder->stopped_at = node->start;
    return false;
}

static bool needs_bit(const Expression *node, int index)
{
    return (node->kind == EXPRESSION_NAME && node->index != NO_TASK) ||
           node->kind == EXPRESSION_NOT || node->kind == EXPRESSION_MAJ ||
           expression_syntax[node->kind].precedence <= BINDS_AND ||
           (node->kind == EXPRESSION_MUX && index < multiplexer_address_bits(node->count));
}

static bool build(Builder *builder, const Expression *node, bool counted)
{
    const InputGroup *board = board_of(builder, node);
    if (!check_reach(builder, node))
        return false;
    builder->stopped_at = node->start;
    if (board)
        return counted ||
               error_input(builder->error, "'%s' is a board: use count(%s), or a cell such as %s0",
                           board->name, board->name, board->name);
    if (builder->values[node->id].width)
        return true;
    for (int i = 0; i < node->count; i++) {
        if (!build(builder, node->operands[i], node->kind == EXPRESSION_COUNT) ||
            (needs_bit(node, i) && !check_bit(builder, node->operands[i]))) {
            /* A definition's places are in another text. */
            builder->stopped_at = node->kind == EXPRESSION_NAME ? node->start : builder->stopped_at;
            return false;
        }
    }
    return evaluate(builder, node);
}

/* The value is NULL on failure, and lies in the builder's arena. */
static const Number *build_text(Builder *builder, const char *text)
{
    builder->root = expression_parse(&builder->arena, builder->names, text, &builder->stopped_at,
                                     builder->error);
    if (!builder->root)
        return NULL;
    builder->values = arena_alloc(&builder->arena, (size_t)builder->root->id + 1, sizeof(Number));
    if (!builder->values)
        error_memory(builder->error);
    return builder->values && build(builder, builder->root, false)
               ? &builder->values[builder->root->id]
               : NULL;
}

Number formula_parse_number(FragmentStore *store, const FormulaNames *names, const char *text,
                            int *stopped_at, MxofError *error)
{
    Builder builder = {.store = store, .names = names, .error = error};
    const Number *built = build_text(&builder, text);
    const Number value = built ? *built : no_number;
    *stopped_at = builder.stopped_at;
    arena_free(&builder.arena);
    return value;
}

/* With a bit below 0, the value must be yes or no. */
ParsedFormula formula_parse_bit(FragmentStore *store, const FormulaNames *names, const char *text,
                                int bit, MxofError *error)
{
    Builder builder = {.store = store, .names = names, .error = error};
    const Number *value = build_text(&builder, text);
    const bool ok =
        value &&
        (bit < 0 ? check_bit(&builder, builder.root)
                 : bit < value->width ||
                       error_input(error, "the formula's value has only %d bits", value->width));
    const Literal literal = ok ? stored(store, value->bits[max_int(bit, 0)]) : NO_LITERAL;
    if (ok && literal == NO_LITERAL)
        error_memory(error);
    arena_free(&builder.arena);
    return (ParsedFormula){literal, builder.stopped_at};
}

ParsedFormula formula_parse(FragmentStore *store, const FormulaNames *names, const char *text,
                            MxofError *error)
{
    return formula_parse_bit(store, names, text, -1, error);
}

/* With no place for the width, the value must be yes or no. */
int formula_check_number(const FormulaNames *names, const char *text, int bits, int *width,
                         int *stopped_at, MxofError *error)
{
    FragmentStore store;
    Builder builder = {.store = &store, .names = names, .error = error};
    const Number *value =
        store_init(&store, bits) || error_memory(error) ? build_text(&builder, text) : NULL;
    const bool ok = value && (width || check_bit(&builder, builder.root));
    const int needed = ok ? max_int(1, builder.root->reach) : 0;
    if (width)
        *width = ok ? value->width : 0;
    *stopped_at = builder.stopped_at;
    arena_free(&builder.arena);
    store_free(&store);
    return needed;
}

int formula_check(const FormulaNames *names, const char *text, int bits, int *stopped_at,
                  MxofError *error)
{
    return formula_check_number(names, text, bits, NULL, stopped_at, error);
}
