#include "discover/answer/simplify.h"

#include <string.h>

#include "discover/answer/decompose.h"

enum { MOST_STEPS = 4000000, STEPS_PER_VARIABLE = 20000, TABULATED = 11 };

typedef struct {
    const Examples *examples;
    const FragmentStore *store;
    const ExampleSet *values;
    Bdd bdd;
    int leaves[MAX_VARIABLES]; /* by variable: its attribute or concept */
    int count;
    int *uses;      /* by leaf: in how many terms */
    int *variables; /* by leaf: 1 + its variable, or 0 */
} Simplifier;

static void count_uses(Simplifier *simplifier, int fragment)
{
    simplifier->uses[fragment]++;
    for (int i = 0; !store_is_leaf(simplifier->store, fragment) &&
                    i < simplifier->store->fragments[fragment].arity;
         i++)
        count_uses(simplifier, literal_fragment(store_operands(simplifier->store, fragment)[i]));
}

static void number_inputs(Simplifier *simplifier, int fragment, int least_uses)
{
    const bool leaf = store_is_leaf(simplifier->store, fragment);
    for (int i = 0; !leaf && i < simplifier->store->fragments[fragment].arity; i++)
        number_inputs(simplifier, literal_fragment(store_operands(simplifier->store, fragment)[i]),
                      least_uses);
    if (!leaf || simplifier->variables[fragment] || simplifier->uses[fragment] < least_uses)
        return;
    simplifier->bdd.failed |= simplifier->count == MAX_VARIABLES;
    if (simplifier->bdd.failed)
        return;
    simplifier->leaves[simplifier->count] = fragment;
    simplifier->variables[fragment] = ++simplifier->count;
}

/* A diagram stays small if inputs that most terms read come first, and those of one CF together. */
static void order_variables(Simplifier *simplifier, const DecisionList *cover)
{
    for (const ListRule *rule = cover->rules; rule < cover->rules + cover->count; rule++)
        for (int i = 0; i < rule->condition.length; i++)
            count_uses(simplifier, literal_fragment(rule->condition.literals[i]));
    for (int least = (cover->count + 1) / 2; least > 0;
         least = least > 1 ? max_int(1, least / 4) : 0)
        for (const ListRule *rule = cover->rules; rule < cover->rules + cover->count; rule++)
            for (int i = 0; i < rule->condition.length; i++)
                number_inputs(simplifier, literal_fragment(rule->condition.literals[i]), least);
    simplifier->bdd.steps_left = MOST_STEPS + (int64_t)STEPS_PER_VARIABLE * simplifier->count;
}

static int function_of(Simplifier *simplifier, Literal literal)
{
    Bdd *bdd = &simplifier->bdd;
    const int id = literal_fragment(literal);
    const Fragment *fragment = &simplifier->store->fragments[id];
    int operands[MAX_VARIABLES] = {0};
    int room[MAX_VARIABLES + 1];
    bdd->failed |= fragment->arity > MAX_VARIABLES;
    if (bdd->failed)
        return BDD_FALSE;
    if (store_is_leaf(simplifier->store, id))
        return bdd_flip_if(bdd, bdd_variable(bdd, simplifier->variables[id] - 1),
                           literal_negated(literal));
    for (int i = 0; i < fragment->arity; i++)
        operands[i] = function_of(simplifier, store_operands(simplifier->store, id)[i]);
    int function = fragment->op == OP_AND;
    for (int i = fragment->arity - 1; i >= 0 && fragment->op <= OP_XOR; i--)
        function = (fragment->op == OP_AND ? bdd_and : bdd_xor)(bdd, operands[i], function);

    if (fragment->op == OP_MAJ)
        function = bdd_majority(bdd, operands, fragment->arity, room);
    const int selectors = fragment->op == OP_MUX ? multiplexer_address_bits(fragment->arity) : 0;
    for (int s = selectors - 1, *choices = operands + selectors; s >= 0; s--)
        for (int i = 0; i < 1 << s; i++)
            function = choices[i] =
                bdd_choose(bdd, operands[s], choices[2 * i], choices[2 * i + 1]);
    return bdd_flip_if(bdd, function, literal_negated(literal));
}

static int function_of_cover(Simplifier *simplifier, const DecisionList *cover)
{
    Bdd *bdd = &simplifier->bdd;
    int any = BDD_FALSE;
    for (const ListRule *rule = cover->rules; rule < cover->rules + cover->count; rule++) {
        int all = BDD_TRUE;
        for (int i = 0; i < rule->condition.length; i++)
            all = bdd_and(bdd, all, function_of(simplifier, rule->condition.literals[i]));
        any = bdd_choose(bdd, all, any, BDD_TRUE);
    }
    return bdd_flip_if(bdd, any, cover->rules[cover->count].class);
}

/* The cover's answers and the labels, counted by the values of a few variables. */
typedef struct {
    int variables[TABULATED];
    int count;
    int answers[1 << TABULATED][2], labels[1 << TABULATED][2];
} Tally;

static void count_examples(Tally *tally, const Simplifier *simplifier, int function)
{
    const Examples *examples = simplifier->examples;
    for (int i = 0; i < examples->batches * BATCH_SIZE; i++) {
        const int batch = i / BATCH_SIZE;
        const bool label = bits_get(examples->classes[1].batches[batch].words, i % BATCH_SIZE);
        if (!label && !bits_get(examples->classes[0].batches[batch].words, i % BATCH_SIZE))
            continue;
        int cell = 0;
        int node = function;
        for (int v = 0; v < tally->count; v++) {
            const ExampleSet *values = &simplifier->values[simplifier->leaves[tally->variables[v]]];
            const bool value = bits_get(values->batches[batch].words, i % BATCH_SIZE);
            cell |= value << v;
            if (simplifier->bdd.nodes[node].variable == tally->variables[v])
                node = value ? simplifier->bdd.nodes[node].high : simplifier->bdd.nodes[node].low;
        }
        tally->answers[cell][node]++;
        tally->labels[cell][label]++;
    }
}

