#include "aselm/samples.h"

#include <limits.h>
#include <stdlib.h>

#include "base/must.h"
#include "dataset/columns.h"
#include "dataset/split.h"
#include "problem/problem.h"
#include "scenario/load.h"
#include "scenario/logic_domain.h"

/* A column as it is, or for words one of its values. */
typedef struct {
    int column;
    Value value; /* missing for the whole column */
} Feature;

static void *take(Samples *samples, size_t count, size_t size)
{
    void *items = arena_alloc(&samples->arena, count + 1, size);
    must(items != NULL);
    return items;
}

static void make_room(Samples *samples, int rows)
{
    samples->values = take(samples, (size_t)rows * (size_t)samples_width(samples), sizeof(double));
    samples->folds = take(samples, (size_t)rows, sizeof(int));
}

static bool begin(Samples *samples, const Scenario *scenario, int main, int rows, MxofError *error)
{
    if (samples_width(samples) - 1 > MAX_INPUTS)
        return error_input(
            error, "ASELM takes at most %d inputs, counting the features and the secondary tasks",
            MAX_INPUTS);
    make_room(samples, rows);
    samples->names = take(samples, (size_t)samples_width(samples), sizeof(char *));
    for (int label = 0; label < samples->tasks; label++)
        samples->names[samples->features + label] =
            arena_text(&samples->arena, scenario->tasks[task_of_label(label, main)].name);
    return true;
}

static void name_feature(Samples *samples, int feature, Text *name)
{
    samples->names[feature] = arena_text(&samples->arena, text_string(name));
    text_free(name);
}

/* Every task reads the same bits, as many of them as it has. */
static void label_batch(Samples *samples, Problem *problem, int label, int first, Random random)
{
    for (int a = 0; a < problem->attributes; a++)
        for (int w = 0; w < COLUMN_WORDS; w++)
            problem->values[a].words[w] = random_bits(&random);
    const Column truth = problem_labels(problem);
    for (int i = 0; i < min_int(BATCH_SIZE, samples->rows - first); i++) {
        double *row = samples_row(samples, first + i);
        for (int a = 0; a < problem->attributes; a++)
            row[a] = bits_get(problem->values[a].words, i);
        row[samples->features + label] = bits_get(truth.words, i);
    }
}

static bool draw_boolean(Samples *samples, const Scenario *scenario, Sampling sampling,
                         MxofError *error)
{
    for (int task = 0; task < scenario->task_count; task++)
        samples->features = max_int(samples->features, scenario->tasks[task].bits);
    samples->rows = sampling.rows ? sampling.rows : BOOLEAN_SAMPLES;
    bool ok = begin(samples, scenario, sampling.main, samples->rows, error);
    for (int a = 0; ok && a < samples->features; a++) {
        Text name = {0};
        text_printf(&name, "D%d", a);
        name_feature(samples, a, &name);
    }
    for (int label = 0; ok && label < samples->tasks; label++) {
        Problem problem;
        ok = problem_init(&problem, scenario, task_of_label(label, sampling.main), sampling.seed,
                          error);
        for (int first = 0; ok && first < samples->rows; first += BATCH_SIZE)
            label_batch(
                samples, &problem, label, first,
                random_branch(random_stream(sampling.seed, "", "samples"), (uint64_t)first));
        problem_free(&problem);
    }
    return ok;
}

/* Categories that are coded as numbers stay numbers, as the paper has the MONK's attributes. */
static int list_features(const Dataset *dataset, Feature features[MAX_INPUTS + 1])
{
    int count = 0;
    for (int column = 0; column < dataset->sheet.column_count && count <= MAX_INPUTS; column++) {
        if (!role_is_feature(dataset->roles[column]))
            continue;
        if (dataset->roles[column] != COLUMN_CATEGORY ||
            dataset->sheet.columns[column].word_count == 0) {
            features[count++] = (Feature){column, {NAN, NULL}};
            continue;
        }
        Value values[MAX_INPUTS + 1];
        const int distinct =
            column_values(&dataset->sheet, column, NULL, dataset->sheet.rows, MAX_INPUTS, values);
        for (int i = distinct == 2; i < distinct && count <= MAX_INPUTS; i++)
            features[count++] = (Feature){column, values[i]};
    }
    return count;
}

static double feature_value(const Dataset *dataset, Feature feature, int row)
{
    const Value value = sheet_value(&dataset->sheet, feature.column, row);
    if (value_is_missing(value))
        return NAN;
    if (!value_is_missing(feature.value))
        return value_compare(value, feature.value) == 0;
    return value.word ? value_truth(value) == 1 : value.number;
}

static void copy_row(Samples *samples, const Dataset *dataset, const Feature *features, int main,
                     int row)
{
    double *values = samples_row(samples, samples->rows++);
    for (int i = 0; i < samples->features; i++)
        values[i] = feature_value(dataset, features[i], row);
    for (int label = 0; label < samples->tasks; label++) {
        const int8_t given = dataset_labels(dataset, row)[task_of_label(label, main)];
        values[samples->features + label] = given == NO_LABEL ? (double)NAN : given;
    }
}

