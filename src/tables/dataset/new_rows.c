#include "tables/dataset/new_rows.h"

#include <string.h>

#include "tables/data/codes.h"
#include "tables/data/quantity.h"
#include "tables/data/spelling.h"

typedef struct {
    const Encoding *encoding;
    const char *path;
    TableFormat format;
    Table *table;
    int *columns; /* the table's, for each of the encoding's */
} Matcher;

/* One of the model's columns, with its tests. */
typedef struct {
    const EncodedColumn *known;
    const Test *tests;
    int count;
    int column; /* of the table */
} ModelColumn;

/* Without names, the file must have the model's columns, or those less the targets, or its
 * features. */
static bool match_by_position(Matcher *reader, MxofError *error)
{
    const Encoding *encoding = reader->encoding;
    int counts[3] = {0};
    for (int form = 0; form < 3; form++) {
        for (int c = 0; c < encoding->column_count; c++) {
            const ColumnRole role = encoding->columns[c].role;
            reader->columns[c] = counts[form];
            counts[form] +=
                form == 0 || (form == 1 ? role != COLUMN_TARGET : role_is_feature(role));
        }
        if (counts[form] != reader->table->column_count)
            continue;
        static const char *const forms[] = {"all columns of the training file, with its targets",
                                            "the training file's columns without its targets",
                                            "the training file's features"};
        text_add_line(&reader->table->notices, "the columns of %s are matched by position, as %s",
                      reader->path, forms[form]);
        for (int c = 0; form > 0 && c < encoding->column_count; c++)
            if (form == 1 ? encoding->columns[c].role == COLUMN_TARGET
                          : !role_is_feature(encoding->columns[c].role))
                reader->columns[c] = -1;
        return true;
    }
    return error_input(error,
                       "%s has %d columns, which cannot be matched by name; expected the %d of the "
                       "training file, or its %d features",
                       reader->path, reader->table->column_count, counts[0], counts[2]);
}

static bool match_columns(Matcher *reader, MxofError *error)
{
    const Encoding *encoding = reader->encoding;
    if (!encoding->named || !reader->table->named)
        return match_by_position(reader, error);
    for (int c = 0; c < encoding->column_count; c++) {
        reader->columns[c] = table_find_column(reader->table, encoding->columns[c].name);
        if (!role_is_feature(encoding->columns[c].role))
            continue;
        /* Of columns named a and A, one must not stand for both. */
        for (int other = 0; reader->columns[c] >= 0 && other < encoding->column_count; other++)
            if (other != c && strcmp(encoding->columns[other].name,
                                     reader->table->columns[reader->columns[c]].name) == 0)
                reader->columns[c] = -1;
        if (reader->columns[c] < 0)
            return error_input(error, "%s has no column '%s', which the model needs", reader->path,
                               encoding->columns[c].name);
    }
    return true;
}

static bool is_known(ModelColumn feature, Value value)
{
    const char *other = feature.known->other_value;
    bool known = feature.known->role == COLUMN_BOOLEAN ? value_truth(value) >= 0
                 : value.word                          ? strcmp(value.word, other) == 0
                              : value.number == value_of_text(other).number;
    for (int i = 0; !known && i < feature.count; i++)
        known = feature.tests[i].kind == TEST_EQUAL && test_holds(&feature.tests[i], value);
    return known || value_is_missing(value);
}

/* Makes values that training never saw missing. */
static void blank_unseen(Table *table, ModelColumn feature)
{
    Column *cells = &table->columns[feature.column];
    Value first = {0};
    int unseen = 0;
    for (int row = 0; row < table->rows; row++) {
        const Value value = table_value(table, feature.column, row);
        if (is_known(feature, value))
            continue;
        first = unseen++ ? first : value;
        cells->numbers[row] = NAN;
        if (cells->word_ids)
            cells->word_ids[row] = 0;
    }
    Numeral room;
    if (unseen)
        text_add_line(
            &cells->notices,
            "'%.60s' was not seen in the column '%s' in training; %d such cell%s taken as missing",
            value_text(first, &room), cells->name, unseen, unseen == 1 ? " is" : "s are");
}

