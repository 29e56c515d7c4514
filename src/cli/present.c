#include "cli/present.h"

#include "cli/command.h"
#include "report/experiment/mean_curves.h"
#include "report/experiment/results.h"

bool present_prepare(const Options *options, RunLog **run_log, MxofError *error)
{
    *run_log = NULL;
    return !options->keep || (*run_log = run_log_open(options->keep, error)) != NULL;
}

void present_close_run_log(const Options *options, RunLog *run_log)
{
    if (run_log && run_log_held(run_log) > 0 && !options->quiet)
        command_notify(
            "%d of the %d runs in %s had these seeds and settings, and were not run again",
            run_log_found(run_log), run_log_held(run_log), options->keep);
    run_log_close(run_log);
}

bool present_results(const Options *options, json_t *document, MxofError *error)
{
    Text text = {0};
    const bool compared = is_comparison(document);
    if (compared)
        comparison_analyse(document);
    if (options->format == FORMAT_JSON)
        json_print(&text, document);
    else if (options->format == FORMAT_CSV)
        (compared ? comparison_print_csv : summary_print_csv)(&text, document);
    else
        (compared ? comparison_print_table : summary_print_table)(&text, document);
    if (!command_print(&text, error))
        return false;
    const json_t *results = arm_of(document, arm_count(document) - 1);
    command_notify_improving(results_runs(results),
                             (int)json_number_at(json_object_get(results, "settings"), "trials"));
    if (options->svg)
        mean_curves_svg(&text, document);
    if (!command_export(options->svg, &text, error))
        return false;
    if (options->curves)
        mean_curves_csv(&text, document);
    return command_export(options->curves, &text, error);
}
