#include "screen/live/background.h"

#include <unistd.h>

#include "base/must.h"

void wake_screen(int wake_fd)
{
    /* A full pipe already holds a wake-up. */
    const ssize_t written = write(wake_fd, "", 1);
    (void)written;
}

static void *run(void *argument)
{
    Background *background = argument;
    if (!must_try(background->work, background->context, &background->error))
        background->failed = true;
    background->over = true;
    wake_screen(background->wake_fd);
    return NULL;
}

void background_start(Background *background, int wake_fd, void (*work)(void *context),
                      void *context)
{
    *background = (Background){.wake_fd = wake_fd, .work = work, .context = context};
    background->started = thread_start(&background->thread, run, background, &background->error);
    if (!background->started)
        background->failed = background->over = true;
}

void background_wait(Background *background)
{
    if (background->started)
        pthread_join(background->thread, NULL);
    background->started = false;
}

void background_stop(Background *background)
{
    background->stopping = true;
    background_wait(background);
}
