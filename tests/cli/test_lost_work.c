/* The ways in which a run could be lost. */
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "scenario/model/model.h"
#include "support/tty.h"

#define TINY "tiny.yaml --pace 0 --no-twin"

static int trials_in(const char *path)
{
    Model model;
    MxofError error;
    require(model_load(&model, path, &error), "%s", error.message);
    const int trials = model.system->trial;
    model_free(&model);
    return trials;
}

static void write_tiny(void)
{
    fixture_write("tiny.yaml",
                  "trials: 2000\nparameters: {population: 10}\ntasks: [{formula: D0}]");
}

static void assert_ends(Tty *tty, int signal_number, int code)
{
    const int status = tty_wait(tty);
    assert_int_equal(WIFSIGNALED(status) ? WTERMSIG(status) : 0, signal_number);
    assert_int_equal(WIFEXITED(status) ? WEXITSTATUS(status) : 0, code);
}

TEST(a_signal_saves_the_run_and_then_ends_it)
{
    static const int signals[] = {SIGINT, SIGHUP, SIGTERM};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        Tty tty = tty_start(
            80, 24, "",
            "run hierarchical --set population=200 --trials 1e9 --save stopped.mxof --force");
        tty_expect(&tty, "left");
        kill(tty.pid, signals[i]);
        tty_expect(&tty, "go on with --resume stopped.mxof");
        assert_ends(&tty, signals[i] == SIGTERM ? 0 : signals[i], signals[i] == SIGTERM);
        tty_free(&tty);
    }
    Model model;
    MxofError error;
    assert_true(model_load(&model, "stopped.mxof", &error) && model.system->trial > 0);
    System *unbroken = fixture_system(model.scenario, 1, model.system->trial);
    assert_same_state(model.system, unbroken);
    system_free(unbroken);
    model_free(&model);
}

static void await_file(Tty *tty, const char *path)
{
    for (int i = 0; i < 3000 && !file_exists(path); i++)
        tty_pump(tty, 10);
}

TEST(a_long_run_saves_itself_and_outlives_an_ignored_hang_up)
{
    static const char *const commands[] = {"run", ""};
    write_tiny();
    for (int i = 0; i < COUNT_OF(commands); i++) {
        char arguments[100];
        snprintf(arguments, sizeof arguments,
                 "%s tiny.yaml --trials 1e9 --save m.mxof --save-every 0.02", commands[i]);
        remove("m.mxof");
        Tty tty = tty_start(80, 24, "sh -c 'trap \"\" HUP; exec \"$0\" \"$@\"'", arguments);
        await_file(&tty, "m.mxof");
        kill(tty.pid, SIGHUP);
        for (int later = 0; later < 3; later++) {
            assert_int_equal(remove("m.mxof"), 0);
            await_file(&tty, "m.mxof");
        }
        kill(tty.pid, SIGKILL);
        assert_ends(&tty, SIGKILL, 0);
        assert_true(trials_in("m.mxof") > 0);
        tty_free(&tty);
    }
}

static Tty restart_from_saved(void)
{
    write_tiny();
    program_run("run tiny.yaml --save m.mxof --force");
    Tty tty = tty_start(80, 24, "", "--resume m.mxof --save m.mxof --paused");
    tty_expect(&tty, "trial 2,000");
    tty_do(&tty, "r.", "trial 250 ");
    return tty;
}

TEST(no_key_replaces_saved_work_without_a_question)
{
    static const struct {
        const char *answer;
        int trials;
    } cases[] = {{"\rq", 2000}, {"n", 2000}, {"y", 250}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tty tty = restart_from_saved();
        tty_do(&tty, "q", "m.mxof holds other work, of 2,000 trials");
        tty_send(&tty, cases[i].answer);
        assert_ends(&tty, 0, 0);
        assert_int_equal(trials_in("m.mxof"), cases[i].trials);
        tty_free(&tty);
    }
    Tty tty = restart_from_saved();
    kill(tty.pid, SIGTERM);
    assert_ends(&tty, SIGTERM, 0);
    assert_contains(text_string(&tty.output), "trial 250 is saved as m-2.mxof");
    assert_int_equal(trials_in("m.mxof"), 2000);
    assert_int_equal(trials_in("m-2.mxof"), 250);
    tty_free(&tty);
    assert_refused("tiny.yaml --paused --save m.mxof", "add --force");
}

TEST(a_long_unsaved_run_is_offered_a_file)
{
    write_tiny();
    Tty tty = tty_start(80, 24, "", TINY " --trials 250000");
    tty_expect(&tty, "finished");
    tty_do(&tty, "r", "250,000 trials are not saved. Restart");
    tty_do(&tty, "n" HOME, "trial 0 ");
    tty_do(&tty, "q", "Save them as a model?");
    tty_send(&tty, "y\r");
    assert_ends(&tty, 0, 0);
    assert_int_equal(trials_in("model.mxof"), 250000);
    tty_free(&tty);
}

