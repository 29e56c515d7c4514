#include "screen/tui/actions.h"

#include "scenario/panels.h"

#define PAGE_BINDING(action, name, key, help) [action] = {{0}, key, help, NULL},

const Binding bindings[ACTIONS] = {
    [ACTION_PAUSE] = {{' '}, "Space", "pause or resume; go on with the tour", "Run"},
    [ACTION_STEP] = {{'.'}, ".", "step one epoch", NULL},
    [ACTION_FASTER] = {{'+', '='}, "+ -", "faster, slower", NULL},
    [ACTION_SLOWER] = {.keys = {'-', '_'}},
    [ACTION_RESTART] = {{'r'},
                        "r R",
                        "restart, from the file if that has changed; with the next seed",
                        NULL},
    [ACTION_RESEED] = {.keys = {'R'}},
    [ACTION_UNDO] = {{'u'}, "u", "undo a change", NULL},

    [ACTION_NEXT_PANEL] = {{PRESS_TAB}, "Tab 1-5", "move between panels", "Look"},
    [ACTION_PREVIOUS_PANEL] = {.keys = {PRESS_BACK_TAB}},

    [ACTION_UP] = {{PRESS_UP, 'k'}, "arrows hjkl", "move within a panel, or scroll", NULL},
    [ACTION_DOWN] = {.keys = {PRESS_DOWN, 'j'}},
    [ACTION_LEFT] = {.keys = {PRESS_LEFT, 'h'}},
    [ACTION_RIGHT] = {.keys = {PRESS_RIGHT, 'l'}},
    [ACTION_PAGE_UP] = {{PRESS_PAGE_UP},
                        "PgUp PgDn",
                        "move by a page; with a caption, by a step",
                        NULL},
    [ACTION_PAGE_DOWN] = {.keys = {PRESS_PAGE_DOWN}},
    [ACTION_FIRST] = {{'g'}, "g G", "go to the top, the bottom", NULL},
    [ACTION_LAST] = {.keys = {'G'}},
    [ACTION_INSPECT] = {{PRESS_ENTER}, "Enter", "ask why: inspect the selection", NULL},
    [ACTION_BACK] = {{PRESS_ESCAPE, PRESS_BACKSPACE}, "Esc", "go back; hide the caption", NULL},
    [ACTION_ZOOM] = {{'z'}, "z", "zoom the panel", NULL},
    [ACTION_VARY] = {{'f'}, "f", "change the view's filter, order or measure", NULL},
    [ACTION_SEARCH] = {{'/'}, "/", "search the rules", NULL},

    [ACTION_EARLIER] = {{'['}, "[ ]", "move back and forth in time", "Time"},
    [ACTION_LATER] = {.keys = {']'}},
    [ACTION_PREVIOUS_EVENT] = {{'{'}, "{ }", "jump to the previous or next event", NULL},
    [ACTION_NEXT_EVENT] = {.keys = {'}'}},
    [ACTION_START] = {{PRESS_HOME}, "Home End", "go to the start; return to the present", NULL},
    [ACTION_PRESENT] = {.keys = {PRESS_END}},
    [ACTION_AUTO_PAUSE] = {{'p'}, "p", "pause by itself at events", NULL},

    [ACTION_TRIAL] = {{'o'}, "o", "one trial in slow motion", "Views"},
    [ACTION_SAVE] = {{'s'}, "s", "save this moment as a model, or the sheet as a scenario", NULL},
    [ACTION_EXPORT] = {{'e'}, "e", "export SVG, DOT or CSV", NULL},

    [ACTION_THEME] = {{'t'}, "t", "next theme", "Program"},
    [ACTION_HELP] = {{'?', PRESS_F1}, "?", "help on this view, and a glossary", NULL},
    [ACTION_REPAINT] = {{PRESS_CTRL_L}, "Ctrl-L", "repaint", NULL},
    [ACTION_MENU] = {{'m'}, "m", "choose another lesson or scenario", NULL},
    [ACTION_QUIT] = {{'q'}, "q", "quit", NULL},
    PAGE_LIST(PAGE_BINDING)};

/* A page's key is its label. */
static uint32_t key_of(const Binding *binding, int index)
{
    return !binding->keys[0] && binding->label ? (unsigned char)*binding->label
                                               : binding->keys[index];
}

Action action_of_key(uint32_t key)
{
    if (key >= '1' && key < '1' + PANELS)
        return ACTION_PANEL;
    for (Action action = 0; key && action < ACTIONS; action++)
        for (int i = 0; i < COUNT_OF(bindings[action].keys); i++)
            if (key_of(&bindings[action], i) == key)
                return action;
    return ACTIONS;
}
