/* mxof predict: classify rows with a saved model. */
#include "cli/command.h"
#include "explain/prediction.h"

static bool predict(const Options *options, MxofError *error)
{
    Model model = {0};
    DataOverrides data;
    Arena arena = {0};
    Text out = {0};
    Text notices = {0};
    bool ok = command_data(options, &data, &arena, error) &&
              model_load(&model, options->operands.words[0], error);
    ok = ok &&
         prediction_print(&out, &notices, &model,
                          &(PredictOptions){options->operands.words[1], data.values.format,
                                            options->explain, options->format,
                                            options->probabilities, options->score, options->id},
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
