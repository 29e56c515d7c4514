#include "screen/tui/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const int requests[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static struct sigaction old_requests[COUNT_OF(requests)], old_crashes[COUNT_OF(crashes)];
static volatile sig_atomic_t quit_signal, suspend_wanted, resized, continued;
static int wake_pipe;
static char crash_text[256];
static struct termios crash_modes;

static void write_quietly(int fd, const char *bytes, size_t length)
{
    const int saved = errno;
    const ssize_t written = write(fd, bytes, length);
    (void)written;
    errno = saved;
}

static void on_request(int number)
{
    if (number == SIGTSTP)
        suspend_wanted = 1;
    else if (number == SIGCONT)
        continued = 1;
    else if (number == SIGWINCH)
        resized = 1;
    else
        quit_signal = number;
    write_quietly(wake_pipe, "", 1);
}

static void on_crash(int number)
{
    write_quietly(STDOUT_FILENO, crash_text, strlen(crash_text));
    tcsetattr(STDIN_FILENO, TCSANOW, &crash_modes);
    for (int i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &old_crashes[i], NULL);
    raise(number);
}

static void install(int number, void (*handler)(int), struct sigaction *old)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, old);
}

/* As by nohup. */
static bool is_ignored_on_purpose(int number, const struct sigaction *old)
{
    return old->sa_handler == SIG_IGN && number != SIGCONT && number != SIGWINCH;
}

void signals_catch(int wake_fd, const char *farewell, const struct termios *modes)
{
    wake_pipe = wake_fd;
    crash_modes = *modes;
    snprintf(crash_text, sizeof crash_text, "%s", farewell);
    for (int i = 0; i < COUNT_OF(requests); i++)
        if (sigaction(requests[i], NULL, &old_requests[i]) == 0 &&
            !is_ignored_on_purpose(requests[i], &old_requests[i]))
            install(requests[i], on_request, NULL);
    for (int i = 0; i < COUNT_OF(crashes); i++)
        install(crashes[i], on_crash, &old_crashes[i]);
}

int signals_release(void)
{
    for (int i = 0; i < COUNT_OF(requests); i++)
        sigaction(requests[i], &old_requests[i], NULL);
    for (int i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &old_crashes[i], NULL);
    return quit_signal;
}

bool signals_want_quit(void)
{
    return quit_signal != 0;
}

static bool take(volatile sig_atomic_t *flag)
{
    if (!*flag)
        return false;
    *flag = 0;
    return true;
}

bool signals_take_suspend(void)
{
    return take(&suspend_wanted);
}

bool signals_take_resize(void)
{
    return take(&resized);
}

bool signals_take_continue(void)
{
    return take(&continued);
}

/*
 * Under make, the shell may have taken the terminal back already. SIGTTOU would then stop us on the
 * way, and after `fg` we would stop again, alone.
 */
void signals_suspend(void (*restore_terminal)(void))
{
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTOU);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    restore_terminal();
    pthread_sigmask(SIG_UNBLOCK, &blocked, NULL);
    install(SIGTSTP, SIG_DFL, NULL);
    if (!continued)
        raise(SIGTSTP);
    install(SIGTSTP, on_request, NULL);
}
