#include "tables/data/totals.h"

#include "base/words.h"

enum { FEWEST_TERMS = 3 };

static bool says_total(const Table *table, int column, int first)
{
    static const char *const words[] = {"total",   "totals", "total:", "grand total", "sum",
                                        "average", "mean",   "summe",  "gesamt",      "totale",
                                        "totaal",  "итого",  "合計",   "合计",        NULL};
    const int last = table->rows - 1;
    const char *word = table_value(table, column, last).word;
    bool only_here = word && words_find(words, word) >= 0;
    for (int row = first; only_here && row < last; row++)
        only_here = table_value(table, column, row).word != word;
    return only_here;
}

static bool holds_sum(const Column *column, int first, int last)
{
    double sum = 0;
    int terms = 0;
    for (int row = first; row < last; row++) {
        sum += isnan(column->numbers[row]) ? 0 : column->numbers[row];
        terms += fabs(column->numbers[row]) > 0;
    }
    return terms >= FEWEST_TERMS && fabs(column->numbers[last] - sum) <= 1e-3 * fabs(sum);
}

void totals_notice(Table *table, int first, const char *path, int line)
{
    const int last = table->rows - 1;
    bool named = false;
    int numbers = 0;
    int gaps = 0;
    for (int i = 0; i < table->column_count; i++) {
        named |= says_total(table, i, first);
        numbers += !isnan(table->columns[i].numbers[last]);
        gaps += value_is_missing(table_value(table, i, last));
    }
    int sums = 0;
    for (int i = 0, seen = 0; i < table->column_count && (named || sums == seen); i++) {
        seen += !isnan(table->columns[i].numbers[last]);
        sums +=
            !isnan(table->columns[i].numbers[last]) && holds_sum(&table->columns[i], first, last);
    }
    if (sums > 0 && (named || (sums == numbers && sums + gaps > 1))) {
        text_add_line(&table->notices,
                      "%s:%d: this row is left out, since it holds the totals of the others", path,
                      line);
        table_drop_last_row(table);
    } else if (named) {
        text_add_line(&table->notices,
                      "%s:%d: this row looks like totals or averages, but is read as data; delete "
                      "it if it is not",
                      path, line);
    }
}
