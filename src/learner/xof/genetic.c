#include "learner/xof/genetic.h"

enum { NO_SLOT = -1 };

int genetic_insert(Learner *learner, const Conjunction *condition, int action, RuleStats stats)
{
    const int slot =
        rules_insert(&learner->rules, &learner->features, condition, action, stats, learner->ahead);
    wheel_revise(&learner->wheel, &learner->rules, &learner->parameters, slot);
    RuleList *set = &learner->sets[action];
    set->slots[set->count++] = slot;
    rule_list_pad(set, &learner->rules);
    return slot;
}

static bool enters_tournament(Learner *learner, int numerosity)
{
    for (int i = 0; i < numerosity; i++)
        if (random_chance(&learner->random, learner->parameters.tournament))
            return true;
    return false;
}

/*
 * The winner of a tournament is the fittest rule that enters. So it is enough to ask rules from
 * the fittest down, and the first or second usually says yes. `ranking` remembers that order.
 */
static int select_parent(Learner *learner, RuleList set, int *ranked)
{
    int *ranking = learner->positions;
    for (int place = 0;; place = (place + 1) % set.count) {
        if (place == *ranked) {
            const int fittest = learner->kernels->largest(learner->merits, set.count);
            learner->merits[fittest] = 0;
            ranking[(*ranked)++] = set.slots[fittest];
        }
        if (enters_tournament(learner, learner->rules.stats[ranking[place]].numerosity))
            return ranking[place];
    }
}

static int spin_for_parent(Learner *learner, RuleList set)
{
    const RuleStats *stats = learner->rules.stats;
    float *totals = learner->merits;
    float total = 0;
    for (int i = 0; i < set.count; i++)
        totals[i] = total += stats[set.slots[i]].fitness;
    return set.slots[roulette_find(totals, set.count, random_unit(&learner->random) * total)];
}

/* The rule with the fewest CFs that subsumes the child or equals it. */
static int find_absorber(Learner *learner, RuleList set, const Conjunction *child)
{
    const Rules *rules = &learner->rules;
    const uint64_t foreign = ~literals_signature(child->literals, child->length);
    /* Few signatures pass, so they are sifted first, without a branch. */
    int *candidates = learner->positions;
    int count = 0;
    for (int i = 0; i < set.count; i++) {
        const int slot = set.slots[i];
        candidates[count] = slot;
        count += !(rules->signatures[slot] & foreign);
    }
    int absorber = NO_SLOT;
    int shortest = child->length + 1;
    for (int i = 0; i < count; i++) {
        const int slot = candidates[i];
        const int length = rules->bodies[slot].length;
        if (length < shortest &&
            (length == child->length ||
             rule_may_subsume(&rules->stats[slot], &learner->parameters)) &&
            conjunction_includes(child, rule_condition(rules, slot).literals, length)) {
            absorber = slot;
            shortest = length;
        }
    }
    return absorber;
}

static void place_child(Learner *learner, int child, int action, RuleStats stats)
{
    const Conjunction *condition = &learner->children[child];
    int slot = find_absorber(learner, learner->sets[action], condition);
    if (slot == NO_SLOT) {
        slot = genetic_insert(learner, condition, action, stats);
        learner->last.fates[child] = CHILD_INSERTED;
    } else {
        learner->rules.stats[slot].numerosity++;
        learner->rules.numerosity++;
        wheel_revise(&learner->wheel, &learner->rules, &learner->parameters, slot);
        learner->last.fates[child] = learner->rules.bodies[slot].length == condition->length
                                         ? CHILD_DUPLICATE
                                         : CHILD_SUBSUMED;
    }
    learner->last.child_slots[child] = slot;
}

/* Without crossover both parents are the same rule, and the means are its own values. */
static RuleStats inherit(const Learner *learner, const RuleStats *a, const RuleStats *b)
{
    const float merit = (a->fitness / (float)a->numerosity + b->fitness / (float)b->numerosity) / 2;
    return (RuleStats){
        .prediction = (a->prediction + b->prediction) / 2,
        .error = (a->error + b->error) / 2,
        .fitness = larger(merit * learner->parameters.child_fitness, LEAST_FITNESS),
        .set_size = a->set_size,
        .ga_time = learner->trials,
        .numerosity = 1,
    };
}

static void conceive(Learner *learner)
{
    const Rules *rules = &learner->rules;
    Conjunction parents[2];
    for (int i = 0; i < 2; i++) {
        parents[i] = rule_condition(rules, learner->last.parents[i]);
        conjunction_copy(&learner->children[i],
                         learner->last.crossed ? (Conjunction){0} : parents[i]);
    }
    if (learner->last.crossed)
        learner->breeder->cross(&learner->breeding, parents, learner->children);
}

void genetic_breed(Learner *learner, int action)
{
    TrialNotes *notes = &learner->last;
    RuleStats *stats = learner->rules.stats;
    const RuleList set = learner->sets[action];
    const int now = learner->trials;
    for (int i = 0; i < set.count; i++)
        stats[set.slots[i]].ga_time = now;

    int ranked = 0;
    for (int i = 0; i < 2; i++)
        notes->parents[i] = learner->parameters.roulette ? spin_for_parent(learner, set)
                                                         : select_parent(learner, set, &ranked);
    notes->crossed = random_chance(&learner->random, learner->parameters.chi);
    conceive(learner);

    RuleStats inherited[2];
    for (int i = 0; i < 2; i++)
        inherited[i] = inherit(learner, &stats[notes->parents[i]],
                               &stats[notes->parents[notes->crossed ? !i : i]]);
    for (int i = 0; i < 2; i++) {
        notes->mutations[i] = learner->breeder->mutate(&learner->breeding, &learner->children[i]);
        const float p_flip = learner->parameters.mirrored ? 0 : learner->parameters.p_flip_action;
        notes->child_actions[i] = action ^ (p_flip > 0 && random_chance(&learner->random, p_flip));
        place_child(learner, i, notes->child_actions[i], inherited[i]);
    }
}

void genetic_subsume_set(Learner *learner, int action)
{
    Rules *rules = &learner->rules;
    const RuleList set = learner->sets[action];
    int general = NO_SLOT;
    for (int i = 0; i < set.count; i++)
        if (rule_may_subsume(&rules->stats[set.slots[i]], &learner->parameters) &&
            (general == NO_SLOT ||
             rules->bodies[set.slots[i]].length < rules->bodies[general].length))
            general = set.slots[i];
    for (int i = 0; general != NO_SLOT && i < set.count; i++) {
        const int slot = set.slots[i];
        const Conjunction condition = rule_condition(rules, slot);
        if (slot == general || (rules->signatures[general] & ~rules->signatures[slot]) ||
            !conjunction_includes(&condition, rule_condition(rules, general).literals,
                                  rules->bodies[general].length))
            continue;
        rules->stats[general].numerosity += rules->stats[slot].numerosity;
        rules->numerosity += rules->stats[slot].numerosity;
        while (rules->stats[slot].numerosity > 0)
            rules_shrink(rules, &learner->features, slot);
        wheel_revise(&learner->wheel, rules, &learner->parameters, slot);
        wheel_revise(&learner->wheel, rules, &learner->parameters, general);
    }
}
