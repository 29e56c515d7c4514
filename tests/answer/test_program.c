/* What is printed is one closed program, which is true as printed. */
#include <stdlib.h>
#include <string.h>

#include "learner/fragment/evaluate.h"
#include "learner/fragment/formula.h"
#include "report/explain/answer_text.h"
#include "report/explain/rule_list.h"
#include "scenario/model/model.h"
#include "scenario/model/teachers.h"
#include "support/program.h"

static const char *const input_lists[] = {
    "inputs: [{name: a, bits: 3}, {name: b, range: [1, 6]}, s, t, u, {name: k, values: [red, "
    "blue]}]\n",
    "inputs: [{name: b, bits: 3}, {name: a, range: [1, 6]}, u, s, t, {name: k, values: [blue, "
    "red]}]\n"};

enum { INPUTS = 11, TASKS = 4 };

static const char *const task_names[TASKS] = {"p", "q", "two words", "z"};

static void write_formula(Text *out, Random *random, int earlier)
{
    static const char *const atoms[] = {"s",      "t ^ u ^ a0", "s ^ t ^ b1", "a > b",
                                        "a == b", "k == red",   "a + b >= 7", "s & !u"};
    static const char *const signs[] = {" ^ ", " & ", " | ", " ^ "};
    text_add(out, "'");
    for (int i = 0; i < 2; i++) {
        text_printf(out, "%s(", i ? signs[random_below(random, COUNT_OF(signs))] : "");
        if (earlier && i == 0)
            name_print(out, task_names[random_below(random, earlier)]);
        else
            text_add(out, atoms[random_below(random, COUNT_OF(atoms))]);
        text_add(out, ")");
    }
    text_add(out, "'");
}

static Scenario *random_scenario(Random *random, const char *inputs, bool taught)
{
    Text text = {0};
    text_printf(&text, "%sparameters: {population: 200}\ntasks:\n", inputs);
    for (int task = 0; task < TASKS; task++) {
        text_printf(&text, "- {name: %s, starts_at: %d, noise: %s, formula: ", task_names[task],
                    task * 400, random_below(random, 5) ? "0" : "0.1");
        write_formula(&text, random, task);
        text_add(&text, "}\n");
    }
    const int changed = random_below(random, 2);
    text_printf(&text, "events:\n- {at: %d, retire: %s}\n- {at: %d, task: %s, formula: ",
                2000 + random_below(random, 1500), task_names[1 + random_below(random, 3)],
                2000 + random_below(random, 1200), task_names[changed]);
    write_formula(&text, random, changed);
    text_add(&text, taught ? "}\nteachers: [teacher.mxof]\n" : "}\n");
    Scenario *scenario = fixture_scenario(text.bytes);
    assert_true(teachers_load(scenario, &(MxofError){0}));
    text_free(&text);
    return scenario;
}

static Scenario *pasted(const json_t *run, const char *inputs)
{
    Text text = {0};
    const json_t *parts = json_object_get(run, "parts");
    const json_t *tasks = json_object_get(run, "tasks");
    text_add(&text, inputs);
    for (int i = 0; i < json_count(parts); i++)
        text_printf(&text, "%s  %s: '%s'\n", i ? "" : "parts:\n",
                    json_text_at(json_item(parts, i), "name"),
                    json_text_at(json_item(parts, i), "formula"));
    for (int i = 0; i < json_count(tasks); i++)
        text_printf(&text, "%s- {name: %s, formula: '%s'}\n", i ? "" : "tasks:\n",
                    json_text_at(json_item(tasks, i), "name"),
                    json_text_at(json_object_get(json_item(tasks, i), "answer"), "formula"));
    Scenario *scenario = fixture_scenario(text.bytes);
    text_free(&text);
    return scenario;
}

