/* Predicting rows of data by the shared read-out. */
#include <stdlib.h>

#include "report/predict/predictor.h"

static bool ask(const Predictor *predictor, TaskSet tasks, Instances instances, Prediction *out)
{
    const Readout *readout = readout_of_task(predictor->readout, task_set_first(tasks));
    float *chances = malloc(BATCH_SIZE * (size_t)readout->tasks * sizeof *chances);
    const bool ok = chances && readout_answer(readout, instances.encoded, instances.rows,
                                              instances.count, instances.labelled_only, chances);
    for (int task = task_set_first(tasks); ok && task != NO_TASK;
         task = task_set_after(tasks, task))
        for (int i = 0; i < instances.count; i++)
            out->chances[task][i] = chances[i * readout->tasks + task];
    free(chances);
    return ok;
}

static bool explain(const Predictor *predictor, int task, bool answer, Grounds *out)
{
    const Readout *readout = readout_of_task(predictor->readout, task);
    const DecisionList *list = &readout->lists[task];
    const float sign = answer ? 1 : -1;
    out->store = &readout->hidden.store;
    bool ok = true;
    for (int place = 0; ok && place < list->count; place++)
        ok = grounds_add(
            out, list->rules[place].condition,
            sign * readout->list_weights[task] *
                (list_chance_of_yes(list, place) - list_chance_of_yes(list, list->count)));
    for (int r = 0; ok && r < readout->hidden.count; r++)
        ok = grounds_add(out, readout->hidden.rules[r].condition,
                         sign * readout->rule_weights[r * readout->tasks + task]);
    return ok;
}

const PredictionMethod readout_method = {"shared", "the read-out", ask, explain};
