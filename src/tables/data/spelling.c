#include "tables/data/spelling.h"

#include <stdlib.h>
#include <string.h>

enum { MAIN_PERCENT = 5, CODE_BYTES = 2, CODE_SPELLINGS = 3 };

typedef struct {
    Column *column;
    int rows;
    int *meanings; /* by id: the id of the spelling that it stands for, or 0 for missing */
} Settling;

static Word *word_of(const Settling *settling, int id)
{
    return &settling->column->vocabulary.words[id - 1];
}

static bool is_missing(const Word *word, WordList missing)
{
    for (int i = 0; i < missing.count; i++)
        if (strcmp(missing.words[i], word->first.text) == 0 ||
            (!word->declared && words_equal(missing.words[i], word->first.text)))
            return true;
    return !missing.words && !word->declared && value_text_is_missing(word->first.text);
}

/* Among numbers NA can only mean missing, but among words it may be North America. */
static void find_missing(const Settling *settling, WordList missing)
{
    Column *column = settling->column;
    bool among_words = false;
    for (int id = 1; id <= column->vocabulary.count; id++) {
        settling->meanings[id] = is_missing(word_of(settling, id), missing) ? 0 : id;
        among_words |= settling->meanings[id] != 0;
    }
    for (int id = 1; among_words && !missing.words && id <= column->vocabulary.count; id++) {
        const Word *word = word_of(settling, id);
        if (!settling->meanings[id] && word->count && strcmp(word->first.text, "?") != 0)
            text_add_line(&column->notices,
                          "'%s' is read as missing in %s row%s of '%s'. If it is a value, name the "
                          "marks that do mean missing, as in --data missing='?'",
                          word->first.text, numeral_grouped(word->count).text, plural(word->count),
                          column->name);
    }
}

static void blank_numbers(Column *column, int rows, WordList missing)
{
    for (int i = 0; i < missing.count; i++) {
        const double mark = value_of_text(missing.words[i]).number;
        for (int row = 0; !isnan(mark) && row < rows; row++) {
            if (column->numbers[row] != mark)
                continue;
            column->numbers[row] = NAN;
            column->number_count--;
        }
    }
}

/* UCI's test files end each row with a full stop. */
static int find_without_stop(const Vocabulary *folded, const char *text)
{
    char bare[256];
    const size_t length = strlen(text);
    if (length < 2 || length > sizeof bare || text[length - 1] != '.')
        return 0;
    memcpy(bare, text, length - 1);
    bare[length - 1] = '\0';
    return vocabulary_find(folded, bare);
}

/* A word stands for the first that folds alike: a declared one, or else one without a full stop. */
static bool fold(const Settling *settling)
{
    Vocabulary folded = {.folds = true}; /* a word's count is its id in the column */
    bool ok = true;
    for (int turn = 0; turn < 3; turn++) {
        for (int id = 1; ok && id <= settling->column->vocabulary.count; id++) {
            const Word *word = word_of(settling, id);
            const char *text = word->first.text;
            if (!settling->meanings[id] ||
                turn != (word->declared ? 0 : 1 + (text[strlen(text) - 1] == '.')))
                continue;
            int found = vocabulary_find(&folded, text);
            found = found || word->declared ? found : find_without_stop(&folded, text);
            const Word *first = found ? &folded.words[found - 1] : NULL;
            if (!first)
                ok = vocabulary_add(&folded, (Word){.first = word->first, .count = id}) != 0;
            else if (word->declared && word->first.path == first->first.path)
                settling->column->exact = true;
            else
                settling->meanings[id] = first->count;
        }
    }
    vocabulary_free(&folded);
    return ok;
}

static bool is_main(const Settling *settling, const Word *word)
{
    return word->count > 1 && word->count >= settling->column->word_count / 100.0 * MAIN_PERCENT &&
           value_truth((Value){NAN, word->first.text}) < 0;
}

/* Folding would leave one value of several common ones, or make one of three codes such as AA, Aa,
 * aa. */
