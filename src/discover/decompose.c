#include "discover/decompose.h"

#include <limits.h>
#include <string.h>

#include "learner/fragment/print.h"

/* Beyond this many variables, only triples with the latest merged one are tried. */
enum { ALL_TRIPLES = 16, NO_VARIABLE = -1 };

typedef struct {
    Bdd *bdd;
    FragmentStore *store;
    int function;
    Literal meanings[MAX_VARIABLES];
    int variables[MAX_VARIABLES]; /* that the function depends on */
    int count;
    int latest;
    int halves[MAX_VARIABLES][2]; /* its cofactors, by place in `variables` */
} Work;

static int leaves_of(const FragmentStore *store, Literal literal)
{
    return store->fragments[literal_fragment(literal)].leaves;
}

static void survey(Work *work)
{
    uint64_t support[MAX_VARIABLES / WORD_BITS] = {0};
    bdd_support(work->bdd, work->function, support);
    work->count = 0;
    for (int variable = 0; variable < MAX_VARIABLES; variable++) {
        if (!bits_get(support, variable))
            continue;
        for (int value = 0; value < 2; value++)
            work->halves[work->count][value] =
                bdd_cofactor(work->bdd, work->function, variable, value);
        work->variables[work->count++] = variable;
    }
}

/* Lets a variable stand for a block, on which the function is `if_false` or `if_true`. */
static void substitute(Work *work, int variable, Literal block, int if_false, int if_true)
{
    work->bdd->failed |= block == NO_LITERAL;
    work->meanings[variable] = block;
    work->latest = variable;
    work->function = bdd_choose(work->bdd, bdd_variable(work->bdd, variable), if_false, if_true);
}

static void merge_pair(Work *work, int x, int y, Operator op, bool x_value, bool y_value)
{
    Bdd *bdd = work->bdd;
    if (bdd->failed)
        return;
    const int with_y = bdd_cofactor(bdd, work->function, y, y_value);
    const Literal block = store_join(work->store, op, literal_flip_if(work->meanings[x], !x_value),
                                     literal_flip_if(work->meanings[y], y_value == (op == OP_XOR)));
    substitute(work, x, block, bdd_cofactor(bdd, with_y, x, !x_value),
               bdd_cofactor(bdd, with_y, x, x_value));
}

/* Two variables are an XOR if flipping either has the same effect. */
static bool merge_xors(Work *work)
{
    int effects[MAX_VARIABLES];
    bool merged = false;
    for (int i = 0; i < work->count; i++) {
        effects[i] = bdd_xor(work->bdd, work->halves[i][0], work->halves[i][1]);
        int first = 0;
        while (effects[first] != effects[i])
            first++;
        if (first < i)
            merge_pair(work, work->variables[first], work->variables[i], OP_XOR, true, false);
        merged |= first < i;
    }
    return merged;
}

/* They are an AND if each has a value that leaves the same function. */
static bool merge_and(Work *work)
{
    for (int i = 0; i < 2 * work->count; i++) {
        for (int j = i / 2 * 2 + 2; j < 2 * work->count; j++) {
            if (work->halves[i / 2][i % 2] != work->halves[j / 2][j % 2])
                continue;
            merge_pair(work, work->variables[i / 2], work->variables[j / 2], OP_AND, i % 2 == 0,
                       j % 2 == 0);
            return true;
        }
    }
    return false;
}

/* Two MUXes of one address become one wider MUX, where a long selector would else be written twice.
 */
