#include "tables/readout/calibration.h"

#include <math.h>

enum { STEPS = 24 };

#define LEAST_SLOPE 0.05
#define MOST_SLOPE 60.0
#define LEAST_EVIDENCE (-4.0) /* so that the rows are still ranked */

/* No row is taken to be quite sure, which keeps the slope finite where all are right. */
static double softened(Scores scores, int cell)
{
    const double doubt = 1.0 / (scores.rows + 2);
    return (double)scores.labels[cell] * (1 - doubt) + doubt / max_int(2, scores.outputs);
}

float calibration_of_classes(Scores scores)
{
    double low = LEAST_SLOPE;
    double high = MOST_SLOPE;
    for (int step = 0; step < STEPS / 2; step++) {
        const double slope = sqrt(low * high);
        double excess = 0;
        for (int first = 0; first < scores.rows * scores.outputs; first += scores.outputs) {
            double total = 0;
            double expected = 0;
            for (int cell = first; cell < first + scores.outputs; cell++) {
                const double odds = exp(slope * fmin(5, (double)scores.scores[cell]));
                total += odds;
                expected += odds * (double)scores.scores[cell];
                excess -= softened(scores, cell) * (double)scores.scores[cell];
            }
            excess += expected / total;
        }
        *(excess > 0 ? &high : &low) = slope;
    }
    return (float)sqrt(low * high);
}

/* Newton's method, with a weak pull towards the line that a squared error would suggest. */
void calibration_of_label(Scores scores, int output, float *slope, float *shift)
{
    double steepness = 4;
    double lift = 0;
    for (int step = 0; step < STEPS; step++) {
        double gradient[2] = {0.02 * (steepness - 6), lift};
        double curvature[3] = {0.02, 0, 1};
        for (int row = 0; row < scores.rows; row++) {
            const double centred = (double)scores.scores[row * scores.outputs + output] - 0.5;
            const double chance = 1 / (1 + exp(-steepness * centred - lift));
            const double miss = chance - (double)scores.labels[row * scores.outputs + output];
            const double spread = chance * (1 - chance) + 1e-3;
            gradient[0] += miss * centred;
            gradient[1] += miss;
            curvature[0] += spread * centred * centred;
            curvature[1] += spread * centred;
            curvature[2] += spread;
        }
        const double determinant = curvature[0] * curvature[2] - curvature[1] * curvature[1];
        steepness = fmax(LEAST_SLOPE,
                         steepness - (curvature[2] * gradient[0] - curvature[1] * gradient[1]) /
                                         determinant);
        lift -= (curvature[0] * gradient[1] - curvature[1] * gradient[0]) / determinant;
    }
    *slope = (float)steepness;
    *shift = (float)(lift - steepness / 2);
}

float calibration_trust(double evidence)
{
    return (float)(1 / (1 + exp(-max_double(LEAST_EVIDENCE, evidence / 2 - 1))));
}
