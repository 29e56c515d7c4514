/* mxof record: play a tour without a terminal, and write it down. */

#include "cli/command.h"
#include "cli/progress.h"
#include "screen/draw/svg.h"
#include "screen/tui/film_formats.h"
#include "screen/tui/theme_file.h"

static bool write_in(const char *folder, const char *name, Text *content, MxofError *error)
{
    Text path = {0};
    text_printf(&path, "%s/%s", folder, name);
    const bool ok = command_export(text_string(&path), content, error);
    text_free(&path);
    return ok;
}

static bool write_handout(const Film *film, const char *folder, MxofError *error)
{
    Text name = {0};
    Text content = {0};
    bool ok = true;
    for (int i = 0; ok && i < film->count; i++) {
        if (!film_picture_name(&name, film, i))
            continue;
        svg_of_canvas(&content, &film->frames[i].canvas, film->theme);
        ok = write_in(folder, text_string(&name), &content, error);
    }
    text_free(&name);
    if (ok)
        film_to_handout(&content, film);
    return ok && write_in(folder, "handout.md", &content, error);
}

static bool write_all(const Film *film, const Options *options, MxofError *error)
{
    Text content = {0};
    if (options->cast)
        film_to_cast(&content, film);
    if (!command_export(options->cast, &content, error))
        return false;
    if (options->svg)
        film_to_svg(&content, film);
    return command_export(options->svg, &content, error) &&
           (!options->handout || write_handout(film, options->handout, error));
}

static bool record(const Options *options, MxofError *error)
{
    if (!options->cast && !options->svg && !options->handout)
        return error_input(error, "say what to write: --cast FILE, --svg FILE or --handout DIR");
    Theme theme;
    Scenario *scenario = theme_load(&theme, options->theme ? options->theme : "default", error)
                             ? command_scenario(options->operands.words[0], options, error)
                             : NULL;
    Film film = {scenario, &theme, .frames = NULL};
    bool ok = scenario != NULL;
    if (ok) {
        Progress progress;
        progress_begin(&progress, options);
        ok = film_shoot(&film, options->jobs, progress.monitor.stop, error);
        ok = progress_end(&progress, error) && ok && write_all(&film, options, error);
    }
    film_free(&film);
    scenario_free(scenario);
    return ok;
}

const Command record_command = {
    "record",
    "SCENARIO",
    1,
    1,
    "play its tour without a terminal, for a cast, a handout or an animation",
    SCENARIO_FLAGS " cast handout svg theme force jobs quiet",
    record};
