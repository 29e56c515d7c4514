#include "screen/live/course.h"

/* With fewer answers of a class, its accuracy is mostly noise. */
enum { LEAST_OF_A_CLASS = 30 };

static bool has_both_classes(Outcomes outcomes)
{
    const int *counts = outcomes.counts;
    return min_int(counts[OUTCOME_WRONG_0] + counts[OUTCOME_RIGHT_0],
                   counts[OUTCOME_WRONG_1] + counts[OUTCOME_RIGHT_1]) >= LEAST_OF_A_CLASS;
}

/* Of the trials that end at a point, and of as many on either side as a rare class needs. */
static float level_before(const Course *course, Stretch stretch, int point)
{
    const int first = stretch.start / stretch.stride;
    const int last = stretch.end / stretch.stride;
    point = min_int(point, last);
    if (point <= first)
        return 0.5F;
    for (int from = point - 1, to = point;;
         from = max_int(first, from - 1), to = min_int(last, to + 1)) {
        Outcomes outcomes = course->totals[to];
        for (int i = 0; i < OUTCOMES; i++)
            outcomes.counts[i] -= course->totals[from].counts[i];
        if (stretch.one_class)
            return 1 - (float)outcomes_wrong(outcomes) / (float)stretch.stride;
        if (has_both_classes(outcomes) || (from == first && to == last))
            return (float)outcomes_balanced(outcomes);
    }
}

float course_level(const Course *course, Stretch stretch, int trial)
{
    const int first = stretch.start / stretch.stride;
    const double place = (double)trial / stretch.stride + 0.5;
    const int point = (int)place;
    const float before = level_before(course, stretch, point);
    const float after = level_before(course, stretch, point + 1);
    /* A task starts by guessing, half a stride before its first level. */
    const double along = point == first ? 2 * (place - point) - 1 : place - point;
    return before + (float)along * (after - before);
}
