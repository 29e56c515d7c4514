/* The real program on data: loading, cross-validation and ASELM's selection. */
#include <stdio.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "report/experiment/results.h"
#include "support/program.h"

static void write_table(const char *path, int rows, int columns, bool words)
{
    static const char *const levels[] = {"lowest", "low", "high", "highest"};
    FILE *file = fopen(path, "w");
    Random random = {1};
    require(file, "cannot write %s", path);
    for (int column = 0; column < columns - 1; column++)
        fprintf(file, "x%d,", column);
    fputs("y\n", file);
    for (int row = 0; row < rows; row++) {
        int high = 0;
        for (int column = 0; column < columns - 1; column++) {
            const int value = random_below(&random, 10000);
            high += column < 3 && value >= 5000;
            if (words)
                fprintf(file, "%s,", levels[value / 2500]);
            else
                fprintf(file, "%d.%02d,", value / 100, value % 100);
        }
        fputs(high >= 2 ? "yes\n" : "no\n", file);
    }
    fclose(file);
}

/* The system knows only the peak of all children, so the commands come by rising appetite. */
static void measure(const char *arguments)
{
    struct rusage usage;
    const double started = clock_now();
    const Ran ran = program_run("%s", arguments);
    const double seconds = clock_now() - started;
    require(ran.status == 0, "%s", ran.err);
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("mxof %s: %.2f s, at most %.0f MB\n", arguments, seconds,
           (double)usage.ru_maxrss / 1024);
}

static void count_designs(void)
{
    json_t *paper = json_pack("{s[ii] s[s]}", "neurons", 194, 768, "selected_tasks", "sec2");
    int neurons = 0;
    int tasks = 0;
    for (int seed = 5001; seed <= 5010; seed++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "aselm logic-domain --main main --seed %d", seed);
        json_t *design = program_json(arguments);
        neurons +=
            json_equal(json_object_get(design, "neurons"), json_object_get(paper, "neurons"));
        tasks += json_equal(json_object_get(design, "selected_tasks"),
                            json_object_get(paper, "selected_tasks"));
        json_decref(design);
    }
    printf("logic-domain, 10 seeds: neurons 194 and 768 in %d, sec2 alone in %d\n", neurons, tasks);
    json_decref(paper);
}

int main(void)
{
    fixture_enter_scratch();
    write_table("100000-by-100.csv", 100000, 100, false);
    write_table("100000-by-100-words.csv", 100000, 100, true);
    write_table("1000000-by-100.csv", 1000000, 100, false);
    write_table("1000-by-17.csv", 1000, 17, false);
    write_table("200-by-1000.csv", 200, 1000, false);
    write_table("200-by-4000.csv", 200, 4000, false);
    measure("cv zoo --jobs 1");
    measure("aselm logic-domain --main main");
    measure("rules 200-by-1000.csv --target y");
    measure("rules 200-by-4000.csv --target y");
    measure("check 100000-by-100.csv --target y");
    measure("check 100000-by-100-words.csv --target y");
    measure("aselm 1000-by-17.csv --target y");
    measure("check 1000000-by-100.csv --target y");
    count_designs();
    return 0;
}
