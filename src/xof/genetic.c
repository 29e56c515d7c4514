#include "xof/genetic.h"

enum { NO_SLOT = -1 };

int genetic_insert(Learner *learner, const Condition *condition, int action, RuleStats stats)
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

static bool may_subsume(const RuleStats *rule, const Parameters *parameters)
{
    return rule->experience > parameters->theta_sub && rule->error < parameters->epsilon_0;
}

/* The rule with the fewest CFs that subsumes the child or equals it. */
static int find_absorber(const Learner *learner, RuleList set, const Condition *child)
{
    const Rules *rules = &learner->rules;
    const uint64_t foreign = ~literals_signature(child->literals, child->length);
    int absorber = NO_SLOT;
    int shortest = child->length + 1;
    for (int i = 0; i < set.count; i++) {
        const int slot = set.slots[i];
        if (rules->signatures[slot] & foreign)
            continue;
        const int length = rules->bodies[slot].length;
        if (length < shortest &&
            (length == child->length || may_subsume(&rules->stats[slot], &learner->parameters)) &&
            condition_includes(child, rule_literals(rules, slot), length)) {
            absorber = slot;
            shortest = length;
        }
    }
    return absorber;
}

static void place_child(Learner *learner, int child, int action, RuleStats stats)
{
    const Condition *condition = &learner->children[child];
    int slot = find_absorber(learner, learner->sets[action], condition);
    if (slot == NO_SLOT) {
        slot = genetic_insert(learner, condition, action, stats);
        learner->last.fates[child] = CHILD_INSERTED;
const Mutation mutation = learner->last.mutations[child];
const Birth birth = mutation == MUTATION_MERGE || mutation == MUTATION_ADD_BUILT ? BIRTH_BUILT : BIRTH_PLAIN;
learner->rules.bodies[slot].birth = (int)birth;
learner->payoff.births[birth]++;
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
    Condition parents[2];
    for (int i = 0; i < 2; i++) {
        const RuleBody *body = &rules->bodies[learner->last.parents[i]];
        Condition *child = &learner->children[i];
        parents[i] = (Condition){rules->literals + body->offset, body->length, body->length};
        child->length = learner->last.crossed ? 0 : body->length;
        for (int j = 0; j < child->length; j++)
            child->literals[j] = parents[i].literals[j];
    }
    if (learner->last.crossed)
        learner->breeder->cross(&learner->workshop, parents, learner->children);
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
        notes->parents[i] = select_parent(learner, set, &ranked);
    notes->crossed = random_chance(&learner->random, learner->parameters.chi);
    conceive(learner);

    RuleStats inherited[2];
    for (int i = 0; i < 2; i++)
        inherited[i] = inherit(learner, &stats[notes->parents[i]],
                               &stats[notes->parents[notes->crossed ? !i : i]]);
    for (int i = 0; i < 2; i++) {
        notes->mutations[i] = learner->breeder->mutate(&learner->workshop, &learner->children[i]);
        place_child(learner, i, action, inherited[i]);
    }
}
