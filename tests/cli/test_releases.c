/* The two promises: what scripts/pin-release recorded of each release still holds. */
#include <glob.h>
#include <stdio.h>

#include "cli/command.h"
#include "report/experiment/results.h"
#include "scenario/model/model.h"
#include "screen/draw/theme.h"
#include "screen/tui/theme_file.h"
#include "support/program.h"

static const char *const releases[] = {"format-1", "format-2", "format-3", "format-4"};

/* Later releases may add fields. Without `values`, only the names and types must stay. */
static void assert_holds(json_t *old, const json_t *now, bool values, const char *where)
{
    require(now, "%s is gone", where);
    char inner[512];
    for (void *at = json_object_iter(old); at; at = json_object_iter_next(old, at)) {
        const char *key = json_object_iter_key(at);
        snprintf(inner, sizeof inner, "%.400s.%.60s", where, key);
        assert_holds(json_object_iter_value(at), json_object_get(now, key),
                     values && strcmp(key, "version") != 0, inner);
    }
    for (int i = 0; i < (values ? json_count(old) : min_int(json_count(old), 1)); i++)
        assert_holds(json_item(old, i), json_item(now, i), values, where);
    if (!values)
        require(json_typeof(old) == json_typeof(now) || json_is_null(old) || json_is_null(now) ||
                    (json_is_number(old) && json_is_number(now)) ||
                    (json_is_boolean(old) && json_is_boolean(now)),
                "%s has another type", where);
    else if (json_is_array(old) || json_is_object(old))
        require(json_count(old) == json_count(now), "%s has another length", where);
    else if (json_is_number(old) && json_is_number(now))
        require(json_number_value(old) == json_number_value(now), "%s is %g, not %g", where,
                json_number_value(now), json_number_value(old));
    else
        require(json_equal(old, now), "%s has another value", where);
}

static void unpack(const char *release)
{
    const Ran ran = program_run("--version && F='%s' && cp \"$F\"/inputs/* \"$F\"/%s/* .",
                                fixture_path("tests/fixtures"), release);
    require(ran.status == 0, "%s", ran.err);
}

TEST(models_and_results_hold_and_print_what_they_did)
{
    for (int release = 0; release < COUNT_OF(releases); release++) {
        glob_t pins;
        unpack(releases[release]);
        assert_int_equal(glob("*.json", 0, NULL, &pins), 0);
        for (size_t i = 0; i < pins.gl_pathc; i++) {
            json_t *pin = json_load_file(pins.gl_pathv[i], 0, NULL);
            json_t *now = program_json(json_text_at(pin, "command"));
            assert_holds(json_object_get(pin, "output"), now,
                         strcmp(json_text_at(pin, "kept"), "values") == 0, pins.gl_pathv[i]);
            json_decref(pin);
            json_decref(now);
            remove(pins.gl_pathv[i]);
        }
        globfree(&pins);
    }
}

TEST(every_model_goes_on_learning)
{
    for (int release = 0; release < COUNT_OF(releases); release++) {
        glob_t models;
        unpack(releases[release]);
        assert_int_equal(glob("*.mxof", 0, NULL, &models), 0);
        for (size_t i = 0; i < models.gl_pathc; i++) {
            Model model;
            MxofError error;
            require(model_load(&model, models.gl_pathv[i], &error), "%s", error.message);
            const int trials = model.system->tasks[0]->learner.trials;
            fixture_advance(model.system, 2000);
            assert_int_equal(model.system->tasks[0]->learner.trials, trials + 2000);
            model.scenario->trials = model.system->trial;
            assert_true(model_save(&model, "renewed", &error));
            model_free(&model);
            require(model_load(&model, "renewed", &error), "%s", error.message);
            model_free(&model);
            remove(models.gl_pathv[i]);
        }
        globfree(&models);
    }
}

/* CHANGELOG.md has the upgrade step for each. */
static const char *const removed[] = {"cv --repeats", "cv --test", "cv --holdout", NULL};

/* A line such as "run --seed". */
static bool is_taken(const char *line)
{
    const char *flag = strstr(line, " --");
    for (const Command *const *command = commands; flag && *command; command++)
        if (strlen((*command)->name) == (size_t)(flag - line) &&
            strncmp((*command)->name, line, (size_t)(flag - line)) == 0)
            return option_listed(&(Field){.name = flag + 3}, (*command)->flags) ||
                   strcmp(flag, " --help") == 0;
    return false;
}

TEST(flags_and_theme_keys_are_still_taken)
{
    for (int release = 0; release < COUNT_OF(releases); release++) {
        unpack(releases[release]);
        char *flags = strdup(fixture_read("flags.txt"));
        int count = 0;
        char *rest = NULL;
        for (char *line = strtok_r(flags, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest), count++)
            require(is_taken(line) != (words_find(removed, line) >= 0), "mxof %s", line);
        assert_true(count > 100);
        free(flags);
        Theme theme;
        MxofError error;
        require(theme_load(&theme, "theme.yaml", &error), "%s", error.message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_and_results_hold_and_print_what_they_did),
        cmocka_unit_test(every_model_goes_on_learning),
        cmocka_unit_test(flags_and_theme_keys_are_still_taken),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
