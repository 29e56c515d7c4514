#include "report/explain/verilog.h"

#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "base/utf8.h"
#include "report/explain/answer_text.h"

/* Of Verilog, of SystemVerilog, and those that Icarus Verilog adds. */
static const char keywords[] =
    " always and assign automatic begin buf bufif0 bufif1 case casex casez cell cmos config "
    "deassign default defparam design disable edge else end endcase endconfig endfunction "
    "endgenerate endmodule endprimitive endspecify endtable endtask event for force forever fork "
    "function generate genvar highz0 highz1 if ifnone incdir include initial inout input instance "
    "integer join large liblist library localparam macromodule medium module nand negedge nmos nor "
    "noshowcancelled not notif0 notif1 or output parameter pmos posedge primitive pull0 pull1 "
    "pulldown pullup pulsestyle_ondetect pulsestyle_onevent rcmos real realtime reg release repeat "
    "rnmos rpmos rtran rtranif0 rtranif1 scalared showcancelled signed small specify specparam "
    "strong0 strong1 supply0 supply1 table task time tran tranif0 tranif1 tri tri0 tri1 triand "
    "trior trireg unsigned use uwire vectored wait wand weak0 weak1 while wire wor xnor xor "
    "accept_on alias always_comb always_ff always_latch assert assume before bind bins binsof bit "
    "break byte chandle checker class clocking const constraint context continue cover covergroup "
    "coverpoint cross dist do endchecker endclass endclocking endgroup endinterface endpackage "
    "endprogram endproperty endsequence enum eventually expect export extends extern final "
    "first_match foreach forkjoin global iff ignore_bins illegal_bins implements implies import "
    "inside int interconnect interface intersect join_any join_none let local logic longint "
    "matches modport nettype new nexttime null package packed priority program property protected "
    "pure rand randc randcase randsequence ref reject_on restrict return s_always s_eventually "
    "s_nexttime s_until s_until_with sequence shortint shortreal soft solve static string strong "
    "struct super sync_accept_on sync_reject_on tagged this throughout timeprecision timeunit type "
    "typedef union unique unique0 until until_with untyped var virtual void wait_order weak "
    "wildcard with within "
    "bool wone wreal ";

typedef struct {
    Text *out;
    const Program *program;
    FragmentStore store;
    const char **names; /* by fragment: of an input or a wire, or NULL */
    int *uses;
    const char **taken;
    int taken_count;
    Arena arena;
} Module;

static bool is_taken(const Module *module, const char *name)
{
    for (int i = 0; i < module->taken_count; i++)
        if (strcmp(module->taken[i], name) == 0)
            return true;
    return false;
}

static bool is_plain(const char *name)
{
    Text spaced = {0};
    text_printf(&spaced, " %s ", name);
    const bool plain =
        !is_digit(*name) &&
        !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] &&
        !strstr(keywords, text_string(&spaced));
    text_free(&spaced);
    return plain;
}

/* An escaped identifier holds any visible ASCII, but tools take a slash for the start of a comment,
 * and ABC ends a name at a comma, a semicolon or a bracket. */
static const char *claim(Module *module, const char *wanted)
{
    Text name = {0};
    for (const char *at = wanted; *at;) {
        const uint32_t code = utf8_next(&at);
        if (code > '~')
            text_printf(&name, "u%04x", (unsigned)code);
        else
            text_add_char(&name, code <= ' ' || strchr("/`,;()", (int)code) ? '_' : code);
    }
    while (!name.length || is_taken(module, text_string(&name)))
        text_add(&name, "_");
    const char *bare = module->taken[module->taken_count++] =
        arena_text(&module->arena, text_string(&name));
    text_free(&name);
    return is_plain(bare) ? bare : arena_printf(&module->arena, "\\%s ", bare);
}

static void print_literal(Module *module, Literal literal);

static void print_choice(Module *module, const Literal *selectors, int count,
                         const Literal *choices)
{
    if (count == 0) {
        print_literal(module, *choices);
        return;
    }
    text_add(module->out, "(");
    print_literal(module, *selectors);
    text_add(module->out, " ? ");
    print_choice(module, selectors + 1, count - 1, choices + (1 << (count - 1)));
    text_add(module->out, " : ");
    print_choice(module, selectors + 1, count - 1, choices);
    text_add(module->out, ")");
}

