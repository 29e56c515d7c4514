#include "report/predict/assessment.h"
#include "support/fixture.h"
#include "tables/dataset/folds.h"

TEST(folds_are_stratified_and_keep_groups_whole)
{
    Scenario *zoo = fixture_load("zoo");
    Scenario *grouped = fixture_scenario("data: {shipped: zoo, target: type, group: legs}");
    int folds[101];
    int counts[7][10] = {{0}};
    assert_int_equal(folds_assign(zoo->dataset, 10, (Random){1}, folds), 101);
    for (int i = 0; i < 101 * 7; i++)
        counts[i % 7][folds[i / 7]] += dataset_labels(zoo->dataset, i / 7)[i % 7];
    for (int i = 0; i < 7 * 10 * 10; i++)
        assert_true(abs(counts[i / 100][i / 10 % 10] - counts[i / 100][i % 10]) <= 1);

    assert_int_equal(folds_assign(grouped->dataset, 3, (Random){1}, folds), 6);
    const double *legs = grouped->dataset->table.columns[grouped->dataset->group_column].numbers;
    for (int i = 0; i < 101 * 101; i++)
        assert_true(legs[i / 101] != legs[i % 101] || folds[i / 101] == folds[i % 101]);
    scenario_free(zoo);
    scenario_free(grouped);
}

TEST(thresholds_come_from_the_training_rows_only)
{
    fixture_write("train.csv", "x,y\n1.5,a\n2.5,a\n7.5,b\n9.5,b\n");
    fixture_write("test.csv", "y,x\nb,3.5\nb,4.5\n");
    Scenario *scenario = fixture_scenario("data: {file: train.csv, test: test.csv, target: y}");
    assert_int_equal(scenario->split->encoding.count, 1);
    assert_string_equal(scenario->attribute_names[0].holds, "x <= 5");
    assert_string_equal(scenario->attribute_names[0].fails, "x > 5");
    assert_int_equal(scenario->split->test.count, 2);
    scenario_free(scenario);
}

TEST(tasks_may_be_spelled_out)
{
    fixture_write("main.csv", "a,b,kind,flag\n0,0,x,1\n0,1,y,?\n1,0,z,0\n1,1,z,1\n");
    fixture_write("other.csv", "b,a,own\n0,1,yes\n1,0,no\n");
    Scenario *scenario =
        fixture_scenario("data: {file: main.csv, holdout: 0}\n"
                         "tasks: [{name: xy, target: kind, classes: [x, Y]}, {target: flag, "
                         "starts_at: 500}, {target: own, file: other.csv}]");
    static const int8_t labels[] = {1, 1, -1, 1, -1, -1, 0, 0, -1, 0, 1, -1, -1, -1, 1, -1, -1, 0};
    assert_memory_equal(scenario->split->train.labels, labels, sizeof labels);
    assert_int_equal(scenario->split->encoding.count, 2);
    System *system = fixture_system(scenario, 1, 2600);
    assert_memory_equal(system->tasks[0]->problem.values, system->tasks[1]->problem.values,
                        2 * sizeof(BatchBits));
    assert_in_range(system->tasks[1]->score.window.counts[OUTCOME_SKIPPED], 180, 320);
    for (int task = 0; task < 3; task++)
        assert_true(system_solved_at(system, task) > 0);
    system_free(system);
    scenario_free(scenario);
}

TEST(equation_5_weighs_predictions_by_fitness)
{
    fixture_write("d.csv", "a,y\n1,p\n0,q\n0,q\n0,q\n");
    Scenario *scenario =
        fixture_scenario("recipe: classic\ndata: {file: d.csv, target: y, holdout: 0}");
    System *system = fixture_system(scenario, 1, 0);
    Learner *learner = &system->tasks[0]->learner;
    static const struct {
        int action;
        float prediction, fitness;
    } rules[] = {{1, 1000, 0.5F}, {1, 400, 0.25F}, {0, 800, 0.25F}};
    Literal holds = literal_of(0, false);
    for (int i = 0; i < COUNT_OF(rules); i++)
        rules_insert(
            &learner->rules, &learner->features, &(Conjunction){&holds, 1, 1}, rules[i].action,
            (RuleStats){
                .prediction = rules[i].prediction, .fitness = rules[i].fitness, .numerosity = 1},
            batch_first(0));
    learner->trials = 1;
    Predictor votes;
    static Prediction prediction;
    const Instances rows = {&scenario->split->train, (int[]){0, 1}, 2, .inputs = NULL};
    assert_true(predictor_of_system(&votes, system, NULL) &&
                predictor_ask(&votes, 0, rows, &prediction));
    assert_near(prediction.chances[0][0], 600.0 / 800, 1e-6);
    assert_near(prediction.chances[0][1], 0.25, 0); /* no rule matches, so the prior */

    int firsts = 0;
    votes.books[1] = votes.books[0];
    for (votes.seed = 0; votes.seed < 200; votes.seed++) {
        assert_true(predictor_ask(&votes, NO_TASK, rows, &prediction));
        firsts += prediction.classes[0] == 0;
    }
    assert_in_range(firsts, 75, 125);
    predictor_free(&votes);
    system_free(system);
    scenario_free(scenario);
}

