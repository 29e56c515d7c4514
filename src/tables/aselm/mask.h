/*
 * A hidden neuron's binary weights, one bit per input. Read with the first input as the most
 * significant bit, they are the neuron's number: 0011000010 is neuron 194.
 */
#ifndef MXOF_TABLES_ASELM_MASK_H
#define MXOF_TABLES_ASELM_MASK_H

#include "base/bits.h"
#include "tables/aselm/numeric_rows.h"

typedef struct {
    uint64_t words[MAX_INPUTS / WORD_BITS];
} Mask;

static inline bool mask_has(const Mask *mask, int input)
{
    return bits_get(mask->words, input);
}

/* The inputs from `first` up to `end` that it has. */
int mask_count(const Mask *mask, int first, int end);

/* How many masks have from 1 to `cap` of that many inputs. */
double masks_total(int inputs, int cap);

/* Lists those masks over the inputs of `usable`, by rising number, and returns how many. */
int masks_list(Mask *masks, const Mask *usable, int inputs, int cap);

/* In decimal, however many inputs there are. */
void mask_print_number(Text *out, const Mask *mask, int inputs);

#endif
