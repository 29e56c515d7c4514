/* Growing arrays, and an arena for many small things that are freed together. */
#ifndef MXOF_BASE_MEMORY_H
#define MXOF_BASE_MEMORY_H

#include "base/base.h"

/*
 * Resizes the array that `pointer` points to, zeroing the new items. On failure the array is
 * left as it was.
 */
bool memory_resize(void *pointer, size_t item_size, size_t old_count, size_t new_count);

/* Makes room for `needed` items, at least doubling the capacity when it has to grow. */
bool memory_reserve(void *pointer, size_t item_size, int *capacity, int needed);

#define RESIZE(array, old_count, new_count)                                                        \
    memory_resize(&(array), sizeof *(array), (size_t)(old_count), (size_t)(new_count))
#define RESERVE(array, capacity, needed)                                                           \
    ((needed) <= (capacity) || memory_reserve(&(array), sizeof *(array), &(capacity), (needed)))

/*
 * A Text or an Arena that is refused memory carries on, and only sets its `failed`. So that the
 * program never prints a result with a hole in it, each such refusal is also noted here.
 */
void memory_note_refusal(void);
bool memory_was_refused(void);

/* All zeros is an empty arena. */
typedef struct {
    struct ArenaBlock *newest;
    bool failed; /* an allocation was refused */
} Arena;

/* Zeroed memory, or NULL. */
void *arena_alloc(Arena *arena, size_t count, size_t item_size);

/* A copy of the text. On failure it is "", so callers may check `failed` once at the end. */
const char *arena_text(Arena *arena, const char *text);

/* Takes over all that another arena holds. */
void arena_adopt(Arena *arena, Arena *other);

void arena_free(Arena *arena);

#endif
