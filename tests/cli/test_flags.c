/* From the table of flags: each one changes what a command gives, or is refused with a reason. */
#include <stdio.h>

#include "cli/command.h"
#include "support/program.h"

/* These change only how fast or how quietly the work is done, or need an output to replace. */
static const char *const unseen = "jobs quiet save-every force ascii";

static const char *const values[][2] = {{"seed", "77"},
                                        {"runs", "3"},
                                        {"trials", "750"},
                                        {"transfer", "off"},
                                        {"readout", "vote"},
                                        {"teacher", "b.mxof"},
                                        {"recipe", "classic"},
                                        {"learner", "xcs"},
                                        {"vary", "beta=0.1,0.2"},
                                        {"benefit", "1"},
                                        {"set", "population=77"},
                                        {"target", "tall"},
                                        {"ignore", "height"},
                                        {"test", "more.csv"},
                                        {"holdout", "0.5"},
                                        {"group", "height"},
                                        {"data", "header=no"},
                                        {"folds", "3"},
                                        {"resume", "absent.mxof"},
                                        {"id", "bed"},
                                        {"main", "absent"},
                                        {"samples", "20"},
                                        {"connections", "2"},
                                        {"neurons", "gaussian"},
                                        {"stop", "minimum"},
                                        {"format", "csv"}};

/* What it prints, and the names of the files that it writes. */
static Ran outcome(const char *base, const char *flag, const char *value)
{
    return program_run("%s %s%s %s; status=$?; ls made* 2>/dev/null; rm -f made*; exit $status",
                       base, *flag ? "--" : "", flag, value);
}

static void try_flags(const Command *command, const char *base)
{
    const Ran plain = outcome(base, "", "");
    require(plain.status == 0, "mxof %s: %s", base, plain.err);
    char *usual = strdup(plain.out);
    for (const Field *flag = option_fields; flag->name; flag++) {
        if (!option_listed(flag, command->flags) || option_listed(flag, unseen))
            continue;
        const char *value = flag->type == FIELD_BOOL ? "" : "made";
        for (int i = 0; i < COUNT_OF(values); i++)
            value = strcmp(values[i][0], flag->name) == 0 ? values[i][1] : value;
        const Ran ran = outcome(base, flag->name, value);
        const bool says_more = strcmp(flag->name, "score") == 0 && strstr(ran.err, "are right");
        require(ran.status == 2 ? *ran.err : says_more || strcmp(ran.out, usual) != 0,
                "mxof %s: --%s does nothing", base, flag->name);
    }
    free(usual);
}

TEST(every_flag_acts_or_is_refused)
{
    const Ran ran = program_run(
        "--version; cp '%s'/* .; head -20 plants.csv | sed 's/\\.\\([0-9]\\)/.\\11/' >more.csv",
        fixture_path("tests/fixtures/inputs"));
    assert_int_equal(ran.status, 0);
    fixture_write("b.yaml", "trials: 2000\nparameters: {population: 200}\ntasks: [{problem: "
                            "even-parity, bits: 2}, {formula: '(D0 ^ D1) & D2', starts_at: 0}]");
    assert_int_equal(
        program_run(
            "run b.yaml --trials 1250 --save b.mxof && \"$MXOF\" run classes.yaml --save d.mxof")
            .status,
        0);
    try_flags(&check_command, "check b.yaml");
    try_flags(&check_command, "check classes.yaml");
    try_flags(&run_command, "run b.yaml --trials 6000 --format json");
    try_flags(&run_command, "run classes.yaml --format json");
    try_flags(&run_command, "run --resume d.mxof --trials 1500 --format json");
    try_flags(&compare_command, "compare b.yaml --runs 2 --format json");
    try_flags(&compare_command, "compare classes.yaml --runs 2 --format json");
    try_flags(&cv_command, "cv classes.yaml --folds 2 --format json");
    try_flags(&predict_command, "predict d.mxof plants.csv");
    try_flags(&rules_command, "rules d.mxof");
}

TEST(a_flag_that_would_do_nothing_is_told_why)
{
    assert_refused("compare iris --benefit 3", "--benefit does nothing on data");
    assert_refused("run --resume d.mxof --holdout 0.5", "--holdout does nothing with --resume");
    assert_refused("run iris --concepts", "--concepts does nothing on data");
    assert_refused("compare hierarchical --vary readout=vote,shared",
                   "--vary readout does nothing");
    assert_refused("run hierarchical --save-every 5", "without --save");
    assert_refused("run hierarchical --force", "without a file to write");
    assert_refused("predict d.mxof plants.csv --data holdout=0.5", "the model has settled it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flag_acts_or_is_refused),
        cmocka_unit_test(a_flag_that_would_do_nothing_is_told_why),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
