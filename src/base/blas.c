#define _GNU_SOURCE /* NOLINT: the C library's own name, for RTLD_DEFAULT */

#include "base/blas.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BUFFER_BYTES = 136 << 20 };

/* OpenBLAS's own calls, which are NULL with another provider. */
static struct {
    int (*get_threads)(void);
    void (*set_threads)(int count);
    int (*stop_threads)(void);
    void *(*take_buffer)(int position);
    void (*return_buffer)(void *buffer);
} openblas;

static pthread_once_t found = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t left = PTHREAD_COND_INITIALIZER;
static int users, hosts_threads;
static bool has_buffer;
static _Thread_local int depth;

static void find(void *function, const char *name)
{
    void *const symbol = dlsym(RTLD_DEFAULT, name);
    memcpy(function, &symbol, sizeof symbol);
}

static void find_openblas(void)
{
    find(&openblas.get_threads, "openblas_get_num_threads");
    find(&openblas.set_threads, "openblas_set_num_threads");
    find(&openblas.stop_threads, "blas_thread_shutdown_");
    find(&openblas.take_buffer, "blas_memory_alloc");
    find(&openblas.return_buffer, "blas_memory_free");
}

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

static bool memory_is_limited(void)
{
    return openblas.take_buffer && (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA));
}

void blas_start_program(char **argv)
{
    pthread_once(&found, find_openblas);
    if (!openblas.set_threads || openblas.get_threads() == 1)
        return;
    /* A thread that waits for its buffer cannot be stopped, so the program starts again without. */
    if (memory_is_limited() && !getenv("MXOF_RESTARTED") && setenv("MXOF_RESTARTED", "1", 1) == 0 &&
        setenv("OPENBLAS_NUM_THREADS", "1", 1) == 0)
        execvp(argv[0], argv);
    openblas.set_threads(1);
    if (openblas.stop_threads)
        openblas.stop_threads();
}

/* OpenBLAS keeps a buffer once it has it. */
static bool secure_buffer(void)
{
    void *volatile room = has_buffer ? NULL : malloc(BUFFER_BYTES);
    has_buffer |= room != NULL;
    if (room) {
        free(room);
        openblas.return_buffer(openblas.take_buffer(0));
    }
    return has_buffer;
}

bool blas_enter(void)
{
    if (depth++ > 0)
        return true;
    pthread_once(&found, find_openblas);
    const bool limited = memory_is_limited();
    pthread_mutex_lock(&lock);
    while (limited && users > 0)
        pthread_cond_wait(&left, &lock);
    const bool ok = !limited || secure_buffer();
    if (ok && users++ == 0 && openblas.set_threads && (hosts_threads = openblas.get_threads()) > 1)
        openblas.set_threads(1);
    pthread_cond_signal(&left);
    pthread_mutex_unlock(&lock);
    depth = ok;
    return ok;
}

void blas_leave(void)
{
    if (--depth > 0)
        return;
    pthread_mutex_lock(&lock);
    if (--users == 0 && hosts_threads > 1)
        openblas.set_threads(hosts_threads);
    pthread_cond_signal(&left);
    pthread_mutex_unlock(&lock);
}

void blas_abandon(void)
{
    while (depth > 0)
        blas_leave();
}
