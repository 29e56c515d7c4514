/* Code draws with roles, and a theme gives each role its colour. */
#ifndef MXOF_SCREEN_DRAW_THEME_H
#define MXOF_SCREEN_DRAW_THEME_H

#include "base/field.h"

enum { TASK_COLOURS = 8, HEAT_STEPS = 11 };

typedef enum {
    ROLE_TEXT,
    ROLE_BACKGROUND,
    ROLE_MUTED,
    ROLE_BORDER,
    ROLE_ACCENT,
    ROLE_GOOD,
    ROLE_WARNING,
    ROLE_BAD,
    ROLE_OPERATOR,
    ROLE_TWIN,
    ROLE_TASK,
    ROLE_HEAT = ROLE_TASK + TASK_COLOURS,
    ROLE_CONTRAST = ROLE_HEAT + HEAT_STEPS, /* black or white, to suit the background */
    ROLES
} Role;

/* 0xRRGGBB, or the terminal's own. */
typedef int32_t Colour;
enum { COLOUR_DEFAULT = -1 };

typedef struct {
    char name[64];
    char description[204];
    Colour colours[ROLES];
} Theme;

/* The colour of text in one role on a background in another. */
Colour theme_ink(const Theme *theme, Role ink, Role paper);

static inline Role task_role(int task)
{
    return ROLE_TASK + task % TASK_COLOURS;
}

/* For a value from 0 to 1. */
static inline Role heat_role(float value)
{
    return ROLE_HEAT + clamp_int((int)(value * (HEAT_STEPS - 1) + 0.5F), 0, HEAT_STEPS - 1);
}

static inline int colour_channel(Colour colour, int channel)
{
    return colour >> (16 - 8 * channel) & 0xFF;
}

/* From 0 to 255. */
static inline int colour_brightness(Colour colour)
{
    return (299 * colour_channel(colour, 0) + 587 * colour_channel(colour, 1) +
            114 * colour_channel(colour, 2)) /
           1000;
}

/* `part` of `whole` of the way from one colour to the other. */
Colour colour_blend(Colour from, Colour to, int part, int whole);

#endif
