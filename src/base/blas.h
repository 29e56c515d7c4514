/*
 * Keeping OpenBLAS in hand. With more than one thread, the last digits of its results depend on how
 * many there are. And it asks for a large buffer for each thread that calls it, again and again for
 * ever if that is refused. Other providers of the BLAS need none of this.
 */
#ifndef MXOF_BASE_BLAS_H
#define MXOF_BASE_BLAS_H

#include <stdbool.h>

/* First in main. Stops the threads that OpenBLAS started as it loaded. */
void blas_start_program(char **argv);

/* Around any use of the BLAS. They may nest. After false, for lack of memory, leave is not called.
 */
bool blas_enter(void);
void blas_leave(void);

/* For work that has given up halfway. */
void blas_abandon(void);

#endif
