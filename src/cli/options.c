#include "cli/options.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/must.h"
#include "base/words.h"
#include "report/experiment/run.h"

static const char *const format_names[] = {"table", "json", "csv", "verilog", NULL};

#define IN(member) offsetof(Options, member)
#define SWITCH(name, member, help)                                                                 \
    {                                                                                              \
        name, FIELD_BOOL, IN(member), 0, 0, NULL, help                                             \
    }
#define TEXT(name, member, help)                                                                   \
    {                                                                                              \
        name, FIELD_TEXT, IN(member), 1, 4096, NULL, help                                          \
    }

const Field option_fields[] = {
    {"seed", FIELD_INT64, IN(seed), 0, MAX_SEED, NULL,
     "S:the first seed; one seed gives one result"},
    {"runs", FIELD_INT, IN(runs), 1, MAX_RUNS, NULL,
     "R:run seeds S to S+R-1, by default 1; 30 for compare and aselm --folds"},
    {"trials", FIELD_INT, IN(trials), 1, MAX_TRIALS, NULL,
     "T:the run's length, counting resumed trials"},
    SWITCH("until-solved", until_solved, "stop early once every task is solved"),
    {"transfer", FIELD_CHOICE, IN(transfer), 0, 0, transfer_names,
     "MODE:for the whole run, one of:" TRANSFER_NAMES},
    {"readout", FIELD_CHOICE, IN(readout), 0, 0, readout_names,
     "KIND:for data: shared, over all tasks' rules, or vote, the paper's Eq. 5"},
    SWITCH("concepts", concepts, "audition solved tasks' answers in any mode, as auto does"),
    {"teacher", FIELD_WORDS, IN(teachers), 0, 0, NULL,
     "MODEL:take CFs and concepts from a saved model's tasks; may be repeated"},
    {"recipe", FIELD_CHOICE, IN(recipe), 0, 0, recipe_names,
     "NAME:the defaults of the learner's parameters"},
    {"learner", FIELD_CHOICE, IN(learner), 0, 0, learner_names,
     "NAME:xof, or the baselines xcs and xcscfc, for every task"},
    {"vary", FIELD_WORDS, IN(vary), 0, 0, NULL,
     "KEY=A,B...:transfer, learner, recipe, concepts, readout, noise, examples or a parameter; the "
     "rest are "
     "compared "
     "with A"},
    {"benefit", FIELD_INT, IN(benefit), 0, MAX_TASKS, NULL,
     "TASKS:measure who helps whom, among up to so many tasks; by default 4, and none with --vary"},
    {"set", FIELD_WORDS, IN(set), 0, 0, NULL,
     "KEY=VALUE:set a parameter of every task; may be repeated"},
    {"target", FIELD_WORDS, IN(data_flags.target), 0, 0, NULL,
     "COL[,COL...]:the columns to learn, by name, by number from 1, as a range such as 1-6, or "
     "last"},
    {"ignore", FIELD_WORDS, IN(data_flags.ignore), 0, 0, NULL, "COL[,COL...]:columns to leave out"},
    TEXT("test", data_flags.test, "FILE:rows to test on, in place of a held-out share"),
    {"holdout", FIELD_FLOAT, IN(data_flags.holdout), 0, 0.9, NULL,
     "SHARE:of the rows, kept from training; 0.2 by default"},
    TEXT("tasks-by", data_flags.tasks_by,
         "COL:one task for each value of this column, such as each hospital"),
    TEXT("group", data_flags.group, "COL:keep rows with equal values on one side of every split"),
    {"data", FIELD_WORDS, IN(data), 0, 0, NULL,
     "KEY=VALUE:set any other key of the data, such as decimal=comma"},
    {"folds", FIELD_INT, IN(folds), 2, 1000, NULL, "K:the number of folds"},

    TEXT("save", save, "FILE:write a model at the end, on a signal, and now and then meanwhile"),
    {"save-every", FIELD_FLOAT, IN(save_every), 0.01, 1e6, NULL,
     "SECONDS:how often --save does that; 60 by default"},
    TEXT("resume", resume, "FILE:go on from a model; SCENARIO may then be left out"),
    TEXT("keep", keep, "FILE:add each finished run to this file, and go on from those in it"),
    TEXT("svg", svg, "FILE:write the picture as SVG"),
    TEXT("cast", cast, "FILE:write a recording that asciinema plays"),
    TEXT("handout", handout, "DIR:write Markdown with a picture of each step, and the questions"),
    TEXT("dot", dot, "FILE:write the network for Graphviz"),
    TEXT("curves", curves, "FILE:write the mean curves as CSV"),
    TEXT("predictions", predictions, "FILE:write each row's out-of-fold probabilities as CSV"),
    SWITCH("force", force, "let an output replace a file, though never an input"),
    TEXT("id", id, "COL:carry this column through to the answers"),
    SWITCH("probabilities", probabilities, "give every class's probability in a table or CSV"),
    SWITCH("score", score, "say how many of the labelled rows were answered rightly"),
    SWITCH("explain", explain, "add the rules that decided each row"),
    TEXT("main", main, "TASK:the task that the network is for; the others are secondary"),
    {"samples", FIELD_INT, IN(samples), 4, MAX_SAMPLES, NULL,
     "N:rows to draw; by default all, or 1,000 of a Boolean problem"},
    {"connections", FIELD_INT, IN(connections), 1, MAX_INPUTS, NULL,
     "C:the most inputs that a neuron of the pool reads"},
    {"neurons", FIELD_CHOICE, IN(neurons), 0, 0, neuron_kind_names,
     "KIND:of the pool: tanh, as in the paper, or gaussian, as in the read-out"},
    {"stop", FIELD_CHOICE, IN(stop), 0, 0, stop_rule_names,
     "RULE:keep neurons while PRESS has a 5% gain, until near its minimum, or to its minimum; auto "
     "is the first, or the last where that explains too little"},
    {"jobs", FIELD_INT, IN(jobs), 1, MAX_WORKERS, NULL,
     "J:threads, by default all; results never depend on it"},
    {"format", FIELD_CHOICE, IN(format), 0, 0, format_names,
     "FORMAT:table, json or csv; for rules, also verilog"},
    SWITCH("quiet", quiet, "show no progress or timing"),
    TEXT("theme", theme, "NAME|FILE:the colours"),
    {"pace", FIELD_INT, IN(pace), 0, MAX_PACE, NULL, "N:trials per second; 0 is unlimited"},
    SWITCH("paused", paused, "start paused"),
    SWITCH("ascii", ascii, "draw with ASCII only"),
    SWITCH("no-mouse", no_mouse, "leave the mouse to the terminal"),
    {"twin", FIELD_CHOICE, IN(twin), 0, 0, twin_names,
     "KIND:alone, xcs or xcscfc, to learn beside each task"},
    SWITCH("no-twin", no_twin, "start without the twin that learns alone"),
    SWITCH("help", help, "show this help"),
    SWITCH("version", version, "show the version"),
    {0},
};

