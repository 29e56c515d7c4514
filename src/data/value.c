#include "data/value.h"

#include <stdio.h>
#include <string.h>

#include "base/words.h"

static const char digits[] = "0123456789";

/* Reads such as 1,234,567.5, in which `separator` stands between groups of three digits. */
static bool read_grouped(const char *text, char separator, char mark, double *number)
{
    char joined[48] = "";
    const char *at = text + (*text == '-' || *text == '+');
    const size_t lead = strspn(at, digits);
    if (lead < 1 || lead > 3 || *at == '0' || at[lead] != separator ||
        strlen(text) >= sizeof joined)
        return false;
    at += lead;
    size_t used = (size_t)(at - text);
    memcpy(joined, text, used);
    for (; *at == separator && strspn(at + 1, digits) == 3; at += 4, used += 3)
        memcpy(joined + used, at + 1, 3);
    snprintf(joined + used, sizeof joined - used, "%s", at);
    return (!*at || *at == mark) && number_parse(joined, mark, number);
}

static bool read_marked(const char *text, char mark, double *number)
{
    return number_parse(text, mark, number) ||
           read_grouped(text, mark == '.' ? ',' : '.', mark, number) ||
           read_grouped(text, ' ', mark, number);
}

static bool may_start_number(char c)
{
    return is_digit(c) || c == '+' || c == '-' || c == '.' || c == ',';
}

NumberForm value_read_number(const char *text, DecimalMark decimal, double *number)
{
    if (!may_start_number(*text))
        return NOT_A_NUMBER;
    bool pointed = false;
    for (const char *at = text; *at; at++) {
        /* In data, 1_2 is a code and not a number. */
        if (*at == '_')
            return NOT_A_NUMBER;
        pointed |= *at == '.';
    }
    if (decimal != DECIMAL_AUTO)
        return read_marked(text, decimal == DECIMAL_POINT ? '.' : ',', number) ? NUMBER_PLAIN
                                                                               : NOT_A_NUMBER;
    if (number_parse(text, '.', number))
        return pointed ? NUMBER_POINT : NUMBER_PLAIN;
    double other;
    if (number_parse(text, ',', number))
        return read_grouped(text, ',', '.', &other) ? NUMBER_DOUBTFUL : NUMBER_COMMA;
    if (read_grouped(text, ',', '.', number))
        return NUMBER_POINT;
    if (read_grouped(text, ' ', '.', number))
        return NUMBER_PLAIN;
    return read_grouped(text, '.', ',', number) || read_grouped(text, ' ', ',', number)
               ? NUMBER_COMMA
               : NOT_A_NUMBER;
}

bool value_text_is_missing(const char *text)
{
    static const char *const marks[] = {"", "?", "na", "n/a", "nan", "null", "#n/a", NULL};
    return words_find(marks, text) >= 0;
}

Value value_of_text(const char *text)
{
    double number;
    if (value_read_number(text, DECIMAL_AUTO, &number) != NOT_A_NUMBER)
        return (Value){number, NULL};
    return (Value){NAN, value_text_is_missing(text) ? NULL : text};
}

int value_truth(Value value)
{
    static const char *const truths[] = {"no", "yes", "false", "true", "n", "y", "f", "t", NULL};
    if (!value.word)
        return value.number == 1 ? 1 : value.number == 0 ? 0 : -1;
    const int found = words_find(truths, value.word);
    return found < 0 ? -1 : found % 2;
}

int value_compare(Value a, Value b)
{
    if (a.word && b.word)
        return a.word == b.word ? 0 : words_compare(a.word, b.word);
    if (a.word || b.word)
        return a.word ? 1 : -1;
    return isnan(a.number) || isnan(b.number) ? !isnan(b.number) - !isnan(a.number)
                                              : compare_numbers(a.number, b.number);
}

const char *value_text(Value value, Numeral *room)
{
    snprintf(room->text, sizeof room->text, "%.15g", value.number);
    char *comma = strchr(room->text, ',');
    if (comma)
        *comma = '.';
    return value.word ? value.word : room->text;
}
