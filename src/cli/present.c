#include "cli/present.h"

#include "cli/command.h"
#include "experiment/mean_curves.h"

bool present_prepare(const Options *options, Logbook **logbook, MxofError *error)
{
    *logbook = NULL;
    return command_check_exports(options, error) &&
           (!options->keep || (*logbook = logbook_open(options->keep, error)) != NULL);
}

void present_close_logbook(const Options *options, Logbook *logbook)
{

    if (logbook && logbook_held(logbook) > 0 && !options->quiet)
        command_notify(
            "%d of the %d runs in %s had these seeds and settings, and were not run again",
            logbook_found(logbook), logbook_held(logbook), options->keep);

    logbook_close(logbook);
}

bool present_results(const Options *options, json_t *document, MxofError *error)
{
    Text text = {0};
    if (is_comparison(document)) {
        comparison_analyse(document);
        comparison_print(&text, document, options->format);
        if (options->format == FORMAT_TABLE)
            mean_curves_print(&text, document);
    } else {
        summary_print(&text, document, options->format);
    }
    if (!command_print(&text, error))
        return false;
    if (options->svg)
        mean_curves_svg(&text, document);
    if (!command_export(options->svg, &text, error))
        return false;
    if (options->curves)
        mean_curves_csv(&text, document);
    return command_export(options->curves, &text, error);
}
