#include "base/archive.h"

#include <limits.h>
#include <math.h>
#include <string.h>

Archive archive_writer(Text *out)
{
    return (Archive){.out = out, .format = ARCHIVE_FORMAT};
}

Archive archive_reader(const void *bytes, size_t length, int format)
{
    return (Archive){.in = bytes, .left = length, .format = format};
}

/* Writes or reads an integer of `size` bytes, and returns it. */
static uint64_t exchange(Archive *archive, uint64_t value, size_t size)
{
    if (!archive_reading(archive)) {
        unsigned char bytes[sizeof value];
        for (size_t i = 0; i < size; i++)
            bytes[i] = (unsigned char)(value >> 8 * i);
        text_add_bytes(archive->out, bytes, size);
        archive_allocated(archive, !archive->out->failed);
        return value;
    }
    if (!archive_require(archive, archive->left >= size))
        return 0;
    value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)archive->in[i] << 8 * i;
    archive->in += size;
    archive->left -= size;
    return value;
}

void archive_u64(Archive *archive, uint64_t *value)
{
    if (archive_reading(archive))
        *value = exchange(archive, 0, sizeof *value);
    else
        exchange(archive, *value, sizeof *value);
}

void archive_u32(Archive *archive, uint32_t *value)
{
    if (archive_reading(archive))
        *value = (uint32_t)exchange(archive, 0, sizeof *value);
    else
        exchange(archive, *value, sizeof *value);
}

void archive_int(Archive *archive, int *value, int low, int high)
{
    uint32_t bits = archive_reading(archive) ? 0 : (uint32_t)*value;
    archive_u32(archive, &bits);
    if (archive_reading(archive))
        *value = archive_require(archive, (int32_t)bits >= low && (int32_t)bits <= high)
                     ? (int32_t)bits
                     : low;
}

void archive_bool(Archive *archive, bool *value)
{
    if (archive_reading(archive))
        *value = exchange(archive, 0, 1) != 0;
    else
        exchange(archive, *value, 1);
}

void archive_float(Archive *archive, float *value, float low, float high)
{
    union {
        float number;
        uint32_t bits;
    } both = {archive_reading(archive) ? 0 : *value};
    archive_u32(archive, &both.bits);
    if (archive_reading(archive))
        *value =
            archive_require(archive, both.number >= low && both.number <= high) ? both.number : low;
}

void archive_double(Archive *archive, double *value)
{
    union {
        double number;
        uint64_t bits;
    } both = {archive_reading(archive) ? 0 : *value};
    archive_u64(archive, &both.bits);
    if (archive_reading(archive))
        *value = archive_require(archive, isfinite(both.number)) ? both.number : 0;
}

void archive_bytes(Archive *archive, void *bytes, size_t length)
{
    if (!archive_reading(archive)) {
        text_add_bytes(archive->out, bytes, length);
    } else if (archive_require(archive, length <= archive->left)) {
        memcpy(bytes, archive->in, length);
        archive->in += length;
        archive->left -= length;
    }
}

void archive_count(Archive *archive, int *count, int high)
{
    const size_t possible = archive->left / sizeof(uint32_t);
    archive_int(archive, count, 0, possible < (size_t)high ? (int)possible : high);
}

void archive_text(Archive *archive, const char **text, Arena *arena)
{
    int length = archive_reading(archive) ? 0 : (int)strlen(*text);
    archive_int(archive, &length, 0, INT_MAX);
    if (!archive_reading(archive)) {
        text_add_bytes(archive->out, *text, (size_t)length);
        return;
    }
    *text = "";
    if (!archive_require(archive, (size_t)length <= archive->left))
        return;
    char *copy = arena_alloc(arena, (size_t)length + 1, 1);
    if (!archive_allocated(archive, copy != NULL))
        return;
    archive_bytes(archive, copy, (size_t)length);
    *text = copy;
}

int archive_enum(Archive *archive, int value, const int *codes, int count)
{
    int place = 0;
    while (!archive_reading(archive) && place < count - 1 && codes[place] != value)
        place++;
    archive_int(archive, &place, 0, count - 1);
    archive_require(archive, archive_reading(archive) || codes[place] == value);
    return codes[place];
}

void archive_floats(Archive *archive, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        archive_u32(archive, &bits);
        if (archive_reading(archive))
            memcpy(&values[i], &bits, sizeof bits);
    }
}
