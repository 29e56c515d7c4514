#include "report/experiment/help.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/must.h"
#include "learner/fragment/print.h"

enum { GARBAGE_ALLOWANCE = 512, SIZE_OF_A_TEST = 3 };

/* Answers nest deeply, and what lies far within one does not show. */
#define LEAST_WEIGHT 1e-3F

/* Along a chain of tasks, the far end would otherwise get an arrow into every later one. */
#define LEAST_FINDERS_SHARE 0.1F

void help_init(Help *help)
{
    *help = (Help){.compact_above = MAX_BITS + GARBAGE_ALLOWANCE};
    must(store_init(&help->store, MAX_BITS));
}

void help_copy(Help *copy, const Help *help)
{
    *copy = *help;
    must(store_copy(&copy->store, &help->store));
    copy->accounts = must_copy(help->accounts, (size_t)help->task_count, sizeof *help->accounts);
}

void help_free(Help *help)
{
    store_free(&help->store);
    free(help->accounts);
    *help = (Help){0};
}

static double weight_of(const Loan *loan)
{
    return loan->gained + loan->lost;
}

static int operand_of(const FragmentStore *store, int fragment, int index)
{
    return literal_fragment(store_operands(store, fragment)[index]);
}

/* An answer is the same CF under its task's name as spelled out. */
static int spelled_out(const FragmentStore *store, int fragment)
{
    while (store->fragments[fragment].op == OP_CONCEPT)
        fragment = operand_of(store, fragment, 0);
    return fragment;
}

/* A task's answer weighs as much as it took to write down. */
static int size_of(const FragmentStore *store, int fragment)
{
    fragment = fragment_behind_names(store, fragment);
    return store->fragments[fragment].op == OP_CONCEPT ? SIZE_OF_A_TEST
                                                       : store->fragments[fragment].leaves;
}

static float share_of_operand(const FragmentStore *store, int fragment, int index, int *total)
{
    const bool known = *total > 0;
    for (int i = 0; !known && i < store->fragments[fragment].arity; i++)
        *total += size_of(store, operand_of(store, fragment, i));
    return (float)size_of(store, operand_of(store, fragment, index)) / (float)max_int(*total, 1);
}

/* Shares out the weight of CFs among the loans of one account. */
typedef struct {
    const Help *help;
    const Account *account;
    bool passed_on; /* leave out the loans that never reached the OL, and new tests on lent terms */
    const FragmentStore *store;
    float owed[MOST_LOANS];
} Audit;

static bool counts(const Audit *audit, const Loan *loan)
{
    return loan->fragment >= audit->help->store.attributes &&
           (!audit->passed_on || (weight_of(loan) > 0 && loan->kind != CANDIDATE_TERM));
}

/*
 * Nested ANDs and XORs are flattened, so a loan may be only some of a CF's operands. If it is, it
 * claims those that no larger loan has. Operands are in the same order in every store.
 */
static void claim_operands(const Audit *audit, int fragment, int index, int8_t *claims)
{
    const FragmentStore *lent = &audit->help->store;
    const int part = spelled_out(lent, audit->account->loans[index].fragment);
    const int arity = lent->fragments[part].arity;
    for (int pass = 0, next = arity; pass < 2 && next == arity; pass++) {
        next = 0;
        for (int i = 0; i < audit->store->fragments[fragment].arity && next < arity; i++) {
            const Literal have = store_operands(audit->store, fragment)[i];
            const Literal want = store_operands(lent, part)[next];
            if (literal_negated(have) != literal_negated(want) ||
                audit->store->fragments[literal_fragment(have)].hash !=
                    lent->fragments[literal_fragment(want)].hash)
                continue;
            next++;
            if (pass == 1 &&
                (claims[i] == NO_LOAN ||
                 lent->fragments[spelled_out(lent, audit->account->loans[claims[i]].fragment)]
                         .arity < arity))
                claims[i] = (int8_t)index;
        }
    }
}

