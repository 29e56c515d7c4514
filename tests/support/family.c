#include "support/family.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

#include "base/file.h"
#include "base/statistics.h"
#include "report/output/json.h"

enum { MOST_INPUTS = 64, PARTS = 6, PLANTED_TASKS = 10, PLANTED_INPUTS = 32 };

static void shuffle(int *items, int count, Random *random)
{
    for (int i = 0; i < count; i++) {
        const int other = random_below(random, i + 1);
        items[i] = i;
        items[i] = items[other];
        items[other] = i;
    }
}

/* Each # of the shape becomes the next of the inputs. Returns those that are left. */
static const int *fill(Text *out, const char *shape, const int *numbers)
{
    for (; *shape; shape++)
        if (*shape == '#')
            text_printf(out, "D%d", *numbers++);
        else
            text_add_bytes(out, shape, 1);
    return numbers;
}

/* One block of three inputs as a task, beside a multiplexer whose every input is such a block. */
static void write_blocks(Text *out, const char *block, int blocks, Random *random)
{
    int inputs[MOST_INPUTS];
    shuffle(inputs, 3 * blocks, random);
    const int *left = inputs;
    text_add(out, "trials: 60000\nparameters: {population: 5000}\n");
    text_printf(out, "tasks:\n  - {name: block, bits: %d, noise: *noise, formula: \"", 3 * blocks);
    fill(out, block, (const int[]){0, 1, 2});
    text_printf(out, "\"}\n  - {name: whole, bits: %d, noise: *noise, formula: \"mux(", 3 * blocks);
    for (int i = 0; i < blocks; i++) {
        left = fill(out, block, left);
        text_add(out, i + 1 < blocks ? ", " : ")\"}\n");
    }
}

static void write_parity_18(Text *out, Random *random)
{
    write_blocks(out, "# ^ # ^ #", 6, random);
}

static void write_parity_33(Text *out, Random *random)
{
    write_blocks(out, "# ^ # ^ #", 11, random);
}

static void write_majority_33(Text *out, Random *random)
{
    write_blocks(out, "maj(#, #, #)", 11, random);
}

/* Ten tasks of rising size over six parts, which no task is told and no two of which share an
 * input. The parts are written out in the tasks, so that no answer can name one. */
static void write_planted(Text *out, Random *random)
{
    static const char *const shapes[] = {
        "(# ^ # ^ #)",       "(# ^ # ^ # ^ #)",    "(# ^ # ^ (# | !#))", "(# ^ maj(#, !#, #))",
        "(# ^ (# & # & #))", "(# & (# ^ #) | !#)", "maj(#, #, # ^ #)",   "mux(#, # ^ #, !#)",
        "mux(# ^ #, #, #)",  "maj(#, #, !#, #, #)"};
    static const char *const joins[][3] = {
        {"# & !#", "# | #", "!(# & #)"},
        {"mux(#, #, !#)", "maj(#, !#, #)", "# ^ (# | #)"},
        {"# & # | # & !#", "mux(# ^ #, #, #)", "maj(#, #, # ^ #)"}};
    int inputs[MOST_INPUTS];
    shuffle(inputs, PLANTED_INPUTS, random);
    const int *left = inputs;
    Text parts[PARTS] = {{0}};
    for (int part = 0; part < PARTS; part++)
        left = fill(&parts[part], shapes[random_below(random, COUNT_OF(shapes))], left);
    text_add(out, "trials: 30000\ntasks:\n");
    for (int task = 0; task < PLANTED_TASKS; task++) {
        int chosen[PARTS];
        shuffle(chosen, PARTS, random);
        text_printf(out, "  - {name: t%d, bits: %d, noise: *noise, formula: \"", task,
                    PLANTED_INPUTS);
        const int *next = chosen;
        for (const char *at = joins[(task + 1) / 4][random_below(random, 3)]; *at; at++)
            if (*at == '#')
                text_append(out, &parts[*next++]);
            else
                text_add_bytes(out, at, 1);
        text_add(out, "\"}\n");
    }
    for (int part = 0; part < PARTS; part++)
        text_free(&parts[part]);
}

static const struct {
    const char *name;
    void (*write)(Text *out, Random *random);
} generators[] = {{"parity-blocks-18", write_parity_18},
                  {"parity-blocks-33", write_parity_33},
                  {"majority-blocks-33", write_majority_33},
                  {"planted", write_planted}};

#define NOISE_ANCHOR "x-noise: &noise "