/* The model's spellings are the declared ones, whatever the file says, so that others fold into
 * them. */
static bool declare_known_words(Matcher *reader, ModelColumn feature)
{
    Vocabulary *words = &reader->table->columns[feature.column].vocabulary;
    for (int id = 1; id <= words->count; id++)
        words->words[id - 1].declared = false;
    bool ok = true;
    for (int i = 0; ok && i <= feature.count; i++) {
        const char *word =
            i < feature.count ? feature.tests[i].operand.word : feature.known->other_value;
        if (!word || !*word)
            continue;
        ok = table_declare(reader->table, feature.column, &(LocatedText){reader->path, 0, word});
        if (ok)
            words->words[vocabulary_find(words, word) - 1].first.path = reader->path;
    }
    return ok;
}

/* Rules print the opposite of "x <= 2" as "x > 2" if training had no gaps, and a gap then passes
 * that. */
static void notify_new_gaps(Table *table, ModelColumn feature)
{
    int gaps = 0;
    for (int row = 0; feature.tests[feature.count - 1].kind != TEST_MISSING && row < table->rows;
         row++)
        gaps += value_is_missing(table_value(table, feature.column, row));
    if (gaps)
        text_add_line(&table->columns[feature.column].notices,
                      "'%s' is missing in %d row%s, but never was in training; the rules take it "
                      "as above every cut",
                      table->columns[feature.column].name, gaps, plural(gaps));
}

static bool settle(Matcher *reader, ModelColumn feature, MxofError *error)
{
    Table *table = reader->table;
    if (!declare_known_words(reader, feature) ||
        !spelling_settle(table, feature.column, (SpellingRules){reader->format.missing, false}))
        return error_memory(error);
    const bool numbers = feature.known->role == COLUMN_NUMBER;
    if (feature.known->codes && !codes_read(table, feature.column))
        return error_memory(error);
    if (numbers && !quantity_read_words(table, feature.column, reader->format.decimal, error))
        return false;
    const char *unit = table->columns[feature.column].unit;
    if (unit && *feature.known->unit && strcmp(unit, feature.known->unit) != 0)
        return error_input(error, "%s has '%s' in %s, but the model learned it in %s; convert it",
                           reader->path, feature.known->name, unit, feature.known->unit);
    quantity_settle_marks(table, feature.column);
    if (numbers && !column_require_numbers(table, feature.column, error))
        return false;
    (numbers ? notify_new_gaps : blank_unseen)(table, feature);
    return true;
}

bool new_rows_read(NewRows *rows, const Encoding *encoding, TableSource source, Text *notices,
                   MxofError *error)
{
    *rows = (NewRows){.table.usual_decimal = encoding->decimal};
    Matcher reader = {encoding, source.path, source.format, &rows->table, rows->columns};
    const char *names[MAX_COLUMNS];
    for (int c = 0; c < encoding->column_count; c++)
        names[c] = encoding->columns[c].name;
    source.expected = (WordList){names, encoding->named ? encoding->column_count : 0};
    source.format.dates = source.format.dates ? source.format.dates : encoding->date_order;
    bool ok = table_read(reader.table, &source, error) && match_columns(&reader, error);
    text_append(notices, &reader.table->notices);
    for (int first = 0, end = 0; ok && first < encoding->count; first = end) {
        const int column = encoding->tests[first].column;
        while (end < encoding->count && encoding->tests[end].column == column)
            end++;
        const ModelColumn feature = {&encoding->columns[column], encoding->tests + first,
                                     end - first, reader.columns[column]};
        ok = settle(&reader, feature, error);
        text_append(notices, &reader.table->columns[feature.column].notices);
    }
    return ok && (encoded_rows_fill(&rows->encoded, encoding, reader.table, reader.columns, NULL,
                                    reader.table->rows) ||
                  error_memory(error));
}

void new_rows_free(NewRows *rows)
{
    encoded_rows_free(&rows->encoded);
    table_free(&rows->table);
}
