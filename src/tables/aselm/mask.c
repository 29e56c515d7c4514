#include "tables/aselm/mask.h"

enum { MOST_DIGITS = MAX_INPUTS / 3 + 1 };

int mask_count(const Mask *mask, int first, int end)
{
    int count = 0;
    for (int input = first; input < end; input++)
        count += mask_has(mask, input);
    return count;
}

double masks_total(int inputs, int cap)
{
    double total = 0;
    double ways = 1;
    for (int size = 1; size <= min_int(inputs, cap); size++) {
        ways = ways * (inputs - size + 1) / size;
        total += ways;
    }
    return total;
}

/* Adds `stem` with each choice of further inputs from `first` on. Late inputs count for less. */
static Mask *extend(Mask *out, Mask stem, const Mask *usable, int first, int inputs, int room)
{
    for (int input = inputs - 1; room > 0 && input >= first; input--) {
        if (!mask_has(usable, input))
            continue;
        *out = stem;
        bits_set(out->words, input);
        out = extend(out + 1, *out, usable, input + 1, inputs, room - 1);
    }
    return out;
}

int masks_list(Mask *masks, const Mask *usable, int inputs, int cap)
{
    return (int)(extend(masks, (Mask){{0}}, usable, 0, inputs, cap) - masks);
}

void mask_print_number(Text *out, const Mask *mask, int inputs)
{
    int digits[MOST_DIGITS] = {0};
    int length = 1;
    for (int input = 0; input < inputs; input++) {
        for (int i = 0, carry = mask_has(mask, input); i < length || carry; i++) {
            carry += 2 * digits[i];
            digits[i] = carry % 10;
            carry /= 10;
            length = max_int(length, i + 1);
        }
    }
    while (length > 0)
        text_printf(out, "%d", digits[--length]);
}
