/*
 * Settings described by tables. One row gives a setting's name, type, range, place in its struct
 * and help, and drives the YAML reader and writer, the flags, the JSON settings and the manual.
 * A table ends with a row without a name.
 */
#ifndef MXOF_BASE_FIELD_H
#define MXOF_BASE_FIELD_H

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

typedef enum {
    FIELD_INT,
    FIELD_INT64,
    FIELD_FLOAT,
    FIELD_BOOL,
    FIELD_CHOICE, /* an enum, named by `choices` */
    FIELD_TEXT,   /* `low` and `high` bound its length in bytes */
    FIELD_WORDS,  /* a WordList; as text, separated by commas */
    FIELD_NESTED, /* the table's owner reads it */
} FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
    double low, high;
    const char *const *choices;
    const char *help;
} Field;

enum { MAX_FIELDS = 256 };

/* Rows of one table, such as those that were given. All zeros is none. */
typedef struct {
    uint64_t words[MAX_FIELDS / WORD_BITS];
} FieldSet;

static inline void field_set_add(FieldSet *set, const Field *table, const Field *field)
{
    bits_set(set->words, (int)(field - table));
}

static inline void field_set_remove(FieldSet *set, const Field *table, const Field *field)
{
    bits_clear(set->words, (int)(field - table));
}

static inline bool field_set_has(FieldSet set, const Field *table, const Field *field)
{
    return bits_get(set.words, (int)(field - table));
}

FieldSet field_set_all(void);
bool field_set_is_empty(FieldSet set);

static inline void *field_place(const Field *field, void *record)
{
    return (char *)record + field->offset;
}

static inline const void *field_value(const Field *field, const void *record)
{
    return (const char *)record + field->offset;
}

/* NULL, with the nearest valid name in the error, if there is none. `noun` is such as "key". */
const Field *field_find(const Field *table, const char *name, const char *noun, MxofError *error);

/* A row that is known to be in the table. */
const Field *field_named(const Field *table, const char *name);

/* Sets the field from what a user typed. Text is copied into the arena. */
bool field_parse(const Field *field, void *record, const char *text, Arena *arena,
                 MxofError *error);

/* Sets a field of the table from "KEY=VALUE", and says which. */
bool field_assign(const Field *table, const char *noun, void *record, const char *assignment,
                  Arena *arena, const Field **field, MxofError *error);

/* Adds the value as field_parse would read it. */
void field_print(Text *out, const Field *field, const void *record);

/* Adds what the field accepts, such as "a number from 0 to 1". */
void field_describe(Text *out, const Field *field);

/* Not for text or lists. */
bool field_equal(const Field *field, const void *a, const void *b);

void field_copy(const Field *field, void *to, const void *from);

#endif
