#include "screen/tui/theme_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/utf8.h"
#include "base/words.h"
#include "scenario/record.h"
#include "scenario/shipped.h"

/* The rows for single colours come first, in the order of their roles. */
const Field theme_fields[] = {
    {"text", FIELD_NESTED, .help = "ordinary text"},
    {"background", FIELD_NESTED, .help = "behind everything"},
    {"muted", FIELD_NESTED, .help = "labels, axes and hints"},
    {"border", FIELD_NESTED, .help = "frames and the branches of trees"},
    {"accent", FIELD_NESTED, .help = "the focused panel, keys and headings"},
    {"good", FIELD_NESTED, .help = "solved tasks and adopted CFs"},
    {"warning", FIELD_NESTED, .help = "pauses, captions and received CFs"},
    {"bad", FIELD_NESTED, .help = "errors"},
    {"operator", FIELD_NESTED, .help = "AND, OR and XOR in trees"},
    {"twin", FIELD_NESTED, .help = "the curves of the twin"},
    {"tasks", FIELD_NESTED, .help = "a list of 1 to 8 colours, given to the tasks in turn"},
    {"heat", FIELD_NESTED, .help = "a list of 2 to 11 colours, blended for RelSS from 0 to 1"},
    {"description", FIELD_TEXT, 0, 0, 200, NULL, "shown by mxof list"},
    {0},
};

static bool read_colour(Reader reader, const Node *node, bool may_be_default, Colour *colour)
{
    static const char *const names[] = {"black", "red",   "green", "yellow", "blue",    "magenta",
                                        "cyan",  "white", "grey",  "gray",   "default", NULL};
    static const Colour named[] = {0x000000, 0xD70000, 0x00AF00, 0xD7AF00, 0x005FFF,      0xD700D7,
                                   0x00AFD7, 0xFFFFFF, 0x808080, 0x808080, COLOUR_DEFAULT};
    if (!record_expect_scalar(reader, node))
        return false;
    const char *digits = node->text + (node->text[0] == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    const int name = words_find(names, node->text);
    if (name >= 0) {
        *colour = named[name];
        return *colour != COLOUR_DEFAULT || may_be_default ||
               document_fail(reader.document, node,
                             "heat colours are blended, so none can be 'default'");
    }
    if (!digits[length] && (length == 6 || (length == 3 && digits != node->text))) {
        const Colour value = (Colour)strtol(digits, NULL, 16);
        *colour = length == 6 ? value
                              : ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
        return true;
    }
    Suggestion suggestion = {.typed = node->text};
    suggestion_consider_all(&suggestion, names);
    return document_fail(reader.document, node,
                         "'%.40s' is neither a colour such as \"#00cc00\" nor a name: %s",
                         node->text, suggestion_advice(&suggestion));
}

/* Fills `slots` colours from a list: by repeating it, or by blending along it. */
static bool read_colours(Reader reader, const Node *list, Colour *colours, int slots, bool blended)
{
    if (!list)
        return true;
    if (!record_expect_list(reader, list, slots))
        return false;
    Colour given[HEAT_STEPS + 1] = {0};
    int count = 0;
    for (const Node *item = list->first; item; item = item->next)
        if (!read_colour(reader, item, !blended, &given[count++]))
            return false;
    if (count == 0 || (blended && count == 1))
        return document_fail(
            reader.document, list,
            "%s needs at least %d colour%s; note that \"#00cc00\" needs its quotes",
            list->key->text, 1 + blended, plural(1 + blended));
    for (int i = 0; i < slots; i++) {
        const int stop = i * (count - 1) / (slots - 1);
        colours[i] = blended ? colour_blend(given[stop], given[stop + 1],
                                            i * (count - 1) % (slots - 1), slots - 1)
                             : given[i % count];
    }
    return true;
}

static bool read_theme(Document *document, Theme *theme)
{
    const Reader reader = {document, &document->arena, NULL};
    const char *description = "";
    if (!record_read(reader, document->root, "a theme", theme_fields, &description, NULL))
        return false;
    utf8_defuse(theme->description, sizeof theme->description, description);
    for (int role = 0; role < ROLE_TASK; role++) {
        const Node *node = node_member(document->root, theme_fields[role].name);
        if (node && !read_colour(reader, node, true, &theme->colours[role]))
            return false;
    }
    return read_colours(reader, node_member(document->root, "tasks"), theme->colours + ROLE_TASK,
                        TASK_COLOURS, false) &&
           read_colours(reader, node_member(document->root, "heat"), theme->colours + ROLE_HEAT,
                        HEAT_STEPS, true);
}

static bool overlay(Theme *theme, const char *name, const char *source, MxofError *error)
{
    Document document;
    const bool ok = document_parse(&document, name, source, error) && read_theme(&document, theme);
    document_free(&document);
    return ok;
}

bool theme_parse(Theme *theme, const char *name, const char *source, MxofError *error)
{
    *theme = (Theme){0};
    utf8_defuse(theme->name, sizeof theme->name, file_base_name(name));
    return overlay(theme, "default", shipped_find(shipped_themes, "default")->content, error) &&
           overlay(theme, name, source, error);
}

bool theme_load(Theme *theme, const char *name, MxofError *error)
{
    Text source = {0};
    const bool ok = shipped_or_file(shipped_themes, name, "theme", &source, NULL, error) &&
                    theme_parse(theme, name, text_string(&source), error);
    text_free(&source);
    return ok;
}
