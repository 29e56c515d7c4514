#include "tables/dataset/split.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

/* What a split is made from. With a `task`, only its rows and its labels count. */
typedef struct {
    const Dataset *dataset;
    const bool *testing;
    int thresholds;
    int task; /* or NO_TASK */
    int *rows, count;
    double *weights; /* by row of the table */
    MxofError *error;
} Maker;

static int8_t label_of(const Maker *maker, int row, int task)
{
    return (int8_t)(maker->task == NO_TASK || task == maker->task
                        ? dataset_labels(maker->dataset, row)[task]
                        : NO_LABEL);
}

static bool take_labels(EncodedRows *encoded, const Maker *maker)
{
    if (!encoded_rows_make_labels(encoded, maker->dataset->tasks))
        return false;
    for (int i = 0; i < encoded->count; i++) {
        for (int task = 0; task < encoded->tasks; task++)
            encoded->labels[i * encoded->tasks + task] = label_of(maker, maker->rows[i], task);
        encoded->sources[i] = maker->dataset->sources[maker->rows[i]];
    }
    return true;
}

static bool take_rows(EncodedRows *encoded, const Split *split, const Maker *maker)
{
    return (encoded_rows_fill(encoded, &split->encoding, &maker->dataset->table, NULL, maker->rows,
                              maker->count) &&
            take_labels(encoded, maker)) ||
           error_memory(maker->error);
}

/* Labels guide the cuts, so rows that are withheld from the tasks must be withheld here too. */
static bool choose_tests(Split *split, const Maker *maker)
{
    const Dataset *dataset = maker->dataset;
    int examples[MAX_TASKS] = {0};
    for (int task = 0; task < dataset->tasks; task++)
        examples[task] = dataset->task_specs[task].examples;
    Split labels = {.train.count = maker->count, .by_site = dataset->by_site};
    bool *withheld = take_labels(&labels.train, maker) ? split_withhold(&labels, examples) : NULL;
    int *seen = malloc((size_t)maker->count * sizeof *seen);
    bool ok = (withheld && seen) || error_memory(maker->error);
    if (ok) {
        int kept = 0;
        for (int i = 0; i < maker->count; i++)
            if (!withheld[i])
                seen[kept++] = maker->rows[i];
        ok = encoding_fit(&split->encoding, (Training){dataset, seen, kept, maker->task},
                          maker->thresholds, maker->error);
    }
    encoded_rows_free(&labels.train);
    free(withheld);
    free(seen);
    return ok;
}

/* Rows without any label are of no use to either side. */
static void list_rows(Maker *maker, bool testing)
{
    const Dataset *dataset = maker->dataset;
    maker->count = 0;
    for (int row = 0; row < dataset->table.rows; row++)
        if (maker->testing[row] == testing && !dataset_test_row_is_taught(dataset, row) &&
            (testing || dataset->sources[row] != TEST_SOURCE) &&
            (maker->task == NO_TASK ? dataset_row_is_labelled(dataset, row)
                                    : label_of(maker, row, maker->task) != NO_LABEL))
            maker->rows[maker->count++] = row;
}

/* So that the read-out, which tests itself by leaving out one row, leaves out all copies of it. */
static bool merge_copies(Maker *maker)
{
    const Dataset *dataset = maker->dataset;
    int *latest = calloc((size_t)dataset->table.rows, sizeof *latest);   /* 1 + a row, by record */
    int *earlier = calloc((size_t)dataset->table.rows, sizeof *earlier); /* the same, by row */
    const bool ok = latest && earlier;
    int kept = 0;
    for (int i = 0; ok && i < maker->count; i++) {
        const int row = maker->rows[i];
        int twin = latest[dataset->records[row]] - 1;
        for (int task = 0; twin >= 0 && task < dataset->tasks; task++) {
            if (label_of(maker, twin, task) != label_of(maker, row, task)) {
                twin = earlier[twin] - 1;
                task = -1;
            }
        }
        maker->weights[twin < 0 ? row : twin] += (double)table_weight(&dataset->table, row);
        if (twin >= 0)
            continue;
        earlier[row] = latest[dataset->records[row]];
        latest[dataset->records[row]] = row + 1;
        maker->rows[kept++] = row;
    }
    maker->count = kept;
    free(latest);
    free(earlier);
    return ok || error_memory(maker->error);
}

