#include "scenario/shipped.h"

#include <string.h>

#include "base/decode.h"
#include "base/file.h"
#include "base/words.h"
#include "scenario/document.h"

const ShippedFile *shipped_find(const ShippedFile *files, const char *name)
{
    for (; files->name; files++)
        if (words_equal(files->name, name))
            return files;
    return NULL;
}

bool shipped_or_file(const ShippedFile *files, const char *name, const char *noun, Text *source,
                     Text *notices, MxofError *error)
{
    if (file_exists(name) || strpbrk(name, "/."))
        return file_read(name, MAX_YAML_MB, source, error) &&
               decode_text(source, name, NULL, notices, error);
    return shipped_read(files, name, noun, source, error);
}

bool shipped_read(const ShippedFile *files, const char *name, const char *noun, Text *source,
                  MxofError *error)
{
    const ShippedFile *file = shipped_find(files, name);
    if (file) {
        text_add(source, file->content);
        return !source->failed || error_memory(error);
    }
    Suggestion suggestion = {.typed = name};
    for (; files->name; files++)
        suggestion_consider(&suggestion, files->name);
    return error_input(error, "'%.80s' is neither a file nor a shipped %s: %s", name, noun,
                       suggestion_advice(&suggestion));
}
