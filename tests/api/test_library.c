/* The public interface, and nothing beneath it. */
#include <locale.h>

#include "report/output/json.h"
#include "support/program.h"

static MxofError error;

#define assert_works(call) require(call, "%s", error.message)

/* The first input decides which of two others is copied into the last, which is the class. */
static int copy_chosen(void *context, uint64_t random, uint8_t *inputs)
{
    ++*(int *)context;
    inputs[3] = inputs[1 + inputs[0]];
    return random % 8 ? inputs[3] : -1;
}

static MxofScenario *mixed_scenario(int *calls)
{
    MxofScenario *scenario = mxof_scenario_new(&error);
    assert_works(scenario &&
                 mxof_scenario_add_callback(scenario, "fed", 4, copy_chosen, calls, &error) &&
                 mxof_scenario_add_task(scenario, "pair = D0 ^ D1", &error) &&
                 mxof_scenario_set(scenario, MXOF_ALL_TASKS, "population", "100", &error) &&
                 mxof_scenario_set(scenario, MXOF_ALL_TASKS, "transfer", "probing", &error) &&
                 mxof_scenario_set(scenario, 1, "beta", "0.25", &error));
    return scenario;
}

static void count(void *context, const MxofTransfer *transfer)
{
    assert_true(transfer->source != transfer->target && strchr(transfer->cf, 'D'));
    *(int *)context += transfer->count;
}

TEST(the_nine_released_functions_give_what_the_program_does)
{
    MxofScenario *scenario = mxof_scenario_load("hierarchical", &error);
    MxofSystem *system = mxof_system_new(scenario, 3, &error);
    int received = 0;
    assert_works(system);
    mxof_system_listen(system, count, &received);
    assert_works(mxof_system_advance(system, 111, &error) &&
                 mxof_system_advance(system, 6889, &error));
    json_t *document = program_json("run hierarchical --seed 3 --trials 7000");
    const json_t *run = json_item(json_object_get(document, "runs"), 0);
    for (int task = 0; task < mxof_system_task_count(system); task++) {
        const json_t *outcome = json_item(json_object_get(run, "tasks"), task);
        const json_t *list = json_object_get(outcome, "observed_list");
        double fitness = 0;
        assert_near(mxof_system_accuracy(system, task), json_number_at(outcome, "accuracy"), 1e-6);
        assert_near(mxof_system_solved_at(system, task), json_number_at(outcome, "solved_at"), 0);
        assert_near(mxof_system_relatedness(system, task, 0),
                    json_number_value(json_item(json_item(json_object_get(run, "relss"), task), 0)),
                    1e-6);
        assert_int_equal(mxof_system_list_length(system, task), json_count(list));
        assert_string_equal(mxof_system_list_entry(system, task, 0, &fitness),
                            json_text_at(json_item(list, 0), "cf"));
        assert_near(fitness, json_number_at(json_item(list, 0), "fitness"), 1e-6);
        received -= (int)json_number_at(outcome, "transfers_in");
    }
    assert_int_equal(received, 0);
    json_decref(document);
    mxof_system_free(system);
    mxof_scenario_free(scenario);
}

TEST(a_fed_task_is_saved_and_goes_on_with_its_callback)
{
    int calls = 0;
    MxofScenario *scenario = mixed_scenario(&calls);
    MxofSystem *whole = mxof_system_new(scenario, 1, &error);
    assert_works(whole && mxof_system_advance(whole, 1111, &error) &&
                 mxof_system_save(whole, "m.mxof", &error));
    MxofSystem *fed = mxof_system_load("m.mxof", scenario, &error);
    MxofSystem *unfed = mxof_system_load("m.mxof", NULL, &error);
    assert_works(fed && unfed);
    mxof_system_set_threads(fed, 2);
    assert_works(
        mxof_system_advance(whole, 2000, &error) && mxof_system_advance(fed, 2000, &error) &&
        mxof_system_save(whole, "whole.mxof", &error) && mxof_system_save(fed, "fed.mxof", &error));
    assert_int_equal(program_run("rules fed.mxof && cmp whole.mxof fed.mxof").status, 0);
    assert_true(calls > 5000 && mxof_system_solved_at(fed, 0) > 0 &&
                mxof_system_trial(fed) == 3111);
    double chances[4];
    assert_works(mxof_system_predict(
        unfed, &(MxofRows){(double[]){0, 1, 0, 1, 1, 1, 0, 0}, 2, 4, NULL}, chances, &error));
    assert_true(chances[0] > 0.9 && chances[1] > 0.9 && chances[2] < 0.1 && chances[3] < 0.1);
    assert_false(mxof_system_advance(unfed, 1, &error));
    assert_contains(error.message, "'fed' cannot go on");
    mxof_system_free(whole);
    mxof_system_free(fed);
    mxof_system_free(unfed);
    mxof_scenario_free(scenario);
}

