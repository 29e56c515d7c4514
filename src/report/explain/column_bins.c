#include "report/explain/column_bins.h"

enum { SEARCHED_ROWS = 2000 };

int column_bins_find(const ColumnBins *bins, int row)
{
    for (int bin = 0; bin < bins->count; bin++) {
        bool same = true;
        for (int a = bins->first; same && a < bins->first + bins->tests; a++)
            same = column_bins_holds(bins, bin, a) ==
                   bits_get(encoded_row(&bins->split->train, row), a);
        if (same)
            return bin;
    }
    return -1;
}

/* Tests are in the order of their values, so the first that holds ranks a row. One past the last if
 * none does. */
static int first_holding(const ColumnBins *bins, int row)
{
    int a = bins->first;
    while (a < bins->first + bins->tests && !bits_get(encoded_row(&bins->split->train, row), a))
        a++;
    return a;
}

ColumnBins column_bins(const Split *split, int attribute)
{
    const Test *tests = split->encoding.tests;
    ColumnBins bins = {.split = split, .first = attribute};
    while (bins.first > 0 && tests[bins.first - 1].column == tests[attribute].column)
        bins.first--;
    while (bins.first + bins.tests < split->encoding.count &&
           tests[bins.first + bins.tests].column == tests[attribute].column)
        bins.tests++;
    const int searched = min_int(split->train.count, SEARCHED_ROWS);
    for (int i = 0; i < searched && bins.count < MOST_BINS; i++) {
        const int row = spread_index(i, searched, split->train.count);
        if (column_bins_find(&bins, row) >= 0)
            continue;
        int at = bins.count++;
        for (; at > 0 && first_holding(&bins, bins.rows[at - 1]) > first_holding(&bins, row); at--)
            bins.rows[at] = bins.rows[at - 1];
        bins.rows[at] = row;
    }
    return bins;
}

void column_bins_label(Text *out, const ColumnBins *bins, int bin)
{
    const Encoding *encoding = &bins->split->encoding;
    int attribute = first_holding(bins, bins->rows[bin]);
    const bool rest = attribute == bins->first + bins->tests;
    attribute -=
        rest + (rest && bins->tests > 1 && encoding->tests[attribute - 1].kind == TEST_MISSING);
    const Test *test = &encoding->tests[attribute];
    const char *other = encoding->columns[test->column].other_value;
    Numeral room;
    if (test->kind == TEST_AT_MOST)
        text_printf(out, "%s%s", rest ? ">" : "<=", encoding_operand_text(encoding, test, &room));
    else if (test->kind == TEST_EQUAL)
        text_add(out, !rest   ? encoding_operand_text(encoding, test, &room)
                      : other ? other
                              : "other");
    else if (test->kind == TEST_TRUE)
        text_add(out, rest ? "no" : "yes");
    else
        text_add(out, rest ? "given" : "missing");
}
