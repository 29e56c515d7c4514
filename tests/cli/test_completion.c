/* What Tab offers in bash. */
#include "support/program.h"

/* The words are as bash cuts them up, and the last is the one in hand. */
static const char *offered(const char *words)
{
    return program_run("--version >/dev/null; bash -c 'mxof() { \"$MXOF\" \"$@\"; }; . \"$0\"; "
                       "COMP_WORDS=(mxof %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _mxof; "
                       "printf \"%%s,\" \"${COMPREPLY[@]}\"' '%s'",
                       words, fixture_path("completion/mxof.bash"))
        .out;
}

TEST(files_come_beside_shipped_names_and_only_what_fits_is_offered)
{
    static const char *const cases[][2] = {{"iri", "iris,irish birds.csv,"},
                                           {"run iri", "iris,irish birds.csv,"},
                                           {"pred", "predict,"},
                                           {"predict iri", "irish birds.csv,"},
                                           {"run zoo --save iri", "irish birds.csv,"},
                                           {"run zoo --save = iri", "irish birds.csv,"},
                                           {"run zoo --quiet iri", "iris,irish birds.csv,"},
                                           {"run zoo --seed iri", ","},
                                           {"run zoo --set beta = iri", ","},
                                           {"record zoo --handout iri", ","},
                                           {"list iri", "iris,"},
                                           {"list ligh", "light,"},
                                           {"--theme ligh", "light,"},
                                           {"run zoo --until", "--until-solved,"},
                                           {"run zoo --format \"\"", "table,json,csv,"},
                                           {"run zoo --format =", "table,json,csv,"},
                                           {"rules zoo --format v", "verilog,"}};
    fixture_write("irish birds.csv", "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *words = offered(cases[i][0]);
        require(strcmp(words, cases[i][1]) == 0, "mxof %s offers %s", cases[i][0], words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_come_beside_shipped_names_and_only_what_fits_is_offered),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
