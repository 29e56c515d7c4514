#include "report/predict/assessment.h"

#include <math.h>
#include <stdlib.h>

void assessment_record(Assessment *assessment, const int8_t *labels, const Prediction *prediction,
                       int index)
{
    const int chosen = prediction->classes[index];
    bool right = true;
    for (int task = 0; task < assessment->tasks; task++) {
        const bool answer = prediction_says_yes(prediction, task, index);
        if (labels[task] == NO_LABEL)
            continue;
        assessment->outcomes[task][labels[task]][answer]++;
        right &= answer == labels[task];
        if (assessment->confusion && chosen != NO_TASK && labels[task])
            assessment->confusion[task * assessment->tasks + chosen]++;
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

bool assessment_make(Assessment *assessment, const Predictor *predictor, bool held_out, int most,
                     Mistakes *mistakes)
{
    const Setup *setup = predictor->setup;
    const EncodedRows *encoded = held_out ? &setup->split->test : &setup->split->train;
    const int count = min_int(most, encoded->count);
    assessment->tasks = encoded->tasks;
    bool *withheld = split_withhold(setup->split, setup->examples);
    bool ok = withheld != NULL;
    for (int next = 0; ok && next < count;) {
        int rows[BATCH_SIZE];
        int size = 0;
        for (; size < BATCH_SIZE && next < count; next++) {
            rows[size] = spread_index(next, count, encoded->count);
            size += held_out || !withheld[rows[size]];
        }
        Prediction prediction;
        ok = !size || predictor_ask(predictor, NO_TASK,
                                    (Instances){encoded, rows, size, NULL, true}, &prediction);
        for (int i = 0; ok && i < size; i++) {
            assessment_record(assessment, encoded_labels(encoded, rows[i]), &prediction, i);
            if (mistakes && prediction.classes[i] != NO_TASK)
                note_mistake(mistakes, encoded, rows[i], prediction.classes[i]);
        }
    }
    free(withheld);
    return ok;
}

bool assessment_of_rules(Assessment *assessment, const Predictor *predictor, int most)
{
    Predictor votes = *predictor;
    votes.method = &vote_method;
    return assessment_make(assessment, &votes, true, most, NULL);
}

bool assessment_without_rules(Assessment *assessment, const Predictor *predictor,
                              const RuleBook *books, int most)
{
    if (readout_ignores_rules(predictor->readout))
        return assessment_make(assessment, predictor, true, most, NULL);
    ReadoutPlan plan = predictor_readout_plan(predictor->setup, predictor->readout->trial);
    plan.books = books;
    plan.ruleless = true;
    plan.lender = predictor->readout;
    Readout *readout = readout_fit(&plan);
    const Predictor without = {&readout_method, predictor->setup, predictor->seed,
                               .readout = readout};
    const bool ok = readout && assessment_make(assessment, &without, true, most, NULL);
    readout_free(readout);
    return ok;
}

void assessment_add(Assessment *total, const Assessment *part)
{
    total->tasks = part->tasks;
    total->rows += part->rows;
    total->right += part->right;
    for (int task = 0; task < part->tasks; task++) {
        for (int i = 0; i < 4; i++)
            total->outcomes[task][i / 2][i % 2] += part->outcomes[task][i / 2][i % 2];
        for (int answer = 0; total->confusion && answer < part->tasks; answer++)
            total->confusion[task * part->tasks + answer] +=
                assessment_confused(part, task, answer);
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

bool assessment_shows_solved(const Assessment *assessment, int task)
{
    const int *noes = assessment->outcomes[task][0];
    return (assessment_recall(assessment, task) + share(noes[0], noes[1])) / 2 >= SOLVED_ACCURACY;
}
