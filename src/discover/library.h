/*
 * The parts that the tasks' answers have in common. They are worked out afresh whenever an answer
 * changes, as those that make all answers shortest together, so one that nobody uses goes. Each is
 * a named leaf within the concepts, and the library itself keeps only their numbers.
 */
#ifndef MXOF_DISCOVER_LIBRARY_H
#define MXOF_DISCOVER_LIBRARY_H

#include "learner/fragment/names.h"

typedef struct {
    uint64_t signature; /* of its function, so that its name lasts however it is spelled */
    int finder;         /* the first task to have it in its answer */
} LibraryEntry;

/* All zeros is an empty one. The part that is named `part1` is the first. */
typedef struct {
    LibraryEntry *entries;
    int count, capacity;
} Library;

/* A task's answer as a line of the program. */
typedef struct {
    const char *name;
    Literal formula; /* or NO_LITERAL if it has none */
    int leaf;        /* its concept so far, which others then follow; or NO_FRAGMENT */
    int age;         /* the lowest is the oldest */
} Definition;

/*
 * Makes each definition's leaf anew, with the parts and with the others' new leaves in it. Any
 * other name is spelled out, unless it is in `taught`, which may be NULL. A part is named unlike
 * all `names`. False when memory runs out.
 */
bool library_compile(Library *library, FragmentStore *store, Definition *tasks, int count,
                     const FormulaNames *names, const FragmentStore *taught);

/* The entry of a leaf's name, or NULL. */
const LibraryEntry *library_find(const Library *library, const char *name);

void library_free(Library *library);
void library_archive(Library *library, Archive *archive);

#endif
