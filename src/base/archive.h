/*
 * The serialiser. One function per type both writes and reads, so the two cannot drift apart:
 * it passes each field's address, and the archive's direction decides what happens. Writing
 * never changes the field. The bytes are little-endian and hold no pointers.
 *
 * A failure is sticky, and a failed read gives the lowest valid value, so callers need to check
 * only before they trust one field to agree with another.
 */
#ifndef MXOF_BASE_ARCHIVE_H
#define MXOF_BASE_ARCHIVE_H

#include "base/memory.h"
#include "base/text.h"

/* The format that is written. A field that came with format N is passed only if `format` >= N. */
enum { ARCHIVE_FORMAT = 4 };

typedef struct {
    Text *out; /* NULL when reading */
    const unsigned char *in;
    size_t left;
    int format;
    bool failed;
    bool out_of_memory; /* that is why it failed */
} Archive;

Archive archive_writer(Text *out);
Archive archive_reader(const void *bytes, size_t length, int format);

static inline bool archive_reading(const Archive *archive)
{
    return !archive->out;
}

/* Fails the archive unless the condition holds. Returns whether all is still well. */
static inline bool archive_require(Archive *archive, bool condition)
{
    if (!condition)
        archive->failed = true;
    return !archive->failed;
}

/* The same for an allocation, whose failure says nothing against the bytes. */
static inline bool archive_allocated(Archive *archive, bool allocated)
{
    archive->out_of_memory |= !allocated && !archive->failed;
    return archive_require(archive, allocated);
}

void archive_u64(Archive *archive, uint64_t *value);
void archive_u32(Archive *archive, uint32_t *value);
void archive_int(Archive *archive, int *value, int low, int high);
void archive_bool(Archive *archive, bool *value);
void archive_float(Archive *archive, float *value, float low, float high);
void archive_double(Archive *archive, double *value);

/* Any values, NaN too. */
void archive_floats(Archive *archive, float *values, size_t count);

void archive_bytes(Archive *archive, void *bytes, size_t length);

/* A number of items of 4 bytes or more, which cannot exceed what is left to read. */
void archive_count(Archive *archive, int *count, int high);

/* When reading, the text is put in the arena. */
void archive_text(Archive *archive, const char **text, Arena *arena);

/*
 * An enum, which is saved as its place in `codes`, so that the enum itself may be reordered. Such a
 * list only ever grows at its end. Returns the value.
 */
int archive_enum(Archive *archive, int value, const int *codes, int count);

#endif
