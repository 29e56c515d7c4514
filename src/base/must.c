#include "base/must.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/blas.h"

typedef struct {
    jmp_buf landing;
    MxofError *error;
} Attempt;

static _Thread_local Attempt *current;

void give_up(const char *cause)
{
    if (current) {
        blas_abandon();
        error_failure(current->error, "%s", cause);
        longjmp(current->landing, 1);
    }
    fprintf(stderr, "mxof: %s\n", cause);
    /* Other threads may be running, so nothing is torn down. */
    _Exit(MXOF_FAILURE);
}

bool must_try(void (*work)(void *context), void *context, MxofError *error)
{
    Attempt attempt = {.error = error};
    Attempt *const outer = current;
    current = &attempt;
    if (setjmp(attempt.landing)) {
        current = outer;
        return false;
    }
    work(context);
    current = outer;
    return true;
}

void *must_alloc(size_t count, size_t item_size)
{
    void *items = calloc(count ? count : 1, item_size);
    must(items != NULL);
    return items;
}

void *must_copy(const void *items, size_t count, size_t item_size)
{
    void *copy = must_alloc(count, item_size);
    return count ? memcpy(copy, items, count * item_size) : copy;
}
