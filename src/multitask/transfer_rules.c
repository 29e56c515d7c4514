#include "multitask/transfer_rules.h"

#define NAME(mode, name) #name,
#define RULE(mode, name) &name##_rule,

const char *const transfer_names[] = {TRANSFER_MODE_LIST(NAME) NULL};
const TransferRule *const transfer_rules[TRANSFER_MODES] = {TRANSFER_MODE_LIST(RULE)};

const char hint_name[] = "hint";

const TransferRule off_rule = {.by_relatedness = false};
const TransferRule relatedness_rule = {.by_relatedness = true};

const TransferRule auto_rule = {
    .lists = true,
    .answers = true,
    .shapes = true,
    .noun = "audition",
    .about = "This is a CF that the source lists, or a part of its answer.",
};
const TransferRule analogy_rule = {
    .shapes = true,
    .noun = "analogy",
    .about = "This has the shape of the source's answer or hint, or of a part of it, on inputs of "
             "its own.",
};

static const TransferRule hint_rule = {.noun = "hint", .about = "A person offered this formula."};
static const TransferRule teacher_rule = {
    .noun = "teacher", .about = "This comes from a frozen task of an earlier run."};
static const TransferRule concept_rule = {
    .noun = "concept",
    .about = "This is a solved task's whole answer, as one leaf. It is worked out from the inputs, "
             "and is never that task's true label."};

const TransferRule *winner_rule(const Winner *winner)
{
    switch (winner->reason.kind) {
    case CANDIDATE_HINT: return &hint_rule;
    case CANDIDATE_ANSWER: return &concept_rule;
    case CANDIDATE_SHAPE: return &analogy_rule;
    default: return winner->source < FIRST_TEACHER ? &auto_rule : &teacher_rule;
    }
}

static void add_share(Text *out, float share)
{
    text_printf(out,
                share < 0.001F   ? "%.2f%%"
                : share < 0.095F ? "%.1f%%"
                                 : "%.0f%%",
                100 * (double)share);
}

void reason_describe(Text *out, Reason reason, const char *source, const char *target)
{
    static const char *const phrases[CANDIDATE_KINDS][2] = {
        [CANDIDATE_HINT] = {"The ", ""},
        [CANDIDATE_ANSWER] = {"", "'s answer"},
        [CANDIDATE_PART] = {"A part of ", "'s answer"},
        [CANDIDATE_LISTED] = {"A CF of ", "'s"},
        [CANDIDATE_SHAPE] = {"A shape from ", "'s answer"},
    };
    const bool of_hint = reason.kind == CANDIDATE_SHAPE && source == hint_name;
    text_printf(out, "%s%s%s%s explains ", of_hint ? "A shape from the " : phrases[reason.kind][0],
                source, of_hint ? "" : phrases[reason.kind][1],
                reason.paired ? ", with other inputs," : "");
    add_share(out, reason.share);
    text_printf(out, " of %s's mistakes; the best plain input explains ", target);
    add_share(out, reason.plain_share);
}
