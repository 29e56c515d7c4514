#include "tables/data/value.h"

#include <stdio.h>
#include <string.h>

#include "base/letters.h"
#include "base/utf8.h"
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

/* Spreadsheets also group thousands by these, and may write a true minus sign. */
static bool plain_signs(const char *text, char *out, size_t size)
{
    static const char *const signs[][2] = {{"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "},
                                           {"'", " "},      {"\u2019", " "}, {"\u2212", "-"}};
    size_t used = 0;
    for (; *text && used + 1 < size; used++) {
        int sign = is_digit(*text) ? COUNT_OF(signs) : 0;
        while (sign < COUNT_OF(signs) && strncmp(text, signs[sign][0], strlen(signs[sign][0])) != 0)
            sign++;
        out[used] = *(sign < COUNT_OF(signs) ? signs[sign][1] : text);
        text += sign < COUNT_OF(signs) ? strlen(signs[sign][0]) : 1;
    }
    out[used] = '\0';
    return !*text;
}

/* Whether its one mark stands where that of 1,234 does. */
static bool may_be_grouped(const char *text, const char *mark, const char *end)
{
    const char *first = text + (*text == '-' || *text == '+');
    return end - mark == 4 && mark > first && mark - first <= 3 && *first != '0' &&
           is_digit(mark[1]) && is_digit(mark[2]);
}

static NumberForm form_of_pointed(const char *text, const char *point, const char *end,
                                  DecimalMark decimal)
{
    if (!point || decimal != DECIMAL_AUTO)
        return NUMBER_PLAIN;
    return may_be_grouped(text, point, end) ? NUMBER_DOUBTFUL_POINT : NUMBER_POINT;
}

static NumberForm read_unusual(const char *written, DecimalMark decimal, double *number)
{
    char text[64];
    if (!plain_signs(written, text, sizeof text))
        return NOT_A_NUMBER;
    if (decimal != DECIMAL_AUTO)
        return read_marked(text, decimal == DECIMAL_POINT ? '.' : ',', number) ? NUMBER_PLAIN
                                                                               : NOT_A_NUMBER;
    const char *comma = strchr(text, ',');
    if (comma && number_parse(text, ',', number))
        return may_be_grouped(text, comma, text + strlen(text)) ? NUMBER_DOUBTFUL_COMMA
                                                                : NUMBER_COMMA;
    if (read_marked(text, '.', number))
        return comma || strchr(text, '.') ? NUMBER_POINT : NUMBER_PLAIN;
    return read_marked(text, ',', number) ? NUMBER_COMMA : NOT_A_NUMBER;
}

/* Most numbers are a few digits and perhaps a point. One division then rounds them correctly. */
static NumberForm read_short(const char *text, DecimalMark decimal, double *number)
{
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    uint64_t whole = 0;
    const char *end = text;
    for (; is_digit(*end); end++)
        whole = 10 * whole + (uint64_t)(*end - '0');
    const char *point = *end == '.' && decimal != DECIMAL_COMMA ? end++ : NULL;
    for (; point && is_digit(*end); end++)
        whole = 10 * whole + (uint64_t)(*end - '0');
    if (*end || end - text >= COUNT_OF(powers))
        return NOT_A_NUMBER;
    *number = (double)(int64_t)whole / powers[point ? end - point - 1 : 0];
    return form_of_pointed(text, point, end, decimal);
}

NumberForm value_read_number(const char *text, DecimalMark decimal, double *number)
{
    const NumberForm form = is_digit(*text) ? read_short(text, decimal, number) : NOT_A_NUMBER;
    if (form != NOT_A_NUMBER || (!is_digit(*text) && *text != '+' && *text != '-' && *text != '.' &&
                                 *text != ',' && *text != *"\u2212"))
        return form;
    const char *point = NULL;
    const char *end = text;
    for (; *end; end++) {
        /* In data, 1_2 is a code and not a number. */
        if (*end == '_')
            return NOT_A_NUMBER;
        point = *end == '.' ? end : point;
    }
    if (!number_parse(text, decimal == DECIMAL_COMMA ? ',' : '.', number))
        return read_unusual(text, decimal, number);
    return form_of_pointed(text, point, end, decimal);
}

bool value_text_is_missing(const char *text)
{
    static const char *const marks[] = {"",     "?",    "na",     "n/a", "nan",
                                        "null", "#n/a", "<null>", NULL};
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

int value_label(Value value)
{
    static const char *const signs[] = {"neg", "pos", "negative", "positive", "off",
                                        "on",  "-",   "+",        NULL};
    const int found = value.word ? words_find(signs, value.word) : value.number == -1 ? 0 : -1;
    return found < 0 ? value_truth(value) : found % 2;
}

int value_compare(Value a, Value b)
{
    if (a.word && b.word) {
        const int order = a.word == b.word ? 0 : words_compare(a.word, b.word);
        return order ? order : strcmp(a.word, b.word);
    }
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

char *value_plain_spaces(char *text, const char *end)
{
    char *out = text;
    for (const char *in = text; in < end;) {
        const char *next = in;
        const bool space =
            (signed char)*in < 0 && letters_is_space(utf8_next(&next)) && next <= end;
        *out++ = *(space ? " " : in);
        in = space ? next : in + 1;
    }
    return out;
}

char *value_trim(char *text, char *end)
{
    end = value_plain_spaces(text, end);
    while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return text + strspn(text, " \t");
}
