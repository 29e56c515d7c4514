/* The words of a formula, and what its names stand for. formula.c has the grammar. */
#ifndef MXOF_LEARNER_FRAGMENT_PARSER_H
#define MXOF_LEARNER_FRAGMENT_PARSER_H

#include "base/error.h"
#include "base/limits.h"
#include "learner/fragment/names.h"

typedef struct {
    FragmentStore *store;
    const FormulaNames *names;
    const char *at;
    int depth;
    MxofError *error;
} Parser;

/* What a name stands for. All are NULL or -1 if it is unknown. */
typedef struct {
    int input;
    const InputGroup *group;
    const NamedPart *part;
} Meaning;

/* The word that comes next. */
typedef struct {
    char text[MAX_NAME + 2];
    size_t length;
    Meaning meaning;
} Token;

/* What every failure gives, once it has set the error. */
extern const Number no_number;

void parser_skip_space(Parser *parser);

/* Takes the token, or one of those before a NULL, if it comes next. */
bool parser_accept(Parser *parser, const char *token);
bool parser_accept_any(Parser *parser, const char *const *tokens);

/* Fails, and says what was found in place of `what`. */
Number parser_expected(Parser *parser, const char *what);

/* Sets the error if building the number failed. */
Number parser_checked(Parser *parser, Number built);

/* It stays to be taken. */
Token parser_next_word(Parser *parser);
Number parser_value_of_word(Parser *parser, const Token *word);

/* Fails unless the task has that attribute. */
bool parser_check_reach(Parser *parser, const Token *word, int last_attribute);

/* Checks that a formula could use a word as a new name. */
bool formula_check_name(const FormulaNames *names, const char *name, MxofError *error);

/* Only that it is not taken. */
bool formula_check_unused(const FormulaNames *names, const char *name, MxofError *error);

#endif
