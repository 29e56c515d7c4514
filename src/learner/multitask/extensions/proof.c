#include "learner/multitask/extensions/proof.h"

#include <stdlib.h>

#include "discover/bdd.h"

/* Each takes about a third of a second. */
enum { DIAGRAM_STEPS = 2000000, SOLVER_EFFORT = 3000000 };

/* Numbers come last, and their digits side by side from the highest, which keeps sums small. */
static int level_of(const FormulaNames *names, int attribute)
{
    const InputGroup *group = names_group_of(names, attribute);
    const int height =
        group && group_is_number(group) ? MAX_INPUT_NUMBER_BITS - (attribute - group->first) : 0;
    return height * MAX_BITS + attribute;
}

static int diagram_of(Bdd *bdd, const int *diagrams, Literal literal)
{
    if (literal_is_constant(literal))
        return literal == ALWAYS_1 ? BDD_TRUE : BDD_FALSE;
    return bdd_flip_if(bdd, diagrams[literal_fragment(literal)], literal_negated(literal));
}

/* It uses up the operands. Working from the last makes each step add to the top of a diagram. */
static int diagram_of_gate(Bdd *bdd, Operator op, int *operands, int count)
{
    int room[MAX_LEAVES + 1];
    if (op == OP_MAJ)
        return bdd_majority(bdd, operands, count, room);
    if (op == OP_MUX) {
        int selectors = multiplexer_address_bits(count);
        int *data = operands + selectors;
        while (selectors-- > 0)
            for (ptrdiff_t i = 0; i < 1 << selectors; i++)
                data[i] = bdd_choose(bdd, operands[selectors], data[2 * i], data[2 * i + 1]);
        return *data;
    }
    int diagram = operands[count - 1];
    for (int i = count - 2; i >= 0; i--)
        diagram = (op == OP_AND ? bdd_and : bdd_xor)(bdd, operands[i], diagram);
    return diagram;
}

static int diagram_of_mistakes(Bdd *bdd, const Miter *miter, int *diagrams)
{
    const FragmentStore *store = &miter->store;
    for (int a = 0; a < store->attributes; a++)
        diagrams[a] = bdd_variable(bdd, level_of(miter->problem->names, a));
    int operands[MAX_LEAVES] = {0};
    for (int id = store->attributes; id < store->count && !bdd->failed; id++) {
        const Fragment *gate = &store->fragments[id];
        for (int i = 0; i < gate->arity; i++)
            operands[i] = diagram_of(bdd, diagrams, store_operands(store, id)[i]);
        diagrams[id] = diagram_of_gate(bdd, gate->op, operands, gate->arity);
    }
    const int answer = diagram_of(bdd, diagrams, miter->answer);
    const int wrong = bdd_xor(bdd, answer, diagram_of(bdd, diagrams, miter->truth));
    return miter->allowed == NO_LITERAL
               ? wrong
               : bdd_and(bdd, wrong, diagram_of(bdd, diagrams, miter->allowed));
}

SatResult proof_by_diagram(Miter *miter, InputSet *found)
{
    if (miter->problem->table)
        return SAT_UNDECIDED;
    Bdd bdd;
    bdd_init(&bdd, DIAGRAM_STEPS);
    int *diagrams = calloc((size_t)miter->store.count, sizeof *diagrams);
    int node = diagrams ? diagram_of_mistakes(&bdd, miter, diagrams) : BDD_FALSE;
    miter->store.failed |= !diagrams || bdd.out_of_memory;
    const SatResult result = !diagrams || bdd.failed ? SAT_UNDECIDED
                             : node == BDD_FALSE     ? SAT_IMPOSSIBLE
                                                     : SAT_FOUND;
    while (result == SAT_FOUND && node != BDD_TRUE) {
        const BddNode fork = bdd.nodes[node];
        if (fork.low == BDD_FALSE)
            bits_set(found->bits, fork.variable % MAX_BITS);
        node = fork.low == BDD_FALSE ? fork.high : fork.low;
    }
    free(diagrams);
    bdd_free(&bdd);
    return result;
}

typedef struct {
    const Miter *miter;
    InputSet *found;
    SatResult result;
} Inquiry;

static int signals_of_cube(Cube cube, const int *inputs, int signals[MAX_TABLE_INPUTS])
{
    int count = 0;
    for (uint64_t left = cube.fixed; left; left &= left - 1)
        signals[count++] =
            (bits_get(&cube.values, word_lowest(left)) ? 1 : -1) * inputs[word_lowest(left)];
    return count;
}

/* Row by row, from the kind that wins where they overlap. Later searches keep out of that kind. */
static SatResult search_rows(Sat *sat, const Miter *miter, const int *inputs, int answer)
{
    const TruthTable *table = miter->problem->table;
    int64_t effort = SOLVER_EFFORT + (int64_t)table->count * miter->store.count;
    int signals[MAX_TABLE_INPUTS];
    for (TableCell cell = CELL_ON; cell < CELL_SILENT; cell++) {
        for (int row = 0; row < table->count; row++)
            if (truth_table_cell(table, row, miter->problem->output) == cell - 1)
                sat_forbid(sat, signals, signals_of_cube(table->cubes[row], inputs, signals));
        for (int row = 0; row < table->count; row++) {
            if (truth_table_cell(table, row, miter->problem->output) != cell)
                continue;
            sat_assume(sat, cell == CELL_OFF ? answer : -answer);
            for (int i = signals_of_cube(table->cubes[row], inputs, signals); i-- > 0;)
                sat_assume(sat, signals[i]);
            const SatResult result = sat_search(sat, &effort);
            if (result != SAT_IMPOSSIBLE)
                return result;
        }
    }
    return SAT_IMPOSSIBLE;
}

static void inquire(Sat *sat, void *context)
{
    Inquiry *inquiry = context;
    const Miter *miter = inquiry->miter;
    const int *circuit = sat_circuit(sat, &miter->store);
    const int answer = sat_signal(sat, circuit, miter->answer);
    if (miter->allowed != NO_LITERAL)
        sat_require(sat, sat_signal(sat, circuit, miter->allowed));
    if (miter->problem->table) {
        inquiry->result = search_rows(sat, miter, circuit, answer);
    } else {
        sat_require(sat, sat_xor(sat, answer, sat_signal(sat, circuit, miter->truth)));
        inquiry->result = sat_search(sat, &(int64_t){SOLVER_EFFORT});
    }
    for (int a = 0; inquiry->result == SAT_FOUND && a < miter->store.attributes; a++)
        if (sat_holds(sat, circuit[a]))
            bits_set(inquiry->found->bits, a);
}

SatResult proof_by_solver(Miter *miter, InputSet *found)
{
    Inquiry inquiry = {miter, found, SAT_UNDECIDED};
    miter->store.failed |= !sat_run(inquire, &inquiry);
    return inquiry.result;
}
