/*
 * An epoch's jobs take well under a millisecond, which is about what it costs to wake a sleeping
 * thread. So a thread that runs out of work keeps looking for a moment before it sleeps.
 */
#define _GNU_SOURCE /* NOLINT: the C library's own name, for sched_getaffinity */
#include "base/workers.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

#define LOOKING_SECONDS 0.002

/* musl gives a thread 128 KB unless it is asked, and macOS 512. */
enum { STACK_BYTES = 8 << 20 };

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job *job;
    void *context;
    int count;
    atomic_int unclaimed, unfinished;
    atomic_bool closing;
    int thread_count;
    pthread_t threads[MAX_WORKERS];
};

int workers_available(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return clamp_int(CPU_COUNT(&allowed), 1, MAX_WORKERS);
#endif
    return clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, MAX_WORKERS);
}

static void announce(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
}

static void await(Workers *workers, bool (*ready)(Workers *))
{
    const double deadline = clock_now() + LOOKING_SECONDS;
    while (!ready(workers) && clock_now() < deadline)
        sched_yield();
    if (ready(workers))
        return;
    pthread_mutex_lock(&workers->lock);
    while (!ready(workers))
        pthread_cond_wait(&workers->changed, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

static bool has_news(Workers *workers)
{
    return workers->unclaimed > 0 || workers->closing;
}

static bool all_finished(Workers *workers)
{
    return workers->unfinished == 0;
}

static void take_jobs(Workers *workers)
{
    for (int left = workers->unclaimed; left > 0;) {
        if (!atomic_compare_exchange_weak(&workers->unclaimed, &left, left - 1))
            continue;
        workers->job(workers->context, workers->count - left);
        if (--workers->unfinished == 0)
            announce(workers);
        left = workers->unclaimed;
    }
}

static void *serve(void *argument)
{
    Workers *workers = argument;
    while (!workers->closing) {
        await(workers, has_news);
        take_jobs(workers);
    }
    return NULL;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, MxofError *error)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (int i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int fault = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault == 0 ||
           error_failure(error,
                         "cannot start a thread, for lack of memory or by a limit on processes: %s",
                         strerror(fault));
}

Workers *workers_new(int threads)
{
    Workers *workers = threads > 1 ? calloc(1, sizeof *workers) : NULL;
    if (!workers)
        return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->changed, NULL);
    MxofError ignored;
    while (workers->thread_count < min_int(threads, MAX_WORKERS) - 1 &&
           thread_start(&workers->threads[workers->thread_count], serve, workers, &ignored))
        workers->thread_count++;
    return workers;
}

void workers_free(Workers *workers)
{
    if (!workers)
        return;
    workers->closing = true;
    announce(workers);
    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

void workers_run(Workers *workers, int count, Job *job, void *context)
{
    if (!workers || count < 2) {
        for (int i = 0; i < count; i++)
            job(context, i);
        return;
    }
    workers->job = job;
    workers->context = context;
    workers->count = count;
    workers->unfinished = count;
    workers->unclaimed = count;
    announce(workers);
    take_jobs(workers);
    await(workers, all_finished);
}
