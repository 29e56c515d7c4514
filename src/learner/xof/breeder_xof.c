/* XOF's conditions: CFs that are picked from the OL, or built from two that were (Figure 1). */
#include "learner/fragment/relation.h"
#include "learner/xof/breeder.h"

/* An existing CF: an attribute, or by roulette over the OL and one external candidate. */
static int pick(const Breeding *breeding)
{
    const Importer *importer = &breeding->importer;
    const int taken =
        importer->first ? importer->first(importer->context, breeding->random) : NO_FRAGMENT;
    if (taken != NO_FRAGMENT)
        return taken;
    if (random_chance(breeding->random, breeding->parameters->p_attribute))
        return random_below(breeding->random, breeding->features->store.attributes);

    const ObservedList *list = breeding->observed;
    const float own = list->totals[list->count - 1];
    const float external =
        importer->offer ? importer->offer(importer->context, breeding->random) : 0;
    const float point = random_unit(breeding->random) * (own + external);
    const int accepted =
        external > 0 && point >= own ? importer->accept(importer->context) : NO_FRAGMENT;
    return accepted != NO_FRAGMENT
               ? accepted
               : list->entries[roulette_find(list->totals, list->count, point)].fragment;
}

/* NO_FRAGMENT if the operands share an attribute. */
static int build(const Breeding *breeding, int a, int b, OriginKind how)
{
    if (!fragment_disjoint(&breeding->features->store, a, b))
        return NO_FRAGMENT;
    const Operator op =
        random_chance(breeding->random, breeding->parameters->p_xor) ? OP_XOR : OP_AND;
    const uint64_t signs = random_bits(breeding->random);
    return features_join(breeding->features, op, literal_of(a, signs & 1), literal_of(b, signs & 2),
                         (Origin){.kind = how, .trial = breeding->trial});
}

/* A newly built CF, or most of the time NO_FRAGMENT. */
static int request_new(const Breeding *breeding)
{
    int built = NO_FRAGMENT;
    if (!random_chance(breeding->random, breeding->parameters->p_build))
        return built;
    for (int attempt = 0; built == NO_FRAGMENT && attempt < breeding->parameters->build_tries;
         attempt++) {
        const int first = pick(breeding);
        built = build(breeding, first, pick(breeding), ORIGIN_BUILT);
    }
    return built;
}

static int request(const Breeding *breeding)
{
    const int built = request_new(breeding);
    return built == NO_FRAGMENT ? pick(breeding) : built;
}

static void add_true(const Breeding *breeding, Conjunction *condition, int fragment)
{
    conjunction_add(condition,
                    features_true_literal(breeding->features, fragment, breeding->instance));
}

static void cover(const Breeding *breeding, Conjunction *condition)
{
    for (int slot = 0; slot < min_int(condition->limit, breeding->parameters->cover_slots); slot++)
        if (random_chance(breeding->random, breeding->parameters->p_spec))
            add_true(breeding, condition, request(breeding));
}

/* A CF of both parents goes to both children, and any other to one of them. */
static void cross(const Breeding *breeding, const Conjunction parents[2], Conjunction children[2])
{
    for (int p = 0; p < 2; p++) {
        for (int i = 0; i < parents[p].length; i++) {
            const Literal literal = parents[p].literals[i];
            const bool common = conjunction_find(&parents[!p], literal) >= 0;
            conjunction_add(&children[common ? p : random_coin(breeding->random)], literal);
        }
    }
}

static bool merge(const Breeding *breeding, Conjunction *condition)
{
    const int first = random_below(breeding->random, condition->length);
    const int second =
        (first + 1 + random_below(breeding->random, condition->length - 1)) % condition->length;
    const int merged = build(breeding, literal_fragment(condition->literals[first]),
                             literal_fragment(condition->literals[second]), ORIGIN_MERGED);
    if (merged == NO_FRAGMENT)
        return false;
    conjunction_remove(condition, max_int(first, second));
    conjunction_remove(condition, min_int(first, second));
    add_true(breeding, condition, merged);
    return true;
}

/* The new CF displaces each one whose attributes it fully contains. */
static Mutation add(const Breeding *breeding, Conjunction *condition)
{
    const int built = request_new(breeding);
    const int added = built == NO_FRAGMENT ? pick(breeding) : built;
    int kept = 0;
    for (int i = 0; i < condition->length; i++) {
        condition->literals[kept] = condition->literals[i];
        kept += !fragment_spans(&breeding->features->store, added,
                                literal_fragment(condition->literals[i]));
    }
    condition->length = kept;
    add_true(breeding, condition, added);
    return built == NO_FRAGMENT ? MUTATION_ADD : MUTATION_ADD_BUILT;
}

static Mutation mutate(const Breeding *breeding, Conjunction *condition)
{
    const Parameters *parameters = breeding->parameters;
    if (!random_chance(breeding->random, parameters->mu))
        return MUTATION_NONE;
    if (condition->length >= 2 && random_chance(breeding->random, parameters->p_merge) &&
        merge(breeding, condition))
        return MUTATION_MERGE;
    if (condition->length == 0 || random_chance(breeding->random, parameters->p_add))
        return add(breeding, condition);
    conjunction_remove(condition, random_below(breeding->random, condition->length));
    return MUTATION_REMOVE;
}

const Breeder xof_breeder = {cover, cross, mutate};
