/* Whatever parses must print as something that parses to the same. The PLA reader gets the same
 * text. */
#include "learner/fragment/formula.h"
#include "fuzz/fuzz.h"
#include "learner/fragment/print.h"
#include "learner/fragment/ternary.h"
#include "scenario/tables.h"
#include "scenario/task_line.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text text = fuzz_text(data, size);
    Text printed = {0};
    FragmentStore store;
    MxofError error;
    TaskLine line;
    pla_to_scenario(&printed, "fuzz.pla", text_string(&text), &error);
    text_clear(&printed);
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
