/*
 * The screen's panels, which a tour can name. The row for NAME needs a View called NAME_panel. One
 * that the overview has no room for takes the place of the lists while it has the focus.
 */
#ifndef MXOF_SCENARIO_PANELS_H
#define MXOF_SCENARIO_PANELS_H

#define PANEL_LIST(PANEL)                                                                          \
    PANEL(PANEL_ACCURACY, accuracy)                                                                \
    PANEL(PANEL_RELATEDNESS, relatedness)                                                          \
    PANEL(PANEL_LISTS, lists)                                                                      \
    PANEL(PANEL_TRANSFERS, transfers)                                                              \
    PANEL(PANEL_ANSWERS, answers)

#define PANEL_ENUMERATOR(id, name) id,
typedef enum { PANEL_LIST(PANEL_ENUMERATOR) PANELS } PanelId;

#endif
