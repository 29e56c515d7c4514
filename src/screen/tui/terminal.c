#include "screen/tui/terminal.h"

#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/must.h"
#include "screen/tui/palette.h"
#include "screen/tui/signals.h"

enum { ESCAPE_MILLISECONDS = 25, LARGEST_SIDE = 1000, MOST_REPORTS = 8 };
/* These are beyond the codes that ncurses gives to terminfo's keys. */
enum { PASTE_START = 0x3FFE, PASTE_END, KEYPAD_CODES };

#define PASTE_PAUSE_SECONDS 1.0 /* after which its end must have been lost */

#define USE_RUN "; 'mxof run SCENARIO' needs no terminal"

struct Terminal {
    SCREEN *screen;
    int wake[2];
    Glyphs glyphs;
    int colours; /* 0 without colour */
    bool mouse;
    bool gone, hurried;
    double pasting_until;
    Colour themed[ROLES];        /* the theme that `pairs` was made for */
    short pairs[ROLES][ROLES];   /* by ink and paper; -1 until needed */
    Input reports[MOST_REPORTS]; /* from the mouse, yet to be read; the oldest is last */
    int report_count;
};

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value && (intptr_t)value != -1 ? value : "";
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static bool check_terminal(const char *name, MxofError *error)
{
    if (!isatty(STDOUT_FILENO) || !isatty(STDIN_FILENO))
        return error_failure(error, "standard %s is not a terminal" USE_RUN,
                             isatty(STDOUT_FILENO) ? "input" : "output");
    if (!name || !*name)
        return error_failure(error, "TERM is not set" USE_RUN);
    int status;
    if (setupterm(name, STDOUT_FILENO, &status) != OK)
        return error_failure(error, "the terminal type TERM=%.60s is unknown" USE_RUN, name);
    return *capability("cup") ||
           error_failure(error, "the terminal type TERM=%.60s cannot move its cursor" USE_RUN,
                         name);
}

/* Before ncurses starts, so that it leaves these signals alone. */
static void catch_signals(const Terminal *terminal)
{
    static const char *const restoring[] = {"BD", "sgr0", "rmkx", "cnorm", "rmcup"};
    Text farewell = {0};
    if (terminal->mouse && *capability("kmous"))
        text_add(&farewell, "\033[?1006;1000l");
    for (int i = 0; i < COUNT_OF(restoring); i++)
        text_add_bytes(&farewell, capability(restoring[i]), strcspn(capability(restoring[i]), "$"));
    struct termios modes;
    tcgetattr(STDIN_FILENO, &modes);
    signals_catch(terminal->wake[1], text_string(&farewell), &modes);
    text_free(&farewell);
}