static bool take_weights(EncodedRows *encoded, const Maker *maker)
{
    double total = 0;
    bool alike = true;
    for (int i = 0; i < encoded->count; i++) {
        total += maker->weights[maker->rows[i]];
        alike &= maker->weights[maker->rows[i]] == maker->weights[maker->rows[0]];
    }
    if (total == 0)
        return error_input(maker->error, "every training row has a weight of 0");
    if (!alike && !RESIZE(encoded->weights, 0, encoded->count))
        return error_memory(maker->error);
    for (int i = 0; !alike && i < encoded->count; i++)
        encoded->weights[i] = (float)(maker->weights[maker->rows[i]] * encoded->count / total);
    return true;
}

/* Whether each site lies within one group, so that groups say nothing about its rows. */
static bool groups_are_sites(const Maker *maker)
{
    const Dataset *dataset = maker->dataset;
    int units[TEST_SOURCE + 1] = {0};
    for (int i = 0; i < maker->count; i++) {
        int *unit = &units[dataset->sources[maker->rows[i]]];
        if (*unit && *unit != 1 + dataset->units[maker->rows[i]])
            return false;
        *unit = 1 + dataset->units[maker->rows[i]];
    }
    return true;
}

/* So that the read-out, when it tests itself, can keep them together too. */
static bool take_units(EncodedRows *encoded, const Maker *maker)
{
    int *firsts =
        calloc((size_t)maker->dataset->table.rows, sizeof *firsts); /* 1 + a row, by unit */
    const bool ok = firsts && RESIZE(encoded->units, 0, encoded->count);
    const int *units = groups_are_sites(maker) ? maker->dataset->records : maker->dataset->units;
    bool any = false;
    for (int i = 0; ok && i < encoded->count; i++) {
        int *first = &firsts[units[maker->rows[i]]];
        any |= *first != 0;
        *first = *first ? *first : i + 1;
        encoded->units[i] = *first - 1;
    }
    if (!any) {
        free(encoded->units);
        encoded->units = NULL;
    }
    free(firsts);
    return ok || error_memory(maker->error);
}

static void measure_priors(Split *split)
{
    for (int task = 0; task < split->train.tasks; task++) {
        double sums[3] = {0};
        for (int row = 0; row < split->train.count; row++)
            sums[encoded_labels(&split->train, row)[task] - NO_LABEL] +=
                encoded_weight(&split->train, row);
        split->priors[task] = sums[2] > 0 ? (float)(sums[2] / (sums[1] + sums[2])) : 0;
        if (sums[1] + sums[2] == 0)
            task_set_add(&split->untaught, task);
    }
}

static bool fill(Split *split, Maker *maker)
{
    const Dataset *dataset = maker->dataset;
    split->multiclass = dataset->multiclass;
    split->by_site = dataset->by_site;
    split->hash = dataset->hash;
    memcpy(split->task_sources, dataset->task_sources, sizeof split->task_sources);
    list_rows(maker, false);
    if (maker->count == 0)
        return error_input(maker->error, "no labelled rows are left for training");
    if (!merge_copies(maker) || !choose_tests(split, maker) ||
        !take_rows(&split->train, split, maker) || !take_weights(&split->train, maker) ||
        !take_units(&split->train, maker))
        return false;
    measure_priors(split);
    list_rows(maker, true);
    return take_rows(&split->test, split, maker);
}

static Split *make(Maker maker)
{
    Split *split = calloc(1, sizeof *split);
    maker.rows = calloc((size_t)maker.dataset->table.rows, sizeof *maker.rows);
    maker.weights = calloc((size_t)maker.dataset->table.rows, sizeof *maker.weights);
    const bool ok =
        split && maker.rows && maker.weights ? fill(split, &maker) : error_memory(maker.error);
    free(maker.rows);
    free(maker.weights);
    if (ok)
        return split;
    split_free(split);
    return NULL;
}

