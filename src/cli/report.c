/* mxof report: merge the results of runs made anywhere. */
#include <limits.h>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/present.h"
#include "report/experiment/merge.h"

static bool report(const Options *options, MxofError *error)
{
    json_t *document = files_check(options, NULL, error)
                           ? results_merge(options->operands.words, options->operands.count, error)
                           : NULL;
    const bool ok = document && present_results(options, document, error);
    json_decref(document);
    return ok;
}

const Command report_command = {"report",
                                "RESULT.json...",
                                1,
                                INT_MAX,
                                "merge the results of runs made anywhere",
                                PRESENT_FLAGS,
                                report};
