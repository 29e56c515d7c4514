/* Truth tables: PLA files, complete tables of data, and the circuits that come of them. */
#include <stdio.h>

#include "scenario/load.h"
#include "scenario/write.h"
#include "support/program.h"

enum { OUTPUTS = 3, MOST_ROWS = 12 };

/* What espresso(5) makes of the rows on one input: '0', '1', or '-' if it is free. */
static char meaning(char rows[][80], int count, const char *type, const char *input, int output)
{
    const size_t inputs = strlen(input);
    bool on = false;
    bool off = false;
    for (int r = 0; r < count; r++) {
        bool within = true;
        for (size_t i = 0; i < inputs; i++)
            within &= rows[r][i] == '-' || rows[r][i] == input[i];
        const char letter = rows[r][inputs + (size_t)output];
        if (within && letter == '-' && strchr(type, 'd'))
            return '-';
        on |= within && letter == '1' && strchr(type, 'f');
        off |= within && letter == '0' && strchr(type, 'r');
    }
    return "-01"[on || (!off && !strchr(type, 'f')) ? 2 : off || !strchr(type, 'r')];
}

static bool dispute(const char *a, const char *b, int inputs)
{
    bool opposed = false;
    for (int i = 0; i < inputs + OUTPUTS; i++) {
        const bool differ = (a[i] == '0' && b[i] == '1') || (a[i] == '1' && b[i] == '0');
        if (differ && i < inputs)
            return false;
        opposed |= differ;
    }
    return opposed;
}

static void assert_means(const TruthTable *table, char rows[][80], int count, const char *type,
                         Random *random)
{
    BatchBits inputs[MAX_TABLE_INPUTS];
    for (int i = 0; i < table->inputs * BATCH_WORDS; i++)
        inputs[i / BATCH_WORDS].words[i % BATCH_WORDS] = random_bits(random);
    truth_table_confine(table, inputs, random);
    for (int output = 0; output < OUTPUTS; output++) {
        BatchBits specified;
        const BatchBits ones = truth_table_labels(table, output, inputs, &specified);
        for (int instance = 0; instance < BATCH_SIZE; instance++) {
            char input[MAX_TABLE_INPUTS + 1] = "";
            for (int i = 0; i < table->inputs; i++)
                input[i] = "01"[bits_get(inputs[i].words, instance)];
            assert_int_equal(
                "-01"[bits_get(specified.words, instance) + bits_get(ones.words, instance)],
                meaning(rows, count, type, input, output));
        }
    }
}

TEST(random_tables_of_every_type_and_width_mean_what_espresso_says)
{
    static const char *const types[] = {"f", "r", "fd", "fr", "dr", "fdr"};
    static const int widths[] = {1, 5, 6, 7, 13, 20, 21, 64};
    Random random = {1};
    for (int round = 0; round < 240; round++) {
        const char *type = types[round % COUNT_OF(types)];
        const int inputs = widths[round / COUNT_OF(types) % COUNT_OF(widths)];
        const int count = 1 + random_below(&random, MOST_ROWS);
        char rows[MOST_ROWS][80] = {""};
        bool disputed = false;
        Text text = {0};
        text_printf(&text, ".i %d\n.o %d\n.type %s\n", inputs, OUTPUTS, type);
        for (int r = 0; r < count; r++) {
            for (int i = 0; i < inputs + OUTPUTS; i++)
                rows[r][i] = (i < inputs ? "01---" : "01-~~")[random_below(&random, 5)];
            for (int earlier = 0; earlier < r; earlier++)
                disputed |= dispute(rows[r], rows[earlier], inputs);
            text_printf(&text, "%s\n", rows[r]);
        }
        fixture_write("random.pla", text_string(&text));
        MxofError error;
        Scenario *scenario = scenario_load("random.pla", NULL, &error);
        assert_int_equal(!scenario, disputed && strchr(type, 'f') && strchr(type, 'r'));
        if (scenario) {
            text_clear(&text);
            scenario_write(&text, scenario);
            Scenario *again = fixture_scenario(text_string(&text));
            assert_means(again->table, rows, count, type, &random);
            scenario_free(again);
        }
        scenario_free(scenario);
        text_free(&text);
    }
}

