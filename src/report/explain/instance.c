#include "report/explain/instance.h"

#include "base/random.h"

static uint64_t digits_of(const Instance *instance, const InputGroup *group, int count)
{
    uint64_t digits = 0;
    for (int i = 0; i < count; i++)
        digits |= (uint64_t)bits_get(instance->bits, group->first + i) << i;
    return digits;
}

static void set_digits(Instance *instance, const InputGroup *group, uint64_t digits)
{
    for (int i = 0; i < group->count; i++)
        if (bits_get(instance->bits, group->first + i) != (i < WORD_BITS && digits >> i & 1))
            instance_flip(instance, group->first + i);
}

int group_rank_bits(const InputGroup *group)
{
    return group_is_limited(group) ? number_width(0, (double)group_choices(group) - 1)
                                   : group->count;
}

/* Past either end of a range it is below 0, or the size or more. */
static int64_t rank_of(const Instance *instance, const InputGroup *group)
{
    if (group->kind == GROUP_VALUES) {
        int value = 0;
        while (value + 1 < group->count && !bits_get(instance->bits, group->first + value))
            value++;
        return value;
    }
    const bool negative =
        group->least < 0 && bits_get(instance->bits, group->first + group->count - 1);
    return (int64_t)digits_of(instance, group, group->count) - ((int64_t)negative << group->count) -
           (int64_t)group->least;
}

/* To the nearest that there is. */
static void set_rank(Instance *instance, const InputGroup *group, int64_t rank)
{
    rank = rank < 0 ? 0 : rank < group_choices(group) ? rank : group_choices(group) - 1;
    set_digits(instance, group,
               group->kind == GROUP_VALUES ? 0 : (uint64_t)(rank + (int64_t)group->least));
    if (group->kind == GROUP_VALUES)
        instance_flip(instance, group->first + (int)rank);
}

Instance instance_at_random(const char *name)
{
    Random random = random_stream(0, name, "example");
    Instance instance;
    for (int w = 0; w < COUNT_OF(instance.bits); w++)
        instance.bits[w] = random_bits(&random);
    return instance;
}

Instance instance_confined(Instance instance, const FormulaNames *names)
{
    Random random = {instance.bits[0]};
    for (int g = 0; names && g < names->group_count; g++)
        if (group_is_limited(&names->groups[g]))
            set_rank(&instance, &names->groups[g],
                     (int64_t)(random_bits(&random) % (uint64_t)group_choices(&names->groups[g])));
    return instance;
}

void instance_change(Instance *instance, const FormulaNames *names, int attribute)
{
    const InputGroup *group = names_group_of(names, attribute);
    instance_flip(instance, attribute);
    if (group && group->kind == GROUP_RANGE)
        set_rank(instance, group, rank_of(instance, group));
    if (group && group->kind == GROUP_VALUES)
        set_rank(instance, group,
                 (attribute - group->first + !bits_get(instance->bits, attribute)) % group->count);
}

void instance_to_ranks(Instance *instance, const FormulaNames *names)
{
    for (int g = 0; names && g < names->group_count; g++)
        if (group_is_limited(&names->groups[g]))
            set_digits(instance, &names->groups[g], (uint64_t)rank_of(instance, &names->groups[g]));
}

bool instance_from_ranks(Instance *instance, const FormulaNames *names)
{
    bool exists = true;
    for (int g = 0; names && g < names->group_count; g++) {
        const InputGroup *group = &names->groups[g];
        if (!group_is_limited(group))
            continue;
        const int64_t rank = (int64_t)digits_of(instance, group, group_rank_bits(group));
        exists &= rank < group_choices(group);
        set_rank(instance, group, rank);
    }
    return exists;
}
