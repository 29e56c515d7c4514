#include "learner/fragment/names.h"

#include <string.h>
#include <utf8proc.h>

#include "base/limits.h"
#include "base/utf8.h"

static const char digits[] = "0123456789";
static const char *const reserved[] = {"and", "or", "xor", "not", "mux", "maj", NULL};

const InputGroup *names_group_of(const FormulaNames *names, int attribute)
{
    for (int g = 0; names && g < names->group_count; g++) {
        const InputGroup *group = &names->groups[g];
        if (attribute >= group->first && attribute < group->first + group->count)
            return group;
    }
    return NULL;
}

static bool matches(const char *name, const char *typed, bool exactly)
{
    return exactly ? strcmp(name, typed) == 0 : words_equal(name, typed);
}

static Meaning find(const FormulaNames *names, const char *name, bool exactly)
{
    for (int i = 0; names && i < names->inputs.count; i++)
        if (matches(names->inputs.words[i], name, exactly))
            return (Meaning){MEANS_INPUT, i};
    for (int i = 0; names && i < names->group_count; i++)
        if (matches(names->groups[i].name, name, exactly))
            return (Meaning){MEANS_GROUP, i};
    for (int i = 0; names && i < names->part_count; i++)
        if (matches(names->parts[i].name, name, exactly))
            return (Meaning){MEANS_PART, i};
    return (Meaning){MEANS_NOTHING, 0};
}

Meaning names_find(const FormulaNames *names, const char *name)
{
    const Meaning exact = find(names, name, true);
    return exact.kind != MEANS_NOTHING ? exact : find(names, name, false);
}

int group_find_value(const InputGroup *group, const char *value)
{
    for (int exactly = 1; exactly >= 0; exactly--)
        for (int i = 0; i < group->count; i++)
            if (matches(group->values[i], value, exactly))
                return i;
    return -1;
}

void names_suggest(const FormulaNames *names, Suggestion *suggestion)
{
    for (int i = 0; i < names->group_count; i++)
        suggestion_consider(suggestion, names->groups[i].name);
    for (int i = 0; i < names->inputs.count; i++)
        if (!names_group_of(names, i))
            suggestion_consider(suggestion, names->inputs.words[i]);
    for (int i = 0; i < names->part_count; i++)
        suggestion_consider(suggestion, names->parts[i].name);
    for (const InputGroup *group = names->groups; group < names->groups + names->group_count;
         group++)
        for (int i = 0; group->kind != GROUP_VALUES && i < group->count; i++)
            suggestion_consider(suggestion, names->inputs.words[group->first + i]);
}

size_t name_length(const char *text)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        const uint32_t code = utf8_next(&next);
        const utf8proc_category_t category = utf8proc_category((int32_t)code);
        if (code != '_' && (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_ND))
            break;
    }
    while (end > text && *end == '[' && is_digit(end[1]) && end[1 + strspn(end + 1, digits)] == ']')
        end += 2 + strspn(end + 1, digits);
    return (size_t)(end - text);
}

bool name_is_numbered(const char *name)
{
    return (*name == 'D' || *name == 'd') && name[1] && !name[1 + strspn(name + 1, digits)];
}

static bool is_word(const char *name)
{
    return *name && !name[name_length(name)];
}

static void print_word(Text *out, const char *word, bool plain)
{
    text_add(out, plain ? "" : "`");
    for (; *word; word++)
        text_add_bytes(out, *word == '`' ? "``" : word, *word == '`' ? 2 : 1);
    text_add(out, plain ? "" : "`");
}

void name_print(Text *out, const char *name)
{
    print_word(out, name,
               is_word(name) && name[strspn(name, digits)] && words_find(reserved, name) < 0);
}

void value_print(Text *out, const InputGroup *group, int value, bool holds)
{
    name_print(out, group->name);
    text_add(out, holds ? " == " : " != ");
    print_word(out, group->values[value], is_word(group->values[value]));
}

bool names_check_new(const FormulaNames *names, const char *name, MxofError *error)
{
    if (strlen(name) > MAX_NAME || !is_word(name) || is_digit(*name))
        return error_input(error,
                           "a name has up to %d letters, digits and underscores, and starts with a "
                           "letter; not '%.70s'",
                           MAX_NAME, name);
    if (words_find(reserved, name) >= 0 || name_is_numbered(name))
        return error_input(error, "'%s' has a meaning in formulas already; choose another name",
                           name);
    return names_check_unused(names, name, error);
}

bool names_check_unused(const FormulaNames *names, const char *name, MxofError *error)
{
    return names_find(names, name).kind == MEANS_NOTHING ||
           error_input(error, "the name '%s' is given twice", name);
}
