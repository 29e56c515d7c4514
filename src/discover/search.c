#include "discover/search.h"

#include <string.h>

/* Beside saying which word it is, a leaf has a sign, an operator and a place in the tree. */
#define BITS_AROUND_LEAF 3

/* Two binary digits of a number are dearer than `year % 4 == 0`, which people can read. */
#define LEAVES_PER_DIGIT 1.75

static const ExampleSet nothing;

/* NULL when memory runs out. */
static FragmentNote *note_of(Search *search, int fragment)
{
    if (RESERVE(search->notes, search->note_capacity, search->store.count))
        return &search->notes[fragment];
    search->arena.failed = true;
    return NULL;
}

void search_apply(const Search *search, Operator op, const BatchBits *const *columns,
                  const Literal *operands, int count, BatchBits *values)
{
    const int batches = search->examples->batches;
    for (int b = 0; b < batches; b++)
        values[b] = batch_flip_if(columns[0][b], literal_negated(operands[0]));
    for (int i = 1; i < count && op == OP_AND; i++)
        for (int b = 0; b < batches; b++)
            values[b] =
                batch_and(values[b], batch_flip_if(columns[i][b], literal_negated(operands[i])));
    for (int i = 1; i < count && op == OP_XOR; i++)
        for (int b = 0; b < batches; b++)
            values[b] =
                batch_xor(values[b], batch_flip_if(columns[i][b], literal_negated(operands[i])));
    const int selectors = multiplexer_address_bits(count);
    for (int b = 0; b < batches && (op == OP_MUX || op == OP_MAJ); b++) {
        BatchBits inputs[MAX_LEAVES];
        for (int i = 0; i < count; i++)
            inputs[i] = batch_flip_if(columns[i][b], literal_negated(operands[i]));
        values[b] = op == OP_MUX ? batch_multiplexer(inputs, selectors, inputs + selectors)
                                 : batch_majority(inputs, count);
    }
}

static const BatchBits *evaluate(Search *search, int id)
{
    const Fragment *fragment = &search->store.fragments[id];
    const Literal *operands = store_operands(&search->store, id);
    for (int i = 0; i < fragment->arity; i++)
        search_column(search, operands[i]);
    BatchBits *values =
        arena_alloc(&search->arena, (size_t)search->examples->batches, sizeof *values);
    const BatchBits **columns =
        arena_alloc(&search->arena, (size_t)fragment->arity, sizeof(void *));
    if (search->arena.failed)
        return nothing.batches;
    for (int i = 0; i < fragment->arity; i++)
        columns[i] = search_column(search, operands[i]);
    search_apply(search, fragment->op, columns, operands, fragment->arity, values);
    return values;
}

const BatchBits *search_column(Search *search, Literal literal)
{
    const int id = literal_fragment(literal);
    FragmentNote *note = id < search->store.count ? note_of(search, id) : NULL;
    if (note && !note->column)
        note->column = evaluate(search, id);
    return note ? note->column : nothing.batches;
}

void search_values(Search *search, Literal formula, ExampleSet *values)
{
    const BatchBits *column = search_column(search, formula);
    search_apply(search, OP_CONCEPT, &column, &formula, 1, values->batches);
}

Counts search_count(const Search *search, const ExampleSet *set)
{
    const ExampleSet *classes = search->examples->classes;
    return (Counts){{batches_in_both(set->batches, classes[0].batches, search->batches),
                     batches_in_both(set->batches, classes[1].batches, search->batches)}};
}

void search_narrow(Search *search, int batches)
{
    const ExampleSet *classes = search->examples->classes;
    search->batches = min_int(batches, search->examples->batches);
    for (int side = 0; side < 2; side++)
        search->counts.of[side] =
            batches_in_both(classes[side].batches, classes[side].batches, search->batches);
}