bool family_write(Text *yaml, const char *family, int seed)
{
    char name[512];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(family, "@:"), family);
    const char *noise = strchr(family, '@') ? strchr(family, '@') + 1 : "0";
    const int digits = (int)strcspn(noise, ":");
    for (int i = 0; i < COUNT_OF(generators); i++) {
        if (strcmp(generators[i].name, name) != 0)
            continue;
        Random random = random_stream(seed, name, "family");
        text_printf(yaml, NOISE_ANCHOR "%.*s\n", digits, noise);
        generators[i].write(yaml, &random);
        return true;
    }
    char path[sizeof name + 32];
    snprintf(path, sizeof path, "bench/families/%s.yaml", name);
    if (!file_exists(fixture_path(path))) {
        require(!strchr(family, '@'), "%s is not a family that takes noise", name);
        return false;
    }
    const char *source = fixture_read(fixture_path(path));
    const char *anchor = strstr(source, NOISE_ANCHOR);
    require(anchor, "%s lacks " NOISE_ANCHOR, path);
    text_printf(yaml, "%.*s" NOISE_ANCHOR "%.*s%s", (int)(anchor - source), source, digits, noise,
                strchr(anchor, '\n'));
    return true;
}

static double children_cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static json_t *run_family(const char *command, const char *family, int seed, double *cpu_seconds)
{
    Text text = {0};
    const bool written = family_write(&text, family, seed);
    fixture_write("family.yaml", text_string(&text));
    const char *scenario = written ? "family.yaml" : family;
    text_clear(&text);
    text_printf(&text, "%s '%.*s' --seed %d --jobs 1 --quiet", command, (int)strcspn(scenario, ":"),
                scenario, seed);
    const double before = children_cpu_seconds();
    json_t *document = program_json(text_string(&text));
    *cpu_seconds = children_cpu_seconds() - before;
    text_free(&text);
    return document;
}

static double median(double *values, int count)
{
    sample_sort(values, count);
    return sample_median(values, count);
}

Solving family_solve(const char *family, Seeds seeds, bool alone)
{
    const char *judged = strchr(family, ':');
    double trials[MOST_FAMILY_SEEDS] = {0};
    double seconds[MOST_FAMILY_SEEDS];
    Solving solving = {0};
    for (int i = 0; i < seeds.count; i++) {
        json_t *results =
            run_family(alone ? "run --until-solved --transfer off" : "run --until-solved", family,
                       seeds.first + i, &seconds[i]);
        const json_t *tasks =
            json_object_get(json_item(json_object_get(results, "runs"), 0), "tasks");
        for (int task = 0; task < json_count(tasks); task++) {
            const json_t *at = json_object_get(json_item(tasks, task), "solved_at");
            solving.tasks++;
            solving.solved += json_is_number(at);
            if (!judged || strcmp(json_text_at(json_item(tasks, task), "name"), judged + 1) == 0)
                trials[i] =
                    fmax(trials[i], json_is_number(at) ? json_number_value(at) : (double)INFINITY);
        }
        require(trials[i] > 0, "%s has no such task", family);
        json_decref(results);
    }
    solving.trials = median(trials, seeds.count);
    solving.cpu_seconds = median(seconds, seeds.count);
    return solving;
}

Answering family_answer(const char *family, Seeds seeds)
{
    double leaves[MOST_FAMILY_SEEDS] = {0};
    double seconds[MOST_FAMILY_SEEDS];
    Answering answering = {0};
    for (int i = 0; i < seeds.count; i++) {
        json_t *rules = run_family("rules", family, seeds.first + i, &seconds[i]);
        const json_t *tasks = json_object_get(rules, "tasks");
        int exact = 0;
        for (int task = 0; task < json_count(tasks); task++) {
            const json_t *answer = json_object_get(json_item(tasks, task), "answer");
            const json_t *wrong = json_object_get(answer, "wrong");
            exact += json_is_number(wrong) && json_number_value(wrong) == 0 &&
                     json_is_null(json_object_get(answer, "counterexample")) &&
                     (!json_object_get(answer, "proved") ||
                      json_is_true(json_object_get(answer, "proved")));
            leaves[i] += json_number_at(answer, "leaves");
        }
        const json_t *parts = json_object_get(rules, "parts");
        for (int part = 0; part < json_count(parts); part++)
            leaves[i] += json_number_at(json_item(parts, part), "leaves");
        answering.exact += exact;
        answering.answers += json_count(tasks);
        answering.exact_runs += exact == json_count(tasks);
        json_decref(rules);
    }
    answering.leaves = median(leaves, seeds.count);
    answering.cpu_seconds = median(seconds, seeds.count);
    return answering;
}
