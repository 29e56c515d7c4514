/* mxof rules: a saved model as a short list of rules. */
#include "cli/command.h"
#include "explain/rule_list.h"

static bool list_rules(const Options *options, MxofError *error)
{
    Model model;
    Text out = {0};
    const bool ok = model_load(&model, options->operands.words[0], error);
    if (ok)
        rule_list_print(&out, model.system, options->format);
    model_free(&model);
    return command_print(&out, error) && ok;
}

const Command rules_command = {
    "rules", "MODEL", 1, 1, "print a saved model as a short list of rules", "format", list_rules};