static uint64_t hash_values(const Search *search, const ExampleSet *values)
{
    const ExampleSet *classes = search->examples->classes;
    uint64_t hashes[2] = {0, 0};
    for (int b = 0; b < search->examples->batches; b++) {
        const BatchBits labelled = batch_or(classes[0].batches[b], classes[1].batches[b]);
        for (int w = 0; w < BATCH_WORDS; w++) {
            hashes[0] = hash_add(hashes[0], labelled.words[w] & values->batches[b].words[w]);
            hashes[1] = hash_add(hashes[1], labelled.words[w] & ~values->batches[b].words[w]);
        }
    }
    return hashes[0] ^ hashes[1];
}

static bool make_room(Search *search)
{
    const int old = search->word_capacity;
    const int batches = max_int(1, search->examples->batches);
    search->arena.failed |=
        search->word_count == old &&
        !(RESERVE(search->words, search->word_capacity, 2 * search->store.attributes + old) &&
          RESIZE(search->columns, old * batches, search->word_capacity * batches) &&
          RESIZE(search->tallies, 2 * old, 2 * search->word_capacity));
    return !search_failed(search);
}

/* That of the word with those values, but for the inputs; or else the next one. */
static int place_of(const Search *search, uint64_t values)
{
    int at = min_int(search->word_count, search->store.attributes);
    while (at < search->word_count && search->words[at].values != values)
        at++;
    return at;
}

/* Of two words with the same values, the cheaper one stays. */
static SearchWord *add_word(Search *search, SearchWord word)
{
    const int id = literal_fragment(word.literal);
    if (id >= search->store.count || !make_room(search) || !note_of(search, id))
        return NULL;
    ExampleSet values;
    search_values(search, word.literal, &values);
    word.values = hash_values(search, &values);
    const int at = place_of(search, word.values);
    if (at < search->word_count && search->words[at].bits <= word.bits)
        return &search->words[at];
    if (at < search->word_count)
        search->notes[literal_fragment(search->words[at].literal)].word = 0;
    search->word_count += at == search->word_count;
    search->words[at] = word;
    search->notes[id].word = at + 1;
    search->pricing++;
    memcpy(search->columns + at * search->examples->batches, values.batches,
           (size_t)search->examples->batches * sizeof(BatchBits));
    return &search->words[at];
}

bool search_is_digit(const Search *search, int fragment)
{
    const InputGroup *group =
        fragment < search->store.attributes ? names_group_of(search->names, fragment) : NULL;
    return group && group_is_number(group) && group->count > 1;
}

static void add_input(Search *search, int attribute)
{
    const Examples *examples = search->examples;
    BatchBits *column = arena_alloc(&search->arena, (size_t)examples->batches, sizeof *column);
    FragmentNote *note = note_of(search, attribute);
    if (!column || !note)
        return;
    for (int b = 0; b < examples->batches; b++)
        column[b] = examples_inputs(examples, b)[attribute];
    note->column = column;
    const bool digit = search_is_digit(search, attribute);
    add_word(search, (SearchWord){literal_of(attribute, false),
                                  .bits = search->leaf_bits * (digit ? LEAVES_PER_DIGIT : 1)});
}

bool search_init(Search *search, const Examples *examples, const FormulaNames *names, Random random)
{
    *search = (Search){.names = names,
                       .examples = examples,
                       .random = random,
                       .leaf_bits = log2(examples->attributes) + BITS_AROUND_LEAF,
                       .pricing = 1};
    search->builder = (Candidate){&search->store, .kind = CANDIDATE_BUILT};
    search_narrow(search, examples->batches);
    const bool ok = store_init(&search->store, examples->attributes);
    for (int a = 0; ok && a < examples->attributes; a++)
        add_input(search, a);
    return !search_failed(search);
}

void search_free(Search *search)
{
    store_free(&search->store);
    arena_free(&search->arena);
    free(search->notes);
    free(search->words);
    free(search->columns);
    free(search->tallies);
    free(search->shapes);
    if (search->patterns)
        patterns_free(search->patterns);
    free(search->patterns);
}

