/* From the table of flags: each one changes what a command gives, or is refused with a reason. */
#include <stdio.h>

#include "cli/command.h"
#include "support/program.h"

/* These change only how fast or how quietly the work is done, or need an output to replace. */
static const char *const unseen = "jobs quiet save-every force ascii";

static const char *const values[][2] = {{"seed", "77"},           {"runs", "3"},
                                        {"trials", "750"},        {"transfer", "probing"},
                                        {"readout", "vote"},      {"teacher", "b.mxof"},
                                        {"recipe", "classic"},    {"learner", "xcscfc"},
                                        {"vary", "beta=0.1,0.2"}, {"benefit", "1"},
                                        {"set", "population=77"}, {"target", "bright"},
                                        {"ignore", "height"},     {"test", "more.csv"},
                                        {"holdout", "0.5"},       {"group", "height"},
                                        {"data", "missing=red"},  {"folds", "3"},
                                        {"tasks-by", "colour"},   {"id", "bed"},
                                        {"resume", "b.mxof"},     {"samples", "20"},
                                        {"connections", "2"},     {"neurons", "gaussian"},
                                        {"stop", "minimum"},      {"format", "csv"}};

/* What it prints, and the checksums of the files that it writes. */
static Ran outcome(const char *base, const char *flag, const char *value)
{
    return program_run("%s %s%s %s; status=$?; cksum made* 2>/dev/null; rm -f made*; exit $status",
                       base, *flag ? "--" : "", flag, value);
}

/* A refusal counts only if it is of the flag, and not of its value. */
static bool tells_why(Ran ran)
{
    static const char *const reasons[] = {
        "does nothing",      "has no data set for",           "teachers are for Boolean",
        "is for a scenario", "was saved with other settings", "one run"};
    for (int i = 0; ran.status == 2 && i < COUNT_OF(reasons); i++)
        if (strstr(ran.err, reasons[i]))
            return true;
    return false;
}

/* Whether it acts. If not, it must be refused. */
static bool try_flag(const char *base, const Field *flag, const char *usual)
{
    const char *value = flag->type == FIELD_BOOL ? "" : "made";
    for (int i = 0; i < COUNT_OF(values); i++)
        value = strcmp(values[i][0], flag->name) == 0 ? values[i][1] : value;
    const Ran ran = outcome(base, flag->name, value);
    if (tells_why(ran))
        return false;
    require(ran.status == 0, "mxof %s --%s %s fails: %s", base, flag->name, value, ran.err);
    const bool says_more = strcmp(flag->name, "score") == 0 && strstr(ran.err, "are right");
    require(says_more || strcmp(ran.out, usual) != 0, "mxof %s: --%s does nothing", base,
            flag->name);
    return true;
}

/* Each flag must act on at least one of the bases, unless it is among `idle`. */
static void try_flags(const Command *command, const char *idle, const char *const *bases)
{
    bool acted[MAX_FIELDS] = {false};
    for (; *bases; bases++) {
        const Ran plain = outcome(*bases, "", "");
        require(plain.status == 0, "mxof %s: %s", *bases, plain.err);
        char *usual = strdup(plain.out);
        for (const Field *flag = option_fields; flag->name; flag++)
            acted[flag - option_fields] |= !option_listed(flag, command->flags) ||
                                           option_listed(flag, unseen) ||
                                           try_flag(*bases, flag, usual);
        free(usual);
    }
    for (const Field *flag = option_fields; flag->name; flag++)
        require(acted[flag - option_fields] != option_listed(flag, idle),
                "mxof %s: --%s acts nowhere, or is not idle", command->name, flag->name);
}

#define BASES(...)                                                                                 \
    (const char *const[])                                                                          \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }
#define PLANTS " plants.csv --target tall --trials 500 --set population=60"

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
            "run b.yaml --trials 6250 --save b.mxof && \"$MXOF\" run classes.yaml --save d.mxof")
            .status,
        0);
    try_flags(&check_command, "", BASES("check b.yaml", "check" PLANTS));
    try_flags(&run_command, "",
              BASES("run b.yaml --trials 6000 --format json", "run --format json" PLANTS,
                    "run --resume d.mxof --trials 1500 --format json"));
    try_flags(
        &compare_command, "",
        BASES("compare b.yaml --runs 2 --format json", "compare --runs 2 --format json" PLANTS));
    try_flags(&cv_command, "concepts teacher", BASES("cv --folds 2 --format json" PLANTS));
    try_flags(&predict_command, "", BASES("predict d.mxof plants.csv"));
    try_flags(&rules_command, "runs",
              BASES("rules d.mxof", "rules b.yaml --trials 6000 --save made0",
                    "rules --save made0" PLANTS " --trials 4000"));
    assert_contains(program_run("rules b.yaml --runs 2").out, "Seed 2");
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