/* What terminals and multiplexers send whatever TERM says. The keypad's are ESC O and a letter. */
static void define_common_keys(void)
{
    static const struct {
        const char *sequence;
        int key;
    } keys[] = {{"\033[1~", KEY_HOME}, {"\033[7~", KEY_HOME},      {"\033[H", KEY_HOME},
                {"\033OH", KEY_HOME},  {"\033[4~", KEY_END},       {"\033[8~", KEY_END},
                {"\033[F", KEY_END},   {"\033OF", KEY_END},        {"\033[A", KEY_UP},
                {"\033[B", KEY_DOWN},  {"\033[C", KEY_RIGHT},      {"\033[D", KEY_LEFT},
                {"\033OM", KEY_ENTER}, {"\033[200~", PASTE_START}, {"\033[201~", PASTE_END}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        define_key(keys[i].sequence, keys[i].key);
    for (int sign = '*'; sign <= '9'; sign++)
        define_key((char[]){'\033', 'O', (char)(sign + 'j' - '*'), '\0'}, KEYPAD_CODES + sign);
}

static void bracket_pastes(bool on)
{
    fputs(capability(on ? "BE" : "BD"), stdout);
    fflush(stdout);
}

static void leave_screen(void)
{
    bracket_pastes(false);
    endwin();
}

static void set_modes(Terminal *terminal)
{
    bracket_pastes(true);
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    define_common_keys();
    nodelay(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    curs_set(0);
    if (!is_set("ESCDELAY"))
        set_escdelay(ESCAPE_MILLISECONDS);
    if (!is_set("NO_COLOR") && has_colors() && start_color() == OK && use_default_colors() == OK)
        terminal->colours = COLORS;
    if (!terminal->mouse)
        return;
    mouseinterval(0);
    /* After a press that the mask leaves out, ncurses blocks for more input despite nodelay. */
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON2_PRESSED | BUTTON2_RELEASED |
                  BUTTON3_PRESSED | BUTTON3_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED,
              NULL);
}

Terminal *terminal_open(bool ascii, bool mouse, MxofError *error)
{
    const char *name = getenv("TERM");
    int wake[2];
    if (!check_terminal(name, error))
        return NULL;
    if (pipe(wake) != 0) {
        error_failure(error, "cannot open a pipe");
        return NULL;
    }
    Terminal *terminal = must_alloc(1, sizeof *terminal);
    const bool console = name && strncmp(name, "linux", strlen("linux")) == 0;
    *terminal = (Terminal){.wake = {wake[0], wake[1]},
                           .mouse = mouse,
                           .glyphs = console ? GLYPHS_CONSOLE : GLYPHS_UNICODE};
    if (ascii || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        terminal->glyphs = GLYPHS_ASCII;
    for (int i = 0; i < 2; i++)
        fcntl(wake[i], F_SETFL, O_NONBLOCK);
    catch_signals(terminal);
    del_curterm(cur_term);
    terminal->screen = newterm(NULL, stdout, stdin);
    if (!terminal->screen) {
        error_failure(error, "cannot start the screen" USE_RUN);
        terminal_close(terminal);
        return NULL;
    }
    set_modes(terminal);
    return terminal;
}

int terminal_close(Terminal *terminal)
{
    if (terminal->screen) {
        leave_screen();
        delscreen(terminal->screen);
    }
    const int number = signals_release();
    close(terminal->wake[0]);
    close(terminal->wake[1]);
    free(terminal);
    return number;
}

int terminal_wake_fd(const Terminal *terminal)
{
    return terminal->wake[1];
}

void terminal_prepare(const Terminal *terminal, Canvas *canvas)
{
    canvas->glyphs = terminal->glyphs;
    canvas->shaded = terminal->colours >= 256;
    canvas_reset(canvas, clamp_int(COLS, 1, LARGEST_SIDE), clamp_int(LINES, 1, LARGEST_SIDE));
}

static short pair_of(Terminal *terminal, const Theme *theme, Style style)
{
    short *pair = &terminal->pairs[style.ink][style.paper];
    if (terminal->colours == 0)
        return 0;
    if (*pair >= 0)
        return *pair;
    int ink = palette_number(theme_ink(theme, style.ink, style.paper), terminal->colours);
    const int paper = palette_number(theme->colours[style.paper], terminal->colours);
    /* On a theme's own background, the terminal's default ink may be invisible. */
    if (paper >= 0 && (ink < 0 || ink == paper))
        ink = palette_number(theme_ink(theme, ROLE_CONTRAST, style.paper), terminal->colours);
    return *pair = (short)max_int(0, alloc_pair(ink, paper));
}

void terminal_show(Terminal *terminal, const Canvas *canvas, const Theme *theme)
{
    if (memcmp(terminal->themed, theme->colours, sizeof theme->colours) != 0 ||
        terminal->pairs[ROLE_CONTRAST][ROLE_CONTRAST] == 0) {
        memcpy(terminal->themed, theme->colours, sizeof theme->colours);
        memset(terminal->pairs, -1, sizeof terminal->pairs);
        terminal_repaint(terminal);
    }
    cchar_t row[LARGEST_SIDE];
    for (int y = 0; y < canvas->height; y++) {
        int count = 0;
        for (int x = 0; x < canvas->width; x++) {
            const Cell *cell = canvas_cell(canvas, x, y);
            wchar_t text[CELL_MARKS + 2] = {(wchar_t)cell->code};
            for (int i = 0; i < CELL_MARKS; i++)
                text[i + 1] = (wchar_t)cell->marks[i];
            const attr_t attributes = (cell->style.flags & STYLE_BOLD ? A_BOLD : 0) |
                                      (cell->style.flags & STYLE_REVERSE ? A_REVERSE : 0);
            if (cell->code)
                setcchar(&row[count++], text, attributes, pair_of(terminal, theme, cell->style),
                         NULL);
        }
        mvadd_wchnstr(y, 0, row, count);
    }
    refresh();
}

void terminal_repaint(Terminal *terminal)
{
    (void)terminal;
    clearok(curscr, TRUE);
}

static void follow_size(Terminal *terminal)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(min_int(size.ws_row, LARGEST_SIDE), min_int(size.ws_col, LARGEST_SIDE));
    terminal_repaint(terminal);
}

static void answer_signals(Terminal *terminal)
{
    const bool suspended = signals_take_suspend();
    if (suspended)
        signals_suspend(leave_screen);
    const bool continued = signals_take_continue() || suspended;
    if (continued) {
        reset_prog_mode();
        bracket_pastes(true);
        refresh();
    }
    if (signals_take_resize() || continued)
        follow_size(terminal);
}

void terminal_wait(Terminal *terminal, int milliseconds)
{
    struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {terminal->wake[0], POLLIN, 0}};
    if (poll(sources, 2, milliseconds) > 0 && sources[0].revents) {
        /* Readable with nothing to read is the end of input, which may come without SIGHUP. */
        int waiting = 0;
        terminal->gone = sources[0].revents != POLLIN ||
                         ioctl(STDIN_FILENO, FIONREAD, &waiting) != 0 || waiting == 0;
    }
    char drained[64];
    while (read(terminal->wake[0], drained, sizeof drained) > 0)
        continue;
    if (!terminal->gone)
        answer_signals(terminal);
}

