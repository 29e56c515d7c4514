#include "learner/fragment/parser.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/utf8.h"

const Number no_number = {.width = 0};

/* The length of the run of letters, digits and underscores, in any script, that starts here. */
static size_t word_length(const char *text)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        const uint32_t code = utf8_next(&next);
        const utf8proc_category_t category = utf8proc_category((int32_t)code);
        if (code != '_' && (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_ND))
            break;
    }
    return (size_t)(end - text);
}

void parser_skip_space(Parser *parser)
{
    for (const char *next = parser->at; *next; parser->at = next) {
        const uint32_t code = utf8_next(&next);
        if (code != ' ' && code != '\t' && code != '\n' && code != 0xA0)
            break;
    }
}

bool parser_accept(Parser *parser, const char *token)
{
    parser_skip_space(parser);
    const size_t length = strlen(token);
    if (strncasecmp(parser->at, token, length) != 0 ||
        (word_length(token) && word_length(parser->at + length)))
        return false;
    parser->at += length;
    return true;
}

bool parser_accept_any(Parser *parser, const char *const *tokens)
{
    while (*tokens && !parser_accept(parser, *tokens))
        tokens++;
    return *tokens != NULL;
}

Number parser_expected(Parser *parser, const char *what)
{
    const char *end = parser->at + min_int((int)word_length(parser->at), MAX_NAME);
    if (end == parser->at && *end)
        utf8_next(&end);
    if (*parser->at)
        error_input(parser->error, "expected %s, but found '%.*s'", what, (int)(end - parser->at),
                    parser->at);
    else
        error_input(parser->error, "expected %s, but the formula ends", what);
    return no_number;
}

static bool is_numbered_input(const char *word, size_t length)
{
    return (*word == 'D' || *word == 'd') && length > 1 &&
           strspn(word + 1, "0123456789") == length - 1;
}

static bool is_known(Meaning meaning)
{
    return meaning.input >= 0 || meaning.group || meaning.part;
}

static bool is_named(const char *name, const char *word, Suggestion *suggestion)
{
    if (suggestion)
        suggestion_consider(suggestion, name);
    return words_equal(name, word);
}

static Meaning look_up(const FormulaNames *names, const char *word, Suggestion *suggestion)
{
    for (int i = 0; names && i < names->inputs.count; i++)
        if (is_named(names->inputs.words[i], word, suggestion))
            return (Meaning){.input = i};
    for (int i = 0; names && i < names->group_count; i++)
        if (is_named(names->groups[i].name, word, suggestion))
            return (Meaning){-1, .group = &names->groups[i]};
    for (int i = 0; names && i < names->part_count; i++)
        if (is_named(names->parts[i].name, word, suggestion))
            return (Meaning){-1, .part = &names->parts[i]};
    return (Meaning){.input = -1};
}

Token parser_next_word(Parser *parser)
{
    parser_skip_space(parser);
    Token word = {.length = word_length(parser->at)};
    snprintf(word.text, sizeof word.text, "%.*s", (int)word.length, parser->at);
    word.meaning = look_up(parser->names, word.text, NULL);
    return word;
}

bool parser_check_reach(Parser *parser, const Token *word, int last_attribute)
{
    return last_attribute < parser->store->attributes ||
           error_input(parser->error, "'%s' needs more than the task's %d bits", word->text,
                       parser->store->attributes);
}

Number parser_checked(Parser *parser, Number built)
{
    if (parser->store->failed)
        error_memory(parser->error);
    else if (!built.width)
        error_input(parser->error,
                    "the formula is past the limit of %d operands, numbers of %d bits or %d gates",
                    MAX_LEAVES, MAX_NUMBER_BITS, MAX_GATES);
    return parser->store->failed ? no_number : built;
}

static Number import_part(Parser *parser, const Token *word)
{
    const FragmentStore *from = &parser->names->store;
    Number value = word->meaning.part->value;
    for (Literal *bit = value.bits; bit < value.bits + value.width; bit++) {
        if (literal_is_constant(*bit))
            continue;
        if (!parser_check_reach(parser, word, store_last_attribute(from, literal_fragment(*bit))))
            return no_number;
        *bit = store_import_literal(parser->store, from, *bit);
    }
    return parser_checked(parser, value);
}

static Number value_of_name(Parser *parser, const Token *word)
{
    const InputGroup *group = word->meaning.group;
    if (word->meaning.part)
        return import_part(parser, word);
    if (!parser_check_reach(parser, word,
                            group ? group->first + group->count - 1 : word->meaning.input))
        return no_number;
    if (group && group->columns) {
        error_input(parser->error, "'%s' is a board: use count(%s), or a cell such as %s0",
                    group->name, group->name, group->name);
        return no_number;
    }
    return group ? parser_checked(parser, number_of_inputs(group->first, group->count))
                 : number_of_bit(literal_of(word->meaning.input, false));
}

Number parser_value_of_word(Parser *parser, const Token *word)
{
    if (is_known(word->meaning))
        return value_of_name(parser, word);
    if (word->length && strspn(parser->at, "0123456789") == word->length) {
        errno = 0;
        const uint64_t value = strtoull(parser->at, NULL, 10);
        return errno ? parser_expected(parser, "a number below 2^64") : number_of_constant(value);
    }
    if (is_numbered_input(parser->at, word->length)) {
        const long attribute = strtol(parser->at + 1, NULL, 10);
        if (attribute < parser->store->attributes)
            return number_of_bit(literal_of((int)attribute, false));
        error_input(parser->error, "there is no %.24s: the bits are D0 to D%d", word->text,
                    parser->store->attributes - 1);
        return no_number;
    }
    if (!word->length || !parser->names)
        return parser_expected(parser, "an attribute such as D0, '!' or '('");
    Suggestion suggestion = {.typed = word->text};
    look_up(parser->names, word->text, &suggestion);
    error_input(parser->error, "no input or earlier part is named '%s': %s", word->text,
                suggestion_advice(&suggestion));
    return no_number;
}

bool formula_check_name(const FormulaNames *names, const char *name, MxofError *error)
{
    static const char *const reserved[] = {"and", "or", "xor", "not", "mux", "maj", NULL};
    const size_t length = strlen(name);
    if (length == 0 || length > MAX_NAME || word_length(name) != length || is_digit(*name))
        return error_input(error,
                           "a name has up to %d letters, digits and underscores, and starts with a "
                           "letter; not '%.70s'",
                           MAX_NAME, name);
    if (words_find(reserved, name) >= 0 || is_numbered_input(name, length))
        return error_input(error, "'%s' has a meaning in formulas already; choose another name",
                           name);
    return formula_check_unused(names, name, error);
}

bool formula_check_unused(const FormulaNames *names, const char *name, MxofError *error)
{
    return !is_known(look_up(names, name, NULL)) ||
           error_input(error, "the name '%s' is given twice", name);
}
