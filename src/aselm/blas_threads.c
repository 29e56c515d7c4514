/* The standard has no call for the number of threads, so OpenBLAS's is used if it is there. */
#include <dlfcn.h>
#include <string.h>

#include "aselm/matrix.h"

void matrix_use_one_thread(void)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    void *symbol = program ? dlsym(program, "openblas_set_num_threads") : NULL;
    void (*set_threads)(int count);
    memcpy(&set_threads, &symbol, sizeof set_threads);
    if (set_threads)
        set_threads(1);
    if (program)
        dlclose(program);
}
