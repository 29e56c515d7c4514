#include "cli/interrupt.h"

#include <signal.h>

static atomic_bool interrupted;
static atomic_int fatal_signal;

static void on_signal(int number)
{
    interrupted = true;
    if (number != SIGTERM)
        fatal_signal = number;
}

const atomic_bool *interrupt_catch(void)
{
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < COUNT_OF(requests); i++) {
        struct sigaction old;
        if (sigaction(requests[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(requests[i], &action, NULL);
    }
    return &interrupted;
}

void interrupt_defer(int number)
{
    fatal_signal = number;
}

void interrupt_finish(void)
{
    if (!fatal_signal)
        return;
    signal(fatal_signal, SIG_DFL);
    raise(fatal_signal);
}
