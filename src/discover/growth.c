/* The steps by which terms grow. */
#include <limits.h>
#include <string.h>

#include "discover/workshop.h"

/* A number that spans less has too few tens for them to be what a rule is about. */
enum { LEAST_DECIMAL = 50 };

/* After each step. One is too few, as the best may only have started with luckier factors. */
enum { FITTED_SUMS = 2 };

/* The pairs of products grow as the fourth power of the numbers, and this many give about 100. */
enum { MOST_MULTIPLIED = 6 };

static bool is_bit(const Term *term)
{
    return term->expression->kind == EXPRESSION_INPUT;
}

static bool is_remainder(const Term *term)
{
    return term->expression->kind == EXPRESSION_REMAINDER;
}

/* Only a sum may have a sign or read an input twice. Otherwise products of differences stand in for
 * AND and OR, and nobody can read them. */
static void try_pair(Workshop *workshop, const Term *a, const Term *b)
{
    static const ExpressionKind kinds[] = {EXPRESSION_MULTIPLY, EXPRESSION_MIN, EXPRESSION_MAX};
    const bool overlap = a->reads & b->reads;
    const bool plain = term_is_plain(a) && term_is_plain(b);
    const bool tens = a->expression->kind == EXPRESSION_DIVIDE;
    if (overlap && (is_remainder(a) || is_remainder(b)) && !tens)
        return;
    workshop_try(workshop, (Step){.kind = EXPRESSION_ADD, a, b});
    workshop_try(workshop, (Step){.kind = EXPRESSION_SUBTRACT, a, b});
    if (is_bit(a) || is_bit(b) || overlap ||
        ((a->appraisal.negative || b->appraisal.negative) && !plain))
        return;
    workshop_try(workshop, (Step){.kind = EXPRESSION_SUBTRACT, a, b, .absolute = true});
    for (int i = 0; i < COUNT_OF(kinds); i++)
        workshop_try(workshop, (Step){.kind = kinds[i], a, b});
    for (ExpressionKind kind = EXPRESSION_DIVIDE; kind <= EXPRESSION_REMAINDER; kind++) {
        if (term_is_plain(b))
            workshop_try(workshop, (Step){.kind = kind, a, b});
        if (plain)
            workshop_try(workshop, (Step){.kind = kind, b, a});
    }
}

static bool has_remainder(const Expression *term)
{
    bool found = term->kind == EXPRESSION_REMAINDER;
    for (int i = 0; i < term->count; i++)
        found |= has_remainder(term->operands[i]);
    return found;
}

static void try_remainder(Workshop *workshop, const Term *term)
{
    const int modulus = has_remainder(term->expression)
                            ? 0
                            : histogram_modulus(&workshop->sample, term->values, term->appraisal);
    if (modulus)
        workshop_try(workshop, (Step){.kind = EXPRESSION_REMAINDER, term, .constant = modulus});
}

/* A task may be one binary digit of a number that is known, of which its histogram shows nothing.
 */
static void try_digits(Workshop *workshop, const Term *term)
{
    for (int k = 2;
         k < INT_MAX / 2 && (uint64_t)k <= term->appraisal.span && !has_remainder(term->expression);
         k *= 2)
        workshop_try(workshop, (Step){.kind = EXPRESSION_REMAINDER, term, .constant = k});
}

/* The remainder of a term scrambles it, and what grows from that fits anything. */
static bool is_final(const Term *term)
{
    return is_remainder(term) && term->expression->operands[0]->count > 0;
}

static void grow(Workshop *workshop, const Term *term, int partners)
{
    if (is_final(term))
        return;
    try_remainder(workshop, term);
    for (const Term *other = workshop->terms; other < workshop->terms + partners; other++)
        if (other != term && !is_final(other))
            try_pair(workshop, term, other);
}

/* Two numbers may tell much together and nothing apart, so the first step is taken from all. */
static void take_first_steps(Workshop *workshop)
{
    for (const Term *a = workshop->terms;
         a < workshop->terms + workshop->inputs && term_is_plain(a); a++) {
        try_remainder(workshop, a);
        for (const Term *b = workshop->terms; b < a; b++)
            try_pair(workshop, b, a);
    }
}

