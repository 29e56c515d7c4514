/* Why a CF was transferred: Algorithm 1 with the numbers that it ran on, and what came of it. */
#include "base/must.h"
#include "screen/draw/tree.h"
#include "screen/tui/views.h"
#include "screen/tui/widgets.h"

typedef enum { BUTTON_CF, BUTTON_EXPERIMENT, BUTTONS } Button;

typedef struct {
    int button;
    Transfer transfer; /* a copy, which outlives the journal's; its CF is in `store` */
    FragmentStore store;
    int original; /* of an analogy, in `store`; or NO_FRAGMENT */
} State;

static void begin_step(Pen *pen, const char *label)
{
    pen_printf(pen, plain(ROLE_MUTED), "%-8s", label);
}

static void draw_algorithm(Pen *pen, const Arrival *arrival)
{
    const Style text = plain(ROLE_TEXT);
    const Offer *offer = &arrival->offer;
    const double threshold = arrival->threshold;
    const double relss = offer->relss;
    const double fitness = arrival->fitness;
    const double shared = arrival->common.source_fitness;
    const double vote = offer->vote;
    pen_heading(pen, "Algorithm 1, as it ran the first time, on the lists of that epoch's start");
    begin_step(pen, "line 2");
    pen_wrapf(pen, text, "A threshold is drawn at random: %.3f", threshold);
    begin_step(pen, "line 4");
    pen_wrapf(pen, text, "Is the source related enough?  RelSS %.3f >= %.3f  ✓", relss, threshold);
    begin_step(pen, "line 8");
    pen_wrapf(pen, text,
              "RelCfS = RelSS × its fitness / the mean of the %d shared CF%s\n       = %.3f × %.4f "
              "/ %.4f = %.3f",
              arrival->common.count, plural(arrival->common.count), relss, fitness,
              shared / arrival->common.count, (double)offer->relcfs);
    begin_step(pen, "line 9");
    pen_wrapf(pen, text, "Is the CF good enough?  RelCfS %.3f >= %.3f  ✓", (double)offer->relcfs,
              threshold);
    begin_step(pen, "line 10");
    pen_wrapf(pen, text,
              "Adjusted vote = fitness × shared in target / in source × RelSS\n       = %.4f × "
              "%.4f / %.4f × %.3f = %.4f",
              fitness, (double)arrival->common.target_fitness, shared, relss, vote);
    begin_step(pen, "line 12");
    pen_wrapf(pen, text, "It wins the roulette among the %d CF%s that passed.", arrival->rivals,
              plural(arrival->rivals));
    begin_step(pen, "then");
    pen_wrapf(pen, text, "It beats the target's own list (%.4f), with a chance of %.1f%%.",
              (double)arrival->own_fitness, 100 * vote / (vote + (double)arrival->own_fitness));
}

static void draw_reason(Pen *pen, const Snapshot *snapshot, const Transfer *transfer)
{
    Text sentence = {0};
    reason_describe(&sentence, transfer->arrival.reason,
                    task_name(snapshot, transfer->arrival.offer.source),
                    task_name(snapshot, transfer->target));
    pen_wrapf(pen, plain(ROLE_TEXT), "%s.", text_string(&sentence));
    text_free(&sentence);
}

static void draw_audition(Pen *pen, const Snapshot *snapshot, const Transfer *transfer)
{
    enum { LABEL_WIDTH = 18, BAR_WIDTH = 40 };
    const Reason reason = transfer->arrival.reason;
    pen_heading(pen, "Why it was taken");
    draw_reason(pen, snapshot, transfer);
    const int width = min_int(BAR_WIDTH, pen->width - LABEL_WIDTH);
    for (int plain_input = 0; plain_input < 2; plain_input++) {
        const float share = plain_input ? reason.plain_share : reason.share;
        pen_text(pen, plain(ROLE_MUTED), plain_input ? "best plain input" : "this CF");
        pen->x = LABEL_WIDTH;
        pen_repeat(pen, plain(ROLE_BORDER), U'·', width);
        pen->x = LABEL_WIDTH;
        pen_repeat(pen, plain(plain_input ? ROLE_MUTED : ROLE_GOOD), U'█',
                   (int)(share * (float)width + (plain_input ? 0.5F : 0.99F)));
        pen_newline(pen);
    }
    if (reason.paired)
        pen_wrap(pen, plain(ROLE_MUTED),
                 "It was tested together with an input or another CF. Under an XOR, the "
                 "right part shows nothing by itself.");
}