static Tty type_a_task(const char *name)
{
    Tty tty = tty_start(80, 24, "", "new --paused");
    tty_expect(&tty, "add a task");
    Text keys = {0};
    text_printf(&keys, "a%s = lamp & away\r", name);
    tty_do(&tty, text_string(&keys), "joins. Space goes on");
    text_free(&keys);
    return tty;
}

TEST(a_signal_rescues_an_unsaved_sheet_and_replaces_no_file)
{
    static const struct {
        int signal_number;
        const char *task, *path;
    } cases[] = {{SIGHUP, "first", "rescued.yaml"}, {SIGINT, "second", "rescued-2.yaml"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tty tty = type_a_task(cases[i].task);
        kill(tty.pid, cases[i].signal_number);
        assert_ends(&tty, cases[i].signal_number, 0);
        assert_contains(strstr(text_string(&tty.output), "the sheet is saved as"), cases[i].path);
        tty_free(&tty);
    }
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(program_run("check %s", cases[i].path).out, cases[i].task);

    Tty tty = type_a_task("unwanted");
    tty_do(&tty, "q", "n lose them");
    tty_await_frame(&tty); /* or the answer may pass for part of a paste */
    tty_send(&tty, "n");
    assert_ends(&tty, 0, 0);
    tty_free(&tty);
    tty = type_a_task("kept");
    tty_do(&tty, "s\r", "Saved mine.yaml");
    kill(tty.pid, SIGHUP);
    assert_ends(&tty, SIGHUP, 0);
    tty_free(&tty);
    assert_false(file_exists("rescued-3.yaml"));
}

TEST(a_failed_save_is_told_and_withholds_nothing)
{
    write_tiny();
    const Ran ran =
        program_run("--version >/dev/null; ulimit -f 4; \"$MXOF\" run tiny.yaml --save large.mxof");
    assert_contains(ran.err, "cannot write large.mxof");
    assert_contains(ran.out, "solved at");
    assert_int_equal(ran.status, 1);
    mkdir("gone", 0777);
    Tty tty = tty_start(100, 24, "", TINY " --save gone/m.mxof");
    tty_expect(&tty, "finished");
    assert_int_equal(rmdir("gone"), 0);
    tty_do(&tty, "q", "Save under another name?");
    tty_send(&tty, "\003");
    assert_ends(&tty, SIGINT, 0);
    assert_contains(strstr(text_string(&tty.output), "\033[?1049l"), "cannot write gone/m.mxof");
    tty_free(&tty);
}

static void assert_scenario_replays(const char *arguments)
{
    remove("what-if.yaml");
    Tty tty = tty_start(100, 24, "", arguments);
    tty_expect(&tty, "finished");
    tty_do(&tty, "ws\025what-if.yaml\r", "which replays this run");
    tty_quit(&tty);
    assert_int_equal(program_run("check what-if.yaml").status, 0);
}

TEST(a_model_finds_its_data_and_hides_its_owner)
{
    mkdir("models", 0777);
    fixture_write("d.csv", "a,y\n1,p\n3,q\n1,p\n3,q\n");
    program_run("run \"$PWD/d.csv\" --target y --trials 9 --save models/m.mxof && cp models/m.mxof "
                "first.mxof");
    program_run("run --resume models/m.mxof --save models/m.mxof");
    assert_int_equal(
        program_run("--version; cmp first.mxof models/m.mxof && ! grep -q mxof-test first.mxof")
            .status,
        0);
    assert_scenario_replays("--resume models/m.mxof");
    program_run(
        "--version; F='%s'; cp \"$F\"/inputs/*.csv . && cp \"$F\"/format-1/resumed.mxof models",
        fixture_path("tests/fixtures"));
    assert_scenario_replays("--resume models/resumed.mxof");
}

TEST(outputs_keep_their_mode_and_may_be_streams)
{
    write_tiny();
    fixture_write("curves.csv", "old");
    chmod("curves.csv", 0664);
    umask(077);
    program_run("run tiny.yaml --curves curves.csv --force");
    struct stat status;
    assert_true(stat("curves.csv", &status) == 0 && status.st_size > 3);
    assert_int_equal(status.st_mode & 0777, 0664);
    for (int piped = 0; piped < 2; piped++) {
        const Ran ran = program_run("run tiny.yaml --curves /dev/stdout %s", piped ? "| cat" : "");
        assert_contains(ran.out, "solved at");
        assert_contains(ran.out, "task,label,trial");
    }
}

TEST(results_merge_whatever_a_tool_made_of_their_numbers)
{
    write_tiny();
    program_run("run tiny.yaml --format json >1.json; \"$MXOF\" run tiny.yaml --seed 2 --format "
                "json | sed 's/10\\.0,/10,/' >2.json");
    assert_contains(fixture_read("2.json"), "\"epsilon_0\": 10,");
    assert_contains(program_run("report 1.json 2.json").out, "2 seeds");
}

TEST(a_run_replaces_only_the_model_that_it_resumed)
{
    fixture_write("own.yaml", "trials: 1000\ntasks: [{problem: even-parity, bits: 3}]");
    assert_int_equal(
        program_run(
            "run own.yaml --save own.mxof && cp own.mxof own.copy && ln -s own.mxof link.mxof")
            .status,
        0);
    assert_refused("run own.yaml --trials 500 --save own.mxof", "add --force");
    assert_refused("rules own.yaml --save own.mxof", "add --force");
    assert_refused("own.yaml --save own.mxof", "add --force");
    assert_refused("run own.yaml --teacher own.mxof --save link.mxof --force", "is an input");
    assert_refused("run own.yaml --curves ./own.yaml --force", "is an input");
    assert_refused("run --resume own.mxof --svg link.mxof --force", "is an input");
    assert_int_equal(
        program_run(
            "--version && mkdir -p later && \"$MXOF\" run own.yaml --teacher own.mxof --save "
            "pupil.mxof && \"$MXOF\" run --resume pupil.mxof --save later/second.mxof")
            .status,
        0);
    assert_refused("run --resume pupil.mxof --curves own.yaml --force", "is an input");
    assert_refused("run --resume later/second.mxof --svg own.yaml --force", "is an input");
    assert_refused("run --resume later/second.mxof --curves own.mxof --force", "is an input");
    assert_refused("record own.yaml --cast own.yaml --force", "is an input");
    assert_refused("run own.yaml --save x --curves ./x", "two outputs");
    assert_refused("run own.yaml --keep x --svg ./x", "two outputs");
    assert_int_equal(program_run("--version; cmp own.mxof own.copy").status, 0);
    assert_int_equal(program_run("run --resume own.mxof --trials 1500 --save link.mxof").status, 0);
    assert_int_equal(
        program_run("run own.yaml --save own.mxof --force && cmp own.mxof own.copy").status, 0);
}

TEST(a_model_that_appears_during_a_run_is_left_alone)
{
    Tty tty = tty_start(100, 30, "", "hierarchical --paused --save race.mxof");
    tty_do(&tty, ".", "250");
    assert_int_equal(
        program_run("run hierarchical --trials 1000 --save race.mxof && cp race.mxof race.copy")
            .status,
        0);
    tty_quit(&tty);
    assert_int_equal(program_run("rules race-2.mxof && cmp race.mxof race.copy").status, 0);
}

TEST(the_screen_never_saves_over_an_input)
{
    fixture_write("in.yaml", "tasks: [{problem: even-parity, bits: 3}]");
    Tty tty = tty_start(100, 30, "", "in.yaml --paused");
    tty_expect(&tty, "parity3");
    tty_do(&tty, "s\025in.yaml\r\r", "is an input");
    tty_send(&tty, "\033");
    tty_expect_gone(&tty, "is an input");
    tty_quit(&tty);
    assert_contains(fixture_read("in.yaml"), "even-parity");
}

TEST(closed_streams_do_not_spill_into_a_log)
{
    program_run("run hierarchical --trials 250 --keep closed.jsonl >&- 2>&-");
    program_run("run hierarchical --trials 250 --runs 2 --keep closed.jsonl 2>&-");
    assert_contains(program_run("report closed.jsonl").out, "2 seeds");
}

TEST(a_file_name_that_is_not_utf8_still_gives_a_cast_and_a_model)
{
    fixture_write("caf\xE9.yaml", "trials: 500\ntasks: [{problem: even-parity, bits: 3}]");
    assert_int_equal(program_run("record caf?.yaml --cast cafe.cast").status, 0);
    assert_contains(fixture_read("cafe.cast"), "{\"version\":2,");
    assert_int_equal(
        program_run("run caf?.yaml --save cafe.mxof && \"$MXOF\" rules cafe.mxof").status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_saves_the_run_and_then_ends_it),
        cmocka_unit_test(a_long_run_saves_itself_and_outlives_an_ignored_hang_up),
        cmocka_unit_test(no_key_replaces_saved_work_without_a_question),
        cmocka_unit_test(a_long_unsaved_run_is_offered_a_file),
        cmocka_unit_test(a_signal_rescues_an_unsaved_sheet_and_replaces_no_file),
        cmocka_unit_test(a_failed_save_is_told_and_withholds_nothing),
        cmocka_unit_test(a_model_finds_its_data_and_hides_its_owner),
        cmocka_unit_test(outputs_keep_their_mode_and_may_be_streams),
        cmocka_unit_test(results_merge_whatever_a_tool_made_of_their_numbers),
        cmocka_unit_test(a_run_replaces_only_the_model_that_it_resumed),
        cmocka_unit_test(a_model_that_appears_during_a_run_is_left_alone),
        cmocka_unit_test(the_screen_never_saves_over_an_input),
        cmocka_unit_test(closed_streams_do_not_spill_into_a_log),
        cmocka_unit_test(a_file_name_that_is_not_utf8_still_gives_a_cast_and_a_model),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
