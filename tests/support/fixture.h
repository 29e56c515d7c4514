/* Scenarios, systems and files for tests. Each call fails the test if it cannot do its job. */
#ifndef MXOF_TESTS_SUPPORT_FIXTURE_H
#define MXOF_TESTS_SUPPORT_FIXTURE_H

#include "report/predict/assessment.h"
#include "scenario/scenario.h"
#include "support/check.h"

/* Makes a fresh temporary folder the current one, until the process ends. */
void fixture_enter_scratch(void);

/* The path of a file of the repository. It is good until the next call. */
const char *fixture_path(const char *relative);

void fixture_write(const char *path, const char *content);
void fixture_write_bytes(const char *path, const void *bytes, size_t length);

/* Good until the next call. */
const char *fixture_read(const char *path);

Scenario *fixture_scenario(const char *yaml);
Scenario *fixture_load(const char *name);
System *fixture_system(const Scenario *scenario, int64_t seed, int trials);
void fixture_advance(System *system, int trials);

/* Fails unless the two systems would save the same bytes. */
void assert_same_state(System *a, System *b);

Literal fixture_formula(FragmentStore *store, const char *formula);

/* Whether the task's OL holds the CF. */
bool fixture_lists(const System *system, int task, const char *formula);

/* By the system's own predictor. */
Assessment fixture_assess(System *system, bool held_out);

/* Writes a header and so many rows. Each row is made by a call with a random stream of its own. */
typedef void RowWriter(Text *out, int row, Random *random);
void fixture_table(const char *path, const char *header, int rows, int seed, RowWriter *write);

#endif
