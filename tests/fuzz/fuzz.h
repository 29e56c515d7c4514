/* libFuzzer's entry point. `make fuzz` builds each target here with ASan and UBSan, and runs it. */
#ifndef MXOF_TESTS_FUZZ_FUZZ_H
#define MXOF_TESTS_FUZZ_FUZZ_H

#include <stdlib.h>

#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline Text fuzz_text(const uint8_t *data, size_t size)
{
    Text text = {0};
    text_add_bytes(&text, data, size);
    return text;
}

#endif
