/* The state of a parse, and the words of a formula. grammar.c puts them together. */
#ifndef MXOF_LEARNER_FRAGMENT_PARSER_H
#define MXOF_LEARNER_FRAGMENT_PARSER_H

#include "base/limits.h"
#include "learner/fragment/expression.h"

typedef struct {
    Arena *arena;
    const FormulaNames *names;
    MxofError *error;
    const char *text, *at;
    int depth;  /* of brackets in this text */
    int nested; /* of brackets and names, in all the texts that are being read */
    int nodes;
    const Expression *definitions[MAX_PARTS + MAX_TASKS];
    const char *open[MAX_PARTS + MAX_TASKS]; /* the names whose definitions are being read */
    int open_count;
    bool placed; /* the error says in which definition it lies */
} Parser;

/* The byte of the text that is next. */
int parser_place(const Parser *parser);

/* Returns the place after it. */
int parser_skip_space(Parser *parser);

/* The length of the token if it comes next, or 0. */
size_t parser_peek(Parser *parser, const char *token);

bool parser_accept(Parser *parser, const char *token);

/* Takes the longest sign that comes next, of those from `first` to `last`. Or gives 0. */
ExpressionKind parser_accept_sign(Parser *parser, ExpressionKind first, ExpressionKind last);

/* For after the error is set. */
Expression *parser_fail_at(Parser *parser, int at);

Expression *parser_expected(Parser *parser, const char *what);
void *parser_allocate(Parser *parser, size_t count, size_t size);

/* Takes a word, or what stands between backticks, in which one is written twice. */
const char *parser_take_word(Parser *parser, const char *what);

#endif