/* On every input that can occur. The literal may be a constant. */
static void assert_text_means(const FormulaNames *names, const char *text,
                              const FragmentStore *from, Literal literal)
{
    FragmentStore store;
    MxofError error;
    assert_true(store_init(&store, INPUTS));
    const Literal read = formula_parse(&store, names, text, &error).literal;
    require(read != NO_LITERAL, "%s: %s", text, error.message);
    const Literal meant =
        literal_is_constant(literal)
            ? formula_parse(&store, NULL, literal == ALWAYS_1 ? "1" : "0", &error).literal
            : store_import_literal(&store, from, literal);
    BatchBits *values = calloc((size_t)store.count, sizeof *values);
    assert_non_null(values);
    for (int first = 0; first < 1 << INPUTS; first += BATCH_SIZE) {
        memset(values, 0, INPUTS * sizeof *values);
        for (int i = 0; i < INPUTS * BATCH_SIZE; i++)
            if ((first + i / INPUTS) >> i % INPUTS & 1)
                bits_set(values[i % INPUTS].words, i / INPUTS);
        store_evaluate(&store, values, 0);
        const BatchBits wrong =
            batch_xor(literal_value(values, read), literal_value(values, meant));
        require(!batch_count(batch_and(wrong, domain_holds(names, INPUTS, values))),
                "%s is false as printed", text);
    }
    free(values);
    store_free(&store);
}

static void assert_answers_paste_back(System *system, const char *inputs)
{
    json_t *run = rule_lists_of(system, NULL);
    Scenario *copy = pasted(run, inputs);
    for (int task = 0; task < TASKS; task++) {
        Answer answer;
        AnswerCheck check;
        Text name = {0};
        answer_of_task(&answer, &check, system, task);
        name_print(&name, task_names[task]);
        assert_text_means(copy->formula_names, name.bytes, &answer.store,
                          answer.formula.literal != NO_LITERAL ? answer.formula.literal
                          : answer.formula.constant            ? ALWAYS_1
                                                               : ALWAYS_0);
        text_free(&name);
        answer_free(&answer);
    }
    scenario_free(copy);
    json_decref(run);
}

static Scenario *pasted_lines(const Program *program, const char *inputs)
{
    Text text = {0};
    text_add(&text, inputs);
    for (int i = 0; i < program->part_count; i++)
        text_printf(&text, "%s  %s: '%s'\n", i ? "" : "parts:\n", program->parts[i]->name,
                    program->parts[i]->formula);
    for (int task = 0; task < TASKS; task++)
        text_printf(&text, "%s- {name: %s, formula: '%s'}\n", task ? "" : "tasks:\n",
                    task_names[task], program->tasks[task].formula);
    Scenario *scenario = fixture_scenario(text.bytes);
    text_free(&text);
    return scenario;
}

/* Prints each named leaf that a task holds, and some CFs that have one. They are checked if there
 * is a copy. Returns how many are not printed by their own names. */
static int print_cfs(const System *system, Program *program, const Scenario *copy)
{
    int renamed = 0;
    for (int task = 0; task < TASKS; task++) {
        const FragmentStore *store = &system->tasks[task]->learner.features.store;
        const Notation notation = setup_notation(&system->setup, task, store);
        for (int id = store->attributes; id < store->count; id++) {
            if (!store_is_leaf(store, id) && (id % 8 || !store_reads_concepts(store, id)))
                continue;
            Text text = {0};
            Text raw = {0};
            literal_print(&text, program_notation(program, notation), literal_of(id, id % 2));
            literal_print(&raw, notation, literal_of(id, id % 2));
            renamed += strcmp(text.bytes, raw.bytes) != 0;
            if (copy)
                assert_text_means(copy->formula_names, text.bytes, store, literal_of(id, id % 2));
            text_free(&text);
            text_free(&raw);
        }
    }
    return renamed;
}

static int assert_cfs_paste_back(const System *system, const char *inputs)
{
    CheckedProgram *checked = checked_program_new(system);
    /* Printing may add parts. */
    const int renamed = print_cfs(system, &checked->program, NULL);
    Scenario *copy = pasted_lines(&checked->program, inputs);
    print_cfs(system, &checked->program, copy);
    scenario_free(copy);
    checked_program_free(checked);
    return renamed;
}

TEST(a_printed_program_pasted_into_a_scenario_gives_the_same_functions)
{
    Random random = {28};
    int renamed = 0;
    for (int round = 0; round < 20; round++) {
        /* Each run teaches the next, whose inputs have the same names in other places. */
        const char *inputs = input_lists[round / 2 % 2];
        Scenario *scenario = random_scenario(&random, inputs, round % 5 > 0);
        System *system = fixture_system(scenario, round + 1, 3600);
        assert_answers_paste_back(system, inputs);
        renamed += assert_cfs_paste_back(system, inputs);
        assert_true(
            model_save(&(Model){scenario, .system = system}, "teacher.mxof", &(MxofError){0}));
        system_free(system);
        scenario_free(scenario);
    }
    assert_true(renamed > 0);
}

