/* XOF's conditions: CFs that are picked from the OL, or built from two that were (Figure 1). */
#include "fragment/relation.h"
#include "xof/breeder.h"

/* An existing CF: an attribute, or by roulette over the OL and one external candidate. */
static int pick(const Workshop *shop)
{
    const Importer *importer = &shop->importer;
    const int probed =
        importer->probe ? importer->probe(importer->context, shop->random) : NO_FRAGMENT;
    if (probed != NO_FRAGMENT)
        return probed;
    if (random_chance(shop->random, shop->parameters->p_attribute))
        return random_below(shop->random, shop->features->store.attributes);

    const ObservedList *list = shop->observed;
    const float own = list->totals[list->count - 1];
    const float external = importer->offer ? importer->offer(importer->context, shop->random) : 0;
    const float point = random_unit(shop->random) * (own + external);
    const int accepted =
        external > 0 && point >= own ? importer->accept(importer->context) : NO_FRAGMENT;
    return accepted != NO_FRAGMENT
               ? accepted
               : list->entries[roulette_find(list->totals, list->count, point)].fragment;
}

/* NO_FRAGMENT if the operands share an attribute. */
static int build(const Workshop *shop, int a, int b, OriginKind how)
{
    if (!fragment_disjoint(&shop->features->store, a, b))
        return NO_FRAGMENT;
    const Operator op = random_chance(shop->random, shop->parameters->p_xor) ? OP_XOR : OP_AND;
    const uint64_t signs = random_bits(shop->random);
    return features_join(shop->features, op, literal_of(a, signs & 1), literal_of(b, signs & 2),
                         (Origin){.kind = how, .trial = shop->trial});
}

/* A newly built CF, or most of the time NO_FRAGMENT. */
static int request_new(const Workshop *shop)
{
    int built = NO_FRAGMENT;
    if (!random_chance(shop->random, shop->parameters->p_build))
        return built;
    for (int attempt = 0; built == NO_FRAGMENT && attempt < shop->parameters->build_tries;
         attempt++) {
        const int first = pick(shop);
        built = build(shop, first, pick(shop), ORIGIN_BUILT);
    }
    return built;
}

static int request(const Workshop *shop)
{
    const int built = request_new(shop);
    return built == NO_FRAGMENT ? pick(shop) : built;
}

static void add_true(const Workshop *shop, Condition *condition, int fragment)
{
    condition_add(condition, features_true_literal(shop->features, fragment, shop->instance));
}

static void cover(const Workshop *shop, Condition *condition)
{
    for (int slot = 0; slot < min_int(condition->limit, shop->parameters->cover_slots); slot++)
        if (random_chance(shop->random, shop->parameters->p_spec))
            add_true(shop, condition, request(shop));
}

/* A CF of both parents goes to both children, and any other to one of them. */
static void cross(const Workshop *shop, const Condition parents[2], Condition children[2])
{
    for (int p = 0; p < 2; p++) {
        for (int i = 0; i < parents[p].length; i++) {
            const Literal literal = parents[p].literals[i];
            const bool common = condition_find(&parents[!p], literal) >= 0;
            condition_add(&children[common ? p : random_coin(shop->random)], literal);
        }
    }
}

static bool merge(const Workshop *shop, Condition *condition)
{
    const int first = random_below(shop->random, condition->length);
    const int second =
        (first + 1 + random_below(shop->random, condition->length - 1)) % condition->length;
    const int merged = build(shop, literal_fragment(condition->literals[first]),
                             literal_fragment(condition->literals[second]), ORIGIN_MERGED);
    if (merged == NO_FRAGMENT)
        return false;
    condition_remove(condition, max_int(first, second));
    condition_remove(condition, min_int(first, second));
    add_true(shop, condition, merged);
    return true;
}

/* The new CF displaces each one whose attributes it fully contains. */
static Mutation add(const Workshop *shop, Condition *condition)
{
    const int built = request_new(shop);
    const int added = built == NO_FRAGMENT ? pick(shop) : built;
    int kept = 0;
    for (int i = 0; i < condition->length; i++) {
        condition->literals[kept] = condition->literals[i];
        kept += !fragment_spans(&shop->features->store, added,
                                literal_fragment(condition->literals[i]));
    }
    condition->length = kept;
    add_true(shop, condition, added);
    return built == NO_FRAGMENT ? MUTATION_ADD : MUTATION_ADD_BUILT;
}

static Mutation mutate(const Workshop *shop, Condition *condition)
{
    const Parameters *parameters = shop->parameters;
    if (!random_chance(shop->random, parameters->mu))
        return MUTATION_NONE;
    if (condition->length >= 2 && random_chance(shop->random, parameters->p_merge) &&
        merge(shop, condition))
        return MUTATION_MERGE;
    if (condition->length == 0 || random_chance(shop->random, parameters->p_add))
        return add(shop, condition);
    condition_remove(condition, random_below(shop->random, condition->length));
    return MUTATION_REMOVE;
}

const Breeder xof_breeder = {cover, cross, mutate};
