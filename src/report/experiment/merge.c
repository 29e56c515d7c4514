#include "report/experiment/merge.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/file.h"
#include "base/must.h"
#include "base/words.h"

typedef struct {
    json_t *run;
    const char *path;
    int arm, order;
} FoundRun;

typedef struct {
    json_t *document; /* the first, with its runs taken out */
    const char *first_path;
    FoundRun *entries;
    int count, capacity;
} Merger;

static bool is_within(const json_t *value, double low, double high)
{
    return json_is_number(value) && json_number_value(value) >= low &&
           json_number_value(value) <= high;
}

static bool is_sound_task(const json_t *task)
{
    const json_t *solved_at = json_object_get(task, "solved_at");
    const json_t *curve = json_object_get(task, "curve");
    bool sound = json_is_array(curve) &&
                 (json_is_null(solved_at) || is_within(solved_at, 1, MAX_TRIALS)) &&
                 is_within(json_object_get(task, "accuracy"), 0, 1) &&
                 is_within(json_object_get(task, "trials"), 0, MAX_TRIALS) &&
                 is_within(json_object_get(task, "transfers_in"), 0, MAX_SEED);
    for (int i = 0; sound && i < json_count(curve); i++)
        sound = is_within(json_item(curve, i), 0, 1);
    return sound;
}

static bool is_sound_arm(const json_t *arm)
{
    const int tasks = results_task_count(arm);
    bool sound = tasks > 0 && tasks <= MAX_TASKS && json_is_array(results_runs(arm)) &&
                 is_within(results_setting(arm, "trials"), 1, MAX_TRIALS);
    for (int task = 0; sound && task < tasks; task++)
        sound = is_within(json_object_get(results_task_settings(arm, task), "starts_at"), 0,
                          MAX_TRIALS) &&
                words_find(learner_names,
                           json_text_at(results_task_settings(arm, task), "learner")) >= 0;
    for (int i = 0; sound && i < results_run_count(arm); i++) {
        const json_t *run = json_item(results_runs(arm), i);
        sound = is_within(json_object_get(run, "seed"), 0, 1.001 * MAX_SEED) &&
                json_count(json_object_get(run, "tasks")) == tasks &&
                is_within(json_object_get(run, "seed"), (double)results_seed(run),
                          (double)results_seed(run));
        for (int task = 0; sound && task < tasks; task++)
            sound = is_sound_task(results_task(arm, i, task));
    }
    return sound;
}

/* The arms of a comparison have the same seeds and tasks. */
static bool is_paired(const json_t *first, const json_t *arm)
{
    bool paired = results_task_count(first) == results_task_count(arm) &&
                  results_run_count(first) == results_run_count(arm);
    for (int i = 0; paired && i < results_run_count(arm); i++)
        paired = results_seed(json_item(results_runs(first), i)) ==
                 results_seed(json_item(results_runs(arm), i));
    return paired;
}

static bool check_document(const json_t *document, const char *path, MxofError *error)
{
    const double format = json_number_at(document, "format");
    if (format > RESULTS_FORMAT)
        return error_input(error,
                           "%s: these results have format %g, and need a newer mxof than this one, "
                           "which reads format %d",
                           path, format, RESULTS_FORMAT);
    if (format != RESULTS_FORMAT || (!results_runs(document) && !is_comparison(document)))
        return error_input(
            error, "%s: these are not results of 'mxof run' or 'mxof compare' with --format json",
            path);
    const int arms = arm_count(document);
    bool sound = !is_comparison(document) || (arms >= 2 && arms <= MAX_ARMS);
    for (int i = 0; sound && i < arms; i++)
        sound = is_sound_arm(arm_of(document, i)) &&
                is_paired(arm_of(document, 0), arm_of(document, i));
    return sound ||
           error_input(
               error,
               "%s: the results are damaged: a seed, task or figure is missing or out of range",
               path);
}

