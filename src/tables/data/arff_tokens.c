#include "tables/data/arff_tokens.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "tables/data/value.h"

typedef struct {
    const char *at, *end;
    char *out;
} Scanner;

/* The escapes of Java's StreamTokenizer. */
static void copy_escape(Scanner *scanner)
{
    static const char letters[] = "abfnrtv";
    uint32_t code = 0;
    for (int i = 0; i < 3 && scanner->at < scanner->end && *scanner->at >= '0' &&
                    *scanner->at <= '7' && code < 040;
         i++)
        code = 8 * code + (uint32_t)(*scanner->at++ - '0');
    if (code) {
        scanner->out += utf8_encode(code, scanner->out);
    } else if (scanner->at < scanner->end) {
        const char *letter = strchr(letters, *scanner->at);
        *scanner->out++ = *(letter ? &"\a\b\f\n\r\t\v"[letter - letters] : scanner->at);
        scanner->at++;
    }
}

static void copy_quoted(Scanner *scanner)
{
    const char quote = *scanner->at++;
    while (scanner->at < scanner->end && *scanner->at != quote) {
        if (*scanner->at++ == '\\')
            copy_escape(scanner);
        else
            *scanner->out++ = scanner->at[-1];
    }
    scanner->at += scanner->at < scanner->end;
}

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static bool ends_word(char c, bool by_commas)
{
    return c == ',' || c == '%' || c == '{' || c == '}' || (!by_commas && is_space(c));
}

static Token take_token(Scanner *scanner, bool by_commas)
{
    char *start = scanner->out;
    const bool quoted = *scanner->at == '\'' || *scanner->at == '"';
    if (quoted)
        copy_quoted(scanner);
    else if (*scanner->at == '{' || *scanner->at == '}')
        *scanner->out++ = *scanner->at++;
    else
        while (scanner->at < scanner->end && !ends_word(*scanner->at, by_commas))
            *scanner->out++ = *scanner->at++;
    *scanner->out = '\0';
    return (Token){value_trim(start, scanner->out++), quoted};
}

bool tokens_split(Tokens *tokens, const char *line, size_t length, bool by_commas)
{
    tokens->count = 0;
    if (!RESERVE(tokens->bytes, tokens->byte_capacity, 2 * (int)length + 2) ||
        !RESERVE(tokens->items, tokens->capacity, (int)length + 1))
        return false;
    Scanner scanner = {line, line + length, tokens->bytes};
    bool awaited = false; /* a comma has promised a cell */
    while (scanner.at < scanner.end && *scanner.at != '%') {
        if (is_space(*scanner.at)) {
            scanner.at++;
        } else if (*scanner.at == ',') {
            if (by_commas && (awaited || tokens->count == 0))
                tokens->items[tokens->count++] = (Token){"", false};
            awaited = true;
            scanner.at++;
        } else {
            tokens->items[tokens->count++] = take_token(&scanner, by_commas);
            awaited = false;
        }
    }
    if (by_commas && awaited)
        tokens->items[tokens->count++] = (Token){"", false};
    return true;
}

void tokens_free(Tokens *tokens)
{
    free(tokens->items);
    free(tokens->bytes);
}
