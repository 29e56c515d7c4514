/*
 * Eq. 4 and Algorithm 1, against values worked out on paper for these two lists:
 *   source: D0^D1 0.4, D2^D3 0.3, D4 0.2, D5&D6 0.1
 *   target: D1^D0 0.1, D4 0.05, D5 0.05
 */
#include "learner/multitask/algorithm_1.h"
#include "support/fixture.h"

enum { SOURCE, TARGET };

typedef struct {
    Pool pool;
    Parameters parameters;
    Features features;
    Breeding breeding;
    Inbox inbox;
} Bench;

static void publish(Pool *pool, int task, const char *const *formulas, const float *fitness,
                    int count)
{
    FragmentStore store;
    Observation entries[4];
    float totals[4];
    assert_true(store_init(&store, 7));
    for (int i = 0; i < count; i++) {
        entries[i] =
            (Observation){literal_fragment(fixture_formula(&store, formulas[i])), fitness[i], 0};
        totals[i] = fitness[i] + (i ? totals[i - 1] : 0);
    }
    pool_publish(pool, task, &store, &(ObservedList){entries, totals, count, count, true});
    store_free(&store);
}

static const Audition no_audition;

static void set_up(Bench *bench, int target_bits, TransferMode mode)
{
    *bench = (Bench){.parameters = parameters_default(RECIPE_CLASSIC, LEARNER_XOF),
                     .breeding = {.parameters = &bench->parameters, .features = &bench->features}};
    assert_true(pool_init(&bench->pool, 2, 7) && features_init(&bench->features, target_bits));
    publish(&bench->pool, SOURCE, (const char *[]){"D0 ^ D1", "D2 ^ D3", "D4", "D5 & D6"},
            (float[]){0.4F, 0.3F, 0.2F, 0.1F}, 4);
    publish(&bench->pool, TARGET, (const char *[]){"!D1 ^ D0", "D4", "D5"},
            (float[]){0.1F, 0.05F, 0.05F}, 3);
    assert_true(pool_link(&bench->pool));
    inbox_open(
        &bench->inbox, &bench->pool, TARGET, &bench->breeding,
        (Access){*transfer_rules[mode], task_set_below(MAX_TASKS), .audition = &no_audition});
    inbox_connect(&bench->inbox);
}

static void tear_down(Bench *bench)
{
    inbox_free(&bench->inbox);
    features_free(&bench->features);
    pool_free(&bench->pool);
}

TEST(equation_4_is_asymmetric)
{
    Bench bench;
    set_up(&bench, 7, TRANSFER_RELATEDNESS);
    assert_near(pool_relss(&bench.pool, SOURCE, TARGET), (0.4 + 0.2) / 1.0, 1e-6);
    assert_near(pool_relss(&bench.pool, TARGET, SOURCE), (0.1 + 0.05) / 0.2, 1e-6);
    tear_down(&bench);
}

TEST(algorithm_1_gives_the_worked_votes)
{
    Bench bench;
    set_up(&bench, 7, TRANSFER_RELATEDNESS);
    const Offer *offers = bench.inbox.offers;
    int rivals;
    assert_int_equal(bench.inbox.offer_count, 2);
    assert_near(offers[0].relcfs, 0.6 * 0.3 / 0.3, 1e-6);
    assert_near(offers[0].vote, 0.3 * (0.15 / 0.6) * 0.6, 1e-6);
    assert_near(offers[1].relcfs, 0.6 * 0.1 / 0.3, 1e-6);
    assert_near(offers[1].vote, 0.1 * (0.15 / 0.6) * 0.6, 1e-6);

    assert_null(transfer_select(&bench.inbox, 0.61F, 0, &rivals));
    assert_ptr_equal(transfer_select(&bench.inbox, 0.21F, 0.99F, &rivals), &offers[0]);
    assert_int_equal(rivals, 1);
    assert_ptr_equal(transfer_select(&bench.inbox, 0.19F, 0.74F, &rivals), &offers[0]);
    assert_ptr_equal(transfer_select(&bench.inbox, 0.19F, 0.76F, &rivals), &offers[1]);
    tear_down(&bench);
}

