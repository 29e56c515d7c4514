#include "learner/fragment/phrases.h"

#include <stdio.h>

#include "base/limits.h"
#include "learner/fragment/formula.h"

enum { MOST_COUNTED = 64, MOST_COMPARED = 8 };

static void suggest(FormulaNames *names, const char *text)
{
    if (names->phrase_count == MAX_PHRASES)
        return;
    const Literal phrase = formula_parse(&names->store, names, text, &(MxofError){0}).literal;
    if (phrase != NO_LITERAL)
        names->phrases[names->phrase_count++] = literal_fragment(phrase);
}

bool phrases_suggest(FormulaNames *names)
{
    char text[3 * MAX_NAME];
    const InputGroup *groups = names->groups;
    for (int a = 0; a < min_int(names->group_count, MOST_COMPARED); a++) {
        for (int b = 0; b < a && !groups[a].columns && groups[a].count > 1; b++) {
            static const char *const signs[] = {"==", ">", "<"};
            for (int i = 0; i < COUNT_OF(signs) && !groups[b].columns && groups[b].count > 1; i++) {
                snprintf(text, sizeof text, "%s %s %s", groups[b].name, signs[i], groups[a].name);
                suggest(names, text);
            }
        }
    }
    for (const InputGroup *group = groups; group < groups + names->group_count; group++) {
        for (int ones = 1; ones < group->count && group->count > 2 && group->count <= MOST_COUNTED;
             ones++) {
            for (int exactly = ones == 1; exactly < 2; exactly++) {
                snprintf(text, sizeof text, "count(%s) %s %d", group->name,
                         exactly ? "==" : ">=", ones);
                suggest(names, text);
            }
        }
    }
    return !names->store.failed;
}