TEST(a_pla_may_be_written_in_any_way_that_espresso_reads)
{
    static const char *const spellings[] = {
        ".i 3\n.o 1\n.ilb CS# RD# A0\n.ob EN#\n00- 1\n",
        "Decoder, rev. 2\n-------\n.model d\n.i 3 # in\n.o 1#out\n.ilb CS# RD# A0 # pins\n.ob EN#\n"
        ".p 1\n00-|1#on\n.e\nrest",
        ".I 3\n.O 1\n.ilb CS#\n\n# more\n\tRD#\nA0\n.ob\nEN#\n00\n2 4\n",
        ".i 3\n.o 1\n.ilb CS# RD# A0\n.ob EN#\n.type r\n1-- 0\n-1- 0\n"};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        fixture_write("decoder.pla", spellings[i]);
        const Ran ran = program_run("rules decoder.pla --trials 1000 --quiet");
        assert_contains(ran.out, "EN# = !CS# & !RD#\n");
        assert_string_equal(ran.err, "");
    }
    fixture_write("named.pla", ".i 1\n.o 1\n.ilb z0\n0 1\n");
    assert_contains(program_run("rules named.pla --trials 500").out, "z0_ = !z0\n");
    fixture_write("stale.pla", ".i 1\n.o 1\n.tpye r\n.p 2\n1 1\n.e\n");
    const Ran ran = program_run("check stale.pla");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "stale.pla:3: '.tpye' is no keyword");
    assert_contains(ran.err, ".p declares 2 rows, but the file has 1");
}

TEST(free_rows_are_not_checked_and_bad_tables_are_refused)
{
    assert_contains(program_run("check seven-segments").out, "output 7 of the table");
    assert_contains(program_run("rules seven-segments").out, "exact on all 10 inputs");
    static const char *const cases[][2] = {
        {".i 2\n.o 1\n.type fr\n1- 1\n-1 0\n", "bad.pla:5: this row and an earlier one"},
        {"01 1\n", "expected .i and .o"},
        {".i 2\n.o 1\n011 1\n", "more than the 2 inputs"},
        {".i 2\n.o 1\n0x 1\n", "column 2"},
        {".i 2\n.o 1\n0~ 1\n", "only an output may be ~"},
        {".i 65\n", "limit of 64"},
        {".i 2\n.o 257\n", "limit of 256"},
        {".i 2\n.o 1\n01\n", "cut short"},
        {".i 2\n.o 1\n", "some rows"},
        {".i 2\n.o 1\n.p 3\n01 1\n10 1\n", "ends early: .p declares 3 rows, but it has 2"},
        {".i 3\n.o 1\n.ilb a b\n011 1\n",
         "bad.pla:4: there are 2 names, but .i before them says 3"},
        {".i 2\n.o 1\n.ilb a a\n01 1\n", "bad.pla:3: the name 'a' stands twice"},
        {".i 2\n.o 1\n.ilb a b\n.ob b\n01 1\n", "bad.pla:4: the name 'b' stands twice"},
        {".i 1\n.o 1\n.ob the_name_of_this_output_goes_on_for_more_than_the_64_bytes_of_a_task\n1 "
         "1\n",
         "bad.pla: name must be"},
        {".mv 3 2 4\n", "not supported"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        fixture_write("bad.pla", cases[i][0]);
        assert_refused("check bad.pla", cases[i][1]);
    }
    fixture_write("bad.yaml", "table: |\n  01 1\n  10 11\ntasks: [{output: 1}]");
    assert_refused("check bad.yaml", "row 2 of the table: the first row has 2 inputs and 1");
    fixture_write("bad.yaml", "table: ''\ntasks: [{formula: D0}]");
    assert_refused("check bad.yaml", "the table has no rows");
    assert_refused("rules iris --format verilog", "for Boolean problems");
    assert_refused("run life --format verilog", "only for mxof rules");
}

/* The output is the first input, unless the last is 1. */
static void write_counting(const char *path, const char *head, int inputs, int rows,
                           const char *gap)
{
    Text text = {0};
    text_add(&text, head);
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < inputs; i++) {
            text_add(&text, row >> i & 1 ? "1" : "0");
            text_add(&text, gap);
        }
        text_add(&text, row & 1 && !(row >> (inputs - 1)) ? "1\n" : "0\n");
    }
    fixture_write(path, text_string(&text));
    text_free(&text);
}

TEST(long_tables_are_learned_and_saved_up_to_their_limits)
{
    write_counting("long.csv", "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,y\n", 15, 1 << 15, ",");
    assert_contains(program_run("rules long.csv --target y --trials 1000").out, "y = a & !o\n");
    write_counting("long.pla", ".i 17\n.o 1\n.type fr\n", 17, 1 << 17, "");
    assert_int_equal(program_run("run long.pla --trials 1000 --save long.mxof").status, 0);
    assert_contains(program_run("rules long.mxof").out,
                    "z0 = x0 & !x16\n    proved exact on all 131,072");
    write_counting("wide.pla", ".i 21\n.o 1\n", 21, MAX_WIDE_ROWS + 1, "");
    assert_refused("check wide.pla", "limit of 16,399 for a table of 21 inputs");
}