static bool case_is_meant(const Settling *settling)
{
    const int count = settling->column->vocabulary.count;
    int values = settling->column->number_count > 0;
    for (int id = 1; id <= count; id++)
        values += settling->meanings[id] == id;
    for (int id = 1; id <= count; id++) {
        const Word *word = word_of(settling, id);
        if (word->declared)
            return false;
        if (!settling->meanings[id] || !is_main(settling, word))
            continue;
        int spellings = 0;
        for (int other = 1; other <= count; other++)
            spellings += settling->meanings[other] == settling->meanings[id] &&
                         is_main(settling, word_of(settling, other)) &&
                         strlen(word_of(settling, other)->first.text) == strlen(word->first.text);
        if (values == 1 ? spellings > 1
                        : spellings >= CODE_SPELLINGS && strlen(word->first.text) <= CODE_BYTES)
            return true;
    }
    return false;
}

static void report_folding(const Settling *settling, bool apart)
{
    Column *column = settling->column;
    int example = 0;
    int count = 0;
    for (int id = 1; id <= column->vocabulary.count; id++) {
        const Word *word = word_of(settling, id);
        if (!settling->meanings[id] || settling->meanings[id] == id || !word->count ||
            value_truth((Value){NAN, word->first.text}) >= 0)
            continue;
        example = count++ && word->count <= word_of(settling, example)->count ? example : id;
    }
    if (!count)
        return;
    const char *spelling = word_of(settling, example)->first.text;
    const char *meaning = word_of(settling, settling->meanings[example])->first.text;
    if (apart)
        text_add_line(
            &column->notices,
            "'%.60s' and '%.60s' are kept apart in '%s', since case seems to matter there", meaning,
            spelling, column->name);
    else
        text_add_line(
            &column->notices,
            "'%.60s' is read as '%.60s' in '%s'%s. To keep spellings apart, add --data exact='%s'",
            spelling, meaning, column->name, count > 1 ? ", and others likewise" : "",
            column->name);
}

static bool join_spellings(const Settling *settling, bool exact)
{
    if (!fold(settling))
        return false;
    const bool apart = exact || case_is_meant(settling);
    if (!exact)
        report_folding(settling, apart);
    for (int id = 1; id <= settling->column->vocabulary.count; id++) {
        if (!settling->meanings[id] || settling->meanings[id] == id)
            continue;
        settling->column->exact |= apart;
        if (apart)
            settling->meanings[id] = id;
        else
            word_of(settling, settling->meanings[id])->count += word_of(settling, id)->count;
    }
    return true;
}

static bool renumber(const Settling *settling)
{
    Column *column = settling->column;
    Vocabulary kept = {0};
    int *ids = calloc((size_t)column->vocabulary.count + 1, sizeof *ids);
    bool ok = ids != NULL;
    column->word_count = 0;
    for (int id = 1; ok && id <= column->vocabulary.count; id++) {
        if (settling->meanings[id] != id || !word_of(settling, id)->count)
            continue;
        ok = (ids[id] = vocabulary_add(&kept, *word_of(settling, id))) != 0;
        column->word_count += word_of(settling, id)->count;
    }
    const bool changed = ok && column->word_ids && kept.count < column->vocabulary.count;
    for (int row = 0; changed && row < settling->rows; row++)
        column->word_ids[row] = ids[settling->meanings[column->word_ids[row]]];
    free(ids);
    vocabulary_free(&column->vocabulary);
    column->vocabulary = kept;
    return ok;
}

bool spelling_settle(Table *table, int column_index, SpellingRules rules)
{
    Column *column = &table->columns[column_index];
    blank_numbers(column, table->rows, rules.missing);
    if (column->vocabulary.count == 0)
        return true;
    const Settling settling = {column, table->rows,
                               calloc((size_t)column->vocabulary.count + 1, sizeof(int))};
    if (!settling.meanings)
        return false;

    find_missing(&settling, rules.missing);
    const bool ok = join_spellings(&settling, rules.exact) && renumber(&settling);
    free(settling.meanings);
    return ok;
}

Value spelling_value(const Table *table, int column, const char *typed)
{
    const Vocabulary *vocabulary = &table->columns[column].vocabulary;
    int id = vocabulary_find(vocabulary, typed);
    for (int other = 1; !id && other <= vocabulary->count; other++)
        id = words_equal(vocabulary_text(vocabulary, other), typed) ? other : 0;
    return id ? (Value){NAN, vocabulary_text(vocabulary, id)} : value_of_text(typed);
}
