#include "support/tty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

/* Only a hang takes this long. */
#define PATIENCE_SECONDS 60.0

static void set_size(Tty *tty, int width, int height)
{
    const struct winsize size = {(unsigned short)height, (unsigned short)width, 0, 0};
    tty->width = width;
    tty->height = height;
    /* A fresh emulator, since the program repaints and libvterm's own resizing can abort. */
    if (tty->vterm)
        vterm_free(tty->vterm);
    tty->vterm = vterm_new(max_int(height, 2), max_int(width, 2));
    vterm_set_utf8(tty->vterm, 1);
    vterm_screen_reset(vterm_obtain_screen(tty->vterm), 1);
    assert_int_equal(ioctl(tty->master, TIOCSWINSZ, &size), 0);
}

static Tty start(int width, int height, const char *environment, const char *arguments,
                 bool controlling)
{
    Tty tty = {.master = posix_openpt(O_RDWR | O_NOCTTY)};
    require(tty.master >= 0 && grantpt(tty.master) == 0 && unlockpt(tty.master) == 0,
            "no pseudo-terminal");
    tty.slave = open(ptsname(tty.master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    fcntl(tty.master, F_SETFD, FD_CLOEXEC);
    set_size(&tty, width, height);
    Text command = {0};
    text_printf(&command,
                "unset NO_COLOR ESCDELAY LC_ALL LC_CTYPE LINES COLUMNS; ulimit -c 0; exec env "
                "TERM=xterm-256color LANG=C.UTF-8 %s \"$MXOF\" %s",
                environment, arguments);
    tty.pid = fork();
    if (tty.pid == 0) {
        setsid();
        if (controlling)
            ioctl(tty.slave, TIOCSCTTY, 0);
        for (int fd = 0; fd < 3; fd++)
            dup2(tty.slave, fd);
        signal(SIGINT, SIG_DFL);
        signal(SIGHUP, SIG_DFL);
        program_become(text_string(&command));
    }
    text_free(&command);
    return tty;
}

Tty tty_start(int width, int height, const char *environment, const char *arguments)
{
    return start(width, height, environment, arguments, true);
}

Tty tty_start_detached(const char *arguments)
{
    return start(80, 24, "", arguments, false);
}

bool tty_pump(Tty *tty, int milliseconds)
{
    struct pollfd source = {tty->master, POLLIN, 0};
    char bytes[1 << 14];
    const ssize_t count =
        poll(&source, 1, milliseconds) > 0 ? read(tty->master, bytes, sizeof bytes) : 0;
    if (count <= 0)
        return false;
    text_add_bytes(&tty->output, bytes, (size_t)count);
    vterm_input_write(tty->vterm, bytes, (size_t)count);
    return true;
}

void tty_send(Tty *tty, const char *keys)
{
    assert_int_equal(write(tty->master, keys, strlen(keys)), strlen(keys));
}

void tty_resize(Tty *tty, int width, int height)
{
    set_size(tty, width, height);
}

void tty_mouse(Tty *tty, int button, int x, int y)
{
    char report[64];
    snprintf(report, sizeof report, "\033[<%d;%d;%dM", button, x + 1, y + 1);
    tty_send(tty, report);
    report[strlen(report) - 1] = 'm';
    if (button == 0)
        tty_send(tty, report);
}

/* What has arrived so far, which may end in the middle of a frame. */
static const char *glance(Tty *tty)
{
    text_clear(&tty->screen);
    for (int y = 0; y < tty->height; y++) {
        for (int x = 0; x < tty->width; x++) {
            VTermScreenCell cell;
            vterm_screen_get_cell(vterm_obtain_screen(tty->vterm), (VTermPos){y, x}, &cell);
            if (cell.chars[0] != UINT32_MAX)
                text_add_char(&tty->screen, cell.chars[0] ? cell.chars[0] : ' ');
        }
        text_add(&tty->screen, "\n");
    }
    return text_string(&tty->screen);
}

static void give_up_after(Tty *tty, double started, const char *what, const char *text)
{
    if (clock_now() - started < PATIENCE_SECONDS &&
        !strstr(text_string(&tty->output) +
                    (tty->output.length > 8000 ? tty->output.length - 8000 : 0),
                "Sanitizer"))
        return;
    kill(tty->pid, SIGKILL);
    fprintf(stderr, "%s", glance(tty));
    fail_msg("gave up waiting for %s \"%s\"", what, text);
}

static bool is_busy(pid_t pid)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/%d/stat", (int)pid);
    FILE *file = fopen(text, "r");
    if (!file)
        return false;
    const bool busy =
        fgets(text, sizeof text, file) && (strstr(text, ") R ") || strstr(text, ") D "));
    fclose(file);
    return busy;
}

/* In this order, since a program that sleeps on a full terminal has left something to read. */
void tty_await_frame(Tty *tty)
{
    for (const double started = clock_now(); is_busy(tty->pid) || tty_pump(tty, 5);
         tty_pump(tty, 1))
        give_up_after(tty, started, "the program to", "finish a frame");
}

const char *tty_screen(Tty *tty)
{
    tty_await_frame(tty);
    return glance(tty);
}

static void await(Tty *tty, const char *text, bool wanted)
{
    for (const double started = clock_now(); (strstr(glance(tty), text) != NULL) != wanted;
         tty_pump(tty, 20))
        give_up_after(tty, started, wanted ? "the screen to show" : "the screen to lose", text);
}

void tty_expect(Tty *tty, const char *text)
{
    await(tty, text, true);
}

void tty_expect_gone(Tty *tty, const char *text)
{
    await(tty, text, false);
}

void tty_do(Tty *tty, const char *keys, const char *text)
{
    tty_send(tty, keys);
    tty_expect(tty, text);
}

void tty_click_on(Tty *tty, const char *text)
{
    tty_expect(tty, text);
    /* The text may be left over from a frame that is about to be replaced. */
    while (tty_pump(tty, 100))
        continue;
    tty_expect(tty, text);
    const char *screen = tty_screen(tty);
    const char *found = strstr(screen, text);
    int x = 0;
    int y = 0;
    for (const char *at = screen; at < found; at++) {
        y += *at == '\n';
        x = *at == '\n' ? 0 : x + ((*at & 0xC0) != 0x80);
    }
    tty_mouse(tty, 0, x, y);
}

void tty_drain(Tty *tty)
{
    int unread = 1;
    for (const double started = clock_now(); unread > 0; ioctl(tty->slave, FIONREAD, &unread)) {
        tty_pump(tty, 1);
        give_up_after(tty, started, "the program to read", "its input");
    }
}

int tty_wait(Tty *tty)
{
    int status = 0;
    for (const double started = clock_now(); waitpid(tty->pid, &status, WNOHANG) == 0;
         tty_pump(tty, 5))
        give_up_after(tty, started, "the program to", "end");
    while (tty_pump(tty, 10))
        continue;
    return status;
}

void tty_free(Tty *tty)
{
    if (tty->master >= 0)
        close(tty->master);
    close(tty->slave);
    vterm_free(tty->vterm);
    text_free(&tty->output);
    text_free(&tty->screen);
}

/* It leaves the status to be collected. */
static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void tty_quit(Tty *tty)
{
    tty_send(tty, "q");
    for (const double started = clock_now();
         !has_ended(tty->pid) && !strstr(glance(tty), "Esc stay"); tty_pump(tty, 5))
        give_up_after(tty, started, "the program to", "end or ask");
    /* Unsaved work raises a question, whose answer must not pass for part of a paste. */
    if (strstr(tty_screen(tty), "Esc stay"))
        tty_send(tty, "n");
    const int status = tty_wait(tty);
    require(status == 0, "wait status %d after:\n%s", status, glance(tty));
    tty_free(tty);
}
