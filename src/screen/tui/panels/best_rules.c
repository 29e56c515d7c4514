#include "screen/tui/panels/best_rules.h"

#include <stdlib.h>

#include "base/must.h"
#include "screen/tui/widgets.h"

void best_rules_draw(const App *app, int task, Pen *pen)
{
    const RuleBook *book = &app->snapshot->tasks[task].book;
    const Rule **rules = must_alloc((size_t)book->count, sizeof(Rule *));
    int count = 0;
    for (int i = 0; i < book->count; i++)
        if (book->rules[i].stats.prediction >= REWARD / 2)
            rules[count++] = &book->rules[i];
    qsort(rules, (size_t)count, sizeof(Rule *), rule_by_falling_fitness);
    for (int i = 0; i < count && pen->y < pen->height; i++, pen_newline(pen)) {
        pen->x = 1;
        pen_printf(pen, plain(ROLE_MUTED), "%.2f ", (double)rules[i]->stats.fitness);
        pen_printf(pen, bold(task_role(task)), "%d", rules[i]->action);
        pen_text(pen, plain(ROLE_MUTED), " if ");
        draw_condition(app, pen, book, rules[i], pen_room(pen) - 1, false);
    }
    free(rules);
}
