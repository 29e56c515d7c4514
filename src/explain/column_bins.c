#include "explain/column_bins.h"

static int valued_tests(const ColumnBins *bins)
{
    return bins->tests -
           (bins->tests > 1 &&
            bins->encoding->tests[bins->first + bins->tests - 1].kind == TEST_MISSING);
}

ColumnBins column_bins(const Encoding *encoding, int attribute)
{
    const Test *tests = encoding->tests;
    ColumnBins bins = {.encoding = encoding, .first = attribute};
    while (bins.first > 0 && tests[bins.first - 1].column == tests[attribute].column)
        bins.first--;
    while (bins.first + bins.tests < encoding->count &&
           tests[bins.first + bins.tests].column == tests[attribute].column)
        bins.tests++;
    bins.ranges = tests[bins.first].kind == TEST_AT_MOST;
    bins.count = valued_tests(&bins) + (bins.ranges || valued_tests(&bins) == 1);
    return bins;
}

int column_bins_find(const ColumnBins *bins, const uint64_t *row)
{
    int test = 0;
    while (test < bins->tests && !bits_get(row, bins->first + test))
        test++;
    if (test < bins->tests)
        return test < valued_tests(bins) ? test : -1;
    return bins->count > valued_tests(bins) ? bins->count - 1 : -1;
}

bool column_bins_holds(const ColumnBins *bins, int bin, int attribute)
{
    const int test = attribute - bins->first;
    return test < valued_tests(bins) && (bins->ranges ? bin <= test : bin == test);
}

void column_bins_label(Text *out, const ColumnBins *bins, int bin)
{
    const bool rest = bin == valued_tests(bins);
    const Test *test = &bins->encoding->tests[bins->first + bin - rest];
    const char *other = bins->encoding->columns[test->column].other_value;
    Numeral room;
    if (test->kind == TEST_AT_MOST)
        text_printf(out, "%s%s",
                    rest ? ">" : "<=", encoding_operand_text(bins->encoding, test, &room));
    else if (test->kind == TEST_EQUAL)
        text_add(out, !rest   ? encoding_operand_text(bins->encoding, test, &room)
                      : other ? other
                              : "other");
    else if (test->kind == TEST_TRUE)
        text_add(out, rest ? "no" : "yes");
    else
        text_add(out, rest ? "given" : "missing");
}
