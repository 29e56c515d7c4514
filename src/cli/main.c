/* Finds the command, parses its flags, and turns its error into a message and an exit status. */
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/blas.h"
#include "base/words.h"
#include "cli/command.h"
#include "cli/flag_rules.h"
#include "cli/interrupt.h"
#include "report/output/text_table.h"

static void add_usage(Text *out, const Command *command)
{
    text_printf(out, "mxof %s%s%s", command->name, *command->name && *command->operands ? " " : "",
                command->operands);
}

static void add_row(TextTable *table, Text *left, const char *right)
{
    text_table_add(table, "");
    text_table_take(table, left);
    text_table_add(table, right);
}

static void add_help(Text *out, const Command *command)
{
    Text left = {0};
    TextTable table = {.columns = 3};
    text_add(out, command == &watch_command ? "mxof: watch multitask learning happen\n\nUsage:\n"
                                            : "Usage:\n");
    for (const Command *const *each = commands; *each; each++) {
        if (*each != command && command != &watch_command)
            continue;
        add_usage(&left, *each);
        add_row(&table, &left, (*each)->summary);
    }
    text_table_finish(&table, out);
    text_add(out, command == &watch_command
                      ? "\nFlags of the screen ('mxof COMMAND --help' lists a command's):\n"
                      : "\nFlags:\n");
    table.columns = 3;
    for (const Field *flag = option_fields; flag->name; flag++)
        if (option_listed(flag, command->flags) || option_listed(flag, "help"))
            add_row(&table, &left, option_synopsis(&left, flag));
    text_table_finish(&table, out);
    text_add(out, "\nSCENARIO is a YAML file, a shipped one's name, or a data file with "
                  "--target.\nSee mxof(1) and mxof(5).\n");
}

static const Command *find_command(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (*name && strcmp((*command)->name, name) == 0)
            return *command;
    return &watch_command;
}

static bool refuse_operands(const Command *command, const Options *options, MxofError *error)
{
    if (command == &watch_command) {
        Suggestion suggestion = {.typed = options->operands.words[0]};
        for (const Command *const *other = commands + 1; *other; other++)
            suggestion_consider(&suggestion, (*other)->name);
        if (find_command(suggestion.typed) != command)
            return error_input(error, "put the command before the flags: mxof %s ...",
                               suggestion.typed);
        return error_input(error, "unknown command '%.60s': %s", suggestion.typed,
                           suggestion_advice(&suggestion));
    }
    return error_input(error, "too %s arguments; usage: mxof %s %s",
                       options->operands.count < command->least_operands ? "few" : "many",
                       command->name, command->operands);
}

static bool dispatch(const Command *command, const Options *options, MxofError *error)
{
    if (options->help || options->version) {
        Text out = {0};
        if (options->help)
            add_help(&out, command);
        else
            text_add(&out, "mxof " MXOF_VERSION "\n");
        return command_print(&out, error);
    }
    if (options->operands.count < command->least_operands ||
        options->operands.count > command->most_operands)
        return refuse_operands(command, options, error);
    if (options->format == FORMAT_VERILOG && command != &rules_command)
        return error_input(error, "--format verilog is only for mxof rules");
    return flags_check(options, NULL, error) && command->run(options, error);
}

/* Otherwise the next file to be opened would take a closed stream's place, and get its text. */
static void fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
}

int main(int argc, char **argv)
{
    fill_closed_streams();
    blas_start_program(argv);
    /* Only the character set: numbers are read and written alike everywhere. */
    setlocale(LC_CTYPE, "");

    json_insist_on_memory();
    /* A write past a limit on size then fails like any other. */
    signal(SIGXFSZ, SIG_IGN);
    const bool asks_help = argc > 1 && strcmp(argv[1], "help") == 0;
    const Command *command = find_command(argc > 1 + asks_help ? argv[1 + asks_help] : "");
    const int first = min_int(argc, 1 + asks_help + (command != &watch_command));
    Options options;
    MxofError error = {MXOF_OK, ""};
    bool ok = options_parse(&options, command->flags, argc - first, argv + first, &error);
    options.help |= asks_help;
    ok = ok && dispatch(command, &options, &error);
    if (!ok && error.status == MXOF_BAD_INPUT && memory_was_refused())
        error_memory(&error);
    if (!ok)
        fprintf(stderr, "mxof: %s\n", error.message);
    arena_free(&options.arena);
    interrupt_finish();
    return ok ? 0 : (int)error.status;
}
