/* A model that loads must be safe to use. The checksum is mended, so that damage gets past it. */
#include "scenario/model/model.h"
#include "fuzz/fuzz.h"
#include "report/experiment/results.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text bytes = fuzz_text(data, size > sizeof(uint64_t) ? size - sizeof(uint64_t) : 0);
    Model model;
    MxofError error;
    model_seal(&bytes);
    if (model_decode(&model, &bytes, "fuzz", &error) && system_advance(model.system, 200, &error))
        json_decref(results_of_system(model.system, model.readout));
    model_free(&model);
    text_free(&bytes);
    return 0;
}
