#include "scenario/schema.h"

/* A model of format 1 may hold a path that has grown to twice the longest real one. */
enum { MAX_PATH_BYTES = 16384 };

_Static_assert(sizeof(TransferMode) == sizeof(int), "choices are stored through an int");

const char *const readout_names[] = {"auto", "shared", "vote", NULL};
static const char *const cue_names[] = {"trial",   "solved", "joined", "listed",
                                        "adopted", "end",    NULL};
static const char *const opening_names[] = {
    "none",   "zoom",    "task",   "cf",        "transfer", "pair",    "experiment", "rules",
    "charts", "network", "events", "confusion", "aselm",    "what-if", "trial",      NULL};
#define PANEL_NAME(id, name) #name,
static const char *const panel_names[] = {"none", PANEL_LIST(PANEL_NAME) NULL};

#define IN(member) offsetof(Scenario, member)
const Field scenario_fields[] = {
    {"title", FIELD_TEXT, IN(title), 0, MAX_TITLE, NULL,
     "shown in the header; by default the file's name"},
    {"description", FIELD_TEXT, IN(description), 0, 2000, NULL,
     "shown in the chooser and the help"},
    {"topic", FIELD_TEXT, IN(topic), 1, 60, NULL,
     "the heading under which a shipped scenario is listed"},
    {"seed", FIELD_INT64, IN(seed), 0, MAX_SEED, NULL, "one seed gives one result; 1 by default"},
    {"trials", FIELD_INT, IN(trials), 1, MAX_TRIALS, NULL, "the run's length; 30,000 by default"},
    {"recipe", FIELD_CHOICE, IN(recipe), 0, 0, recipe_names,
     "the defaults of XOF's parameters; fast by default"},
    {"learner", FIELD_CHOICE, IN(learner), 0, 0, learner_names,
     "what each task learns with; xof by default"},
    {"twin", FIELD_CHOICE, IN(twin), 0, 0, twin_names,
     "what learns beside each task on screen; by default its own learner, alone"},
    {"pace", FIELD_INT, IN(pace), 0, MAX_PACE, NULL,
     "trials per second on screen, or 0 for no limit; 500 by default"},
    {"transfer", FIELD_CHOICE, IN(transfer), 0, 0, transfer_names,
     "how tasks trade CFs; by default auto, or the paper's relatedness with the classic recipe and "
     "on data"},
    {"readout", FIELD_CHOICE, IN(readout), 0, 0, readout_names,
     "how rows of data are answered; by default shared under the fast recipe, and otherwise by the "
     "paper's vote"},
    {"concepts", FIELD_BOOL, IN(concepts), 0, 0, NULL,
     "whether solved tasks' answers and their parts are auditioned; by default only under auto"},
    {"teachers", FIELD_WORDS, IN(teachers), 0, 0, NULL,
     "saved models whose tasks give CFs and concepts; relative to the scenario"},
    {"parameters", FIELD_NESTED, .help = "a map of parameters for all tasks"},
    {"data", FIELD_NESTED,
     .help = "a data set to learn from; without tasks, it gives one per class or label"},
    {"inputs", FIELD_NESTED,
     .help =
         "a list of names for D0, D1 and so on, or of such inputs as {name: a, bits: 4}, {name: "
         "die, range: [1, 6]}, {name: colour, values: [red, blue]} and {name: cell, shape: 3x3}"},
    {"parts", FIELD_NESTED,
     .help = "a map of up to 256 names to formulas, for other parts and the tasks to use"},
    {"table", FIELD_NESTED,
     .help =
         "a truth table, as a list of rows such as '01-1 10', or as a text with one on each line"},
    {"tasks", FIELD_NESTED, .help = "a list of up to 256 tasks"},
    {"events", FIELD_NESTED, .help = "a list of up to 256 changes along the way"},
    {"tour", FIELD_NESTED, .help = "a list of up to 64 captions"},
    {0},
};
#undef IN