TEST(bad_calls_name_their_cause)
{
    MxofScenario *scenario = mxof_scenario_new(&error);
    assert_null(mxof_system_new(scenario, 1, &error));
    assert_contains(error.message, "no tasks");
    assert_false(mxof_scenario_set(scenario, MXOF_ALL_TASKS, "betta", "1", &error));
    assert_contains(error.message, "did you mean 'beta'?");
    assert_false(mxof_scenario_set(scenario, 0, "beta", "1", &error));
    assert_null(mxof_scenario_from_rows(&(MxofRows){(double[]){1, 2}, 1, 2, NULL}, "2", &error));
    assert_contains(error.message, "only one class");
    assert_int_equal(error.status, MXOF_BAD_INPUT);
    mxof_scenario_free(scenario);
}

static void learn_rows_and_save(const char *path)
{
    static const double values[] = {0.5, 0, 1.25, 0, NAN, 0, 2.5, 1, 3.75, 1};
    MxofScenario *scenario =
        mxof_scenario_from_rows(&(MxofRows){values, 5, 2, (const char *[]){"x", "y"}}, "y", &error);
    assert_works(scenario && mxof_scenario_set(scenario, MXOF_ALL_TASKS, "beta", "0.15", &error));
    MxofSystem *system = mxof_system_new(scenario, 1, &error);
    assert_works(system && mxof_system_advance(system, 1000, &error) &&
                 mxof_system_save(system, path, &error));
    assert_contains(mxof_system_list_entry(system, 1, 0, NULL), "x <= 1.9");
    mxof_system_free(system);
    mxof_scenario_free(scenario);
}

/* The locale is built here, so that the test cannot pass for lack of it. */
TEST(a_decimal_comma_in_the_locale_changes_nothing)
{
    learn_rows_and_save("plain.mxof");
    program_run("--version; localedef -i de_DE -f ISO-8859-1 ./de_DE.ISO8859-1");
    setenv("LOCPATH", ".", 1);
    require(setlocale(LC_NUMERIC, "de_DE.ISO8859-1"), "no German locale; run make setup");
    assert_string_equal(localeconv()->decimal_point, ",");
    learn_rows_and_save("german.mxof");
    setlocale(LC_NUMERIC, "C");
    assert_int_equal(program_run("--version; cmp plain.mxof german.mxof").status, 0);
    char *expected = strdup(program_run("run --resume plain.mxof --trials 1200").out);
    setenv("LC_ALL", "de_DE.ISO8859-1", 1);
    assert_string_equal(program_run("--version >/dev/null; locale decimal_point").out, ",\n");
    assert_string_equal(program_run("run --resume plain.mxof --trials 1200").out, expected);
    unsetenv("LC_ALL");
    free(expected);
}

TEST(a_task_that_is_not_there_gives_nothing_and_success_clears_the_error)
{
    int calls = 0;
    MxofScenario *scenario = mixed_scenario(&calls);
    assert_false(mxof_scenario_add_callback(scenario, "spaced ", 4, copy_chosen, &calls, &error));
    assert_contains(error.message, "no space at either end");
    assert_works(mxof_scenario_set(scenario, MXOF_ALL_TASKS, "beta", "0.3", &error));
    assert_true(error.status == MXOF_OK && !*error.message);
    MxofSystem *system = mxof_system_new(scenario, 1, &error);
    assert_works(system);
    for (int task = -1; task < 100; task += 3) {
        assert_true(!mxof_system_task_name(system, task) &&
                    !mxof_system_list_entry(system, task, 0, NULL));
        assert_true(isnan(mxof_system_accuracy(system, task)) &&
                    isnan(mxof_system_relatedness(system, 0, task)));
        assert_int_equal(
            mxof_system_solved_at(system, task) + mxof_system_list_length(system, task), 0);
    }
    mxof_system_free(system);
    mxof_scenario_free(scenario);
}

