/* Linked around the allocators: $MXOF_STARVE names the allocation to refuse, and 0 counts them. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_long made;
static long refused = -1;

static void report(void)
{
    fprintf(stderr, "allocations: %ld\n", (long)made);
}

__attribute__((constructor)) static void start(void)
{
    const char *wish = getenv("MXOF_STARVE");
    refused = wish ? strtol(wish, NULL, 10) : -1;
    if (refused == 0)
        atexit(report);
}

/* NOLINTBEGIN: the linker's --wrap decides these names. */
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return ++made == refused ? NULL : __real_##name arguments;                                 \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
/* NOLINTEND */
