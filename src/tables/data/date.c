#define _GNU_SOURCE /* NOLINT: the C library's own name, for timegm */

#include "tables/data/date.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static const char *conversion_of(char letter, size_t repeats)
{
    switch (letter) {
    case 'y': return repeats == 2 ? "%y" : "%Y";
    case 'M': return repeats > 2 ? "%b" : "%m";
    case 'd': return "%d";
    case 'E': return "%a";
    case 'H': return "%H";
    case 'h': return "%I";
    case 'a': return "%p";
    case 'm': return "%M";
    case 's': return "%S";
    default: return NULL;
    }
}

bool date_format_of_java(Text *format, const char *pattern)
{
    bool quoted = false;
    for (const char *at = pattern; *at && (quoted || at[strspn(at, ".,SZXz ")]);) {
        const bool letter = !quoted && (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        const size_t repeats = letter ? strspn(at, (char[]){*at, '\0'}) : 1;
        if (letter && !conversion_of(*at, repeats))
            return false;
        if (letter)
            text_add(format, conversion_of(*at, repeats));
        else if (*at == '\'')
            quoted = !quoted;
        else
            text_printf(format, *at == '%' ? "%c%%" : "%c", *at);
        at += repeats;
    }
    return true;
}

static bool read_fraction_and_zone(const char *at, double *seconds)
{
    double place = 1;
    if (*at == '.' || *at == ',')
        for (at++; is_digit(*at); at++)
            *seconds += (*at - '0') * (place /= 10);
    at += strspn(at, " ");
    if (*at != '+' && *at != '-')
        return !*at || strcmp(at, "Z") == 0 || strcmp(at, "UTC") == 0 || strcmp(at, "GMT") == 0;
    struct tm offset = {0};
    const char *end = strptime(at + 1,
                               strchr(at, ':')  ? "%H:%M"
                               : strlen(at) > 3 ? "%H%M"
                                                : "%H",
                               &offset);
    *seconds += (*at == '-' ? 60 : -60) * (60 * offset.tm_hour + offset.tm_min);
    return end && !*end;
}

/* A time of day may follow the date. */
static bool parse_with_time(const char *text, const char *format, double *seconds)
{
    static const char *const times[] = {"T%H:%M:%S", " %I:%M:%S %p", " %I:%M %p", " %H:%M:%S",
                                        "T%H:%M",    " %H:%M",       ""};
    bool found = false;
    for (int i = 0; !found && i < COUNT_OF(times); i++) {
        char whole[32];
        snprintf(whole, sizeof whole, "%s%s", format, times[i]);
        found = date_parse(text, whole, seconds);
    }
    return found;
}

bool date_read(const char *text, DateOrder order, double *seconds)
{
    static const char digits[] = "0123456789";
    const size_t lead = strspn(text, digits);
    const char mark = text[lead];
    const char *last = mark && strchr("-/.", mark) ? strchr(text + lead + 1, mark) : NULL;
    const size_t tail = last ? strspn(last + 1, digits) : 0;
    char format[16];
    if (last && lead == 4)
        snprintf(format, sizeof format, "%%Y%c%%m%c%%d", mark, mark);
    else if (tail == 4 && mark == '.') /* nobody puts the month first with points */
        snprintf(format, sizeof format, "%%d.%%m.%%Y");
    else if (order != DATES_AUTO && (tail == 4 || (tail == 2 && mark == '/')))
        snprintf(format, sizeof format,
                 order == DATES_DAY_FIRST ? "%%d%c%%m%c%%%c" : "%%m%c%%d%c%%%c", mark, mark,
                 tail == 4 ? 'Y' : 'y');
    else
        return false;
    return parse_with_time(text, format, seconds);
}

bool date_parse(const char *text, const char *format, double *seconds)
{
    if (!format)
        return date_read(text, DATES_AUTO, seconds);
    struct tm date = {.tm_year = 70, .tm_mday = 1};
    const char *rest = strptime(text, format, &date);
    *seconds = (double)timegm(&date);
    return rest && read_fraction_and_zone(rest, seconds);
}

Numeral numeral_date(double seconds)
{
    Numeral numeral = {"?"};
    struct tm date;
    const time_t whole = (time_t)fmax(-1e12, fmin(1e12, floor(seconds)));
    if (gmtime_r(&whole, &date))
        strftime(numeral.text, sizeof numeral.text,
                 whole % SECONDS_PER_DAY == 0 ? "%Y-%m-%d"
                 : whole % 60 == 0            ? "%Y-%m-%d %H:%M"
                                              : "%Y-%m-%d %H:%M:%S",
                 &date);
    return numeral;
}

double date_between(double low, double high)
{
    static const int units[] = {SECONDS_PER_DAY, 3600, 60, 1};
    for (int i = 0; i < COUNT_OF(units); i++) {
        const double below = floor((low + high) / 2 / units[i]) * units[i];
        const double moment = below >= low ? below : below + units[i];
        if (moment < high)
            return moment;
    }
    return low;
}
