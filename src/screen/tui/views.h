/* The panels and pages. Each has a file of its own under panels/ or pages/. */
#ifndef MXOF_SCREEN_TUI_VIEWS_H
#define MXOF_SCREEN_TUI_VIEWS_H

#include "screen/tui/app.h"

#define PANEL_DECLARATION(id, name) extern const View name##_panel;
PANEL_LIST(PANEL_DECLARATION)

extern const View *const overview_panels[PANELS];

#define PAGE_DECLARATION(action, name, key, help) extern const View name##_page;
PAGE_LIST(PAGE_DECLARATION)

extern const View trial_page, export_page;

/* Pages that are about something. */
void fragment_page_open(App *app, const FragmentStore *store, int fragment);
void fragment_page_open_signed(App *app, const FragmentStore *store, Literal literal);
void pair_page_open(App *app, int source, int target);
void transfer_page_open(App *app, const Transfer *transfer);
void task_page_open(App *app);
void rules_page_open_for_cf(App *app); /* the subject's */

/* Did a source help, or with NO_TASK all of them? Did one CF, which is in `store`? */
void experiment_page_open_source(App *app, int source, int target);
void experiment_page_open_cf(App *app, const Transfer *transfer, const FragmentStore *store);

void help_page_toggle(App *app);
void trial_page_open(App *app);
void export_page_open(App *app);

#endif
