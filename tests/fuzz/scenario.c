/* Whatever reads as a scenario must be written as one that reads again. Themes share the parser. */
#include "base/decode.h"
#include "fuzz/fuzz.h"
#include "scenario/read.h"
#include "scenario/write.h"
#include "screen/draw/theme.h"
#include "screen/tui/theme_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text text = fuzz_text(data, size);
    Text written = {0};
    MxofError error;
    Theme theme;
    const bool decoded = decode_text(&text, "fuzz", NULL, NULL, &error);
    Scenario *scenario =
        decoded ? scenario_parse("fuzz", text_string(&text), (DataLoader){0}, &error) : NULL;
    if (decoded)
        theme_parse(&theme, "fuzz", text_string(&text), &error);
    if (scenario) {
        scenario_write(&written, scenario);
        Scenario *again = scenario_parse("fuzz", text_string(&written), (DataLoader){0}, &error);
        if (!again)
            abort();
        scenario_free(again);
    }
    scenario_free(scenario);
    text_free(&text);
    text_free(&written);
    return 0;
}
