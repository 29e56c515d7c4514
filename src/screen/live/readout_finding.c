#include "screen/live/readout_finding.h"

#include <stdlib.h>

#include "base/must.h"
#include "report/explain/site_effects.h"

enum { ASSESSED_ROWS = 4096 };

static void judge(ReadoutFinding *found, const Predictor *predictor)
{
    found->training.confusion = must_alloc(1, confusion_bytes(predictor->readout->tasks));
    found->held_out.confusion = must_alloc(1, confusion_bytes(predictor->readout->tasks));
    must(assessment_make(&found->held_out, predictor, true, ASSESSED_ROWS, &found->mistakes) &&
         assessment_make(&found->training, predictor, false, LIVE_ROWS, NULL));
    found->draws = must_alloc((size_t)predictor->readout->tasks, sizeof *found->draws);
    found->agreement = must_alloc((size_t)predictor->readout->tasks, sizeof *found->agreement);
    must(kinship_find(&found->kinship, predictor->readout));
    for (int source = 0; source < predictor->readout->tasks; source++) {
        for (int target = 0; target < predictor->readout->tasks; target++) {
            found->agreement[source][target] =
                (float)readout_agreement(predictor->readout, source, target);
            found->draws[source][target] = (float)readout_draws(predictor->readout, source, target);
        }
    }
}

static void judge_halves(ReadoutFinding *found, const Predictor *predictor, const RuleBook *books)
{
    const Readout *readout = predictor->readout;
    Assessment *both = must_alloc(2, sizeof *both);
    must(assessment_make(&both[0], predictor, true, LIVE_ROWS, NULL) &&
         (!both[0].rows || assessment_without_rules(&both[1], predictor, books, LIVE_ROWS)));
    found->with_everything = assessment_headline(&both[0], readout->split->multiclass);
    found->without_rules = assessment_headline(&both[1], readout->split->multiclass);
    free(both);
    if (!readout_ignores_rules(readout))
        return;
    found->effects = site_effects_find(predictor, NULL);
    found->pulls =
        must_copy(readout->pulls, (size_t)(readout->tasks * readout->tasks), sizeof(float));
}

static void release(void *finding)
{
    ReadoutFinding *found = finding;
    json_decref(found->effects);
    free(found->pulls);
    free(found->draws);
    free(found->agreement);
    free(found->training.confusion);
    free(found->held_out.confusion);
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
        if (!twin) {
            judge(found, &predictor);
            judge_halves(found, &predictor, plan.books);
        }
        readout_free(readout);
    }
}

const FindingKind readout_finding = {sizeof(ReadoutFinding), true, 2, work, release};
