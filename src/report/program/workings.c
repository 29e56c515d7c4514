#include "report/program/workings.h"

#include <stdlib.h>

#include "learner/fragment/evaluate.h"
#include "learner/multitask/extensions/proof.h"

LeafNote *program_note(Program *program, int fragment)
{
    Workings *work = program->workings;
    if (RESERVE(work->notes, work->note_capacity, program->store.count))
        return &work->notes[fragment];
    program->store.failed = true;
    work->spare_note = (LeafNote){.judged = true, .task = NO_TASK};
    return &work->spare_note;
}

Literal program_define(Program *program, const char *name, Literal definition)
{
    const int leaf = store_define(&program->store, name, definition);
    return leaf == NO_FRAGMENT ? 0 : literal_of(leaf, false);
}

const char *program_keep(Program *program, Text *text)
{
    const char *kept = arena_take(&program->workings->arena, text);
    program->store.failed |= program->workings->arena.failed;
    return kept;
}

static Literal *copy_operands(FragmentStore *store, int id)
{
    Literal *operands = calloc((size_t)store->fragments[id].arity, sizeof *operands);
    store->failed |= !operands;
    for (int i = 0; operands && i < store->fragments[id].arity; i++)
        operands[i] = store_operands(store, id)[i];
    return operands;
}

/* What is spelled out may meet itself, and the store does not know that `a ^ a ^ b` is `b`. */
static Literal without_repeats(FragmentStore *store, Literal literal)
{
    const Fragment gate = store->fragments[literal_fragment(literal)];
    Literal *operands = gate.op == OP_AND || gate.op == OP_XOR
                            ? copy_operands(store, literal_fragment(literal))
                            : NULL;
    int count = 0;
    for (int i = 0; operands && i < gate.arity; i++) {
        if (count && operands[count - 1] == operands[i])
            count -= gate.op == OP_XOR;
        else
            operands[count++] = operands[i];
    }
    Literal shorter = count && count < gate.arity ? operands[0] : NO_LITERAL;
    for (int i = 1; i < count && shorter != NO_LITERAL; i++)
        shorter = store_join(store, gate.op, shorter, operands[i]);
    free(operands);
    return shorter == NO_LITERAL ? literal : literal_flip_if(shorter, literal_negated(literal));
}

Literal program_rebuild(Program *program, Literal literal,
                        Literal (*replace)(Program *program, int leaf))
{
    FragmentStore *store = &program->store;
    const int id = literal_fragment(literal);
    if (store->failed || literal == NO_LITERAL || literal_is_constant(literal) ||
        !store_reads_concepts(store, id))
        return literal;
    const Fragment gate = store->fragments[id];
    if (gate.op == OP_CONCEPT)
        return literal_flip_if(replace(program, id), literal_negated(literal));
    Literal *operands = copy_operands(store, id);
    for (int i = 0; operands && i < gate.arity; i++)
        operands[i] = program_rebuild(program, operands[i], replace);
    Literal whole = !operands           ? NO_LITERAL
                    : gate.op <= OP_XOR ? operands[0]
                                        : store_apply(store, gate.op, operands, gate.arity);
    for (int i = 1; gate.op <= OP_XOR && i < gate.arity && whole != NO_LITERAL; i++)
        whole = store_join(store, gate.op, whole, operands[i]);
    free(operands);
    store->failed |= whole == NO_LITERAL;
    return store->failed ? 0
                         : literal_flip_if(without_repeats(store, whole), literal_negated(literal));
}

static bool sample(Program *program)
{
    Workings *work = program->workings;
    FragmentStore *store = &program->store;
    Random random = random_stream(0, "", "program");
    for (int b = 0; b < SAMPLED_BATCHES && work->sampled < store->count && !store->failed; b++) {
        store->failed = !RESIZE(work->values[b], work->sampled, store->count);
        if (!store->failed && !work->sampled)
            domain_draw(work->names, store->attributes, work->values[b], &random);
        if (!store->failed)
            store_evaluate(store, work->values[b], work->sampled);
    }
    work->sampled = store->count;
    return !store->failed;
}

static bool prove_same(Program *program, Literal a, Literal b)
{
    const FormulaNames *names = program->workings->names;
    Miter miter = {.problem = &(Problem){.names = names}};
    FragmentStore *store = &miter.store;
    if (store_init(store, program->store.attributes)) {
        miter.truth = store_import_literal(store, &program->store, a);
        miter.answer = literal_is_constant(b) ? b : store_import_literal(store, &program->store, b);
    }
    if (!store->failed) {
        const InputSet read =
            domain_inputs_read(names, store, (Literal[]){miter.truth, miter.answer}, 2);
        miter.allowed = domain_circuit(names, store, &read);
    }
    const bool same =
        !store->failed && proof_by_diagram(&miter, &(InputSet){{0}}) == SAT_IMPOSSIBLE;
    program->store.failed |= store->failed;
    store_free(store);
    return same;
}

static Literal unnamed(const FragmentStore *store, Literal literal)
{
    while (!literal_is_constant(literal) &&
           store->fragments[literal_fragment(literal)].op == OP_CONCEPT)
        literal = literal_flip_if(*store_operands(store, literal_fragment(literal)),
                                  literal_negated(literal));
    return literal;
}

bool program_same(Program *program, Literal a, Literal b, bool likely)
{
    a = unnamed(&program->store, a);
    b = unnamed(&program->store, b);
    if (a == b || !sample(program))
        return a == b;
    int ones = 0;
    for (int i = 0; i < SAMPLED_BATCHES; i++) {
        const BatchBits *values = program->workings->values[i];
        const BatchBits value = literal_value(values, a);
        if (batch_count(literal_is_constant(b) ? batch_flip_if(value, b == ALWAYS_1)
                                               : batch_xor(value, literal_value(values, b))))
            return false;
        ones += batch_count(value);
    }
    return (likely || ones % (SAMPLED_BATCHES * BATCH_SIZE)) && prove_same(program, a, b);
}
