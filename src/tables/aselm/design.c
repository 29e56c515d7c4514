#include "tables/aselm/design.h"

#include <stdlib.h>

#include "base/blas.h"
#include "base/must.h"
#include "base/number.h"
#include "tables/aselm/elm.h"

const char *const neuron_kind_names[] = {"tanh", "gaussian", NULL};

static int input_count(const NumericRows *numeric)
{
    return numeric_width(numeric) - 1;
}

double design_pool_mb(const NumericRows *numeric, int cap)
{
    const double bytes_each = (numeric->rows + 2.0) * sizeof(double) + sizeof(Mask);
    return masks_total(input_count(numeric), cap) * bytes_each / 1e6;
}

int design_fitting_cap(const NumericRows *numeric, double mb)
{
    int cap = 0;
    while (cap < input_count(numeric) && design_pool_mb(numeric, cap + 1) <= mb)
        cap++;
    return cap;
}

static void print_amount(Text *out, double amount)
{
    if (amount < 1e15)
        text_add(out, numeral_grouped(llround(amount)).text);
    else
        text_printf(out, "%.1e", amount);
}

bool design_check_size(const NumericRows *numeric, int cap, MxofError *error)
{
    const double mb = design_pool_mb(numeric, cap);
    if (mb <= MAX_POOL_MB)
        return true;
    Text sizes = {0};
    print_amount(&sizes, masks_total(input_count(numeric), cap));
    text_printf(&sizes, " neurons, which on %s samples would need ",
                numeral_grouped(numeric->rows).text);
    print_amount(&sizes, mb);
    error_input(error,
                "%d inputs make a pool of %s MB; the limit is %s MB. Use --connections %d or less, "
                "or fewer --samples",
                input_count(numeric), text_string(&sizes), numeral_grouped(MAX_POOL_MB).text,
                max_int(1, design_fitting_cap(numeric, MAX_POOL_MB)));
    text_free(&sizes);
    return false;
}

/* A missing secondary label is halfway. Constant inputs could only make copies of other neurons. */
static Matrix gather_inputs(const NumericRows *numeric, Mask *varying)
{
    const Matrix inputs = matrix_new(numeric->rows, input_count(numeric));
    for (int input = 0; input < inputs.columns; input++) {
        double *column = matrix_column(inputs, input);
        for (int row = 0; row < inputs.rows; row++) {
            const double value = numeric_row(numeric, row)[input + (input >= numeric->features)];
            column[row] = isnan(value) ? 0.5 : value;
            if (column[row] != column[0])
                bits_set(varying->words, input);
        }
    }
    return inputs;
}

static void activate_tanh(double *restrict out, Matrix inputs, const Mask *mask)
{
    for (int input = 0; input < inputs.columns; input++) {
        if (!mask_has(mask, input))
            continue;
        const double *restrict column = matrix_column(inputs, input);
        for (int row = 0; row < inputs.rows; row++)
            out[row] += column[row];
    }
    for (int row = 0; row < inputs.rows; row++)
        out[row] = squash(out[row]);
}

/* The pool has the neurons of one mask side by side. It makes a quarter of a design's progress. */
static void fill_pool(Matrix pool, Matrix inputs, const Mask *masks, int per_mask, NeuronKind kind,
                      const double *target, Monitor *monitor)
{
    int units = 0;
    for (int place = 0; place < pool.columns && !monitor_stopped(monitor); place++) {
        if (kind == NEURON_GAUSSIAN)
            gaussian_activate(matrix_column(pool, place), inputs, &masks[place / per_mask],
                              gaussian_at(place, target, pool.rows));
        else
            activate_tanh(matrix_column(pool, place), inputs, &masks[place]);
        for (; units < (int64_t)DESIGN_UNITS / 4 * place / pool.columns; units++)
            monitor_advance(monitor, 1);
    }
    monitor_advance(monitor, DESIGN_UNITS / 4 - units);
}

static void rank_pool(Design *design, Matrix pool, const double *target, StopRule rule,
                      const Monitor *monitor)
{
    Ranking *ranking = &design->ranking;
    design->stopped_by = rule == STOP_AUTO ? STOP_GAIN : rule;
    /* Without the labels' help, two neurons often pay only together, which STOP_GAIN would miss. So
     * do Gaussians, since each is local. */
    if ((design->given_away && rule <= STOP_GAIN) ||
        (design->kind == NEURON_GAUSSIAN && rule == STOP_AUTO))
        design->stopped_by = STOP_NEAR;
    ranking_make(ranking, pool, target, design->stopped_by, monitor);
    if (rule == STOP_AUTO && 2 * ranking->press[ranking->kept] > ranking->press[0]) {
        design->stopped_by = STOP_MINIMUM;
        ranking_make(ranking, pool, target, STOP_MINIMUM, monitor);
    }
}

/* ASELM: OP-ELM on the pool of all masks over the usable inputs. It makes half of a design's
 * progress. */
