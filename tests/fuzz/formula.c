/* Whatever parses must print as something that parses to the same, as a tree and as a CF. The PLA
 * reader gets the same text. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "learner/fragment/formula.h"
#include "learner/fragment/print.h"
#include "learner/fragment/ternary.h"
#include "scenario/read.h"
#include "scenario/tables.h"
#include "scenario/task_line.h"

static const char named[] =
    "inputs: [{name: a, bits: 4}, {name: t, range: [-9, 5]}, {name: k, values: [red, two words]}, "
    "{name: c, shape: 2x3}, p, 'A[0]']\nparts: {sum: a + t + x}\n"
    "tasks: [{name: x, formula: p ^ a0}, {name: y z, formula: sum > 3}, {name: s, formula: a * t}]";

/* Returns false if the text is no formula. */
static bool reprint(Text *out, const FormulaNames *names, const char *text)
{
    Arena arena = {0};
    const Expression *tree = expression_parse(&arena, names, text, &(int){0}, &(MxofError){0});
    const bool shallow = tree && tree->height < MAX_FORMULA_DEPTH / 2;
    if (shallow)
        expression_print(out, names, tree);
    arena_free(&arena);
    return shallow;
}

static void check_named(const char *text)
{
    static Scenario *scenario;
    MxofError error;
    if (!scenario)
        scenario = scenario_parse("", named, (DataLoader){0}, &error);
    const FormulaNames *names = scenario->formula_names;
    Text printed[2] = {{0}};
    FragmentStore store;
    if (store_init(&store, 100) && reprint(&printed[0], names, text)) {
        const Literal typed = formula_parse_bit(&store, names, text, 0, &error).literal;
        const bool roomy = store.count < MAX_GATES;
        if (!reprint(&printed[1], names, text_string(&printed[0])) ||
            strcmp(text_string(&printed[0]), text_string(&printed[1])) != 0 ||
            (roomy &&
             formula_parse_bit(&store, names, text_string(&printed[0]), 0, &error).literal !=
                 typed))
            abort();
    }
    store_free(&store);
    text_free(&printed[0]);
    text_free(&printed[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text text = fuzz_text(data, size);
    Text printed = {0};
    FragmentStore store;
    MxofError error;
    TaskLine line;
    Text pla = fuzz_text(data, size);
    Text notices = {0};
    pla_to_scenario(&printed, "fuzz.pla", &pla, &notices, &error);
    text_free(&pla);
    text_free(&notices);
    text_clear(&printed);
    check_named(text_string(&text));
    task_line_parse(&line, NULL, text_string(&text), &error);
    const Literal literal = store_init(&store, 100)
                                ? formula_parse(&store, NULL, text_string(&text), &error).literal
                                : NO_LITERAL;
    /* The wires of a circuit print as a name that no formula has. */
    if (literal != NO_LITERAL && !store.has_concepts &&
        store.fragments[literal_fragment(literal)].leaves < MAX_FORMULA_DEPTH) {
        conjunction_ternary_count(&store, &literal, 1);
        literal_print(&printed, (Notation){.store = &store}, literal);
        if (formula_parse(&store, NULL, text_string(&printed), &error).literal != literal)
            abort();
    }
    store_free(&store);
    text_free(&text);
    text_free(&printed);
    return 0;
}
