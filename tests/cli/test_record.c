/* mxof record, which also takes every lesson to its end at 80x24. */
#include <stdio.h>

#include "scenario/catalogue.h"
#include "support/program.h"

TEST(every_lesson_has_a_picture_of_each_step_and_a_question)
{
    Catalogue catalogue;
    MxofError error;
    assert_true(catalogue_load(&catalogue, &error));
    for (int i = 0; catalogue.scenarios[i]->tour_count; i++) {
        const Scenario *lesson = catalogue.scenarios[i];
        const Ran ran = program_run("record %s --handout %s", lesson->path, lesson->path);
        require(ran.status == 0, "%s", ran.err);
        char path[200];
        for (int step = 1; step <= lesson->tour_count; step++) {
            char title[40];
            snprintf(path, sizeof path, "%s/step-%02d.svg", lesson->path, step);
            snprintf(title, sizeof title, "Tour %d/%d", step, lesson->tour_count);
            assert_contains(fixture_read(path), title);
        }
        snprintf(path, sizeof path, "%s/handout.md", lesson->path);
        assert_contains(fixture_read(path), "**Question.**");
        assert_contains(fixture_read(path), "## Answers");
    }
    catalogue_free(&catalogue);
}

TEST(a_recording_repeats_and_replaces_nothing_unasked)
{
    assert_int_equal(program_run("record welcome --cast a.cast --svg a.svg --jobs 1").status, 0);
    assert_int_equal(
        program_run("record welcome --cast b.cast --jobs 2 && cmp a.cast b.cast").status, 0);
    const char *cast = fixture_read("a.cast");
    double last = -1;
    assert_contains(cast, "{\"version\":2,\"width\":80,\"height\":24,");
    for (const char *line = strchr(cast, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        json_t *event = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
        assert_true(json_array_size(event) == 3 &&
                    json_number_value(json_array_get(event, 0)) > last);
        last = json_number_value(json_array_get(event, 0));
        json_decref(event);
    }
    assert_in_range(strlen(fixture_read("a.svg")), 10000, 1000000);
    assert_refused("record welcome --cast a.cast", "--force");
    assert_refused("record welcome", "say what to write");
}

TEST(a_caption_stays_text_in_a_handout)
{
    fixture_write("odd.yaml", "trials: 500\ntitle: <b>x</b>\ntasks: [{formula: D0}]\ntour: [{say: "
                              "\"[a](b) \\e[2J\", choices: ['*', '<i>'], answer: 2}]");
    assert_int_equal(program_run("record odd.yaml --handout odd").status, 0);
    assert_contains(fixture_read("odd/handout.md"), "# \\<b\\>x");
    assert_contains(fixture_read("odd/handout.md"), "\\[a\\](b)");
    assert_lacks(fixture_read("odd/handout.md"), "\033");
    assert_refused("record odd.yaml --handout odd", "exists");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_has_a_picture_of_each_step_and_a_question),
        cmocka_unit_test(a_recording_repeats_and_replaces_nothing_unasked),
        cmocka_unit_test(a_caption_stays_text_in_a_handout),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
