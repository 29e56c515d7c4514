#include "scenario/model/paths.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

static int folder_length(const char *path)
{
    return (int)(file_base_name(path) - path);
}

static void add_way(Text *way, const char *model_path, const char *path)
{
    char folder[PATH_MAX];
    char from[PATH_MAX + 1];
    char to[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(model_path), model_path);
    size_t common = 0;
    if (realpath(folder, from) && realpath(path, to)) {
        memcpy(from + strlen(from), "/", sizeof "/");
        for (size_t i = 0; from[i] && from[i] == to[i]; i++)
            common = from[i] == '/' ? i + 1 : common;
    }
    for (size_t i = common; common > 1 && from[i]; i++)
        text_add(way, from[i] == '/' ? "../" : "");
    text_add(way, common > 1 ? to + common : file_base_name(path));
}

void model_paths_store(Scenario *scenario, const char *model_path)
{
    const char **paths[MAX_DATA_PATHS];
    for (int i = scenario_data_paths(scenario, paths) - 1; i >= 0; i--) {
        Text way = {0};
        add_way(&way, model_path, *paths[i]);
        *paths[i] = arena_take(&scenario->arena, &way);
    }
}

/*
 * Format 1 stored a path as it was typed, and put the model's folder before it at each resumption.
 * So the file is looked for under ever shorter ends of the path, from that folder and from here.
 */
static void add_old_path(Text *found, const char *model_path, const char *stored)
{
    for (const char *rest = stored; rest; rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL) {
        for (int beside = *rest != '/'; beside >= 0; beside--) {
            text_clear(found);
            text_printf(found, "%.*s%s", beside ? folder_length(model_path) : 0, model_path, rest);
            if (file_exists(text_string(found)))
                return;
        }
    }
}

void model_paths_restore(Scenario *scenario, const char *model_path, int format)
{
    const char **paths[MAX_DATA_PATHS];
    for (int i = scenario_data_paths(scenario, paths) - 1; i >= 0; i--) {
        Text found = {0};
        if (format == 1)
            add_old_path(&found, model_path, *paths[i]);
        else
            text_printf(&found, "%.*s%s", folder_length(model_path), model_path, *paths[i]);
        *paths[i] = arena_take(&scenario->arena, &found);
    }
}

static void save_origin(Archive *out, const char *model_path, const char *path)
{
    Text way = {0};
    add_way(&way, model_path, path);
    archive_text(out, &(const char *){text_string(&way)}, NULL);
    out->out->failed |= way.failed;
    text_free(&way);
}

void model_paths_save_origins(Archive *out, const Scenario *scenario, const char *model_path)
{
    const WordList others = scenario->from_model ? scenario->origins : scenario->teachers;
    const bool own = !scenario->from_model && file_would_be_replaced(scenario->path);
    int count = others.count + own;
    archive_count(out, &count, MAX_TASKS + 1);
    for (int i = 0; i < count; i++)
        save_origin(out, model_path, i < others.count ? others.words[i] : scenario->path);
}

void model_paths_load_origins(Archive *in, Scenario *scenario, const char *model_path)
{
    int count = 0;
    archive_count(in, &count, MAX_TASKS + 1);
    const char **paths = arena_alloc(&scenario->arena, (size_t)count + 1, sizeof *paths);
    scenario->origins = (WordList){paths, paths ? count : 0};
    for (int i = 0; i < scenario->origins.count; i++) {
        archive_text(in, &paths[i], &scenario->arena);
        paths[i] = arena_printf(&scenario->arena, "%.*s%s", folder_length(model_path), model_path,
                                paths[i]);
    }
}
