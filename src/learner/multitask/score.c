#include "learner/multitask/score.h"

#include <stdlib.h>

void score_init(Score *score)
{
    *score = (Score){.tally[OUTCOME_SKIPPED] = SCORE_WINDOW};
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
    const int *tally = score->tally;
    return share(tally[OUTCOME_RIGHT_0] + tally[OUTCOME_RIGHT_1],
                 tally[OUTCOME_WRONG_0] + tally[OUTCOME_WRONG_1]);
}

double score_balanced(const Score *score)
{
    const int *tally = score->tally;
    return (share(tally[OUTCOME_RIGHT_0], tally[OUTCOME_WRONG_0]) +
            share(tally[OUTCOME_RIGHT_1], tally[OUTCOME_WRONG_1])) /
           2;
}

double score_baseline(const Score *score)
{
    const int zeros = score->tally[OUTCOME_RIGHT_0] + score->tally[OUTCOME_WRONG_0];
    const int ones = score->tally[OUTCOME_RIGHT_1] + score->tally[OUTCOME_WRONG_1];
    return share(max_int(zeros, ones), min_int(zeros, ones));
}

static void put(Score *score, int position, Outcome outcome)
{
    score->tally[score->recent[position]]--;
    score->tally[outcome]++;
    score->recent[position] = (uint8_t)outcome;
}

bool score_record(Score *score, Outcome outcome)
{
    put(score, score->trials++ % SCORE_WINDOW, outcome);
    if (score->trials % SCORE_WINDOW)
        return true;
    /* The margin keeps rounding from denying an exact 0.99. */
    if (!score->solved_at && score_balanced(score) >= SOLVED_ACCURACY - 1e-12)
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
    if (!RESERVE(score->curve, score->curve_capacity, score_curve_length(score)))
        return false;
    for (int point = known; point < score_curve_length(score); point++)
        score->curve[point] = (float)score_accuracy(score);
    return true;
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
}

double score_mistakes(const Score *score)
{
    const int windows =
        score->solved_at ? score->solved_at / SCORE_WINDOW : score_curve_length(score);
    double mistakes = 0;
    for (int i = 0; i < windows; i++)
        mistakes += SCORE_WINDOW * (1 - (double)score->curve[i]);
    return mistakes;
}
