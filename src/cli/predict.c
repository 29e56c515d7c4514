/* mxof predict: classify rows with a saved model. */
#include <stddef.h>
#include <unistd.h>

#include "base/must.h"
#include "cli/command.h"
#include "report/explain/prediction.h"
#include "report/predict/predictor.h"
#include "scenario/schema.h"

static bool check_keys(const DataOverrides *data, MxofError *error)
{
    for (const Field *key = data_fields; key->name; key++)
        if (field_set_has(data->given, data_fields, key) &&
            key->offset < offsetof(DataSpec, format))
            return error_input(error, "--data %s does nothing here, since the model has settled it",
                               key->name);
    return true;
}

static bool predict(const Options *options, MxofError *error)
{
    Model model = {0};
    DataOverrides data;
    Arena arena = {0};
    Text out = {0};
    Text notices = {0};
    bool ok = command_data(options, &data, &arena, error) && check_keys(&data, error) &&
              model_load(&model, options->operands.words[0], error);
    /* A model that was saved in the middle of a run has no read-out yet. */
    must(!ok || predictor_fit_readout(&model.readout, model.system));
    ok = ok && prediction_print(&out, &notices, &model,
                                &(PredictOptions){options->operands.words[1], data.values.format,
                                                  options->explain, options->format,
                                                  options->probabilities, options->score,
                                                  options->id, isatty(STDERR_FILENO)},
                                error);
    command_notify_all(text_string(&notices));
    text_free(&notices);
    model_free(&model);
    arena_free(&arena);
    return command_print(&out, error) && ok;
}

const Command predict_command = {"predict",
                                 "MODEL DATA",
                                 2,
                                 2,
                                 "classify rows with a saved model",
                                 "explain id probabilities score data format",
                                 predict};