/* One that is also written alike comes first. */
static int loan_equal_to(const Audit *audit, int fragment)
{
    const FragmentStore *lent = &audit->help->store;
    const uint64_t meaning = audit->store->fragments[spelled_out(audit->store, fragment)].hash;
    int found = NO_LOAN;
    for (int i = 0; i < audit->account->loan_count; i++) {
        const int loan = audit->account->loans[i].fragment;
        if (counts(audit, &audit->account->loans[i]) &&
            lent->fragments[spelled_out(lent, loan)].hash == meaning &&
            (found == NO_LOAN ||
             lent->fragments[loan].hash == audit->store->fragments[fragment].hash))
            found = i;
    }
    return found;
}

static void audit_fragment(Audit *audit, int fragment, float weight)
{
    const Fragment *node = &audit->store->fragments[fragment];
    if (fragment < audit->store->attributes || weight < LEAST_WEIGHT)
        return;
    const int whole = loan_equal_to(audit, fragment);
    if (whole != NO_LOAN) {
        audit->owed[whole] += weight;
        return;
    }
    int8_t claims[MAX_LEAVES];
    memset(claims, NO_LOAN, (size_t)node->arity);
    for (int i = 0; (node->op == OP_AND || node->op == OP_XOR) && i < audit->account->loan_count;
         i++) {
        const FragmentStore *store = &audit->help->store;
        const Loan *loan = &audit->account->loans[i];
        const Fragment *lent = &store->fragments[spelled_out(store, loan->fragment)];
        if (counts(audit, loan) && lent->op == node->op && !(lent->summary & ~node->summary))
            claim_operands(audit, fragment, i, claims);
    }
    for (int i = 0, total = 0; !leaf_is_test(audit->store, fragment) && i < node->arity; i++) {
        const float part = weight * share_of_operand(audit->store, fragment, i, &total);
        if (claims[i] == NO_LOAN)
            audit_fragment(audit, operand_of(audit->store, fragment, i), part);
        else
            audit->owed[claims[i]] += part;
    }
}

/* The task or teacher whose answer a concept is, or that found it as a shared part; or NO_TASK. */
static int owner_of(const System *system, const FragmentStore *store, int concept, int target)
{
    const uint32_t leaf = *store_leaves(store, concept);
    const TeacherSet *set = system->setup.teacher_set;
    for (int i = 0; set && i < set->count; i++)
        if (set->teachers[i].concept != NO_FRAGMENT &&
            set->store.fragments[set->teachers[i].concept].hash == store->fragments[concept].hash)
            return FIRST_TEACHER + i;
    for (int task = 0; task < system->task_count; task++)
        if (task != target && system->pool.lists[task].leaf == leaf)
            return task;
    const LibraryEntry *part = library_find(&system->library, store_concept_name(store, concept));
    return part && part->finder != target && part->finder < system->task_count ? part->finder
                                                                               : NO_TASK;
}

/* Follows one loan back. */
typedef struct {
    const Help *help;
    const System *system;
    int target;
    float shares[SOURCES];
} Inquest;

/* What the holder of a CF had itself borrowed goes to those who found it, and the rest is its own.
 */
static void follow_holder(Inquest *inquest, int holder, int fragment, float weight)
{
    const Help *help = inquest->help;
    inquest->shares[holder] += weight;
    if (holder >= help->task_count)
        return;
    Audit audit = {help, &help->accounts[holder], true, &help->store, {0}};
    audit_fragment(&audit, fragment, weight);
    for (int i = 0; i < audit.account->loan_count * MOST_FINDERS; i++) {
        const Find find = audit.account->loans[i / MOST_FINDERS].finders[i % MOST_FINDERS];
        const float owed = find.source == inquest->target ? 0 : audit.owed[i / MOST_FINDERS];
        inquest->shares[find.source] += owed * find.share;
        inquest->shares[holder] -= owed * find.share;
    }
}

