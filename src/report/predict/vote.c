/* Predicting by the paper's vote, in which each task has only its own rules. */
#include <stdlib.h>

#include "report/predict/predictor.h"

/* Eq. 5, summed over the match set, although the paper writes the action set. */
static void vote(const RuleBook *book, bool mirrored, const BatchBits *values, int count,
                 float prior, float *chances)
{
    float sums[BATCH_SIZE][2] = {{0}};
    for (const Rule *rule = book->rules; rule < book->rules + book->count; rule++) {
        const BatchBits matched = conjunction_value(values, rule->condition, batch_first(count));
        const float terms[2] = {rule_support(rule, mirrored, false),
                                rule_support(rule, mirrored, true)};
        for (int w = 0; w < BATCH_WORDS; w++) {
            for (uint64_t left = matched.words[w]; left; left &= left - 1) {
                sums[w * WORD_BITS + word_lowest(left)][0] += terms[0];
                sums[w * WORD_BITS + word_lowest(left)][1] += terms[1];
            }
        }
    }
    for (int i = 0; i < count; i++)
        chances[i] = sums[i][0] + sums[i][1] > 0 ? sums[i][1] / (sums[i][0] + sums[i][1]) : prior;
}

/* Where no rule matches, the base rate answers. A task that has yet to learn says no. */
static bool ask(const Predictor *predictor, TaskSet tasks, Instances instances, Prediction *out)
{
    for (int task = task_set_first(tasks); task != NO_TASK; task = task_set_after(tasks, task)) {
        const RuleBook *book = predictor->books[task];
        const Split *split = setup_task_split(predictor->setup, task);
        BatchBits *values = instances_evaluate(instances, &book->store);
        if (!values)
            return false;
        vote(book, predictor->setup->tasks[task].parameters.mirrored, values, instances.count,
             !book->count ? 0
             : split      ? split->priors[task]
                          : 0.5F,
             out->chances[task]);
        free(values);
    }
    return true;
}

static bool explain(const Predictor *predictor, int task, bool answer, Grounds *out)
{
    const RuleBook *book = predictor->books[task];
    const bool mirrored = predictor->setup->tasks[task].parameters.mirrored;
    out->store = &book->store;
    bool ok = true;
    for (const Rule *rule = book->rules; ok && rule < book->rules + book->count; rule++)
        ok = grounds_add(out, rule->condition, rule_support(rule, mirrored, answer));
    return ok;
}

const PredictionMethod vote_method = {"vote", "the rules' vote", ask, explain};