#define IN(member) offsetof(DataSpec, member)
const Field data_fields[] = {
    {"file", FIELD_TEXT, IN(file), 1, MAX_PATH_BYTES, NULL,
     "CSV, TSV, space-separated or ARFF, plain or .gz; relative to the scenario, or - for standard "
     "input"},
    {"shipped", FIELD_TEXT, IN(shipped), 1, MAX_NAME, NULL,
     "a data set of the program's own, in place of a file"},
    {"target", FIELD_WORDS, IN(target), 0, 0, NULL,
     "one column of classes, or several of yes or no; by name, by number from 1, as a range such "
     "as 1-6, or last"},
    {"ignore", FIELD_WORDS, IN(ignore), 0, 0, NULL, "columns to leave out"},
    {"numbers", FIELD_WORDS, IN(numbers), 0, 0, NULL,
     "columns to read as numbers, whatever they look like"},
    {"categories", FIELD_WORDS, IN(categories), 0, 0, NULL, "columns to read as categories"},
    {"test", FIELD_TEXT, IN(test), 1, MAX_PATH_BYTES, NULL,
     "a file of rows to test on, in place of a held-out share"},
    {"holdout", FIELD_FLOAT, IN(holdout), 0, 0.9, NULL,
     "the share of rows kept from training; 0.2 by default"},
    {"split_seed", FIELD_INT, IN(split_seed), 0, 1e9, NULL,
     "decides which rows those are, and makes those of logic-domain; 1 by default"},
    {"tasks_by", FIELD_TEXT, IN(tasks_by), 1, 4096, NULL,
     "a column of sites, such as hospitals; each value gets a task, for a target of two classes"},
    {"positive", FIELD_TEXT, IN(positive), 1, MAX_CELL_BYTES, NULL,
     "with tasks_by, the class whose probability and odds are given; by default yes, or the later "
     "in order"},
    {"group", FIELD_TEXT, IN(group), 1, 4096, NULL,
     "a column whose equal values keep rows on one side of every split; by default an id that "
     "repeats"},
    {"thresholds", FIELD_INT, IN(thresholds), 1, MAX_THRESHOLDS, NULL,
     "the most tests on a column of numbers; 10 by default"},
    {"header", FIELD_CHOICE, IN(format.header), 0, 0, yes_no_auto_names,
     "whether the first row names the columns"},
    {"separator", FIELD_CHOICE, IN(format.separator), 0, 0, separator_names,
     "what stands between cells"},
    {"decimal", FIELD_CHOICE, IN(format.decimal), 0, 0, decimal_names, "the decimal mark"},
    {"dates", FIELD_CHOICE, IN(format.dates), 0, 0, date_order_names,
     "how to read such dates as 01/02/2024, where none of them settles it"},
    {"quotes", FIELD_CHOICE, IN(format.quotes), 0, 0, yes_no_auto_names,
     "whether double quotes enclose cells; yes also trusts those that seem to swallow rows"},
    {"encoding", FIELD_TEXT, IN(format.encoding), 1, MAX_NAME, NULL,
     "any name that iconv knows; by default UTF-8, UTF-16 or else Windows-1252"},
    {"missing", FIELD_WORDS, IN(format.missing), 0, 0, NULL,
     "what means missing beside an empty cell, in place of ?, NA and the like"},
    {"shape", FIELD_TEXT, IN(shape), 3, 9, NULL,
     "such as 8x8, to draw the columns as the pixels of an image, row by row"},
    {"exact", FIELD_WORDS, IN(exact), 0, 0, NULL,
     "columns in which every spelling is a value of its own"},
    {0},
};
#undef IN

#define IN(member) offsetof(TaskSpec, member)
const Field task_fields[] = {
    {"name", FIELD_TEXT, IN(name), 1, MAX_NAME, NULL,
     "unique; with the seed, it decides the task's random numbers"},
    {"problem", FIELD_CHOICE, IN(problem), 0, 0, problem_names, "a built-in problem"},
    {"formula", FIELD_TEXT, IN(formula), 1, MAX_FORMULA, NULL,
     "the task's own function, in place of a problem; a number makes a task for each bit"},
    {"output", FIELD_INT, IN(output), 1, MAX_NUMBER_BITS, NULL,
     "one output of the scenario's table, or one bit of a formula's number, from 1 for the first "
     "or lowest"},
    {"fed", FIELD_BOOL, IN(fed), 0, 0, NULL,
     "marks a task that a program feeds through mxof(3), in the models that it saves"},
    {"bits", FIELD_INT, IN(bits), 1, MAX_BITS, NULL,
     "the number of inputs; for a formula, by default as many as it needs"},
    {"from", FIELD_INT, IN(from), 1, MAX_BITS, NULL,
     "makes a ladder: a task for each size of the problem from this one up to its bits"},
    {"hints", FIELD_NESTED, .help = "a list of up to 32 formulas that it auditions as CFs"},
    {"target", FIELD_TEXT, IN(target), 1, MAX_CELL_BYTES, NULL,
     "for a task on data, its column; by default the data's"},
    {"classes", FIELD_WORDS, IN(classes), 0, 0, NULL,
     "the values of that column that mean yes; not needed for a column of yes or no"},
    {"otherwise", FIELD_TEXT, IN(otherwise), 1, MAX_CELL_BYTES, NULL,
     "for a site, what predict calls a row that is not of its class"},
    {"examples", FIELD_INT, IN(examples), 1, MAX_ROWS, NULL,
     "for a formula or a problem, all the examples that it ever sees; on data, the most training "
     "rows of its class, or of its site"},
    {"file", FIELD_TEXT, IN(file), 1, MAX_PATH_BYTES, NULL,
     "its own data, with the same features as the others'"},
    {"noise", FIELD_FLOAT, IN(noise), 0, 1, NULL, "the chance that a training label is flipped"},
    {"starts_at", FIELD_INT, IN(starts_at), 0, MAX_TRIALS, NULL,
     "the trial at which it joins the others"},
    {"silent", FIELD_BOOL, IN(silent), 0, 0, NULL, "whether it keeps its CFs from the others"},
    {"learner", FIELD_CHOICE, IN(learner), 0, 0, learner_names, "a learner for this task alone"},
    {"parameters", FIELD_NESTED, .help = "a map of parameters for this task alone"},
    {0},
};
#undef IN