/* A job of the screen keeps a setup for longer than the snapshot that it came from. */
TEST(a_setup_outlives_the_borrowed_scenario_that_made_it)
{
    Scenario *original = fixture_load("seven-segments");
    Scenario *borrowed = scenario_borrow(original);
    assert_ptr_equal(scenario_setup(borrowed).tasks[0].problem.table, original->table);
    scenario_free(borrowed);
    scenario_free(original);
}

TEST(only_a_complete_table_is_learned_whole_unasked)
{
    write_counting("most.csv", "a,b,c,d,y\n", 4, 15, ",");
    assert_contains(program_run("check most.csv --target y").out, "held out");
    assert_refused("rules most.csv --target y --format verilog", "or with --holdout 0");
    assert_contains(program_run("rules most.csv --target y --holdout 0").out, "all 15 inputs");
    fixture_write("both.csv", "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n1,1,1\n");
    assert_refused("rules both.csv --target y --holdout 0 --format verilog", "two answers");
}

static bool succeeds(const char *command)
{
    return program_run("--version >/dev/null && %s", command).status == 0;
}

#define FIND_ABC "abc=$(command -v berkeley-abc || command -v yosys-abc || command -v abc)"

static void assert_proven_equal(const char *source)
{
    fixture_write("learned.v", program_run("rules %s --format verilog", source).out);
    assert_true(succeeds(FIND_ABC " && $abc -c 'cec -n learned.v plain.pla' | grep 'are equiv'"));
}

/* The names are Verilog's words, SystemVerilog's and Icarus's, or hold what ends a name for ABC. */
static void write_counts(void)
{
    Text texts[3] = {{0}};
    text_add(&texts[0], ".i 5\n.o 3\n");
    text_add(&texts[1], ".i 5\n.o 3\n.ilb x[0] reg w9 p,q f(x);\n.ob odd bit wreal\n");
    text_add(&texts[2], "x[0],reg,w9,p,q,odd,most,two\r\n");
    for (unsigned row = 0; row < 32; row++) {
        const int ones = word_count(row);
        for (int i = 0; i < 15; i++)
            text_printf(&texts[i % 3], i % 3 == 2 ? "%u," : "%u", row >> i / 3 & 1);
        text_printf(&texts[0], " %d%d%d\n", ones % 2, ones > 2, ones == 2);
        text_printf(&texts[1], " | %d%d %d # a comment\n", ones % 2, ones > 2, ones == 2);
        text_printf(&texts[2], "%d,%d,%d\r\n", ones % 2, ones > 2, ones == 2);
    }
    for (int i = 0; i < 3; i++) {
        fixture_write((const char *[]){"plain.pla", "logic.pla", "counts.csv"}[i],
                      text_string(&texts[i]));
        text_free(&texts[i]);
    }
}

TEST(names_are_escaped_or_mended_in_a_circuit)
{
    write_counts();
    const Ran ran = program_run("rules logic.pla --trials 10 --format verilog");
    assert_contains(ran.out,
                    "module \\logic (\\x[0] , \\reg , w9, p_q, f_x__, odd, \\bit , \\wreal );");
    assert_contains(ran.err, "odd is not proved exact");
}

TEST(icarus_verilog_compiles_a_circuit)
{
    if (!succeeds("command -v iverilog"))
        skip();
    write_counts();
    fixture_write("learned.v", program_run("rules logic.pla --format verilog").out);
    assert_true(succeeds("iverilog learned.v && iverilog -g2012 learned.v"));
}

TEST(a_pla_file_and_a_complete_table_give_circuits_that_abc_proves_equal)
{
    if (!succeeds(FIND_ABC))
        skip();
    write_counts();
    assert_proven_equal("logic.pla --save counts.mxof");
    assert_proven_equal("counts.mxof");
    assert_proven_equal("counts.csv --target 6-8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_tables_of_every_type_and_width_mean_what_espresso_says),
        cmocka_unit_test(a_pla_may_be_written_in_any_way_that_espresso_reads),
        cmocka_unit_test(free_rows_are_not_checked_and_bad_tables_are_refused),
        cmocka_unit_test(long_tables_are_learned_and_saved_up_to_their_limits),
        cmocka_unit_test(a_setup_outlives_the_borrowed_scenario_that_made_it),
        cmocka_unit_test(only_a_complete_table_is_learned_whole_unasked),
        cmocka_unit_test(names_are_escaped_or_mended_in_a_circuit),
        cmocka_unit_test(icarus_verilog_compiles_a_circuit),
        cmocka_unit_test(a_pla_file_and_a_complete_table_give_circuits_that_abc_proves_equal),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
