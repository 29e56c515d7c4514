/* The library's calls on systems. */
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "report/predict/assessment.h"
#include "report/program/program.h"
#include "scenario/model/model.h"
#include "tables/dataset/new_rows.h"

struct MxofSystem {
    Model *model;   /* its scenario is a copy, which later changes to the original do not reach */
    System *engine; /* the model's */
    MxofTransferListener *listener;
    void *context;
    Text formula;
};

static MxofSystem *wrap(Model *model, bool ok, MxofError *error)
{
    MxofSystem *system = ok ? calloc(1, sizeof *system) : NULL;
    Model *kept = system ? malloc(sizeof *kept) : NULL;
    if (kept) {
        *kept = *model;
        *system = (MxofSystem){.model = kept, .engine = kept->system};
        return system;
    }
    free(system);
    model_free(model);
    if (ok)
        error_memory(error);
    return NULL;
}

MxofSystem *mxof_system_new(const MxofScenario *scenario, int64_t seed, MxofError *error)
{
    error_clear(error);
    Model model = {.scenario = scenario_borrow(scenario)};
    const bool ok = (model.scenario || error_memory(error)) &&
                    (scenario->task_count > 0 || error_input(error, "the scenario has no tasks")) &&
                    scenario_check_size(scenario, error) &&
                    (model.system = scenario_start(scenario, seed, error)) != NULL;
    return wrap(&model, ok, error);
}

MxofSystem *mxof_system_load(const char *path, const MxofScenario *feeder, MxofError *error)
{
    error_clear(error);
    Model model;
    return wrap(&model, model_load_fed(&model, path, feeder, error), error);
}

bool mxof_system_save(const MxofSystem *system, const char *path, MxofError *error)
{
    error_clear(error);
    if (system->engine->seed < 0 || system->engine->seed > (int64_t)MAX_SEED)
        return error_input(error, "a model's seed must be from 0 to 9e15");
    system->model->scenario->trials =
        max_int(system->model->scenario->trials, system->engine->trial);
    const char *inputs[MAX_SCENARIO_FILES];
    return file_check_not_among(path, scenario_files(inputs, system->model->scenario), error) &&
           model_check_target(path, error) && model_save(system->model, path, error);
}

void mxof_system_free(MxofSystem *system)
{
    if (!system)
        return;
    workers_free(system->engine->workers);
    model_free(system->model);
    free(system->model);
    text_free(&system->formula);
    free(system);
}

void mxof_system_set_threads(MxofSystem *system, int threads)
{
    workers_free(system->engine->workers);
    system->engine->workers = workers_new(min_int(threads, system->engine->task_count));
}

void mxof_system_listen(MxofSystem *system, MxofTransferListener *listener, void *context)
{
    system->listener = listener;
    system->context = context;
}

static bool report_transfers(const MxofSystem *system)
{
    const System *engine = system->engine;
    Text cf = {0};
    Text reason = {0};
    for (int target = 0; target < engine->task_count; target++) {
        const Task *task = engine->tasks[target];
        for (int i = 0; system->listener && i < task->inbox.arrival_count; i++) {
            const Arrival *arrival = &task->inbox.arrivals[i];
            text_clear(&cf);
            program_print_cf(&cf, &engine->setup, &engine->pool,
                             without_parts(setup_notation(&engine->setup, target,
                                                          &task->learner.features.store)),
                             arrival->received);
            text_clear(&reason);
            if (arrival_was_auditioned(arrival))
                reason_describe(&reason, arrival->reason,
                                setup_source_name(&engine->setup, arrival->offer.source),
                                setup_task_name(&engine->setup, target));
            system->listener(

                system->context,
                &(MxofTransfer){
                    engine->trial,
                    arrival->offer.source < FIRST_TEACHER ? arrival->offer.source : -1, target,
                    arrival->count, (double)arrival->offer.relss, text_string(&cf),
                    arrival->rule ? arrival->rule->noun : "relatedness", text_string(&reason)});
        }
    }
    const bool ok = !cf.failed && !reason.failed;
    text_free(&reason);
    text_free(&cf);
    return ok;
}