static int widen(const FragmentStore *store, Literal low, Literal high, Literal *operands)
{
    const Fragment *a = &store->fragments[literal_fragment(low)];
    const Fragment *b = &store->fragments[literal_fragment(high)];
    const Literal *halves[] = {store_operands(store, literal_fragment(low)),
                               store_operands(store, literal_fragment(high))};
    const int selectors = multiplexer_address_bits(a->arity);
    if (a->op != OP_MUX || b->op != OP_MUX || a->arity != b->arity ||
        a->arity > MAX_VARIABLES / 2 ||
        memcmp(halves[0], halves[1], (size_t)selectors * sizeof(Literal)) != 0 ||
        (selectors == 1 && leaves_of(store, *halves[0]) == 1))
        return 0;
    int count = 1;
    for (int i = 0; i < selectors; i++)
        operands[count++] = halves[0][i];
    for (int half = 0; half < 2; half++)
        for (int i = selectors; i < a->arity; i++)
            operands[count++] =
                literal_flip_if(halves[half][i], literal_negated(half ? high : low));
    return count;
}

static Literal make_mux(FragmentStore *store, Literal selector, Literal low, Literal high)
{
    const Literal readable = fragment_readable(store, literal_fragment(selector));
    Literal operands[MAX_VARIABLES + 1] = {readable, readable == selector ? low : high,
                                           readable == selector ? high : low};
    return store_apply(store, OP_MUX, operands,
                       max_int(3, widen(store, operands[1], operands[2], operands)));
}

/* Bit k of the table is the value where the three have the bits of k. NO_LITERAL unless it is a MUX
 * or MAJ. */
static Literal block_of_table(FragmentStore *store, const Literal three[3], unsigned table)
{
    static const unsigned columns[] = {0xAA, 0xCC, 0xF0};
    for (unsigned signs = 0; signs < 8; signs++) {
        unsigned in[3];
        Literal operands[3];
        for (int i = 0; i < 3; i++) {
            in[i] = columns[i] ^ (signs >> i & 1) * 0xFF;
            operands[i] = literal_flip_if(three[i], signs >> i & 1);
        }
        if (table == ((in[0] & in[1]) | (in[2] & (in[0] | in[1]))))
            return store_apply(store, OP_MAJ, operands, 3);
        for (int s = 0; s < 3; s++)
            if (table == ((~in[s] & in[(s + 1) % 3]) | (in[s] & in[(s + 2) % 3])))
                return make_mux(store, operands[s], operands[(s + 1) % 3], operands[(s + 2) % 3]);
    }
    return NO_LITERAL;
}

/* Three variables are a block if fixing them leaves only two different functions. */
static bool merge_triple(Work *work, int i, int j, int k)
{
    int seen[2] = {-1, -1};
    unsigned table = 0;
    for (int values = 0; values < 8; values++) {
        const int rest = bdd_cofactor(
            work->bdd,
            bdd_cofactor(work->bdd, work->halves[i][values & 1], work->variables[j], values & 2),
            work->variables[k], values & 4);
        const bool second = values > 0 && rest != seen[0];
        if (second && seen[1] >= 0 && rest != seen[1])
            return false;
        seen[second] = rest;
        table |= (unsigned)second << values;
    }
    const Literal three[] = {work->meanings[work->variables[i]], work->meanings[work->variables[j]],
                             work->meanings[work->variables[k]]};
    const Literal block = block_of_table(work->store, three, table);
    if (block != NO_LITERAL)
        substitute(work, work->variables[i], block, seen[0], seen[1]);
    return block != NO_LITERAL;
}

static bool merge_any_triple(Work *work)
{
    for (int i = 0; i < work->count; i++)
        for (int j = i + 1; j < work->count; j++)
            for (int k = j + 1; k < work->count; k++)
                if ((work->count <= ALL_TRIPLES || work->variables[i] == work->latest ||
                     work->variables[j] == work->latest || work->variables[k] == work->latest) &&
                    merge_triple(work, i, j, k))
                    return true;
    return false;
}

