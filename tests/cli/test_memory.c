/* Each allocation fails in turn. $MXOF_EVERY_ALLOCATION tries all of them, and not only a sample.
 */
#include <stdio.h>
#include <sys/wait.h>

#include "support/tty.h"

enum { SAMPLE = 60 };

static int stride_for(int count)
{
    return getenv("MXOF_EVERY_ALLOCATION") ? 1 : max_int(1, count / SAMPLE);
}

static void starve_at(int allocation)
{
    char number[16];
    snprintf(number, sizeof number, "%d", allocation);
    setenv("MXOF_STARVE", number, 1);
}

static int count_in(const char *output)
{
    const char *count = strstr(output, "allocations: ");
    require(count, "no count in: %s", output);
    return (int)strtol(count + strlen("allocations: "), NULL, 10);
}

static void assert_fails_well(const char *arguments)
{
    starve_at(0);
    const Ran whole = program_run("%s", arguments);
    char *expected = strdup(whole.out);
    const int count = count_in(whole.err);
    int failures = 0;
    for (int allocation = 1; allocation <= count; allocation += stride_for(count)) {
        starve_at(allocation);
        const Ran ran = program_run("%s", arguments);
        require(ran.status == 0 ? strcmp(ran.out, expected) == 0
                                : ran.status == 1 && strstr(ran.err, "memory"),
                "%s, without allocation %d: status %d, %s", arguments, allocation, ran.status,
                ran.err);
        failures += ran.status;
    }
    assert_true(failures > SAMPLE / 4);
    free(expected);
}

TEST(commands_give_their_whole_result_or_name_the_cause)
{
    const char *starved = getenv("MXOF_STARVED");
    require(starved, "MXOF_STARVED is not set");
    setenv("MXOF", starved, 1);
    fixture_write("s.yaml", "trials: 260\nparameters: {population: 20}\ntasks: [{formula: D0 ^ "
                            "D1}, {problem: carry, bits: 4}]");
    fixture_write("d.arff", "@attribute a real\n@attribute b {u,v}\n@attribute y "
                            "{p,q}\n@data\n1,u,p\n2,v,p,{2}\n5,u,q\n?,v,q\n");
    fixture_write("d.csv", "a,b,y\n1,u,p\n2,V,p\n5,u,q\nNA,v,q\n");
    assert_fails_well("run s.yaml --format json --jobs 1");
    /* The solver finds its near misses, and so is refused memory too. */
    fixture_write("n.yaml", "trials: 20\nparameters: {population: 20}\ninputs: [{name: n, range: "
                            "[3, 40000000]}]\ntasks: [{formula: n == 9}]");
    assert_fails_well("rules n.yaml --jobs 1");
    assert_fails_well("cv d.csv --target y --folds 2 --trials 20 --set population=20 --jobs 1");
    assert_fails_well(
        "run d.arff --target y --trials 20 --set population=20 --jobs 1 --save m.mxof --force");
    assert_fails_well("predict m.mxof d.csv --explain --format json");
    assert_fails_well("run --resume m.mxof --trials 40 --jobs 1");
}

/* Ends the run if it gets to its end. */
static Tty watch(int allocation)
{
    starve_at(allocation);
    Tty tty = tty_start(80, 24, "ASAN_OPTIONS=detect_leaks=0",
                        "--resume first.mxof --trials 2000 --pace 0 --jobs 1 --save kept.mxof");
    while (!strstr(tty_screen(&tty), "finished") && !strstr(text_string(&tty.output), "emory") &&
           !strstr(text_string(&tty.output), "\033[?1049l") && tty_pump(&tty, 2000))
        continue;
    tty_send(&tty, "q");
    return tty;
}

/* Asserts that the screen ends well without the allocation. True if it rescued the run. */
static bool is_rescued_without(int allocation)
{
    remove("kept.mxof");
    Tty tty = watch(allocation);
    while (tty_pump(&tty, 30))
        continue;
    tty_send(&tty, "n");
    const int status = tty_wait(&tty);
    const char *output = text_string(&tty.output);
    const char *after = strstr(output, "\033[?1049h") ? strstr(output, "\033[?1049l") : output;
    require(WIFEXITED(status) && after &&
                (WEXITSTATUS(status) == 0 || (WEXITSTATUS(status) == 1 && strstr(after, "memory"))),
            "without allocation %d: status %d, %s", allocation, status, after ? after : output);
    const bool rescued = WEXITSTATUS(status) == 1 && strstr(after, "is saved as");
    tty_free(&tty);
    if (rescued) {
        starve_at(-1);
        const Ran opened = program_run("rules kept.mxof");
        require(opened.status == 0, "rescued without allocation %d: %s", allocation, opened.err);
    }
    return rescued;
}

TEST(the_screen_restores_the_terminal_and_saves_what_it_can)
{
    starve_at(-1);
    program_run("run s.yaml --save first.mxof");
    Tty tty = watch(0);
    tty_wait(&tty);
    const int count = count_in(text_string(&tty.output));
    tty_free(&tty);
    /* Few allocations lead to a rescue, and the threads' timing decides which. A sample that
     * misses them all is followed by the next, until every allocation has been tried. */
    const int stride = stride_for(count);
    bool rescued = false;
    for (int first = 1; first <= stride && !rescued; first++)
        for (int allocation = first; allocation <= count; allocation += stride)
            rescued |= is_rescued_without(allocation);
    assert_true(rescued);
}

TEST(the_blas_neither_spins_under_a_limit_nor_lets_its_threads_change_a_result)
{
#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes */
    assert_int_equal(
        program_run(
            "--version >/dev/null; ulimit -v 350000; timeout 60 \"$MXOF\" run iris --trials 1000")
            .status,
        0);
#endif
    assert_int_equal(program_run("--version >/dev/null; for n in 1 4; do OPENBLAS_NUM_THREADS=$n "
                                 "\"$MXOF\" run digits --trials 500 --format json >blas-$n.json; "
                                 "done; test -s blas-1.json && cmp blas-1.json blas-4.json")
                         .status,
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_blas_neither_spins_under_a_limit_nor_lets_its_threads_change_a_result),
        cmocka_unit_test(commands_give_their_whole_result_or_name_the_cause),
        cmocka_unit_test(the_screen_restores_the_terminal_and_saves_what_it_can),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