bool mxof_system_advance(MxofSystem *system, int trials, MxofError *error)
{
    error_clear(error);
    System *engine = system->engine;
    if (trials < 0)
        return error_input(error, "a system cannot advance by %d trials", trials);
    if (!system->listener || trials > MAX_TRIALS - engine->trial)
        return system_advance(engine, trials, error);
    for (const int end = engine->trial + trials; engine->trial < end;) {
        if (!system_advance(
                engine, min_int(end, system_epoch_start(engine) + engine->epoch) - engine->trial,
                error))
            return false;
        if (engine->trial % engine->epoch == 0 && !report_transfers(system))
            return error_memory(error);
    }
    return true;
}

int mxof_system_trial(const MxofSystem *system)
{
    return system->engine->trial;
}

int mxof_system_task_count(const MxofSystem *system)
{
    return system->engine->task_count;
}

static bool has_task(const MxofSystem *system, int task)
{
    return task >= 0 && task < system->engine->task_count;
}

const char *mxof_system_task_name(const MxofSystem *system, int task)
{
    return has_task(system, task) ? setup_task_name(&system->engine->setup, task) : NULL;
}

double mxof_system_accuracy(const MxofSystem *system, int task)
{
    return has_task(system, task) ? system_accuracy(system->engine, task) : (double)NAN;
}

int mxof_system_solved_at(const MxofSystem *system, int task)
{
    return has_task(system, task) ? system_solved_at(system->engine, task) : 0;
}

double mxof_system_relatedness(const MxofSystem *system, int source, int target)
{
    return has_task(system, source) && has_task(system, target)
               ? system_relatedness(system->engine, source, target)
               : (double)NAN;
}

double mxof_system_evidence(const MxofSystem *system, int source, int target)
{
    return has_task(system, source) && has_task(system, target)
               ? system_evidence(system->engine, source, target)
               : (double)NAN;
}

int mxof_system_list_length(const MxofSystem *system, int task)
{
    return has_task(system, task) ? system->engine->pool.lists[task].count : 0;
}

const char *mxof_system_list_entry(MxofSystem *system, int task, int rank, double *fitness)
{
    const Pool *pool = &system->engine->pool;
    if (rank < 0 || rank >= mxof_system_list_length(system, task))
        return NULL;
    const SharedCf cf = pool->lists[task].entries[rank];
    text_free(&system->formula);
    program_print_cf(&system->formula, &system->engine->setup, pool,
                     without_parts(setup_notation(&system->engine->setup, task, &pool->store)),
                     cf.fragment);
    if (fitness)
        *fitness = (double)cf.fitness;
    return system->formula.failed ? NULL : text_string(&system->formula);
}

static bool predict(const Model *model, const EncodedRows *encoded, double *probabilities)
{
    const System *engine = model->system;
    Predictor predictor;
    Prediction *prediction = malloc(sizeof *prediction); /* too large for a caller's thread */
    bool ok = predictor_of_system(&predictor, engine, model->readout) && prediction;
    for (int first = 0; ok && first < encoded->count; first += BATCH_SIZE) {
        int rows[BATCH_SIZE];
        const int count = encoded_batch(encoded, first, rows);
        ok = predictor_ask(&predictor, NO_TASK, (Instances){encoded, rows, count, .inputs = NULL},
                           prediction);
        for (int i = 0; ok && i < count * engine->task_count; i++)
            *probabilities++ =
                (double)prediction->chances[i % engine->task_count][i / engine->task_count];
    }
    free(prediction);
    predictor_free(&predictor);
    return ok;
}

const char *mxof_system_predictor(const MxofSystem *system)
{
    return (system->engine->setup.shared_readout ? readout_method : vote_method).name;
}

bool mxof_system_predict(const MxofSystem *system, const MxofRows *rows, double *probabilities,
                         MxofError *error)
{
    error_clear(error);
    System *engine = system->engine;
    const Split *split = engine->setup.split;
    Encoding bits = {0};
    NewRows read = {0};
    Text notices = {0};
    const bool ok =
        (split || encoding_of_bits(&bits, engine->pool.store.attributes, engine->setup.names) ||
         error_memory(error)) &&
        new_rows_read(&read, split ? &split->encoding : &bits,
                      (TableSource){.path = "the table", .numbers = rows}, &notices, error) &&
        ((predictor_fit_readout(&system->model->readout, engine) &&
          predict(system->model, &read.encoded, probabilities)) ||
         error_memory(error));
    text_free(&notices);
    new_rows_free(&read);
    encoding_free(&bits);
    return ok;
}
