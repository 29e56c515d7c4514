/*
 * Plain XCS's ternary conditions, after Butz and Wilson. A specified bit is a signed attribute, and
 * a # is an attribute that the condition leaves out.
 */
#include "learner/xof/breeder.h"

static Literal instance_bit(const Breeding *breeding, int attribute)
{
    return features_true_literal(breeding->features, attribute, breeding->instance);
}

static void cover(const Breeding *breeding, Conjunction *condition)
{
    for (int a = 0; a < breeding->features->store.attributes; a++)
        if (!random_chance(breeding->random, breeding->parameters->p_dont_care))
            conjunction_add(condition, instance_bit(breeding, a));
}

/* Two-point crossover. */
static void cross(const Breeding *breeding, const Conjunction parents[2], Conjunction children[2])
{
    const int first = random_below(breeding->random, breeding->features->store.attributes + 1);
    const int second = random_below(breeding->random, breeding->features->store.attributes + 1);
    for (int p = 0; p < 2; p++) {
        for (int i = 0; i < parents[p].length; i++) {
            const int attribute = literal_fragment(parents[p].literals[i]);
            const bool swapped = (attribute >= first) != (attribute >= second);
            conjunction_add(&children[p != swapped], parents[p].literals[i]);
        }
    }
}

/* Niche mutation: a place changes between # and the instance's own bit. */
static Mutation mutate(const Breeding *breeding, Conjunction *condition)
{
    Mutation mutation = MUTATION_NONE;
    for (int a = 0; a < breeding->features->store.attributes; a++) {
        if (!random_chance(breeding->random, breeding->parameters->mu))
            continue;
        const int index = conjunction_find(condition, instance_bit(breeding, a));
        if (index < 0)
            conjunction_add(condition, instance_bit(breeding, a));
        else
            conjunction_remove(condition, index);
        mutation = mutation_and(mutation, index < 0 ? MUTATION_ADD : MUTATION_REMOVE);
    }
    return mutation;
}

const Breeder xcs_breeder = {cover, cross, mutate};
