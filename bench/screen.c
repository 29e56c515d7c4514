/* The real program's delays and appetite. It reads /proc, so it needs Linux. */
#include <stdio.h>

#include "base/clock.h"
#include "base/statistics.h"
#include "support/tty.h"

enum { SAMPLES = 21 };

static const char *process_file(const Tty *tty, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)tty->pid, name);
    return fixture_read(path);
}

static double peak_megabytes(const Tty *tty)
{
    const char *line = strstr(process_file(tty, "status"), "VmHWM:");
    return line ? strtod(line + strlen("VmHWM:"), NULL) / 1024 : (double)NAN;
}

static double cpu_seconds(const Tty *tty)
{
    clockid_t clock;
    return clock_getcpuclockid(tty->pid, &clock) == 0 ? clock_seconds(clock) : (double)NAN;
}

static void pump_for(Tty *tty, double seconds)
{
    for (const double end = clock_now() + seconds; clock_now() < end;)
        tty_pump(tty, 10);
}

static void report(const char *what, double *seconds)
{
    sample_sort(seconds, SAMPLES);
    printf("%s: median %.1f ms, worst %.1f ms\n", what, 1000 * sample_median(seconds, SAMPLES),
           1000 * seconds[SAMPLES - 1]);
}

static void measure_frame(const char *what, const char *scenario, const char *text)
{
    double seconds[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const double started = clock_now();
        Tty tty = tty_start(120, 36, "", scenario);
        tty_expect(&tty, text);
        seconds[i] = clock_now() - started;
        tty_expect(&tty, "q quit");
        tty_quit(&tty);
    }
    report(what, seconds);
}

static void measure_keys(const char *arguments)
{
    double seconds[SAMPLES];
    Tty tty = tty_start(120, 36, "", arguments);
    tty_expect(&tty, "running");
    for (int i = 0; i < SAMPLES; i++) {
        pump_for(&tty, 0.1);
        const double started = clock_now();
        tty_do(&tty, " ", "paused");
        seconds[i] = clock_now() - started;
        if (i + 1 < SAMPLES)
            tty_do(&tty, " ", "running");
    }
    report("Space at unlimited pace, twin on", seconds);
    tty_do(&tty, " ", "running");
    static const char *const pages[][2] = {{"\r", "Did the others help?"},
                                           {"c", "Charts"},
                                           {"b", "Rules"},
                                           {"n", "Knowledge network"},
                                           {"w", "Sheet"},
                                           {"?", "This view"},
                                           {"5", "5 Answers"}};
    for (int i = 0; i < SAMPLES; i++) {
        pump_for(&tty, 0.1);
        const double started = clock_now();
        tty_do(&tty, pages[i % COUNT_OF(pages)][0], pages[i % COUNT_OF(pages)][1]);
        seconds[i] = clock_now() - started;
        tty_do(&tty, "1", "4 Transfers");
    }
    report("opening a page at unlimited pace", seconds);
    tty_do(&tty, " ", "paused");
    const double before = cpu_seconds(&tty);
    pump_for(&tty, 2);
    printf("CPU while paused: %.2f%%\n", 100 * (cpu_seconds(&tty) - before) / 2);
    tty_quit(&tty);
}

/* Each key makes a formula that is checked, read back with the whole scenario, and drawn. */
static void measure_typing(const char *arguments)
{
    double seconds[SAMPLES];
    char line[SAMPLES + 32] = "x = D1 + D2 > 0";
    Tty tty = tty_start(80, 24, "", arguments);
    tty_expect(&tty, "q quit");
    tty_do(&tty, "wa", "Esc cancel");
    tty_do(&tty, line, line);
    for (int i = 0; i < SAMPLES; i++) {
        pump_for(&tty, 0.1);
        line[strlen(line)] = '0';
        const double started = clock_now();
        tty_do(&tty, "0", line);
        seconds[i] = clock_now() - started;
    }
    printf("mxof %s, ", arguments);
    report("a key on the sheet", seconds);
    tty_do(&tty, "\033", "q quit");
    tty_quit(&tty);
}

static void measure_memory(const char *arguments)
{
    Tty tty = tty_start(120, 36, "", arguments);
    while (!strstr(tty_screen(&tty), "finished"))
        pump_for(&tty, 0.2);
    printf("peak memory of mxof %s: %.1f MB\n", arguments, peak_megabytes(&tty));
    tty_quit(&tty);
}

/* Both times include starting up, which weighs more in a short run. */
static void measure_pace(int trials)
{
    char arguments[64];
    snprintf(arguments, sizeof arguments, "hierarchical --trials %d --pace 0 --no-twin", trials);
    double shares[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const double started = clock_now();
        program_run("run hierarchical --trials %d", trials);
        const double middle = clock_now();
        Tty tty = tty_start(120, 36, "", arguments);
        tty_expect(&tty, "finished");
        shares[i] = 100 * (middle - started) / (clock_now() - middle);
        tty_quit(&tty);
    }
    sample_sort(shares, SAMPLES);
    printf(
        "speed with the screen over %d trials, twin off: %.0f%% of that without (%.0f to %.0f)\n",
        trials, sample_median(shares, SAMPLES), shares[0], shares[SAMPLES - 1]);
}

int main(void)
{
    fixture_enter_scratch();
    measure_frame("first frame, twin on", "hierarchical", "q quit");
    measure_keys("hierarchical --pace 0 --trials 1e9");
    Text tasks = {0};
    text_add(&tasks, "tasks:\n");
    for (int task = 0; task < 64; task++)
        text_printf(&tasks, "  - {problem: even-parity, bits: %d}\n", task + 3);
    fixture_write("64-tasks.yaml", text_string(&tasks));
    text_free(&tasks);
    measure_frame("64 tasks, first frame", "64-tasks.yaml", "Building");
    measure_frame("64 tasks, overview", "64-tasks.yaml", "q quit");
    measure_keys("64-tasks.yaml --pace 0 --trials 1e9");
    measure_typing("64-tasks.yaml --trials 1e9");
    measure_typing("64-tasks.yaml --pace 0 --trials 1e9");
    measure_pace(500000);
    measure_pace(2000000);
    measure_memory("hierarchical --pace 0 --no-twin");
    measure_memory("hierarchical --pace 0");
    measure_memory("hierarchical --pace 0 --trials 1e6");
    measure_memory("hierarchical --pace 0 --trials 1e7");
    return 0;
}
