/* Matching, written once and compiled into each set of kernels with that set's instructions. */
#ifndef MXOF_LEARNER_XOF_MATCHING_H
#define MXOF_LEARNER_XOF_MATCHING_H

#include "learner/xof/rules.h"

enum {
    LINE_WORDS = 8, /* that fill a cache line */
    LOOKAHEAD = 12  /* in rules, whose literals lie all over memory */
};

/* Each rule's matches are the AND of its CFs' columns; 64 rules are then transposed. */
static inline void match_block(Rules *rules, const BatchBits *values, BatchBits counted, int first,
                               BatchBits block[WORD_BITS])
{
    const int seen = batch_count(counted);
    const int filled = min_int(WORD_BITS, rules->count - first);
    for (int i = 0; i < filled; i++) {
        RuleBody *body = &rules->bodies[first + i];
        if (first + i + LOOKAHEAD < rules->count)
            __builtin_prefetch(rules->literals + body[LOOKAHEAD].offset);
        block[i] =
            conjunction_value(values, rule_condition(rules, first + i), batch_first(BATCH_SIZE));
        body->matched += batch_count(batch_and(block[i], counted));
        body->seen += seen;
    }
    for (int i = filled; i < WORD_BITS; i++)
        block[i] = (BatchBits){{0}};
    batch_transpose(block);
}

static inline void matching_index(Rules *rules, const BatchBits *values, BatchBits counted)
{
    const int words = bits_words(rules->count);
    for (int first = 0; first < words; first += LINE_WORDS) {
        BatchBits blocks[LINE_WORDS][WORD_BITS];
        const int filled = min_int(LINE_WORDS, words - first);
        for (int b = 0; b < filled; b++)
            match_block(rules, values, counted, (first + b) * WORD_BITS, blocks[b]);
        uint64_t *row = rules->matches + first;
        const int stride = rules->row_words;
        for (int instance = 0; instance < BATCH_SIZE; instance++, row += stride)
            for (int b = 0; b < filled; b++)
                row[b] = blocks[b][instance % WORD_BITS].words[instance / WORD_BITS];
    }
}

/* Writing a few slots too many is cheaper than a mispredicted branch for each. */
static inline int list_bits(const uint64_t *row, const uint64_t *advocates, int words,
                            int at_a_time, int *slots)
{
    int *end = slots;
    for (int w = 0; w < words; w++) {
        uint64_t left = row[w] & advocates[w];
        int *out = end;
        end += word_count(left);
        do {
            for (int i = 0; i < at_a_time; i++, left &= left - 1)
                *out++ = w * WORD_BITS + word_lowest(left | UINT64_C(1) << (WORD_BITS - 1));
        } while (left);
    }
    return (int)(end - slots);
}

static inline void matching_list(const Rules *rules, int instance, int action, RuleList *list)
{
    const uint64_t *row = rules->matches + (size_t)instance * (size_t)rules->row_words;
    const uint64_t *advocates = rules->advocates[action];
    const int words = bits_words(rules->count);
    /* The last trial's set tells how sparse this one will be. */
    if (list->count < words)
        list->count = list_bits(row, advocates, words, 3, list->slots);
    else if (list->count < 3 * words)
        list->count = list_bits(row, advocates, words, 5, list->slots);
    else
        list->count = list_bits(row, advocates, words, LANES, list->slots);
    rule_list_pad(list, rules);
}

#endif