static void print_gate(Module *module, int id)
{
    const Fragment *gate = &module->store.fragments[id];
    const Literal *operands = store_operands(&module->store, id);
    const int selectors = multiplexer_address_bits(gate->arity);
    if (gate->op == OP_MUX)
        print_choice(module, operands, selectors, operands + selectors);
    for (int i = 0; gate->op == OP_MAJ && i < 3; i++) {
        text_add(module->out, i ? " | (" : "(");
        print_literal(module, operands[i == 2]);
        text_add(module->out, " & ");
        print_literal(module, operands[1 + (i > 0)]);
        text_add(module->out, ")");
    }
    for (int i = 0; gate->op != OP_MUX && gate->op != OP_MAJ && i < gate->arity; i++) {
        text_add(module->out, i == 0 ? "" : gate->op == OP_AND ? " & " : " ^ ");
        print_literal(module, operands[i]);
    }
}

static void print_literal(Module *module, Literal literal)
{
    const int id = literal_fragment(literal);
    const bool bracketed = !module->names[id] && module->store.fragments[id].op != OP_MUX;
    text_printf(module->out, "%s%s", literal_negated(literal) ? "~" : "", bracketed ? "(" : "");
    if (module->names[id])
        text_add(module->out, module->names[id]);
    else
        print_gate(module, id);
    text_add(module->out, bracketed ? ")" : "");
}

/* The line of the program that a fragment names, or NULL. */
static const ProgramLine *line_of(const Module *module, int id)
{
    return module->store.fragments[id].op == OP_CONCEPT
               ? program_line_of(module->program,
                                 store_find(&module->program->store, &module->store, id))
               : NULL;
}

static const char *begin_wire(Module *module, const ProgramLine *part)
{
    const char *name =
        claim(module, part ? part->name : arena_printf(&module->arena, "w%d", module->taken_count));
    text_printf(module->out, "  wire %s;\n  assign %s = ", name, name);
    return name;
}

/* Counts operand by operand, with a wire for each "at least k so far" that still matters. */
static const char *print_majority(Module *module, int id)
{
    const int voters = module->store.fragments[id].arity;
    const int needed = voters / 2 + 1;
    const char *at_least[MAX_LEAVES] = {NULL};
    for (int i = 0; i < voters; i++) {
        for (int k = min_int(i + 1, needed); k >= max_int(1, needed - (voters - 1 - i)); k--) {
            const char *wire = begin_wire(module, NULL);
            if (k <= i)
                text_printf(module->out, "%s | ", at_least[k]);
            text_add(module->out, "(");
            if (k > 1)
                text_printf(module->out, "%s & ", at_least[k - 1]);
            print_literal(module, store_operands(&module->store, id)[i]);
            text_add(module->out, ");\n");
            at_least[k] = wire;
        }
    }
    return at_least[needed];
}

static bool repeats_operands(const Fragment *gate)
{
    return gate->op == OP_MAJ || (gate->op == OP_MUX && gate->arity > 3);
}

typedef struct {
    const char *name;
    Literal literal; /* in the module's store, or a constant */
} Output;

/* Whatever is read more than once gets a wire, and so does a named leaf, unless it is an output. */
static void print_wires(Module *module, const Output *outputs)
{
    const FragmentStore *store = &module->store;
    for (int id = store->attributes; id < store->count; id++) {
        const ProgramLine *line = line_of(module, id);
        if (line && line->task != NO_TASK)
            module->names[id] = outputs[line->task].name;
        for (int i = 0; !module->names[id] && i < store->fragments[id].arity; i++)
            module->uses[literal_fragment(store_operands(store, id)[i])] +=
                1 + repeats_operands(&store->fragments[id]);
    }
    for (int id = store->attributes; id < store->count; id++) {
        if (store->fragments[id].op == OP_MAJ && store->fragments[id].arity > 3) {
            module->names[id] = print_majority(module, id);
        } else if (!module->names[id] &&
                   (module->uses[id] > 1 || store->fragments[id].op == OP_CONCEPT)) {
            const char *wire = begin_wire(module, line_of(module, id));
            print_gate(module, id);
            text_add(module->out, ";\n");
            module->names[id] = wire;
        }
    }
}