/* Answers within a CF are held by their own tasks, whoever passed them on. */
static void follow_back(Inquest *inquest, int giver, int fragment, float weight)
{
    const FragmentStore *store = &inquest->help->store;
    if (!store_reads_concepts(store, fragment)) {
        follow_holder(inquest, giver, fragment, weight);
    } else if (store->fragments[fragment].op == OP_CONCEPT) {
        const int owner = owner_of(inquest->system, store, fragment, inquest->target);
        follow_holder(inquest, owner == NO_TASK ? giver : owner, operand_of(store, fragment, 0),
                      weight);
    } else {
        for (int i = 0, total = 0; i < store->fragments[fragment].arity; i++)
            follow_back(inquest, giver, operand_of(store, fragment, i),
                        weight * share_of_operand(store, fragment, i, &total));
    }
}

static void find_finders(Loan *loan, const Help *help, const System *system, int target)
{
    Inquest inquest = {help, system, target, {0}};
    follow_back(&inquest, loan->giver, loan->fragment, 1);
    float total = 0;
    for (int i = 0; i < MOST_FINDERS; i++) {
        int best = loan->giver;
        for (int source = 0; source < SOURCES; source++)
            best = inquest.shares[source] > inquest.shares[best] ? source : best;
        if (i > 0 && inquest.shares[best] < LEAST_FINDERS_SHARE * total)
            break;
        loan->finders[i] = (Find){best, inquest.shares[best]};
        total += inquest.shares[best];
        inquest.shares[best] = 0;
    }
    for (int i = 0; i < MOST_FINDERS; i++)
        loan->finders[i].share = total > 0 ? loan->finders[i].share / total : (float)(i == 0);
}

/* The CF's loan, or else a free place, or else the loan that has mattered least. */
static Loan *place_for(Account *account, int fragment)
{
    Loan *least = account->loans;
    for (Loan *loan = account->loans; loan < account->loans + account->loan_count; loan++) {
        if (loan->fragment == fragment)
            return loan;
        if (weight_of(loan) < weight_of(least) ||
            (weight_of(loan) == weight_of(least) && loan->trial < least->trial))
            least = loan;
    }
    least = account->loan_count < MOST_LOANS ? &account->loans[account->loan_count++] : least;
    *least = (Loan){.fragment = fragment, .giver = NO_TASK};
    return least;
}

/* Once a CF has been of use, it stays the loan of whoever gave it then. */
static void note_loan(Help *help, const System *system, int target, const FragmentStore *from,
                      Loan news)
{
    if (news.giver == target || news.giver == NO_TASK)
        return;
    news.fragment = store_import(&help->store, from, news.fragment);
    must(news.fragment != NO_FRAGMENT);
    Loan *loan = place_for(&help->accounts[target], news.fragment);
    if (loan->giver == news.giver || weight_of(loan) > 0) {
        loan->picks += news.picks;
        return;
    }
    news.trial = system_epoch_start(system) - (system->trial % system->epoch ? 0 : system->epoch);
    news.picks = max_int(news.picks, 1);
    find_finders(&news, help, system, target);
    *loan = news;
}

static void note_concepts(Help *help, const System *system, int target, int fragment)
{
    const FragmentStore *store = &system->tasks[target]->learner.features.store;
    if (store->fragments[fragment].op == OP_CONCEPT)
        note_loan(help, system, target, store,
                  (Loan){.fragment = fragment, .giver = owner_of(system, store, fragment, target)});
    else if (store_reads_concepts(store, fragment))
        for (int i = 0; i < store->fragments[fragment].arity; i++)
            note_concepts(help, system, target, operand_of(store, fragment, i));
}

/*
 * A formula that the task's own search has put together is no loan, but the lent words in it are,
 * and those are winners too. XCSCFC's CFs come with no arrival.
 */