TEST(a_class_of_one_row_in_a_thousand_is_learned)
{
    Text text = {0};
    for (int row = 0; row < 1024; row++) {
        for (int bit = 0; bit < 10; bit++)
            text_printf(&text, "%d,", row >> bit & 1);
        text_add(&text, row == 700 ? "rare\n" : row % 2 ? "odd\n" : "even\n");
    }
    fixture_write("d.csv", text_string(&text));
    Scenario *scenario = fixture_scenario("data: {file: d.csv, target: 11}");
    System *system = fixture_system(scenario, 1, 5000);
    Assessment assessment = {0};
    Predictor votes;
    assert_true(predictor_of_system(&votes, system, NULL) &&
                assessment_make(&assessment, &votes, false, MAX_ROWS, NULL));
    predictor_free(&votes);
    assert_near(assessment_recall(&assessment, 2), 1, 0);
    assert_true(assessment_accuracy(&assessment) > 0.99);
    system_free(system);
    scenario_free(scenario);
    text_free(&text);
}

/* The class is the number that the first five bits spell, and three bits are noise. */
static double accuracy_among_32_classes(const char *parameters)
{
    Text text = {0};
    for (int row = 0; row < 256; row++) {
        for (int bit = 0; bit < 8; bit++)
            text_printf(&text, "%d,", row >> bit & 1);
        text_printf(&text, "c%d\n", row % 32);
    }
    fixture_write("d.csv", text_string(&text));
    text_clear(&text);
    text_printf(&text, "{data: {file: d.csv, target: 9}, parameters: {population: 200, %s}}",
                parameters);
    Scenario *scenario = fixture_scenario(text_string(&text));
    System *system = fixture_system(scenario, 1, 4000);
    Assessment assessment = {0};
    Predictor votes;
    assert_true(predictor_of_system(&votes, system, NULL) &&
                assessment_make(&assessment, &votes, true, MAX_ROWS, NULL));
    predictor_free(&votes);
    system_free(system);
    scenario_free(scenario);
    text_free(&text);
    return assessment_accuracy(&assessment);
}

TEST(many_classes_are_told_apart)
{
    assert_true(accuracy_among_32_classes("") > 0.9);
}

TEST(a_task_passes_over_the_surplus_of_other_classes)
{
    Scenario *scenario =
        fixture_scenario("{data: {shipped: iris, target: 5}, parameters: {imbalance: 0.5}}");
    System *system = fixture_system(scenario, 1, 0);
    double own = 0;
    double others = 0;
    for (int trial = 0; trial < 100; trial++) {
        const Batch batch = problem_draw(&system->tasks[0]->problem, trial, 0);
        assert_int_equal(batch_count(batch_and(batch.truth, batch.passed_over)), 0);
        own += batch_count(batch.truth);
        others += BATCH_SIZE - batch_count(batch.truth) - batch_count(batch.passed_over);
    }
    assert_near(others / own, 0.5, 0.03);
    system_free(system);
    scenario_free(scenario);
}

TEST(ids_may_repeat_in_the_test_file)
{
    fixture_write("d.csv", "who,x,y\na,1,p\nb,0,q\nc,1,p\nd,0,q\ne,1,p\nf,0,q\n");
    Scenario *scenario = fixture_scenario("data: {file: d.csv, test: d.csv, target: y}");
    assert_int_equal(scenario->dataset->roles[0], COLUMN_IDENTIFIER);
    scenario_free(scenario);
}

TEST(a_printed_condition_omits_implied_tests)
{
    fixture_write("d.csv", "n,y\n1,p\n2,q\n3,p\n4,q\n4,q\n1,p\n");
    Scenario *scenario = fixture_scenario("data: {file: d.csv, target: y, holdout: 0}");
    const Encoding *encoding = &scenario->split->encoding;
    FragmentStore store;
    assert_true(store_init(&store, encoding->count));
    /* Each pair of tests that some number passes must be printed as what the same numbers pass. */
    int shortened = 0;
    for (Literal a = 0; a < literal_of(encoding->count, false); a++) {
        for (Literal b = 0; b < a; b++) {
            Text pair = {0};
            Text alone = {0};
            encoding_print_condition(&pair, encoding, &store,
                                     (Conjunction){(Literal[]){a, b}, 2, 2});
            literal_print(&alone, (Notation){&store, .names = encoding->names}, a);
            const bool only_a = strcmp(text_string(&pair), text_string(&alone)) == 0;
            for (int half = 0; only_a && half <= 10; half++) {
                const Value value = {half ? half / 2.0 : (double)NAN, NULL};
                assert_true(test_holds(&encoding->tests[literal_fragment(a)], value) ==
                                literal_negated(a) ||
                            test_holds(&encoding->tests[literal_fragment(b)], value) !=
                                literal_negated(b));
            }
            shortened += only_a;
            text_free(&pair);
            text_free(&alone);
        }
    }
    assert_true(shortened >= 6);
    store_free(&store);
    scenario_free(scenario);
}

