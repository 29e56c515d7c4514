#include "scenario/caption.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"

static const char *const blank_names[] = {
    "trial",         "accuracy",     "twin-accuracy",     "solved",   "twin-solved",
    "relss",         "list-size",    "best-cf",           "received", "mistakes",
    "twin-mistakes", "solved-count", "twin-solved-count", NULL};

static bool parse_blank(const Scenario *scenario, char *inside, Blank *blank, MxofError *error)
{
    char *rest = NULL;
    const char *name = strtok_r(inside, ":", &rest);
    const int kind = name ? words_find(blank_names, name) : -1;
    if (kind < 0) {
        Suggestion suggestion = {.typed = name ? name : ""};
        suggestion_consider_all(&suggestion, blank_names);
        return error_input(error, "unknown blank {%s}: %s", suggestion.typed,
                           suggestion_advice(&suggestion));
    }
    blank->kind = (BlankKind)kind;
    const int tasks =
        kind == BLANK_TRIAL || kind >= BLANK_SOLVED_COUNT ? 0 : 1 + (kind == BLANK_RELSS);
    for (int i = 0; i < tasks; i++) {
        const char *task = strtok_r(NULL, i + 1 < tasks ? "," : "", &rest);
        if (!task)
            return error_input(error, "expected {%s:%s}", name, tasks == 1 ? "TASK" : "FROM,TO");
        blank->tasks[i] = scenario_find_task(scenario, task + strspn(task, " "), error);
        if (blank->tasks[i] == NO_TASK)
            return false;
    }
    return true;
}

bool caption_expand(Text *out, const Scenario *scenario, const char *caption, BlankFiller *fill,
                    const void *context, MxofError *error)
{
    for (const char *open; (open = strchr(caption, '{')) != NULL;) {
        const bool literal = open[1] == '{';
        if (fill)
            text_add_bytes(out, caption, (size_t)(open - caption) + literal);
        const char *close = literal ? open + 1 : strchr(open, '}');
        if (!close)
            return error_input(error, "expected '}' to end the blank; write {{ for a plain brace");
        caption = close + 1;
        if (literal)
            continue;
        char inside[3 * MAX_NAME];
        snprintf(inside, sizeof inside, "%.*s", (int)(close - open - 1), open + 1);
        Blank blank = {0};
        if (!parse_blank(scenario, inside, &blank, error))
            return false;
        if (fill)
            fill(out, blank, context);
    }
    if (fill)
        text_add(out, caption);
    return true;
}
