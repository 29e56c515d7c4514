/* Delimited text. The first records decide the separator, the title rows and the header. */
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "data/read.h"
#include "data/records.h"
#include "data/value.h"

enum { SAMPLE_RECORDS = 200, MOST_TITLE_ROWS = 20 };

static const char separators[] = "?,;\t| ";

typedef struct {
    const char **cells;
    int count, filled;
} SampleRow;

typedef struct {
    Separator separator;
    SampleRow rows[SAMPLE_RECORDS];
    int count;
    int width;    /* the commonest number of cells */
    int agreeing; /* rows of that width */
    int titles;
    Arena arena;
} Sample;

static void find_width(Sample *sample)
{
    for (int i = 0; i < sample->count; i++) {
        int same = 0;
        for (int j = 0; j < sample->count; j++)
            same += sample->rows[j].count == sample->rows[i].count;
        if (same < sample->agreeing ||
            (same == sample->agreeing && sample->rows[i].count <= sample->width))
            continue;
        sample->agreeing = same;
        sample->width = sample->rows[i].count;
    }
}

static void take_sample(Sample *sample, Lines *lines, Separator separator)
{
    Records records;
    *sample = (Sample){.separator = separator};
    lines_rewind(lines, false);
    records_init(&records, lines, separators[separator]);
    while (sample->count < SAMPLE_RECORDS && records_next(&records)) {
        const int kept = min_int(records.count, MAX_COLUMNS + 1);
        const char **cells = arena_alloc(&sample->arena, (size_t)kept, sizeof *cells);
        if (!cells)
            break;
        for (int i = 0; i < kept; i++)
            cells[i] = arena_text(&sample->arena, records.cells[i]);
        sample->rows[sample->count++] = (SampleRow){cells, kept, records.filled};
    }
    records_free(&records);
    find_width(sample);
}

/* Decimal commas split rows evenly too, but leave the true separator in the cells. */
static double plausibility(const Sample *sample)
{
    if (sample->width < 2)
        return 0;
    int leftovers = 0;
    for (int i = 0; i < sample->count; i++) {
        bool found = false;
        for (int j = 0; j < sample->rows[i].count; j++) {
            const char *cell = sample->rows[i].cells[j];
            const char *space = strchr(cell, ' ');
            found |= strpbrk(cell, ";\t") ||
                     (space && space > cell && strspn(cell, "0123456789.- ") == strlen(cell));
        }
        leftovers += found;
    }
    const double agreement = (sample->agreeing - 0.3 * leftovers) / sample->count;
    return sample->separator == SEPARATOR_SPACE ? 0.75 * agreement : agreement;
}

static void choose_separator(Sample *best, Lines *lines, Separator wanted)
{
    take_sample(best, lines, wanted == SEPARATOR_AUTO ? SEPARATOR_COMMA : wanted);
    for (Separator each = SEPARATOR_SEMICOLON; wanted == SEPARATOR_AUTO && each <= SEPARATOR_SPACE;
         each++) {
        Sample other;
        take_sample(&other, lines, each);
        const bool better =
            plausibility(&other) > plausibility(best) &&
            (each != SEPARATOR_SPACE || best->width < 2 || plausibility(best) < 0.72);
        arena_free(better ? &best->arena : &other.arena);
        if (better)
            *best = other;
    }
}

static const char *cell_at(const Sample *sample, int row, int column)
{
    return column < sample->rows[row].count ? sample->rows[row].cells[column] : "";
}

static bool is_title(const Sample *sample, int index)
{
    const SampleRow *row = &sample->rows[index];
    bool has_words = false;
    for (int i = 0; i < row->count; i++)
        has_words |= value_of_text(row->cells[i]).word != NULL;
    if (!has_words || sample->width < 2)
        return false;
    if (sample->separator == SEPARATOR_SPACE)
        return row->count != sample->width;
    return row->cells[0][0] == '#' ? row->count != sample->width
           : row->filled == 1      ? sample->width > 2 || row->count == 1 || *row->cells[0]
                                   : row->filled == 2 && sample->width > 4;
}

/* Sets aside title rows, and empty columns at the end. */
static void find_table(Sample *sample)
{
    while (sample->titles < min_int(MOST_TITLE_ROWS, sample->count - 1) &&
           is_title(sample, sample->titles))
        sample->titles++;
    for (; sample->width > 1; sample->width--)
        for (int row = sample->titles; row < sample->count; row++)
            if (*cell_at(sample, row, sample->width - 1))
                return;
}

