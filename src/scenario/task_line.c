#include "scenario/task_line.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"
#include "learner/fragment/formula.h"
#include "scenario/schema.h"

static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_ ";

static bool looks_like_formula(const char *text)
{
    for (const char *at = text; *at; at++)
        if ((*at == 'D' || *at == 'd') && is_digit(at[1]))
            return true;
    return strpbrk(text, "!&^|()<>=+*/%`") != NULL;
}

static size_t trimmed_length(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return length;
}

static bool parse_problem(TaskLine *parsed, const char *text, MxofError *error)
{
    char word[MAX_NAME];
    const size_t length = strspn(text, letters);
    snprintf(word, sizeof word, "%.*s", (int)trimmed_length(text, length), text);
    const char *name = word;
    for (ProblemKind kind = 0; problem_names[kind]; kind++)
        if (words_equal(word, problem_short_name(kind)))
            name = problem_names[kind];
    if (!field_parse(field_named(task_fields, "problem"), &parsed->task, name, NULL, error))
        return false;

    parsed->stopped_at += (int)length;
    if (!text[length])
        return error_input(error, "expected the number of bits after the problem");
    snprintf(word, sizeof word, "%.*s", (int)trimmed_length(text + length, strlen(text + length)),
             text + length);
    return field_parse(field_named(task_fields, "bits"), &parsed->task, word, NULL, error) &&
           problem_check_bits(parsed->task.problem, parsed->task.bits, error);
}

bool task_line_parse(TaskLine *parsed, const FormulaNames *names, const char *line,
                     MxofError *error)
{
    *parsed = (TaskLine){0};
    const char *text = line + strspn(line, " ");
    const char *equals = strchr(text, '=');
    if (equals && equals[1] != '=' && (equals == text || !strchr("<>!", equals[-1]))) {
        const size_t length = trimmed_length(text, (size_t)(equals - text));
        if (length == 0 || length > MAX_NAME)
            return error_input(error, "expected a name of 1 to %d bytes before '='", MAX_NAME);
        parsed->task.name = memcpy(parsed->name, text, length);
        text = equals + 1 + strspn(equals + 1, " ");
    }
    parsed->stopped_at = (int)(text - line);
    if (!*text)
        return error_input(error, "expected a problem and its bits, or a formula");
    int stopped_at;
    /* A task is often named after its problem, and then "mux6" asks for that problem again. */
    TaskLine problem = *parsed;
    const bool plain = !looks_like_formula(text);
    const bool known = plain && parse_problem(&problem, text, &(MxofError){0});
    /* Among named inputs, words that begin with no problem's name were meant as a formula. */
    const bool meant =
        !names || names->inputs.count == 0 || problem.stopped_at > parsed->stopped_at;
    if (plain && meant &&
        (!formula_check(names, text, MAX_BITS, &stopped_at, &(MxofError){0}) ||
         (names_find(names, text).kind == MEANS_TASK && known)))
        return parse_problem(parsed, text, error);
    parsed->task.problem = PROBLEM_FORMULA;
    parsed->task.formula = text;
    parsed->task.bits = formula_check(names, text, MAX_BITS, &stopped_at, error);
    parsed->stopped_at += stopped_at;
    return parsed->task.bits > 0;
}