Literal search_import(Search *search, const FragmentStore *from, Literal formula)
{
    const Literal own = literal_is_constant(formula)
                            ? formula
                            : store_import_literal(&search->store, from, formula);
    return own == NO_LITERAL ? ALWAYS_0 : own;
}

const SearchWord *search_word(const Search *search, Literal formula)
{
    const int id = literal_fragment(formula);
    return id < search->note_capacity && search->notes[id].word
               ? &search->words[search->notes[id].word - 1]
               : NULL;
}

SearchWord *search_own(Search *search, Literal formula)
{
    if (literal_fragment(formula) < search->store.attributes)
        return NULL;
    return add_word(search, (SearchWord){formula, .bits = search_price(search, formula)});
}

SearchWord *search_lend(Search *search, Literal formula, Candidate from, double leaves)
{
    int id = literal_fragment(formula);
    if (id < search->store.attributes || id >= search->store.count)
        return NULL;
    const bool lasting = from.kind == CANDIDATE_ANSWER || from.kind == CANDIDATE_PART;
    /* A part is plainer than a task's answer that happens to serve as well. */
    const double bits = min_double(leaves * search->leaf_bits, search_price(search, formula)) +
                        (from.kind == CANDIDATE_ANSWER) / 64.0;
    if (!store_is_leaf(&search->store, id))
        id = store_define(&search->store, "", literal_of(id, false));
    return id == NO_FRAGMENT ? NULL
                             : add_word(search, (SearchWord){literal_of(id, false), bits, true,
                                                             lasting, from, 0, 0});
}

/* An XOR is stored flat, so a part may be what is left of one without its names, or its inputs. */
static void lend_rests(Search *search, int id, Candidate from)
{
    FragmentStore *store = &search->store;
    for (int inputs_only = 0; store->fragments[id].op == OP_XOR && inputs_only < 2; inputs_only++) {
        Literal rest[MAX_LEAVES] = {ALWAYS_0};
        int count = 1;
        for (int i = 0; i < store->fragments[id].arity && count < MAX_LEAVES; i++) {
            const Operator op = store->fragments[literal_fragment(store_operands(store, id)[i])].op;
            if (inputs_only ? op == OP_ATTRIBUTE : op != OP_CONCEPT)
                rest[count++] = store_operands(store, id)[i];
        }
        if (count <= store->fragments[id].arity)
            search_lend(search, formula_of(store, OP_XOR, rest, count), from, LEAVES_PER_PIECE);
    }
}

void search_hear(Search *search, Candidate candidate)
{
    if (candidate.kind == CANDIDATE_SHAPE) {
        search->arena.failed |=
            !RESERVE(search->shapes, search->shape_capacity, search->shape_count + 1);
        if (!search_failed(search))
            search->shapes[search->shape_count++] = candidate;
        return;
    }
    const bool named =
        candidate.kind == CANDIDATE_HINT || (store_is_leaf(candidate.store, candidate.fragment) &&
                                             !leaf_is_test(candidate.store, candidate.fragment));
    const Literal own =
        search_import(search, candidate.store, literal_of(candidate.fragment, false));
    search_lend(search, own, candidate, named ? 1 : LEAVES_PER_PIECE);
    if (candidate.kind == CANDIDATE_PART && !literal_is_constant(own))
        lend_rests(search, literal_fragment(own), candidate);
}

double search_price(Search *search, Literal formula)
{
    const int id = literal_fragment(formula);
    FragmentNote *note = id < search->store.count ? note_of(search, id) : NULL;
    if (!note || note->priced == search->pricing)
        return note ? note->bits : formula == NO_LITERAL ? (double)INFINITY : 0;
    const SearchWord *word = search_word(search, formula);
    const FragmentStore *store = &search->store;
    double bits = 0;
    const bool cheap = word && word->from.store &&
                       (word->lasting || !search->spelling || word->from.kind == CANDIDATE_BUILT);
    if (word && (id < store->attributes || cheap))
        bits = word->bits;
    else if (leaf_is_test(store, id))
        bits = leaf_size(store, id) * search->leaf_bits;
    else
        for (int i = 0; i < store->fragments[id].arity; i++)
            bits += search_price(search, store_operands(store, id)[i]);
    note->priced = search->pricing;
    return note->bits = bits;
}

