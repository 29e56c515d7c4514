/*
 * Families of Boolean problems, and how the program in $MXOF does on them with no flags.
 *
 * A family is named as NAME[@NOISE][:TASK]. NAME is a generator of family.c, a file of
 * bench/families, or any scenario, which then takes no NOISE. With TASK, the trials are that
 * task's, and otherwise the slowest one's.
 */
#ifndef MXOF_TESTS_SUPPORT_FAMILY_H
#define MXOF_TESTS_SUPPORT_FAMILY_H

#include "support/program.h"

enum { MOST_FAMILY_SEEDS = 200 };

typedef struct {
    int first, count;
} Seeds;

/* Adds the YAML that the family has for a seed. False if it is just a scenario. */
bool family_write(Text *yaml, const char *family, int seed);

/* By `mxof run --until-solved`. The trials and the times are medians. */
typedef struct {
    double trials; /* infinite if most runs never got there */
    int solved, tasks;
    double cpu_seconds;
} Solving;

Solving family_solve(const char *family, Seeds seeds, bool alone);

/* By `mxof rules`, at the scenario's full length. An answer is exact if that finds no fault in it.
 */
typedef struct {
    int exact, answers;
    int exact_runs; /* in which all are */
    double leaves;  /* of a run's answers together */
    double cpu_seconds;
} Answering;

Answering family_answer(const char *family, Seeds seeds);

#endif