static void select_neurons(Design *design, Matrix inputs, const Mask *usable, const double *target,
                           DesignRules rules, Monitor *monitor)
{
    Mask *masks =
        must_alloc((size_t)llround(masks_total(mask_count(usable, 0, inputs.columns), rules.cap)),
                   sizeof *masks);
    const int count = masks_list(masks, usable, inputs.columns, rules.cap);
    const int per_mask = rules.kind == NEURON_GAUSSIAN ? gaussians_per_mask(count, inputs.rows) : 1;
    Matrix pool = matrix_new(inputs.rows, count * per_mask);
    fill_pool(pool, inputs, masks, per_mask, rules.kind, target, monitor);
    pool.columns = monitor_stopped(monitor) ? 0 : pool.columns;
    rank_pool(design, pool, target, rules.rule, monitor);
    for (int i = 0; i < design->ranking.ranked; i++) {
        const int place = design->ranking.order[i];
        design->neurons[i] = masks[place / per_mask];
        if (rules.kind == NEURON_GAUSSIAN)
            gaussians_note(&design->gaussians, i, inputs, gaussian_at(place, target, inputs.rows));
        for (int w = 0; i < design->ranking.kept && w < COUNT_OF(masks->words); w++)
            design->selected.words[w] |= design->neurons[i].words[w];
    }
    monitor_advance(monitor, DESIGN_UNITS / 4);
    free(pool.values);
    free(masks);
}

static int by_bits(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Whether rows with the same secondary labels always have the same main one, and not by being few.
 */
static bool secondaries_decide(const NumericRows *numeric)
{
    uint64_t *patterns = must_alloc((size_t)numeric->rows, sizeof *patterns);
    for (int row = 0; row < numeric->rows; row++) {
        uint64_t hash = 0; /* of the secondary labels; the main one becomes the lowest bit */
        for (int label = 1; label < numeric->tasks; label++)
            hash = hash_add(hash, numeric_row(numeric, row)[numeric->features + label] > 0);
        patterns[row] = hash << 1 | (numeric_row(numeric, row)[numeric->features] > 0);
    }
    qsort(patterns, (size_t)numeric->rows, sizeof *patterns, by_bits);
    int distinct = 1;
    bool decided = true;
    for (int row = 1; row < numeric->rows; row++) {
        distinct += patterns[row] != patterns[row - 1];
        decided &= (patterns[row] ^ patterns[row - 1]) != 1;
    }
    free(patterns);
    return decided && 2 * distinct <= numeric->rows;
}

static bool keeps_blind_neuron(const Design *design)
{
    for (int i = 0; i < design->ranking.kept; i++)
        if (mask_count(&design->neurons[i], 0, design->features) == 0)
            return true;
    return false;
}

static bool check_classes(const NumericRows *numeric, MxofError *error)
{
    int ones = 0;
    for (int row = 0; row < numeric->rows; row++)
        ones += numeric_label(numeric, row);
    return (numeric->rows >= 4 && ones > 0 && ones < numeric->rows) ||
           error_input(error,
                       "'%s' needs at least 4 training rows with both classes among them, but has "
                       "%d of yes and %d of no",
                       numeric->names[numeric->features], ones, numeric->rows - ones);
}

Design *design_new(const NumericRows *numeric, DesignRules rules, Monitor *monitor,
                   MxofError *error)
{
    if (!design_check_size(numeric, rules.cap, error) || !check_classes(numeric, error))
        return NULL;
    Design *design = must_alloc(1, sizeof *design);
    design->features = numeric->features;
    design->inputs = input_count(numeric);
    design->names = numeric->names;
    design->kind = rules.kind;
    Mask usable = {{0}};
    const Matrix inputs = gather_inputs(numeric, &usable);
    if (rules.kind == NEURON_GAUSSIAN)
        gaussians_standardise(&design->gaussians, inputs);
    double *target = elm_target(numeric);
    must(blas_enter());
    select_neurons(design, inputs, &usable, target, rules, monitor);
    design->given_away = secondaries_decide(numeric) || keeps_blind_neuron(design);
    for (int input = 0; design->given_away && input < design->inputs; input++)
        bits_clear((input < design->features ? &design->selected : &usable)->words, input);
    if (design->given_away)
        select_neurons(design, inputs, &usable, target, rules, monitor);
    else
        monitor_advance(monitor, DESIGN_UNITS / 2);
    blas_leave();
    free(inputs.values);
    free(target);
    if (design->ranking.kept > 0 && !monitor_stopped(monitor))
        return design;
    if (monitor_stopped(monitor))
        error_failure(error, "interrupted");
    else
        error_input(
            error,
            "no neuron of the pool is correlated with '%s', so there is no network to design",
            design_main_name(design));
    free(design);
    return NULL;
}

Design *design_of_all(const NumericRows *numeric, DesignRules rules, Monitor *monitor,
                      MxofError *error)
{
    NumericRows scaled;
    NumericRows none;
    numeric_split(numeric, -1, &scaled, &none);
    Design *design = design_new(&scaled, rules, monitor, error);
    numeric_rows_free(&scaled);
    numeric_rows_free(&none);
    return design;
}

void design_print_inputs(Text *out, const Design *design, const Mask *mask, int first, int end)
{
    int printed = 0;
    for (int input = first; input < end; input++) {
        if (!mask_has(mask, input))
            continue;
        text_add(out, printed++ ? ", " : "");
        text_add_defused(out, design_input_name(design, input));
    }
    text_add(out, printed ? "" : "none");
}