TEST(monks_has_the_published_class_counts)
{
    Scenario *scenario = fixture_scenario("data: {shipped: monks, target: [7, 8, 9], holdout: 0}");
    static const int positives[] = {216, 142, 228};
    for (int task = 0; task < 3; task++)
        assert_near(scenario->split->priors[task] * 432, positives[task], 1e-4);
    scenario_free(scenario);
}

TEST(numbered_words_come_in_the_order_of_their_numbers)
{
    static const char *const words[] = {"c",   "c1",    "C1 a",   "c1x", "c2",
                                        "c10", "c10x2", "c10x11", "d"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        for (int j = 0; j < COUNT_OF(words); j++) {
            const int order = value_compare((Value){NAN, words[i]}, (Value){NAN, words[j]});
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
}

static void assert_reads(const Encoding *encoding, const FragmentStore *store, Literal a, Literal b,
                         const char *expected)
{
    Text text = {0};
    encoding_print_condition(&text, encoding, store, (Conjunction){(Literal[]){a, b}, 2, 2});
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(conditions_are_written_with_ranges_even_from_inside_cfs)
{
    fixture_write("r.csv", "x,on,y\n0.5,0,p\n1.5,1,q\n2.5,1,p\n?,0,q\n");
    Scenario *scenario = fixture_scenario("data: {file: r.csv, target: y, holdout: 0}");
    const Encoding *encoding = &scenario->split->encoding;
    FragmentStore store;
    assert_true(store_init(&store, encoding->count));
    const Literal to_1 = literal_of(0, false);
    const Literal to_2 = literal_of(1, false);
    const Literal over_1 = literal_of(0, true);
    const Literal present = literal_of(2, true);
    const Literal on = literal_of(3, false);
    const Literal band = store_join(&store, OP_XOR, to_1, to_2);
    assert_reads(encoding, &store, over_1, to_2, "1 < x <= 2");
    assert_reads(encoding, &store, over_1, present, "x > 1");
    assert_reads(encoding, &store, band, on, "1 < x <= 2 & on");
    assert_reads(encoding, &store, store_join(&store, OP_XOR, over_1, to_2), on,
                 "!(1 < x <= 2) & on");
    assert_reads(encoding, &store, store_join(&store, OP_AND, to_2, on), to_1, "x <= 1 & on");
    assert_reads(encoding, &store, band, store_join(&store, OP_XOR, to_2, on),
                 "1 < x <= 2 & (x <= 2 ^ on)");
    store_free(&store);
    scenario_free(scenario);
}

TEST(rows_that_are_withheld_do_not_choose_the_cuts)
{
    fixture_write("e.csv", "x,y\n0.5,old\n0.7,old\n1.3,new\n1.5,new\n1.7,new\n1.9,new\n2.1,new\n2."
                           "3,new\n2.5,new\n2.9,new\n");
    Scenario *scenario = fixture_scenario("{data: {file: e.csv, target: y, holdout: 0}, tasks: "
                                          "[{classes: [old]}, {classes: [new], examples: 1}]}");
    const Split *split = scenario->split;
    bool *withheld = split_withhold(split, (int[]){0, 1});
    int seen = 2;
    while (seen < 9 && withheld[seen])
        seen++;
    free(withheld);
    assert_int_not_equal(seen, 2);
    assert_near(split->encoding.tests[0].operand.number,
                (0.7 + (double)encoded_numbers(&split->train, seen)[0]) / 2, 0.05);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folds_are_stratified_and_keep_groups_whole),
        cmocka_unit_test(thresholds_come_from_the_training_rows_only),
        cmocka_unit_test(tasks_may_be_spelled_out),
        cmocka_unit_test(equation_5_weighs_predictions_by_fitness),
        cmocka_unit_test(a_class_of_one_row_in_a_thousand_is_learned),
        cmocka_unit_test(many_classes_are_told_apart),
        cmocka_unit_test(a_task_passes_over_the_surplus_of_other_classes),
        cmocka_unit_test(ids_may_repeat_in_the_test_file),
        cmocka_unit_test(a_printed_condition_omits_implied_tests),
        cmocka_unit_test(monks_has_the_published_class_counts),
        cmocka_unit_test(numbered_words_come_in_the_order_of_their_numbers),
        cmocka_unit_test(conditions_are_written_with_ranges_even_from_inside_cfs),
        cmocka_unit_test(rows_that_are_withheld_do_not_choose_the_cuts),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
