/* From scores to probabilities, by Platt's method. */
#ifndef MXOF_TABLES_READOUT_CALIBRATION_H
#define MXOF_TABLES_READOUT_CALIBRATION_H

#include "base/base.h"

/* Scores that did not learn from their own rows, with the labels as 0 and 1. Both are by row, then
 * output. */
typedef struct {
    int rows, outputs;
    const float *scores, *labels;
} Scores;

/* The one slope at which a softmax over the outputs is likeliest. */
float calibration_of_classes(Scores scores);

/* The slope and the shift at which one output's logistic function is. */
void calibration_of_label(Scores scores, int output, float *slope, float *shift);

/* The gain in log-likelihood that the best of many fits often has by chance alone. */
#define CHANCE_GAIN 5.0

/* The chance that there is anything to learn, given a gain in log-likelihood beyond that. The gain
 * is discounted, since a chance pattern that passes would be believed far too well. */
float calibration_trust(double evidence);

#endif
