#include "data/totals.h"

#include "base/words.h"

enum { FEWEST_TERMS = 3 };

static bool says_total(const Sheet *sheet, int column, int first)
{
    static const char *const words[] = {"total",   "totals", "total:", "grand total", "sum",
                                        "average", "mean",   "summe",  "gesamt",      "totale",
                                        "totaal",  "итого",  "合計",   "合计",        NULL};
    const int last = sheet->rows - 1;
    const char *word = sheet_value(sheet, column, last).word;
    bool only_here = word && words_find(words, word) >= 0;
    for (int row = first; only_here && row < last; row++)
        only_here = sheet_value(sheet, column, row).word != word;
    return only_here;
}

static bool holds_sum(const SheetColumn *column, int first, int last)
{
    double sum = 0;
    int terms = 0;
    for (int row = first; row < last; row++) {
        sum += isnan(column->numbers[row]) ? 0 : column->numbers[row];
        terms += fabs(column->numbers[row]) > 0;
    }
    return terms >= FEWEST_TERMS && fabs(column->numbers[last] - sum) <= 1e-3 * fabs(sum);
}

void totals_notice(Sheet *sheet, int first, const char *path, int line)
{
    const int last = sheet->rows - 1;
    bool named = false;
    int numbers = 0;
    int gaps = 0;
    for (int i = 0; i < sheet->column_count; i++) {
        named |= says_total(sheet, i, first);
        numbers += !isnan(sheet->columns[i].numbers[last]);
        gaps += value_is_missing(sheet_value(sheet, i, last));
    }
    int sums = 0;
    for (int i = 0, seen = 0; i < sheet->column_count && (named || sums == seen); i++) {
        seen += !isnan(sheet->columns[i].numbers[last]);
        sums +=
            !isnan(sheet->columns[i].numbers[last]) && holds_sum(&sheet->columns[i], first, last);
    }
    if (sums > 0 && (named || (sums == numbers && sums + gaps > 1))) {
        text_add_line(&sheet->notices,
                      "%s:%d: this row is left out, since it holds the totals of the others", path,
                      line);
        sheet_drop_last_row(sheet);
    } else if (named) {
        text_add_line(&sheet->notices,
                      "%s:%d: this row looks like totals or averages, but is read as data; delete "
                      "it if it is not",
                      path, line);
    }
}
