#include "learner/multitask/layers.h"

static int width_of(Task *const *tasks, int task)
{
    return tasks[task]->problem.attributes;
}

static int layer_below(Task *const *tasks, int count, int target)
{
    int below = NO_TASK;
    for (int task = 0; task < count; task++)
        if (tasks[task]->learner.kind == LEARNER_XCSCFC && tasks[task]->score.solved_at &&
            width_of(tasks, task) < width_of(tasks, target) &&
            (below == NO_TASK || width_of(tasks, task) > width_of(tasks, below)))
            below = task;
    return below;
}

/* Accurate, experienced, and fitter than the population's mean. */
static bool is_fit(const Learner *learner, const RuleStats *rule, float mean_fitness)
{
    return rule->numerosity > 0 && rule->fitness > mean_fitness &&
           rule_may_subsume(rule, &learner->parameters);
}

void layers_hand_up(Task *const *tasks, int count, int target)
{
    Task *task = tasks[target];
    const int source = layer_below(tasks, count, target);
    if (source == NO_TASK || task->score.solved_at || width_of(tasks, source) <= task->layer_width)
        return;
    const Learner *teacher = &tasks[source]->learner;
    const Rules *rules = &teacher->rules;
    Features *features = &task->learner.features;
    float total_fitness = 0;
    for (int slot = 0; slot < rules->count; slot++)
        total_fitness += rules->stats[slot].fitness;
    const float mean_fitness = total_fitness / (float)rules_living(rules);
    const Origin origin = {
        .kind = ORIGIN_RECEIVED, .trial = task->learner.trials, .source = source};
    for (int slot = 0; slot < rules->count; slot++) {
        for (int i = 0;
             is_fit(teacher, &rules->stats[slot], mean_fitness) && i < rules->bodies[slot].length;
             i++) {
            const int id =
                features_receive(features, &teacher->features.store,
                                 literal_fragment(rule_condition(rules, slot).literals[i]), origin);
            if (id != NO_FRAGMENT)
                observed_nominate(features, &(Literal){literal_of(id, false)}, 1,
                                  rules->stats[slot].fitness);
        }
    }
    observed_renew(&task->learner.observed, features, &task->learner.parameters);
    task->layer_width = width_of(tasks, source);
    task->inbox.received += task->learner.observed.renewed ? task->learner.observed.count : 0;
}
