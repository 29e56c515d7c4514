/*
 * Finding a formula's Border. That takes milliseconds and no seed, so a scenario keeps what has
 * been found for all of its runs and threads.
 */
#ifndef MXOF_LEARNER_PROBLEM_SURVEY_H
#define MXOF_LEARNER_PROBLEM_SURVEY_H

#include "learner/problem/border.h"

typedef struct Surveys Surveys;

/* NULL if memory runs out. The names must outlive them. */
Surveys *surveys_new(const FormulaNames *names);
void surveys_free(Surveys *surveys);

/* It lasts as long as the surveys do. NULL if memory runs out. */
const Border *surveys_border(Surveys *surveys, const FragmentStore *store, Literal formula);

#endif
