/*
 * Transfer by evidence, our extension. Now and then a task tests what others know against its own
 * recent mistakes, and its breeder is offered only what explains them better than chance.
 * Nothing here draws on the learner's luck, so a task that takes nothing is exactly its twin.
 */
#ifndef MXOF_DISCOVER_AUDITION_AUDITION_H
#define MXOF_DISCOVER_AUDITION_AUDITION_H

#include "discover/audition/state.h"

/* It is to be freed even after a failure. */
bool audition_init(Audition *audition, int attributes);
void audition_free(Audition *audition);

/* Withdraws the winners whose time is up after so many trials. */
void audition_expire(Audition *audition, int trials);

/* `news` is a hash of the answers and hints on offer. When it changes, the wait is cut short. */
bool audition_due(const Audition *audition, int trials, uint64_t news);

/* False when memory runs out. */
bool audition_hold(Audition *audition, const Hearing *hearing, uint64_t news);

/* Reading needs one that is fresh from audition_init. */
void audition_archive(Audition *audition, Archive *archive);

#endif
