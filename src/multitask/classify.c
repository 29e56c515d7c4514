#include "multitask/classify.h"

#include <stdlib.h>

#include "xof/vote.h"

/* What the rules that match a row expect for each action: the sums of prediction times fitness. */
static void weigh_rules(const Learner *learner, const BatchBits *values, BatchBits rows,
                        float expected[BATCH_SIZE][2])
{
    const Rules *rules = &learner->rules;
    for (int slot = 0; slot < rules->count; slot++) {
        if (rules->stats[slot].numerosity == 0)
            continue;
        const BatchBits matched =
            conjunction_value(values, rule_literals(rules, slot), rules->bodies[slot].length, rows);
        votes_add(expected, matched, &rules->stats[slot], rule_action(rules, slot),
                  learner->parameters.mirrored);
    }
}

ReadoutPlan classify_plan(const Setup *setup, int trial)
{
    ReadoutPlan plan = {.split = setup->split,
                        .examples = setup->examples,
                        .neurons = setup->tasks[0].parameters.neurons,
                        .sharing = setup_transfer_at(setup, max_int(0, trial - 1)) != TRANSFER_OFF};
    for (int task = 0; task < setup->task_count; task++)
        if (setup->tasks[task].silent)
            bits_set(&plan.silent, task);
    return plan;
}

bool classify_prepare(System *system)
{
    if (!system->setup.shared_readout ||
        (system->readout && system->readout_trial == system->trial))
        return true;
    RuleBook books[MAX_TASKS];
    ReadoutPlan plan = classify_plan(&system->setup, system->trial);
    bool ok = true;
    for (int task = 0; task < system->task_count; task++) {
        rulebook_of(&books[task], &system->tasks[task]->learner);
        ok &= !books[task].failed;
    }
    plan.books = books;
    readout_free(system->readout);
    system->readout = ok ? readout_fit(&plan) : NULL;
    system->readout_trial = system->trial;
    for (int task = 0; task < system->task_count; task++)
        rulebook_free(&books[task]);
    return system->readout != NULL;
}

bool classify_batch(const System *system, const EncodedRows *encoded, const int *rows, int count,
                    float *chances)
{
    if (system->readout && system->readout_trial == system->trial)
        return readout_answer(system->readout, encoded, rows, count, chances);
    int most = 1;
    for (int task = 0; task < system->task_count; task++)
        most = max_int(most, system->tasks[task]->learner.features.store.count);
    BatchBits *values = calloc((size_t)max_int(most, encoded->words * WORD_BITS), sizeof *values);
    if (!values)
        return false;
    for (int task = 0; task < system->task_count; task++) {
        const Learner *learner = &system->tasks[task]->learner;
        float expected[BATCH_SIZE][2] = {{0}};
        encoded_gather(encoded, rows, count, values);
        store_evaluate(&learner->features.store, values, 0);
        weigh_rules(learner, values, batch_first(count), expected);
        for (int i = 0; i < count; i++)
            chances[i * system->task_count + task] =
                learner->trials ? votes_chance(expected[i], system->tasks[task]->problem.prior) : 0;
    }
    free(values);
    return true;
}

int classify_choose(int64_t seed, int tasks, const EncodedRows *encoded, int row,
                    const float *chances)
{
    Random random = random_stream(seed, "", "ties");
    for (int w = 0; w < encoded->words; w++)
        random = random_branch(random, encoded_row(encoded, row)[w]);
    int best = 0;
    for (int task = 1, tied = 1; task < tasks; task++) {
        tied = chances[task] > chances[best] ? 1 : tied + (chances[task] == chances[best]);
        if (chances[task] >= chances[best] && random_below(&random, tied) == 0)
            best = task;
    }
    return best;
}

double classify_probability(const System *system, const float *chances, int task)
{
    if (!system->setup.split || !system->setup.split->multiclass)
        return (double)chances[task];
    double total = 0;
    for (int other = 0; other < system->task_count; other++)
        total += (double)chances[other];
    return total > 0 ? (double)chances[task] / total : 1.0 / system->task_count;
}