/* 1 if the column's top cell looks like a name, -1 if it looks like the rest, else 0. */
static int header_evidence(const Sample *sample, int column)
{
    const Value top = value_of_text(cell_at(sample, sample->titles, column));
    int numbers = 0;
    int words = 0;
    int repeats = 0;
    for (int row = sample->titles + 1; row < sample->count; row++) {
        const char *cell = cell_at(sample, row, column);
        const Value value = value_of_text(cell);
        if (value_is_missing(value))
            continue;
        if (value_compare(value, top) == 0)
            return row > sample->titles + 1 && top.word && strlen(cell) > 1 && numbers > 0 ? 1 : -1;
        numbers += !value.word;
        words += value.word != NULL;
        repeats += row > sample->titles + 1 &&
                   (words_equal(cell, cell_at(sample, row - 1, column)) ||
                    (row > 1 && words_equal(cell, cell_at(sample, row - 2, column))));
    }
    if (!top.word)
        return value_is_missing(top) ? 0 : -1;
    return numbers > words || repeats > 0;
}

static bool has_header(const Sample *sample, const SheetSource *source)
{
    if (source->format.header != HEADER_AUTO)
        return source->format.header == HEADER_YES;
    int evidence = 0;
    for (int column = 0; column < sample->width; column++) {
        const char *top = cell_at(sample, sample->titles, column);
        for (int i = 0; i < source->expected_count && value_of_text(top).word; i++)
            if (words_equal(top, source->expected[i]))
                return true;
        evidence += header_evidence(sample, column);
    }
    return evidence > 0;
}

typedef struct {
    Sheet *sheet;
    Records records;
    const Sample *sample;
    bool headed;
    DecimalMark decimal;
    int columns[MAX_COLUMNS + 1];
} Loader;

static bool repeats_header(const Loader *loader)
{
    for (int i = 0; i < loader->sample->width; i++)
        if (!loader->headed || i >= loader->records.count ||
            strcmp(loader->records.cells[i], cell_at(loader->sample, loader->sample->titles, i)) !=
                0)
            return false;
    return true;
}

static bool load_row(Loader *loader)
{
    const Records *records = &loader->records;
    Lines *lines = records->lines;
    const int width = loader->sample->width;
    int extent = records->count;
    while (extent > width && !*records->cells[extent - 1])
        extent--;
    if (extent < width)
        return error_input(lines->error,
                           "this row has %d cell%s, not %d: it ends before column %d, '%s'", extent,
                           plural(extent), width, extent + 1,
                           loader->sheet->columns[loader->columns[extent]].name);
    if (extent > width)
        return error_input(lines->error,
                           "this row has %d cells, not %d: column %d holds '%.40s'. Text with a "
                           "separator in it needs quotes",
                           extent, width, extent, records->cells[extent - 1]);
    if (repeats_header(loader))
        return true;
    if (!sheet_add_row(loader->sheet, lines->error))
        return false;
    for (int i = 0; i < width; i++)
        if (!sheet_set(loader->sheet, loader->columns[i],
                       &(Sighting){lines->path, records->line, records->cells[i]}, loader->decimal))
            return error_memory(lines->error);
    return true;
}

static bool load_rows(Loader *loader)
{
    const Sample *sample = loader->sample;
    Lines *lines = loader->records.lines;
    Sheet *sheet = loader->sheet;
    for (int i = 0; i < sample->titles; i++)
        records_next(&loader->records);
    const bool by_name = loader->headed && (sheet->named || sheet->column_count == 0);
    sheet->named |= by_name;
    for (int i = 0; i < sample->width; i++) {
        loader->columns[i] =
            sheet_claim_column(sheet, loader->columns, i,
                               by_name ? cell_at(sample, sample->titles, i) : NULL, lines->error);
        if (loader->columns[i] >= 0)
            continue;
        records_next(&loader->records);
        return lines_blame(lines);
    }
    while (records_next(&loader->records))
        if (!load_row(loader))
            return lines_blame(lines);
    return !loader->records.unclosed ||
           error_input(lines->error, "%s:%d: a quote opens in this row and never closes",
                       lines->path, loader->records.line);
}

bool delimited_read(Sheet *sheet, Lines *lines, const SheetSource *source)
{
    Sample sample;
    choose_separator(&sample, lines, source->format.separator);
    find_table(&sample);
    bool ok = !lines->failed && (!sample.arena.failed || error_memory(lines->error));
    Loader loader = {.sheet = sheet,
                     .sample = &sample,
                     .headed = sample.count > 0 && has_header(&sample, source),
                     .decimal = source->format.decimal};
    text_printf(&sheet->notices, "%s: %s-separated, %s header", lines->path,
                separator_names[sample.separator], loader.headed ? "with a" : "no");
    if (sample.titles)
        text_printf(&sheet->notices, ", under %d title row%s", sample.titles,
                    plural(sample.titles));
    text_add(&sheet->notices, "\n");
    lines_rewind(lines, true);
    records_init(&loader.records, lines, separators[sample.separator]);
    ok = ok && load_rows(&loader);
    records_free(&loader.records);
    arena_free(&sample.arena);
    return ok;
}
