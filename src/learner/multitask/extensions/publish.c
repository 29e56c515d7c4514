#include "learner/multitask/extensions/publish.h"

static Definition definition_of(FragmentStore *store, const Task *task, const char *name)
{
    const Concept *concept = &task->concept;
    Definition definition = {name, NO_LITERAL, NO_FRAGMENT, concept->first_at};
    if (concept->id != NO_FRAGMENT && (!concept->proposed || concept->followed))
        definition.leaf = store_import(store, &concept->store, concept->id);
    if (concept->proposed)
        definition.formula =
            store_import_literal(store, &task->audition.store, task->audition.draft);
    else if (definition.leaf != NO_FRAGMENT)
        definition.formula = *store_operands(store, definition.leaf);
    return definition;
}

static bool compile(Task *const *tasks, const Setup *setup, Library *library)
{
    int widest = 0;
    for (int i = 0; i < setup->task_count; i++)
        widest = max_int(widest, tasks[i]->problem.attributes);
    FragmentStore store;
    Definition definitions[MAX_TASKS];
    bool ok = store_init(&store, widest);
    for (int i = 0; ok && i < setup->task_count; i++)
        definitions[i] = definition_of(&store, tasks[i], setup_task_name(setup, i));
    ok = ok && !store.failed &&
         library_compile(library, &store, definitions, setup->task_count, setup->formula_names,
                         setup->teacher_set ? &setup->teacher_set->store : NULL);
    for (int i = 0; ok && i < setup->task_count; i++) {
        Concept *concept = &tasks[i]->concept;
        /* An answer that it follows may have come to read an input that this task lacks. */
        if (definitions[i].formula == NO_LITERAL ||
            store.fragments[definitions[i].leaf].reach > concept->store.attributes)
            continue;
        ok = concept_define(concept, definitions[i].name, &store,
                            *store_operands(&store, definitions[i].leaf));
    }
    store_free(&store);
    return ok;
}

bool concepts_publish(Task *const *tasks, const Setup *setup, int trial, Library *library)
{
    bool news = false;
    bool ok = true;
    for (int i = 0; i < setup->task_count; i++) {
        Concept *concept = &tasks[i]->concept;
        news |= concept->proposed || concept->withdrawn;
        concept->first_at = concept->proposed && !concept->first_at ? trial : concept->first_at;
        if (concept->proposed && !library)
            ok = ok && concept_define(concept, setup_task_name(setup, i), &tasks[i]->audition.store,
                                      tasks[i]->audition.draft);
    }
    ok = ok && (!news || !library || compile(tasks, setup, library));
    for (int i = 0; i < setup->task_count; i++)
        tasks[i]->concept.proposed = tasks[i]->concept.withdrawn = false;
    return ok;
}