_Static_assert(COUNT_OF(option_fields) <= MAX_FIELDS, "a FieldSet has a bit for each");

bool option_listed(const Field *flag, const char *list)
{
    const size_t length = strlen(flag->name);
    for (const char *at = list; (at = strstr(at, flag->name)) != NULL; at += length)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool options_given(const Options *options, const char *name)
{
    return field_set_has(options->given, option_fields, field_named(option_fields, name));
}

bool options_varies(const Options *options, const char *key)
{
    const char *first = options->vary.count ? options->vary.words[0] : "";
    return strncasecmp(first, key, strlen(key)) == 0 && first[strlen(key)] == '=';
}

const char *option_synopsis(Text *out, const Field *flag)
{
    text_printf(out, "--%s", flag->name);
    if (flag->type == FIELD_BOOL)
        return flag->help;
    const char *colon = strchr(flag->help, ':');
    text_printf(out, " %.*s", (int)(colon - flag->help), flag->help);
    return colon + 1;
}

static const Field *find_flag(const char *name, const char *accepted, MxofError *error)
{
    Suggestion suggestion = {.typed = name};
    bool known_elsewhere = false;
    for (const Field *flag = option_fields; flag->name; flag++) {
        const bool listed = option_listed(flag, accepted) || option_listed(flag, "help version");
        if (listed && words_equal(flag->name, name))
            return flag;
        if (listed)
            suggestion_consider(&suggestion, flag->name);
        known_elsewhere |= words_equal(flag->name, name);
    }
    if (known_elsewhere)
        error_input(error, "this command does not take --%s; it takes: %s", name,
                    suggestion.listed);
    else
        error_input(error, "unknown flag --%s: %s", name, suggestion_advice(&suggestion));
    return NULL;
}

/* Returns how many arguments it used, or 0. */
static int parse_flag(Options *options, const char *accepted, const char *argument,
                      const char *next, MxofError *error)
{
    const char *text = strcmp(argument, "-h") == 0 ? "help" : argument + strspn(argument, "-");
    const char *equals = strchr(text, '=');
    char name[MAX_NAME];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "="), text);
    const Field *flag = find_flag(name, accepted, error);
    if (!flag)
        return 0;
    const bool takes_next = !equals && flag->type != FIELD_BOOL;
    if (takes_next && (!next || strncmp(next, "--", 2) == 0))
        return error_input(error, "--%s needs a value", flag->name);
    const char *value = takes_next ? next : "true";
    if (!field_parse(flag, options, equals ? equals + 1 : value, &options->arena, error))
        return error_input(error, "%s%s", flag->type == FIELD_CHOICE ? "" : "--", error->message);
    field_set_add(&options->given, option_fields, flag);
    return 1 + takes_next;
}

bool options_parse(Options *options, const char *accepted, int count, char **arguments,
                   MxofError *error)
{
    *options = (Options){.runs = 1, .folds = 10, .save_every = 60, .jobs = workers_available()};
    options->operands.words = arena_alloc(&options->arena, (size_t)count + 1, sizeof(char *));
    must(options->operands.words != NULL);
    bool flags_ended = false;
    for (int i = 0, used = 1; i < count; i += used) {
        used = 1;
        if (flags_ended || arguments[i][0] != '-' || !arguments[i][1])
            options->operands.words[options->operands.count++] = arguments[i];
        else if (strcmp(arguments[i], "--") == 0)
            flags_ended = true;
        else
            used = parse_flag(options, accepted, arguments[i],
                              i + 1 < count ? arguments[i + 1] : NULL, error);
        if (!used)
            return false;
    }
    return true;
}
