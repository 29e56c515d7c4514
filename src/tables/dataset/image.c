#include "tables/dataset/image.h"

#include <stdlib.h>

ImageShape image_shape(const char *text)
{
    char *end = NULL;
    const long width = text ? strtol(text, &end, 10) : 0;
    const long height = end && (*end == 'x' || *end == 'X') ? strtol(end + 1, &end, 10) : 0;
    const bool valid =
        height > 0 && width > 0 && height <= MAX_IMAGE_SIDE && width <= MAX_IMAGE_SIDE && !*end;
    return valid ? (ImageShape){(int)width, (int)height} : (ImageShape){0};
}

static void light(Image *image, const Encoding *encoding, int column)
{
    int pixel = 0;
    for (int c = 0; c < column; c++)
        pixel += role_is_pixel(encoding->columns[c].role);
    if (pixel < IMAGE_WORDS * WORD_BITS)
        bits_set(image->bits, pixel);
}

Image image_of_row(const Encoding *encoding, const EncodedRows *encoded, int row)
{
    Image image = {{0}};
    float brightest = 0;
    for (int i = 0; i < encoded->number_count; i++)
        brightest = fmaxf(brightest, encoded_numbers(encoded, row)[i]);
    for (int c = 0; encoded->number_count && c < encoding->column_count; c++)
        if (encoding->columns[c].number >= 0 &&
            encoded_numbers(encoded, row)[encoding->columns[c].number] > 0.4F * brightest)
            light(&image, encoding, c);
    for (int a = 0; encoded->number_count == 0 && a < encoding->count; a++)
        if (encoding->tests[a].kind == TEST_TRUE && bits_get(encoded_row(encoded, row), a))
            light(&image, encoding, encoding->tests[a].column);
    return image;
}

Image image_of_cf(const Encoding *encoding, const FragmentStore *store, int fragment)
{
    Image image = {{0}};
    for (int i = 0; i < store->fragments[fragment].leaves; i++)
        if (store_leaves(store, fragment)[i] < (uint32_t)encoding->count)
            light(&image, encoding, encoding->tests[store_leaves(store, fragment)[i]].column);
    return image;
}
