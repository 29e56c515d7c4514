/* How the default mode does on families of Boolean problems. support/family.h says how to name one.
 */
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "report/experiment/summary.h"
#include "support/family.h"

static const char usage[] = "usage: families [-f FIRST_SEED] [-n SEEDS] [-t] [-p] [FAMILY...]\n"
                            "  -t  only with transfer, and not alone too\n"
                            "  -p  print the first seed's scenario, and run nothing\n";

static const char *const usual[] = {"stairwell:timer",
                                    "parity-blocks-18",
                                    "parity-blocks-33",
                                    "majority-blocks-33",
                                    "comparators",
                                    "logic-unit",
                                    "strangers",
                                    "planted",
                                    "sum-12",
                                    "stairwell@0.05:timer",
                                    "parity-blocks-18@0.05",
                                    "majority-blocks-33@0.05",
                                    "comparators@0.02",
                                    "logic-unit@0.02",
                                    "strangers@0.05",
                                    "planted@0.02",
                                    "planted@0.05",
                                    "planted@0.1",
                                    "planted@0.2",
                                    "sum-12@0.002",
                                    "sum-12@0.02",
                                    "hierarchical-33",
                                    "hierarchical-60",
                                    "parity-40",
                                    "parity-64",
                                    "parity-256",
                                    "adder-8",
                                    "adder-32"};

static void print_solving(Solving solving)
{
    printf(" %9s %5.0f%% %7.0f", numeral_trials(solving.trials).text,
           100.0 * solving.solved / solving.tasks, 1000 * solving.cpu_seconds);
}

static void report(const char *name, Seeds seeds, bool alone_too)
{
    /* The runs are made in the scratch folder. */
    Text path = {0};
    text_add(&path, *name != '/' && strchr(name, '/') ? fixture_path(name) : name);
    const char *family = text_string(&path);
    printf("%-24s", file_base_name(family));
    print_solving(family_solve(family, seeds, false));
    if (alone_too)
        print_solving(family_solve(family, seeds, true));
    else
        printf(" %9s %6s %7s", "-", "-", "-");
    const Answering answering = family_answer(family, seeds);
    printf(" %6.1f%% %6d/%-3d %6.0f %7.0f\n", 100.0 * answering.exact / answering.answers,
           answering.exact_runs, seeds.count, answering.leaves, 1000 * answering.cpu_seconds);
    fflush(stdout);
    text_free(&path);
}

static void print_scenario(const char *family, int seed)
{
    Text yaml = {0};
    require(family_write(&yaml, family, seed), "%s is no family", family);
    fputs(text_string(&yaml), stdout);
    text_free(&yaml);
}

int main(int argc, char **argv)
{
    Seeds seeds = {12001, 11};
    bool alone_too = true;
    bool print = false;
    for (int option; (option = getopt(argc, argv, "f:n:tp")) != -1;) {
        if (option == 'f' || option == 'n')
            *(option == 'f' ? &seeds.first : &seeds.count) = (int)strtol(optarg, NULL, 10);
        alone_too &= option != 't';
        print |= option == 'p';
        if (option == '?' || seeds.count < 1 || seeds.count > MOST_FAMILY_SEEDS) {
            fputs(usage, stderr);
            return 2;
        }
    }
    fixture_enter_scratch();
    if (!print)
        printf("Seeds %d to %d. Trials, leaves and CPU ms are medians.\n%24s %-24s %-24s %s\n"
               "%-24s%s%s   exact  all exact leaves  CPU ms\n",
               seeds.first, seeds.first + seeds.count - 1, "", "   until solved", "   alone",
               "  answers at full length", "family", "    trials solved  CPU ms",
               "    trials solved  CPU ms");
    for (int i = 0; i < (optind < argc ? argc - optind : COUNT_OF(usual)); i++) {
        const char *family = optind < argc ? argv[optind + i] : usual[i];
        if (print)
            print_scenario(family, seeds.first);
        else
            report(family, seeds, alone_too);
    }
    return 0;
}
