#include "report/predict/predictor.h"

#include <stdlib.h>
#include <string.h>

bool predictor_of_system(Predictor *predictor, const System *system, const Readout *readout)
{
    *predictor = (Predictor){readout ? &readout_method : &vote_method, &system->setup, system->seed,
                             .readout = readout, .copies = calloc(MAX_TASKS, sizeof(RuleBook))};
    bool ok = predictor->copies != NULL;
    for (int task = 0; ok && task < system->task_count; task++) {
        rulebook_of(&predictor->copies[task], &system->tasks[task]->learner);
        predictor->books[task] = &predictor->copies[task];
        ok = !predictor->books[task]->failed;
    }
    return ok;
}

ReadoutPlan predictor_readout_plan(const Setup *setup, int trial)
{
    ReadoutPlan plan = {.split = setup->split,
                        .trial = trial,
                        .examples = setup->examples,
                        .neurons = setup->tasks[0].parameters.neurons,
                        .apart = setup->apart,
                        .sharing = setup_transfer_at(setup, max_int(0, trial - 1)) != TRANSFER_OFF};
    for (int task = 0; task < setup->task_count; task++)
        if (setup->tasks[task].silent)
            task_set_add(&plan.silent, task);
    return plan;
}

bool predictor_fit_readout(Readout **readout, const System *system)
{
    if (!system->setup.shared_readout || (*readout && (*readout)->trial == system->trial))
        return true;
    Predictor votes;
    const bool ok = predictor_of_system(&votes, system, NULL);
    ReadoutPlan plan = predictor_readout_plan(&system->setup, system->trial);
    plan.books = votes.copies;
    readout_free(*readout);
    *readout = ok ? readout_fit(&plan) : NULL;
    predictor_free(&votes);
    return *readout != NULL;
}

void predictor_free(Predictor *predictor)
{
    for (int task = 0; task < MAX_TASKS && predictor->copies && predictor->books[task]; task++)
        rulebook_free(&predictor->copies[task]);
    free(predictor->copies);
}

bool instances_for_task(Instances *instances, const Setup *setup, int task, EncodedRows *own)
{
    *own = (EncodedRows){0};
    if (!setup->split || !setup->apart || !instances->encoded)
        return true;
    const bool ok =
        encoded_rows_recode(own, &setup->split->lone[task]->encoding, instances->encoded,
                            &setup->split->encoding, instances->rows, instances->count);
    for (int i = 0; ok && i < own->count; i++)
        own->origins[i] = i;
    *instances = (Instances){own, own->origins, own->count, .inputs = NULL};
    return ok;
}

BatchBits *instances_evaluate(Instances instances, const FragmentStore *store)
{
    if (instances.encoded)
        return encoded_evaluate(instances.encoded, instances.rows, instances.count, store);
    BatchBits *values = malloc((size_t)store->count * sizeof *values);
    if (!values)
        return NULL;
    memcpy(values, instances.inputs, (size_t)store->attributes * sizeof *values);
    store_evaluate(store, values, 0);
    return values;
}

/* The task with the highest chance. A tie is decided by the seed and the row's content. */
static void choose_class(const Predictor *predictor, Instances instances, int index,
                         Prediction *out)
{
    const int tasks = predictor->setup->task_count;
    Random random = random_stream(predictor->seed, "", "ties");
    for (int w = 0; w < instances.encoded->words; w++)
        random = random_branch(random, encoded_row(instances.encoded, instances.rows[index])[w]);
    int best = 0;
    double total = out->chances[0][index];
    for (int task = 1, tied = 1; task < tasks; task++) {
        const int order = compare_numbers(out->chances[task][index], out->chances[best][index]);
        tied = order > 0 ? 1 : tied + (order == 0);
        best = order >= 0 && random_below(&random, tied) == 0 ? task : best;
        total += (double)out->chances[task][index];
    }
    out->classes[index] = best;
    for (int task = 0; task < tasks; task++)
        out->chances[task][index] =
            (float)(total > 0 ? (double)out->chances[task][index] / total : 1.0 / tasks);
}

/* A site without training rows gets what the others share: the mean of their chances. */
static void lend_to_untaught(const Split *split, int index, Prediction *out)
{
    const int taught = split->train.tasks - task_set_count(split->untaught);
    float mean = 0;
    for (int site = 0; site < split->train.tasks; site++)
        mean += task_set_has(split->untaught, site) ? 0 : out->chances[site][index] / (float)taught;
    for (int site = 0; site < split->train.tasks; site++)
        if (task_set_has(split->untaught, site))
            out->chances[site][index] = mean;
}

bool predictor_ask(const Predictor *predictor, int task, Instances instances, Prediction *out)
{
    const Setup *setup = predictor->setup;
    TaskSet left = task == NO_TASK ? task_set_below(setup->task_count) : task_set_of(task);
    const bool lending = task == NO_TASK && setup->split &&
                         !task_set_is_empty(setup->split->untaught) &&
                         split_has_sites(setup->split);
    instances.labelled_only &= !lending;
    bool ok = true;
    while (ok && !task_set_is_empty(left)) {
        const TaskSet asked = setup->apart ? task_set_of(task_set_first(left)) : left;
        Instances own = instances;
        EncodedRows recoded;
        ok = instances_for_task(&own, setup, task_set_first(left), &recoded) &&
             predictor->method->ask(predictor, asked, own, out);
        encoded_rows_free(&recoded);
        left = task_set_without(left, asked);
    }
    for (int i = 0; ok && i < instances.count; i++) {
        out->classes[i] = NO_TASK;
        if (lending)
            lend_to_untaught(setup->split, i, out);
        if (task == NO_TASK && setup->split && setup->split->multiclass)
            choose_class(predictor, instances, i, out);
    }
    return ok;
}

static int by_falling_weight(const void *left, const void *right)
{
    const Ground *a = left;
    const Ground *b = right;
    return a->weight != b->weight ? compare_numbers(b->weight, a->weight)
                                  : a->condition.length - b->condition.length;
}

bool predictor_explain(const Predictor *predictor, int task, bool answer, Grounds *out)
{
    const bool ok = predictor->method->explain(predictor, task, answer, out);
    if (out->count)
        qsort(out->items, (size_t)out->count, sizeof *out->items, by_falling_weight);
    return ok;
}

bool grounds_add(Grounds *grounds, Conjunction condition, float weight)
{
    if (!RESERVE(grounds->items, grounds->capacity, grounds->count + 1))
        return false;
    grounds->items[grounds->count] = (Ground){condition, weight};
    grounds->count += weight > 0;
    return true;
}

void grounds_free(Grounds *grounds)
{
    free(grounds->items);
    arena_free(&grounds->arena);
}