double search_label_bits(Search *search, Literal formula)
{
    ExampleSet values;
    search_values(search, formula, &values);
    return bits_given(search->counts, search_count(search, &values));
}

double search_cost(Search *search, Literal formula)
{
    return search_price(search, formula) + search_label_bits(search, formula);
}

int search_wrong(Search *search, Literal formula)
{
    ExampleSet values;
    search_values(search, formula, &values);
    const Counts ones = search_count(search, &values);
    return ones.of[0] + search->counts.of[1] - ones.of[1];
}

bool leaf_is_wrapper(const FragmentStore *store, int fragment)
{
    return store->fragments[fragment].op == OP_CONCEPT && !*store_concept_name(store, fragment);
}

static Literal unwrapped(void *context, int leaf)
{
    Search *search = context;
    const FragmentStore *store = &search->store;
    const SearchWord *word = search_word(search, literal_of(leaf, false));
    const bool stale = leaf >= store->attributes && !leaf_is_test(store, leaf) &&
                       !(word && word->lasting) && formula_size(store, leaf) < MAX_LEAVES;
    return stale || leaf_is_wrapper(store, leaf)
               ? search_unwrap(search, *store_operands(store, leaf))
               : literal_of(leaf, false);
}

Literal search_unwrap(Search *search, Literal formula)
{
    return formula_rewrite(&search->store, formula, unwrapped, search);
}

static bool agree_somewhere(const Search *search, const ExampleSet *a, const BatchBits *b)
{
    const ExampleSet *classes = search->examples->classes;
    for (int i = 0; i < search->examples->batches; i++)
        if (batch_count(batch_and(batch_or(classes[0].batches[i], classes[1].batches[i]),
                                  batch_not(batch_xor(a->batches[i], b[i])))) > 0)
            return true;
    return false;
}

Literal search_wrap(Search *search, Literal formula)
{
    const int id = literal_fragment(formula);
    if (id < search->store.attributes || id >= search->store.count)
        return formula;
    ExampleSet values;
    search_values(search, formula, &values);
    const int at = place_of(search, hash_values(search, &values));
    if (at < search->word_count && search->words[at].from.store &&
        search->words[at].bits <= search_price(search, formula))
        return literal_flip_if(
            search->words[at].literal,
            !agree_somewhere(search, &values, search_words(search, at, at).first));
    const Fragment fragment = search->store.fragments[id];
    if (store_is_leaf(&search->store, id))
        return formula;
    Literal operands[MAX_LEAVES];
    for (int i = 0; i < fragment.arity; i++)
        operands[i] = search_wrap(search, store_operands(&search->store, id)[i]);
    const Literal wrapped = formula_of(&search->store, fragment.op, operands, fragment.arity);
    return wrapped == NO_LITERAL ? formula : literal_flip_if(wrapped, literal_negated(formula));
}

void search_recall(Search *search, Literal formula, bool lasting)
{
    const int id = literal_fragment(formula);
    const FragmentStore *store = &search->store;
    if (id < store->attributes || id >= store->count || search_word(search, formula))
        return;
    if (leaf_is_test(store, id))
        search_lend(search, formula, search->builder, leaf_size(store, id));
    else if (store_is_leaf(store, id) && lasting)
        search_lend(search, formula, (Candidate){store, id, .kind = CANDIDATE_ANSWER}, 1);
    else
        for (int i = 0; i < store->fragments[id].arity; i++)
            search_recall(search, store_operands(store, id)[i], lasting);
}
