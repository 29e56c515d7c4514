#include "base/memory.h"

#include <limits.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

bool memory_resize(void *pointer, size_t item_size, size_t old_count, size_t new_count)
{
    if (new_count > SIZE_MAX / 2 / item_size)
        return false;
    unsigned char *items;
    memcpy(&items, pointer, sizeof items);
    const size_t bytes = new_count ? new_count * item_size : 1;
    const bool fresh = items == NULL;
    items = fresh ? calloc(1, bytes) : realloc(items, bytes);
    if (!items)
        return false;
    if (!fresh && new_count > old_count)
        memset(items + old_count * item_size, 0, (new_count - old_count) * item_size);
    memcpy(pointer, &items, sizeof items);
    return true;
}

bool memory_reserve(void *pointer, size_t item_size, int *capacity, int needed)
{
    if (needed <= *capacity)
        return true;
    if (needed > INT_MAX / 2)
        return false;
    const int grown = max_int(max_int(needed, 2 * *capacity), 8);
    if (!memory_resize(pointer, item_size, (size_t)*capacity, (size_t)grown))
        return false;
    *capacity = grown;
    return true;
}

static atomic_bool refused;

void memory_note_refusal(void)
{
    refused = true;
}

bool memory_was_refused(void)
{
    return refused;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size)
{
    const size_t grain = alignof(max_align_t);
    const size_t bytes = (count * item_size + grain - 1) / grain * grain;
    ArenaBlock *block = arena->newest;
    if (!block || block->used + bytes > block->size) {
        const size_t size = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = calloc(1, sizeof *block + size);
        if (!block) {
            arena->failed = true;
            memory_note_refusal();
            return NULL;
        }
        block->older = arena->newest;
        block->size = size;
        arena->newest = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

const char *arena_text(Arena *arena, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = arena_alloc(arena, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

void arena_adopt(Arena *arena, Arena *other)
{
    ArenaBlock **end = &arena->newest;
    while (*end)
        end = &(*end)->older;
    *end = other->newest;
    other->newest = NULL;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