typedef struct {
    Scenario *scenario;
    System *system;
    Answer answer;
    Program program;
} Bench;

static void bench_open(Bench *bench, const char *yaml)
{
    bench->scenario = fixture_scenario(yaml);
    bench->system = fixture_system(bench->scenario, 1, 0);
    assert_true(store_init(&bench->answer.store, bench->system->pool.store.attributes) &&
                program_start(&bench->program, &bench->system->setup, &bench->system->pool));
}

static Literal parsed(Bench *bench, const char *formula)
{
    return formula_parse(&bench->answer.store, bench->scenario->formula_names, formula,
                         &(MxofError){0})
        .literal;
}

static Literal leaf(Bench *bench, const char *name, Literal definition)
{
    return literal_of(store_define(&bench->answer.store, name, definition), false);
}

static Literal joined(Bench *bench, Literal a, Operator op, const char *formula)
{
    return store_join(&bench->answer.store, op, a, parsed(bench, formula));
}

static void assert_program(Bench *bench, const Literal *answers, const char *expected)
{
    Program *program = &bench->program;
    for (int task = 0; task < 3; task++) {
        bench->answer.formula.literal = answers[task];
        program_set_answer(program, task, &bench->answer);
    }
    assert_true(program_write(program));
    Text text = {0};
    for (int i = 0; i < program->part_count; i++)
        text_printf(&text, "%s = %s (%d); ", program->parts[i]->name, program->parts[i]->formula,
                    task_set_count(program->parts[i]->used_by));
    for (int task = 0; task < program->task_count; task++)
        text_printf(&text, "%s = %s; ", program->tasks[task].name, program->tasks[task].formula);
    assert_string_equal(text.bytes, expected);
    text_free(&text);
    program_free(program);
    answer_free(&bench->answer);
    system_free(bench->system);
    scenario_free(bench->scenario);
}

static const char three_tasks[] =
    "inputs: [a, b, c, d, {name: exam, range: [0, 60]}, {name: homework, range: [0, 40]}]\n"
    "parts: {calm: '!c & !d', gap: 0 - homework + exam}\n"
    "tasks: [{name: p, formula: a}, {name: q, formula: a}, {name: r, formula: a}]";

TEST(an_old_concept_is_spelled_out_and_a_cycle_is_broken)
{
    Bench bench = {0};
    bench_open(&bench, three_tasks);
    const Literal q = leaf(&bench, "q", parsed(&bench, "b & c"));
    const Literal r = leaf(&bench, "r", joined(&bench, q, OP_XOR, "d"));
    const Literal old = leaf(&bench, "p", parsed(&bench, "a ^ b"));
    assert_program(&bench,
                   (Literal[]){joined(&bench, old, OP_XOR, "c"), joined(&bench, r, OP_XOR, "d"),
                               joined(&bench, q, OP_XOR, "d")},
                   "p = a ^ b ^ c; q = b & c; r = q ^ d; ");
}

TEST(a_part_has_a_line_if_two_use_it_and_takes_the_scenarios_name)
{
    Bench bench = {0};
    bench_open(&bench, three_tasks);
    const Literal shared = leaf(&bench, "part1", parsed(&bench, "c | d"));
    const Literal twice = leaf(&bench, "part2", joined(&bench, shared, OP_XOR, "a"));
    const Literal once = leaf(&bench, "part3", joined(&bench, shared, OP_AND, "a"));
    assert_program(
        &bench,
        (Literal[]){joined(&bench, twice, OP_AND, "b"), joined(&bench, twice, OP_OR, "b"),
                    joined(&bench, once, OP_AND, "b")},
        "calm = !c & !d (3); part2 = !(a ^ calm) (2); p = part2 & b; q = part2 | b; r = a & "
        "b & !calm; ");
}

TEST(a_test_keeps_its_text_only_where_that_is_true)
{
    Bench bench = {0};
    bench_open(&bench, three_tasks);
    assert_program(
        &bench,
        (Literal[]){leaf(&bench, "a > b", parsed(&bench, "c & !d")),
                    literal_not(leaf(&bench, "gap>3", parsed(&bench, "exam > homework + 3"))),
                    joined(&bench, parsed(&bench, "exam < 9"), OP_XOR, "!a")},
        "p = c & !d; q = 0 - homework + exam <= 3; r = a ^ (exam >= 9); ");
}