#define IN(member) offsetof(EventEntry, member)
const Field event_fields[] = {
    {"at", FIELD_INT, IN(event.at), 0, MAX_TRIALS, NULL,
     "the trial; the change waits for the end of the epoch"},
    {"transfer", FIELD_CHOICE, IN(event.transfer), 0, 0, transfer_names,
     "switches the transfer mode"},
    {"task", FIELD_TEXT, IN(task), 1, MAX_NAME, NULL,
     "the task that gets new noise, a hint, a problem or a formula"},
    {"hint", FIELD_TEXT, IN(hint), 1, MAX_FORMULA, NULL,
     "a formula that it is offered as a CF from then on"},
    {"problem", FIELD_CHOICE, IN(event.problem), 0, 0, problem_names,
     "its new problem, on the same bits"},
    {"formula", FIELD_TEXT, IN(event.formula), 1, MAX_FORMULA, NULL, "its new formula"},
    {"noise", FIELD_FLOAT, IN(event.noise), 0, 1, NULL, "its new noise"},
    {"retire", FIELD_TEXT, IN(retire), 1, MAX_NAME, NULL,
     "a task that stops learning and teaching"},
    {"add", FIELD_NESTED, .help = "a task that joins, with the keys of a task"},
    {0},
};
#undef IN

#define IN(member) offsetof(TourEntry, member)
const Field tour_fields[] = {
    {"say", FIELD_TEXT, IN(step.say), 1, 600, NULL, "the caption"},
    {"at", FIELD_INT, IN(step.at), 0, MAX_TRIALS, NULL, "the earliest trial at which it is shown"},
    {"when", FIELD_CHOICE, IN(step.when), 0, 0, cue_names, "what must have happened first"},
    {"task", FIELD_TEXT, IN(task), 1, MAX_NAME, NULL,
     "the task that it must have happened to; by default any"},
    {"cf", FIELD_TEXT, IN(step.cf), 1, MAX_FORMULA, NULL,
     "the CF that must be listed or adopted, or that is opened; by default any built one"},
    {"pause", FIELD_BOOL, IN(step.pause), 0, 0, NULL, "whether the run pauses"},
    {"highlight", FIELD_CHOICE, IN(step.highlight), 0, 0, panel_names,
     "the panel to draw the eye to"},
    {"open", FIELD_CHOICE, IN(step.open), 0, 0, opening_names,
     "a view to open, about that task and CF; zoom is of that panel"},
    {"choices", FIELD_WORDS, IN(step.choices), 0, 0, NULL,
     "two to four answers, which make the caption a question"},
    {"answer", FIELD_INT, IN(step.answer), 0, MAX_CHOICES, NULL, "the right one of those, from 1"},
    {"reveal", FIELD_BOOL, IN(step.reveal), 0, 0, NULL,
     "whether it shows the answer to the last question"},
    {0},
};
#undef IN

bool scenario_set_key(Scenario *scenario, const char *key, const char *value, MxofError *error)
{
    const Field *field = field_find(scenario_fields, key, "key", &(MxofError){0});
    if (!field) {
        const char *assignment = arena_printf(&scenario->arena, "%s=%s", key, value);
        return *assignment ? scenario_set(scenario, assignment, error) : error_memory(error);
    }
    if (!field_parse(field, scenario, value, &scenario->arena, error))
        return false;
    if (words_equal(key, "transfer"))
        scenario_fix_transfer(scenario, scenario->transfer);
    scenario->concepts_given |= words_equal(key, "concepts");
    if (words_equal(key, "learner"))
        scenario_fix_learner(scenario, scenario->learner);
    return true;
}
