#include "screen/live/input_line.h"

#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "tables/dataset/image.h"

int input_line_names(const char *list[MAX_BITS], const FormulaNames *names)
{
    int count = 0;
    for (int i = 0; names && i < names->inputs.count; i++) {
        const InputGroup *group = names_group_of(names, i);
        if (!group || group->first == i)
            list[count++] = group ? group->name : names->inputs.words[i];
    }
    return count;
}

static void print_kind(Text *out, const InputGroup *group)
{
    if (group->kind == GROUP_BOARD)
        text_printf(out, " %dx%d", group->columns, group->count / group->columns);
    else if (group->kind == GROUP_BITS)
        text_printf(out, " %d bits", group->count);
    else if (group->kind == GROUP_RANGE)
        text_printf(out, " %.0f..%.0f", group->least, group->most);
    for (int i = 0; group->kind == GROUP_VALUES && i < group->count; i++) {
        text_add(out, i ? "/" : " ");
        name_print(out, group->values[i]);
    }
}

void input_line_print(Text *out, const FormulaNames *names)
{
    for (int i = 0; names && i < names->inputs.count; i++) {
        const InputGroup *group = names_group_of(names, i);
        text_add(out, i ? ", " : "");
        name_print(out, group ? group->name : names->inputs.words[i]);
        if (group)
            print_kind(out, group);
        i += group ? group->count - 1 : 0;
    }
}

/* Up to a space, a comma or a slash that is not between backticks. */
static const char *take_word(Arena *arena, const char **at)
{
    char *word = arena_alloc(arena, strlen(*at) + 1, 1);
    must(word != NULL);
    char *end = word;
    for (bool quoted = false; **at && (quoted || !strchr(" ,/", **at)); ++*at) {
        if (**at != '`')
            *end++ = **at;
        else if (quoted && (*at)[1] == '`')
            *end++ = *(*at)++;
        else
            quoted = !quoted;
    }
    *at += strspn(*at, " ");
    return word;
}

static void read_values(Arena *arena, const char *first, const char **at, InputGroup *group)
{
    group->kind = GROUP_VALUES;
    group->values = arena_alloc(arena, strlen(*at) + 1, sizeof *group->values);
    must(group->values != NULL);
    for (group->values[0] = first; **at == '/'; group->count++) {
        *at += 1 + strspn(*at + 1, " ");
        group->values[group->count] = take_word(arena, at);
    }
}

static bool read_size(const char *word, const char **at, InputGroup *group)
{
    char *end;
    const ImageShape shape = image_shape(word);
    const int64_t first = strtoll(word, &end, 10);
    if (shape.width > 0) {
        group->kind = GROUP_BOARD;
        group->columns = shape.width;
        group->count = shape.width * shape.height;
        return true;
    }
    if (!*end && first > 0 && first <= MAX_BITS && strncmp(*at, "bit", 3) == 0) {
        *at += name_length(*at);
        group->kind = GROUP_BITS;
        group->count = (int)first;
        return true;
    }
    const char *second = end + (strncmp(end, "..", 2) == 0 ? 2 : *end == '-');
    group->kind = GROUP_RANGE;
    group->least = (double)first;
    group->most = (double)strtoll(second, &end, 10);
    return end > second && !*end;
}

/* What follows a name is its kind, or else the next name. */
static bool read_input(Arena *arena, FormulaNames *names, const char **at, MxofError *error)
{
    const char *kind = *at;
    InputGroup group = {.name = take_word(arena, &kind), .first = names->inputs.count, .count = 1};
    if (!names_check_new(names, group.name, error))
        return false;
    const char *after = *at = kind;
    const char *word = take_word(arena, &after);
    const bool grouped = *after == '/' || *word == '-' || is_digit(*word);
    if (*after == '/')
        read_values(arena, word, &after, &group);
    else if (grouped && !read_size(word, &after, &group))
        return error_input(error, "expected a range as in 1..6, a board as in 3x3, or 4 bits");
    if (group.first + group.count > MAX_BITS)
        return error_input(error, "more than the limit of %d inputs", MAX_BITS);
    for (int i = 0; i < group.count; i++)
        names->inputs.words[names->inputs.count++] = group.name;
    if (grouped)
        names->groups[names->group_count++] = group;
    *at = grouped ? after : kind;
    return true;
}

FormulaNames *input_line_parse(Arena *arena, const char *line, int *stopped_at, MxofError *error)
{
    FormulaNames *names = arena_alloc(arena, 1, sizeof *names);
    must(names && (names->inputs.words = arena_alloc(arena, MAX_BITS, sizeof(char *))) &&
         (names->groups = arena_alloc(arena, MAX_BITS, sizeof *names->groups)));
    for (const char *at = line; *(at += strspn(at, " ,"));)
        if (!read_input(arena, names, &at, error)) {
            *stopped_at = (int)(at - line);
            return NULL;
        }
    return names;
}