static Literal as_majority(const Work *work, bool negated)
{
    Bdd *bdd = work->bdd;
    Literal operands[MAX_VARIABLES];
    int voters[MAX_VARIABLES];
    int room[MAX_VARIABLES + 1];
    for (int i = 0; i < work->count; i++) {
        const int both = bdd_and(bdd, work->halves[i][0], work->halves[i][1]);
        if (both != work->halves[i][0] && both != work->halves[i][1])
            return NO_LITERAL;
        const bool against = (both == work->halves[i][1]) != negated;
        operands[i] = literal_flip_if(work->meanings[work->variables[i]], against);
        voters[i] = bdd_flip_if(bdd, bdd_variable(bdd, work->variables[i]), against);
    }
    if (work->count < 3 ||
        bdd_flip_if(bdd, bdd_majority(bdd, voters, work->count, room), negated) != work->function)
        return NO_LITERAL;
    const Literal majority = store_apply(work->store, OP_MAJ, operands, work->count);
    return literal_flip_if(majority, negated && majority != NO_LITERAL);
}

static int weight_of(const Work *work, int function)
{
    uint64_t support[MAX_VARIABLES / WORD_BITS] = {0};
    bdd_support(work->bdd, function, support);
    int leaves = 0;
    for (int i = 0; i < work->count; i++)
        leaves += bits_get(support, work->variables[i])
                      ? leaves_of(work->store, work->meanings[work->variables[i]])
                      : 0;
    return leaves;
}

static bool are_opposite(Bdd *bdd, const int halves[2])
{
    return halves[0] == bdd_flip_if(bdd, halves[1], true);
}

/* The variable whose two halves have the least left to say. Of equals, the first input. */
static int best_split(const Work *work)
{
    int best = 0;
    for (int i = 0, least = INT_MAX; i < work->count; i++) {
        const int *halves = work->halves[i];
        const Literal own = work->meanings[work->variables[i]];
        const int cost = leaves_of(work->store, own) + weight_of(work, halves[0]) +
                         (are_opposite(work->bdd, halves) ? 0 : weight_of(work, halves[1]));
        if (cost > least ||
            (cost == least &&
             fragment_compare(work->store, literal_fragment(own),
                              literal_fragment(work->meanings[work->variables[best]])) > 0))
            continue;
        least = cost;
        best = i;
    }
    return best;
}

static Literal split(const Work *work, int most_leaves)
{
    FragmentStore *store = work->store;
    const int place = best_split(work);
    const int *halves = work->halves[place];
    const Literal selector = work->meanings[work->variables[place]];
    const bool first = halves[0] <= BDD_TRUE; /* that is not constant */
    const Literal rest =
        decompose(work->bdd, halves[first], store, work->meanings, most_leaves - 1);
    if (rest == NO_LITERAL)
        return rest;
    if (halves[!first] <= BDD_TRUE)
        return store_join(store, halves[!first] ? OP_OR : OP_AND,
                          literal_flip_if(selector, first == halves[!first]), rest);
    if (are_opposite(work->bdd, halves))
        return store_join(store, OP_XOR, selector, rest);
    const Literal high = decompose(work->bdd, halves[1], store, work->meanings,
                                   most_leaves - leaves_of(store, rest));
    return high == NO_LITERAL ? high : make_mux(store, selector, rest, high);
}

Literal decompose(Bdd *bdd, int function, FragmentStore *store, const Literal *meanings,
                  int most_leaves)
{
    if (function <= BDD_TRUE || most_leaves < 1)
        return NO_LITERAL;
    Work work = {.bdd = bdd, .store = store, .function = function, .latest = NO_VARIABLE};
    memcpy(work.meanings, meanings, sizeof work.meanings);
    do
        survey(&work);
    while (!bdd->failed && (merge_xors(&work) || merge_and(&work) || merge_any_triple(&work)));
    if (bdd->failed || work.count == 0 || work.count > most_leaves)
        return NO_LITERAL;
    if (work.count == 1)
        return literal_flip_if(work.meanings[work.variables[0]], work.halves[0][0]);
    Literal formula = as_majority(&work, false);
    formula = formula == NO_LITERAL ? as_majority(&work, true) : formula;
    formula = formula == NO_LITERAL ? split(&work, most_leaves) : formula;
    return bdd->failed ? NO_LITERAL : formula;
}
