/*
 * Circuits in PicoSAT. A signal is one of the solver's variables, or minus one for its negation.
 * Effort is counted in propagations, so that an outcome never depends on the machine's speed.
 *
 * PicoSAT aborts if it is refused memory. So it works within a job, which a refusal leaves at once,
 * and which must hold no memory but that of sat_alloc.
 */
#ifndef MXOF_LEARNER_PROBLEM_SAT_H
#define MXOF_LEARNER_PROBLEM_SAT_H

#include "learner/fragment/arithmetic.h"

typedef struct Sat Sat;

typedef enum { SAT_UNDECIDED, SAT_FOUND, SAT_IMPOSSIBLE } SatResult;

/* Gives the job a solver of its own. False if memory ran out. */
bool sat_run(void (*job)(Sat *sat, void *context), void *context);

/* Zeroed, and good until the job ends. */
void *sat_alloc(Sat *sat, int count, size_t item_size);

int sat_variable(Sat *sat);
int sat_xor(Sat *sat, int a, int b);

/* A signal for each fragment of the store. Those of the attributes are new variables. */
int *sat_circuit(Sat *sat, const FragmentStore *store);

/* The literal may be a constant. */
int sat_signal(const Sat *sat, const int *circuit, Literal literal);

/* The signal must hold in every search; in the next one only; or where the solver has a choice. */
void sat_require(Sat *sat, int signal);
void sat_assume(Sat *sat, int signal);
void sat_prefer(Sat *sat, int signal);

/* In no search may all of them hold. */
void sat_forbid(Sat *sat, const int *signals, int count);

/* Takes the effort that it spends from `effort`. */
SatResult sat_search(Sat *sat, int64_t *effort);

/* In what the last search found. */
bool sat_holds(Sat *sat, int signal);

#endif
