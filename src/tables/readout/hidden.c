#include "tables/readout/hidden.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"

enum { MOST_RULES = 2000, RULES_PER_TASK = 56, LEAST_EXPERIENCE = 10 };

static bool gather_from(RuleBook *hidden, const RuleBook *book, int task, int most)
{
    const Rule **ranked = rulebook_rank(book);
    if (!ranked)
        return false;
    uint64_t taken[MOST_RULES];
    for (int i = 0, count = 0; i < book->count && count < most && !hidden->store.failed; i++) {
        const Rule *rule = ranked[i];
        bool wanted = rule->condition.length > 0 && rule->condition.length <= LONGEST_CONDITION &&
                      rule->stats.experience >= LEAST_EXPERIENCE;
        taken[count] = conjunction_hash(&book->store, rule->condition);
        for (int j = 0; wanted && j < count; j++)
            wanted = taken[j] != taken[count];
        if (!wanted)
            continue;
        rulebook_add_condition(
            hidden,
            conjunction_import(&hidden->arena, &hidden->store, &book->store, rule->condition),
            task);
        count++;
    }
    free(ranked);
    return !hidden->failed && !hidden->store.failed;
}

bool hidden_gather(Readout *readout, const ReadoutPlan *plan)
{
    int tasks = 0;
    for (int task = 0; task < readout->tasks; task++)
        tasks += plan->books[task].store.attributes > 0;
    /* The time grows with the square, and beside neurons more rules add little. */
    const int most = plan->neurons && plan->split->train.number_count
                         ? clamp_int(RULES_PER_TASK * tasks, MOST_RULES / 2, MOST_RULES)
                         : MOST_RULES;
    bool ok = true;
    for (int task = 0; ok && task < readout->tasks; task++)
        ok = gather_from(&readout->hidden, &plan->books[task], task, most / max_int(2, tasks));
    return ok;
}

static BatchBits matches_of(const Readout *readout, const BatchBits *values, int rule, int count)
{
    return conjunction_value(values, readout->hidden.rules[rule].condition, batch_first(count));
}

/* A 1 for each row and chosen rule that match, and each rule's mean. */
static bool tabulate(const Readout *readout, const int *chosen, int width, const int *rows,
                     int count, float *features, float *means)
{
    for (int first = 0; first < count; first += BATCH_SIZE) {
        const int size = min_int(BATCH_SIZE, count - first);
        BatchBits *values =
            encoded_evaluate(&readout->split->train, rows + first, size, &readout->hidden.store);
        if (!values)
            return false;
        for (int f = 0; f < width; f++) {
            const BatchBits matched = matches_of(readout, values, chosen[f], size);
            means[f] += (float)batch_count(matched) / (float)count;
            for (int w = 0; w < BATCH_WORDS; w++)
                for (uint64_t left = matched.words[w]; left; left &= left - 1)
                    features[(size_t)(first + w * WORD_BITS + word_lowest(left)) * (size_t)width +
                             (size_t)f] = 1;
        }
        free(values);
    }
    return true;
}

bool hidden_fit(const Readout *readout, TaskSet sources, const int *rows, Regression regression,
                Fit *fit, float *offsets)
{
    static const double penalties[] = {3, 0.5, 0.08, 0};
    const int outputs = regression.outputs;
    int chosen[MOST_RULES];
    float means[MOST_RULES] = {0};
    int width = 0;
    for (int r = 0; r < readout->hidden.count; r++)
        if (task_set_has(sources, readout->hidden.rules[r].action))
            chosen[width++] = r;
    if (width == 0)
        return true;
    float *features = calloc((size_t)regression.rows * (size_t)width, sizeof *features);
    float *spread = calloc((size_t)readout->hidden.count * (size_t)outputs, sizeof *spread);
    bool ok = features && spread &&
              tabulate(readout, chosen, width, rows, regression.rows, features, means);
    for (size_t row = 0; ok && row < (size_t)regression.rows; row++)
        for (int f = 0; f < width; f++)
            features[row * (size_t)width + (size_t)f] -= means[f];
    ok = ok && ridge_by_features(fit, regression, features, width, penalties);
    for (int i = 0; ok && fit->coefficients && i < width * outputs; i++) {
        spread[chosen[i / outputs] * outputs + i % outputs] = fit->coefficients[i];
        offsets[i % outputs] -= means[i / outputs] * fit->coefficients[i];
    }
    free(features);
    free(fit->coefficients ? fit->coefficients : spread);
    fit->coefficients = fit->coefficients ? spread : NULL;
    return ok;
}

/* A rule sways an output by its weight times the spread of its matches. */
bool hidden_measure_draws(Readout *readout)
{
    int rows[BATCH_SIZE];
    const int count = min_int(readout->split->train.count, BATCH_SIZE);
    for (int i = 0; i < count; i++)
        rows[i] = spread_index(i, count, readout->split->train.count);
    BatchBits *values =
        encoded_evaluate(&readout->split->train, rows, count, &readout->hidden.store);
    if (!values)
        return false;
    float totals[MAX_TASKS] = {0};
    for (int r = 0; r < readout->hidden.count; r++) {
        const float share =
            (float)batch_count(matches_of(readout, values, r, count)) / (float)max_int(1, count);
        for (int task = 0; task < readout->tasks; task++) {
            const float sway = fabsf(readout->rule_weights[r * readout->tasks + task]) *
                               sqrtf(share * (1 - share));
            readout->draws[readout->hidden.rules[r].action * readout->tasks + task] += sway;
            totals[task] += sway;
        }
    }
    for (int i = 0; i < readout->tasks * readout->tasks; i++)
        readout->draws[i] /= fmaxf(totals[i % readout->tasks], 1e-20F);
    free(values);
    return true;
}
