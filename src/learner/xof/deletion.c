#include "learner/xof/deletion.h"

#include <stdlib.h>

static int groups_of(int count)
{
    return (count + WHEEL_FANOUT - 1) / WHEEL_FANOUT;
}

bool wheel_init(Wheel *wheel, int capacity)
{
    *wheel = (Wheel){0};
    bool ok = RESIZE(wheel->votes, 0, capacity);
    for (int count = capacity; ok && count > 1; wheel->levels++) {
        count = groups_of(count);
        ok = RESIZE(wheel->sums[wheel->levels], 0, round_up(count, WHEEL_FANOUT));
    }
    return ok;
}

void wheel_free(Wheel *wheel)
{
    free(wheel->votes);
    for (int level = 0; level < WHEEL_LEVELS; level++)
        free(wheel->sums[level]);
}

static void add_up(Wheel *wheel, int slots)
{
    int count = groups_of(slots);
    const uint32_t *vote = wheel->votes;
    for (int group = 0; group < count; group++, vote += WHEEL_FANOUT) {
        uint64_t sum = 0;
        for (int i = 0; i < WHEEL_FANOUT / 2; i++)
            sum += vote[i] + vote[i + WHEEL_FANOUT / 2]; /* two votes fit 32 bits */
        wheel->sums[0][group] = sum;
    }
    for (int level = 1; level < wheel->levels; level++) {
        count = groups_of(count);
        const uint64_t *below = wheel->sums[level - 1];
        for (int group = 0; group < count; group++, below += WHEEL_FANOUT) {
            uint64_t sum = 0;
            for (int i = 0; i < WHEEL_FANOUT; i++)
                sum += below[i];
            wheel->sums[level][group] = sum;
        }
    }
}

void wheel_recount(Wheel *wheel, const Rules *rules, const Parameters *parameters,
                   const Kernels *kernels)
{
    const int slots = max_int(wheel->counted, rules->count);
    const float fitness =
        kernels->votes(rules->stats, slots, parameters, wheel->mean_fitness, wheel->votes);
    wheel->mean_fitness = fitness / (float)max_int(rules->numerosity, 1);
    wheel->counted = rules->count;
    add_up(wheel, slots);
}

void wheel_follow(Wheel *wheel)
{
    add_up(wheel, wheel->counted);
}

void wheel_revise(Wheel *wheel, const Rules *rules, const Parameters *parameters, int slot)
{
    const uint32_t vote = rule_vote(&rules->stats[slot], parameters, wheel->mean_fitness);
    const uint64_t change = (uint64_t)vote - wheel->votes[slot];
    wheel->votes[slot] = vote;
    wheel->counted = max_int(wheel->counted, slot + 1);
    unsigned index = (unsigned)slot;
    for (int level = 0; level < wheel->levels; level++)
        wheel->sums[level][index /= WHEEL_FANOUT] += change;
}

/* Finds the entry of a group that holds the point, without branches, which would be guesses. */
static inline int descend(const uint64_t group[WHEEL_FANOUT], uint64_t *point)
{
    uint64_t before[WHEEL_FANOUT] = {0};
    int passed = 0;
    for (int i = 1; i < WHEEL_FANOUT; i++) {
        before[i] = before[i - 1] + group[i - 1];
        passed += before[i] <= *point;
    }
    *point -= before[passed];
    return passed;
}

int wheel_spin(const Wheel *wheel, Random *random)
{
    uint64_t point = random_bits(random) % wheel->sums[wheel->levels - 1][0];
    int first = 0;
    for (int level = wheel->levels - 2; level >= 0; level--)
        first = (first + descend(wheel->sums[level] + first, &point)) * WHEEL_FANOUT;
    uint64_t votes[WHEEL_FANOUT];
    for (int i = 0; i < WHEEL_FANOUT; i++)
        votes[i] = wheel->votes[first + i];
    return first + descend(votes, &point);
}

void wheel_archive(Wheel *wheel, const Rules *rules, Archive *archive)
{
    archive_float(archive, &wheel->mean_fitness, 0, 2);
    for (int slot = 0; slot < rules->count; slot++) {
        if (rules->stats[slot].numerosity == 0)
            continue;
        archive_u32(archive, &wheel->votes[slot]);
        archive_require(archive,
                        wheel->votes[slot] > 0 && wheel->votes[slot] <= (uint32_t)MOST_VOTES);
    }
    if (!archive_reading(archive))
        return;
    wheel->counted = rules->count;
    add_up(wheel, rules->count);
}