TEST(thresholds_are_drawn_uniformly)
{
    Bench bench;
    set_up(&bench, 7, TRANSFER_RELATEDNESS);
    Random random = {1};
    int offered = 0;
    int weaker = 0;
    for (int i = 0; i < 20000; i++) {
        const float vote = bench.breeding.importer.offer(&bench.inbox, &random);
        offered += vote > 0;
        weaker += vote > 0 && vote < 0.02F;
    }
    assert_near(offered / 20000.0, 0.6, 0.015);
    assert_near(weaker / 20000.0, 0.2 * 0.25, 0.007);
    tear_down(&bench);
}

TEST(a_cf_is_never_given_to_a_task_that_lacks_its_bits)
{
    Bench bench;
    set_up(&bench, 6, TRANSFER_PROBING);
    Random random = {1};
    assert_int_equal(bench.inbox.offer_count, 1);
    for (int i = 0; i < 20000; i++)
        bench.breeding.importer.first(&bench.inbox, &random);
    assert_int_equal(bench.inbox.arrival_count, 1);
    assert_near((double)bench.inbox.received / 20000, 0.1 * 0.3, 0.006);
    assert_int_equal(bench.features.store.count, 6 + 2);
    tear_down(&bench);
}

/* The two roulettes have their CFs in another order, so each spins through all of its points. */
static int assert_same_draws(const System *system, int target, float uniform)
{
    enum { SPINS = 500 };
    const Inbox *inbox = &system->tasks[target]->inbox;
    const int cells = system->task_count * system->pool.store.count;
    double *votes = calloc((size_t)cells, sizeof *votes);
    require(votes, "no memory");
    int rivals = 0;
    for (int i = 0; i < SPINS; i++) {
        const float spin = ((float)i + 0.5F) / SPINS;
        const ExternalCf slow = algorithm_1(&system->pool, target, 0.1F, uniform, spin);
        const Offer *fast = transfer_select(inbox, fmaxf(0.1F, uniform), spin, &rivals);
        assert_int_equal(fast != NULL, slow.fragment != NO_FRAGMENT);
        if (!fast)
            continue;
        votes[slow.fragment * system->task_count + slow.source] += (double)slow.vote;
        votes[fast->fragment * system->task_count + fast->source] -= (double)fast->vote;
    }
    for (int cell = 0; cell < cells; cell++) {
        const int source = cell % system->task_count;
        const SharedCf cf = {cell / system->task_count,
                             pool_fitness(&system->pool, cell / system->task_count, source)};
        assert_near(votes[cell], 0,
                    1.01 * (double)transfer_appraise(&system->pool, source, cf, target).vote +
                        1e-6);
    }
    free(votes);
    return rivals;
}

TEST(the_fast_version_draws_as_the_printed_algorithm_does)
{
    Scenario *scenario = fixture_scenario(
        "transfer: relatedness\n"
        "parameters: {population: 300}\ntasks: [{problem: hierarchical-multiplexer, bits: 9}, "
        "{problem: hierarchical-majority-on, bits: 9}, {problem: even-parity, bits: 9}]");
    System *system = fixture_system(scenario, 1, 1);
    Random random = {1};
    int rivals = 0;
    for (int i = 0; i < 60; i++) {
        fixture_advance(system, i % 3 ? 0 : 250);
        rivals += assert_same_draws(system, i % 3, random_unit(&random));
    }
    assert_true(rivals > 60);
    system_free(system);
    scenario_free(scenario);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equation_4_is_asymmetric),
        cmocka_unit_test(algorithm_1_gives_the_worked_votes),
        cmocka_unit_test(thresholds_are_drawn_uniformly),
        cmocka_unit_test(a_cf_is_never_given_to_a_task_that_lacks_its_bits),
        cmocka_unit_test(the_fast_version_draws_as_the_printed_algorithm_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