/* What the cover mostly says for each value of the `kept` variables. Returns the errors of that. */
static int project(const Tally *tally, int kept, bool table[1 << TABULATED], bool *complete)
{
    int votes[1 << TABULATED] = {0};
    bool seen[1 << TABULATED] = {false};
    for (int cell = 0; cell < 1 << tally->count; cell++) {
        votes[cell & kept] += tally->answers[cell][1] - tally->answers[cell][0];
        seen[cell & kept] |= tally->answers[cell][0] + tally->answers[cell][1] > 0;
    }
    int wrong = 0;
    *complete = true;
    for (int cell = 0; cell < 1 << tally->count; cell++) {
        table[cell] = votes[cell & kept] > 0;
        wrong += tally->labels[cell][!table[cell]];
        *complete &= seen[cell & kept];
    }
    return wrong;
}

static int function_of_table(Bdd *bdd, const Tally *tally, const bool *table, int place, int cell)
{
    if (place == tally->count)
        return table[cell];
    const int low = function_of_table(bdd, tally, table, place + 1, cell);
    const int high = function_of_table(bdd, tally, table, place + 1, cell | 1 << place);
    return bdd_choose(bdd, bdd_variable(bdd, tally->variables[place]), low, high);
}

/* Drops inputs that only a stray rule reads, or that others determine, as they may a concept. */
static int drop_needless_inputs(Simplifier *simplifier, int function)
{
    uint64_t support[MAX_VARIABLES / WORD_BITS] = {0};
    if (simplifier->bdd.failed || bdd_support(&simplifier->bdd, function, support) > TABULATED)
        return function;
    Tally tally = {0};
    for (int variable = 0; variable < simplifier->count; variable++)
        if (bits_get(support, variable))
            tally.variables[tally.count++] = variable;
    count_examples(&tally, simplifier, function);
    bool table[1 << TABULATED];
    bool complete;
    const int all = (1 << tally.count) - 1;
    int kept = all;
    int wrong = project(&tally, kept, table, &complete);
    for (int v = tally.count - 1; v >= 0; v--) {
        const int without = project(&tally, kept & ~(1 << v), table, &complete);
        kept &= ~((without <= wrong) << v);
        wrong = min_int(wrong, without);
    }
    project(&tally, kept, table, &complete);
    return kept != all && complete ? function_of_table(&simplifier->bdd, &tally, table, 0, 0)
                                   : function;
}

static Literal import(FragmentStore *store, const FragmentStore *from, Literal literal)
{
    const int id = store_import(store, from, literal_fragment(literal));
    return id == NO_FRAGMENT ? NO_LITERAL : literal_of(id, literal_negated(literal));
}

static Literal extend(FragmentStore *store, Operator op, Literal so_far, Literal next)
{
    return so_far == NO_LITERAL || next == NO_LITERAL ? next : store_join(store, op, so_far, next);
}

static Literal spell_out(FragmentStore *store, const DecisionList *cover, const FragmentStore *from)
{
    Literal any = NO_LITERAL;
    for (const ListRule *rule = cover->rules; rule < cover->rules + cover->count; rule++) {
        Literal all = NO_LITERAL;
        for (int i = 0; i < rule->condition.length; i++)
            all = extend(store, OP_AND, all, import(store, from, rule->condition.literals[i]));
        any = extend(store, OP_OR, any, all);
    }
    return literal_flip_if(any, cover->rules[cover->count].class && any != NO_LITERAL);
}

bool simplify(Formula *formula, FragmentStore *store, const DecisionList *cover,
              const Candidates *candidates)
{
    int *room = calloc(2 * (size_t)candidates->store.count, sizeof *room);
    if (!room)
        return false;
    Simplifier *simplifier =
        &(Simplifier){candidates->examples, &candidates->store, candidates->values, .uses = room,
                      .variables = room + candidates->store.count};
    Bdd *bdd = &simplifier->bdd;
    bdd_init(bdd, MOST_STEPS);
    order_variables(simplifier, cover);
    const int function = drop_needless_inputs(simplifier, function_of_cover(simplifier, cover));
    const bool constant = !bdd->failed && function <= BDD_TRUE;
    Literal meanings[MAX_VARIABLES];
    for (int v = 0; v < simplifier->count; v++)
        meanings[v] = import(store, &candidates->store, literal_of(simplifier->leaves[v], false));
    bdd->failed |= store->failed;
    *formula = (Formula){
        decompose(bdd, function, store, meanings, 2 * list_tests(cover, &candidates->store)),
        constant ? function : cover->rules[cover->count].class, 0, 0};
    if (!constant && (formula->literal == NO_LITERAL ||
                      store->fragments[literal_fragment(formula->literal)].leaves >
                          list_tests(cover, &candidates->store)))
        formula->literal = spell_out(store, cover, &candidates->store);
    ExampleSet ones;
    memset(&ones, formula->constant ? 0xFF : 0, sizeof ones);
    const bool ok = !bdd->out_of_memory && !store->failed &&
                    (formula->literal == NO_LITERAL ||
                     examples_evaluate(candidates->examples, store, formula->literal, &ones));
    formula->leaves = ok && formula->literal != NO_LITERAL
                          ? store->fragments[literal_fragment(formula->literal)].leaves
                          : 0;
    formula->wrong = examples_wrong(candidates->examples, &ones);
    bdd_free(bdd);
    free(room);
    return ok;
}