static void draw_extension(Pen *pen, const Arrival *arrival, double least)
{

    pen_move(pen, 0, pen->y + 1);
    pen_wrapf(pen, bold(ROLE_ACCENT), "By %s, our extension, and not by Algorithm 1",
              arrival->rule->noun);
    pen_wrap(pen, plain(ROLE_TEXT), arrival->rule->about);
    if (arrival->rule != &probing_rule)
        return;
    pen->y++;
    pen_wrapf(pen, plain(ROLE_TEXT),
              "Its fitness there was %.4f. RelSS was %.3f and RelCfS %.3f, so Algorithm 1 %s.",
              (double)arrival->fitness, (double)arrival->offer.relss, (double)arrival->offer.relcfs,
              (double)arrival->offer.gate < least ? "could never have offered it"
                                                  : "might also have offered it");
}

/* A strip of the inputs, squeezed to fit, on which those that a CF reads are lit. */
static void draw_footprint(const App *app, Pen *pen, const FragmentStore *store, int cf, int inputs,
                           int source)
{
    enum { LABEL_WIDTH = 10 };
    pen->x = LABEL_WIDTH;
    const int width = min_int(2 * inputs, pen_room(pen));
    pen_repeat(pen, plain(ROLE_BORDER), U'·', width);
    /* Concepts come last, and have no place on the strip. */
    for (int i = 0; i < store->fragments[cf].leaves && store_leaves(store, cf)[i] < MAX_ATTRIBUTES;
         i++) {
        pen->x = LABEL_WIDTH + (int)store_leaves(store, cf)[i] * width / inputs;
        pen_repeat(pen, bold(task_role(source)), U'█', max_int(1, width / inputs));
    }
    pen_move(pen, LABEL_WIDTH, pen->y + 1);
    fragment_draw(pen, app_notation(app, store), cf, pen_room(pen), false);
    pen_newline(pen);
}

static void draw_analogy(const App *app, Pen *pen, const State *state)
{
    const Transfer *transfer = &state->transfer;
    const int inputs = max_int(app->snapshot->tasks[transfer->target].attributes,
                               1 + store_last_attribute(&state->store, state->original));
    pen_heading(pen, "The same shape, on other inputs");
    pen_text(pen, plain(ROLE_MUTED), "original");
    draw_footprint(app, pen, &state->store, state->original, inputs,
                   transfer->arrival.offer.source);
    pen_text(pen, plain(ROLE_MUTED), "copy");
    draw_footprint(app, pen, &state->store, transfer->fragment, inputs, transfer->target);
}

static void draw_outcome(Pen *pen, const Transfer *transfer)
{
    const Numeral when = numeral_grouped(transfer->fate_trial);
    pen_heading(pen, "Its fate");
    draw_fate(pen, transfer);
    pen->x = 12;
    if (transfer->fate == FATE_IN_RULES)
        pen_wrapf(pen, plain(ROLE_TEXT),
                  "It is used in %d rule%s, but has not earned a place in the list.",
                  transfer->rules, plural(transfer->rules));
    else if (transfer->fate == FATE_ADOPTED)
        pen_wrapf(pen, plain(ROLE_TEXT),
                  "It entered the target's Observed List at trial %s, when %d rule%s used it.%s",
                  when.text, transfer->rules, plural(transfer->rules),
                  transfer->own_work ? " The target had also built it itself." : "");
    else if (transfer->most_rules)
        pen_wrapf(pen, plain(ROLE_TEXT),
                  "It was used in up to %d rule%s, and the last was gone by trial %s.",
                  transfer->most_rules, plural(transfer->most_rules), when.text);
    else
        pen_wrap(pen, plain(ROLE_TEXT),
                 "No rule held it at the end of its epoch: it became part of a larger CF, or its "
                 "rule was subsumed or deleted.");
}

