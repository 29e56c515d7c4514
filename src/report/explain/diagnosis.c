#include "report/explain/diagnosis.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"

/* A rule with this many updates and no mistake is not just lucky. */
enum { SEASONED = 150 };

#define WRITE(member, ...) snprintf(cause->member, sizeof cause->member, __VA_ARGS__)

typedef struct {
    int copies, young, seasoned, flawless;
} RuleCounts;

static RuleCounts census_of(const Symptoms *symptoms)
{
    RuleCounts census = {0};
    for (int i = 0; i < symptoms->book->count; i++) {
        const RuleStats *stats = &symptoms->book->rules[i].stats;
        census.copies += stats->numerosity;
        census.young += stats->experience < symptoms->parameters->theta_del;
        census.seasoned += stats->experience >= SEASONED;
        census.flawless += stats->experience >= SEASONED && stats->error < REWARD * 1e-6F;
    }
    return census;
}

static bool find_scarcity(Cause *cause, const Symptoms *symptoms, RuleCounts census)
{
    (void)census;
    if (!symptoms->examples)
        return false;
    WRITE(evidence, "It has seen only %s examples. Many rules fit those, and disagree on the rest.",
          numeral_grouped(symptoms->examples).text);
    WRITE(advice, "more examples, or w to give it a hint");
    return true;
}

/* Clean labels let accurate rules stay flawless. Noise leaves rules that are right only on the
 * whole. */
static bool find_noise(Cause *cause, const Symptoms *symptoms, RuleCounts census)
{
    if (symptoms->slips < 0.005 || symptoms->slips > 0.35 || 20 * census.flawless > census.seasoned)
        return false;
    WRITE(evidence,
          "The labels look noisy: its answer misses %.0f%% of them, and %d of its %d seasoned "
          "rules are flawless.",
          100 * symptoms->slips, census.flawless, census.seasoned);
    WRITE(advice, "--set epsilon_0=%.0f --set beta=0.05, to put up with that",
          fmin(400, 2 * symptoms->slips * (double)REWARD + 50));
    return true;
}

static bool find_crowding(Cause *cause, const Symptoms *symptoms, RuleCounts census)
{
    const int population = symptoms->parameters->population;
    if (census.copies < population * 0.98 || symptoms->book->count < population * 0.7)
        return false;
    WRITE(evidence,
          "The population is full: %s different rules share %s places, so few gain copies.",
          numeral_grouped(symptoms->book->count).text, numeral_grouped(population).text);
    WRITE(advice, "--set population=%d", min_int(4 * population, MAX_POPULATION));
    return true;
}

static bool find_youth(Cause *cause, const Symptoms *symptoms, RuleCounts census)
{
    if (2 * census.young <= symptoms->book->count)
        return false;
    WRITE(evidence, "Rules die before they have experience: %d%% have had under %d updates.",
          100 * census.young / symptoms->book->count, symptoms->parameters->theta_del);
    WRITE(advice, "--set theta_ga=%d, to breed more slowly",
          4 * max_int(symptoms->parameters->theta_ga, 5));
    return true;
}

static bool find_isolation(Cause *cause, const Symptoms *symptoms, RuleCounts census)
{
    (void)census;
    if (symptoms->sources == 0) {
        WRITE(evidence, "No task offers it anything, since it is alone.");
        WRITE(advice, "w, to add a smaller task of the same kind");
    } else if (symptoms->transfer == TRANSFER_OFF) {
        WRITE(evidence, "No task offers it anything, since transfer is off.");
        WRITE(advice, "w, to switch transfer on");
    } else if (symptoms->transfer == TRANSFER_RELATEDNESS &&
               symptoms->closest < symptoms->parameters->min_relatedness) {
        WRITE(evidence,
              "No task offers it anything: the highest RelSS to it is %.2f, and Algorithm 1 needs "
              "%.2f.",
              (double)symptoms->closest, (double)symptoms->parameters->min_relatedness);
        WRITE(advice, "--transfer auto, which auditions what any task knows");
    } else if (symptoms->received == 0) {
        WRITE(evidence, "Nothing that the other tasks know explains its mistakes.");
        WRITE(advice, "w, to add a smaller task of the same kind");
    } else if (symptoms->adopted == 0) {
        WRITE(evidence, "No task offers it anything of use: it adopted none of %s CFs.",
              numeral_grouped(symptoms->received).text);
        WRITE(advice, "w, to add a smaller task of the same kind");
    }
    return *cause->evidence;
}

/* What is left when the labels, the population and the sources are all in order. */
static void blame_features(Cause *cause, RuleCounts census)
{
    WRITE(evidence,
          "Its features do not yet tell the classes apart: %d of its %d seasoned rules still make "
          "mistakes.",
          census.seasoned - census.flawless, census.seasoned);
    WRITE(advice, "w, to give it a hint or a simpler task to learn from");
}

int diagnose(const Symptoms *symptoms, Cause causes[MOST_CAUSES])
{
    static bool (*const finders[MOST_CAUSES])(Cause *, const Symptoms *, RuleCounts) = {
        find_scarcity, find_noise, find_crowding, find_youth, find_isolation};
    const RuleCounts census = census_of(symptoms);
    int count = 0;
    for (int i = 0; i < MOST_CAUSES; i++) {
        causes[count] = (Cause){0};
        count += finders[i](&causes[count], symptoms, census);
    }
    if (count == 0)
        blame_features(&causes[count++], census);
    return count;
}