static void note_loans(Help *help, const System *system, int target)
{
    const Task *task = system->tasks[target];
    const Features *features = &task->learner.features;
    for (int i = 0; i < task->audition.winner_count; i++) {
        const Winner *each = &task->audition.winners[i];
        if (!each->reason.paired)
            note_loan(help, system, target, &task->audition.store,
                      (Loan){each->fragment, each->source, .kind = each->reason.kind});
    }
    for (int i = 0; i < task->inbox.arrival_count; i++) {
        const Arrival *each = &task->inbox.arrivals[i];
        if (!each->reason.paired &&
            (each->received < features->store.attributes ||
             features->notes[each->received].origin.kind == ORIGIN_RECEIVED))
            note_loan(help, system, target, &features->store,
                      (Loan){each->received, each->offer.source, .picks = each->count,
                             .kind = each->reason.kind});
    }
    for (int i = 0; i < task->learner.observed.count; i++) {
        const int fragment = task->learner.observed.entries[i].fragment;
        const Origin origin = features->notes[fragment].origin;
        if (task->learner.kind == LEARNER_XCSCFC && origin.kind == ORIGIN_RECEIVED)
            note_loan(help, system, target, &features->store,
                      (Loan){.fragment = fragment, .giver = origin.source});
        else
            note_concepts(help, system, target, fragment);
    }
}

static void share_gap(Help *help, const Learner *learner, Account *account, double gap)
{
    const ObservedList *list = &learner->observed;
    Audit audit = {help, account, false, &learner->features.store, {0}};
    for (int i = 0; i < list->count; i++)
        audit_fragment(&audit, list->entries[i].fragment,
                       list->entries[i].fitness / list->totals[list->count - 1]);
    for (int i = 0; i < account->loan_count; i++)
        *(gap > 0 ? &account->loans[i].gained : &account->loans[i].lost) +=
            fabs(gap) * (double)audit.owed[i];
}

static void compact(Help *help)
{
    int *ids = must_alloc((size_t)help->store.count, sizeof *ids);
    for (Account *each = help->accounts; each < help->accounts + help->task_count; each++)
        for (int i = 0; i < each->loan_count; i++)
            ids[each->loans[i].fragment] = 1;
    store_compact(&help->store, ids);
    for (Account *each = help->accounts; each < help->accounts + help->task_count; each++)
        for (int i = 0; i < each->loan_count; i++)
            each->loans[i].fragment = ids[each->loans[i].fragment];
    free(ids);
    help->compact_above = 2 * help->store.count + GARBAGE_ALLOWANCE;
}

void help_note(Help *help, const System *system, const double *twin_mistakes)
{
    if (system->setup.split)
        return;
    must(RESIZE(help->accounts, help->task_count, system->task_count));
    help->task_count = system->task_count;
    for (int task = 0; task < system->task_count; task++) {
        Account *account = &help->accounts[task];
        const double gap = twin_mistakes[task] - score_mistakes(&system->tasks[task]->score);
        note_loans(help, system, task);
        if (account->loan_count && gap != account->gap)
            share_gap(help, &system->tasks[task]->learner, account, gap - account->gap);
        const Inbox *inbox = &system->tasks[task]->inbox;
        for (int i = 0; !account->loan_count && gap != account->gap && i < inbox->source_count; i++)
            task_set_add(&account->drawn_on, inbox->sources[i]);
        account->gap = gap;
        account->hardship = system->tasks[task]->score.solved_in ? twin_mistakes[task] : 0;
    }
    if (help->store.count > help->compact_above)
        compact(help);
}

void help_note_beside(Help *help, const System *system, const System *twin)
{
    double mistakes[MAX_TASKS];
    for (int task = 0; task < system->task_count; task++)
        mistakes[task] = twin ? score_mistakes(&twin->tasks[task]->score)
                              : score_mistakes(&system->tasks[task]->score) + system->trial;
    help_note(help, system, mistakes);
}

bool help_lent_a_leaf(const Help *help, int task, const FragmentStore *store, int fragment)
{
    for (int i = 0; task < help->task_count && i < store->fragments[fragment].leaves; i++) {
        const uint32_t leaf = store_leaves(store, fragment)[i];
        for (int loan = 0; leaf >= MAX_ATTRIBUTES && loan < help->accounts[task].loan_count; loan++)
            if (store_has_leaf(&help->store, help->accounts[task].loans[loan].fragment, leaf))
                return true;
    }
    return false;
}
