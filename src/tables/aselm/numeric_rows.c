#include "tables/aselm/numeric_rows.h"

#include <limits.h>
#include <stdlib.h>

#include "base/must.h"
#include "learner/problem/problem.h"
#include "scenario/load.h"
#include "scenario/logic_domain.h"
#include "tables/dataset/columns.h"
#include "tables/dataset/folds.h"
#include "tables/regression/standardise.h"

/* A column as it is, or for words one of its values. */
typedef struct {
    int column;
    Value value; /* missing for the whole column */
} InputColumn;

static void *take(NumericRows *numeric, size_t count, size_t size)
{
    void *items = arena_alloc(&numeric->arena, count + 1, size);
    must(items != NULL);
    return items;
}

static void make_room(NumericRows *numeric, int rows)
{
    numeric->values = take(numeric, (size_t)rows * (size_t)numeric_width(numeric), sizeof(double));
    numeric->folds = take(numeric, (size_t)rows, sizeof(int));
}

static bool begin(NumericRows *numeric, const Scenario *scenario, int main, int rows,
                  MxofError *error)
{
    if (numeric_width(numeric) - 1 > MAX_INPUTS)
        return error_input(
            error, "ASELM takes at most %d inputs, counting the features and the secondary tasks",
            MAX_INPUTS);
    make_room(numeric, rows);
    numeric->names = take(numeric, (size_t)numeric_width(numeric), sizeof(char *));
    for (int label = 0; label < numeric->tasks; label++)
        numeric->names[numeric->features + label] =
            arena_text(&numeric->arena, scenario->tasks[task_of_label(label, main)].name);
    for (int row = 0; row < rows; row++)
        numeric->folds[row] = row;
    return true;
}

/* Every task reads the same bits, as many of them as it has. */
static void label_batch(NumericRows *numeric, Problem *problem, int label, int first, Random random)
{
    domain_draw(problem->names, problem->formula_store.attributes, problem->values, &random);
    const BatchBits truth = problem_labels(problem);
    for (int i = 0; i < min_int(BATCH_SIZE, numeric->rows - first); i++) {
        double *row = numeric_row(numeric, first + i);
        for (int a = 0; a < problem->attributes; a++)
            row[a] = bits_get(problem->values[a].words, i);
        row[numeric->features + label] = bits_get(truth.words, i);
    }
}

static bool draw_boolean(NumericRows *numeric, const Scenario *scenario, Sampling sampling,
                         MxofError *error)
{
    for (int task = 0; task < scenario->task_count; task++)
        numeric->features = max_int(numeric->features, scenario->tasks[task].bits);
    numeric->rows = sampling.rows ? sampling.rows : BOOLEAN_SAMPLES;
    bool ok = begin(numeric, scenario, sampling.main, numeric->rows, error);
    for (int a = 0; ok && a < numeric->features; a++)
        numeric->names[a] = arena_printf(&numeric->arena, "D%d", a);
    for (int label = 0; ok && label < numeric->tasks; label++) {
        Problem problem;
        ok = scenario_problem(&problem, scenario, task_of_label(label, sampling.main),
                              sampling.seed, error);
        for (int first = 0; ok && first < numeric->rows; first += BATCH_SIZE)
            label_batch(
                numeric, &problem, label, first,
                random_branch(random_stream(sampling.seed, "", "samples"), (uint64_t)first));
        problem_free(&problem);
    }
    return ok;
}

/* Categories that are coded as numbers stay numbers, as the paper has the MONK's attributes. */
static int list_features(const Dataset *dataset, InputColumn features[MAX_INPUTS + 1])
{
    int count = 0;
    for (int column = 0; column < dataset->table.column_count && count <= MAX_INPUTS; column++) {
        if (!role_is_feature(dataset->roles[column]))
            continue;
        if (dataset->roles[column] != COLUMN_CATEGORY ||
            dataset->table.columns[column].word_count == 0) {
            features[count++] = (InputColumn){column, {NAN, NULL}};
            continue;
        }
        Value values[MAX_INPUTS + 1];
        const int distinct =
            column_values(&dataset->table, column, NULL, dataset->table.rows, MAX_INPUTS, values);
        for (int i = distinct == 2; i < distinct && count <= MAX_INPUTS; i++)
            features[count++] = (InputColumn){column, values[i]};
    }
    return count;
}

static double feature_value(const Dataset *dataset, InputColumn feature, int row)
{
    const Value value = table_value(&dataset->table, feature.column, row);
    if (value_is_missing(value))
        return NAN;
    if (!value_is_missing(feature.value))
        return value_compare(value, feature.value) == 0;
    return value.word ? value_truth(value) == 1 : value.number;
}

static void copy_row(NumericRows *numeric, const Dataset *dataset, const InputColumn *features,
                     int main, int row)
{
    double *values = numeric_row(numeric, numeric->rows++);
    for (int i = 0; i < numeric->features; i++)
        values[i] = feature_value(dataset, features[i], row);
    for (int label = 0; label < numeric->tasks; label++) {
        const int8_t given = dataset_labels(dataset, row)[task_of_label(label, main)];
        values[numeric->features + label] = given == NO_LABEL ? (double)NAN : given;
    }
}

