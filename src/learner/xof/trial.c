/* One trial of the XCS cycle. */
#include "learner/xof/genetic.h"

RuleStats learner_covering_stats(const Learner *learner)
{
    const Parameters *parameters = &learner->parameters;
    return (RuleStats){.prediction = parameters->initial_prediction,
                       .error = parameters->initial_error,
                       .fitness = parameters->initial_fitness,
                       .set_size = 1,
                       .ga_time = learner->trials,
                       .numerosity = 1};
}

static void cover(Learner *learner, int action)
{
    Conjunction *condition = &learner->children[0];
    condition->length = 0;
    learner->breeder->cover(&learner->breeding, condition);
    genetic_insert(learner, condition, action, learner_covering_stats(learner));
}

/* Forms the match set of one action, and returns its entry in the prediction array. */
static float predict(Learner *learner, int action)
{
    RuleList *set = &learner->sets[action];
    learner->kernels->list(&learner->rules, learner->breeding.instance, action, set);
    learner->last.covered[action] = set->count == 0;
    if (set->count == 0)
        cover(learner, action);
    const Support support = learner->kernels->support(learner->rules.stats, *set);
    return support.weighted_prediction / larger(support.fitness, LEAST_FITNESS);
}

/* Eq. 6: the rules near the best fitness per complexity put their CFs forward. */
static void nominate(Learner *learner, RuleList set, float best_rate)
{
    const float least = larger(learner->parameters.nominate_share * best_rate, LEAST_FITNESS);
    const int count =
        learner->kernels->at_least(learner->rates, set.count, least, learner->positions);
    const Rules *rules = &learner->rules;
    for (int i = 0; i < count; i++) {
        const int slot = set.slots[learner->positions[i]];
        if (learner->kind == LEARNER_XOF)
            observed_nominate(&learner->features, rule_condition(rules, slot).literals,
                              rules->bodies[slot].length, learner->rates[learner->positions[i]]);
        if (rules->stats[slot].error > 0)
            continue;
        learner->rate_sum +=
            (double)(rule_generality(rules, slot) * rules->stats[slot].inverse_complexity);
        learner->rate_count++;
    }
}

static void learn(Learner *learner, int action, bool label)
{
    TrialNotes *notes = &learner->last;
    const RuleList set = learner->sets[action];
    notes->action = action;
    notes->reward = action == label ? REWARD : 0;
    const Update update = {&learner->parameters, notes->reward, learner->trials, learner->merits,
                           learner->rates};
    const SetSummary summary = learner->kernels->update(learner->rules.stats, set, &update);
    nominate(learner, set, summary.best_rate);
    notes->mean_age = summary.total_age / (float)summary.numerosity;
    notes->bred = notes->mean_age > (float)learner->parameters.theta_ga;
    if (notes->bred)
        genetic_breed(learner, action);
    if (learner->parameters.set_subsumption)
        genetic_subsume_set(learner, action);
}

static void delete_surplus(Learner *learner)
{
    learner->last.deletions =
        max_int(0, learner->rules.numerosity - learner->parameters.population);
    for (int i = 0; i < learner->last.deletions; i++) {
        const int slot = wheel_spin(&learner->wheel, &learner->random);
        rules_shrink(&learner->rules, &learner->features, slot);
        wheel_revise(&learner->wheel, &learner->rules, &learner->parameters, slot);
    }
}

Outcome learner_trial(Learner *learner)
{
    const int instance = learner->position++;
    learner->breeding.instance = instance;
    learner->breeding.trial = ++learner->trials;
    bits_clear(learner->ahead.words, instance);
    /* A short period starts afresh with each batch. */
    const int period = learner->parameters.vote_refresh;
    if ((period > BATCH_SIZE ? learner->trials - 1 : instance) % period == 0)
        wheel_recount(&learner->wheel, &learner->rules, &learner->parameters, learner->kernels);
    if (!bits_get(learner->batch.labelled.words, instance))
        return OUTCOME_SKIPPED;

    TrialNotes *notes = &learner->last;
    const uint64_t coins = random_bits(&learner->random);
    /* With two classes, a rule for one action is the mirror image of a rule for the other. */
    const bool mirrored = learner->parameters.mirrored;
    notes->predictions[0] = mirrored ? 0 : predict(learner, 0);
    notes->predictions[1] = predict(learner, 1);
    if (mirrored)
        notes->predictions[0] = REWARD - notes->predictions[1];
    notes->answer = notes->predictions[1] == notes->predictions[0]
                        ? (coins & 2) != 0
                        : notes->predictions[1] > notes->predictions[0];
    notes->bred = false;
    if (!bits_get(learner->batch.passed_over.words, instance))
        learn(learner, mirrored || (coins & 1), bits_get(learner->batch.taught.words, instance));
    delete_surplus(learner);

    if (bits_get(learner->batch.unscored.words, instance))
        return OUTCOME_SKIPPED;
    const bool truth = bits_get(learner->batch.truth.words, instance);
    return (Outcome)(OUTCOME_WRONG_0 + 2 * truth + (notes->answer == truth));
}
