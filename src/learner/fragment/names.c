#include "learner/fragment/names.h"

#include <stdlib.h>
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

static Meaning find_task(const FormulaNames *names, const char *name, bool exactly)
{
    for (int i = 0; names && i < names->task_count; i++)
        if (matches(names->tasks[i].name, name, exactly))
            return (Meaning){MEANS_TASK, i};
    return (Meaning){MEANS_NOTHING, 0};
}

Meaning names_find(const FormulaNames *names, const char *name)
{
    const int number = name_number(name);
    const bool only_numbered = number >= 0 && *name == 'D' && names && !names->inputs.count;
    Meaning found = find(names, name, true);
    if (!found.kind && names && !names->tasks_last && !only_numbered)
        found = find_task(names, name, true);
    if (!found.kind)
        found = find(names, name, false);
    if (!found.kind && number >= 0)
        found = (Meaning){MEANS_INPUT, number};
    for (int exactly = 1; exactly >= 0 && !found.kind; exactly--)
        found = find_task(names, name, exactly);
    return found;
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
    for (int i = 0; i < names->task_count; i++)
        suggestion_consider(suggestion, names->tasks[i].name);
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
    end += end > text && *end == '#';
    return (size_t)(end - text);
}

int name_number(const char *name)
{
    if ((*name != 'D' && *name != 'd') || !name[1] || name[1 + strspn(name + 1, digits)])
        return -1;
    const long number = strtol(name + 1, NULL, 10);
    return number < INT32_MAX ? (int)number : INT32_MAX - 1;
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
    if (words_find(reserved, name) >= 0 || name_number(name) >= 0)
        return error_input(error, "'%s' has a meaning in formulas already; choose another name",
                           name);
    return names_check_unused(names, name, error);
}

bool names_check_task(const FormulaNames *names, const char *name, const char *formula, int bits,
                      MxofError *error)
{
    const Meaning other = find(names, name, true);
    const int named = names ? names->inputs.count : 0;
    const int number = *name == 'D' ? name_number(name) : -1;
    if (names && other.kind == MEANS_PART)
        return (formula && (words_equal(formula, name) ||
                            !strcmp(formula, names->parts[other.index].formula))) ||
               error_input(error,
                           "the task '%s' has the name of a part, but another formula; rename one "
                           "of them",
                           name);
    return (!other.kind && (number < named || (named && number >= bits))) ||
           error_input(error, "the task '%s' has the name of an input; rename one of them", name);
}

bool names_check_unused(const FormulaNames *names, const char *name, MxofError *error)
{
    return find(names, name, false).kind == MEANS_NOTHING ||
           error_input(error, "the name '%s' is given twice", name);
}
