#include "screen/live/readout_finding.h"

#include <math.h>

#include "base/must.h"

enum { ASSESSED_ROWS = 4096 };

static void judge(ReadoutFinding *found, const Predictor *predictor)
{
    must(assessment_make(&found->held_out, predictor, true, ASSESSED_ROWS, &found->mistakes) &&
         assessment_make(&found->training, predictor, false, LIVE_ROWS, NULL));
    must(kinship_find(&found->kinship, predictor->readout));
    for (int source = 0; source < predictor->readout->tasks; source++) {
        for (int target = 0; target < predictor->readout->tasks; target++) {
            found->agreement[source][target] = (float)readout_agreement(predictor->readout, source, target);
            found->draws[source][target] = (float)readout_draws(predictor->readout, source, target);
        }
    }
}

/* When there is no more room, every other one is dropped. */
static void keep_history(ReadoutFinding *found, const Moment *moment)
{
    const ReadoutFinding *earlier = moment->earlier;
    const int count = earlier ? earlier->fit_count : 0;
    PastFit fit = {.trial = found->trial};
    for (int task = 0; task < moment->setup.task_count; task++)
        for (int twin = 0; twin < 2; twin++)
            fit.accuracies[twin][task] =
                moment->books[twin][task].count
                    ? (float)assessment_task_accuracy(twin ? &found->twin : &found->held_out, task)
                    : NAN;
    for (int i = 0; i < count; i += 1 + (count == MOST_FITS))
        if (earlier->fits[i].trial != fit.trial)
            found->fits[found->fit_count++] = earlier->fits[i];
    int at = found->fit_count++;
    for (; at > 0 && found->fits[at - 1].trial > fit.trial; at--)
        found->fits[at] = found->fits[at - 1];
    found->fits[at] = fit;
}

static void work(void *finding, const Moment *moment)
{
    ReadoutFinding *found = finding;
    ReadoutPlan plan = predictor_readout_plan(&moment->setup, found->trial = moment->trial);
    plan.stop = moment->stop;
    for (int twin = 0; twin < 2 && moment->books[twin][0].store.attributes; twin++) {
        plan.books = moment->books[twin];
        plan.sharing &= !twin;
        Readout *readout = readout_fit(&plan);
        if (!readout && *moment->stop)
            return;
        must(readout != NULL);
        const Predictor predictor = {&readout_method, &moment->setup, moment->seed,
                                     .readout = readout};
        if (twin)
            must(assessment_make(&found->twin, &predictor, true, ASSESSED_ROWS, NULL));
        else
            judge(found, &predictor);
        readout_free(readout);
    }
    keep_history(found, moment);
}

const FindingKind readout_finding = {sizeof(ReadoutFinding), true, 2, work, NULL};
