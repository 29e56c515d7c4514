#include "experiment/logbook.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/must.h"
#include "experiment/merge.h"

struct Logbook {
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

static bool read_and_mend(Logbook *logbook, Text *text, MxofError *error)
{
    const char *path = logbook->path;
    if (file_exists(path) && !file_read(path, MAX_RESULTS_MB, text, error))
        return false;
    const size_t old_length = text->length;
    text->length = untorn_length(text);
    if (text->length < old_length)
        text->bytes[text->length] = '\0';
    const size_t length = text->length;
    const bool unended = length > 0 && text->bytes[length - 1] != '\n';
    if (length > 0 && !results_parse(logbook->documents, text, path, error))
        return false;
    if (length > 0 && strncmp(text->bytes, line_start, strlen(line_start)) != 0)
        return error_input(error, "%s was not written by --keep, so nothing will be added to it",
                           path);
    logbook->file = fopen(path, "a");
    return (logbook->file &&
            (length == old_length || ftruncate(fileno(logbook->file), (off_t)length) == 0) &&
            (!unended || fputc('\n', logbook->file) != EOF)) ||
           file_blame(path, error);
}

static void index_by_seed(Logbook *logbook)
{
    for (int i = 0; i < json_count(logbook->documents); i++) {
        json_t *document = json_item(logbook->documents, i);
        const Numeral seed = numeral_grouped(results_seed(json_item(results_runs(document), 0)));
        if (!json_object_get(logbook->by_seed, seed.text))
            json_object_set_new(logbook->by_seed, seed.text, json_array());
        json_array_append(json_object_get(logbook->by_seed, seed.text), document);
    }
}

Logbook *logbook_open(const char *path, MxofError *error)
{
    Logbook *logbook = must_alloc(1, sizeof *logbook);
    *logbook = (Logbook){.path = path, .documents = json_array(), .by_seed = json_object()};
    pthread_mutex_init(&logbook->lock, NULL);
    Text text = {0};
    const bool ok = read_and_mend(logbook, &text, error);
    text_free(&text);
    index_by_seed(logbook);
    if (ok)
        return logbook;
    logbook_close(logbook);
    return NULL;
}

void logbook_close(Logbook *logbook)
{
    if (!logbook)
        return;
    if (logbook->file)
        fclose(logbook->file);
    pthread_mutex_destroy(&logbook->lock);
    json_decref(logbook->documents);
    json_decref(logbook->by_seed);
    free(logbook);
}

json_t *logbook_find(Logbook *logbook, const json_t *document, int64_t seed)
{
    json_t *found = NULL;
    pthread_mutex_lock(&logbook->lock);
    const json_t *candidates = json_object_get(logbook->by_seed, numeral_grouped(seed).text);
    for (int i = 0; !found && i < json_count(candidates); i++) {
        const json_t *kept = json_item(candidates, i);
        if (json_same(json_object_get(kept, "settings"), json_object_get(document, "settings")) &&
            json_same(json_object_get(kept, "version"), json_object_get(document, "version")))
            found = json_deep_copy(json_item(results_runs(kept), 0));
    }
    logbook->found += found != NULL;
    pthread_mutex_unlock(&logbook->lock);
    return found;
}

bool logbook_add(Logbook *logbook, const json_t *document, const json_t *run, MxofError *error)
{
    pthread_mutex_lock(&logbook->lock);
    json_t *line = json_deep_copy(document);
    json_array_append_new(results_runs(line), json_deep_copy(run));
    const bool ok = (json_dumpf(line, logbook->file, JSON_COMPACT | JSON_STYLE) == 0 &&
                     fputc('\n', logbook->file) != EOF && fflush(logbook->file) == 0) ||
                    error_failure(error, "cannot write %s: %s", logbook->path, strerror(errno));
    json_decref(line);
    pthread_mutex_unlock(&logbook->lock);
    return ok;
}

int logbook_held(const Logbook *logbook)
{
    return json_count(logbook->documents);
}

int logbook_found(const Logbook *logbook)
{
    return logbook->found;
}
