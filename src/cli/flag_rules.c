#include "cli/flag_rules.h"

typedef bool Situation(const Options *options, const Scenario *scenario);

static bool on_data(const Options *options, const Scenario *scenario)
{
    (void)options;
    return scenario && scenario->split;
}

static bool without_data(const Options *options, const Scenario *scenario)
{
    return scenario && !on_data(options, scenario);
}

static bool lacks_learner(const Options *options, const Scenario *scenario, LearnerKind learner)
{
    bool lacks = scenario && !options_varies(options, "learner");
    for (int task = 0; lacks && task < scenario->task_count; task++)
        lacks = scenario_learner(scenario, task) != learner;
    return lacks;
}

static bool without_xof(const Options *options, const Scenario *scenario)
{
    return lacks_learner(options, scenario, LEARNER_XOF);
}

static bool only_xcs(const Options *options, const Scenario *scenario)
{
    return without_xof(options, scenario) && lacks_learner(options, scenario, LEARNER_XCSCFC);
}

static bool without_transfer(const Options *options, const Scenario *scenario)
{
    return scenario && options_given(options, "transfer") && options->transfer == TRANSFER_OFF;
}

static bool all_tested_by_file(const Options *options, const Scenario *scenario)
{
    bool all = on_data(options, scenario) && scenario->data.test && scenario->data.holdout > 0;
    for (int task = 0; all && task < scenario->task_count; task++)
        all = scenario->split->task_sources[task] == 0;
    return all;
}

static bool with_own_tasks(const Options *options, const Scenario *scenario)
{
    return on_data(options, scenario) && scenario->lists_tasks;
}

static bool only_resuming(const Options *options, const Scenario *scenario)
{
    (void)scenario;
    return options->resume && options->operands.count == 0;
}

/* A flag does nothing in the `situation`, or `beside` one of those flags, or without one of
 * `needs`. */
static const struct {
    const char *flags;
    Situation *situation;
    const char *beside, *needs;
    const char *reason;
} rules[] = {
    {"concepts", on_data, .reason = "on data, where no task has an exact answer to offer"},
    {"benefit", on_data, .reason = "on data, where compare judges by held-out rows"},
    {"readout", without_data, .reason = "without a data set"},
    {"concepts teacher recipe", without_xof, .reason = "unless XOF is the learner"},
    {"transfer", only_xcs, .reason = "for XCS, which has no CFs"},
    {"concepts teacher", without_transfer, .reason = "with transfer off"},
    {"target", with_own_tasks, .reason = "where the scenario lists its tasks"},
    {"holdout", all_tested_by_file, .reason = "beside a test file"},
    {"target ignore test holdout group tasks-by data teacher", only_resuming,
     .reason = "with --resume, since a model keeps its own rows and teachers"},
    {"twin", .beside = "no-twin resume",
     .reason = "with --no-twin or --resume, which have no twin"},
    {"save-every", .needs = "save", .reason = "without --save"},
    {"force", .needs = "save svg dot curves predictions cast handout",
     .reason = "without a file to write"},
};

static bool any_given(const Options *options, const char *names)
{
    for (const Field *flag = option_fields; flag->name; flag++)
        if (option_listed(flag, names) && options_given(options, flag->name))
            return true;
    return false;
}

bool flags_check(const Options *options, const Scenario *scenario, MxofError *error)
{
    for (int i = 0; i < COUNT_OF(rules); i++) {
        const bool idle = rules[i].situation ? rules[i].situation(options, scenario)
                          : rules[i].beside  ? any_given(options, rules[i].beside)
                                             : !any_given(options, rules[i].needs);
        for (const Field *flag = option_fields; idle && flag->name; flag++) {
            const bool varied = options_varies(options, flag->name);
            if (option_listed(flag, rules[i].flags) &&
                (varied || options_given(options, flag->name)))
                return error_input(error, "--%s%s does nothing %s", varied ? "vary " : "",
                                   flag->name, rules[i].reason);
        }
    }
    return true;
}
