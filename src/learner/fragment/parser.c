#include "learner/fragment/parser.h"

#include <string.h>
#include <strings.h>

#include "base/utf8.h"

int parser_place(const Parser *parser)
{
    return (int)(parser->at - parser->text);
}

int parser_skip_space(Parser *parser)
{
    for (const char *next = parser->at; *next; parser->at = next) {
        const uint32_t code = utf8_next(&next);
        if (code != ' ' && code != '\t' && code != '\n' && code != '\r' && code != 0xA0)
            break;
    }
    return parser_place(parser);
}

size_t parser_peek(Parser *parser, const char *token)
{
    parser_skip_space(parser);
    const size_t length = strlen(token);
    const bool found = strncasecmp(parser->at, token, length) == 0 &&
                       (!name_length(token) || name_length(parser->at) == length);
    return found ? length : 0;
}

bool parser_accept(Parser *parser, const char *token)
{
    const size_t length = parser_peek(parser, token);
    parser->at += length;
    return length > 0;
}

ExpressionKind parser_accept_sign(Parser *parser, ExpressionKind first, ExpressionKind last)
{
    ExpressionKind found = 0;
    size_t longest = 0;
    for (ExpressionKind kind = first; kind <= last; kind++) {
        for (const char *const *sign = expression_syntax[kind].spellings; *sign; sign++) {
            const size_t length = parser_peek(parser, *sign);
            found = length > longest ? kind : found;
            longest = length > longest ? length : longest;
        }
    }
    parser->at += longest;
    return found;
}

Expression *parser_fail_at(Parser *parser, int at)
{
    parser->at = parser->text + at;
    return NULL;
}

Expression *parser_expected(Parser *parser, const char *what)
{
    parser_skip_space(parser);
    const char *end = parser->at + min_int((int)name_length(parser->at), MAX_NAME);
    if (end == parser->at && *end)
        utf8_next(&end);
    if (*parser->at)
        error_input(parser->error, "expected %s, but found '%.*s'",
                    *parser->at == '=' ? "'==' to compare" : what, (int)(end - parser->at),
                    parser->at);
    else
        error_input(parser->error, "expected %s, but the formula ends", what);
    return NULL;
}

void *parser_allocate(Parser *parser, size_t count, size_t size)
{
    void *memory = arena_alloc(parser->arena, count, size);
    if (!memory)
        error_memory(parser->error);
    return memory;
}

const char *parser_take_word(Parser *parser, const char *what)
{
    parser_skip_space(parser);
    const bool quoted = *parser->at == '`';
    const char *end = parser->at + (quoted ? 1 : name_length(parser->at));
    while (quoted && *end && (*end != '`' || end[1] == '`'))
        end += *end == '`' ? 2 : 1;
    if (end == parser->at || (quoted && !*end)) {
        parser->at = end;
        parser_expected(parser, quoted ? "a closing '`'" : what);
        return NULL;
    }
    char *word = parser_allocate(parser, (size_t)(end - parser->at) + 1, 1);
    size_t length = 0;
    for (const char *at = parser->at + quoted; word && at < end; at += *at == '`' ? 2 : 1)
        word[length++] = *at;
    parser->at = end + quoted;
    return word;
}
