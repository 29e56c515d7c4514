#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/interrupt.h"

enum { BAR_WIDTH = 30, LINE_WIDTH = 60 };

#define REDRAW_SECONDS 0.1

static void draw(Monitor *monitor)
{
    Progress *progress = (Progress *)monitor;
    if (pthread_mutex_trylock(&progress->lock) != 0)
        return;
    const double now = clock_now();
    const double share = (double)monitor->done / (double)monitor->total;
    if (now >= progress->next_draw && share > 0) {
        char bar[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++)
            bar[i] = i < share * BAR_WIDTH ? '#' : '.';
        const double left = (now - progress->started) * (1 - share) / share;
        fprintf(stderr, "\r[%s] %3.0f%%  %d:%02d left  ", bar, 100 * share, (int)(left / 60),
                (int)left % 60);
        progress->next_draw = now + REDRAW_SECONDS;
        progress->drawn = true;
    }
    pthread_mutex_unlock(&progress->lock);
}

void progress_begin(Progress *progress, const Options *options)
{
    *progress = (Progress){
        .monitor = {.stop = interrupt_catch(),
                    .changed = !options->quiet && isatty(STDERR_FILENO) ? draw : NULL},
        .quiet = options->quiet,
        .started = clock_now(),
        .started_cpu = clock_cpu(),
    };
    pthread_mutex_init(&progress->lock, NULL);
}

bool progress_end(Progress *progress, MxofError *error)
{
    pthread_mutex_destroy(&progress->lock);
    if (progress->drawn)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    if (monitor_stopped(&progress->monitor))
        return error_failure(error, "interrupted");
    if (!progress->quiet && progress->monitor.done > 0)
        fprintf(stderr, "Took %.2f s (%.2f s of CPU).\n", clock_now() - progress->started,
                clock_cpu() - progress->started_cpu);
    return true;
}
