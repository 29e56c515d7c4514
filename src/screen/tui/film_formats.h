/* A film as files. */
#ifndef MXOF_SCREEN_TUI_FILM_FORMATS_H
#define MXOF_SCREEN_TUI_FILM_FORMATS_H

#include "screen/tui/recorder.h"

/* Asciicast, version 2. */
void film_to_cast(Text *out, const Film *film);

/* An animation that repeats, with the tour's steps and a few of the frames between. */
void film_to_svg(Text *out, const Film *film);

/* Markdown with each step's caption and question. It links to pictures named as film_picture_name
 * says. */
void film_to_handout(Text *out, const Film *film);

/* Whether the handout has a picture of the frame, and if so its name. */
bool film_picture_name(Text *out, const Film *film, int frame);

#endif
