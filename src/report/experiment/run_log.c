#include "report/experiment/run_log.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/must.h"
#include "report/experiment/merge.h"

struct RunLog {
    const char *path;
    FILE *file;
    json_t *documents;
    json_t *by_seed; /* lists of those documents */
    int found;
    pthread_mutex_t lock;
};

static const char line_start[] = "{\"format\":";

/* The length of the text without a last line that began as ours do, but is not whole. */
static size_t untorn_length(const Text *text)
{
    size_t end = text->length;
    while (end > 0 && text->bytes[end - 1] != '\n')
        end--;
    const size_t rest = text->length - end;
    json_t *last = json_loadb(text_string(text) + end, rest, 0, NULL);
    const bool torn = !last && strncmp(text_string(text) + end, line_start,
                                       rest < strlen(line_start) ? rest : strlen(line_start)) == 0;
    json_decref(last);
    return torn ? end : text->length;
}

static bool read_and_mend(RunLog *run_log, Text *text, MxofError *error)
{
    const char *path = run_log->path;
    if (file_exists(path) && !file_read(path, MAX_RESULTS_MB, text, error))
        return false;
    const size_t old_length = text->length;
    text->length = untorn_length(text);
    if (text->length < old_length)
        text->bytes[text->length] = '\0';
    const size_t length = text->length;
    const bool unended = length > 0 && text->bytes[length - 1] != '\n';
    if (length > 0 && !results_parse(run_log->documents, text, path, error))
        return false;
    if (length > 0 && strncmp(text->bytes, line_start, strlen(line_start)) != 0)
        return error_input(error, "%s was not written by --keep, so nothing will be added to it",
                           path);
    run_log->file = fopen(path, "a");
    return (run_log->file &&
            (length == old_length || ftruncate(fileno(run_log->file), (off_t)length) == 0) &&
            (!unended || fputc('\n', run_log->file) != EOF)) ||
           file_blame(path, error);
}

static void index_by_seed(RunLog *run_log)
{
    for (int i = 0; i < json_count(run_log->documents); i++) {
        json_t *document = json_item(run_log->documents, i);
        const Numeral seed = numeral_grouped(results_seed(json_item(results_runs(document), 0)));
        if (!json_object_get(run_log->by_seed, seed.text))
            json_object_set_new(run_log->by_seed, seed.text, json_array());
        json_array_append(json_object_get(run_log->by_seed, seed.text), document);
    }
}

RunLog *run_log_open(const char *path, MxofError *error)
{
    RunLog *run_log = must_alloc(1, sizeof *run_log);
    *run_log = (RunLog){.path = path, .documents = json_array(), .by_seed = json_object()};
    pthread_mutex_init(&run_log->lock, NULL);
    Text text = {0};
    const bool ok = read_and_mend(run_log, &text, error);
    text_free(&text);
    index_by_seed(run_log);
    if (ok)
        return run_log;
    run_log_close(run_log);
    return NULL;
}

void run_log_close(RunLog *run_log)
{
    if (!run_log)
        return;
    if (run_log->file)
        fclose(run_log->file);
    pthread_mutex_destroy(&run_log->lock);
    json_decref(run_log->documents);
    json_decref(run_log->by_seed);
    free(run_log);
}

json_t *run_log_find(RunLog *run_log, const json_t *document, int64_t seed)
{
    json_t *found = NULL;
    pthread_mutex_lock(&run_log->lock);
    const json_t *candidates = json_object_get(run_log->by_seed, numeral_grouped(seed).text);
    for (int i = 0; !found && i < json_count(candidates); i++) {
        const json_t *kept = json_item(candidates, i);
        if (json_same(json_object_get(kept, "settings"), json_object_get(document, "settings")) &&
            json_same(json_object_get(kept, "version"), json_object_get(document, "version")))
            found = json_deep_copy(json_item(results_runs(kept), 0));
    }
    run_log->found += found != NULL;
    pthread_mutex_unlock(&run_log->lock);
    return found;
}

bool run_log_add(RunLog *run_log, const json_t *document, const json_t *run, MxofError *error)
{
    pthread_mutex_lock(&run_log->lock);
    json_t *line = json_deep_copy(document);
    json_array_append_new(results_runs(line), json_deep_copy(run));
    const bool ok = (json_dumpf(line, run_log->file, JSON_COMPACT | JSON_STYLE) == 0 &&
                     fputc('\n', run_log->file) != EOF && fflush(run_log->file) == 0) ||
                    error_failure(error, "cannot write %s: %s", run_log->path, strerror(errno));
    json_decref(line);
    pthread_mutex_unlock(&run_log->lock);
    return ok;
}

int run_log_held(const RunLog *run_log)
{
    return json_count(run_log->documents);
}

int run_log_found(const RunLog *run_log)
{
    return run_log->found;
}
