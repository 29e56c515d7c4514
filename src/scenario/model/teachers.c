#include "scenario/model/teachers.h"

#include "learner/multitask/extensions/review.h"
#include "scenario/model/model.h"

/* A run without concepts can still give them, from its solved tasks' rules. */
static bool define_concept(System *system, int index)
{
    Task *task = system->tasks[index];
    const TaskMoment moment = {&system->setup, system->seed, index, task->learner.trials};
    if (task->concept.id != NO_FRAGMENT || task->problem.kind == PROBLEM_CALLBACK ||
        !task_is_promising(task))
        return true;
    RuleBook book;
    Answer answer;
    system_rulebook(&book, system, index);
    const bool ok = task_answer(&answer, moment, &book, &(MxofError){0}) &&
                    (answer.formula.literal == NO_LITERAL ||
                     concept_define(&task->concept, setup_task_name(&system->setup, index),
                                    &answer.store, answer.formula.literal));
    answer_free(&answer);
    rulebook_free(&book);
    return ok;
}

static bool define_concepts(System *system)
{
    for (int i = 0; i < system->task_count; i++)
        if (!define_concept(system, i))
            return false;
    return system_fill_pool(system, &system->pool);
}

static bool hire(TeacherSet *teacher_set, System *system, const char *path, MxofError *error)
{
    if (system->setup.split)
        return error_input(error, "%s learned from data, whose tests mean nothing to another run",
                           path);
    if (!define_concepts(system))
        return error_memory(error);
    const int before = teacher_set->count;
    for (int task = 0; task < system->task_count; task++) {
        if (system->pool.lists[task].count == 0)
            continue;
        if (teacher_set->count == MAX_TASKS)
            return error_input(error, "the teachers have more tasks than the limit of %d",
                               MAX_TASKS);
        if (!teacher_set_add(teacher_set, setup_task_name(&system->setup, task), &system->pool,
                             task))
            return error_memory(error);
    }
    return teacher_set->count > before ||
           error_input(error,
                       "%s has nothing to teach, since none of its tasks has an Observed List",
                       path);
}

bool teachers_load(Scenario *scenario, MxofError *error)
{
    teacher_set_free(scenario->teacher_set);
    scenario->teacher_set = NULL;
    if (scenario->teachers.count == 0)
        return true;
    if (scenario->tasks[0].problem == PROBLEM_DATA)
        return error_input(error, "teachers are for Boolean problems, and these tasks are on data");
    scenario->teacher_set = teacher_set_new();
    bool ok = scenario->teacher_set || error_memory(error);
    for (int i = 0; ok && i < scenario->teachers.count; i++) {
        Model model;
        ok = model_load(&model, scenario->teachers.words[i], error) &&
             hire(scenario->teacher_set, model.system, scenario->teachers.words[i], error);
        model_free(&model);
    }
    return ok || error_within(error, "teacher");
}
