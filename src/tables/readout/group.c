#include "tables/readout/group.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"

/* With the hidden layer's own limits, these bound the time and memory. */
enum { MOST_ROWS = 16000, LARGEST_GATHERED = 50 };

static bool is_rare_example(const ReadoutPlan *plan, int row)
{
    for (int task = 0; task < plan->split->train.tasks; task++)
        if (plan->examples[task] && plan->examples[task] < FEW_EXAMPLES &&
            encoded_labels(&plan->split->train, row)[task] == 1)
            return true;
    return false;
}

/* Of many rows only the first are checked, and a unit can be left out only as far as it is among
 * those. */
static void gather_units(int *rows, int count, const int *units)
{
    for (int first = 0, end = 1; end < CHECKED_ROWS; first = end++) {
        for (int i = end; i < count && end - first < LARGEST_GATHERED; i++) {
            const int row = rows[i];
            if (units[row] != units[rows[first]])
                continue;
            rows[i] = rows[end];
            rows[end++] = row;
        }
    }
}

static bool list_rows(Group *group, const ReadoutPlan *plan)
{
    const EncodedRows *train = &plan->split->train;
    bool *withheld = split_withhold(plan->split, plan->examples);
    const bool ok = withheld && RESIZE(group->rows, 0, train->count + 1);
    Random random = random_stream(0, "", "read-out");
    int count = 0;
    for (int row = 0; ok && row < train->count; row++) {
        if (withheld[row] || encoded_labels(train, row)[group->tasks[0]] == NO_LABEL)
            continue;
        const int place = random_below(&random, ++count);
        group->rows[count - 1] = group->rows[place];
        group->rows[place] = row;
    }
    free(withheld);
    if (train->units && count > MOST_NEURONS)
        gather_units(group->rows, count, train->units);
    /* The few examples of a class must be among the checked rows. */
    for (int i = 0, front = 0; i < count; i++) {
        const int row = group->rows[i];
        if (is_rare_example(plan, row)) {
            group->rows[i] = group->rows[front];
            group->rows[front++] = row;
        }
    }
    group->regression.rows = min_int(count, MOST_ROWS);
    group->checked = min_int(count, CHECKED_ROWS);
    return ok;
}

static void set_targets(Group *group, const EncodedRows *train, int output)
{
    const int task = group->tasks[output];
    const int outputs = group->regression.outputs;
    double sums[2] = {0};
    for (int i = 0; i < group->regression.rows; i++)
        sums[encoded_labels(train, group->rows[i])[task] > 0] += (double)group->weights[i];
    group->means[output] = (float)(sums[1] / fmax(1e-9, sums[0] + sums[1]));
    for (int i = 0; i < group->regression.rows; i++) {
        const float label = encoded_labels(train, group->rows[i])[task];
        group->targets[i * outputs + output] = label - group->means[output];
        if (i < group->checked)
            group->labels[i * outputs + output] = label;
    }
}

static bool are_labelled_alike(const EncodedRows *train, int a, int b)
{
    bool alike = true;
    for (int row = 0; alike && row < train->count; row++)
        alike = (encoded_labels(train, row)[a] == NO_LABEL) ==
                (encoded_labels(train, row)[b] == NO_LABEL);
    return alike;
}

bool group_open(Group *group, const ReadoutPlan *plan, TaskSet *left)
{
    *group = (Group){.tasks = {task_set_first(*left)}};
    for (int task = group->tasks[0]; task < plan->split->train.tasks; task++) {
        if (!task_set_has(*left, task) ||
            !are_labelled_alike(&plan->split->train, group->tasks[0], task))
            continue;
        group->evidence[group->regression.outputs] = -(double)INFINITY;
        group->tasks[group->regression.outputs++] = task;
        task_set_remove(left, task);
    }
    if (!list_rows(group, plan))
        return false;
    const int rows = group->regression.rows;
    const int outputs = group->regression.outputs;
    bool ok = RESIZE(group->targets, 0, rows * outputs + 1) &&
              RESIZE(group->weights, 0, rows + 1) && RESIZE(group->units, 0, rows + 1) &&
              RESIZE(group->labels, 0, group->checked * outputs + 1);
    for (int part = 0; part < READOUT_PARTS; part++) {
        ok = ok && RESIZE(group->scores[part], 0, group->checked * outputs + 1);
        group->errors[part] = INFINITY;
    }
    for (int i = 0; ok && i < rows; i++) {
        group->weights[i] = (float)encoded_weight(&plan->split->train, group->rows[i]);
        group->units[i] = encoded_unit(&plan->split->train, group->rows[i]);
    }
    for (int output = 0; ok && output < outputs; output++)
        set_targets(group, &plan->split->train, output);
    group->regression.targets = group->targets;
    group->regression.weights = group->weights;
    group->regression.units = plan->split->train.units ? group->units : NULL;
    return ok;
}

void group_close(Group *group)
{
    free(group->rows);
    free(group->units);
    free(group->targets);
    free(group->weights);
    free(group->labels);
    free(group->rule_weights);
    for (int part = 0; part < READOUT_PARTS; part++)
        free(group->scores[part]);
}
