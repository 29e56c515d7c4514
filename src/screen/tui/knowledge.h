/* The knowledge network: the tasks, and the program's parts or else the CFs that two tasks list. */
#ifndef MXOF_SCREEN_TUI_KNOWLEDGE_H
#define MXOF_SCREEN_TUI_KNOWLEDGE_H

#include "screen/tui/app.h"

enum { MOST_NODES = MAX_TASKS + MAX_PARTS };

typedef struct {
    const char *name, *formula; /* the latter is "" for a task that has no answer */
    Literal literal;            /* a number has that of its first user, which shows it */
    uint64_t key;               /* which lasts as the rows shift */
    const ProgramLine *line;    /* or NULL */
    int finder;                 /* of a part, or NO_TASK */
    int row, end, lane;         /* its wire goes down a lane to the row `end`, unless that is 0 */
    Role role;                  /* of that wire, or else ROLE_TEXT */
    bool reads[MOST_NODES], needs[MOST_NODES]; /* directly; and in any way, itself included */
} KnowledgeNode;

typedef struct {
    int tasks, count, rows, lanes, name_width;
    const FragmentStore *store;
    Arena arena;                     /* for the caller to free */
    KnowledgeNode nodes[MOST_NODES]; /* the tasks in order, and then the parts */
    int order[MOST_NODES];           /* the node in each row, which comes after all that it reads */
} Knowledge;

/* Start from all zeros. It is good until the next update. */
void knowledge_follow(Knowledge *net, App *app);

void knowledge_to_dot(Text *out, const Knowledge *net);
void knowledge_to_svg(Text *out, const Knowledge *net, const App *app, const char *title);

#endif
