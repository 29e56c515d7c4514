/* Arithmetic that several lines share, such as `exam + homework`, as parts. Terms are matched by
 * their text, and the one that saves the most is taken first. */
#include <stdlib.h>
#include <string.h>

#include "learner/fragment/formula.h"
#include "report/program/workings.h"

enum { NAME_BYTES = sizeof "term1" - 1, LINE_BYTES = sizeof "term1 = \n" - 1 };

/* A test where it stands in a line, or a term's own line, or a term within either. */
typedef struct {
    ProgramLine *line;
    const Expression *tree;
    int leaf;         /* of a test; otherwise NO_FRAGMENT */
    const char *text; /* of a term within */
} Site;

typedef struct {
    Site *items;
    int count, capacity;
} Sites;

static void add_site(Program *program, Sites *sites, Site site)
{
    if (site.tree && RESERVE(sites->items, sites->capacity, sites->count + 1))
        sites->items[sites->count++] = site;
    else
        program->store.failed = true;
}

static const char *text_of(Program *program, const Expression *tree)
{
    Text text = {0};
    expression_print(&text, program->workings->names, tree);
    return program_keep(program, &text);
}

static void find_tests(Program *program, Sites *sites, ProgramLine *line, int id)
{
    const FragmentStore *store = &program->store;
    Workings *work = program->workings;
    if (leaf_is_test(store, id))
        add_site(program, sites,
                 (Site){line,
                        expression_parse(&work->arena, work->names, store_concept_name(store, id),
                                         &(int){0}, &(MxofError){0}),
                        id, NULL});
    for (int i = 0; !store_is_leaf(store, id) && i < store->fragments[id].arity; i++)
        find_tests(program, sites, line, literal_fragment(store_operands(store, id)[i]));
}

static bool is_term(const Expression *tree)
{
    return tree->kind >= EXPRESSION_ADD && tree->kind != EXPRESSION_MAJ;
}

static void list_terms(Program *program, Sites *terms, ProgramLine *line, const Expression *tree)
{
    for (int i = 0; tree->kind != EXPRESSION_NAME && i < tree->count; i++) {
        const Expression *operand = tree->operands[i];
        if (is_term(operand))
            add_site(program, terms, (Site){line, operand, NO_FRAGMENT, text_of(program, operand)});
        list_terms(program, terms, line, operand);
    }
}

static int by_text(const void *a, const void *b)
{
    return strcmp(((const Site *)a)->text, ((const Site *)b)->text);
}

/* The scenario's name for the same number, or NULL. */
static const char *declared_name(Program *program, const Expression *term)
{
    const FormulaNames *names = program->workings->names;
    const char *found = NULL;
    for (int i = 0; !found && names && i < names->part_count; i++) {
        const NamedPart *part = &names->parts[i];
        if (!part->steady || part->literal != NO_LITERAL || !program_may_borrow(program, part))
            continue;
        Text question = {0};
        MxofError error = {MXOF_OK, ""};
        text_printf(&question, "%s == ", part->name);
        const Literal equal =
            expression_spell_out(&question, names, term)
                ? formula_parse(&program->store, names, text_string(&question), &error).literal
                : NO_LITERAL;
        program->store.failed |= question.failed || error.status == MXOF_FAILURE;
        found =
            equal != NO_LITERAL && program_same(program, equal, ALWAYS_1, true) ? part->name : NULL;
        text_free(&question);
    }
    return found;
}

typedef struct {
    Site term;
    const char *declared;
    int saving; /* in bytes */
} Choice;

/* One that the scenario names comes first, and need not save anything. */
static Choice choose_term(Program *program, const Sites *sites)
{
    Sites terms = {0};
    Choice best = {.saving = 0};
    for (int i = 0; i < sites->count; i++)
        list_terms(program, &terms, sites->items[i].line, sites->items[i].tree);
    if (terms.count)
        qsort(terms.items, (size_t)terms.count, sizeof *terms.items, by_text);
    for (int first = 0, end; first < terms.count; first = end) {
        const Site *term = &terms.items[first];
        bool shared = false;
        for (end = first + 1; end < terms.count && !by_text(term, &terms.items[end]); end++)
            shared |= terms.items[end].line != term->line;
        const int length = (int)strlen(term->text);
        const char *declared = shared ? declared_name(program, term->tree) : NULL;
        const int saving = declared ? INT16_MAX * MAX_TASKS + length
                                    : (end - first) * (length - NAME_BYTES) - (LINE_BYTES + length);
        if (shared && saving > best.saving)
            best = (Choice){*term, declared, saving};
    }
    free(terms.items);
    return best;
}

/* The tree with the name in place of the term. */
static const Expression *replace(Program *program, const Expression *tree, const char *term,
                                 const Expression *name)
{
    if (is_term(tree) && strcmp(text_of(program, tree), term) == 0)
        return name;
    if (tree->kind == EXPRESSION_NAME)
        return tree;
    /* Each site has a tree of its own, so it may be changed in place. */
    for (int i = 0; i < tree->count; i++)
        tree->operands[i] = replace(program, tree->operands[i], term, name);
    return tree;
}

static void take_term(Program *program, Sites *sites, const Choice *choice)
{
    Arena *arena = &program->workings->arena;
    ProgramLine *part = program_add_part(program, choice->declared ? choice->declared : "term",
                                         choice->declared != NULL);
    Expression *name = arena_alloc(arena, 1, sizeof *name);
    const Expression **definition = arena_alloc(arena, 1, sizeof(Expression *));
    program->store.failed |= arena->failed;
    if (!part || !name || !definition)
        return;
    *definition = choice->term.tree;
    *name = (Expression){EXPRESSION_NAME, 1, definition, .index = program->part_count - 1,
                         .name = part->name};
    for (int i = 0; i < sites->count; i++)
        replace(program, sites->items[i].tree, choice->term.text, name);
    add_site(program, sites, (Site){part, *definition, NO_FRAGMENT, NULL});
}

static void list_names(Program *program, ProgramLine *line, const Expression *tree)
{
    if (tree->kind == EXPRESSION_NAME)
        program_add_reading(program, line, program->parts[tree->index]);
    for (int i = 0; tree->kind != EXPRESSION_NAME && i < tree->count; i++)
        list_names(program, line, tree->operands[i]);
}

void terms_share(Program *program)
{
    Sites sites = {0};
    for (int i = 0; i < program->task_count + program->part_count; i++) {
        ProgramLine *line =
            i < program->task_count ? &program->tasks[i] : program->parts[i - program->task_count];
        if (line->literal != NO_LITERAL && !literal_is_constant(line->literal))
            find_tests(program, &sites, line, literal_fragment(line->literal));
    }
    while (!program->store.failed && program->part_count < MAX_PARTS) {
        const Choice choice = choose_term(program, &sites);
        if (!choice.term.tree)
            break;
        take_term(program, &sites, &choice);
    }
    for (const Site *site = sites.items; site && site < sites.items + sites.count; site++) {
        const char *text = text_of(program, site->tree);
        list_names(program, site->line, site->tree);
        if (site->leaf == NO_FRAGMENT) {
            site->line->formula = text;
            continue;
        }
        const Literal worded = program_define(program, text, literal_of(site->leaf, false));
        program_note(program, site->leaf)->worded = worded;
    }
    free(sites.items);
}
