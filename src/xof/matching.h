/* Matching, written once and compiled into each set of kernels with that set's instructions. */
#ifndef MXOF_XOF_MATCHING_H
#define MXOF_XOF_MATCHING_H

#include "xof/rules.h"

/* Each rule's matches are the AND of its CFs' columns; 64 rules at a time are then transposed. */
static inline void matching_index(Rules *rules, const Column *values, Column counted)
{
    const int seen = column_count(counted);
    for (int first = 0; first < rules->count; first += WORD_BITS) {
        Column block[WORD_BITS];
        const int filled = min_int(WORD_BITS, rules->count - first);
        for (int i = 0; i < filled; i++) {
            RuleBody *body = &rules->bodies[first + i];
            block[i] = conjunction_value(values, rules->literals + body->offset, body->length,
                                         column_first(BATCH_SIZE));
            body->matched += column_count(column_and(block[i], counted));
            body->seen += seen;
        }
        for (int i = filled; i < WORD_BITS; i++)
            block[i] = (Column){{0}};
        columns_transpose(block);
        uint64_t *word = rules->matches + first / WORD_BITS;
        const int stride = rules->row_words;
        for (int w = 0; w < COLUMN_WORDS; w++)
            for (int i = 0; i < WORD_BITS; i++, word += stride)
                *word = block[i].words[w];
    }
}

static inline void matching_list(const Rules *rules, int instance, int action, RuleList *list)
{
    const uint64_t *row = rules->matches + (size_t)instance * (size_t)rules->row_words;
    const uint64_t *advocates = rules->advocates[action];
    const int words = bits_words(rules->count);
    int *end = list->slots;
    for (int w = 0; w < words; w++) {
        uint64_t left = row[w] & advocates[w];
        int *out = end;
        end += word_count(left);
        /* Writing a few slots too many is cheaper than a mispredicted branch for each. */
        do {
            for (int i = 0; i < LANES; i++, left &= left - 1)
                *out++ = w * WORD_BITS + word_lowest(left | UINT64_C(1) << (WORD_BITS - 1));
        } while (left);
    }
    list->count = (int)(end - list->slots);
    rule_list_pad(list, rules);
}

#endif
