/* Predicting by a task's answer, the one formula that its rules come down to. */
#include <stdlib.h>

#include "report/predict/predictor.h"

static bool ask(const Predictor *predictor, TaskSet tasks, Instances instances, Prediction *out)
{
    for (int task = task_set_first(tasks); task != NO_TASK; task = task_set_after(tasks, task)) {
        BatchBits *values = instances_evaluate(instances, &predictor->answers[task]->store);
        if (!values)
            return false;
        const BatchBits ones = answer_evaluate(predictor->answers[task], values);
        for (int i = 0; i < instances.count; i++)
            out->chances[task][i] = bits_get(ones.words, i);
        free(values);
    }
    return true;
}

static bool explain(const Predictor *predictor, int task, bool answer, Grounds *out)
{
    const Formula *formula = &predictor->answers[task]->formula;
    const bool constant = formula->literal == NO_LITERAL;
    const Conjunction condition = conjunction_keep(
        &out->arena,
        (Conjunction){&(Literal){literal_flip_if(formula->literal, !answer)}, !constant, 1}, 1);
    out->store = &predictor->answers[task]->store;
    return !out->arena.failed &&
           grounds_add(out, condition, !constant || formula->constant == answer);
}

const PredictionMethod answer_method = {"answer", "its answer", ask, explain};