/* A small number weighs against a large one only with a factor, which further steps then mend. */
static void try_scaled(Workshop *workshop, const Term *large, const Term *small)
{
    Search *search = workshop->search;
    const double factor =
        round((double)large->appraisal.span / ((double)small->appraisal.span + 1));
    if (factor >= 2 && factor <= INT16_MAX)
        workshop_add(workshop,
                     term_join(search, EXPRESSION_SUBTRACT, large->expression,
                               term_join(search, EXPRESSION_MULTIPLY,
                                         term_leaf(search, EXPRESSION_CONSTANT, (int)factor),
                                         small->expression)),
                     large->price + 2, NULL, false);
}

/*
 * A square, a distance from 0 and the tens tell little more than their number does, so they would
 * never be kept on their merits. They take the first step as the inputs do.
 */
static void take_side_steps(Workshop *workshop)
{
    Search *search = workshop->search;
    const Expression *ten = term_leaf(search, EXPRESSION_CONSTANT, 10);
    const int first = workshop->count;
    for (const Term *a = workshop->terms;
         a < workshop->terms + workshop->inputs && term_is_plain(a); a++) {
        const Expression *sides[] = {
            term_join(search, EXPRESSION_ABS, a->expression, NULL),
            term_join(search, EXPRESSION_MULTIPLY, a->expression, a->expression),
            term_join(search, EXPRESSION_DIVIDE, a->expression, ten),
            term_join(search, EXPRESSION_REMAINDER, a->expression, ten)};
        for (int i = 0; i < (a->appraisal.span < LEAST_DECIMAL ? 2 : COUNT_OF(sides)); i++)
            workshop_add(workshop, sides[i], 2, NULL, false);
    }
    for (const Term *a = workshop->terms + first, *end = workshop->terms + workshop->count; a < end;
         a++)
        for (const Term *b = workshop->terms; b < a; b++) {
            if (b >= workshop->terms + first || term_is_plain(b))
                try_pair(workshop, b, a);
            if (term_is_plain(b) && !(a->reads & b->reads))
                try_scaled(workshop, a, b);
        }
}

/* Two products tell more together than either does, so neither would be kept for the other. */
static void take_product_steps(Workshop *workshop)
{
    const int first = workshop->count;
    for (const Term *a = workshop->terms;
         a < workshop->terms + min_int(workshop->inputs, MOST_MULTIPLIED) && term_is_plain(a); a++)
        for (const Term *b = workshop->terms; b < a; b++)
            workshop_add(
                workshop,
                term_join(workshop->search, EXPRESSION_MULTIPLY, b->expression, a->expression), 2,
                NULL, false);
    for (const Term *a = workshop->terms + first; a < workshop->terms + workshop->count; a++)
        for (const Term *b = workshop->terms; b < a; b++)
            if (b->expression->kind == EXPRESSION_MULTIPLY && !(a->reads & b->reads))
                workshop_try(workshop, (Step){.kind = EXPRESSION_SUBTRACT, b, a});
}

/* A fit takes only dozens of histograms. It is not charged, or a short search could not grow. */
static void fit_best_sums(Workshop *workshop)
{
    Step beam[BEAM];
    memcpy(beam, workshop->beam, sizeof beam);
    const double effort = workshop->search->effort;
    if (!search_goes_on(workshop->search))
        return;
    int fitted = 0;
    for (Step *step = beam; step < beam + BEAM && step->merit > 0 && fitted < FITTED_SUMS; step++) {
        step->term.expression = step_expression(workshop->search, step);
        fitted += step->term.expression && workshop_fit_factors(workshop, &step->term);
    }
    workshop->search->effort = effort;
}

/* Returns the merit of the best term that has grown. */
static double grow_beam(Workshop *workshop, bool only_known)
{
    const Term *beam[BEAM];
    const int count = workshop_keep_beam(workshop, beam);
    for (int i = 0, partners = workshop->count; i < count && !workshop_is_done(workshop); i++)
        if (beam[i]->from || !only_known)
            grow(workshop, beam[i], partners);
    if (!only_known)
        fit_best_sums(workshop);
    return workshop->beam[0].merit;
}

void workshop_grow(Workshop *workshop, Reach reach)
{
    if (reach == REACH_KNOWN) {
        for (int i = workshop->inputs; workshop->whole && i < workshop->count; i++)
            try_digits(workshop, &workshop->terms[i]);
        grow_beam(workshop, true);
        return;
    }
    take_first_steps(workshop);
    if (reach == REACH_NEAR)
        return;
    fit_best_sums(workshop);
    take_side_steps(workshop);
    take_product_steps(workshop);
    fit_best_sums(workshop);
    for (double record = workshop->beam[0].merit, merit;
         !workshop_is_done(workshop) && (merit = grow_beam(workshop, false)) > record;)
        record = merit;
}
