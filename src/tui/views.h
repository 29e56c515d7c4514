/* The panels and pages. Each has a file of its own under panels/ or pages/. */
#ifndef MXOF_TUI_VIEWS_H
#define MXOF_TUI_VIEWS_H

#include "tui/app.h"

extern const View accuracy_panel, relatedness_panel, lists_panel, transfers_panel;

extern const View charts_page, rules_page, trial_page, network_page, events_page, confusion_page,
    aselm_page, what_if_page, export_page;

/* Pages that are about something. */
void fragment_page_open(App *app, const FragmentStore *store, int fragment);
void pair_page_open(App *app, int source, int target);
void transfer_page_open(App *app, const Transfer *transfer);
void help_page_toggle(App *app);
void trial_page_open(App *app);
void export_page_open(App *app);

#endif