bool results_parse(json_t *documents, Text *bytes, const char *path, MxofError *error)
{
    if (!decode_text(bytes, path, NULL, NULL, error))
        return false;
    static const char space[] = " \t\n";
    const char *start = text_string(bytes);
    const char *at = start + strspn(start, space);
    if (!*at)
        return error_input(error, "%s: the file is empty; did its run finish?", path);
    while (*at) {
        json_error_t fault;
        json_t *document = json_loadb(at, bytes->length - (size_t)(at - start),
                                      JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
        if (!document) {
            for (; start < at; start++)
                fault.line += *start == '\n';
            return error_input(error, "%s:%d: expected the results of --format json: %s", path,
                               fault.line, fault.text);
        }
        json_array_append_new(documents, document);
        if (!check_document(document, path, error))
            return false;
        at += fault.position;
        at += strspn(at, space);
    }
    return true;
}

/* Takes the document's runs, and checks that what is left is like the first document. */
static bool absorb(Merger *merger, json_t *document, const char *path, MxofError *error)
{
    for (int arm = 0; arm < arm_count(document); arm++) {
        json_t *runs = results_runs(arm_of(document, arm));
        must(RESERVE(merger->entries, merger->capacity, merger->count + json_count(runs)));
        for (int i = 0; i < json_count(runs); i++, merger->count++)
            merger->entries[merger->count] =
                (FoundRun){json_incref(json_item(runs, i)), path, arm, merger->count};
        json_array_clear(runs);
    }
    json_object_del(document, "comparison");
    json_object_del(document, "benefit");
    json_object_del(document, "help");
    if (!merger->document) {
        merger->document = json_incref(document);
        merger->first_path = path;
    }
    if (is_comparison(document) != is_comparison(merger->document))
        return error_input(
            error, "%s and %s cannot be merged: one is from run, and the other from compare",
            merger->first_path, path);
    Text difference = {0};
    json_find_difference(&difference, merger->document, document);
    const bool alike = difference.length == 0;
    if (!alike && path == merger->first_path)
        error_input(error,
                    "the runs in %s differ in %s. If compare --keep wrote it, give that command "
                    "again to see its results",
                    path, text_string(&difference));
    else if (!alike)
        error_input(error, "%s and %s cannot be merged: they differ in %s", merger->first_path,
                    path, text_string(&difference));
    text_free(&difference);
    return alike;
}

static bool absorb_file(Merger *merger, const char *path, MxofError *error)
{
    Text bytes = {0};
    json_t *documents = json_array();
    bool ok = file_read(path, MAX_RESULTS_MB, &bytes, error) &&
              results_parse(documents, &bytes, path, error);
    for (int i = 0; ok && i < json_count(documents); i++)
        ok = absorb(merger, json_item(documents, i), path, error);
    json_decref(documents);
    text_free(&bytes);
    return ok;
}

static int by_arm_and_seed(const void *left, const void *right)
{
    const FoundRun *a = left;
    const FoundRun *b = right;
    const int seeds = compare_numbers((double)results_seed(a->run), (double)results_seed(b->run));
    return a->arm != b->arm ? a->arm - b->arm : seeds ? seeds : a->order - b->order;
}

static bool put_runs_back(Merger *merger, MxofError *error)
{
    if (merger->count == 0)
        return error_input(error, "there are no finished runs to report");
    qsort(merger->entries, (size_t)merger->count, sizeof *merger->entries, by_arm_and_seed);
    for (const FoundRun *entry = merger->entries; entry < merger->entries + merger->count;
         entry++) {
        if (entry > merger->entries && entry[-1].arm == entry->arm &&
            results_seed(entry[-1].run) == results_seed(entry->run))
            return error_input(error, "seed %lld would count twice: it is in %s and in %s",
                               (long long)results_seed(entry->run), entry[-1].path, entry->path);
        json_array_append(results_runs(arm_of(merger->document, entry->arm)), entry->run);
    }
    return true;
}

json_t *results_merge(const char *const *paths, int count, MxofError *error)
{
    Merger merger = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = absorb_file(&merger, paths[i], error);
    ok = ok && put_runs_back(&merger, error);
    for (int i = 0; i < merger.count; i++)
        json_decref(merger.entries[i].run);
    free(merger.entries);
    if (ok)
        return merger.document;
    json_decref(merger.document);
    return NULL;
}
