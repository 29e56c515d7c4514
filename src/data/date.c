#include "data/date.h"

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

/* By a year that starts in March, which puts the leap day last. */
static double days_since_1970(const struct tm *date)
{
    const int month = (date->tm_mon + 10) % 12;
    const int year = date->tm_year + 1900 - (month >= 10);
    const int days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5;
    return days + date->tm_mday - 719469;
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

bool date_parse(const char *text, const char *format, double *seconds)
{
    static const char *const iso[] = {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M",
                                      "%Y-%m-%d %H:%M", "%Y-%m-%d"};
    if (!format) {
        bool found = false;
        for (int i = 0; !found && i < COUNT_OF(iso) && strspn(text, "0123456789") == 4; i++)
            found = date_parse(text, iso[i], seconds);
        return found;
    }
    struct tm date = {.tm_year = 70, .tm_mday = 1};
    const char *rest = strptime(text, format, &date);
    *seconds = SECONDS_PER_DAY * days_since_1970(&date) + 3600 * date.tm_hour + 60 * date.tm_min +
               date.tm_sec;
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
