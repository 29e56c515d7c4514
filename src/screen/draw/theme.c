#include "screen/draw/theme.h"

Colour colour_blend(Colour from, Colour to, int part, int whole)
{
    Colour blend = 0;
    for (int channel = 0; channel < 3; channel++)
        blend = blend << 8 | (colour_channel(from, channel) * (whole - part) +
                              colour_channel(to, channel) * part) /
                                 whole;
    return blend;
}

Colour theme_ink(const Theme *theme, Role ink, Role paper)
{
    const Colour behind = theme->colours[paper];
    if (ink != ROLE_CONTRAST)
        return theme->colours[ink];
    if (behind == COLOUR_DEFAULT)
        return theme->colours[ROLE_TEXT];
    return colour_brightness(behind) > 125 ? 0x000000 : 0xFFFFFF;
}
