/*
 * OpenBLAS starts a thread per processor as the program loads, and they spin for a while and take
 * signals. The standard has no call to stop them, so OpenBLAS's own are used where they exist.
 */
#include <dlfcn.h>
#include <string.h>

#include "aselm/matrix.h"

void matrix_use_one_thread(void)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    if (!program)
        return;
    void *const symbols[] = {dlsym(program, "openblas_set_num_threads"),
                             dlsym(program, "blas_thread_shutdown_")};
    void (*set_threads)(int count);
    int (*stop_threads)(void);
    memcpy(&set_threads, &symbols[0], sizeof set_threads);
    memcpy(&stop_threads, &symbols[1], sizeof stop_threads);
    if (set_threads)
        set_threads(1);
    if (set_threads && stop_threads)
        stop_threads();
    dlclose(program);
}