static void update(App *app, Pane *pane)
{
    const Snapshot *snapshot = app->snapshot;
    State *state = pane->state;
    Transfer *transfer = &state->transfer;
    const int fragment = transfer->fragment;
    const int known = store_find(&snapshot->journal.store, &state->store, fragment);
    for (int i = 0; i < snapshot->journal.transfer_count; i++)
        if (snapshot->journal.transfers[i].serial == transfer->serial &&
            snapshot->journal.transfers[i].fragment == known)
            *transfer = snapshot->journal.transfers[i];
    transfer->fragment = fragment;
    app_choose_cf(app, &state->store, fragment);
}

static void draw(const App *app, const Pane *pane, Pen *pen)
{
    const Snapshot *snapshot = app->snapshot;
    const State *state = pane->state;
    const Transfer *transfer = &state->transfer;
    if (transfer->target >= snapshot->task_count || transfer->first_trial > snapshot->trial) {
        draw_placeholder(pen, "This transfer has not happened at this moment.");
        return;
    }
    draw_task(pen, snapshot, transfer->arrival.offer.source);
    pen_text(pen, plain(ROLE_MUTED), " → ");
    draw_task(pen, snapshot, transfer->target);
    pen->x += 2;
    fragment_draw(pen, app_notation(app, &state->store), transfer->fragment, MAX_FORMULA, false);
    pen_newline(pen);
    pen_wrapf(pen, plain(ROLE_MUTED), "Picked %s time%s, from the epoch that ended at trial %s.",
              numeral_grouped(transfer->arrival.count).text, plural(transfer->arrival.count),
              numeral_grouped(transfer->first_trial).text);
    draw_buttons(pen, (const char *const[]){"The CF", "Did it help?", NULL}, state->button);
    if (arrival_was_auditioned(&transfer->arrival))
        draw_audition(pen, snapshot, transfer);
    if (state->original != NO_FRAGMENT)
        draw_analogy(app, pen, state);
    if (transfer->arrival.rule)
        draw_extension(pen, &transfer->arrival,
                       scenario_parameters(snapshot->scenario, transfer->target).min_relatedness);
    else
        draw_algorithm(pen, &transfer->arrival);
    draw_outcome(pen, transfer);
}

static bool act(App *app, Pane *pane, Action action)
{
    State *state = pane->state;
    state->button = clamp_int(state->button + sideways(action), 0, BUTTONS - 1);
    if (action != ACTION_INSPECT)
        return sideways(action) != 0;
    if (state->button == BUTTON_CF)
        fragment_page_open(app, &state->store, state->transfer.fragment);
    else if (state->transfer.target < app->snapshot->task_count)
        experiment_page_open_cf(app, &state->transfer, &state->store);
    return true;
}

static bool pick(App *app, Pane *pane, int item)
{
    (void)app;
    ((State *)pane->state)->button = item;
    return true;
}

static void release(Pane *pane)
{
    store_free(&((State *)pane->state)->store);
}

static const View transfer_page = {
    .title = "Why transferred?",
    .hints = "←→ Enter choose|↑↓ scroll",
    .about = "Algorithm 1 lets a CF through only if both its source and the CF itself pass one "
             "random threshold, so related tasks and their best CFs pass most often. The vote then "
             "converts its fitness to the target's scale, by comparing how the two tasks value the "
             "CFs that they share. With that vote it competes against the target's own list.",
    .state_size = sizeof(State),
    .scrolls = true,
    .draw = draw,
    .update = update,
    .act = act,
    .pick = pick,
    .close = release,
};

void transfer_page_open(App *app, const Transfer *transfer)
{
    const FragmentStore *from = &app->snapshot->journal.store;
    State *state = app_open(app, &transfer_page);
    must(store_init(&state->store, from->attributes));
    state->transfer = *transfer;
    state->transfer.fragment = store_import(&state->store, from, transfer->fragment);
    state->original = transfer->original == NO_FRAGMENT
                          ? NO_FRAGMENT
                          : store_import(&state->store, from, transfer->original);
    must(!state->store.failed);
}
