/*
 * Fills the generated parts of the man pages, the docs and the completions from the program's own
 * tables. Such a part lies between a line with "generated: NAME" and one with "end generated".
 * usage: manual --write|--check FILE...
 */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "cli/command.h"
#include "scenario/schema.h"
#include "screen/draw/theme.h"
#include "screen/tui/actions.h"
#include "screen/tui/theme_file.h"

typedef struct {
    Text *out;
    bool roff; /* otherwise Markdown */
} Page;

static void add_escaped(Page page, const char *text)
{
    for (; *text; text++) {
        if (*text == (page.roff ? '-' : '|'))
            text_add(page.out, "\\");
        text_add_bytes(page.out, text, 1);
    }
}

static void begin_table(Page page, const char *heading)
{
    if (!page.roff)
        text_printf(page.out, "| %s | Meaning |\n|---|---|\n", heading);
}

/* Takes both texts, and clears them. */
static void add_entry(Page page, Text *term, Text *meaning)
{
    text_add(page.out, page.roff ? ".TP\n\\fB" : "| `");
    add_escaped(page, text_string(term));
    text_add(page.out, page.roff ? "\\fR\n\\&" : "` | ");
    add_escaped(page, text_string(meaning));
    text_add(page.out, page.roff ? "\n" : " |\n");
    text_free(term);
    text_free(meaning);
}

/* The default recipe's value, and then those that differ from it. */
static void add_defaults(Text *out, const Field *field)
{
    const Parameters usual = parameters_default(RECIPE_FAST, LEARNER_XOF);
    text_add(out, "; default ");
    field_print(out, field, &usual);
    for (LearnerKind learner = LEARNER_XOF; learner_names[learner]; learner++) {
        const Parameters other = parameters_default(RECIPE_CLASSIC, learner);
        if (field_equal(field, &usual, &other))
            continue;
        text_printf(out, ", %s ",
                    learner == LEARNER_XOF ? recipe_names[RECIPE_CLASSIC] : learner_names[learner]);
        field_print(out, field, &other);
    }
}

static void add_fields(Page page, const Field *table)
{
    begin_table(page, "Key");
    for (const Field *field = table; field->name; field++) {
        Text term = {0};
        Text meaning = {0};
        text_add(&term, field->name);
        text_add(&meaning, field->help);
        if (field->type != FIELD_NESTED && field->type != FIELD_TEXT) {
            text_add(&meaning, " (");
            field_describe(&meaning, field);
            if (table == parameter_fields)
                add_defaults(&meaning, field);
            text_add(&meaning, ")");
        }
        add_entry(page, &term, &meaning);
    }
}

static void add_commands(Page page)
{
    begin_table(page, "Command");
    for (const Command *const *command = commands; *command; command++) {
        Text term = {0};
        Text meaning = {0};
        text_printf(&term, "mxof %s%s%s", (*command)->name, *(*command)->name ? " " : "",
                    (*command)->operands);
        text_add(&meaning, (*command)->summary);
        add_entry(page, &term, &meaning);
    }
}

static void add_flags(Page page)
{
    begin_table(page, "Flag");
    for (const Field *flag = option_fields; flag->name; flag++) {
        Text term = {0};
        Text meaning = {0};
        text_add(&meaning, option_synopsis(&term, flag));
        int users = 0;
        for (const Command *const *command = commands; *command; command++)
            if (option_listed(flag, (*command)->flags))
                text_printf(&meaning, "%s%s", users++ ? ", " : " (",
                            *(*command)->name ? (*command)->name : "screen");
        text_add(&meaning, users ? ")" : "");
        add_entry(page, &term, &meaning);
    }
}

static void add_keys(Page page)
{
    begin_table(page, "Key");
    for (Action action = 0; action < ACTIONS; action++) {
        if (!bindings[action].label)
            continue;
        Text term = {0};
        Text meaning = {0};
        text_add(&term, bindings[action].label);
        text_add(&meaning, bindings[action].help);
        add_entry(page, &term, &meaning);
    }
}

