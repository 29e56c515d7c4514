#include "learner/multitask/score.h"

#include <math.h>
#include <stdlib.h>

void score_init(Score *score)
{
    *score = (Score){.window.counts[OUTCOME_SKIPPED] = SCORE_WINDOW};
}

void score_free(Score *score)
{
    free(score->curve);
}

static double share(int part, int rest)
{
    return part ? (double)part / (part + rest) : 0;
}

double score_accuracy(const Score *score)
{
    const int *tally = score->window.counts;
    return share(tally[OUTCOME_RIGHT_0] + tally[OUTCOME_RIGHT_1],
                 tally[OUTCOME_WRONG_0] + tally[OUTCOME_WRONG_1]);
}

double outcomes_balanced(Outcomes outcomes)
{
    return (share(outcomes.counts[OUTCOME_RIGHT_0], outcomes.counts[OUTCOME_WRONG_0]) +
            share(outcomes.counts[OUTCOME_RIGHT_1], outcomes.counts[OUTCOME_WRONG_1])) /
           2;
}

static void put(Score *score, int position, Outcome outcome)
{
    score->window.counts[score->recent[position]]--;
    score->window.counts[outcome]++;
    score->recent[position] = (uint8_t)outcome;
}

/* The margin keeps rounding from denying an exact 0.99. */
static bool is_good_enough(const Score *score)
{
    return score_balanced(score) >= SOLVED_ACCURACY - 1e-12;
}

void score_note_change(Score *score)
{
    score->changed_at = score->trials;
    score->mistakes_before = score_mistakes(score);
    score->solved_in = 0;
}

bool score_record(Score *score, Outcome outcome)
{
    put(score, score->trials++ % SCORE_WINDOW, outcome);
    score->total.counts[outcome]++;
    const int since = score->trials - score->changed_at;
    if (since % SCORE_WINDOW == 0 && !score->solved_in && is_good_enough(score)) {
        score->solved_in = since;
        score->mistakes_to_solve = score_mistakes(score);
    }
    if (score->trials % SCORE_WINDOW)
        return true;
    if (!score->solved_at && is_good_enough(score))
        score->solved_at = score->trials;
    if (!RESERVE(score->curve, score->curve_capacity, score_curve_length(score)))
        return false;
    score->curve[score_curve_length(score) - 1] = (float)score_accuracy(score);
    return true;
}

bool score_skip(Score *score, int trials)
{
    const int known = score_curve_length(score);
    score->trials += trials;
    score->total.counts[OUTCOME_SKIPPED] += trials;
    if (!RESERVE(score->curve, score->curve_capacity, score_curve_length(score)))
        return false;
    for (int point = known; point < score_curve_length(score); point++)
        score->curve[point] = (float)score_accuracy(score);
    return true;
}

static void archive_totals(Score *score, Archive *archive)
{
    int left = score->trials;
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        archive_int(archive, &score->total.counts[outcome], 0, left);
        left -= score->total.counts[outcome];
    }
    archive_int(archive, &score->changed_at, 0, score->trials);
    archive_int(archive, &score->mistakes_before, 0, score_mistakes(score));
    archive_int(archive, &score->solved_in, 0, score->trials - score->changed_at);
    archive_int(archive, &score->mistakes_to_solve, 0, score_mistakes(score));
    archive_bool(archive, &score->one_class);
}

/* Older models have the mistakes in their curves, though not by class. */
static void recover_totals(Score *score)
{
    int *counts = score->total.counts;
    for (int i = 0; i < score_curve_length(score); i++) {
        const int answers = SCORE_WINDOW - score->window.counts[OUTCOME_SKIPPED];
        counts[OUTCOME_WRONG_0] += (int)lround(answers * (1 - (double)score->curve[i]));
        if ((i + 1) * SCORE_WINDOW == score->solved_at)
            score->mistakes_to_solve = counts[OUTCOME_WRONG_0];
    }
    for (int i = 0; i < score->trials % SCORE_WINDOW; i++)
        counts[score->recent[i]]++;
    score->solved_in = score->solved_at;
}

void score_archive(Score *score, Archive *archive)
{
    static const int outcomes[] = {OUTCOME_SKIPPED, OUTCOME_WRONG_0, OUTCOME_RIGHT_0,
                                   OUTCOME_WRONG_1, OUTCOME_RIGHT_1};
    archive_int(archive, &score->trials, 0, MAX_TRIALS);
    archive_int(archive, &score->solved_at, 0, score->trials);
    for (int i = 0; i < min_int(score->trials, SCORE_WINDOW); i++) {
        const int outcome = archive_enum(archive, score->recent[i], outcomes, COUNT_OF(outcomes));
        if (archive_reading(archive))
            put(score, i, (Outcome)outcome);
    }
    if (!archive_allocated(archive,
                           RESERVE(score->curve, score->curve_capacity, score_curve_length(score))))
        return;
    for (int i = 0; i < score_curve_length(score); i++)
        archive_float(archive, &score->curve[i], 0, 1);
    if (archive->format >= 4)
        archive_totals(score, archive);
    else if (!archive->failed)
        recover_totals(score);
}
