#include "base/letters.h"

#include <utf8proc.h>

#include "base/utf8.h"

bool letters_is_space(uint32_t code)
{
    return utf8proc_category((int32_t)code) == UTF8PROC_CATEGORY_ZS;
}

void letters_take_apart(Letters *letters)
{
    int32_t code = (int32_t)utf8_next(&letters->rest);
    /* East Asian keyboards type the letters of ASCII at full width. */
    if (code >= 0xFF01 && code <= 0xFF5E)
        code -= 0xFF01 - '!';
    if (letters_is_space((uint32_t)code))
        code = ' ';
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        code, letters->parts, MOST_LETTER_PARTS, UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD, NULL);
    const bool fits = count > 0 && count <= MOST_LETTER_PARTS;
    if (!fits)
        letters->parts[0] = code;
    letters->part_count = fits ? (int)count : 1;
    letters->parts_read = 0;
}
