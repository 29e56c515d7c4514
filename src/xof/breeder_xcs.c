/*
 * Plain XCS's ternary conditions, after Butz and Wilson. A specified bit is a signed attribute, and
 * a # is an attribute that the condition leaves out.
 */
#include "xof/breeder.h"

static Literal instance_bit(const Workshop *shop, int attribute)
{
    return features_true_literal(shop->features, attribute, shop->instance);
}

static void cover(const Workshop *shop, Condition *condition)
{
    for (int a = 0; a < shop->features->store.attributes; a++)
        if (!random_chance(shop->random, shop->parameters->p_dont_care))
            condition_add(condition, instance_bit(shop, a));
}

/* Two-point crossover. */
static void cross(const Workshop *shop, const Condition parents[2], Condition children[2])
{
    const int first = random_below(shop->random, shop->features->store.attributes + 1);
    const int second = random_below(shop->random, shop->features->store.attributes + 1);
    for (int p = 0; p < 2; p++) {
        for (int i = 0; i < parents[p].length; i++) {
            const int attribute = literal_fragment(parents[p].literals[i]);
            const bool swapped = (attribute >= first) != (attribute >= second);
            condition_add(&children[p != swapped], parents[p].literals[i]);
        }
    }
}

/* Niche mutation: a place changes between # and the instance's own bit. */
static Mutation mutate(const Workshop *shop, Condition *condition)
{
    Mutation mutation = MUTATION_NONE;
    for (int a = 0; a < shop->features->store.attributes; a++) {
        if (!random_chance(shop->random, shop->parameters->mu))
            continue;
        const int index = condition_find(condition, instance_bit(shop, a));
        if (index < 0)
            condition_add(condition, instance_bit(shop, a));
        else
            condition_remove(condition, index);
        mutation = mutation_and(mutation, index < 0 ? MUTATION_ADD : MUTATION_REMOVE);
    }
    return mutation;
}

const Breeder xcs_breeder = {cover, cross, mutate};