static void add_flags_by_command(Page page)
{
    text_add(page.out, "    commands='");
    for (const Command *const *command = commands + 1; *command; command++)
        text_printf(page.out, "%s%s", (*command)->name,
                    command[1] ? " " : "'\n    case $command in\n");
    for (int i = 1, last = 0; !last; i++) {
        const Command *command = commands[i] ? commands[i] : commands[0];
        last = !commands[i];
        text_printf(page.out, "    %s) takes='%s' flags='--help", last ? "*" : command->name,
                    command->operands);
        for (const Field *flag = option_fields; flag->name; flag++)
            if (option_listed(flag, command->flags))
                text_printf(page.out, " --%s", flag->name);
        text_add(page.out, "' ;;\n");
    }
}

/* Shell that both bash and zsh understand. `takes` is what the usage calls the word in hand. */
static void add_completion(Page page)
{
    add_flags_by_command(page);
    text_add(page.out, "    esac\n    case $previous in\n");
    for (const Field *flag = option_fields; flag->name; flag++) {
        const bool sets = strcmp(flag->name, "set") == 0;
        if (flag->type == FIELD_BOOL)
            continue;
        text_printf(page.out, "    --%s) takes='%.*s'", flag->name, (int)strcspn(flag->help, ":"),
                    flag->help);
        for (int i = 0; sets            ? parameter_fields[i].name
                        : flag->choices ? flag->choices[i]
                                        : NULL;
             i++)
            text_printf(page.out, "%s%s%s", i ? " " : " values='",
                        sets ? parameter_fields[i].name : flag->choices[i], sets ? "=" : "");
        text_add(page.out, sets || flag->choices ? "' ;;\n" : " ;;\n");
    }
    text_add(page.out, "    esac\n");
}

static bool generate(Page page, const char *name)
{
    static const struct {
        const char *name;
        const Field *fields;
        void (*add)(Page page);
    } parts[] = {
        {"commands", NULL, add_commands},
        {"flags", NULL, add_flags},
        {"keys", NULL, add_keys},
        {"completion", NULL, add_completion},
        {"scenario", scenario_fields, NULL},
        {"data", data_fields, NULL},
        {"task", task_fields, NULL},
        {"event", event_fields, NULL},
        {"tour", tour_fields, NULL},
        {"parameters", parameter_fields, NULL},
        {"theme", theme_fields, NULL},
    };
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (strncmp(name, parts[i].name, strlen(parts[i].name)) != 0)
            continue;
        if (parts[i].fields)
            add_fields(page, parts[i].fields);
        else
            parts[i].add(page);
        return true;
    }
    return false;
}

static bool renew(Text *out, const char *path, const char *text, MxofError *error)
{
    static const char opening[] = "generated: ";
    const Page page = {out, !file_has_extension(path, ".md")};
    for (const char *mark; (mark = strstr(text, opening)) != NULL;) {
        const char *end = strstr(mark, "end generated");
        text_add_bytes(out, text, (size_t)(mark - text) + strcspn(mark, "\n") + 1);
        if (!end || !generate(page, mark + strlen(opening)))
            return error_input(error, "%s: a generated part is unknown or has no end", path);
        for (text = end; text[-1] != '\n';)
            text--;
    }
    text_add(out, text);
    return true;
}

int main(int argc, char **argv)
{
    MxofError error = {MXOF_OK, ""};
    for (int i = 2; i < argc && error.status == MXOF_OK; i++) {
        Text old = {0};
        Text fresh = {0};
        if (file_read(argv[i], 1, &old, &error) &&
            renew(&fresh, argv[i], text_string(&old), &error) &&
            strcmp(text_string(&old), text_string(&fresh)) != 0) {
            if (strcmp(argv[1], "--write") == 0)
                file_write(argv[i], &fresh, &error);
            else
                error_failure(&error, "%s is out of date: run 'make manual'", argv[i]);
        }
        text_free(&old);
        text_free(&fresh);
    }
    if (error.status != MXOF_OK)
        fprintf(stderr, "%s\n", error.message);
    return (int)error.status;
}
