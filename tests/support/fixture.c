#include "support/fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "learner/fragment/formula.h"
#include "scenario/load.h"

static char repository[4096] = ".";
static char scratch[4096];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void fixture_enter_scratch(void)
{
    const char *base = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/mxof-test-XXXXXX", base ? base : "/tmp");
    require(getcwd(repository, sizeof repository) && mkdtemp(scratch) && chdir(scratch) == 0,
            "no scratch folder");
    atexit(remove_scratch);
}

const char *fixture_path(const char *relative)
{
    static char path[2 * sizeof repository];
    const char *source = getenv("MXOF_SOURCE");
    snprintf(path, sizeof path, "%s/%s", source ? source : repository, relative);
    return path;
}

void fixture_write_bytes(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "wb");
    require(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    fclose(file);
}

void fixture_write(const char *path, const char *content)
{
    fixture_write_bytes(path, content, strlen(content));
}

const char *fixture_read(const char *path)
{
    static Text content;
    MxofError error;
    text_clear(&content);
    require(file_read(path, 100, &content, &error), "%s", error.message);
    return text_string(&content);
}

Scenario *fixture_scenario(const char *yaml)
{
    MxofError error;
    Scenario *scenario = scenario_load_text("test.yaml", yaml, NULL, &error);
    require(scenario, "%s", error.message);
    return scenario;
}

Scenario *fixture_load(const char *name)
{
    MxofError error;
    Scenario *scenario = mxof_scenario_load(name, &error);
    require(scenario, "%s", error.message);
    return scenario;
}

void fixture_advance(System *system, int trials)
{
    MxofError error;
    require(system_advance(system, trials, &error), "%s", error.message);
}

System *fixture_system(const Scenario *scenario, int64_t seed, int trials)
{
    MxofError error;
    System *system = scenario_start(scenario, seed, &error);
    require(system, "%s", error.message);
    fixture_advance(system, trials);
    return system;
}

void assert_same_state(System *a, System *b)
{
    Text saved[2] = {{0}, {0}};
    for (int i = 0; i < 2; i++) {
        Archive archive = archive_writer(&saved[i]);
        system_save(i ? b : a, &archive);
        assert_false(archive.failed);
    }
    require(saved[0].length == saved[1].length &&
                memcmp(saved[0].bytes, saved[1].bytes, saved[0].length) == 0,
            "the states differ, at trials %d and %d", a->trial, b->trial);
    text_free(&saved[0]);
    text_free(&saved[1]);
}

Literal fixture_formula(FragmentStore *store, const char *formula)
{
    MxofError error;
    const Literal literal = formula_parse(store, NULL, formula, &error).literal;
    require(literal != NO_LITERAL, "%s: %s", formula, error.message);
    return literal;
}

bool fixture_lists(const System *system, int task, const char *formula)
{
    FragmentStore store;
    assert_true(store_init(&store, MAX_BITS));
    const int id =
        store_find(&system->pool.store, &store, literal_fragment(fixture_formula(&store, formula)));
    store_free(&store);
    return id != NO_FRAGMENT && pool_fitness(&system->pool, id, task) > 0;
}

Assessment fixture_assess(System *system, bool held_out)
{
    Assessment assessment = {0};
    Predictor predictor;
    Readout *readout = NULL;
    assert_true(predictor_fit_readout(&readout, system) &&
                predictor_of_system(&predictor, system, readout) &&
                assessment_make(&assessment, &predictor, held_out, MAX_ROWS, NULL));
    predictor_free(&predictor);
    readout_free(readout);
    return assessment;
}

void fixture_table(const char *path, const char *header, int rows, int seed, RowWriter *write)
{
    Text text = {0};
    text_add(&text, header);
    for (int row = 0; row < rows; row++) {
        Random random = random_branch(random_stream(seed, "", "table"), (uint64_t)row);
        write(&text, row, &random);
        text_add(&text, "\n");
    }
    fixture_write(path, text_string(&text));
    text_free(&text);
}
