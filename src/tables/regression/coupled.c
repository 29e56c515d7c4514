#include "tables/regression/coupled.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 60 };

#define TOLERANCE 1e-5

bool eigen_decompose(double *matrix, int size, double *values)
{
    double work[8 * MOST_FEATURES + 3 * MAX_TASKS];
    return LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'V', 'U', size, matrix, size, values, work,
                              COUNT_OF(work)) == 0;
}

double sums_error(const Sums *sums, const double *weights, int features)
{
    double product[MOST_FEATURES];
    cblas_dsymv(CblasRowMajor, CblasUpper, features, 1, sums->products, features, weights, 1, 0,
                product, 1);
    return sums->squares + cblas_ddot(features, weights, 1, product, 1) -
           2 * cblas_ddot(features, weights, 1, sums->moments, 1);
}

/* The sites' weights are mixed from a few independent sets, which are what is solved for. */
typedef struct {
    Coupled coupled;
    int sets;
    double *mixing; /* by set, then site */
    double *scales; /* the inverse of the equations' diagonal, roughly */
    double *solution, *rest, *direction, *image, *by_site;
} Solver;

static void to_sites(const Solver *solver, const double *sets, double *sites)
{
    const Coupled *c = &solver->coupled;
    cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, c->sites, c->features, solver->sets, 1,
                solver->mixing, c->sites, sets, c->features, 0, sites, c->features);
}

static void to_sets(const Solver *solver, const double *sites, double *sets)
{
    const Coupled *c = &solver->coupled;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, solver->sets, c->features, c->sites, 1,
                solver->mixing, c->sites, sites, c->features, 0, sets, c->features);
}

static bool prepare(Solver *solver, const double *similarities, double penalty, double *vectors)
{
    const Coupled *c = &solver->coupled;
    double values[MAX_TASKS];
    memcpy(vectors, similarities, (size_t)(c->sites * c->sites) * sizeof *vectors);
    if (!eigen_decompose(vectors, c->sites, values))
        return false;
    solver->sets = 0;
    for (int i = c->sites - 1; i >= 0 && values[i] > TOLERANCE; i--, solver->sets++) {
        double rows = 0;
        for (int site = 0; site < c->sites; site++) {
            const double share = sqrt(values[i]) * vectors[i * c->sites + site];
            solver->mixing[solver->sets * c->sites + site] = share;
            rows += share * share * c->sums[site].rows;
        }
        for (int f = 0; f < c->features; f++)
            solver->scales[solver->sets * c->features + f] = 1 / (rows * c->variances[f] + penalty);
    }
    for (int site = 0; site < c->sites; site++)
        memcpy(&solver->by_site[site * c->features], c->sums[site].moments,
               (size_t)c->features * sizeof(double));
    to_sets(solver, solver->by_site, solver->rest);
    return solver->sets > 0;
}

static void apply(Solver *solver, double penalty, double *room)
{
    const Coupled *c = &solver->coupled;
    to_sites(solver, solver->direction, room);
    for (int site = 0; site < c->sites; site++)
        cblas_dsymv(CblasRowMajor, CblasUpper, c->features, 1, c->sums[site].products, c->features,
                    &room[site * c->features], 1, 0, &solver->by_site[site * c->features], 1);
    to_sets(solver, solver->by_site, solver->image);
    cblas_daxpy(solver->sets * c->features, penalty, solver->direction, 1, solver->image, 1);
}

/* By preconditioned conjugate gradients. */
bool coupled_solve(Coupled coupled, const double *similarities, double penalty, double *weights)
{
    const int square = coupled.sites * coupled.sites;
    const int most = coupled.sites * coupled.features;
    double *room = calloc((size_t)(6 * most + 2 * square), sizeof *room);
    if (!room)
        return false;
    Solver *solver = &(Solver){coupled,         0,
                               room + 6 * most, room,
                               room + most,     room + 2 * most,
                               room + 3 * most, room + 4 * most,
                               room + 5 * most};
    const bool ok = prepare(solver, similarities, penalty, solver->mixing + square);
    const int cells = ok ? solver->sets * coupled.features : 0;
    double first = 0;
    double last = 1;
    for (int step = 0; ok && step < MOST_STEPS; step++) {
        double size = 0;
        for (int i = 0; i < cells; i++)
            size += solver->scales[i] * solver->rest[i] * solver->rest[i];
        first = step ? first : size;
        if (size <= TOLERANCE * first)
            break;
        for (int i = 0; i < cells; i++)
            solver->direction[i] =
                solver->scales[i] * solver->rest[i] + size / last * solver->direction[i];
        apply(solver, penalty, weights);
        const double length = size / cblas_ddot(cells, solver->direction, 1, solver->image, 1);
        cblas_daxpy(cells, length, solver->direction, 1, solver->solution, 1);
        cblas_daxpy(cells, -length, solver->image, 1, solver->rest, 1);
        last = size;
    }
    if (ok)
        to_sites(solver, solver->solution, weights);
    free(room);
    return ok;
}
