#include "screen/draw/pixels.h"

#include "base/bits.h"

static const uint32_t quadrants[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

void pixels_draw(Pen *pen, Pixels pixels, Style style, uint32_t blank)
{
    const int across = pixels_across(pen->canvas);
    for (int cell = 0; cell < pen->width * pen->height; cell++) {
        pen_move(pen, cell % pen->width, cell / pen->width);
        int filled = 0;
        bool present = !pixels.absent;
        for (int quarter = 0; quarter < 4; quarter++) {
            const int x =
                (pen->x * across + quarter % across) * pixels.width / (pen->width * across);
            const int y =
                (pen->y * PIXELS_DOWN + quarter / 2) * pixels.height / (pen->height * PIXELS_DOWN);
            filled |= bits_get(pixels.bits, y * pixels.width + x) << quarter;
            present = present || !bits_get(pixels.absent, y * pixels.width + x);
        }
        pen_char(pen, filled ? style : plain(ROLE_BORDER),
                 filled    ? quadrants[filled]
                 : present ? blank
                           : U' ');
    }
}

int pixels_of_glyph(uint32_t code)
{
    for (int filled = 1; quadrants[filled]; filled++)
        if (quadrants[filled] == code)
            return filled;
    return 0;
}
