#include "report/explain/answer_text.h"

#include "base/must.h"
#include "base/number.h"

void answer_describe(Text *out, const Answer *answer, const AnswerCheck *check)
{
    const Numeral checked = numeral_grouped(check->checked);
    if (check->checked == 0)
        text_printf(out, "right on %.1f%% of its last %s training examples",
                    100 - 100.0 * answer->formula.wrong / max_int(1, answer->examples),
                    numeral_grouped(answer->examples).text);
    else if (check->wrong == 0)
        text_printf(
            out, check->exhaustive ? "exact on all %s inputs" : "right on all of %s sampled inputs",
            checked.text);
    else
        text_printf(out, "wrong on %s of %s %sinputs", numeral_grouped(check->wrong).text,
                    checked.text, check->exhaustive ? "" : "sampled ");
}

void answer_add_counterexample(Text *out, const AnswerCheck *check, int bits)
{
    for (int a = 0; a < bits; a++)
        text_add(out, bits_get(check->counterexample, a) ? "1" : "0");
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
