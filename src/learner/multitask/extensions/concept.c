#include "learner/multitask/extensions/concept.h"

#include <limits.h>

#include "base/limits.h"

bool concept_init(Concept *concept, int attributes)
{
    *concept = (Concept){.id = NO_FRAGMENT};
    return store_init(&concept->store, attributes);
}

void concept_free(Concept *concept)
{
    store_free(&concept->store);
}

bool concept_define(Concept *concept, const char *name, const FragmentStore *from, Literal formula)
{
    store_clear(&concept->store);
    const Literal own = store_import_literal(&concept->store, from, formula);
    concept->id = own == NO_LITERAL ? NO_FRAGMENT : store_define(&concept->store, name, own);
    return !concept->store.failed;
}

void concept_archive(Concept *concept, Archive *archive)
{
    store_archive(&concept->store, archive);
    archive_int(archive, &concept->id, NO_FRAGMENT, concept->store.count - 1);
    archive_int(archive, &concept->first_at, 0, MAX_TRIALS);
    /* Its reviews had a schedule of their own. */
    for (int i = 0; archive->format < 4 && i < 2; i++)
        archive_int(archive, &(int){0}, 0, INT_MAX);
    archive_require(archive, concept->id == NO_FRAGMENT ||
                                 concept->store.fragments[concept->id].op == OP_CONCEPT);
}
