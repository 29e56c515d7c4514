#include "multitask/outside.h"

#include "multitask/analogy.h"

#define P_HINT 0.1F
#define P_CONCEPT 0.1F

const TransferRule hint_rule = {.noun = "hint",
                                .about = "A person offered this formula. One pick in ten takes a "
                                         "hint, and selection does the rest."};
const TransferRule teacher_rule = {
    .noun = "teacher",
    .about =
        "Now and then a pick goes to a frozen task of an earlier run, and takes a CF by roulette."};
const TransferRule concept_rule = {
    .noun = "concept",
    .about = "This is a solved task's whole answer, as one leaf. It is worked out from the inputs, "
             "and is never that task's true label."};

static void add_concept(Inbox *inbox, const FragmentStore *store, int concept, int source,
                        float weight)
{
    if (concept == NO_FRAGMENT ||
        store_last_attribute(store, concept) >= inbox->breeding->features->store.attributes)
        return;
    const int at = inbox->concept_count++;
    inbox->concepts[at] = (Gift){store, {concept, 0}, source};
    inbox->concept_totals[at] = weight + (at ? inbox->concept_totals[at - 1] : 0);
}

/* What other concepts are built on is in them already, so the frontier of knowledge gets most
 * picks. */
static void list_concepts(Inbox *inbox)
{
    const Pool *pool = inbox->pool;
    const Faculty *faculty = inbox->access.faculty;
    for (int i = 0; i < inbox->source_count; i++) {
        const int source = inbox->sources[i];
        int heirs = 0;
        for (int j = 0; j < inbox->source_count; j++) {
            const int other = pool->lists[inbox->sources[j]].concept;
            heirs += other != NO_FRAGMENT && bits_get(&pool->builds_on[other], source) &&
                     inbox_can_read(inbox, other);
        }
        if (heirs)
            add_concept(inbox, &pool->store, pool->lists[source].concept, source,
                        1 / (float)(heirs * heirs));
    }
    for (int i = 0; faculty && i < faculty->count; i++)
        add_concept(inbox, &faculty->store, faculty->teachers[i].concept, FIRST_TEACHER + i, 1);
}

static int ask_teacher(Inbox *inbox, Random *random)
{
    const Faculty *faculty = inbox->access.faculty;
    const int index = random_below(random, faculty->count);
    const Teacher *teacher = &faculty->teachers[index];
    const Gift gift = {&faculty->store,
                       teacher->entries[roulette_spin(teacher->totals, teacher->count, random)],
                       FIRST_TEACHER + index};
    return inbox->access.rule->by_analogy && random_coin(random)
               ? analogy_take(inbox, gift, random)
               : inbox_take(inbox, gift, NULL, &teacher_rule);
}

static int pick(void *context, Random *random)
{
    Inbox *inbox = context;
    if (inbox->hint_count && random_chance(random, P_HINT)) {
        const int hint = inbox->hints[random_below(random, inbox->hint_count)];
        return inbox_take(inbox, (Gift){&inbox->hint_store, {hint, 0}, SOURCE_HINT}, NULL,
                          &hint_rule);
    }
    if (inbox->concept_count && random_chance(random, P_CONCEPT)) {
        const int drawn = roulette_spin(inbox->concept_totals, inbox->concept_count, random);
        return inbox_take(inbox, inbox->concepts[drawn], NULL, &concept_rule);
    }
    if (inbox->access.faculty && random_chance(random, inbox->breeding->parameters->p_probe))
        return ask_teacher(inbox, random);
    return inbox_rule_pick(inbox) ? inbox_rule_pick(inbox)(inbox, random) : NO_FRAGMENT;
}

void outside_open(Inbox *inbox)
{
    inbox->concept_count = 0;
    if (inbox->access.concepts)
        list_concepts(inbox);
    if (inbox->concept_count || inbox->hint_count || inbox->access.faculty)
        inbox->breeding->importer.probe = pick;
}
