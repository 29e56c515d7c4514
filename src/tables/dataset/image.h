/* Rows of data as images, where a scenario gives their `shape`. */
#ifndef MXOF_TABLES_DATASET_IMAGE_H
#define MXOF_TABLES_DATASET_IMAGE_H

#include "tables/dataset/split.h"

enum { MAX_IMAGE_SIDE = 32, IMAGE_WORDS = MAX_IMAGE_SIDE * MAX_IMAGE_SIDE / WORD_BITS };

typedef struct {
    int width, height;
} ImageShape;

typedef struct {
    uint64_t bits[IMAGE_WORDS];
} Image;

/* Of such a text as 8x8. All zeros for NULL or anything else. */
ImageShape image_shape(const char *text);

static inline bool role_is_pixel(ColumnRole role)
{
    return role != COLUMN_TARGET && role != COLUMN_IGNORED && role != COLUMN_IDENTIFIER;
}

/* The pixels that are over 40% of the row's brightest. */
Image image_of_row(const Encoding *encoding, const EncodedRows *encoded, int row);

/* The pixels that a CF reads. */
Image image_of_cf(const Encoding *encoding, const FragmentStore *store, int fragment);

#endif
