#include "learner/multitask/transfer_rules.h"

#define NAME(mode, name) #name,
#define RULE(mode, name) &name##_rule,

const char *const transfer_names[] = {TRANSFER_MODE_LIST(NAME) NULL};
const TransferRule *const transfer_rules[TRANSFER_MODES] = {TRANSFER_MODE_LIST(RULE)};

const char hint_name[] = "hint";

const TransferRule off_rule = {.by_relatedness = false};
const TransferRule relatedness_rule = {.by_relatedness = true};

const TransferRule auto_rule = {.lists = true, .answers = true, .shapes = true};
const TransferRule analogy_rule = {.shapes = true};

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
        [CANDIDATE_TERM] = {"A test on a number of ", "'s"},
        [CANDIDATE_BUILT] = {"A test built by ", ""},
    };
    const bool of_hint = reason.kind == CANDIDATE_SHAPE && source == hint_name;
    text_printf(out, "%s%s%s%s explains ", of_hint ? "A shape from the " : phrases[reason.kind][0],
                source, of_hint ? "" : phrases[reason.kind][1],
                reason.paired ? ", with other inputs," : "");
    add_share(out, reason.share);
    text_printf(out, " of what %s cannot without it; the best plain input explains ", target);
    add_share(out, reason.plain_share);
}
