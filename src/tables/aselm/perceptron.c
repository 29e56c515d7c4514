#include "tables/aselm/perceptron.h"

#include <stdlib.h>

#include "base/must.h"

#define FIRST_RATE 0.1

/* What each layer gives for one row. The first two end with the 1 that biases multiply. */
typedef struct {
    double inputs[MAX_INPUTS + 1], hidden[MAX_RANKED + 1], outputs[MAX_TASKS];
} Signals;

static int hidden_start(const Perceptron *network, int neuron)
{
    return neuron * (network->features + 1);
}

static int output_start(const Perceptron *network, int output)
{
    return hidden_start(network, network->hidden) + output * (network->hidden + 1);
}

Perceptron perceptron_full(int features, int hidden, int outputs, Random random)
{
    Perceptron network = {features, hidden, outputs, .random = random};
    network.size = output_start(&network, outputs);
    network.weights = must_alloc((size_t)network.size, sizeof(double));
    network.links = must_alloc((size_t)network.size, sizeof(double));
    for (int i = 0; i < network.size; i++) {
        const int fan_in = i < output_start(&network, 0) ? features : hidden;
        network.links[i] = 1;
        network.weights[i] = (2 * random_fine_unit(&network.random) - 1) / sqrt(fan_in + 1);
    }
    return network;
}

static void start_neuron(Perceptron *network, const Design *design, int neuron)
{
    const Mask *mask = &design->neurons[neuron];
    const int start = hidden_start(network, neuron);
    const double weight = 1 / sqrt(mask_count(mask, 0, network->features) + 1);
    for (int i = 0; i < network->features; i++) {
        network->links[start + i] = mask_has(mask, i);
        network->weights[start + i] =
            network->links[start + i] *
            (network->gaussians ? network->gaussians->centres[neuron][i] : weight);
    }
    if (network->gaussians)
        network->weights[start + network->features] =
            log(network->gaussians->ranked[neuron].sharpness / mask_count(mask, 0, design->inputs));
}

Perceptron perceptron_designed(const Design *design, Random random)
{
    const int features = design->features;
    Perceptron network =
        perceptron_full(features, design->ranking.kept, 1 + design->inputs - features, random);
    network.gaussians = design->kind == NEURON_GAUSSIAN ? &design->gaussians : NULL;
    for (int neuron = 0; neuron < network.hidden; neuron++)
        start_neuron(&network, design, neuron);
    for (int input = features; input < design->inputs; input++) {
        const int start = output_start(&network, 1 + input - features);
        for (int neuron = 0; neuron < network.hidden; neuron++) {
            network.links[start + neuron] = design_links(design, neuron, input);
            network.weights[start + neuron] *= network.links[start + neuron];
        }
        network.links[start + network.hidden] = mask_has(&design->selected, input);
    }
    return network;
}

void perceptron_free(Perceptron *network)
{
    free(network->weights);
    free(network->links);
    *network = (Perceptron){0};
}

int perceptron_weight_count(const Perceptron *network)
{
    int count = 0;
    for (int i = 0; i < network->size; i++)
        count += network->links[i] > 0;
    return count;
}

static double weigh(const double *weights, const double *signals, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i] * signals[i];
    return sum;
}

/* Fills in the row's offsets from a Gaussian's centre, and returns its exponent. */
static double measure(const Perceptron *network, int neuron, const Signals *signals,
                      double *offsets)
{
    const int start = hidden_start(network, neuron);
    for (int i = 0; i < network->features; i++)
        offsets[i] = network->links[start + i] * (signals->inputs[i] - network->weights[start + i]);
    return exp(network->weights[start + network->features]) *
           weigh(offsets, offsets, network->features);
}

static double fire(const Perceptron *network, int neuron, const Signals *signals)
{
    double offsets[MAX_INPUTS];
    return network->gaussians ? exp(-measure(network, neuron, signals, offsets))
                              : squash(weigh(network->weights + hidden_start(network, neuron),
                                             signals->inputs, network->features + 1));
}

static void feed_forward(const Perceptron *network, const double *row, Signals *signals)
{
    for (int i = 0; i < network->features; i++)
        signals->inputs[i] =
            network->gaussians ? gaussians_input(network->gaussians, i, row[i]) : 2 * row[i] - 1;
    signals->inputs[network->features] = signals->hidden[network->hidden] = 1;
    for (int neuron = 0; neuron < network->hidden; neuron++)
        signals->hidden[neuron] = fire(network, neuron, signals);
    for (int output = 0; output < network->outputs; output++)
        signals->outputs[output] =
            1 / (1 + exp(-weigh(network->weights + output_start(network, output), signals->hidden,
                                network->hidden + 1)));
}

double perceptron_loss(const Perceptron *network, const double *row)
{
    Signals signals;
    feed_forward(network, row, &signals);
    double loss = 0;
    for (int output = 0; output < network->outputs; output++) {
        const double label = row[network->features + output];
        if (!isnan(label))
            loss -= log(label > 0 ? signals.outputs[output] : 1 - signals.outputs[output]);
    }
    return loss;
}

static void nudge(Perceptron *network, int start, const double *signals, int count, double amount)
{
    for (int i = 0; i < count; i++)
        network->weights[start + i] -= amount * signals[i] * network->links[start + i];
}

static void nudge_neuron(Perceptron *network, int neuron, const Signals *signals, double amount)
{
    const int start = hidden_start(network, neuron);
    const double fired = signals->hidden[neuron];
    if (!network->gaussians) {
        nudge(network, start, signals->inputs, network->features + 1, amount * (1 - fired * fired));
        return;
    }
    double offsets[MAX_INPUTS];
    double *log_sharpness = &network->weights[start + network->features];
    const double exponent = measure(network, neuron, signals, offsets);
    nudge(network, start, offsets, network->features, amount * fired * 2 * exp(*log_sharpness));
    *log_sharpness += amount * fired * exponent;
}

void perceptron_learn(Perceptron *network, const double *row, double rate)
{
    Signals signals;
    double blame[MAX_RANKED] = {0};
    feed_forward(network, row, &signals);
    for (int output = 0; output < network->outputs; output++) {
        const double miss = signals.outputs[output] - row[network->features + output];
        if (isnan(miss))
            continue;
        const int start = output_start(network, output);
        for (int neuron = 0; neuron < network->hidden; neuron++)
            blame[neuron] += miss * network->weights[start + neuron];
        nudge(network, start, signals.hidden, network->hidden + 1, rate * miss);
    }
    for (int neuron = 0; neuron < network->hidden; neuron++)
        nudge_neuron(network, neuron, &signals, rate * blame[neuron]);
}

void perceptron_train(Perceptron *network, const NumericRows *numeric, int until)
{
    for (; network->steps < until; network->steps++)
        perceptron_learn(network,
                         numeric_row(numeric, random_below(&network->random, numeric->rows)),
                         FIRST_RATE * (1 - (double)network->steps / TRAINING_STEPS));
}

int perceptron_test(const Perceptron *network, const NumericRows *numeric)
{
    int right = 0;
    for (int row = 0; row < numeric->rows; row++) {
        Signals signals = {.outputs = {0}};
        feed_forward(network, numeric_row(numeric, row), &signals);
        right += (signals.outputs[0] > 0.5) == numeric_label(numeric, row);
    }
    return right;
}
