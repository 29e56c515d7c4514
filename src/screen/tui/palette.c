#include "screen/tui/palette.h"

#include <limits.h>

static const int cube_levels[] = {0, 95, 135, 175, 215, 255};

static Colour xterm_colour(int number)
{
    if (number >= 232)
        return (8 + 10 * (number - 232)) * 0x010101;
    number -= 16;
    return cube_levels[number / 36] << 16 | cube_levels[number / 6 % 6] << 8 |
           cube_levels[number % 6];
}

/* The first 16 are passed over, since users change them. */
static int nearest_of_256(Colour colour)
{
    int nearest = 0;
    int least = INT_MAX;
    for (int number = 16; number < 256; number++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            const int difference =
                colour_channel(colour, channel) - colour_channel(xterm_colour(number), channel);
            distance += difference * difference;
        }
        nearest = distance < least ? number : nearest;
        least = min_int(least, distance);
    }
    return nearest;
}

/* By hue. Middling greys become the default, which is sure to be readable. */
static int nearest_of_8(Colour colour)
{
    int lowest = 255;
    int highest = 0;
    for (int channel = 0; channel < 3; channel++) {
        lowest = min_int(lowest, colour_channel(colour, channel));
        highest = max_int(highest, colour_channel(colour, channel));
    }
    if (highest - lowest < 40)
        return highest < 48 ? 0 : highest > 220 ? 7 : -1;
    int number = 0;
    for (int channel = 0; channel < 3; channel++)
        number |= (colour_channel(colour, channel) > lowest + (highest - lowest) * 2 / 5)
                  << channel;
    return number;
}

int palette_number(Colour colour, int colours)
{
    if (colour == COLOUR_DEFAULT || colours < 8)
        return -1;
    /* Direct-colour terminals keep their lowest numbers for the palette. */
    if (colours >= DIRECT_COLOURS)
        return colour < 256 ? colour + 0x100 : colour;
    return colours >= 256 ? nearest_of_256(colour) : nearest_of_8(colour);
}
