/* mxof check: validate a scenario, and say what was understood. */
#include "learner/multitask/extensions/check.h"
#include "base/must.h"
#include "cli/command.h"
#include "cli/describe_data.h"
#include "report/output/text_table.h"

enum { SAMPLED_BATCHES = 64 };

/* Adds the share of class 1 in its examples, and a note if they are not plainly uniform. */
static void describe_classes(TextTable *table, Text *notes, const Scenario *scenario, int task)
{
    Problem problem;
    bool constant = false;
    int positives = 0;
    must(scenario_problem(&problem, scenario, task, scenario->seed, &(MxofError){0}) &&
         problem_check_constant(&problem, &constant));
    for (int i = 0; i < SAMPLED_BATCHES; i++)
        positives += batch_count(problem_draw(&problem, i * BATCH_SIZE, 0).truth);
    text_table_number(table, "%.0f%%", 100.0 * positives / (SAMPLED_BATCHES * BATCH_SIZE));
    const char *name = scenario->tasks[task].name;
    if (constant)
        text_add_line(notes, "%s is constant: it is always %d.", name, positives > 0);
    else if (problem.border)
        text_add_line(notes, "%s gets a near miss as 1 example in %d.", name,
                      1 << problem.border->halvings);
    problem_free(&problem);
}

static void describe_tasks(Text *out, const Scenario *scenario)
{
    TextTable table = text_table_new("task|class 1|population|noise|starts at|problem");
    Text what = {0};
    Text notes = {0};
    for (int i = 0; i < scenario->task_count; i++) {
        const TaskSpec *task = &scenario->tasks[i];
        task_describe(&what, task);
        text_table_add(&table, task->name);
        describe_classes(&table, &notes, scenario, i);
        text_table_count(&table, scenario_parameters(scenario, i).population);
        text_table_number(&table, "%s", numeral_exact(task->noise).text);
        text_table_count(&table, task->starts_at);
        text_table_take(&table, &what);
    }
    text_table_finish(&table, out);
    text_add(out, notes.length ? "\n" : "");
    text_append(out, &notes);
    text_free(&notes);
}

static void describe_events(Text *out, const Scenario *scenario)
{
    const Setup setup = scenario_setup(scenario);
    for (int i = 0; i < scenario->event_count; i++) {
        const Event *event = &scenario->events[i];
        const int trial = event->kind == EVENT_ADD ? event->at : round_up(event->at, setup.epoch);
        Text what = {0};
        event_describe(&what, &setup, event);
        text_printf(out, "%sAt trial %s: ", i ? "" : "\n", numeral_grouped(trial).text);
        text_add_defused(out, text_string(&what));
        text_add(out, trial >= scenario->trials ? " (but the run has ended by then)\n" : "\n");
        text_free(&what);
    }
    for (int i = 0; i < scenario->task_count; i++) {
        if (scenario->tasks[i].starts_at < scenario->trials)
            continue;
        text_add(out, "\nNote: the run ends before this task starts: ");
        text_add_defused(out, scenario->tasks[i].name);
        text_add(out, "\n");
    }
}

static bool check(const Options *options, MxofError *error)
{
    Options thorough = *options;
    thorough.all_notices = true;
    Scenario *scenario = command_scenario(options->operands.words[0], &thorough, error);
    if (!scenario)
        return false;
    Text out = {0};
    text_add_defused(&out, scenario->title);
    text_printf(&out, "\n%d task%s, %s trials, seed %lld, transfer %s, recipe %s",
                scenario->task_count, plural(scenario->task_count),
                numeral_grouped(scenario->trials).text, (long long)scenario->seed,
                transfer_names[scenario->transfer], recipe_names[scenario->recipe]);
    if (scenario->learner != LEARNER_XOF)
        text_printf(&out, ", learner %s", learner_names[scenario->learner]);
    if (scenario->split)
        text_printf(
            &out, ", readout %s",
            readout_names[scenario_shares_readout(scenario) ? READOUT_SHARED : READOUT_VOTE]);
    if (scenario->teachers.count)
        text_printf(&out, ", %d teacher%s", scenario->teachers.count,
                    plural(scenario->teachers.count));
    text_add(&out, scenario->concepts ? ", concepts\n\n" : "\n\n");
    (scenario->split ? describe_data : describe_tasks)(&out, scenario);
    describe_events(&out, scenario);
    if (scenario->tour_count)
        text_printf(&out, "\nA tour of %d caption%s.\n", scenario->tour_count,
                    plural(scenario->tour_count));
    scenario_free(scenario);
    return command_print(&out, error);
}

const Command check_command = {
    "check", "SCENARIO", 1, 1, "validate it, and describe its tasks", SCENARIO_FLAGS, check};
