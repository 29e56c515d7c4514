/*
 * Allocation for the layers above the engine, which have no better answer to exhausted memory
 * than to say so and stop. The engine itself reports failures and never uses this.
 */
#ifndef MXOF_BASE_MUST_H
#define MXOF_BASE_MUST_H

#include "base/base.h"

_Noreturn void abort_without_memory(void);

/* Aborts unless memory was to be had. */
static inline void must(bool allocated)
{
    if (!allocated)
        abort_without_memory();
}

/* Zeroed memory. */
void *must_alloc(size_t count, size_t item_size);

void *must_copy(const void *items, size_t count, size_t item_size);

#endif
