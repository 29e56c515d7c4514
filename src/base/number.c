#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* digits * 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
    int length;
} Decimal;

static const char *read_digits(const char *at, Decimal *decimal, bool fraction)
{
    for (; is_digit(*at) || (*at == '_' && decimal->length && is_digit(at[1])); at++) {
        if (*at == '_')
            continue;
        decimal->length++;
        if (decimal->digits < UINT64_MAX / 10 - 1) {
            decimal->digits = decimal->digits * 10 + (uint64_t)(*at - '0');
            decimal->exponent -= fraction;
        } else {
            decimal->exponent += !fraction;
        }
    }
    return at;
}

static const char *read_exponent(const char *at, Decimal *decimal)
{
    if (*at != 'e' && *at != 'E')
        return at;
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit))
        return at;
    int exponent = 0;
    for (; is_digit(*digit); digit++)
        exponent = min_int(exponent * 10 + (*digit - '0'), 9999);
    decimal->exponent += at[1] == '-' ? -exponent : exponent;
    return digit;
}

static double to_double(Decimal decimal)
{
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    /* With both operands exact, one operation rounds correctly. */
    if (decimal.digits < UINT64_C(1) << 53 && abs(decimal.exponent) < COUNT_OF(powers))
        return decimal.exponent < 0 ? (double)decimal.digits / powers[-decimal.exponent]
                                    : (double)decimal.digits * powers[decimal.exponent];
    /* Without a decimal mark, strtod has nothing to ask the locale. */
    char plain[48];
    snprintf(plain, sizeof plain, "%" PRIu64 "e%d", decimal.digits, decimal.exponent);
    return strtod(plain, NULL);
}

bool number_parse(const char *text, char decimal_mark, double *value)
{
    Decimal decimal = {0};
    const char *at = read_digits(text + (*text == '-' || *text == '+'), &decimal, false);
    if (*at == decimal_mark)
        at = read_digits(at + 1, &decimal, true);
    if (!decimal.length || *read_exponent(at, &decimal))
        return false;
    *value = *text == '-' && decimal.digits ? -to_double(decimal) : to_double(decimal);
    return isfinite(*value);
}

Numeral numeral_grouped(int64_t value)
{
    Numeral numeral = {{0}};
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRId64, value);
    for (int i = 0, used = 0; i < length; i++) {
        if (i > 0 && is_digit(digits[i - 1]) && (length - i) % 3 == 0)
            numeral.text[used++] = ',';
        numeral.text[used++] = digits[i];
    }
    return numeral;
}

Numeral numeral_short(int64_t value)
{
    if (value < 1000)
        return numeral_grouped(value);
    Numeral numeral;
    const bool millions = value >= 999500;
    snprintf(numeral.text, sizeof numeral.text, value < 999500000 ? "%.3g%c" : "%.0f%c",
             (double)value / (millions ? 1e6 : 1e3), millions ? 'M' : 'k');
    return numeral;
}

Numeral numeral_exact(float value)
{
    Numeral numeral;
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(numeral.text, sizeof numeral.text, "%.*g", digits, (double)value);
        char *comma = strchr(numeral.text, ',');
        if (comma)
            *comma = '.';
        double again;
        if (number_parse(numeral.text, '.', &again) && (float)again == value)
            break;
    }
    return numeral;
}
