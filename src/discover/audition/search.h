/*
 * The work of one audition. screen.c glances at very many guesses and shortlists a few. judge.c
 * takes the best of those, removes what it explains from the mistakes, and looks at the rest again.
 */
#ifndef MXOF_DISCOVER_AUDITION_SEARCH_H
#define MXOF_DISCOVER_AUDITION_SEARCH_H

#include "discover/audition/pattern.h"
#include "discover/audition/residual.h"
#include "discover/audition/state.h"

enum { SHORTLIST = 64, OWN_CFS = 6, NO_PARTNER = -1 };

/* The longest window for a glance at a slid pattern, in batches. */
enum { SLID_BATCHES = 8 };

typedef enum { PLAYER_INPUT, PLAYER_OWN, PLAYER_WINNER, PLAYER_CANDIDATE } PlayerRole;

/* A CF whose values are at hand. */
typedef struct {
    PlayerRole role;
    Candidate cf; /* the source and the kind are those of a candidate */
} Player;

/* A candidate or a placed pattern, alone or XORed with a partner. */
typedef struct {
    int player;             /* unless it is a pattern */
    const Pattern *pattern; /* or NULL */
    int places[SMALL_INPUTS];
    int offset; /* for a pattern that slid, in place of `places`; or -1 */
    int partner;
    Explained fit;
    BatchBits *column; /* with its partner */
} Guess;

typedef struct {
    Audition *audition;
    const Hearing *hearing;
    Random random;
    int batches;

    /* The inputs, then the task's own best CFs, then candidates, then winners. */
    Player *players;
    int first_own, first_candidate, first_listed, first_winner, player_count;
    BatchBits *columns; /* `batches` for each player */

    Guess shortlist[SHORTLIST];
    int shortlisted;
    double tests;    /* so far, which sets the bar for chance */
    int passed;      /* how many winners this audition has found */
    float easiest;   /* the highest z of what the task has by itself and was set aside */
    float strongest; /* the highest z among them */

    BatchBits *shortlist_columns, *scratch, *slid;
    int *counts;
    bool failed;

    Residual residual; /* from here on, it does not start as zeros */
    Patterns patterns;
} Search;

static inline BatchBits *search_column(const Search *search, int player)
{
    return search->columns + (size_t)player * (size_t)search->batches;
}

static inline Columns search_columns(const Search *search, int first, int end)
{
    return (Columns){search_column(search, first), end - first, search->batches};
}

/* Readies the latest `examples`. NULL when memory runs out. */
Search *search_new(Audition *audition, const Hearing *hearing, int examples);
void search_free(Search *search);

/* Fills the shortlist, for about `budget` passes over a batch. */
void search_screen(Search *search, double budget);

/* The player from `first` to before `end` that looks best at a glance, with that partner. */
int search_best_player(Search *search, int first, int end, int partner);

/* Empties the shortlist, and adds those that pass to the audition's winners. */
void search_judge(Search *search);

/* `plain` is the fit of the best plain input. */
void search_crown(Search *search, const Guess *guess, Explained plain);

/* The player's CF in the audition's store, or NO_FRAGMENT. */
int search_import(Search *search, int player);

/* Offers a CF of the audition's store, which is owed to a candidate. */
void search_offer(Search *search, int fragment, Candidate from, Reason reason);

/*
 * Few examples are too few for a correlation to show, but a short formula that gets every one right
 * is no accident. Returns whether there is one, and offers it if it needs a candidate.
 */
bool search_explain_all(Search *search, const FewExamples *few);

/* Where a guess puts its pattern's inputs. */
void guess_places(const Guess *guess, int *places);

/* XORs a column with a partner's, if there is one. */
void search_pair(const Search *search, const BatchBits *column, int partner, BatchBits *paired);

#endif
