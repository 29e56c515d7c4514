#include "scenario/catalogue.h"
#include "scenario/write.h"
#include "support/fixture.h"

/* A tidy one drops the line feed that ends a folded caption. */
static void add_in_full(Text *out, Scenario *scenario)
{
    scenario->title = scenario->description = NULL;
    for (int i = 0; i < scenario->tour_count; i++)
        scenario->tour[i].say = NULL;
    scenario_write(out, scenario);
}

TEST(every_shipped_scenario_means_the_same_when_it_is_written_tidily)
{
    Catalogue catalogue;
    MxofError error;
    assert_true(catalogue_load(&catalogue, &error) && catalogue.count > 30);
    for (int i = 0; i < catalogue.count; i++) {
        Text texts[3] = {{0}};
        scenario_write_tidy(&texts[0], catalogue.scenarios[i]);
        Scenario *again = fixture_scenario(text_string(&texts[0]));
        add_in_full(&texts[1], catalogue.scenarios[i]);
        add_in_full(&texts[2], again);
        assert_string_equal(text_string(&texts[1]), text_string(&texts[2]));
        scenario_free(again);
        for (int j = 0; j < COUNT_OF(texts); j++)
            text_free(&texts[j]);
    }
    catalogue_free(&catalogue);
}

TEST(a_tidy_scenario_is_written_as_a_person_would)
{
    static const char yaml[] = "# An mxof scenario; see mxof(5).\n"
                               "title: \"Wet: a story\"\n"
                               "trials: 9000\n"
                               "transfer: off\n"
                               "inputs:\n"
                               "  - дождь\n"
                               "  - {name: die, range: [1, 6]}\n"
                               "  - {name: sky, values: [\"null\", light blue]}\n"
                               "tasks:\n"
                               "  - {name: wet, formula: дождь & die >= 3, noise: 0.1}\n"
                               "  - {name: dry, formula: \"!дождь\", starts_at: 500}\n"
                               "events:\n"
                               "  - {at: 750, task: wet, formula: \"min(die, 2) == 2\"}\n"
                               "tour:\n"
                               "  - say: Watch this.\n"
                               "    pause: true\n";
    Scenario *scenario = fixture_scenario(yaml);
    Text text = {0};
    scenario_write_tidy(&text, scenario);
    assert_string_equal(text_string(&text), yaml);
    text_free(&text);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_scenario_means_the_same_when_it_is_written_tidily),
        cmocka_unit_test(a_tidy_scenario_is_written_as_a_person_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
