/*
 * Failures that the layers above the engine have no better answer to than to stop. The engine
 * itself reports its failures, and never uses this.
 */
#ifndef MXOF_BASE_MUST_H
#define MXOF_BASE_MUST_H

#include "base/error.h"

/* Ends the work of the thread's must_try, or without one says why and exits with status 1. */
_Noreturn void give_up(const char *cause);

/* Runs work that may give up, which leaves its memory unfreed. False, with the cause, if it did. */
bool must_try(void (*work)(void *context), void *context, MxofError *error);

static inline void must(bool allocated)
{
    if (!allocated)
        give_up("out of memory");
}

/* Zeroed memory. */
void *must_alloc(size_t count, size_t item_size);
void *must_copy(const void *items, size_t count, size_t item_size);

#endif
