/* Numbers transfer too: the terms within known tests, where they are and on other inputs. */
#include "discover/board.h"
#include "discover/workshop.h"
#include "learner/problem/kind.h"

static int size_of(const Expression *term)
{
    int size = term->count == 0;
    for (int i = 0; i < term->count; i++)
        size += size_of(term->operands[i]);
    return size;
}

/* The distinct groups or attributes of a term. */
typedef struct {
    int items[MAX_BITS];
    int count;
} Mentions;

static void list_mentions(Mentions *mentions, const Expression *term, ExpressionKind kind)
{
    int at = 0;
    while (term->kind == kind && at < mentions->count && mentions->items[at] != term->index)
        at++;
    if (term->kind == kind && at == mentions->count)
        mentions->items[mentions->count++] = term->index;
    for (int i = 0; i < term->count; i++)
        list_mentions(mentions, term->operands[i], kind);
}

/* It is kept only if it tells something, as most of the many ways to move a term do not. */
static void offer_moved(Workshop *workshop, const Expression *term, const Candidate *from,
                        const int *groups, const int *attributes)
{
    const Expression *moved = term_moved(workshop->search, term, groups, attributes);
    if (moved && search_goes_on(workshop->search) &&
        term_values(&workshop->sample, moved, workshop->scratch) &&
        histogram_appraise(&workshop->sample, workshop->scratch).told >
            2 * workshop->search->leaf_bits)
        workshop_add(workshop, moved, from->kind == CANDIDATE_BUILT ? size_of(moved) : 2, from,
                     true);
}

/* A term's shape may hold for other numbers, or elsewhere on its board. */
static void move_term(Workshop *workshop, const Expression *term, const Candidate *from)
{
    const FormulaNames *names = workshop->search->names;
    Mentions numbers = {.count = 0};
    Mentions cells = {.count = 0};
    int groups[MAX_GROUPS];
    int attributes[MAX_BITS];
    list_mentions(&numbers, term, EXPRESSION_GROUP);
    list_mentions(&cells, term, EXPRESSION_INPUT);
    for (int a = 0; a < MAX_BITS; a++)
        groups[a % MAX_GROUPS] = (attributes[a] = a) % MAX_GROUPS;
    const InputGroup *board = board_of(names, cells.items, cells.count);
    for (int move = 0, moved[MAX_BITS]; board && move < board_moves(board); move++) {
        if (!board_move(board, move, cells.items, cells.count, moved))
            continue;
        for (int i = 0; i < cells.count; i++)
            attributes[cells.items[i]] = moved[i];
        offer_moved(workshop, term, from, groups, attributes);
    }
    const double ways = pow(names->group_count, numbers.count);
    for (int way = 0; !board && ways <= MOST_TERMS && way < ways; way++) {
        uint64_t taken = 0;
        for (int i = 0, left = way; i < numbers.count; i++, left /= names->group_count)
            taken |= UINT64_C(1) << (groups[numbers.items[i]] = left % names->group_count);
        if (word_count(taken) == numbers.count)
            offer_moved(workshop, term, from, groups, attributes);
    }
}

void workshop_add_known(Workshop *workshop, const Expression *term, const Candidate *from,
                        bool moving)
{
    for (int i = 0; i < term->count; i++)
        workshop_add_known(workshop, term->operands[i], from, moving);
    if (term->count == 0)
        return;
    if (expression_is_comparison(term) && term->operands[1]->kind == EXPRESSION_CONSTANT)
        return;
    if (expression_is_comparison(term))
        term =
            term_join(workshop->search, EXPRESSION_SUBTRACT, term->operands[0], term->operands[1]);
    if (term && moving)
        move_term(workshop, term, from);
    else
        workshop_add(workshop, term, term && from->kind == CANDIDATE_BUILT ? size_of(term) : 1,
                     from, false);
}