static bool draw_rows(NumericRows *numeric, const Scenario *scenario, const Dataset *dataset,
                      Sampling sampling, MxofError *error)
{
    InputColumn features[MAX_INPUTS + 1] = {{0}};
    numeric->features = list_features(dataset, features);
    int left = 0;
    for (int row = 0; row < dataset->table.rows; row++)
        left += dataset_labels(dataset, row)[sampling.main] != NO_LABEL;
    const int wanted = sampling.rows ? min_int(sampling.rows, left) : left;
    if (wanted > MAX_SAMPLES)
        return error_input(error, "ASELM takes at most %d rows; draw fewer with --samples",
                           MAX_SAMPLES);
    if (!begin(numeric, scenario, sampling.main, wanted, error))
        return false;
    for (int i = 0; i < numeric->features; i++) {
        Text name = {0};
        Numeral room;
        text_add(&name, dataset->table.columns[features[i].column].name);
        if (!value_is_missing(features[i].value))
            text_printf(&name, " = %s", value_text(features[i].value, &room));
        numeric->names[i] = arena_take(&numeric->arena, &name);
    }
    Random random = random_stream(sampling.seed, "", "samples");

    for (int row = 0; row < dataset->table.rows; row++) {
        if (dataset_labels(dataset, row)[sampling.main] == NO_LABEL ||
            random_below(&random, left--) >= wanted - numeric->rows)
            continue;
        numeric->folds[numeric->rows] = dataset->units[row];
        copy_row(numeric, dataset, features, sampling.main, row);
    }
    return true;
}

/* A generated data set is made afresh from the seed. */
static bool draw_data(NumericRows *numeric, const Scenario *scenario, Sampling sampling,
                      MxofError *error)
{
    if (!logic_domain_is_named(&scenario->data))
        return scenario->dataset
                   ? draw_rows(numeric, scenario, scenario->dataset, sampling, error)
                   : error_input(
                         error,
                         "a saved model keeps only encoded rows, and ASELM needs the data file");
    Text rows = {0};
    logic_domain_write(&rows, (int)(sampling.seed % INT_MAX));
    must(!rows.failed);
    Dataset *dataset = scenario_read_dataset(scenario, text_string(&rows), error);
    const bool ok = dataset && draw_rows(numeric, scenario, dataset, sampling, error);
    dataset_free(dataset);
    text_free(&rows);
    return ok;
}

/* Until now, `folds` has held each row's unit. */
static void assign_folds(NumericRows *numeric, int folds, Random random)
{
    FoldRow *rows = must_alloc((size_t)numeric->rows, sizeof *rows);
    for (int row = 0; row < numeric->rows; row++)
        rows[row] = (FoldRow){numeric->folds[row], (uint64_t)numeric_label(numeric, row)};
    must(folds_deal(rows, numeric->rows, folds, random, numeric->folds) >= 0);
    free(rows);
}

int numeric_rows_task_count(const Scenario *scenario)
{
    return scenario->dataset && scenario->dataset->multiclass && scenario->task_count == 2
               ? 1
               : scenario->task_count;
}

bool numeric_rows_of(NumericRows *numeric, const Scenario *scenario, Sampling sampling,
                     MxofError *error)
{
    *numeric = (NumericRows){.tasks = numeric_rows_task_count(scenario)};
    if (!(scenario->tasks[0].problem == PROBLEM_DATA ? draw_data : draw_boolean)(numeric, scenario,
                                                                                 sampling, error))
        return false;
    assign_folds(numeric, sampling.folds, random_stream(sampling.seed, "", "folds"));
    return true;
}

/* To the training rows' range, as in the paper. */
static void scale(NumericRows *part, int feature, const Moments *training)
{
    const double range = training->high - training->low;
    for (int row = 0; row < part->rows; row++) {
        double *value = &numeric_row(part, row)[feature];
        const double known = isnan(*value)                        ? training->mean
                             : fabs(*value) < (double)HUGE_NUMBER ? *value
                             : *value > 0                         ? training->high
                                                                  : training->low;
        *value = range > 0 ? max_double(-1e6, min_double(1e6, (known - training->low) / range)) : 0;
    }
}

void numeric_split(const NumericRows *all, int fold, NumericRows *train, NumericRows *test)
{
    *train = *test =
        (NumericRows){.features = all->features, .tasks = all->tasks, .names = all->names};
    int held_out = 0;
    for (int row = 0; row < all->rows; row++)
        held_out += all->folds[row] == fold;
    make_room(train, all->rows - held_out);
    make_room(test, held_out);
    for (int row = 0; row < all->rows; row++) {
        NumericRows *part = all->folds[row] == fold ? test : train;
        for (int i = 0; i < numeric_width(all); i++)
            numeric_row(part, part->rows)[i] = numeric_row(all, row)[i];
        part->folds[part->rows++] = all->folds[row];
    }
    for (int feature = 0; feature < all->features; feature++) {
        Moments moments = {0};
        for (int row = 0; row < train->rows; row++)
            moments_add(&moments, numeric_row(train, row)[feature]);
        scale(train, feature, &moments);
        scale(test, feature, &moments);
    }
}

void numeric_rows_free(NumericRows *numeric)
{
    arena_free(&numeric->arena);
    *numeric = (NumericRows){0};
}