static void print_ports(Module *module, const char *title, const Output *outputs, int count)
{
    const int inputs = module->store.attributes;
    text_printf(module->out, "module %s(", title);
    for (int i = 0; i < inputs + count; i++)
        text_printf(module->out, "%s%s", i ? ", " : "",
                    i < inputs ? module->names[i] : outputs[i - inputs].name);
    text_add(module->out, ");\n");
    for (int i = 0; i < inputs + count; i++)
        text_printf(module->out, "  %s %s;\n", i < inputs ? "input" : "output",
                    i < inputs ? module->names[i] : outputs[i - inputs].name);
}

static void print_output(Module *module, const Output *output, const char *verdict)
{
    text_add_line(module->out, "  // %s", verdict);
    text_printf(module->out, "  assign %s = ", output->name);
    if (literal_is_constant(output->literal))
        text_printf(module->out, "1'b%d", output->literal == ALWAYS_1);
    else if (literal_negated(output->literal) || module->names[literal_fragment(output->literal)])
        print_literal(module, output->literal);
    else
        print_gate(module, literal_fragment(output->literal));
    text_add(module->out, ";\n");
}

/* A named value's input is such as colour_red. */
static const char *claim_input(Module *module, const FormulaNames *names, int input)
{
    const InputGroup *group = names_group_of(names, input);
    if (group && group->kind == GROUP_VALUES)
        return claim(module, arena_printf(&module->arena, "%s_%s", group->name,
                                          group->values[input - group->first]));
    return claim(module, names && input < names->inputs.count
                             ? names->inputs.words[input]
                             : arena_printf(&module->arena, "D%d", input));
}

/* Room for the ports, the wires, and the counting of each majority. */
static size_t most_names(const FragmentStore *store)
{
    size_t count = (size_t)store->count + MAX_TASKS + 1;
    for (int id = store->attributes; id < store->count; id++)
        count += store->fragments[id].op == OP_MAJ
                     ? (size_t)store->fragments[id].arity * (size_t)store->fragments[id].arity
                     : 0;
    return count;
}

void verilog_print(Text *out, Text *warnings, const System *system, const char *title)
{
    CheckedProgram *checked = checked_program_new(system);
    const Program *program = &checked->program;
    Module module = {.out = out, .program = program};
    Output outputs[MAX_TASKS] = {{0}};
    must(store_init(&module.store, program->store.attributes));
    for (int task = 0; task < system->task_count; task++) {
        const Literal literal = program->tasks[task].literal;
        outputs[task].literal = literal_is_constant(literal)
                                    ? literal
                                    : store_import_literal(&module.store, &program->store, literal);
    }
    must(!module.store.failed);
    module.names = must_alloc((size_t)module.store.count, sizeof *module.names);
    module.uses = must_alloc((size_t)module.store.count, sizeof *module.uses);
    module.taken = must_alloc(most_names(&module.store), sizeof *module.taken);
    const char *module_name = claim(&module, title);
    module.taken_count = 0;
    for (int a = 0; a < module.store.attributes; a++)
        module.names[a] = claim_input(&module, system->setup.formula_names, a);
    for (int task = 0; task < system->task_count; task++) {
        outputs[task].name = claim(&module, setup_task_name(&system->setup, task));
        if (!literal_is_constant(outputs[task].literal))
            module.uses[literal_fragment(outputs[task].literal)]++;
    }
    print_ports(&module, module_name, outputs, system->task_count);
    print_wires(&module, outputs);
    for (int task = 0; task < system->task_count; task++) {
        const char *verdict = text_string(&checked->verdicts[task]);
        print_output(&module, &outputs[task], verdict);
        if (!checked->checks[task].proved)
            text_add_line(warnings, "%s is not proved exact: %s",
                          setup_task_name(&system->setup, task), verdict);
    }
    text_add(out, "endmodule\n");
    must(!module.arena.failed);
    checked_program_free(checked);
    free(module.names);
    free(module.uses);
    free(module.taken);
    arena_free(&module.arena);
    store_free(&module.store);
}
