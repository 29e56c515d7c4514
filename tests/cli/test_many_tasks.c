/* More tasks than a word has bits: outputs, labels and sites, saved, resumed and on the screen. */
#include <stdio.h>

#include "report/output/json.h"
#include "scenario/model/model.h"
#include "support/tty.h"

TEST(a_set_agrees_with_an_array_of_flags)
{
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        bool flags[MAX_TASKS] = {false};
        TaskSet set = {{0}};
        for (int i = 0; i < round; i++) {
            const int task = random_below(&random, MAX_TASKS);
            flags[task] = !flags[task];
            (flags[task] ? task_set_add : task_set_remove)(&set, task);
        }
        const int bound = random_below(&random, MAX_TASKS + 1);
        const TaskSet low = task_set_common(set, task_set_below(bound));
        const TaskSet high = task_set_without(set, low);
        int member = task_set_first(set);
        int count = 0;
        for (int task = 0; task < MAX_TASKS; task++) {
            assert_int_equal(task_set_has(high, task), flags[task] && task >= bound);
            assert_int_equal(member == task, flags[task]);
            member = flags[task] ? task_set_after(set, task) : member;
            count += flags[task];
        }
        assert_int_equal(member, NO_TASK);
        assert_int_equal(task_set_count(set), count);
        assert_true(task_set_equal(task_set_union(low, high), set));
        assert_int_equal(task_set_equal(low, set), task_set_is_empty(high));
    }
}

/* The pinned pupils have taken CFs from teachers, whose numbers began at 64. */
TEST(old_models_still_credit_their_teachers)
{
    for (int format = 2; format <= 3; format++) {
        char path[64];
        snprintf(path, sizeof path, "tests/fixtures/format-%d/taught.mxof", format);
        Model model;
        MxofError error;
        require(model_load(&model, fixture_path(path), &error), "%s", error.message);
        const System *system = model.system;
        int taught = 0;
        for (int task = 0; task < system->task_count; task++) {
            const Features *features = &system->tasks[task]->learner.features;
            for (int id = 0; id < features->store.count; id++) {
                const int source = features->notes[id].origin.source;
                const bool of_teacher = source >= FIRST_TEACHER &&
                                        source < FIRST_TEACHER + system->setup.teacher_set->count;
                assert_true(source < system->task_count || of_teacher || source == SOURCE_HINT);
                taught += of_teacher;
            }
        }
        assert_true(taught > 0);
        model_free(&model);
    }
}

static const json_t *first_run(const json_t *results)
{
    return json_item(json_object_get(results, "runs"), 0);
}

static void assert_resumes_alike(const char *source)
{
    assert_int_equal(program_run("run %s --trials 250 --save half.mxof --force && "
                                 "\"$MXOF\" run --resume half.mxof --trials 500 --save two.mxof "
                                 "--force && \"$MXOF\" run %s --trials 500 --save one.mxof --force "
                                 "&& cmp one.mxof two.mxof",
                                 source, source)
                         .status,
                     0);
}

/* Output k is 1 on the inputs whose number has a 1 at bit k % 4. */
TEST(a_table_of_256_outputs_is_learned_resumed_and_shown)
{
    Text pla = {0};
    text_printf(&pla, ".i 4\n.o %d\n", MAX_TASKS);
    for (int row = 0; row < 16; row++)
        for (int cell = 0; cell < 4 + MAX_TASKS; cell++)
            text_printf(&pla, cell < 3 + MAX_TASKS ? "%d" : "%d\n", row >> cell % 4 & 1);
    fixture_write("wide.pla", text_string(&pla));
    text_free(&pla);
    assert_resumes_alike("wide.pla --set population=40");
    const char *out = program_run("rules one.mxof").out;
    assert_contains(out, "z65 = x1\n");
    assert_contains(out, "z255 = x3\n");
    Tty tty = tty_start(120, 40, "", "--resume one.mxof --paused --no-twin");
    tty_expect(&tty, "z0");
    tty_do(&tty, "\r", "output 1 of the table");
    tty_do(&tty, "\033[Z", "z255  output 256 of the table");
    tty_quit(&tty);
}

static void write_site_row(Text *out, int row, Random *random)
{
    const bool wet = random_coin(random);
    text_printf(out, "farm%d,%d,%d,%s\n", row % 66, wet, random_coin(random), wet ? "rot" : "fine");
}

/* The file of the 65th site once had the number of the test file. */
TEST(the_sites_after_the_64th_have_rows_of_their_own)
{
    fixture_table("farms.csv", "farm,wet,warm,crop\n", 66 * 12, 1, write_site_row);
    fixture_table("later.csv", "farm,wet,warm,crop\n", 66 * 4, 2, write_site_row);
    assert_resumes_alike("farms.csv --target crop --tasks-by farm --test later.csv --readout vote");
    json_t *results = program_json("run --resume one.mxof");
    const json_t *tasks = json_object_get(first_run(results), "tasks");
    assert_int_equal(json_count(tasks), 66);
    assert_true(json_number_at(json_object_get(first_run(results), "held_out"), "accuracy") > 0.9);
    assert_int_equal(json_number_at(json_object_get(first_run(results), "held_out"), "rows"),
                     66 * 4);
    json_decref(results);
}

enum { LABELS = 130 };

static void write_labelled_row(Text *out, int row, Random *random)
{
    (void)row;
    const int kind = random_below(random, 3);
    text_printf(out, "kind%d", kind);
    for (int label = 0; label < LABELS; label++)
        text_printf(out, ",%d", label % 3 == kind);
    text_add(out, "\n");
}

TEST(the_read_out_answers_every_label_after_it_is_saved)
{
    Text header = {0};
    text_add(&header, "kind");
    for (int label = 0; label < LABELS; label++)
        text_printf(&header, ",tag%d", label);
    text_add(&header, "\n");
    fixture_table("tags.csv", text_string(&header), 60, 1, write_labelled_row);
    text_free(&header);
    assert_int_equal(
        program_run("run tags.csv --target 2-%d --trials 250 --save tags.mxof", 1 + LABELS).status,
        0);
    assert_contains(program_run("predict tags.mxof tags.csv --score").err,
                    "100.0% of the labels are right on the 60");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_agrees_with_an_array_of_flags),
        cmocka_unit_test(old_models_still_credit_their_teachers),
        cmocka_unit_test(a_table_of_256_outputs_is_learned_resumed_and_shown),
        cmocka_unit_test(the_sites_after_the_64th_have_rows_of_their_own),
        cmocka_unit_test(the_read_out_answers_every_label_after_it_is_saved),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
