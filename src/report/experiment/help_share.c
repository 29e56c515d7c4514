/* Turns a task's loans into arrows. */
#include <math.h>
#include <stdlib.h>

#include "base/must.h"
#include "report/experiment/help.h"

/* A CF that never reached the OL counts only where none did. */
#define WEIGHT_OF_A_PICK 1e-9

static int by_falling_size(const void *left, const void *right)
{
    const Arrow *a = left;
    const Arrow *b = right;
    return a->saved != b->saved ? compare_numbers(b->saved, a->saved) : a->source - b->source;
}

static Arrow *arrow_from(Arrows *arrows, int first, Arrow fresh)
{
    for (int i = first; i < arrows->count; i++)
        if (arrows->items[i].source == fresh.source)
            return &arrows->items[i];
    must(RESERVE(arrows->items, arrows->capacity, arrows->count + 1));
    arrows->items[arrows->count] = fresh;
    return &arrows->items[arrows->count++];
}

static double hardship_of(const Help *help, int source)
{
    return source < help->task_count ? help->accounts[source].hardship : 0;
}

/*
 * Of two parts of one size, the one that is harder to find alone saves more. The root keeps a
 * source that is hard for other reasons from outweighing what was used. A source of which it is not
 * known counts as the easiest of the rest.
 */
static double worth_of(const Help *help, int target, int source)
{
    const Account *account = &help->accounts[target];
    double least = 0;
    for (int i = 0; hardship_of(help, source) == 0 && i < account->loan_count; i++) {
        const double other = hardship_of(help, account->loans[i].finders[0].source);
        least = other > 0 && (least == 0 || other < least) ? other : least;
    }
    return sqrt(1 + least + hardship_of(help, source));
}

/* Blind picks of CFs that a task lists already bring it nothing new, but they do steer it. */
static void share_equally(Arrows *arrows, const Help *help, int target, double saved)
{
    if (saved == 0 || target >= help->task_count)
        return;
    const TaskSet sources = help->accounts[target].drawn_on;
    const int count = max_int(1, task_set_count(sources));
    for (int i = 0, source = NO_TASK; i < count; i++) {
        source = task_set_after(sources, source);
        arrow_from(arrows, arrows->count, (Arrow){source, target, saved / count, NO_LOAN});
    }
}

/* Gains and losses are not set against each other, so no arrow is larger than the whole. */
void help_share(Arrows *arrows, const Help *help, int target, double saved)
{
    const int first = arrows->count;
    const int loans = target < help->task_count ? help->accounts[target].loan_count : 0;
    if (!loans) {
        share_equally(arrows, help, target, saved);
        return;
    }
    double total = 0;
    double heaviest[MOST_LOANS * MOST_FINDERS] = {0};
    for (int i = 0; i < loans * MOST_FINDERS; i++) {
        const Loan *loan = &help->accounts[target].loans[i / MOST_FINDERS];
        const Find find = loan->finders[i % MOST_FINDERS];
        if (find.share == 0)
            continue;
        const double weight =
            (double)find.share * worth_of(help, target, find.source) *
            ((saved < 0 ? loan->lost : loan->gained) + WEIGHT_OF_A_PICK * loan->picks);
        Arrow *arrow = arrow_from(arrows, first, (Arrow){find.source, target, 0, NO_LOAN});
        double *most = &heaviest[arrow - arrows->items - first];
        arrow->loan = weight > *most ? i / MOST_FINDERS : arrow->loan;
        *most = fmax(*most, weight);
        arrow->saved += weight;
        total += weight;
    }
    qsort(arrows->items + first, (size_t)(arrows->count - first), sizeof(Arrow), by_falling_size);
    for (int i = first; i < arrows->count; i++)
        arrows->items[i].saved *= saved / total;
}