void assessment_record(Assessment *assessment, const int8_t *labels, const float *chances,
                       int chosen)
{
    bool right = true;
    for (int task = 0; task < assessment->tasks; task++) {
        const bool answer = chosen == NO_TASK ? chances[task] > 0.5F : task == chosen;
        if (labels[task] == NO_LABEL)
            continue;
        assessment->outcomes[task][labels[task]][answer]++;
        right &= answer == labels[task];
        if (chosen != NO_TASK && labels[task])
            assessment->confusion[task][chosen]++;
    }
    assessment->rows++;
    assessment->right += right;
}

static void note_mistake(Mistakes *mistakes, const EncodedRows *encoded, int row, int answer)
{
    for (int truth = 0; truth < encoded->tasks && mistakes->count < MOST_MISTAKES; truth++)
        if (truth != answer && encoded_labels(encoded, row)[truth] == 1)
            mistakes->items[mistakes->count++] = (Mistake){row, truth, answer};
}

/* By the system, or if that is NULL by the read-out. */
static bool assess(const System *system, const Readout *readout, const EncodedRows *encoded,
                   int most, Assessment *assessment, Mistakes *mistakes)
{
    const int count = min_int(most, encoded->count);
    const int tasks = assessment->tasks = encoded->tasks;
    const bool multiclass = (system ? system->setup.split : readout->split)->multiclass;
    float chances[BATCH_SIZE * MAX_TASKS];
    for (int first = 0; first < count; first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, count - first);
        int rows[BATCH_SIZE];
        for (int i = 0; i < size; i++)
            rows[i] = spread_index(first + i, count, encoded->count);
        if (!(system ? classify_batch(system, encoded, rows, size, chances)
                     : readout_answer(readout, encoded, rows, size, chances)))
            return false;
        for (int i = 0; i < size; i++) {
            const float *own = chances + i * tasks;
            const int chosen = multiclass ? classify_choose(system ? system->seed : 0, tasks,
                                                            encoded, rows[i], own)
                                          : NO_TASK;
            assessment_record(assessment, encoded_labels(encoded, rows[i]), own, chosen);
            if (mistakes && multiclass)
                note_mistake(mistakes, encoded, rows[i], chosen);
        }
    }
    return true;
}

bool classify_assess(const System *system, const EncodedRows *encoded, int most,
                     Assessment *assessment)
{
    return assess(system, NULL, encoded, most, assessment, NULL);
}

bool classify_assess_readout(const Readout *readout, const EncodedRows *encoded, int most,
                             Assessment *assessment, Mistakes *mistakes)
{
    return assess(NULL, readout, encoded, most, assessment, mistakes);
}

void assessment_add(Assessment *total, const Assessment *part)
{
    total->tasks = part->tasks;
    total->rows += part->rows;
    total->right += part->right;
    for (int task = 0; task < part->tasks; task++) {
        for (int i = 0; i < 4; i++)
            total->outcomes[task][i / 2][i % 2] += part->outcomes[task][i / 2][i % 2];
        for (int answer = 0; answer < part->tasks; answer++)
            total->confusion[task][answer] += part->confusion[task][answer];
    }
}

static double share(double part, double rest)
{
    return part + rest > 0 ? part / (part + rest) : (double)NAN;
}

double assessment_accuracy(const Assessment *assessment)
{
    return share(assessment->right, assessment->rows - assessment->right);
}

double assessment_labels(const Assessment *assessment, bool right)
{
    double count = 0;
    for (int task = 0; task < assessment->tasks; task++)
        count += assessment->outcomes[task][0][!right] + assessment->outcomes[task][1][right];
    return count;
}

double assessment_hamming_loss(const Assessment *assessment)
{
    return share(assessment_labels(assessment, false), assessment_labels(assessment, true));
}

double assessment_headline(const Assessment *assessment, bool multiclass)
{
    return multiclass ? assessment_accuracy(assessment) : 1 - assessment_hamming_loss(assessment);
}

double assessment_task_accuracy(const Assessment *assessment, int task)
{
    const int(*counts)[2] = assessment->outcomes[task];
    return share(counts[0][0] + counts[1][1], counts[0][1] + counts[1][0]);
}

double assessment_precision(const Assessment *assessment, int task)
{
    return share(assessment->outcomes[task][1][1], assessment->outcomes[task][0][1]);
}

double assessment_recall(const Assessment *assessment, int task)
{
    return share(assessment->outcomes[task][1][1], assessment->outcomes[task][1][0]);
}