TEST(a_term_is_shared_where_that_is_shorter_or_the_scenario_names_it)
{
    Bench bench = {0};
    bench_open(&bench, three_tasks);
    assert_program(
        &bench,
        (Literal[]){parsed(&bench, "exam + homework >= 50"),
                    parsed(&bench, "!(exam + homework >= 75) & a"),
                    parsed(&bench, "(exam + homework) % 7 == 1")},
        "term1 = exam + homework (3); p = term1 >= 50; q = a & term1 < 75; r = term1 % 7 "
        "== 1; ");
    bench_open(&bench, three_tasks);
    assert_program(
        &bench,
        (Literal[]){parsed(&bench, "exam - homework > exam / 2"),
                    parsed(&bench, "exam - homework == 3"), parsed(&bench, "exam / 2 == 3")},
        "gap = exam - homework (2); p = gap > exam / 2; q = gap == 3; r = exam / 2 == 3; ");
}

TEST(operands_are_in_the_order_of_the_inputs_and_comparisons_are_chained)
{
    Bench bench = {0};
    bench_open(&bench, three_tasks);
    assert_program(
        &bench,
        (Literal[]){parsed(&bench, "homework > 3 | exam == 14 | d | exam == 7"),
                    parsed(&bench, "exam <= 20 & a & !(exam < 10)"),
                    parsed(&bench, "homework > 2 & exam > homework | exam < 5 & 5 < homework")},
        "p = d | exam == 7 | exam == 14 | homework > 3; q = a & 10 <= exam <= 20; r = "
        "(exam < 5 & 5 < homework) | (exam > homework > 2); ");
}

TEST(a_teachers_task_has_its_own_name_and_line)
{
    fixture_write("old.yaml", "trials: 5000\ninputs: [a, b, c, d, e, f, g, h, i]\n"
                              "tasks: [{name: p, formula: a ^ b ^ c ^ d ^ e ^ f}]");
    fixture_write(
        "new.yaml",
        "trials: 4000\ninputs: [a, b, c, d, e, f, g, h, i]\ntasks: [{name: p, formula: h & "
        "i}, {name: z, formula: (a ^ b ^ c ^ d ^ e ^ f) & g}]");
    assert_int_equal(program_run("run old.yaml --save old.mxof").status, 0);
    const char *out = program_run("rules new.yaml --teacher old.mxof").out;
    assert_contains(out, "\nteacher_p = a ^ b ^ c ^ d ^ e ^ f\n");
    assert_contains(out, "100%  g & teacher_p\n");
    assert_contains(out, "\nz = teacher_p & g\n");
    assert_contains(out, "\np = h & i\n");
}

TEST(verilog_reads_an_output_where_an_answer_names_its_task)
{
    fixture_write(
        "two.yaml",
        "trials: 9000\ninputs: [a, b, c, d, e, {name: k, values: [red, blue, tan]}]\ntasks: "
        "[{name: p, formula: a ^ b ^ c ^ d ^ e}, {name: z, formula: p & k == red, starts_at: "
        "5000}]");
    assert_contains(program_run("rules two.yaml").out, "\nz = p & k == red\n");
    assert_contains(program_run("rules two.yaml --format verilog").out, "assign z = k_red & p;");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_printed_program_pasted_into_a_scenario_gives_the_same_functions),
        cmocka_unit_test(an_old_concept_is_spelled_out_and_a_cycle_is_broken),
        cmocka_unit_test(a_part_has_a_line_if_two_use_it_and_takes_the_scenarios_name),
        cmocka_unit_test(a_test_keeps_its_text_only_where_that_is_true),
        cmocka_unit_test(a_term_is_shared_where_that_is_shorter_or_the_scenario_names_it),
        cmocka_unit_test(operands_are_in_the_order_of_the_inputs_and_comparisons_are_chained),
        cmocka_unit_test(a_teachers_task_has_its_own_name_and_line),
        cmocka_unit_test(verilog_reads_an_output_where_an_answer_names_its_task),
    };
    fixture_enter_scratch();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
