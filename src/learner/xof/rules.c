#include "learner/xof/rules.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

bool rules_init(Rules *rules, int population)
{
    const int capacity = round_up(population + MOST_BIRTHS_PER_TRIAL * BATCH_SIZE, WORD_BITS);
    /* An odd row length keeps a rule's bits in different cache sets. */
    *rules = (Rules){.capacity = capacity, .row_words = bits_words(capacity) | 1};
    const size_t stats_bytes = (size_t)(capacity + LANES) * sizeof *rules->stats;
    rules->stats = aligned_alloc(CACHE_LINE, stats_bytes);
    if (rules->stats)
        memset(rules->stats, 0, stats_bytes);
    return rules->stats && RESIZE(rules->bodies, 0, capacity) &&
           RESIZE(rules->signatures, 0, capacity + 1) &&
           RESIZE(rules->advocates[0], 0, rules->row_words) &&
           RESIZE(rules->advocates[1], 0, rules->row_words) &&
           RESIZE(rules->matches, 0, BATCH_SIZE * rules->row_words) &&
           RESERVE(rules->literals, rules->literal_capacity, capacity);
}

void rules_free(Rules *rules)
{
    free(rules->stats);
    free(rules->bodies);
    free(rules->signatures);
    free(rules->advocates[0]);
    free(rules->advocates[1]);
    free(rules->matches);
    free(rules->literals);
    free(rules->spare_literals);
}

/* Completes the next slot, whose literals are already at the end of `literals`. */
static int settle(Rules *rules, Features *features, int length, int action, RuleStats stats)
{
    const int slot = rules->count++;
    const Literal *literals = rules->literals + rules->literal_count;
    int complexity = 0;
    for (int i = 0; i < length; i++) {
        complexity += features->store.fragments[literal_fragment(literals[i])].leaves;
        features->notes[literal_fragment(literals[i])].uses++;
    }
    stats.inverse_complexity = complexity ? 1 / (float)complexity : 0;
    rules->stats[slot] = stats;
    rules->bodies[slot] = (RuleBody){rules->literal_count, length, 0, 0};
    rules->signatures[slot] = literals_signature(literals, length);
    rules->literal_count += length;
    rules->numerosity += stats.numerosity;
    if (stats.numerosity > 0)
        bits_set(rules->advocates[action], slot);
    return slot;
}

static void mark_matches(Rules *rules, const BatchBits *values, int slot, BatchBits ahead)
{
    RuleBody *body = &rules->bodies[slot];
    const BatchBits matched = conjunction_value(values, rule_condition(rules, slot), ahead);
    uint64_t *word = rules->matches + slot / WORD_BITS;
    const uint64_t bit = UINT64_C(1) << slot % WORD_BITS;
    const size_t stride = (size_t)rules->row_words;
    int count = 0;
    for (int w = 0; w < BATCH_WORDS; w++, word += WORD_BITS * stride)
        for (uint64_t left = matched.words[w]; left; left &= left - 1, count++)
            word[(size_t)word_lowest(left) * stride] |= bit;
    body->matched = count;
    body->seen = batch_count(ahead);
}

int rules_insert(Rules *rules, Features *features, const Conjunction *condition, int action,
                 RuleStats stats, BatchBits ahead)
{
    /* Out of memory, an empty rule keeps the trial sound until the failure is reported. */
    rules->failed |= !RESERVE(rules->literals, rules->literal_capacity,
                              rules->literal_count + condition->length);
    const int length = rules->failed ? 0 : condition->length;
    for (int i = 0; i < length; i++)
        rules->literals[rules->literal_count + i] = condition->literals[i];
    if (rules->count % WORD_BITS == 0)
        for (int instance = 0; instance < BATCH_SIZE; instance++)
            rules->matches[instance * rules->row_words + rules->count / WORD_BITS] = 0;
    const int slot = settle(rules, features, length, action, stats);
    mark_matches(rules, features->values, slot, ahead);
    return slot;
}

void rules_shrink(Rules *rules, Features *features, int slot)
{
    rules->numerosity--;
    if (--rules->stats[slot].numerosity > 0)
        return;
    rules->stats[slot].fitness = 0;
    bits_clear(rules->advocates[0], slot);
    bits_clear(rules->advocates[1], slot);
    for (int i = 0; i < rules->bodies[slot].length; i++)
        features->notes[literal_fragment(rule_condition(rules, slot).literals[i])].uses--;
}

static void move_rule(Rules *rules, uint32_t *votes, int from, int to)
{
    votes[to] = votes[from];
    votes[from] = 0;
    uint64_t *advocates = rules->advocates[rule_action(rules, from)];
    bits_clear(advocates, from);
    bits_set(advocates, to);
    rules->stats[to] = rules->stats[from];
    rules->bodies[to] = rules->bodies[from];
    rules->signatures[to] = rules->signatures[from];
    rules->stats[from] = (RuleStats){0};
}

