/* From scores to probabilities, by Platt's method. */
#ifndef MXOF_READOUT_CALIBRATION_H
#define MXOF_READOUT_CALIBRATION_H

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

#endif