Split *split_new(const Dataset *dataset, const bool *testing, int thresholds, MxofError *error)
{
    return make((Maker){dataset, testing, thresholds, NO_TASK, .error = error});
}

bool split_set_apart(Split *split, const Dataset *dataset, const bool *testing, int thresholds,
                     MxofError *error)
{
    for (int task = dataset->tasks - 1; task >= 0; task--) {
        /* A site without rows of its own learns nothing, so any tests will do. */
        const bool idle = dataset->by_site && task_set_has(split->untaught, task);
        if (!split->lone[task] &&
            !(split->lone[task] = make(
                  (Maker){dataset, testing, thresholds, idle ? NO_TASK : task, .error = error})))
            return error_within(error, "%s, learning alone", dataset->task_specs[task].name);
    }
    return true;
}

void split_free(Split *split)
{
    if (!split)
        return;
    for (int task = 0; task < MAX_TASKS; task++)
        split_free(split->lone[task]);
    encoding_free(&split->encoding);
    encoded_rows_free(&split->train);
    encoded_rows_free(&split->test);
    free(split);
}

bool *split_withhold(const Split *split, const int *most)
{
    const EncodedRows *train = &split->train;
    const int least = !split->by_site; /* of the labels that count */
    bool *withheld = calloc((size_t)train->count + 1, sizeof *withheld);
    for (int task = 0; withheld && most && task < train->tasks; task++) {
        int left = 0;
        for (int row = 0; most[task] && row < train->count; row++)
            left += encoded_labels(train, row)[task] >= least;
        Random random = random_branch(random_stream(0, "", "examples"), split->luck);
        for (int row = 0, wanted = most[task]; left > 0; row++) {
            if (encoded_labels(train, row)[task] < least)
                continue;
            const bool kept = random_below(&random, left--) < wanted;
            wanted -= kept;
            withheld[row] |= !kept;
        }
    }
    return withheld;
}

static void archive_own(Split *split, Archive *archive)
{
    int tasks = split->train.tasks;
    archive_int(archive, &tasks, 1, MAX_TASKS);
    archive_bool(archive, &split->multiclass);
    archive_u64(archive, &split->hash);
    archive_file_numbers(archive, split->task_sources, tasks);
    encoding_archive(&split->encoding, archive);
    for (int side = 0; side < 2 && !archive->failed; side++)
        encoded_rows_archive(side ? &split->test : &split->train, split->encoding.count, tasks,
                             archive);
    for (int side = 0; side < 2 && archive->format >= 2 && !archive->failed; side++)
        encoded_rows_archive_numbers(side ? &split->test : &split->train, &split->encoding,
                                     archive);
    if (archive->format >= 3)
        archive_u64(archive, &split->luck);
    else
        split->luck = split->hash;
    if (archive_reading(archive) && !archive->failed)
        measure_priors(split);
}

void split_archive(Split *split, Archive *archive)
{
    archive_own(split, archive);
    if (archive->format >= 3)
        archive_bool(archive, &split->by_site);
    bool apart = split->lone[0] != NULL;
    if (archive->format >= 3)
        archive_bool(archive, &apart);
    for (int task = 0; apart && task < split->train.tasks && !archive->failed; task++) {
        Split **lone = &split->lone[task];
        if (!*lone && !(*lone = calloc(1, sizeof **lone))) {
            archive_allocated(archive, false);
            return;
        }
        archive_own(*lone, archive);
        if (archive_reading(archive))
            (*lone)->by_site = split->by_site;
        archive_require(archive,
                        (*lone)->train.tasks == split->train.tasks && split->train.origins &&
                            (*lone)->train.origins &&
                            (*lone)->encoding.column_count == split->encoding.column_count);
    }
}

bool split_has_sites(const Split *split)
{
    for (int task = 0; task < split->train.tasks; task++)
        for (int other = 0; other < task; other++)
            if (split->task_sources[task] == split->task_sources[other])
                return false;
    return split->train.tasks > 1;
}
