/* Auditions within a system: who may hold one, and what the others put before it. */
#ifndef MXOF_MULTITASK_SOURCES_H
#define MXOF_MULTITASK_SOURCES_H

#include "multitask/system.h"

/* Whether a task with an open inbox has something to learn, and anything to audition. */
bool sources_wanted(const System *system, int index);

/* Holds an audition if one is due. False when memory runs out. */
bool sources_audition(const System *system, int index);

/* The same two for the counts and comparisons that the inputs suggest. */
bool phrases_wanted(const System *system, int index);
bool phrases_audition(const System *system, int index);

#endif
