#include "learner/fragment/pieces.h"

#include <stdlib.h>
#include <string.h>

#include "base/words.h"

const char *comparison_sign(const char *text)
{
    int depth = 0;
    bool quoted = false;
    for (; *text; text++) {
        quoted ^= *text == '`';
        depth += quoted ? 0 : (*text == '(') - (*text == ')');
        if (!quoted && !depth && text[0] == ' ' && text[1] && strchr("<>=!", text[1]))
            return text + 1;
    }
    return NULL;
}

/* A comparison by its lesser side, and then its greater. */
typedef struct {
    const char *sides[2];
    int lengths[2];
    const char *or_equal;
    bool falling; /* it was written with > */
} Inequality;

static bool read_inequality(Inequality *read, const Piece *piece)
{
    const char *text = text_string(&piece->text);
    const char *sign = piece->chains ? comparison_sign(text) : NULL;
    if (!sign || (*sign != '<' && *sign != '>'))
        return false;
    const bool falling = read->falling = *sign == '>';
    read->or_equal = sign[1] == '=' ? "=" : "";
    read->sides[falling] = text;
    read->lengths[falling] = (int)(sign - text) - 1;
    read->sides[!falling] = sign + 2 + strlen(read->or_equal);
    read->lengths[!falling] = (int)strlen(read->sides[!falling]);
    return true;
}

/* Writes the two as one, if the first leads up to the second through something that varies. */
static bool add_chain(Text *out, const Piece *lower, const Piece *upper)
{
    Inequality a;
    Inequality b;
    if (!read_inequality(&a, lower) || !read_inequality(&b, upper) ||
        a.lengths[1] != b.lengths[0] ||
        strncmp(a.sides[1], b.sides[0], (size_t)b.lengths[0]) != 0 ||
        (int)strspn(b.sides[0], "-0123456789") == b.lengths[0])
        return false;
    const bool falling = a.falling && b.falling;
    const Inequality *first = falling ? &b : &a;
    const Inequality *last = falling ? &a : &b;
    text_printf(out, "%.*s %c%s %.*s %c%s %.*s", first->lengths[falling], first->sides[falling],
                "<>"[falling], first -> or_equal, a.lengths[1], a.sides[1], "<>"[falling],
                last -> or_equal, last -> lengths[!falling], last -> sides[!falling]);
    return true;
}

static int in_order(const void *left, const void *right)
{
    const Piece *a = left;
    const Piece *b = right;
    const int order = a->rank != b->rank
                          ? compare_numbers(a->rank, b->rank)
                          : words_compare(text_string(&a->text), text_string(&b->text));
    return order ? order : strcmp(text_string(&a->text), text_string(&b->text));
}

void pieces_join(Text *out, Piece *pieces, int count, const char *sign)
{
    qsort(pieces, (size_t)count, sizeof *pieces, in_order);
    for (int i = 0; i < count; i++) {
        text_add(out, i ? sign : "");
        int other = i + 1;
        while (other < count && !add_chain(out, &pieces[i], &pieces[other]) &&
               !add_chain(out, &pieces[other], &pieces[i]))
            other++;
        if (other == count) {
            text_append(out, &pieces[i].text);
        } else {
            text_free(&pieces[other].text);
            memmove(pieces + other, pieces + other + 1, (size_t)(--count - other) * sizeof *pieces);
        }
        text_free(&pieces[i].text);
    }
}