static InputKind kind_of_report(mmask_t state)
{
    if (state & BUTTON1_PRESSED)
        return INPUT_CLICK;
    if (state & BUTTON4_PRESSED)
        return INPUT_WHEEL_UP;
    return state & BUTTON5_PRESSED ? INPUT_WHEEL_DOWN : INPUT_NONE;
}

/* Reports that arrive together are all behind one KEY_MOUSE, and come out newest first. */
static void collect_reports(Terminal *terminal)
{
    for (MEVENT event; terminal->report_count < MOST_REPORTS && getmouse(&event) == OK;) {
        const InputKind kind = kind_of_report(event.bstate);
        if (kind != INPUT_NONE)
            terminal->reports[terminal->report_count++] = (Input){kind, .x = event.x, .y = event.y};
    }
}

/* A key that ncurses read together with a mouse report misses its change of CR to NL. */
static uint32_t plain_key(wint_t key)
{
    if (key == '\r')
        return PRESS_ENTER;
    return key == '\b' ? PRESS_BACKSPACE : (uint32_t)key;
}

static uint32_t special_key(wint_t key)
{
    static const struct {
        wint_t curses;
        uint32_t ours;
    } keys[] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},
        {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_F(1), PRESS_F1},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
    };
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].curses == key)
            return keys[i].ours;
    return key > KEYPAD_CODES ? key - KEYPAD_CODES : 0;
}

/* A sequence that terminfo does not know must not be taken for Esc and a run of commands. */
static bool swallow_unknown_sequence(void)
{
    const int introducer = getch();
    if (introducer != '[' && introducer != 'O') {
        if (introducer != ERR)
            ungetch(introducer);
        return false;
    }
    int byte = getch();
    while (byte >= ' ' && byte < '@')
        byte = getch();
    return true;
}

Input terminal_read(Terminal *terminal)
{
    if (terminal->gone || signals_want_quit())
        return (Input){.kind = INPUT_QUIT};
    wint_t key = 0;
    int result = OK;
    while (terminal->report_count == 0 && (result = get_wch(&key)) == KEY_CODE_YES &&
           key == KEY_MOUSE)
        collect_reports(terminal);
    if (terminal->report_count > 0)
        return terminal->reports[--terminal->report_count];
    Input input = {.kind = result == ERR ? INPUT_NONE : INPUT_KEY, .hurried = terminal->hurried};
    terminal->hurried = result != ERR;
    if (result == ERR)
        return input;
    const bool special = result == KEY_CODE_YES;
    input.pasted = !(special && key == PASTE_END) && clock_now() < terminal->pasting_until;
    terminal->pasting_until =
        input.pasted || (special && key == PASTE_START) ? clock_now() + PASTE_PAUSE_SECONDS : 0;
    if (special)
        input.key = input.pasted ? 0 : special_key(key);
    else if (key != PRESS_ESCAPE || !swallow_unknown_sequence())
        input.key = plain_key(key);
    return input;
}