/* Copies the living rules' literals to the spare array, and swaps the two. */
static void pack_literals(Rules *rules)
{
    if (!RESERVE(rules->spare_literals, rules->spare_capacity, rules->literal_capacity))
        return;
    Literal *packed = rules->spare_literals;
    const int packed_capacity = rules->spare_capacity;
    int used = 0;
    for (int slot = 0; slot < rules->count; slot++) {
        memcpy(packed + used, rule_condition(rules, slot).literals,
               (size_t)rules->bodies[slot].length * sizeof *packed);
        rules->bodies[slot].offset = used;
        used += rules->bodies[slot].length;
    }
    rules->spare_literals = rules->literals;
    rules->spare_capacity = rules->literal_capacity;
    rules->literals = packed;
    rules->literal_capacity = packed_capacity;
    rules->literal_count = used;
}

static void drop_dead_tail(Rules *rules)
{
    while (rules->count > 0 && rules->stats[rules->count - 1].numerosity == 0)
        rules->count--;
}

void rules_compact(Rules *rules, uint32_t *votes)
{
    drop_dead_tail(rules);
    for (int w = 0; w < bits_words(rules->count); w++) {
        for (uint64_t holes = ~(rules->advocates[0][w] | rules->advocates[1][w]); holes;
             holes &= holes - 1) {
            const int hole = w * WORD_BITS + word_lowest(holes);
            if (hole >= rules->count)
                break;
            move_rule(rules, votes, rules->count - 1, hole);
            drop_dead_tail(rules);
        }
    }
    int living_literals = 0;
    for (int slot = 0; slot < rules->count; slot++)
        living_literals += rules->bodies[slot].length;
    if (rules->literal_count > 2 * living_literals + rules->capacity)
        pack_literals(rules);
}

void rules_renumber(Rules *rules, const int *new_ids)
{
    for (int slot = 0; slot < rules->count; slot++) {
        Literal *literals = rules->literals + rules->bodies[slot].offset;
        for (int i = 0; i < rules->bodies[slot].length; i++)
            literals[i] =
                literal_of(new_ids[literal_fragment(literals[i])], literal_negated(literals[i]));
        rules->signatures[slot] = literals_signature(literals, rules->bodies[slot].length);
    }
}

static void archive_stats(RuleStats *stats, Archive *archive)
{
    /* Rounding may carry a running mean a hair past the largest reward. */
    archive_float(archive, &stats->prediction, 0, 1001);
    archive_float(archive, &stats->error, 0, 1001);
    archive_float(archive, &stats->fitness, 0, 2);
    archive_float(archive, &stats->set_size, 0, 1e7F);
    archive_int(archive, &stats->experience, 0, INT_MAX / 2);
    archive_int(archive, &stats->ga_time, 0, INT_MAX / 2);
}

/* A dead rule is only a numerosity of 0, kept because slots decide the order of sums. */
static void archive_rule(Rules *rules, int slot, Features *features, Archive *archive,
                         int longest_condition)
{
    const bool reading = archive_reading(archive);
    RuleStats stats = reading ? (RuleStats){0} : rules->stats[slot];
    RuleBody body =
        stats.numerosity ? rules->bodies[slot] : (RuleBody){.offset = rules->literal_count};
    bool action = rule_action(rules, slot);
    archive_int(archive, &stats.numerosity, 0, rules->capacity - rules->numerosity);
    if (stats.numerosity > 0) {
        archive_stats(&stats, archive);
        archive_bool(archive, &action);
        archive_int(archive, &body.seen, 0, INT_MAX / 2);
        archive_int(archive, &body.matched, 0, body.seen);
        archive_count(archive, &body.length, longest_condition);
    }
    if (!archive_allocated(
            archive, RESERVE(rules->literals, rules->literal_capacity, body.offset + body.length)))
        return;
    Literal *literals = rules->literals + body.offset;
    for (int i = 0; i < body.length; i++) {
        archive_u32(archive, &literals[i]);
        archive_require(archive, literal_fragment(literals[i]) < features->store.count &&
                                     (i == 0 || literals[i] > literals[i - 1]));
    }
    if (reading && !archive->failed)
        rules->bodies[settle(rules, features, body.length, action, stats)] = body;
}

void rules_archive(Rules *rules, Features *features, Archive *archive, int longest_condition)
{
    int count = rules->count;
    archive_count(archive, &count, rules->capacity);
    for (int slot = 0; slot < count && !archive->failed; slot++)
        archive_rule(rules, slot, features, archive, longest_condition);
}
