#include "base/must.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void abort_without_memory(void)
{
    fputs("mxof: out of memory\n", stderr);
    abort();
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
