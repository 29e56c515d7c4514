/* Does RelSS predict who helps whom? */
#include <math.h>
#include <stdio.h>

#include "base/statistics.h"
#include "recording.h"
#include "report/experiment/benefit.h"

enum { MOST_PAIRS = 64 };

/* The mean while the target is still learning, which is when it can be helped. */
static double relss_while_learning(const Recording *recording, const char *source,
                                   const char *target)
{
    double sum = 0;
    int point = 1;
    do
        sum += recording_mean(recording, source, recording_relss_to(recording, target), point++);
    while (point <= POINTS &&
           recording_mean(recording, target, CURVE_ACCURACY, point) < SOLVED_ACCURACY);
    return sum / (point - 1);
}

static double correlation(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += (a[i] - sample_mean(a, count)) * (b[i] - sample_mean(b, count));
    return sum / (count - 1) / sample_deviation(a, count) / sample_deviation(b, count);
}

void reproduce_benefit(void)
{
    static const char *const names[] = {"hierarchical", "carry-parity", "multiplexer-parity",
                                        "parity-ladder"};
    double relss[MOST_PAIRS];
    double saved[MOST_PAIRS];
    int pairs = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        MxofError error;
        Scenario *scenario = load(names[i]);
        scenario_fix_transfer(scenario, TRANSFER_RELATEDNESS);
        json_t *results = plan_run(
            &(Plan){scenario, FIRST_SEED, RUNS, true, workers_available(), .benefit = true},
            &error);
        insist(results != NULL, &error);
        json_t *rows = benefit_rows(results);
        Recording *recording = record(names[i], scenario, 0, scenario->trials);
        for (int row = 0; row < json_count(rows) && pairs < MOST_PAIRS; row++, pairs++) {
            const json_t *pair = json_item(rows, row);
            relss[pairs] = relss_while_learning(recording, json_text_at(pair, "source"),
                                                json_text_at(pair, "target"));
            saved[pairs] = json_number_at(pair, "saved");
            printf("%-12s to %-12s RelSS %.2f, saves %+3.0f%%, %s\n", json_text_at(pair, "source"),
                   json_text_at(pair, "target"), relss[pairs], 100 * saved[pairs],
                   json_text_at(pair, "verdict"));
        }
        json_decref(rows);
        json_decref(results);
        recording_free(recording);
    }
    printf("Pearson's r over %d pairs: %.2f\n", pairs, correlation(relss, saved, pairs));
}