static void make_random_call(MxofScenario *scenario, Random *random, int *calls)
{
    static const char *const lines[] = {"parity 3",  "late = D0 & D4", "null = D1",      "a\t= D2",
                                        "\xFF = D0", "mux6",           " x y = D0\n^ D1"};
    static const char *const settings[][2] = {
        {"starts_at", "0"},      {"starts_at", "700"},   {"noise", "0.1"},      {"learner", "xcs"},
        {"learner", "xcscfc"},   {"population", "40"},   {"epoch", "100"},      {"transfer", "off"},
        {"transfer", "analogy"}, {"concepts", "true"},   {"recipe", "classic"}, {"trials", "10"},
        {"title", " a: b\n"},    {"title", "\xFF"},      {"readout", "shared"}, {"seed", "5"},
        {"tasks", "1"},          {"observed_size", "2"}, {"rest", "3"}};
    const char *const *setting = settings[random_below(random, COUNT_OF(settings))];
    if (random_below(random, 4))
        mxof_scenario_set(scenario, random_below(random, 5) - 1, setting[0], setting[1], &error);
    else if (random_below(random, 4))
        mxof_scenario_add_task(scenario, lines[random_below(random, COUNT_OF(lines))], &error);
    else
        mxof_scenario_add_callback(scenario, random_coin(random) ? "fed" : "fed ", 4, copy_chosen,
                                   calls, &error);
}

TEST(whatever_is_saved_opens)
{
    int calls = 0;
    for (int seed = 0; seed < 60; seed++) {
        Random random = {(uint64_t)seed};
        MxofScenario *scenario = mxof_scenario_parse(
            "parameters: {population: 60}\ntasks: [{problem: even-parity, bits: 2}]\n"
            "events: [{at: 300, add: {name: added, formula: D0 | D1}}, {at: 400, transfer: "
            "probing}, {at: 450, retire: added}]",
            &error);
        assert_works(scenario);
        for (int call = 0; call < 14; call++)
            make_random_call(scenario, &random, &calls);
        MxofSystem *system = mxof_system_new(scenario, seed, &error);
        assert_works(system && mxof_system_advance(system, random_below(&random, 1100), &error) &&
                     mxof_system_save(system, "any.mxof", &error));
        MxofSystem *again = mxof_system_load("any.mxof", scenario, &error);
        require(again, "seed %d: %s", seed, error.message);
        assert_int_equal(mxof_system_task_count(again), mxof_system_task_count(system));
        for (int task = 0; task < mxof_system_task_count(system); task++) {
            assert_string_equal(mxof_system_task_name(again, task),
                                mxof_system_task_name(system, task));
            assert_near(mxof_system_accuracy(again, task), mxof_system_accuracy(system, task), 0);
        }
        mxof_system_free(again);
        mxof_system_free(system);
        mxof_scenario_free(scenario);
    }
}

TEST(a_scenario_of_sites_answers_for_each_of_them)
{
    enum { CITY = 0, HILL = 3, CLINICS = 8 };
    MxofScenario *scenario =
        mxof_scenario_parse("data: {shipped: clinics, target: outcome, tasks_by: clinic}", &error);
    assert_works(scenario);
    MxofSystem *system = mxof_system_new(scenario, 1, &error);
    assert_works(system && mxof_system_advance(system, 500, &error));
    assert_string_equal(mxof_system_task_name(system, HILL), "hill");
    const MxofRows high_dose = {
        (const double[]){55, 60, 7, 45, 75, 72}, 1, 6,
        (const char *const[]){"age", "dose", "sleep", "walks", "weight", "pulse"}};
    double chances[CLINICS];
    assert_works(mxof_system_predict(system, &high_dose, chances, &error));
    assert_true(chances[CITY] > 0.9 && chances[HILL] < 0.1);
    mxof_system_free(system);
    mxof_scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nine_released_functions_give_what_the_program_does),
        cmocka_unit_test(a_fed_task_is_saved_and_goes_on_with_its_callback),
        cmocka_unit_test(bad_calls_name_their_cause),
        cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
        cmocka_unit_test(a_task_that_is_not_there_gives_nothing_and_success_clears_the_error),
        cmocka_unit_test(whatever_is_saved_opens),
        cmocka_unit_test(a_scenario_of_sites_answers_for_each_of_them),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
