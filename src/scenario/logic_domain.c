#include "scenario/logic_domain.h"

#include <string.h>

#include "base/random.h"

enum { ROWS = 5000, INPUTS = 7, TASKS = 4, STEPS = 10000 };

bool logic_domain_is_named(const DataSpec *data)
{
    return !data->file && data->shipped && strcmp(data->shipped, "logic-domain") == 0;
}

void logic_domain_write(Text *out, int seed)
{
    Random random = random_stream(seed, "", "logic-domain");
    text_add(out, "x1,x2,x3,x4,x5,x6,x7,main,sec1,sec2,sec3\n");
    for (int row = 0; row < ROWS; row++) {
        bool high[INPUTS];
        for (int i = 0; i < INPUTS; i++) {
            /* The middle of a step, so that no value is exactly a half. */
            const int step = random_below(&random, STEPS);
            high[i] = step >= STEPS / 2;
            text_printf(out, "0.%04d5,", step);
        }
        for (int t = 0; t < TASKS; t++)
            text_printf(out, "%d%c", (high[t] || high[t + 1]) && (high[t + 2] || high[t + 3]),
                        t + 1 < TASKS ? ',' : '\n');
    }
}