static bool draw_rows(Samples *samples, const Scenario *scenario, const Dataset *dataset,
                      Sampling sampling, MxofError *error)
{
    Feature features[MAX_INPUTS + 1] = {{0}};
    samples->features = list_features(dataset, features);
    int left = 0;
    for (int row = 0; row < dataset->sheet.rows; row++)
        left += dataset_labels(dataset, row)[sampling.main] != NO_LABEL;
    const int wanted = sampling.rows ? min_int(sampling.rows, left) : left;
    if (wanted > MAX_SAMPLES)
        return error_input(error, "ASELM takes at most %d rows; draw fewer with --samples",
                           MAX_SAMPLES);
    if (!begin(samples, scenario, sampling.main, wanted, error))
        return false;
    for (int i = 0; i < samples->features; i++) {
        Text name = {0};
        Numeral room;
        text_add(&name, dataset->sheet.columns[features[i].column].name);
        if (!value_is_missing(features[i].value))
            text_printf(&name, " = %s", value_text(features[i].value, &room));
        name_feature(samples, i, &name);
    }
    Random random = random_stream(sampling.seed, "", "samples");
    int *folds = must_alloc((size_t)dataset->sheet.rows, sizeof *folds);
    must(dataset->group_column < 0 ||
         split_into_folds(dataset, sampling.folds, random, folds) >= 0);
    for (int row = 0; row < dataset->sheet.rows; row++) {
        if (dataset_labels(dataset, row)[sampling.main] == NO_LABEL ||
            random_below(&random, left--) >= wanted - samples->rows)
            continue;
        samples->folds[samples->rows] = folds[row];
        copy_row(samples, dataset, features, sampling.main, row);
    }
    free(folds);
    return true;
}

/* A generated data set is made afresh from the seed. */
static bool draw_data(Samples *samples, const Scenario *scenario, Sampling sampling,
                      MxofError *error)
{
    if (!logic_domain_is_named(&scenario->data))
        return scenario->dataset
                   ? draw_rows(samples, scenario, scenario->dataset, sampling, error)
                   : error_input(
                         error,
                         "a saved model keeps only encoded rows, and ASELM needs the data file");
    Text rows = {0};
    logic_domain_write(&rows, (int)(sampling.seed % INT_MAX));
    must(!rows.failed);
    Dataset *dataset = scenario_read_dataset(scenario, text_string(&rows), error);
    const bool ok = dataset && draw_rows(samples, scenario, dataset, sampling, error);
    dataset_free(dataset);
    text_free(&rows);
    return ok;
}

/* Each class is shuffled, and dealt out like cards. */
static void deal(Samples *samples, int folds, Random random)
{
    int *order = must_alloc((size_t)samples->rows, sizeof *order);
    for (int i = 0; i < samples->rows; i++) {
        const int other = random_below(&random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int i = 0, dealt = 0; i < 2 * samples->rows; i++)
        if (samples_label(samples, order[i % samples->rows]) == i / samples->rows)
            samples->folds[order[i % samples->rows]] = dealt++ % folds;
    free(order);
}

int samples_task_count(const Scenario *scenario)
{
    return scenario->dataset && scenario->dataset->multiclass && scenario->task_count == 2
               ? 1
               : scenario->task_count;
}

bool samples_of_scenario(Samples *samples, const Scenario *scenario, Sampling sampling,
                         MxofError *error)
{
    *samples = (Samples){.tasks = samples_task_count(scenario)};
    if (!(scenario->tasks[0].problem == PROBLEM_DATA ? draw_data : draw_boolean)(samples, scenario,
                                                                                 sampling, error))
        return false;
    if (!scenario->data.group)
        deal(samples, sampling.folds, random_stream(sampling.seed, "", "folds"));
    return true;
}

static void scale(Samples *part, int feature, double low, double high, double mean)
{
    for (int row = 0; row < part->rows; row++) {
        double *value = &samples_row(part, row)[feature];
        /* Halved, since the difference of two finite numbers may not be finite. */
        *value =
            high > low ? ((isnan(*value) ? mean : *value) / 2 - low / 2) / (high / 2 - low / 2) : 0;
        *value = fmax(-1e6, fmin(1e6, *value));
    }
}

static void scale_by_training(Samples *train, Samples *test, int feature)
{
    double low = INFINITY;
    double high = -INFINITY;
    double mean = 0;
    for (int row = 0, count = 0; row < train->rows; row++) {
        const double value = samples_row(train, row)[feature];
        if (isnan(value))
            continue;
        low = fmin(low, value);
        high = fmax(high, value);
        count++;
        mean += value / count - mean / count;
    }
    scale(train, feature, low, high, mean);
    scale(test, feature, low, high, mean);
}

void samples_split(const Samples *all, int fold, Samples *train, Samples *test)
{
    *train = *test = (Samples){.features = all->features, .tasks = all->tasks, .names = all->names};
    int held_out = 0;
    for (int row = 0; row < all->rows; row++)
        held_out += all->folds[row] == fold;
    make_room(train, all->rows - held_out);
    make_room(test, held_out);
    for (int row = 0; row < all->rows; row++) {
        Samples *part = all->folds[row] == fold ? test : train;
        for (int i = 0; i < samples_width(all); i++)
            samples_row(part, part->rows)[i] = samples_row(all, row)[i];
        part->folds[part->rows++] = all->folds[row];
    }
    for (int feature = 0; feature < all->features; feature++)
        scale_by_training(train, test, feature);
}

void samples_free(Samples *samples)
{
    arena_free(&samples->arena);
    *samples = (Samples){0};
}
