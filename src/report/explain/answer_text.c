#include "report/explain/answer_text.h"

#include <stdlib.h>

#include "base/must.h"
#include "base/number.h"

/* A number may have more bits than any integer type, so its digits are doubled one by one. */
static void add_number(Text *out, const InputGroup *group, const uint64_t *bits)
{
    const bool negative = group->least < 0 && bits_get(bits, group->first + group->count - 1);
    char digits[MAX_INPUT_NUMBER_BITS] = {0};
    int length = 1;
    for (int place = group->count - 1; place >= 0; place--) {
        int carry = (bits_get(bits, group->first + place) != negative) + (negative && !place);
        for (int d = 0; d < length || carry; d++, carry /= 10) {
            carry += 2 * digits[d];
            digits[d] = (char)(carry % 10);
            length = max_int(length, d + 1);
        }
    }
    text_add(out, negative ? "-" : "");
    while (length-- > 0)
        text_printf(out, "%d", digits[length]);
}

void group_add_value(Text *out, const InputGroup *group, const uint64_t *bits)
{
    if (group_is_number(group))
        add_number(out, group, bits);
    for (int i = 0; group->kind == GROUP_BOARD && i < group->count; i++)
        text_printf(out, "%s%d", i && i % group->columns == 0 ? "/" : "",
                    bits_get(bits, group->first + i));
    for (int i = 0; group->kind == GROUP_VALUES && i < group->count; i++)
        if (bits_get(bits, group->first + i))
            text_add(out, group->values[i]);
}

/* A long run of inputs without names is written as one. Returns how many it has written. */
static int add_unnamed(Text *out, const AnswerCheck *check, int first)
{
    enum { LONG_RUN = 4 };
    int count = 0;
    while (first + count < MAX_BITS && bits_get(check->read.bits, first + count))
        count++;
    count = count < LONG_RUN ? 1 : count;
    text_printf(out, "D%d", first);
    if (count > 1)
        text_printf(out, "..D%d", first + count - 1);
    text_add(out, " = ");
    for (int a = first; a < first + count; a++)
        text_printf(out, "%d", bits_get(check->counterexample.bits, a));
    return count;
}

/* Such as "year = 1700, colour = red". Inputs that make no difference are left out. */
static void add_inputs(Text *out, const AnswerCheck *check)
{
    const FormulaNames *names = check->names;
    const char *separator = "";
    for (int a = 0; a < MAX_BITS; a++) {
        if (!bits_get(check->read.bits, a))
            continue;
        const InputGroup *group = names_group_of(names, a);
        text_add(out, separator);
        separator = ", ";
        if (group) {
            text_printf(out, "%s = ", group->name);
            group_add_value(out, group, check->counterexample.bits);
            a = group->first + group->count - 1;
        } else if (names && a < names->inputs.count) {
            name_print(out, names->inputs.words[a]);
            text_printf(out, " = %d", bits_get(check->counterexample.bits, a));
        } else {
            a += add_unnamed(out, check, a) - 1;
        }
    }
}

void answer_describe(Text *out, const Answer *answer, const AnswerCheck *check)
{
    const Numeral checked = numeral_grouped(check->checked);
    if (check->proved && check->exhaustive)
        text_printf(out, "proved exact on all %s inputs", checked.text);
    else if (check->proved)
        text_add(out, "proved exact on all inputs");
    else if (check->checked == 0)
        text_printf(out, "right on %.1f%% of its last %s training examples",
                    100 - 100.0 * answer->formula.wrong / max_int(1, answer->examples),
                    numeral_grouped(answer->examples).text);
    else if (check->wrong == 0)
        text_printf(out,
                    "could not be decided: right on %s sampled inputs, but a proof is too hard",
                    checked.text);
    else if (check->wrong == 1 && !check->exhaustive)
        text_add(out, "wrong at ");
    else
        text_printf(out, "wrong on %s of %s %sinputs, such as ", numeral_grouped(check->wrong).text,
                    checked.text, check->exhaustive ? "" : "sampled ");
    if (check->wrong)
        add_inputs(out, check);
}

void answer_add_counterexample(Text *out, const AnswerCheck *check, int bits)
{
    for (int a = 0; a < bits; a++)
        text_add(out, bits_get(check->counterexample.bits, a) ? "1" : "0");
}

CheckedProgram *checked_program_new(const System *system)
{
    CheckedProgram *checked = must_alloc(1, sizeof *checked);
    must(program_start(&checked->program, &system->setup, &system->pool));
    for (int task = 0; task < system->task_count; task++) {
        Answer answer;
        answer_of_task(&answer, &checked->checks[task], system, task);
        answer_describe(&checked->verdicts[task], &answer, &checked->checks[task]);
        program_set_answer(&checked->program, task, &answer);
        answer_free(&answer);
    }
    must(program_write(&checked->program));
    return checked;
}

void checked_program_free(CheckedProgram *checked)
{
    if (!checked)
        return;
    for (int task = 0; task < MAX_TASKS; task++)
        text_free(&checked->verdicts[task]);
    program_free(&checked->program);
    free(checked);
}

void answer_of_task(Answer *answer, AnswerCheck *check, const System *system, int task)
{
    const Learner *learner = &system->tasks[task]->learner;
    const TaskMoment moment = {&system->setup, system->seed, task, learner->trials};
    RuleBook book;
    MxofError error;
    system_rulebook(&book, system, task);
    must(task_answer(answer, moment, &book, &error) && answer_check(check, answer, moment, &error));
    rulebook_free(&book);
}
